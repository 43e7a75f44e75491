"""The book's tables and house values, typed."""

from msgspec import Struct

from components.design import Ware
from components.sheet import Band
from systems.data import read_tables

Span = tuple[int, int]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """Part of tables.toml, where a misspelt key must not pass unnoticed."""


class Range(Table, frozen=True):
    name: str
    radius: float
    dice: int


class HullClass(Table, frozen=True):
    name: str
    spaces: Span
    structure: Span
    handling: int
    sensor: int
    crew: Span
    layers: int
    weapons: int


class Battle(Table, frozen=True):
    repair_turns: int
    most_aim: int
    exceptional: int
    default_crew: str
    reflexes: int
    hulk_turns: int
    mishap_dice: int
    workshop_dice: int
    capture_lead: int
    larger_crew_dice: int
    hulk_crew_dice: int
    least_boarders: int
    hazard_margin: float
    contact_blur: float
    hangar_craft: str


class Construction(Table, frozen=True):
    durability: int
    spaces_per_free_mount: int
    sensor_spaces: tuple[int, ...]
    short_term_crew_spaces: int
    long_term_crew_spaces: int
    seat_spaces: int
    cabin_spaces: int
    armour_percent: int
    drive_percent: int
    dynamic_percent: int
    stealth_percent: int
    most_points: int
    bought_mounts_percent: int
    least_bought_mounts: int
    team_size: int
    workshop_spaces: int
    hangar_percent_of_craft: int
    people_per_pod: int


class Weapon(Table, frozen=True):
    name: str
    icon: str
    mounts: int
    dice: int
    penetration: int
    volleys: int | None = None
    reach: int = 1
    jolt: int = 0


class Fit(Table, frozen=True):
    """The numbers of a design. With no `pods` given, there is a seat for everyone."""

    spaces: int
    armour: int = 0
    acceleration: int = 0
    handling: int = 0
    dynamic: int = 0
    sensor: int = 0
    stealth: int = 0
    teams: int = 0
    troops: int = 0
    hangar: int = 0
    seats: int = 0
    cabins: int = 0
    luxury: int = 0
    cargo: int = 0
    long_term: int | None = None
    pods: int | None = None
    reflexes: int | None = None


class StockShip(Table, frozen=True):
    strength: float
    stats: Fit
    weapons: dict[str, int]


class Body(Table, frozen=True):
    look: str
    radius: float


class Tables(Table, frozen=True):
    voyage: dict[str, object]
    ranges: tuple[Range, ...]
    classes: tuple[HullClass, ...]
    crews: dict[str, int]
    battle: Battle
    construction: Construction
    weapons: dict[str, Weapon]
    ships: dict[str, StockShip]
    limits: dict[str, Span]
    fixtures: dict[str, Body]


class Yard(Table, frozen=True):
    crew_per_airlock: int
    tons: dict[str, int]
    civilian_names: dict[str, str]
    equipment: tuple[str, ...]
    within_hull: tuple[str, ...]
    wares: tuple[Ware, ...]


TABLES = read_tables("emperor", Tables)
YARD = read_tables("emperor", Yard, "shipyard.toml")
BATTLE = TABLES.battle
WEAPONS = TABLES.weapons

BOARDING, SHORT, MEDIUM, LONG = range(len(TABLES.ranges))
BANDS = tuple(
    Band(row.name, row.radius, f"−{-row.dice} dice" if row.dice else "full dice")
    for row in TABLES.ranges
)
