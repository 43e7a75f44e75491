"""The state of a battle under Into the Sun. Sizes, qualities and bands index its tables."""

from msgspec import Struct

from components.component import Component
from components.rolls import Strike


class Blueprint(Component, frozen=True):
    """A design until deployment has rolled what it leaves open."""

    size: int
    quality: int
    parts: tuple[str, ...]
    stats: dict[str, int]


class Vessel(Component, frozen=True, cache_hash=True):
    """The part of a stat block that no battle changes."""

    size: int
    quality: int
    full_hp: int
    hardness: int
    weapons: tuple[str, ...]
    vacant: tuple[str, ...] = ()
    automated: bool = False


class Roster(Component, frozen=True):
    """How many people hold each post, in the printed order."""

    counts: tuple[int, ...]


class Doctrine(Component, frozen=True):
    """What a ship's side is after, as its goal declares."""

    enemy: str
    patrol: bool
    boards: bool
    boardable: bool
    spares: bool
    """Whether only prisoners score, so that a kill is a loss."""


class Systems(Struct, frozen=True, gc=False):
    """The hits on each system. `lost_` counts are dice gone for good."""

    comms: int = 0
    defense: int = 0
    engines: int = 0
    sensors: int = 0
    targeting: int = 0
    weapon: int = 0
    lost_defense: int = 0
    lost_weapon: int = 0


class Condition(Component, frozen=True, cache_hash=True):
    """How a ship stands now. `shaken` to `stall` count down as each round opens."""

    hp: int
    systems: Systems = Systems()
    shaken: int = 0
    composed: int = 0
    weightless: int = 0
    stall: int = 0
    """2 in the round of a first engine hit, and 1 in the round that the hit costs."""
    unnavigated: int = 0
    braced: bool = True
    grappled: bool = False
    evacuating: bool = False


class Stores(Component, frozen=True):
    missiles: int
    mines: int
    burns: int


class Capacity(Component, frozen=True):
    """The stores that a ship set out with."""

    stores: Stores


class Heading(Component, frozen=True):
    """The direction die's gift to a fleet that crosses the other's path."""

    tolerance: int = 0
    sensors: int = 0


class Boost(Component, frozen=True):
    until: int


class Tactics(Component, frozen=True):
    margin: int


class Lock(Component, frozen=True):
    """This round's Sensors result: the farthest band in reach, and the modifier to attacks."""

    band: int
    modifier: int
    jammed: bool = False


class Jammed(Component, frozen=True):
    """The next Sensors roll is jammed."""

    by: int


class Breach(Struct, frozen=True, gc=False):
    damage: int
    round: int


class Breaches(Component, frozen=True):
    """Largest first."""

    open: tuple[Breach, ...] = ()


class Cable(Component, frozen=True):
    """On both ships of a grapple. `bonus` goes to this ship's next boarding roll."""

    other: int
    since: int
    holder: bool
    boarder: bool
    bonus: int = 0
    pinned: bool = False
    pacifying: bool = False


class Evacuation(Component, frozen=True):
    rounds: int


class Matching(Component, frozen=True):
    """The rounds in a row that a ship has ended matched with Dwolman."""

    rounds: int


class Salvo(Component, frozen=True):
    """Missiles in flight between two ticks. `threat` is the damage expected of each."""

    launcher: int
    target: int
    weapon: str
    strike: Strike
    threat: float
    band: int
    launched: int
    due: int
    jinked: bool = False


class Bulk(Component, frozen=True):
    """An uncrewed object that can be shot at."""

    defense: int
    hardness: int
    hp: int
    full_hp: int


class Mine(Component, frozen=True):
    weapon: str
    armed: int = 0


class Pod(Component, frozen=True):
    """Marks an escape pod that is still adrift."""


class Drone(Component, frozen=True):
    haven: int
    target: int | None = None
    ready: int = 0


class Obstruction(Component, frozen=True):
    size: int


class Haven(Component, frozen=True):
    """Dwolman. `drones` is how many are left to launch, once that has been rolled."""

    surfaces: int
    vanishes: int
    drones: int | None = None


class Window(Component, frozen=True):
    """When Dwolman can be reached, which both sides know. It is kept on the battle's entity."""

    surfaces: int
    vanishes: int
