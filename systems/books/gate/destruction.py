"""Losing hit points, destruction saves, and what becomes of a hulk."""

from msgspec.structs import replace

from components.events import GaugeChanged, Removed, StatusChanged
from components.gate import (
    Armament,
    Boarding,
    Crew,
    DeadInSpace,
    Dying,
    Gripped,
    Hull,
    Ionised,
    Mission,
    ShutDown,
    Spooling,
    Stricken,
)
from components.rolls import Check
from components.ship import Hidden, Ship
from systems.books.gate.condition import is_hulk, manned, skill
from systems.books.gate.tables import TABLES
from systems.view import View
from systems.world import World

RULES = TABLES.destruction

SAVE = Check("gate.destruction-save", "d20", (), RULES.save)
GUN_SURVIVES = Check("gate.surviving-guns", "d20", (), RULES.gun_survives)


def stabilise_check(view: View, ship: int) -> Check:
    return Check("gate.stabilise", "d20", skill(view, ship, "gate.engineer"), RULES.stabilise)


def harm(world: World, ship: int, damage: int, attacker: int) -> None:
    """Take one hit's damage off the hull. What follows from it waits for `settle`."""
    if damage <= 0:
        return
    hull = world.get(ship, Hull)
    stricken = world.find(ship, Stricken) or Stricken(hull.points)
    if damage - hull.points >= hull.maximum:
        stricken = replace(stricken, shattered=True)
    if not hull.points and attacker not in stricken.attackers:
        stricken = replace(stricken, attackers=(*stricken.attackers, attacker))
    world.put(ship, Hull(max(0, hull.points - damage), hull.maximum), stricken)


def shatter(world: World, ship: int) -> None:
    """Destroy a ship outright, once any tied with it have fired."""
    harm(world, ship, 2 * world.get(ship, Hull).maximum, ship)


def settle(world: World) -> None:
    """Let this moment's damage land. With no crew to save it, a thing dies at 0 hit points."""
    for ship, stricken in world.each(Stricken):
        world.drop(ship, Stricken)
        if not world.has(ship, Ship) or world.get(ship, Hull).points:
            continue
        if stricken.shattered or not world.get(ship, Crew).minimum:
            leave(world, "destroyed", Removed("gate.destruction", "shattered", ship))
            continue
        dying = world.find(ship, Dying) or Dying()
        if not world.has(ship, Dying):
            world.drop(ship, DeadInSpace, Spooling)
            world.emit(StatusChanged("gate.destruction", "dying", ship))
        counted = tuple(blow for blow in dying.blows if blow[0] == world.round)
        blows = tuple((world.round, one) for one in stricken.attackers)
        fresh = tuple(blow for blow in blows if blow not in counted)
        if fresh:
            world.emit(GaugeChanged("gate.destruction", "pounded", ship, value=len(fresh)))
        _record(world, ship, Dying(0, dying.failures + len(fresh), counted + fresh))


def save(world: World, ship: int) -> None:
    """A dying ship's turn: a plain save, and then its engineer's try, if it has one."""
    dying = world.get(ship, Dying)
    if world.roll(SAVE, ship).success:
        _record(world, ship, replace(dying, successes=dying.successes + 1))
    else:
        _record(world, ship, replace(dying, failures=dying.failures + 1))
    has_engineer = world.has(ship, Dying) and world.get(ship, Crew).hands > 1
    if has_engineer and world.roll(stabilise_check(world, ship), ship).success:
        _stabilise(world, ship)


def strike_colours(world: World) -> None:
    """Hulks leave the battle once their guns are done, unless an enemy could still take them.

    When a side has only dying ships left, their saves are played out at once.
    """
    fit = [ship for ship in world.ships() if not is_hulk(world, ship)]
    wanted = [prize for ship in fit for prize in world.get(ship, Mission).prizes]
    hulks = [ship for ship in world.ships() if ship not in fit and ship not in wanted]
    defended = [world.side_of(ship) for ship in fit]
    for ship in hulks:
        abandoned = world.has(ship, Dying) and world.side_of(ship) not in defended
        while abandoned and world.has(ship, Dying):
            save(world, ship)
        dead = world.find(ship, DeadInSpace)
        if dead and (
            abandoned or not is_armed(world, ship) or world.round >= dead.since + RULES.last_stand
        ):
            leave(world, "disabled", Removed("gate.struck-colours", "struck", ship), drifts=True)


def is_armed(view: View, ship: int) -> bool:
    return any(battery.mounts for battery in manned(view, ship))


def leave(world: World, fate: str, event: Removed, *, drifts: bool = False) -> None:
    """Take a ship out of play in full view, letting go of everything that it held."""
    ship = event.subject
    assert ship is not None
    world.drop(ship, Hidden, Dying, DeadInSpace, Gripped, Ionised, ShutDown, Spooling, Boarding)
    for held, grip in world.each(Gripped):
        if grip.by == ship:
            world.drop(held, Gripped)
    world.retire(fate, event, drifts=drifts)


def _record(world: World, ship: int, dying: Dying) -> None:
    world.put(ship, dying)
    if dying.failures >= RULES.saves:
        leave(world, "destroyed", Removed("gate.destruction", "exploded", ship))
    elif dying.successes >= RULES.saves:
        _stabilise(world, ship)


def _stabilise(world: World, ship: int) -> None:
    """The bridge's weapons go offline, and each gunner's mount may or may not still work."""
    world.drop(ship, Dying)
    surviving = []
    for battery in world.get(ship, Armament).batteries:
        if battery.control == "gunner":
            mounts = sum(bool(world.dice.roll(GUN_SURVIVES).success) for _ in range(battery.mounts))
            surviving += [replace(battery, mounts=mounts)] if mounts else []
    world.change(ship, Armament, batteries=tuple(surviving))
    world.put(ship, DeadInSpace(world.round))
    guns = sum(battery.mounts for battery in surviving)
    world.emit(StatusChanged("gate.dead-in-space", "stabilised", ship, value=guns))
