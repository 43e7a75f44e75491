"""One battle: orders in, a fixed step, events out. It knows no rule, bot, file or clock."""

from msgspec.structs import replace

from components.component import Component
from components.edits import Edit
from components.events import Event
from components.orders import Go, Offer, Order, Spent
from components.scenario import Level, Result
from components.snapshot import DiceState, Snapshot
from systems import orbit, orders
from systems.deployment import deploy
from systems.dice import Roller
from systems.edits import amend
from systems.intake import accept
from systems.objectives import decide
from systems.rulebook import Rulebook, System
from systems.view import View
from systems.world import World


class Battle:
    """A new battle stands at tick 0 with its first round open."""

    def __init__(
        self, book: Rulebook, level: Level, start: int | DiceState | Snapshot[Component]
    ) -> None:
        """`start` is a seed, dice with some faces chosen, or a snapshot to go on from."""
        self.book, self.level = book, level
        self.result: Result | None = None
        self.editable = False
        """Whether it is at a game master's table."""
        if isinstance(start, Snapshot):
            self.world = World.restored(book.ticks_per_round, start)
            self.result = start.result
        else:
            self.world = World(book.ticks_per_round)
            self.world.dice = Roller(DiceState(start) if isinstance(start, int) else start)
            self.begin()

    def begin(self) -> None:
        """Fill an empty world from the level, and open the first round."""
        deploy(self.world, self.book, self.level)
        self._run(self.book.opening)

    def view(self, side: str | None) -> View:
        """What a side may know, or everything."""
        return self.world if side is None else self.world.view(side)

    def offers(self, ship: int) -> list[Offer]:
        return orders.offers(self.view(self.world.side_of(ship)), ship, self.book.actions)

    def submit(self, side: str, order: Order) -> str:
        """Accept an order, or return the reason for refusing it."""
        if self.result:
            return "The battle is over"
        if isinstance(order, Go):
            orders.carry_out_waiting(self.world, self.book.actions, side)
            return ""
        if isinstance(order, Edit):
            if not self.editable:
                return "Only a game master may do that"
            return amend(self.world, self.book, self.level, order)
        return accept(self.world, self.book, side, order)

    def tick(self) -> None:
        """Step once. After the result, things only drift, so that an ending can be shown."""
        world, book = self.world, self.book
        if not self.result:
            orders.carry_out_waiting(world, book.actions)
        self._run(book.aftermath if self.result else book.during)
        orbit.move(world)
        world.tick += 1
        if self.result or world.moment < book.ticks_per_round:
            return
        self._run(book.closing)
        self.result = decide(world, self.level)
        if not self.result:
            world.round += 1
            for ship in world.ships():
                world.put(ship, Spent())
            self._run(book.opening)

    def take_events(self) -> list[Event]:
        """Everything that has happened since this was last called, secrets included."""
        events, self.world.events = self.world.events, []
        return events

    def snapshot(self) -> Snapshot[Component]:
        return replace(self.world.snapshot(), result=self.result)

    def _run(self, systems: tuple[System, ...]) -> None:
        for system in systems:
            system(self.world)
