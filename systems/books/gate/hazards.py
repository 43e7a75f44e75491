"""Asteroids, ion storms, stars and sleeping mines."""

from components.events import Removed, StatusChanged, Struck
from components.gate import Dormant, Terrain
from components.motion import Motion
from components.pursuit import Intent
from components.rolls import Amount, Check, Lookup, Modifier, Row
from components.ship import Identity, Ship
from systems import orbit
from systems.books import pursuit
from systems.books.gate import shields
from systems.books.gate.condition import band_between, engine_fault, shield_strength
from systems.books.gate.destruction import harm, leave, settle
from systems.books.gate.firing import ionise
from systems.books.gate.helm import piloting_terms
from systems.books.gate.tables import LONG, TABLES
from systems.view import View
from systems.world import World

RULES = TABLES.hazards
STORM = Lookup("gate.ion-storm", "d6", (), (Row(RULES.storm_upto, "struck"), Row(6, "clear")))


def hazard_radius(view: View, body: int) -> float:
    return view.get(body, Identity).radius + TABLES.fixtures[view.get(body, Terrain).kind].margin


def hazards_around(view: View, ship: int) -> dict[str, int]:
    """For each kind of hazard that the ship is in, one body that causes it."""
    return {
        hazard: body
        for body, terrain in view.each(Terrain)
        if (hazard := TABLES.fixtures[terrain.kind].hazard)
        and view.distance(ship, body) <= hazard_radius(view, body)
    }


def dodge_check(view: View, ship: int) -> Check:
    return Check("gate.asteroids", "d20", piloting_terms(view, ship), RULES.piloting)


def brave_hazards(world: World) -> None:
    """Once a round. A ship that cannot move cannot dodge; a dormant mine lies safe."""
    for ship in world.ships():
        around = {} if world.has(ship, Dormant) else hazards_around(world, ship)
        if "rocks" in around and (
            engine_fault(world, ship) or not world.roll(dodge_check(world, ship), ship).success
        ):
            _collide(world, ship, around["rocks"])
        if "storm" in around and world.roll(STORM, ship).row == 0:
            world.emit(Struck("gate.ion-storm", "hit", around["storm"], ship))
            ionise(world, ship, 1)
    settle(world)
    for entity in orbit.doomed(world):
        if world.has(entity, Ship):
            leave(world, "destroyed", Removed("gate.star", "burned", entity))
        elif world.get(entity, Identity).kind == "ship":
            world.drop(entity, Motion)


def wake_mines(world: World) -> None:
    """A mine wakes when it sees an enemy within Long range, and goes for it."""
    for mine, _ in world.each(Dormant):
        if not world.has(mine, Ship):
            continue
        prey = pursuit.nearest_enemy(world.view(world.side_of(mine)), mine)
        if prey is not None and band_between(world, mine, prey) <= LONG:
            world.drop(mine, Dormant)
            world.put(mine, Intent(prey, "close"))
            world.emit(StatusChanged("gate.mine", "woke", mine))


def _collide(world: World, ship: int, rock: int) -> None:
    shield = shield_strength(world, ship)
    soak = (Modifier("gate.shield", -shield),) if shield else ()
    damage = world.roll(Amount("gate.damage", RULES.collision, soak, floor=0), rock, ship)
    world.emit(Struck("gate.asteroids", "hit", ship, value=damage.total))
    if shield:
        shields.wear(world, ship, [damage.natural])
    harm(world, ship, damage.total, rock)
