"""Connects a battle to its players."""

from collections.abc import Sequence
from random import Random

from components.component import Component
from components.edits import Edit
from components.motion import Helm
from components.orders import Delegate, Go, Order, Orders
from components.record import Given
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
        self.bots = {side: BOTS.get(player, BOTS[CREW]) for side, player in self.players.items()}
        self.opening = self.battle.snapshot()
        self.orders: list[Given] = []
        """Those accepted, the computer's included, since `take_orders` was last called."""
        self._checkpoints: list[tuple[str, int, list[tuple[int, Component]]]] = []
        if snapshot is None:
            self.seat_players()

    def seat_players(self) -> None:
        """Hand the computer's ships to their crews, and all others to their players."""
        world = self.battle.world
        for side, player in self.players.items():
            for ship in world.ships(side):
                if world.get(ship, Orders).delegated != (player in BOTS):
                    self.submit(side, Delegate(ship, player in BOTS))

    def submit(self, side: str, order: Order) -> str:
        """Returns the reason if the order is refused."""
        refusal = self.battle.submit(side, order)
        if not refusal:
            self.orders.append(Given(self.battle.world.tick, side, order))
        if isinstance(order, Go | Edit):
            self._checkpoints.clear()
        return refusal

    def checkpoint(self, side: str) -> None:
        """Mark a point that `undo` can return to, until time passes or an order is carried out."""
        world = self.battle.world
        held: list[tuple[int, Component]] = [*world.each(Orders), *world.each(Helm)]
        self._checkpoints.append((side, len(self.orders), held))

    def undo(self, side: str) -> bool:
        while self._checkpoints and self._checkpoints[-1][0] == side:
            _, count, held = self._checkpoints.pop()
            if count < len(self.orders):
                del self.orders[count:]
                for ship in self.battle.world.ships(side):
                    self.battle.world.drop(ship, Helm)
                for ship, component in held:
                    self.battle.world.put(ship, component)
                return True
        return False

    def take_orders(self) -> list[Given]:
        orders, self.orders = self.orders, []
        return orders

    def deciding(self) -> list[int]:
        """The ships that the computer flies whose turn it is."""
        world = self.battle.world
        ships = () if self.battle.result else due(world)
        return [ship for ship in ships if world.get(ship, Orders).delegated]

    def decide(self) -> None:
        battle, world = self.battle, self.battle.world
        for ship in self.deciding():
            side = world.side_of(ship)
            # Seeded afresh, so that a snapshot needs nothing from the bots.
            whim = Random(f"{self.seed} {world.tick} {ship}")
            for order in self.bots[side](battle.view(side), battle.book, self.level, ship, whim):
                self.submit(side, order)

    def tick(self, decided: Sequence[Given] | None = None) -> None:
        """Let the computer decide, unless a copy of the match has, then step the battle."""
        if decided is None:
            self.decide()
        for given in decided or ():
            self.submit(given.side, given.order)
        self._checkpoints.clear()
        self.battle.tick()

    def play_out(self) -> Result:
        while self.battle.result is None:
            self.tick()
        return self.battle.result


def decisions(
    level: Level, players: Sequence[str], seed: int, snapshot: Snapshot[Component]
) -> list[Given]:
    """The computer's orders at a tick, worked out apart from the match that will follow them."""
    match = Match(level, players, seed, snapshot)
    match.decide()
    return match.take_orders()
