"""Sets up small Through the Gate battles for tests."""

from components.gate import Initiative
from components.orders import Act, Orders
from components.pursuit import Intent
from components.scenario import Body, Goal, Level, Placement, Side
from systems.battle import Battle
from systems.books.gate.book import BOOK
from systems.books.gate.destruction import settle
from systems.books.gate.turns import order_turns
from systems.deployment import named
from systems.orders import offer_for

ADJACENT, POINT_BLANK, SHORT, LONG, EXTREME = 30, 100, 250, 500, 800
BEAT_THEM = {"fates": BOOK.catalogue.defeats, "needed": 99}


def ship(hull, x=0, y=0, **design):
    return {"hull": hull, "position": (x, y), **design}


class Table:
    """Ships `a`, `a2`, ... against `b`, `b2`, ..., at rest, holding range and holding fire."""

    def __init__(self, ours, theirs, *, bodies=(), goal=None, seed=0, **level):
        sides = tuple(
            Side(
                id=side,
                name=side,
                goal=Goal(label="Goal", **(aim or {"whose": foe, **BEAT_THEM})),
                ships=tuple(
                    Placement(name=f"{side}{index + 1 if index else ''}", **one)
                    for index, one in enumerate(fleet if isinstance(fleet, list) else [fleet])
                ),
            )
            for side, foe, fleet, aim in (("a", "b", ours, goal), ("b", "a", theirs, None))
        )
        placed = tuple(Body(name=kind, kind=kind, position=at, side=of) for kind, at, of in bodies)
        self.battle = Battle(
            BOOK,
            Level(
                format=1,
                title="Test",
                book="gate",
                sky="deep-space",
                sides=sides,
                bodies=placed,
                **level,
            ),
            seed,
        )
        self.world = self.battle.world
        vars(self).update(named(self.world))
        for rank, one in enumerate(self.world.ships()):
            self.world.change(one, Orders, standing=())
            self.world.change(one, Intent, stance="hold")
            self.world.put(one, Initiative(30 - rank))
        order_turns(self.world)
        self.battle.take_events()

    def force(self, **faces):
        for rule, thrown in faces.items():
            self.world.dice.force(f"gate.{rule.replace('_', '-')}", *thrown)

    def offer(self, actor, action, target=None, variant=""):
        view = self.world.view(self.world.side_of(actor))
        return offer_for(view, Act(actor, action, variant, target), BOOK.actions, None)

    def do(self, actor, action, target=None, variant=""):
        """Carry out an offer at once, and let its damage land."""
        offer = self.offer(actor, action, target, variant)
        assert offer.refusal == ""
        BOOK.actions[action].carry_out(self.world, actor, offer)
        settle(self.world)

    def order(self, actor, action, target=None, variant=""):
        side = self.world.side_of(actor)
        assert self.battle.submit(side, Act(actor, action, variant, target)) == ""

    def play(self, rounds=1):
        for _ in range(rounds * BOOK.ticks_per_round):
            self.battle.tick()


def duel(ours, theirs, gap=SHORT, **setup):
    return Table(ship(ours), ship(theirs, gap), **setup)
