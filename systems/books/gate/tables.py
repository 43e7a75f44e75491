"""The shape of the book's tables.toml."""

from typing import Literal

from msgspec import Struct

from components.assault import Sidearm
from components.design import Ware
from components.gate import Control, Nature
from components.sheet import Band
from systems.data import read_tables

ADJACENT, POINT_BLANK, SHORT, LONG, EXTREME = range(5)
STOPPED, SLOW, NORMAL, FAST = range(4)


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """Part of the file, where a misspelt key must not pass unnoticed."""


class Weapon(Table, frozen=True):
    name: str
    icon: str
    dice: int
    reach: int
    to_hit: int | None = None
    bonus: int = 0
    contact: bool = False
    button: str = ""
    """A shorter name, where the whole one and a count would not fit on a button."""


class Attack(Table, frozen=True):
    weapon: str
    mounts: int = 1
    control: Control = "gunner"
    dice: int | None = None


class StatBlock(Table, frozen=True):
    armor_class: int
    hit_points: int
    crew: int
    attack: tuple[Attack, ...]
    nature: Nature = "starship"
    shield: int = 0
    movement: str = "Normal"
    targeting: int = 0
    fitted: dict[str, int] = {}


class Modification(Table, frozen=True):
    most: int | None = None
    least_hit_points: int = 0
    weapon: str = ""
    shield: int = 0
    targeting: int = 0
    armor_class: int = 0
    movement: int = 0
    capacitors: int = 0
    automates: int = 0
    cloak: bool = False
    ftl: bool = False
    energy: bool = False
    scopes: bool = False


class Feature(Table, frozen=True):
    """A fixture. A `bulky` one crowds a warp jump, and a `well` keeps the drive from spooling."""

    radius: float
    hazard: Literal["", "rocks", "storm"] = ""
    margin: float = 0.0
    bulky: bool = False
    well: bool = False


class Encounter(Table, frozen=True):
    hull: str
    number: str = ""


class ShieldRules(Table, frozen=True):
    damage_per_point: int
    recharge_rounds: int
    maximum_per_point: int


class MissileRules(Table, frozen=True):
    store: int
    volley: int
    loose_dice: int


class RamRules(Table, frozen=True):
    times: int
    critical_times: int
    cost_times: int


class DestructionRules(Table, frozen=True):
    save: int
    saves: int
    stabilise: int
    gun_survives: int
    last_stand: int


class SeizureRules(Table, frozen=True):
    save: int
    shutdown: str


class CloakRules(Table, frozen=True):
    search: int
    flare: int


class WarpRules(Table, frozen=True):
    spool: int
    small_hull: int


class PlanetaryRules(Table, frozen=True):
    charge: int
    penalty: int
    planet_armor_class: int


class BoardingRules(Table, frozen=True):
    exchanges: int
    hull_divisor: int
    people_times: int
    energy_shots: int
    hit_points: int
    to_hit: int
    defence: int
    abreast: int
    sidearm: str


class HazardRules(Table, frozen=True):
    piloting: int
    collision: str
    storm_upto: int
    breath_recharge: int
    mine_piloting: int


class Tables(Table, frozen=True):
    voyage: dict[str, object]
    movement: tuple[str, ...]
    default_crew: str
    bands: tuple[Band, ...]
    shields: ShieldRules
    missiles: MissileRules
    ram: RamRules
    destruction: DestructionRules
    seizure: SeizureRules
    cloak: CloakRules
    warp: WarpRules
    planetary: PlanetaryRules
    boarding: BoardingRules
    hazards: HazardRules
    sidearms: dict[str, Sidearm]
    crews: dict[str, tuple[int, int]]
    weapons: dict[str, Weapon]
    modifications: dict[str, Modification]
    fixtures: dict[str, Feature]
    hulls: dict[str, StatBlock]
    encounters: dict[int, Encounter]


class Yard(Table, frozen=True):
    wares: tuple[Ware, ...]
    prices: dict[str, int]


TABLES = read_tables("gate", Tables)
YARD = read_tables("gate", Yard, "shipyard.toml")
BANDS = TABLES.bands
