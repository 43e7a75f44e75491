"""Chooses the level to lay out on a game master's table."""

from components.record import Table
from components.scenario import Level
from game import routes
from game.battle.session import Session
from game.scenes.browser import Browser
from systems.match import HUMAN

TABLE = Table(players=(HUMAN, HUMAN), mode="open", master=True)


class Lobby(Browser):
    title, verb = "Game master's table", "Lay it out"

    def choose(self, level: Level) -> None:
        routes.fight(self.app, Session.begin(level, TABLE, routes.fresh_seed()))
