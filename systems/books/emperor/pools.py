"""Every roll of the book, described without being thrown, and the one way of throwing them."""

from collections.abc import Sequence

from components.emperor import (
    Battery,
    Contact,
    Crew,
    DamageControl,
    Fumbled,
    Hulk,
    Ratings,
)
from components.events import StatusChanged
from components.rolls import Amount, Check, Contest, Modifier, Outcome
from components.ship import People
from systems.books.emperor.standing import coming_trim, drive, jolt_on
from systems.books.emperor.tables import BATTLE, TABLES, WEAPONS
from systems.view import View
from systems.world import World

POOL = "0d10!>=8"
FORFEITED = "0"
HELM, SENSORS, REPAIRS = "helm", "sensors", "damage control"

Terms = tuple[Modifier, ...]


def dice(rule: str, number: int) -> Terms:
    return (Modifier(f"emperor.{rule}", number, "dice"),) if number else ()


def successes(rule: str, number: int) -> Terms:
    return (Modifier(f"emperor.{rule}", number),) if number else ()


def size(terms: Terms) -> int:
    """The dice in a pool, before an empty one becomes a chance die."""
    return sum(term.value for term in terms if term.kind == "dice")


def initiative(view: View, ship: int) -> Amount:
    return Amount("emperor.initiative", "d10", successes("reflexes", view.get(ship, Crew).reflexes))


def gunnery(weapon: str, band: int, durability: int, aim: int = 0) -> Terms:
    """What a gun adds to its crew's dice. Durability that it cannot pierce swallows successes."""
    gun, penalty = WEAPONS[weapon], TABLES.ranges[band].dice
    return (
        *dice(weapon, gun.dice),
        *dice("range", penalty // gun.reach),
        *dice("aim", aim),
        *successes("durability", -durability),
        *successes("penetration", min(gun.penetration, durability)),
    )


def damage(notation: str, terms: Terms) -> Amount:
    return Amount("emperor.gunnery", notation, terms, floor=0)


def shot(view: View, ship: int, battery: Battery, target: int, band: int) -> Amount:
    """The damage of one gun of a battery."""
    terms = gunnery(battery.weapon, band, view.get(target, Ratings).durability, battery.aim)
    return damage(*_station(view, ship, battery.weapon, terms))


def piloting(view: View, ship: int) -> Amount:
    """Crew + Handling, with Acceleration as automatic successes."""
    acceleration, handling = drive(view, ship, coming_trim(view, ship))
    terms = (
        *dice("handling", handling),
        *successes("acceleration", acceleration),
        *successes("jolt", -min(acceleration, jolt_on(view, ship))),
    )
    return Amount("emperor.piloting", *_station(view, ship, HELM, terms))


def helm_contest(view: View, ship: int, mark: int) -> Contest:
    return Contest("emperor.piloting", piloting(view, ship), piloting(view, mark))


def close_flying(view: View, ship: int, rule: str, shifted: int | None = None) -> Check:
    """Docking and hazards need one success on crew + Handling. Acceleration is no help."""
    handling = dice("handling", drive(view, ship, shifted)[1])
    return Check(rule, *_station(view, ship, HELM, handling), target=1)


def mishap() -> Amount:
    """The damage of failed close flying, which Durability does not stop."""
    return Amount("emperor.mishap", POOL, dice("mishap", BATTLE.mishap_dice))


def scan(view: View, ship: int, contact: int) -> Check:
    terms = (
        *dice("sensor", view.get(ship, Ratings).sensor),
        *dice("stealth", -view.get(contact, Contact).stealth),
    )
    return Check("emperor.scan", *_station(view, ship, SENSORS, terms), target=1)


def repair(view: View, ship: int) -> Amount:
    """One team's roll."""
    workshop = dice("workshop", BATTLE.workshop_dice * view.get(ship, DamageControl).workshop)
    return Amount("emperor.damage_control", *_station(view, ship, REPAIRS, workshop))


def melee(view: View, boarders: Sequence[int], target: int) -> Contest:
    """Docked crews fight as one, on the dice of the best. The larger party has extra dice."""
    attackers = sum(view.get(ship, People).count for ship in boarders)
    defenders = view.get(target, People).count
    ours = (
        *dice("crew", max(view.get(ship, Crew).pool for ship in boarders)),
        *dice("larger_crew", BATTLE.larger_crew_dice * (attackers > defenders)),
    )
    theirs = (
        *dice("crew", view.get(target, Crew).pool),
        *dice("larger_crew", BATTLE.larger_crew_dice * (defenders > attackers)),
        *dice("hulk", BATTLE.hulk_crew_dice * view.has(target, Hulk)),
    )
    rule = "emperor.boarding"
    return Contest(rule, Amount(rule, POOL, ours), Amount(rule, POOL, theirs))


def throw(
    world: World, ship: int, station: str, roll: Amount | Check, target: int | None = None
) -> Outcome:
    """Roll for a station. A chance die that first shows 1 forfeits that station's next roll."""
    outcome = world.roll(roll, ship, target)
    others = tuple(other for other in world.get(ship, Fumbled).stations if other != station)
    if roll.dice == FORFEITED:
        world.put(ship, Fumbled(others))
    elif size(roll.modifiers) < 1 and outcome.faces[0].value == 1:
        world.put(ship, Fumbled((*others, station)))
        world.emit(StatusChanged("emperor.chance_die", "fumbled", ship, detail=station))
    return outcome


def _station(view: View, ship: int, station: str, terms: Terms) -> tuple[str, Terms]:
    """The crew's pool with these terms. A forfeited roll keeps only its automatic successes."""
    if station in view.get(ship, Fumbled).stations:
        kept = (term for term in terms if term.kind != "dice")
        return FORFEITED, (Modifier("emperor.chance_die"), *kept)
    return POOL, (*dice("crew", view.get(ship, Crew).pool), *terms)
