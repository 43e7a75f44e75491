"""The numbers of the rules between battles."""

from msgspec import convert

from components.voyage import Charter
from systems.books.emperor.tables import TABLES, Table
from systems.data import read_tables


class Travel(Table, frozen=True):
    light_years_a_die: int
    jump_hours: int
    astray_hours: int
    approach_hours: int
    storm_hours: int


class Hunt(Table, frozen=True):
    watch_hours: int
    sweep_dice: int
    quiet_alarm: int
    sweep_alarm: int
    most_alarm: int
    hunters_need: int
    hiding_hours: int
    hiding_alarm: int


class Yard(Table, frozen=True):
    structure_a_day: int
    spaces_a_point: int
    salvage_percent: int


class Numbers(Table, frozen=True):
    travel: Travel
    hunt: Hunt
    yard: Yard
    scans: dict[str, int]
    grades: dict[str, int]


NUMBERS = convert(TABLES.voyage, Numbers)
CHARTER = read_tables("emperor", Charter, "voyage.toml")
