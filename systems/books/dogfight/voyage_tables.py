"""The numbers of the rules between battles."""

from msgspec import convert

from components.voyage import Charter
from systems.books.dogfight.tables import TABLES, Table
from systems.data import read_tables


class Engines(Table, frozen=True):
    plasma_days: str
    coasting_times: int
    sailing_times: int
    crossing_hours: int
    crossings_a_cell: int
    deposit: int
    warp_hours: int
    warp_recharge_hours: int


class Feed(Table, frozen=True):
    cell: str
    charges: int


class Mining(Table, frozen=True):
    tons: str
    shift_hours: int
    shifts: int
    raid_dc: int
    tons_a_point: int
    bounty: int


class Rests(Table, frozen=True):
    short: int
    long: int


class Numbers(Table, frozen=True):
    engines: Engines
    charges: dict[str, Feed]
    mining: Mining
    rests: Rests
    grades: dict[str, int]


NUMBERS = convert(TABLES.voyage, Numbers)
CHARTER = read_tables("dogfight", Charter, "voyage.toml")
