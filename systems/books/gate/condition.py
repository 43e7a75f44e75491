"""What state a ship is in, as every other rule asks it."""

from msgspec.structs import replace

from components.gate import (
    Armament,
    Battery,
    Cloak,
    Crew,
    DeadInSpace,
    Dormant,
    Dying,
    Gripped,
    Ionised,
    Shields,
    ShutDown,
    Spooling,
    Vessel,
)
from components.rolls import Modifier
from systems.books.gate.tables import BANDS, STOPPED, TABLES
from systems.geometry import band_at
from systems.view import View


def band_between(view: View, ship: int, other: int) -> int:
    return band_at(BANDS, view.distance(ship, other))


def is_hulk(view: View, ship: int) -> bool:
    return view.has(ship, Dying) or view.has(ship, DeadInSpace)


def is_starfighter(view: View, ship: int) -> bool:
    vessel = view.find(ship, Vessel)
    return vessel is not None and vessel.nature == "starfighter"


def is_cloaked(view: View, ship: int) -> bool:
    cloak = view.find(ship, Cloak)
    return cloak is not None and cloak.on


def is_flaring(view: View, ship: int) -> bool:
    """Whether its FTL drive is so near ready that no cloak can hide where it is."""
    spooling = view.find(ship, Spooling)
    return spooling is not None and spooling.rounds <= TABLES.cloak.flare


def is_shut_down(view: View, ship: int) -> bool:
    """A pulse that lands at this very moment does not stop a ship tied with the attacker."""
    pulse = view.find(ship, ShutDown)
    return pulse is not None and pulse.since < view.tick


def incapacity(view: View, ship: int) -> str:
    """Why a ship can do nothing at all, if that is so."""
    if view.has(ship, Dying):
        return "Breaking up"
    if is_shut_down(view, ship):
        return "Shut down"
    if view.has(ship, Dormant):
        return "Dormant"
    crew = view.get(ship, Crew)
    return "Too few hands" if crew.hands < crew.minimum else ""


def bridge_fault(view: View, ship: int) -> str:
    """Why nothing can be done from the bridge. Gunners may still be at their posts."""
    return incapacity(view, ship) or ("Dead in space" if view.has(ship, DeadInSpace) else "")


def movement(view: View, ship: int) -> int:
    """The ship's class, less one for each ion hit."""
    ionised = view.find(ship, Ionised)
    return max(STOPPED, view.get(ship, Vessel).movement - (ionised.hits if ionised else 0))


def engine_fault(view: View, ship: int) -> str:
    """Why a ship cannot move, if it cannot."""
    if fault := bridge_fault(view, ship):
        return fault
    if view.has(ship, Gripped):
        return "Held in a tractor beam"
    return "Engines seized by ions" if movement(view, ship) == STOPPED else ""


def shield_strength(view: View, ship: int) -> int:
    """A cloaked ship's shields are down."""
    shields = view.find(ship, Shields)
    return 0 if shields is None or is_cloaked(view, ship) else shields.strength


def manned(view: View, ship: int) -> list[Battery]:
    """The batteries with as many mounts as can be worked. Gunners fill them in listed order."""
    crew = view.get(ship, Crew)
    gunners = max(0, crew.hands - crew.minimum)
    batteries = []
    for battery in view.get(ship, Armament).batteries:
        if battery.control == "gunner":
            if battery.mounts > gunners:
                battery = replace(battery, mounts=gunners)
            gunners -= battery.mounts
        batteries.append(battery)
    return batteries


def battery_of(view: View, ship: int, weapon: str) -> Battery | None:
    """The ship's battery of a weapon, leaving out automated mounts."""
    return next(
        (one for one in manned(view, ship) if one.weapon == weapon and one.control != "automated"),
        None,
    )


def skill(view: View, ship: int, officer: str) -> tuple[Modifier, Modifier]:
    """An officer's ability bonus, cited by their rule, and proficiency."""
    crew = view.get(ship, Crew)
    proficiency = crew.proficiency * (officer not in crew.unschooled)
    return Modifier(officer, crew.ability), Modifier("gate.proficiency", proficiency)
