"""What the rules need to know of a craft: what it is, what still works and where it stands."""

from components.dogfight import (
    Arena,
    Armament,
    Berthed,
    Compartments,
    Craft,
    Doctrine,
    Held,
    Pilot,
    Station,
    Tail,
    Terrain,
    Weapon,
)
from components.motion import Motion, Point
from components.pursuit import Engagement, Intent
from components.ship import Identity, People
from systems.books.dogfight.tables import BANDS, HOUSE, TABLES, Vehicle
from systems.geometry import band_at, length
from systems.view import BATTLE, View


def vehicle(view: View, ship: int) -> Vehicle:
    return TABLES.vehicles[view.get(ship, Craft).vehicle]


def name_of(view: View, entity: int) -> str:
    return view.get(entity, Identity).name


def fitted(view: View, ship: int, upgrade: str) -> bool:
    return upgrade in view.get(ship, Craft).upgrades


def is_out(view: View, ship: int, function: str) -> bool:
    return function in view.get(ship, Compartments).out


def has_working(view: View, ship: int, function: str) -> bool:
    """Whether the craft has such a part at all, and it works."""
    parts = vehicle(view, ship).parts
    built = any(part in parts for part in TABLES.functions[function])
    return built and not is_out(view, ship, function)


def weapon_of(view: View, ship: int, kind: str) -> Weapon | None:
    return next((one for one in view.get(ship, Armament).weapons if one.kind == kind), None)


def is_helmless(view: View, ship: int) -> bool:
    """With its bridge out or its crew dead, a craft's speed is 0."""
    unmanned = vehicle(view, ship).crew > 0 and view.get(ship, People).count == 0
    return unmanned or is_out(view, ship, "helm")


def is_adrift(view: View, ship: int) -> bool:
    """Out of control, by whatever cause: open to ramming and docking."""
    return view.get(ship, Pilot).tumbling or view.has(ship, Held) or is_helmless(view, ship)


def why_not_flying(view: View, ship: int) -> str:
    """Why a craft cannot manoeuvre, if it cannot."""
    pilot = view.get(ship, Pilot)
    if pilot.surprised:
        return "Surprised"
    if is_helmless(view, ship):
        return "Nobody at the helm"
    if pilot.tumbling:
        return "Out of control"
    if view.has(ship, Held):
        return "Held in a tractor beam"
    return "Must take off first" if view.has(ship, Berthed) else ""


def quarry_of(view: View, ship: int) -> int | None:
    tail = view.find(ship, Tail)
    return tail.quarry if tail else None


def pursuers(view: View, ship: int) -> list[int]:
    return [other for other, tail in view.each(Tail) if tail.quarry == ship]


def errand_of(view: View, ship: int) -> int | None:
    """The friend, wreck, body or castaway that a craft is making for."""
    errand = view.get(ship, Doctrine).errand
    return errand if errand == view.get(ship, Intent).mark else None


def is_leaving(view: View, ship: int) -> bool:
    """Whether a craft's helm orders would take it off any tail that it has."""
    running = view.get(ship, Intent).stance == "open" and not pursuers(view, ship)
    return running or errand_of(view, ship) is not None


def arena(view: View) -> str:
    return view.get(BATTLE, Arena).kind


def anchor(view: View) -> int:
    return view.each(Engagement)[0][0]


def place(view: View, entity: int) -> Point:
    """Where something counts as being. A craft's station holds while it flies its manoeuvre."""
    if station := view.find(entity, Station):
        return station.x, station.y
    here, origin = view.get(entity, Motion), view.get(anchor(view), Motion)
    return here.x - origin.x, here.y - origin.y


def gap(view: View, ship: int, other: int) -> float:
    """The distance to another craft, or to a body's surface."""
    (x, y), (ox, oy) = place(view, ship), place(view, other)
    return length(x - ox, y - oy) - surface(view, other)


def surface(view: View, entity: int) -> float:
    return view.get(entity, Identity).radius if view.has(entity, Terrain) else 0.0


def band(view: View, ship: int, other: int) -> int:
    return band_at(BANDS, gap(view, ship, other))


def terrain_near(view: View, ship: int) -> list[int]:
    """The bodies close enough to fly among, nearest first."""
    bodies = sorted((gap(view, ship, body), body) for body, _ in view.each(Terrain))
    return [body for away, body in bodies if away <= HOUSE.terrain_reach]


def attractor(view: View, ship: int) -> int | None:
    """The body in whose gravitational field a spacecraft is."""
    if arena(view) != "space":
        return None
    return next((body for body in terrain_near(view, ship) if view.get(body, Terrain).pulls), None)


def in_gravity(view: View, ship: int) -> bool:
    """Whether there is anywhere to fall."""
    if view.has(ship, Berthed) or vehicle(view, ship).section == "land":
        return False
    return arena(view) == "atmosphere" or attractor(view, ship) is not None
