"""What the menus share: a live battle behind them, and a framed page."""

from functools import cache

import pygame

from game.app import App, Scene
from game.battle.clock import Clock
from game.battle.screen import Screen
from game.theme import MUTED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button
from levels.loader import load_level
from systems.frames import Projector
from systems.match import Match

FIRST_LEVEL = "into-the-sun"
MARGIN = 28
SKIPPED_ROUNDS = 11


class LiveBattle:
    """The computer against itself, joined when the chase is at its height."""

    def __init__(self, app: App) -> None:
        self.app, self.level, self._seed = app, load_level(FIRST_LEVEL), 0
        self._begin()

    def update(self, dt: float) -> None:
        battle = self.match.battle
        for _ in self.clock.ticks(dt):
            self.match.tick()
            events = battle.take_events()
            self.screen.show(self._projector.frame(bool(events)), events)
        self.screen.update(dt, self.clock.rate, self.clock.alpha)
        if battle.world.moment > battle.book.ticks_per_round * 1.5:
            self._begin()

    def _begin(self) -> None:
        self._seed += 1
        self.match = Match(self.level, ("captain", "captain"), self._seed)
        battle, book = self.match.battle, self.match.battle.book
        while battle.world.round <= SKIPPED_ROUNDS and not battle.result:
            self.match.tick()
        battle.take_events()
        self._projector = Projector(battle, None)
        self.screen = Screen(self.app, self.level, self._projector.frame(), self.level.sides[0].id)
        self.screen.muted = True
        self.clock = Clock(book.seconds_per_round / book.ticks_per_round, paused=False)


@cache
def live_battle(app: App) -> LiveBattle:
    return LiveBattle(app)


class Menu(Scene):
    def update(self, dt: float) -> None:
        if not self.app.settings.reduced_motion:
            live_battle(self.app).update(dt)

    def draw_behind(self, ui: Interface) -> None:
        width, height = ui.surface.size
        stage = pygame.Rect(width * 0.42, height * 0.12, width * 0.52, height * 0.76)
        live_battle(self.app).screen.draw_scenery(ui, stage)


def page(canvas: Canvas, title: str, back: object, subtitle: str = "") -> None:
    """A panel with a title and, last in the order of focus, a way back."""
    canvas.backing(radius=12)
    used = canvas.text(title, MARGIN, 38, 26, bold=True, room=canvas.width - 180)
    canvas.text(
        subtitle, MARGIN + used + 14, 42, 14, MUTED, room=max(20, canvas.width - used - 190)
    )
    if callable(back):
        button(
            canvas,
            "back",
            (canvas.width - MARGIN - 104, 22, 104, 32),
            "Back",
            back,
            key="Esc",
            size=13,
        ).focusable = False
