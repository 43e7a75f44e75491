"""The table of stellar random encounters."""

from components.design import Design
from components.rolls import Amount, Lookup, Row
from systems.books.gate.tables import TABLES
from systems.world import World

TABLE = Lookup(
    "gate.encounter",
    "3d6",
    (),
    tuple(Row(total, entry.hull) for total, entry in TABLES.encounters.items()),
)


def encounter(world: World) -> tuple[str, tuple[Design, ...]]:
    entry = TABLES.encounters[world.roll(TABLE).total]
    number = world.roll(Amount("gate.squad", entry.number)).total if entry.number else 1
    name = f"{number} {entry.hull}s" if number > 1 else entry.hull
    return name, (Design(hull=entry.hull, crew=TABLES.default_crew),) * number
