"""Crew as hit points: hits, the last bulkhead, breaches and decompression."""

from components.events import GaugeChanged, Removed, StatusChanged
from components.rolls import Amount
from components.ship import Ship
from components.sun import Breach, Breaches, Bulk, Condition, Vessel
from systems.books.sun.condition import discard, leave_play, update
from systems.books.sun.profile import profile, terms
from systems.books.sun.tables import HOUSE, PRINTED, TABLES, WRECKED, entry_for
from systems.view import View
from systems.world import World

HULL_HIT = Amount("sun.hull_hit", PRINTED.hull_hit)


def through_armour(rule: str, dice: str, hardness: int) -> Amount:
    return Amount(rule, dice, terms(hardness=-hardness), floor=0)


def is_intact(view: View, target: int) -> bool:
    """Whether a ship or object is still there to be hurt."""
    return view.has(target, Ship) or view.has(target, Bulk)


def hit(world: World, target: int, damage: int) -> None:
    """One hit, after hardness, on a ship or an object. It opens a breach in a ship."""
    if bulk := world.find(target, Bulk):
        if world.change(target, Bulk, hp=bulk.hp - damage).hp <= 0:
            world.emit(Removed("sun.destruction", "object", target))
            discard(world, target)
    elif damage and world.has(target, Ship):
        breaches = (*world.get(target, Breaches).open, Breach(damage, world.round))
        world.put(target, Breaches(tuple(sorted(breaches, key=lambda one: -one.damage))))
        wound(world, target, damage)


def wound(world: World, ship: int, damage: int, *, lethal: bool = True) -> int:
    """Take hit points and return how many went.

    The last bulkhead holds against slow harm, and for a ship that began the round uncrippled.
    """
    now, was_crippled = world.get(ship, Condition), profile(world, ship).crippled
    # On the smallest craft a whole person is more than a third, and would never be crippled.
    bulkhead = min(HOUSE.hp_per_person, world.get(ship, Vessel).full_hp // 3, now.hp)
    hp = max(now.hp - damage, 0 if lethal and not now.braced else bulkhead)
    if hp == 0:
        destroy(world, ship)
    elif hp != now.hp:
        update(world, ship, hp=hp)
        if not was_crippled and profile(world, ship).crippled:
            world.emit(StatusChanged("sun.wounds", "crippled", ship))
        if lethal and hp > now.hp - damage:
            world.emit(StatusChanged("sun.last_bulkhead", "holds", ship))
    return now.hp - hp


def destroy(world: World, ship: int) -> None:
    world.change(ship, Condition, hp=0)
    leave_play(world, "destroyed", Removed("sun.destruction", "ship", ship))


def heal(world: World, ship: int, hp: int) -> int:
    """Restore hit points up to the ship's full number, and return how many came back."""
    before = world.get(ship, Condition).hp
    after = min(before + hp, world.get(ship, Vessel).full_hp)
    update(world, ship, hp=after)
    return after - before


def leak(view: View, ship: int) -> int:
    """The hit points that breaches vent a round. An engineer holds each for ten rounds."""
    breaches = view.get(ship, Breaches).open
    if not breaches:
        return 0
    latest = view.round - PRINTED.grace * ("engineer" in profile(view, ship).posts)
    return sum(
        [entry_for(TABLES.breaches, one.damage).vents for one in breaches if one.round <= latest]
    )


def vent(world: World) -> None:
    for ship in world.ships():
        loss = leak(world, ship)
        if world.get(ship, Condition).systems.engines >= WRECKED:
            loss += world.roll(HULL_HIT, ship).total
        if loss and (lost := wound(world, ship, loss, lethal=False)):
            world.emit(GaugeChanged("sun.decompression", "vents", ship, value=-lost))
