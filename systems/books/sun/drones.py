"""The kamikaze drones that Dwolman sends against the pursuers."""

from components.events import Launched, Removed, Struck
from components.motion import Motion
from components.rolls import Amount, Check
from components.ship import Hidden, Identity, Ship, Targetable
from components.sun import Bulk, Cable, Drone, Haven, Pod
from systems.books.sun.condition import discard
from systems.books.sun.damage import hit, through_armour
from systems.books.sun.profile import crew_check, exposure, profile, terms
from systems.books.sun.tables import BOARDING_RANGE, CLOSE_RANGE, HOUSE, TABLES
from systems.geometry import distance, unit
from systems.view import View
from systems.world import World

_BLOCK = TABLES.drone
_DRONE_SAVE = Check("sun.drone_save", "d20", terms(attribute=_BLOCK.save), _BLOCK.blast_dc)


def launch_drones(world: World) -> None:
    """Their number is rolled when a friend first ends a round within Close of Dwolman."""
    for entity, haven in world.each(Haven):
        if world.has(entity, Hidden):
            continue
        side, left = world.side_of(entity), haven.drones
        if left is None:
            if all(world.distance(ship, entity) > CLOSE_RANGE for ship in world.ships(side)):
                continue
            left = world.roll(Amount("sun.drones", _BLOCK.number), entity).total
        leaving, here = min(left, HOUSE.drones_a_round), world.get(entity, Motion)
        world.change(entity, Haven, drones=left - leaving)
        for bay in range(leaving):
            world.spawn(
                Identity("Drone", "object", "drone", side),
                Motion(here.x, here.y + (2 * bay + 1 - leaving) * BOARDING_RANGE, here.vx, here.vy),
                Drone(entity),
                Bulk(_BLOCK.defense, 0, _BLOCK.hp, _BLOCK.hp),
                Targetable(),
            )
        if leaving:
            world.emit(Launched("sun.drones", "launched", entity, value=leaving))


def fly_drones(world: World) -> None:
    for entity, drone in world.each(Drone):
        # Another drone's blast may just have taken this one.
        if not world.has(entity, Drone):
            continue
        target, here = _quarry(world, entity, drone), world.get(entity, Motion)
        if target != drone.target:
            world.change(entity, Drone, target=target)
        if target is None:
            continue
        there, base = world.get(target, Motion), world.find(drone.haven, Motion) or here
        if distance(here, there) > BOARDING_RANGE:
            x, y = unit(there.x - here.x, there.y - here.y)
            speed = HOUSE.drone_speed
            world.put(entity, Motion(here.x, here.y, base.vx + x * speed, base.vy + y * speed))
            continue
        world.put(entity, Motion(here.x, here.y, there.vx, there.vy))
        if world.tick >= drone.ready:
            if _friends_near(world, entity):
                _ram(world, entity, target)
            else:
                _self_destruct(world, entity)


def _quarry(view: View, entity: int, drone: Drone) -> int | None:
    """A lock holds within Close. Otherwise the nearest enemy, with grapplers seeming nearer."""
    held = drone.target
    if held is not None and view.has(held, Ship) and view.distance(entity, held) <= CLOSE_RANGE:
        return held
    return min(
        [enemy for enemy in view.enemies(entity) if not view.has(enemy, Hidden)],
        key=lambda ship: view.distance(entity, ship) - HOUSE.grappler_lure * view.has(ship, Cable),
        default=None,
    )


def _friends_near(view: View, drone: int) -> bool:
    side = view.side_of(drone)
    pods = [pod for pod, _ in view.each(Pod) if view.side_of(pod) == side]
    return any(view.distance(drone, friend) <= CLOSE_RANGE for friend in view.ships(side) + pods)


def _ram(world: World, drone: int, target: int) -> None:
    """There is no save. The drone takes the whole roll itself, and needs a round to come about."""
    blow = through_armour("sun.damage", _BLOCK.ram, exposure(world, target).hardness)
    outcome = world.roll(blow, drone, target)
    world.change(drone, Drone, ready=world.tick + world.ticks_per_round)
    world.emit(Struck("sun.drones", "rams", drone, target, outcome.total))
    hit(world, target, outcome.total)
    hit(world, drone, outcome.natural)


def _self_destruct(world: World, drone: int) -> None:
    """Everything within Close saves for half damage, and uncrewed objects take double."""
    things = world.ships() + [thing for thing, _ in world.each(Bulk) if thing != drone]
    world.emit(Removed("sun.drones", "explodes", drone))
    for thing in [thing for thing in things if world.distance(drone, thing) <= CLOSE_RANGE]:
        crewed, save = world.has(thing, Ship), None
        if crewed:
            save = crew_check("sun.drone_save", profile(world, thing), _BLOCK.blast_dc)
        elif world.has(thing, Drone):
            save = _DRONE_SAVE
        saved = save is not None and world.roll(save, thing, drone).success
        armour = terms(hardness=-exposure(world, thing).hardness)
        blast = Amount("sun.damage", _BLOCK.blast, armour, 0, 1 if crewed else 2, 2 if saved else 1)
        damage = world.roll(blast, drone, thing).total
        world.emit(Struck("sun.drones", "blasts", drone, thing, damage))
        hit(world, thing, damage)
    discard(world, drone)
