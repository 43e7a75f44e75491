"""Where a craft could dock, land or pick someone up, and what each is worth to its side."""

from components.dogfight import Aims, Berthed, Castaway, Craft, Terrain
from components.motion import Motion
from components.scenario import Goal
from components.ship import Fate, People, Ship
from systems.books.dogfight import worth
from systems.books.dogfight.boarding import prospect
from systems.books.dogfight.craft import gap, has_working, is_adrift, vehicle
from systems.books.dogfight.vacuum import castaways
from systems.objectives import score
from systems.view import View

ERRAND = 3 * worth.GOAL
"""What the level asks of a craft by name outweighs any fight."""


def shelters(view: View, ship: int, host: int) -> bool:
    """Whether arriving takes a craft out of the battle: its own port, or a larger friend's bay."""
    if view.side_of(host) != view.side_of(ship):
        return False
    if view.has(host, Terrain):
        return True
    larger = view.has(host, Ship) and vehicle(view, host).size > vehicle(view, ship).size
    return larger and has_working(view, host, "bays")


def is_dockable(view: View, ship: int, host: int) -> bool:
    """A craft docks on one of its size or larger that is willing, adrift or wrecked."""
    if host == ship or not view.has(host, Motion):
        return False
    ours, theirs = vehicle(view, ship), vehicle(view, host)
    if theirs.size < ours.size or {ours.section, theirs.section} & {"land", "aircraft"}:
        return False
    friendly = view.side_of(host) == view.side_of(ship)
    if fate := view.find(host, Fate):
        return fate.kind != "captured" and (not friendly or view.get(host, People).count > 0)
    berth = view.find(host, Berthed)
    return (friendly or is_adrift(view, host)) and not (berth and berth.host == ship)


def berths(view: View, ship: int) -> list[int]:
    """The nearest of each kind of place to make for, and any that the craft's side needs."""
    hosts = [host for host, _ in view.each(Craft) if is_dockable(view, ship, host)]
    wheeled = vehicle(view, ship).section == "land"
    ground = [body for body, terrain in view.each(Terrain) if terrain.ground and not wheeled]
    ours, people = view.side_of(ship), castaways(view)
    found: list[int] = []
    for kind in (
        [place for place in (*hosts, *ground) if shelters(view, ship, place)],
        [host for host in hosts if view.has(host, Ship) and view.side_of(host) == ours],
        [host for host in hosts if view.has(host, Ship) and view.side_of(host) != ours],
        [host for host in hosts if not view.has(host, Ship)],
        ground,
        [person for person in people if view.side_of(person) == ours],
        people,
    ):
        if kind:
            found.append(min(kind, key=lambda place: gap(view, ship, place)))
    return list(dict.fromkeys(found))


def of_berth(view: View, ship: int, place: int) -> float:
    """What reaching a place is worth. A craft with seats fills them before it goes home."""
    aims, craft = view.get(ship, Aims), vehicle(view, ship)
    gathering = _is_gathering(view, ship, aims.goal)
    if view.has(place, Castaway):
        wanted = gathering and view.side_of(place) == aims.goal.whose
        return (10.0 if craft.size else ERRAND) if wanted else 0.0
    if shelters(view, ship, place):
        fate = "landed" if view.has(place, Terrain) else "docked"
        return ERRAND if fate in aims.ends and not gathering else 0.0
    if view.has(place, Terrain) or view.side_of(place) == view.side_of(ship):
        return 0.0
    if view.has(place, Ship):
        return prospect(view, ship, place) * worth.value(view, ship, place)
    return ERRAND if place in aims.prizes else 0.0


def _is_gathering(view: View, ship: int, goal: Goal) -> bool:
    """Whether the goal is short of people that this craft could pick up."""
    if goal.count != "people" or not vehicle(view, ship).passengers:
        return False
    if not any(view.side_of(person) == goal.whose for person in castaways(view)):
        return False
    if "rescued" in goal.fates:
        return True
    carries = goal.whose == view.side_of(ship) and not vehicle(view, ship).size
    aboard = score(view, goal) + view.get(ship, People).count
    return carries and (goal.needed is None or aboard < goal.needed)
