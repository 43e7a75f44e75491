"""Close flying: bodies in the way, and what a failed roll costs."""

from components.component import Component
from components.emperor import Hazard, Hulk, Threaded
from components.events import GaugeChanged, Removed, StatusChanged
from components.scenario import Body
from components.ship import Ship
from systems import orbit
from systems.books.emperor import pools
from systems.books.emperor.catalogue import DESTROYED
from systems.books.emperor.hulks import leave, take_damage
from systems.books.emperor.tables import BATTLE, TABLES
from systems.books.pursuit import HELM_MOMENT
from systems.world import World

RULE = "emperor.hazard"


def furnish(body: Body) -> tuple[Component, ...]:
    return (Hazard((body.radius or TABLES.fixtures[body.kind].radius) + BATTLE.hazard_margin),)


def thread_hazards(world: World) -> None:
    """A ship that comes near a body in the helm phase rolls, once a turn. A hulk just hits it."""
    hazards = world.each(Hazard) if world.moment > HELM_MOMENT else []
    for body, hazard in hazards:
        for ship in world.ships():
            if world.has(ship, Threaded) or world.distance(ship, body) >= hazard.reach:
                continue
            world.put(ship, Threaded())
            check = pools.close_flying(world, ship, RULE)
            if world.has(ship, Hulk) or not pools.throw(world, ship, pools.HELM, check).success:
                suffer_mishap(world, ship, RULE)
            else:
                world.emit(StatusChanged(RULE, "cleared", ship))


def suffer_mishap(world: World, ship: int, rule: str) -> None:
    points = world.roll(pools.mishap(), ship).total
    cue = "mishap" if points else "scraped"
    world.emit(GaugeChanged(rule, cue, ship, value=-points, detail=str(points)))
    if points:
        take_damage(world, ship, points)


def burn_up(world: World) -> None:
    """No roll saves a ship that drifts into a star."""
    for entity in orbit.doomed(world):
        if world.has(entity, Ship):
            leave(world, DESTROYED, Removed(RULE, "burned", entity))
