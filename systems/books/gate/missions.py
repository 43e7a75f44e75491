"""Reads the level's goals into each ship's mission, and gives it orders to start with."""

from components.gate import Cloak, DeadInSpace, Dying, Hull, Mission
from components.orders import Orders
from components.pursuit import Intent
from components.scenario import Goal, Level, Side
from components.ship import Identity
from systems.books import pursuit
from systems.books.gate import batteries, worth
from systems.books.gate.boarding import STORM
from systems.books.gate.cloak import veil
from systems.books.gate.turns import ACTIONS, order_turns, roll_initiative
from systems.orders import can_target
from systems.world import World

EXITS = ("escaped", "warped")

STANDING = (
    ("search", ""),
    ("tractor-beam", ""),
    ("planetary-laser", ""),
    *((name, "") for name in batteries.ACTIONS),
    ("ion-grappler", ""),
    ("board", STORM),
    ("warp", ""),
)


def deploy(world: World, level: Level) -> None:
    """Ships with a cloaking device start cloaked and unseen."""
    veil(world)
    pursuit.engage(world, level)
    _brief(world, level)
    for ship in world.ships():
        _give_first_orders(world, ship)
    roll_initiative(world)


def settle(world: World, level: Level) -> None:
    """After an edit: ready any newcomer, renew every mission, and revive a mended hulk."""
    veil(world)
    newcomers = pursuit.admit(world)
    _brief(world, level)
    for ship in world.ships():
        if world.get(ship, Hull).points > 0:
            world.drop(ship, Dying, DeadInSpace)
    for ship in newcomers:
        _give_first_orders(world, ship)
    roll_initiative(world)
    if not world.moment:
        order_turns(world)


def _brief(world: World, level: Level) -> None:
    for side, enemy in (level.sides, level.sides[::-1]):
        for ship in world.ships(side.id):
            world.put(ship, _mission(world, ship, side, enemy))


def _counted(world: World, goal: Goal, side: Side) -> tuple[int, ...]:
    """Those of a side's ships that a goal counts."""
    fleet = world.ships(side.id) if goal.whose == side.id else ()
    return tuple(s for s in fleet if not goal.ships or world.get(s, Identity).name in goal.ships)


def _mission(world: World, ship: int, side: Side, enemy: Side) -> Mission:
    fates = side.goal.fates
    hunted = _counted(world, side.goal, enemy)
    fleeing = any(fate in EXITS for fate in enemy.goal.fates)
    runners = _counted(world, enemy.goal, enemy) if fleeing else ()
    counts = ship in _counted(world, side.goal, side)
    return Mission(
        quarry=hunted + runners,
        prizes=hunted if fates == ("captured",) else (),
        runners=runners,
        exits=tuple(fate for fate in fates if fate in EXITS and counts),
        wary=any(world.has(other, Cloak) for other in world.enemies(ship)),
    )


def _give_first_orders(world: World, ship: int) -> None:
    """Every weapon stands ready, so that a ship left alone still fights."""
    view, mark = world.view(world.side_of(ship)), world.get(ship, Intent).mark
    everyone = world.enemies(ship)[:1]
    standing = tuple(
        (name, variant)
        for name, variant in STANDING
        if any(ACTIONS[name].offers(world, ship, everyone))
        and (name != "warp" or "warped" in world.get(ship, Mission).exits)
    )
    target = mark if can_target(view, ship, mark) else None
    world.change(ship, Orders, target=target, standing=standing)
    if target is not None:
        world.change(ship, Intent, stance=worth.best_stance(view, ship, target))
