"""The book's tables and house values, as read from tables.toml."""

from typing import Literal

from msgspec import Struct

from components.design import Ware
from components.motion import Point
from components.sheet import Band
from systems.data import read_tables

DOCKING, DOGFIGHT, GUNNERY = range(3)


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """Part of the file, where a misspelt key must not pass unnoticed."""


class Section(Table, frozen=True):
    title: str
    size: int
    parts: str
    arenas: tuple[str, ...]
    officers: int


class Vehicle(Table, frozen=True):
    section: str
    cost: int
    speed: int
    crew: int
    passengers: int
    cargo: int
    armor_class: int
    hit_points: int
    shield: int
    threshold: int
    maneuverability: Literal["low", "standard", "high"]
    hovers: bool = False
    stock: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return TABLES.sections[self.section].size

    @property
    def parts(self) -> tuple[str, ...]:
        return TABLES.parts[TABLES.sections[self.section].parts]


class Gun(Table, frozen=True):
    """A weapon's entry. `power_up` is the sides of the die that each turn of waiting adds."""

    name: str
    icon: str
    dice: tuple[tuple[int, int], ...]
    bonus: int = 0
    shots: int = 1
    all_round: bool = False
    energy: bool = False
    precise: bool = False
    missile: bool = False
    recharge: int = 0
    cooling: int = 0
    power_up: int = 0


class Scenery(Table, frozen=True):
    look: str
    radius: float
    ground: bool = False
    pulls: bool = False
    pulls_if_large: bool = False
    person: bool = False


class Post(Table, frozen=True):
    title: str
    function: str


class Printed(Table, frozen=True):
    thrusters: int
    shield_upgrade: int
    shield_upgrades: int
    vacuum: tuple[str, ...]
    injury_turn: int
    death_turn: int
    death_saves: int
    crash: str
    gravity: dict[str, int]


class House(Table, frozen=True):
    dexterity: int
    large_target: int
    precision: int
    battery: int
    racks: int
    power_up_turns: int
    ram_hit_points_per_die: int
    officer_health: int
    sick_bay_heals: int
    falling_turns: int
    tail_distance: float
    chase_distance: float
    drift_distance: float
    terrain_reach: float
    large_asteroid: float
    posts: tuple[Post, ...]


class Boarding(Table, frozen=True):
    hit_points: int
    to_hit: int
    defence: int
    abreast: int
    exchanges: int
    sidearm: str


class Upgrades(Table, frozen=True):
    names: tuple[str, ...]


class Tables(Table, frozen=True):
    voyage: dict[str, object]
    difficulty: dict[str, int]
    grades: dict[str, int]
    maneuverability: dict[str, dict[str, Literal["advantage", "disadvantage"]]]
    suits: dict[str, tuple[int, int]]
    printed: Printed
    house: House
    boarding: Boarding
    bands: tuple[Band, ...]
    sections: dict[str, Section]
    weapons: dict[str, Gun]
    upgrades: Upgrades
    fixtures: dict[str, Scenery]
    paths: dict[str, tuple[Point, ...]]
    functions: dict[str, tuple[str, ...]]
    backups: dict[str, str]
    parts: dict[str, tuple[str, ...]]
    vehicles: dict[str, Vehicle]


class Engine(Table, frozen=True):
    reach: str
    cell: str
    supply: str = ""


class Yard(Table, frozen=True):
    units_per_credit: int
    coins: dict[str, int]
    most_cells: int
    wares: tuple[Ware, ...]
    wages: dict[str, tuple[int, int]]
    engines: dict[str, Engine]


TABLES = read_tables("dogfight", Tables)
YARD = read_tables("dogfight", Yard, "shipyard.toml")
HOUSE, PRINTED, BANDS, GUNS = TABLES.house, TABLES.printed, TABLES.bands, TABLES.weapons
FUNCTIONS = {part: function for function, parts in TABLES.functions.items() for part in parts}
