"""The four part tables, and what losing a part does."""

from functools import cache

from msgspec.structs import replace

from components.dogfight import Armament, Compartments, HitPoints, Officers, Pilot
from components.events import GaugeChanged, StatusChanged
from components.rolls import Lookup, Row
from components.ship import People
from systems.books.dogfight.craft import is_helmless, vehicle
from systems.books.dogfight.officers import endanger
from systems.books.dogfight.tables import FUNCTIONS, GUNS, TABLES
from systems.books.dogfight.tailing import lose_tail
from systems.world import World

DISABLED, DESTROYED = 1, 2


@cache
def lookup(rule: str, labels: tuple[str, ...]) -> Lookup:
    """One die with a face for each label."""
    rows = tuple(Row(index + 1, label) for index, label in enumerate(labels))
    return Lookup(rule, f"d{len(labels)}", (), rows)


def strike_part(world: World, ship: int, damage: int) -> None:
    """Roll a part. A first hit disables it and a second destroys it; each kills its crew."""
    craft = vehicle(world, ship)
    parts, before = craft.parts, world.get(ship, Compartments)
    row = world.roll(lookup("dogfight.part", parts), ship).row
    hits = tuple(min(DESTROYED, hit + (index == row)) for index, hit in enumerate(before.hits))
    after = Compartments(hits, functions_out(parts, hits))
    world.put(ship, after)
    cue = "disabled" if hits[row] == DISABLED else "destroyed"
    world.emit(StatusChanged("dogfight.part", cue, ship, detail=parts[row]))
    people = world.get(ship, People).count
    hands = people - len(world.get(ship, Officers).aboard)
    if (dead := min(hands, craft.crew // len(parts))) > 0:
        world.put(ship, People(people - dead))
        world.emit(GaugeChanged("dogfight.part", "casualties", ship, value=dead))
    function = FUNCTIONS.get(parts[row], "")
    if function == "weapons":
        _knock_out_weapon(world, ship)
    if "shields" in after.out and world.get(ship, HitPoints).shield:
        world.change(ship, HitPoints, shield=0)
        world.emit(StatusChanged("dogfight.shield", "collapsed", ship))
    endanger(world, ship, damage, function)
    if is_helmless(world, ship):
        world.change(ship, Pilot, ready=False)
        lose_tail(world, ship)


def functions_out(parts: tuple[str, ...], hits: tuple[int, ...]) -> tuple[str, ...]:
    """A function stops when any part that serves it is hit and no intact backup covers that."""
    intact = [part for part, hit in zip(parts, hits, strict=True) if not hit]
    lost = [
        FUNCTIONS[part]
        for part, hit in zip(parts, hits, strict=True)
        if hit and part in FUNCTIONS and TABLES.backups.get(part) not in intact
    ]
    return tuple(dict.fromkeys(lost))


def _knock_out_weapon(world: World, ship: int) -> None:
    weapons = world.get(ship, Armament).weapons
    working = [one.kind for one in weapons for _ in range(one.mounts - one.offline)]
    if not working:
        return
    names = tuple(GUNS[kind].name for kind in working)
    row = world.roll(lookup("dogfight.weaponry", names), ship).row
    left = tuple(
        replace(one, offline=one.offline + 1) if one.kind == working[row] else one
        for one in weapons
    )
    world.put(ship, Armament(left))
    world.emit(StatusChanged("dogfight.weaponry", "offline", ship, detail=names[row]))
