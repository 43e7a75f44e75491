"""The helm phase: contests for range, and then where tails, beams and falls put each craft."""

from components.dogfight import Berthed, Craft, Held, Pilot, Station, Tail
from components.events import Removed, StatusChanged
from components.motion import Facing, Helm, Motion, Point, Track
from components.pursuit import Intent
from components.ship import Ship
from systems.books import pursuit
from systems.books.dogfight.craft import (
    anchor,
    arena,
    attractor,
    band,
    errand_of,
    gap,
    is_adrift,
    is_leaving,
    place,
    pursuers,
    quarry_of,
    surface,
    vehicle,
    why_not_flying,
)
from systems.books.dogfight.damage import leave
from systems.books.dogfight.dexterity import piloting
from systems.books.dogfight.paths import curve
from systems.books.dogfight.tables import BANDS, DOCKING, DOGFIGHT, HOUSE
from systems.books.dogfight.tailing import lose_tail
from systems.books.dogfight.upgrades import has_tractor
from systems.books.pursuit import Demand, impose, middle
from systems.geometry import band_at, length, turned, unit
from systems.world import World

_BANKING = (0.8, 0.6)
"""A chase wheels by this much each round, so that it stays on the map."""
_TURNS: dict[str, Point] = {"spiral": (-0.28, 0.96), "scissors": (0.8, -0.6), "j-turn": (-1.0, 0.0)}


def renew_marks(world: World) -> None:
    """As for any book, except that a craft sent to a wreck keeps making for it."""
    errands = [
        (ship, mark)
        for ship in world.ships()
        if (mark := errand_of(world, ship)) is not None
        and world.view(world.side_of(ship)).has(mark, Motion)
    ]
    pursuit.renew_marks(world)
    for ship, mark in errands:
        world.change(ship, Intent, mark=mark)


def take_stations(world: World) -> None:
    """From now until the next helm phase, each craft counts as being where its track ends."""
    for ship in world.ships():
        track = world.get(ship, Helm).course
        assert isinstance(track, Track)
        world.put(ship, Station(*track.points[-1]))


def steer(world: World) -> None:
    if world.moment != pursuit.HELM_MOMENT:
        return
    renew_marks(world)
    for ship, tail in world.each(Tail):
        if is_leaving(world, ship):
            lose_tail(world, ship)
        else:
            world.change(ship, Intent, mark=tail.quarry)
    award = pursuit.award(
        world,
        BANDS,
        piloting=lambda ship: world.roll(piloting(world, ship), ship).total,
        powered=lambda ship: _contests_range(world, ship),
        may_open=lambda ship: not pursuers(world, ship),
    )
    for ship in award.escaping:
        leave(world, "escaped", Removed("dogfight.range", "escaped", ship))
    wanted = {
        ship: _tempered(world, ship, demand)
        for ship, demand in award.demands.items()
        if world.has(ship, Ship) and demand.mark is not None and world.has(demand.mark, Motion)
    }
    ranges = [
        (ship, demand.mark, band(world, ship, demand.mark))
        for ship, demand in wanted.items()
        if demand.mark is not None
    ]
    facings = {ship: _facing(world, ship) for ship in world.ships() if _is_bound(world, ship)}
    demands: dict[int, Demand] = {}
    for ship in world.ships():
        if forced := _forced(world, ship, facings):
            impose(demands, ship, forced)
    for ship, demand in wanted.items():
        if ship not in demands and not _follows(demands, demand.mark, ship):
            demands[ship] = demand
    for ship in world.ships():
        path = "tumble" if world.get(ship, Pilot).tumbling else world.get(ship, Pilot).path
        demand = demands.get(ship) or _unbidden(world, ship, facings.get(ship))
        demands[ship] = demand._replace(curve=curve(path) if path else None)
    pursuit.fly(world, demands)
    take_stations(world)
    for ship in world.ships():
        world.change(ship, Pilot, path="")
        if ship in facings:
            world.put(ship, Facing(*facings[ship]))
    for ship, mark, was in ranges:
        now = band(world, ship, mark)
        if now != was and now < len(BANDS):
            name = BANDS[now].name
            world.emit(StatusChanged("dogfight.range", "shifted", ship, mark, detail=name))


def _follows(demands: dict[int, Demand], follower: int | None, ship: int) -> bool:
    """Whether one craft's place already depends on another's."""
    while follower is not None and follower != ship:
        follower = demands[follower].mark if follower in demands else None
    return follower == ship


def _contests_range(world: World, ship: int) -> bool:
    """An attacker goes where its quarry does, and a land vehicle that holds is parked."""
    parked = vehicle(world, ship).section == "land" and world.get(ship, Intent).stance == "hold"
    return not (parked or world.has(ship, Tail) or why_not_flying(world, ship))


def _tempered(world: World, ship: int, demand: Demand) -> Demand:
    """Ranges to a body count from its surface. Only a reason to touch goes inside Dogfight."""
    mark = demand.mark
    assert mark is not None
    if radius := surface(world, mark):
        now = band_at(BANDS, gap(world, ship, mark))
        if world.get(ship, Intent).stance != "close":
            return demand
        return Demand(mark, radius + middle(BANDS, max(DOCKING, now - 1)))
    if not world.has(mark, Craft) or mark == errand_of(world, ship):
        return demand
    touches = world.has(mark, Ship) and (has_tractor(world, ship) or is_adrift(world, mark))
    if demand.reach <= BANDS[DOCKING].radius and not touches:
        return Demand(mark, middle(BANDS, DOGFIGHT))
    return demand


def _is_bound(world: World, ship: int) -> bool:
    """Whether something other than its mark decides which way a craft points."""
    chasing = world.has(ship, Tail) or bool(pursuers(world, ship))
    return chasing or bool(why_not_flying(world, ship))


def _facing(world: World, ship: int) -> Point:
    """Everyone in a chase points the way that the craft at its head does."""
    while (quarry := quarry_of(world, ship)) is not None:
        ship = quarry
    facing = world.get(ship, Facing)
    if why_not_flying(world, ship):
        return facing.x, facing.y
    return unit(*turned((facing.x, facing.y), _TURNS.get(world.get(ship, Pilot).path, _BANKING)))


def _forced(world: World, ship: int, facings: dict[int, Point]) -> Demand | None:
    """The place that a tail, a beam, a berth or a fall allots, whatever the helm wanted."""
    if (quarry := quarry_of(world, ship)) is not None:
        return Demand(quarry, HOUSE.tail_distance, (-facings[quarry][0], -facings[quarry][1]))
    if held := world.find(ship, Held):
        return Demand(held.by, middle(BANDS, DOCKING))
    berth = world.find(ship, Berthed)
    if berth and berth.host is not None:
        return Demand(berth.host, surface(world, berth.host) or middle(BANDS, DOCKING))
    if world.get(ship, Pilot).falling and (body := attractor(world, ship)) is not None:
        return Demand(body, surface(world, body) + max(0.0, gap(world, ship, body)) / 2)
    return None


def _unbidden(world: World, ship: int, facing: Point | None) -> Demand:
    """With no place to be, the head of a chase runs on and a craft adrift keeps its inertia."""
    if facing is None or world.has(ship, Berthed):
        return Demand(None)
    run = HOUSE.chase_distance
    if why_not_flying(world, ship):
        still = arena(world) == "underwater" or vehicle(world, ship).section == "land"
        if still or not is_adrift(world, ship):
            return Demand(None)
        run = HOUSE.drift_distance
    x, y = place(world, ship)
    x, y = x + facing[0] * run, y + facing[1] * run
    return Demand(anchor(world), length(x, y), unit(x, y))
