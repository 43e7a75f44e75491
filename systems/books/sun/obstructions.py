"""Clusters of rock, ice and wreckage: cover, hiding and flying through."""

from components.events import StatusChanged
from components.motion import Helm, MatchWith, Motion
from components.orders import Orders, Spent
from components.ship import Hidden, Identity, Ship
from components.sun import Doctrine, Drone, Jammed, Obstruction, Salvo
from systems.books.sun.collisions import collide
from systems.books.sun.condition import reveal
from systems.books.sun.profile import crew_check, profile
from systems.books.sun.tables import CLOSE_RANGE, MEDIUM_RANGE, SIZES, TABLES
from systems.geometry import clearance, distance, unit
from systems.view import View
from systems.world import World


def cover_between(view: View, a: int, b: int) -> bool:
    """Whether a cluster that holds neither of them lies across the line between two things."""
    for cluster, _ in view.each(Obstruction):
        centre, radius = view.get(cluster, Motion), view.get(cluster, Identity).radius
        here, there = view.get(a, Motion), view.get(b, Motion)
        outside = min(distance(here, centre), distance(there, centre)) > radius
        if outside and clearance(here, there, centre) < radius:
            return True
    return False


def cluster_around(view: View, ship: int) -> int | None:
    for cluster, _ in view.each(Obstruction):
        if view.distance(ship, cluster) <= view.get(cluster, Identity).radius:
            return cluster
    return None


def skirting(view: View, ship: int, cluster: int) -> MatchWith:
    """A course to the near edge of a cluster, from which to search it."""
    here, centre = view.get(ship, Motion), view.get(cluster, Motion)
    x, y = unit(here.x - centre.x, here.y - centre.y)
    reach = view.get(cluster, Identity).radius + CLOSE_RANGE / 5
    return MatchWith(cluster, x * reach, y * reach)


def fly_through(world: World) -> None:
    """A ship that ends the round in a cluster passes its Hazard check or collides."""
    for ship in world.ships() if world.each(Obstruction) else ():
        cluster = cluster_around(world, ship)
        if cluster is not None:
            dc = TABLES.hazards[SIZES[world.get(cluster, Obstruction).size].name]
            check = crew_check("sun.hazard", profile(world, ship), dc)
            if not world.roll(check, ship, cluster).success:
                reveal(world, ship)
                collide(world, ship, cluster)


def hide(world: World) -> None:
    """A ship in a cluster drops from sight if it did nothing and nothing is near or after it."""
    for ship in world.ships() if world.each(Obstruction) else ():
        cluster = cluster_around(world, ship)
        if cluster is None or world.has(ship, Hidden) or _is_tracked(world, ship):
            continue
        world.emit(StatusChanged("sun.hiding", "hides", ship))
        world.put(ship, Hidden((world.get(ship, Doctrine).enemy,)))
        for enemy in world.enemies(ship):
            if world.get(enemy, Orders).target == ship:
                world.change(enemy, Orders, target=None)
            course = world.get(enemy, Helm).course
            if isinstance(course, MatchWith) and course.target == ship:
                world.put(enemy, Helm(skirting(world, enemy, cluster)))


def flush_out(world: World) -> None:
    """A hidden ship is seen once it leaves its cluster or an enemy comes within Close."""
    for ship, _ in world.each(Hidden):
        if world.has(ship, Ship) and (
            cluster_around(world, ship) is None or _enemy_within(world, ship, CLOSE_RANGE)
        ):
            reveal(world, ship)


def _enemy_within(view: View, ship: int, reach: float) -> bool:
    return any(view.distance(ship, enemy) <= reach for enemy in view.enemies(ship))


def _is_tracked(view: View, ship: int) -> bool:
    return (
        bool(view.get(ship, Spent).slots)
        or profile(view, ship).evacuating
        or view.has(ship, Jammed)
        or _enemy_within(view, ship, MEDIUM_RANGE)
        or any(ship in (salvo.launcher, salvo.target) for _, salvo in view.each(Salvo))
        or any(drone.target == ship for _, drone in view.each(Drone))
    )
