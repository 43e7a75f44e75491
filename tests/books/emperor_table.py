"""A small Last Emperor battle for tests to script."""

from components.emperor import (
    Initiative,
)
from components.events import Rolled
from components.orders import Act, Orders
from components.pursuit import Intent
from components.scenario import Goal, Level, Placement, Side
from systems.battle import Battle
from systems.books.emperor.book import BOOK
from systems.books.emperor.catalogue import DEFEATS
from systems.books.emperor.muster import open_turn
from systems.books.emperor.standing import range_between
from systems.deployment import named

AT_LONG, AT_MEDIUM, AT_SHORT, AT_BOARDING = 500, 250, 100, 36
HIT, MISS = 8, 2


def ship(name, hull, x=0, y=0, **design):
    return Placement(name=name, hull=hull, position=(x, y), **design)


class Table:
    """A battle in which every ship holds its range and does only what it is told."""

    def __init__(self, reds, blues, *, sensors="detected", wanted=DEFEATS, bodies=(), seed=1):
        sides = tuple(
            Side(
                id=side,
                name=side,
                ships=tuple(ships),
                goal=Goal(label="Win", whose=foe, fates=fates, needed=len(foes)),
            )
            for side, ships, foe, foes, fates in (
                ("red", reds, "blue", blues, wanted),
                ("blue", blues, "red", reds, DEFEATS),
            )
        )
        level = Level(
            format=1,
            title="Test",
            book="emperor",
            sky="deep-space",
            rounds=40,
            options={"sensors": sensors},
            sides=sides,
            bodies=bodies,
        )
        self.battle = Battle(BOOK, level, seed)
        self.world = self.battle.world
        self.ids = named(self.world)
        for entity in self.world.ships():
            self.world.change(entity, Orders, standing=())
            self.world.change(entity, Intent, stance="hold")

    def offer(self, name, action, target=None):
        offers = self.battle.offers(self.ids[name])
        return next(o for o in offers if (o.action, o.target) == (action, self.ids.get(target)))

    def order(self, name, action, target=None, variant=""):
        entity = self.ids[name]
        act = Act(entity, action, variant, self.ids.get(target))
        assert self.battle.submit(self.world.side_of(entity), act) == ""

    def puts_first(self, name):
        self.world.put(self.ids[name], Initiative(99))
        open_turn(self.world)

    def force(self, name, *faces):
        self.world.dice.force(f"emperor.{name}", *faces)

    def play(self, rounds=1):
        for _ in range(rounds * BOOK.ticks_per_round):
            self.battle.tick()

    def of(self, name, kind):
        return self.world.find(self.ids[name], kind)

    def rolls(self, name):
        events = self.battle.take_events()
        return [e for e in events if isinstance(e, Rolled) and e.rule == f"emperor.{name}"]

    @property
    def range(self):
        return range_between(self.world, self.ids["A"], self.ids["B"])


def duel(ours, theirs, gap, *, wanted=DEFEATS, **design):
    return Table([ship("A", ours, **design)], [ship("B", theirs, gap)], wanted=wanted)
