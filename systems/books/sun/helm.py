"""Courses that a captain can choose between, and the hard burn."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from components.events import StatusChanged
from components.motion import Course, Engine, FlyTo, Helm, MatchWith, Motion
from components.orders import Offer, Orders
from components.ship import Identity, Ship
from components.sun import Boost, Doctrine, Haven, Obstruction, Pod, Stores, Vessel, Window
from systems.books.sun import worth
from systems.books.sun.condition import set_thrust
from systems.books.sun.navigation import safe_harbour
from systems.books.sun.obstructions import skirting
from systems.books.sun.tables import BOARDING_RANGE, CLOSE_RANGE, COSTS, HOUSE, LARGE, MEDIUM_RANGE
from systems.geometry import length, turned, unit
from systems.view import BATTLE, View
from systems.world import World

ENGAGE, RAMMING_RANGE, SEARCH, CLIMB = "Engage", "Ramming range", "Search", "Climb away"

_NOTES = {
    "": "Fly alongside and match its speed",
    ENGAGE: "Take up a firing position",
    RAMMING_RANGE: "Fly hull to hull, close enough to ram",
    SEARCH: "Fly to the edge of the cluster",
    CLIMB: "Pull away from the corona",
}
_FAN = ((1.0, 0.0), (0.8, 0.6), (0.8, -0.6), (0.28, 0.96), (0.28, -0.96))
"""Ships bound for one place come in on different bearings."""
_BURN = Offer(
    action="burn",
    rule="sun.hard_burn",
    label="Hard burn",
    cost=COSTS["burn"],
    note=f"Thrust × {HOUSE.burn_thrust} for a round; spends a reserve tank",
)
_DRY = replace(_BURN, refusal="No reserve tanks left")


def berth(view: View, ship: int, other: int) -> float:
    """How far from another thing's centre a ship lies when alongside it."""
    vessels = [view.find(one, Vessel) for one in (ship, other)]
    bulk = sum([max(vessel.size - LARGE, 0) for vessel in vessels if vessel])
    gap = HOUSE.berth + HOUSE.berth_per_size * bulk + view.get(other, Identity).radius
    return gap if view.has(other, Obstruction) else min(gap, 0.8 * CLOSE_RANGE)


def course_to(view: View, ship: int, target: int, variant: str = "") -> Course:
    if variant == SEARCH:
        return skirting(view, ship, target)
    here, there = view.get(ship, Motion), view.get(target, Motion)
    x, y = unit(here.x - there.x, here.y - there.y)
    if variant == ENGAGE:
        # Two ships that matched each other would chase their own wake off the map.
        reach = _firing_range(view, ship)
        return FlyTo(there.x + x * reach, there.y + y * reach)
    reach = 0.75 * BOARDING_RANGE if variant == RAMMING_RANGE else berth(view, ship, target)
    return MatchWith(target, *turned((x * reach, y * reach), _FAN[ship % len(_FAN)]))


def match_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    course, chosen = view.get(ship, Helm).course, view.get(ship, Orders).target
    held, gap = None, 0.0
    if isinstance(course, MatchWith):
        held, gap = course.target, length(course.x, course.y)
    ramming = 0 < gap < BOARDING_RANGE
    chase = view.has(BATTLE, Window)
    for haven, _ in view.each(Haven):
        yield _offer(haven, "", held == haven, worth.making_for(view, ship, haven))
    enemies = [target for target in targets if view.has(target, Ship)]
    for enemy in enemies:
        pursuit, engaging, charging = worth.hunting(view, ship, enemy, chase)
        yield _offer(enemy, "", held == enemy and not ramming, pursuit)
        if not chase:
            placed = enemy == chosen and _is_placed(view, ship, enemy, course)
            yield _offer(enemy, ENGAGE, placed, engaging)
        if enemy == chosen or charging:
            yield _offer(enemy, RAMMING_RANGE, held == enemy and ramming, charging)
    if pod := _nearest(view, ship, [pod for pod, _ in view.each(Pod)]):
        yield _offer(pod, "", held == pod, worth.fetching(view, ship, pod))
    friends = [friend for friend in view.ships(view.side_of(ship)) if friend != ship]
    if friend := _nearest(view, ship, friends):
        yield _offer(friend, "", held == friend, 0.0)
    for cluster, _ in view.each(Obstruction):
        yield _offer(cluster, SEARCH, held == cluster, worth.searching(view, ship, cluster))
    if harbour := safe_harbour(view, ship):
        climbing = isinstance(course, FlyTo) and (
            length(course.x - harbour.x, course.y - harbour.y) < MEDIUM_RANGE
        )
        yield _offer(None, CLIMB, climbing, worth.escape_from_star(view, ship))


def match(world: World, ship: int, offer: Offer) -> None:
    """Set the course. Flying at an enemy also makes it the ship's target."""
    target = offer.target
    if target is None:
        course: Course | None = safe_harbour(world, ship)
    else:
        course = course_to(world, ship, target, offer.variant)
        if world.has(target, Ship) and world.side_of(target) != world.side_of(ship):
            world.change(ship, Orders, target=target)
    assert course is not None
    world.put(ship, Helm(course))
    secret = (world.get(ship, Doctrine).enemy,)
    cue = "climbs" if target is None else "sets"
    world.emit(StatusChanged("sun.course", cue, ship, target, unseen_by=secret))


def burn_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    if not view.get(ship, Stores).burns:
        yield _DRY
    elif not view.get(ship, Engine).thrust:
        yield replace(_BURN, refusal="No thrust")
    else:
        gain, warning = worth.burn(view, ship)
        yield replace(_BURN, warning=warning, worth=gain)


def burn(world: World, ship: int, offer: Offer) -> None:
    world.change(ship, Stores, burns=world.get(ship, Stores).burns - 1)
    lit = world.find(ship, Boost)
    world.put(ship, Boost((lit.until if lit else world.tick) + world.ticks_per_round))
    set_thrust(world, ship)
    world.emit(StatusChanged("sun.hard_burn", "lit", ship))


def end_burns(world: World) -> None:
    for ship, boost in world.each(Boost):
        if world.tick >= boost.until:
            world.drop(ship, Boost)
            set_thrust(world, ship)


def _offer(target: int | None, variant: str, active: bool, gain: float) -> Offer:
    return Offer(
        action="match",
        rule="sun.course",
        label="Course",
        variant=variant,
        target=target,
        note=_NOTES[variant],
        active=active,
        worth=gain,
    )


def _nearest(view: View, ship: int, things: Sequence[int]) -> int | None:
    return min(things, key=lambda thing: view.distance(ship, thing)) if things else None


def _firing_range(view: View, ship: int) -> float:
    """Well inside Medium while there are missiles to fire, and then Close."""
    return 0.8 * (MEDIUM_RANGE if view.get(ship, Stores).missiles else CLOSE_RANGE)


def _is_placed(view: View, ship: int, enemy: int, course: Course) -> bool:
    if not isinstance(course, FlyTo):
        return False
    there = view.get(enemy, Motion)
    return 0.6 < length(course.x - there.x, course.y - there.y) / _firing_range(view, ship) < 1.2
