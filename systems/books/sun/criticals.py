"""The critical hit table and the systems that it damages."""

from math import fsum

from msgspec.structs import replace

from components.events import GaugeChanged, StatusChanged
from components.rolls import Amount, Check, Lookup
from components.ship import Ship
from components.sun import Condition
from systems.books.sun.condition import update
from systems.books.sun.damage import HULL_HIT, wound
from systems.books.sun.profile import profile, terms
from systems.books.sun.tables import HOUSE, PRINTED, TABLES, WRECKED, Critical, rows_of
from systems.odds import DIGITS, row_chances
from systems.world import World

CRITICAL = Lookup("sun.critical", "d%", (), rows_of(TABLES.criticals))
_ROWS = zip(row_chances(CRITICAL), TABLES.criticals, strict=True)
DOUBLING_SHARE = round(fsum(share for share, row in _ROWS if row.doubles), DIGITS)

_UNTIL_NEXT_ROUND_ENDS = 2


def suffer(world: World, ship: int, critical: Critical) -> None:
    """Everything that a row does besides its damage."""
    if critical.system:
        damage_system(world, ship, critical.system)
    if critical.weightless:
        rounds = world.roll(Amount("sun.weightless", critical.weightless), ship).total
        update(world, ship, weightless=max(rounds + 1, world.get(ship, Condition).weightless))
        world.emit(StatusChanged("sun.weightless", "begins", ship, value=rounds))
    if critical.shakes:
        _shake(world, ship)
    if critical.casualties:
        fallen = Amount("sun.casualties", PRINTED.casualties, times=critical.casualties)
        loss = world.roll(fallen, ship).total * HOUSE.hp_per_person
        world.emit(GaugeChanged("sun.casualties", "fall", ship, value=-loss))
        wound(world, ship, loss)


def damage_system(world: World, ship: int, system: str) -> None:
    """One more hit on a system. Engines and turrets already destroyed pass it to the hull."""
    if not world.has(ship, Ship):
        return
    now = world.get(ship, Condition)
    hits = getattr(now.systems, system) + 1
    staged = system in ("engines", "defense")
    if staged and hits > WRECKED:
        loss = world.roll(HULL_HIT, ship).total
        world.emit(GaugeChanged("sun.hull_hit", "lands", ship, value=-loss))
        wound(world, ship, loss)
        return
    stalls = system == "engines" and hits == 1 and not now.stall
    update(
        world,
        ship,
        systems=replace(now.systems, **{system: hits}),
        stall=_UNTIL_NEXT_ROUND_ENDS if stalls else now.stall,
    )
    world.emit(StatusChanged("sun.systems", f"{system}-{hits}" if staged else system, ship))


def _shake(world: World, ship: int) -> None:
    """A medic's check keeps the crew steady, now and for some rounds."""
    crew = profile(world, ship)
    if world.get(ship, Condition).composed:
        return
    if "medic" in crew.posts:
        unaided = terms(no_steward=PRINTED.vacant_post * ("steward" not in crew.posts))
        morale = Check("sun.morale", "d20", crew.checks + unaided, HOUSE.routine_dc)
        if world.roll(morale, ship).success:
            rounds = world.roll(Amount("sun.composure", PRINTED.composure), ship).total
            update(world, ship, composed=rounds + 1)
            return
    update(world, ship, shaken=_UNTIL_NEXT_ROUND_ENDS)
    world.emit(StatusChanged("sun.shaken", "begins", ship))
