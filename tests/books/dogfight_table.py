"""A small Homebrew 5e battle for tests to script."""

from components.dogfight import HitPoints, Pilot
from components.events import Rolled
from components.orders import Act, Orders
from components.pursuit import Intent
from components.scenario import Body, Goal, Level, Placement, Side
from systems.battle import Battle
from systems.books.dogfight.book import BOOK
from systems.books.dogfight.tailing import take_tail
from systems.books.dogfight.turns import schedule
from systems.deployment import named

FRIGATE = "Cutter/Frigate/Destroyer"


def craft(name, x=0, y=0, hull="Space Fighter", parts=(), crew="Trained", **stats):
    return Placement(name=name, hull=hull, crew=crew, parts=parts, position=(x, y), stats=stats)


def body(kind, x=0, y=0, side="", **stats):
    return Body(name=kind, kind=kind, position=(x, y), side=side, stats=stats)


class Table:
    """Craft hold their range, do only what they are told, and act in the order listed."""

    def __init__(self, raiders, navy, bodies=(), sky="deep-space", standing=False, **options):
        def side(name, foe, ships):
            goal = Goal(label="Beaten", whose=foe, fates=BOOK.catalogue.defeats, needed=99)
            return Side(id=name, name=name, goal=goal, ships=tuple(ships))

        sides = side("raiders", "navy", raiders), side("navy", "raiders", navy)
        level = Level(
            format=1,
            title="Test",
            book="dogfight",
            sky=sky,
            options=options,
            sides=sides,
            bodies=tuple(bodies),
        )
        self.battle = Battle(BOOK, level, 1)
        self.world = self.battle.world
        self.ids = named(self.world)
        for ship in self.world.ships():
            self.world.change(ship, Pilot, initiative=100 - ship)
            if not standing:
                self.world.change(ship, Orders, standing=())
                self.world.change(ship, Intent, stance="hold")
        schedule(self.world)
        self.events = []

    def force(self, **faces):
        for rule, values in faces.items():
            self.world.dice.force(f"dogfight.{rule.replace('_', '-')}", *values)

    def find(self, name, kind):
        return self.world.find(self.ids[name], kind)

    def change(self, name, kind, **fields):
        self.world.change(self.ids[name], kind, **fields)

    def health(self, name):
        points = self.find(name, HitPoints)
        return points.hull, points.shield

    def tail(self, attacker, quarry):
        take_tail(self.world, self.ids[attacker], self.ids[quarry])

    def offer(self, name, action, variant="", target=None):
        wanted = (action, variant, self.ids.get(target))
        offers = self.battle.offers(self.ids[name])
        return next(one for one in offers if (one.action, one.variant, one.target) == wanted)

    def order(self, name, action, variant="", target=None):
        ship = self.ids[name]
        act = Act(ship, action, variant, self.ids.get(target))
        assert self.battle.submit(self.world.side_of(ship), act) == ""

    def tick(self, ticks=1):
        for _ in range(ticks):
            self.battle.tick()
        self.events += self.battle.take_events()

    def play(self, rounds=1):
        """Play to the end of a round, keeping only its events."""
        self.battle.take_events()
        self.events = []
        self.tick(rounds * BOOK.ticks_per_round - self.world.moment)

    def rolled(self, rule):
        return [e for e in self.events if isinstance(e, Rolled) and e.rule == f"dogfight.{rule}"]

    def cues(self, rule):
        return [e.cue for e in self.events if e.cue and e.rule == f"dogfight.{rule}"]


def duel(first="Space Fighter", second="Space Fighter", parts=(), theirs=(), x=100, **more):
    return Table([craft("A", hull=first, parts=parts)], [craft("B", x, 0, second, theirs)], **more)


def edges(roll):
    """The rules that give a roll advantage (+) or disadvantage (−)."""
    signs = {"advantage": "+", "disadvantage": "-"}
    return [signs[m.kind] + m.rule.partition(".")[2] for m in roll.modifiers if m.kind in signs]
