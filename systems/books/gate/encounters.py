"""The table of stellar random encounters."""

from collections.abc import Callable

from components.design import Design
from components.example import Figure, Given, Working
from components.rolls import Amount, Lookup, Outcome, Row
from systems.books.gate.tables import TABLES
from systems.dice import Roller
from systems.odds import percent, totals
from systems.world import World

TABLE = Lookup(
    "gate.encounter",
    "3d6",
    (),
    tuple(Row(total, entry.hull) for total, entry in TABLES.encounters.items()),
)


def encounter(world: World) -> tuple[str, tuple[Design, ...]]:
    return met(world.roll(TABLE).total, world.roll)


def example(given: Given, dice: Roller) -> Working:
    """Reads the table at a `total`, or at the dice if that is "rolled"."""
    total = dice.roll(TABLE).total if given["total"] == "rolled" else int(given["total"])
    name, fleet = met(total, dice.roll)
    figures = {
        "total": Figure(TABLE.dice, str(total)),
        "chance": Figure("Chance of that row", percent(dict(totals(TABLE).items())[total], 1)),
        "number": Figure("How many", str(len(fleet)), TABLES.encounters[total].number),
        "met": Figure("You meet", name),
    }
    return Working(figures, fleet[0])


def met(total: int, roll: Callable[[Amount], Outcome]) -> tuple[str, tuple[Design, ...]]:
    entry = TABLES.encounters[total]
    number = roll(Amount("gate.squad", entry.number)).total if entry.number else 1
    name = f"{number} {entry.hull}s" if number > 1 else entry.hull
    return name, (Design(hull=entry.hull, crew=TABLES.default_crew),) * number
