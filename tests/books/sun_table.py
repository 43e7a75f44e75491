"""A small Into the Sun battle for tests to script."""

from components.events import Rolled
from components.orders import Act, Go, Points, Spent
from components.scenario import Body, Goal, Level, Placement, Side
from components.snapshot import DiceState
from components.sun import Condition, Lock, Tactics
from systems.battle import Battle
from systems.books.sun.book import BOOK
from systems.books.sun.condition import update
from systems.books.sun.tables import LONG
from systems.deployment import named

AT_BOARDING, AT_CLOSE, AT_MEDIUM, AT_LONG = 30, 150, 400, 1000


def ship(name, x=0, y=0, hull="Large", crew="Trained", parts=(), velocity=(0, 0), **stats):
    if "people" in stats:
        stats["crew"] = stats.pop("people")
    elif hull == "Large":
        stats["crew"] = 20
    return Placement(
        name=name,
        hull=hull,
        crew=crew,
        parts=parts,
        position=(x, y),
        velocity=velocity,
        stats={"hardness": 7} | stats,
    )


def dwolman(x=0, y=0, velocity=(0, 0), **stats):
    return Body(name="Dwolman", kind="Dwolman", position=(x, y), velocity=velocity, stats=stats)


def opening(*faces):
    """Dice whose four directions are chosen."""
    dice = zip(("aura", "dwolman", "pirate", "patrol"), faces, strict=True)
    return DiceState(1, forced={f"sun.{die}_direction": (face,) for die, face in dice})


class Table:
    """Ships do only what they are told, with points to spare, a level Long lock and no meteors."""

    def __init__(self, pirates, patrol, bodies=(), sky="deep-space", **options):
        def side(name, ships, fate):
            goal = Goal(label=fate, whose="pirates", fates=(fate,), count="people")
            return Side(id=name, name=name, goal=goal, ships=tuple(ships))

        sides = side("pirates", pirates, "docked"), side("patrol", patrol, "captured")
        level = Level(
            format=1, title="Test", book="sun", sky=sky, options=options, sides=sides, bodies=bodies
        )
        self.battle = Battle(BOOK, level, opening(2, 0, 0, 0))
        self.world = self.battle.world
        self.ids = named(self.world)
        self.force(meteor=[1] * 40)
        self.level_the_field()

    def level_the_field(self):
        for one in self.world.ships():
            self.world.put(one, Points(30, 30), Lock(LONG, 0), Tactics(0), Spent())

    def force(self, **faces):
        for rule, values in faces.items():
            self.world.dice.force(f"sun.{rule}", *values)

    def get(self, name, kind):
        return self.world.find(self.ids[name], kind)

    def hp(self, name):
        return self.get(name, Condition).hp

    def set(self, name, **fields):
        update(self.world, self.ids[name], **fields)

    def offers(self, name, action):
        return [offer for offer in self.battle.offers(self.ids[name]) if offer.action == action]

    def offer(self, name, action, target=None, variant=None):
        return next(
            offer
            for offer in self.offers(name, action)
            if offer.target == self.ids.get(target) and variant in (None, offer.variant)
        )

    def act(self, name, action, target=None, variant=None, **faces):
        offer, side = self.offer(name, action, target, variant), self.world.side_of(self.ids[name])
        self.force(**faces)
        assert not self.battle.submit(
            side, Act(self.ids[name], action, offer.variant, offer.target)
        )
        self.battle.submit(side, Go())

    def wait(self, ticks, **faces):
        self.force(**faces)
        for _ in range(ticks):
            self.battle.tick()

    def next_round(self, **faces):
        self.wait(BOOK.ticks_per_round - self.world.moment, **faces)

    def rolled(self, rule):
        return [e for e in self.world.events if isinstance(e, Rolled) and e.rule == f"sun.{rule}"]

    def cues(self, rule):
        return [e.cue for e in self.world.events if e.rule == f"sun.{rule}" and e.cue]


def duel(gap, **pirate):
    return Table([ship("raider", **pirate)], [ship("cutter", gap)])


def bonus(roll):
    return sum(term.value for term in roll.modifiers)
