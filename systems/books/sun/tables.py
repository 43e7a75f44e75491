"""The shapes of the book's tables, and the tables themselves."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, TypeVar

from msgspec import Struct

from components.design import Ware
from components.motion import Point
from components.rolls import Row
from components.sheet import Band
from systems.data import read_tables

BOARDING, CLOSE, MEDIUM, LONG = range(4)
"""Bands."""
SMALL, LARGE = 1, 3
"""Sizes."""
WRECKED = 3
"""The hit that destroys engines or turrets."""

WeaponKind = Literal["guns", "rail", "missile", "mine"]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """Part of tables.toml."""


class Size(Table, frozen=True):
    name: str
    length: str
    hardness: str
    bare: int
    crew: str
    people: tuple[int, int]
    modifier: int
    targeting: int
    auto: int
    guns: int
    grapple: int
    no_pilot: int
    evacuation: tuple[str, str]
    collision: str
    thrust: int
    strength: float


class Quality(Table, frozen=True):
    name: str
    skill: int
    pilot: int
    attribute: int
    gunner: tuple[int, ...]


class Post(Table, frozen=True):
    name: str
    percent: str = "0"
    heads: str = "0"
    optional: bool = False


class Weapon(Table, frozen=True, cache_hash=True):
    name: str
    short: str
    kind: WeaponKind
    dice: str
    effect: str
    critical: int | None = None
    reach: int = 0
    least: int = 0
    cost: int = 0
    times: int = 1
    small: bool = False


class Entry(Table, frozen=True):
    """A row for totals up to `upto`. The last also takes everything higher."""

    upto: int
    label: str


class Interception(Entry, frozen=True):
    missile_roll: int


class SensorResult(Entry, frozen=True):
    band: int
    modifier: int
    scrambled: str = ""


class Critical(Entry, frozen=True):
    doubles: bool = False
    casualties: int = 0
    weightless: str = ""
    shakes: bool = False
    system: str = ""


class BreachSize(Entry, frozen=True):
    vents: int
    restores: str


class Meteor(Entry, frozen=True):
    dice: str = ""
    detect: int = 0
    dodge: int = 0


class Patrol(Entry, frozen=True):
    ships: tuple[tuple[str, str], ...]


class RedHerring(Table, frozen=True):
    size: str
    kind: str
    defense: int
    hardness: int
    hp: int
    radius: float


class Boarding(Table, frozen=True):
    armour: int
    weaponry: int
    skills: int
    numbers: int
    no_marines: int
    foothold: int
    counter_attack: int
    skirmish: int
    decisive: int
    damage: str
    hit: str


class DroneBlock(Table, frozen=True):
    number: str
    defense: int
    hp: int
    save: int
    ram: str
    blast: str
    blast_dc: int


class Printed(Table, frozen=True):
    defense: int
    interception: int
    busy_guns: int
    intercepting: int
    long_interception: str
    size_step: int
    tactics_step: int
    hull_stress: int
    wounds: tuple[int, int, int]
    weightless: int
    damaged_system: int
    vacant_post: int
    officer: int
    grace: int
    casualties: str
    composure: str
    hull_hit: str


class House(Table, frozen=True):
    hp_per_person: int
    missiles: int
    burns: int
    burn_thrust: float
    tactics_cap: int
    least_pool: int
    aimed: int
    shaken: int
    jam: int
    nearby_enemy: tuple[int, ...]
    close_flight_ticks: int
    mine_trigger: int
    mine_arming_ticks: int
    mine_dc: int
    grapple_speed: int
    disabled_grapple: int
    break_free_step: int
    routine_dc: int
    radiation: str
    match_speed: int
    match_rounds: int
    crossing_tolerance: int
    crossing_sensors: int
    speed_bonus: float
    pirate_bearing: Point
    patrol_bearing: Point
    head_on_drift: float
    dwolman_radius: float
    surfaces: int
    vanishes: int
    drones_a_round: int
    drone_speed: float
    grappler_lure: float
    pod_speed: float
    pod_thrust: float
    unwilling_pods: int
    berth: float
    berth_per_size: float
    fall_rounds: int


class Tables(Table, frozen=True):
    voyage: dict[str, object]
    sizes: tuple[Size, ...]
    qualities: tuple[Quality, ...]
    posts: tuple[Post, ...]
    bands: tuple[Band, ...]
    weapons: tuple[Weapon, ...]
    salvos: tuple[int, ...]
    flight: tuple[str, ...]
    interception: tuple[Interception, ...]
    sensors: tuple[SensorResult, ...]
    criticals: tuple[Critical, ...]
    breaches: tuple[BreachSize, ...]
    meteors: tuple[Meteor, ...]
    red_herrings: tuple[RedHerring, ...]
    patrols: tuple[Patrol, ...]
    range: dict[WeaponKind, tuple[int, ...]]
    hazards: dict[str, int]
    repairs: dict[str, int]
    boarding: Boarding
    drone: DroneBlock
    printed: Printed
    costs: dict[str, int]
    fifth_bodies: dict[str, str]
    house: House


class Yard(Table, frozen=True):
    wares: tuple[Ware, ...]


TABLES = read_tables("sun", Tables)
YARD = read_tables("sun", Yard, "shipyard.toml")
SIZES, QUALITIES, BANDS = TABLES.sizes, TABLES.qualities, TABLES.bands
PRINTED, COSTS, HOUSE = TABLES.printed, TABLES.costs, TABLES.house
WEAPONS = {weapon.name: weapon for weapon in TABLES.weapons}
RED_HERRINGS = {f"{thing.size} {thing.kind}": thing for thing in TABLES.red_herrings}
SIZE_NAMED = {size.name: index for index, size in enumerate(SIZES)}
BOARDING_RANGE, CLOSE_RANGE, MEDIUM_RANGE, LONG_RANGE = (band.radius for band in BANDS)

E = TypeVar("E", bound=Entry)


def rows_of(entries: Sequence[Entry]) -> tuple[Row, ...]:
    return tuple(Row(entry.upto, entry.label) for entry in entries)


def entry_for(entries: Sequence[E], total: int) -> E:
    for entry in entries:
        if total <= entry.upto:
            return entry
    return entries[-1]


@cache
def mounted(weapons: tuple[str, ...], kind: WeaponKind) -> tuple[Weapon, ...]:
    return tuple(WEAPONS[name] for name in weapons if WEAPONS[name].kind == kind)


@cache
def guns_of(size: int) -> Weapon:
    """Machine guns on small craft, and point defense by size on everything else."""
    dice = SIZES[size].guns
    if not dice:
        return WEAPONS["Machine Guns"]
    return Weapon(
        "Point Defense", "PD", "guns", f"{dice}d12", "tracers", None, CLOSE, 0, COSTS["burst"], 10
    )
