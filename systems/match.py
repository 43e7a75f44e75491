"""Connects a battle to its players."""

from collections.abc import Sequence
from random import Random

from components.component import Component
from components.orders import Delegate, Order, Orders
from components.scenario import Level, Result
from components.snapshot import Snapshot
from systems.battle import Battle
from systems.books import book_named
from systems.bots import BOTS, CREW
from systems.orders import due

HUMAN = "human"
PLAYERS = (HUMAN, "idle", *BOTS)


class Match:
    """`players` are in the level's order of sides."""

    def __init__(
        self,
        level: Level,
        players: Sequence[str],
        seed: int,
        snapshot: Snapshot[Component] | None = None,
    ) -> None:
        self.level, self.seed = level, seed
        self.players = {side.id: player for side, player in zip(level.sides, players, strict=True)}
        self.battle = Battle(book_named(level.book), level, snapshot or seed)
        for side, player in self.players.items():
            if player in BOTS and snapshot is None:
                for ship in self.battle.world.ships(side):
                    self.battle.submit(side, Delegate(ship))

    def submit(self, side: str, order: Order) -> str:
        """A person's order. Returns the reason if it is refused."""
        return self.battle.submit(side, order)

    def tick(self) -> None:
        """Let the computer decide for the ships whose turn it is, then step the battle."""
        battle, world = self.battle, self.battle.world
        for ship in () if battle.result else due(world):
            if world.get(ship, Orders).delegated:
                side = world.side_of(ship)
                bot = BOTS.get(self.players[side], BOTS[CREW])
                # Seeded afresh, so that a snapshot needs nothing from the bots.
                whim = Random(f"{self.seed} {world.tick} {ship}")
                for order in bot(battle.view(side), battle.book, ship, whim):
                    battle.submit(side, order)
        battle.tick()

    def play_out(self) -> Result:
        while self.battle.result is None:
            self.tick()
        return self.battle.result
