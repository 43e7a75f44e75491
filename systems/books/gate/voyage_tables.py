"""The numbers of the rules between battles."""

from msgspec import convert

from components.voyage import Charter
from systems.books.gate.tables import TABLES, Table
from systems.data import read_tables


class Warp(Table, frozen=True):
    sustained: int
    speeds: tuple[int, ...]
    days: int
    mishap_margin: int
    coil_days: int
    discharge_hours: int
    radiation: str
    breakdown_days: str
    misjump_parsecs: int


class Awards(Table, frozen=True):
    per_hit_point: int
    per_weapon: int
    escape_percent: int
    prize_percent: int
    derelict_percent: int


class Upkeep(Table, frozen=True):
    points_a_day: int
    credits_a_day: int
    officer_price: int
    candidates: int
    lurking_days: int
    storm_days: int
    hazard_total: int


class Drops(Table, frozen=True):
    kind: str
    needed: int


class Numbers(Table, frozen=True):
    warp: Warp
    awards: Awards
    upkeep: Upkeep
    drops: Drops
    grades: dict[str, int]
    backgrounds: dict[str, tuple[str, ...]]
    first_officers: tuple[str, ...]


NUMBERS = convert(TABLES.voyage, Numbers)
CHARTER = read_tables("gate", Charter, "voyage.toml")
