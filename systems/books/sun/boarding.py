"""Boarding actions, fought as each round closes from the round after the grapple."""

from components.events import GaugeChanged, Removed, StatusChanged
from components.rolls import Amount, Contest, Lookup
from components.sun import Cable, Condition, Doctrine
from systems.books.sun.condition import leave_play, release
from systems.books.sun.criticals import CRITICAL, suffer
from systems.books.sun.damage import wound
from systems.books.sun.profile import profile, standing, terms
from systems.books.sun.tables import TABLES
from systems.view import View
from systems.world import World

_RULES = TABLES.boarding
ONE_HIT = Lookup("sun.boarding_hit", _RULES.hit, (), CRITICAL.rows)


def has_marines(view: View, ship: int) -> bool:
    crew = profile(view, ship)
    return not (crew.crippled or crew.evacuating)


def boarding_contest(view: View, attacker: int, defender: int) -> Contest:
    return Contest(
        "sun.boarding",
        _party(view, attacker, defender, defending=False),
        _party(view, defender, attacker, defending=True),
    )


def fight_boardings(world: World) -> None:
    for ship, cable in world.each(Cable):
        if not cable.boarder or cable.since == world.round:
            continue
        if cable.pacifying:
            _capture(world, ship, cable.other)
        else:
            _fight(world, ship, cable.other)


def _party(view: View, ship: int, other: int, *, defending: bool) -> Amount:
    patrol = view.get(ship, Doctrine).patrol
    ours, theirs = (standing(view.get(one, Condition).hp) for one in (ship, other))
    modifiers = terms(
        armour=_RULES.armour * patrol,
        weaponry=_RULES.weaponry * (not patrol),
        skills=_RULES.skills * (profile(view, ship).quality > profile(view, other).quality),
        numbers=_RULES.numbers * (ours > theirs),
        no_marines=_RULES.no_marines * (defending and not has_marines(view, ship)),
        momentum=view.get(ship, Cable).bonus,
    )
    return Amount("sun.boarding", "2d6", modifiers)


def _fight(world: World, attacker: int, defender: int) -> None:
    margin = world.roll(boarding_contest(world, attacker, defender), attacker, defender).margin
    for ship in (attacker, defender):
        world.change(ship, Cable, bonus=0, pinned=False)

    def tell(cue: str) -> None:
        world.emit(StatusChanged("sun.boarding", cue, attacker, defender))

    if margin == 0:
        tell("deadlock")
    elif abs(margin) <= _RULES.skirmish:
        tell("gains" if margin > 0 else "checked")
        world.change(attacker if margin > 0 else defender, Cable, bonus=_RULES.foothold)
        world.change(defender, Cable, pinned=margin > 0)
        suffer(world, defender, TABLES.criticals[world.roll(ONE_HIT, attacker, defender).row])
    elif margin > _RULES.decisive:
        tell("storms")
        _capture(world, attacker, defender)
    elif margin > 0:
        tell("pacifying")
        world.change(attacker, Cable, pacifying=True)
        damage = world.roll(Amount("sun.damage", _RULES.damage), attacker, defender).total
        lost = wound(world, defender, damage, lethal=False)
        world.emit(GaugeChanged("sun.boarding", "damage", defender, value=-lost))
    elif margin >= -_RULES.decisive:
        tell("repelled")
        release(world, attacker)
    else:
        tell("counter-attack")
        world.change(attacker, Cable, boarder=False)
        world.change(defender, Cable, boarder=True, bonus=_RULES.counter_attack)


def _capture(world: World, captor: int, prize: int) -> None:
    world.emit(StatusChanged("sun.capture", "boards", captor, prize))
    leave_play(world, "captured", Removed("sun.capture", "ship", prize))
