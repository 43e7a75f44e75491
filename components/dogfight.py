"""The state of a battle under Homebrew 5e Space Combat."""

from typing import ClassVar

from msgspec import Struct

from components.assault import Assault
from components.component import Component
from components.scenario import Goal


class Arena(Component, frozen=True):
    """Space, atmosphere or underwater. Solar sails need it to be `starlit`."""

    kind: str
    starlit: bool
    sides: tuple[str, ...]


class Terrain(Component, frozen=True):
    """A body to fly low among, which may pull on craft and may be landed on."""

    pulls: bool
    ground: bool


class Craft(Component, frozen=True):
    vehicle: str
    grade: str
    upgrades: tuple[str, ...] = ()


class HitPoints(Component, frozen=True):
    """A wreck's `hull` goes below zero. `halved` is set once it has dropped to half."""

    hull: int
    shield: int
    full_shield: int
    halved: bool = False


class Weapon(Struct, frozen=True):
    """All of a craft's mounts of one kind, each of `linked` guns. They ready themselves as one."""

    kind: str
    mounts: int
    linked: int = 1
    offline: int = 0
    ammo: int = 0
    spent: bool = False
    cooling: int = 0
    charge: int = 0


class Armament(Component, frozen=True):
    weapons: tuple[Weapon, ...]


class Cells(Component, frozen=True):
    """The charges left for each kind of energy weapon. Only a voyage's craft count them."""

    charges: dict[str, int]


class Compartments(Component, frozen=True):
    """The hits on each row of the craft's part table, and the functions that they put `out`."""

    hits: tuple[int, ...]
    out: tuple[str, ...] = ()


class Officer(Struct, frozen=True):
    """`post` is the function of the part in which they serve."""

    title: str
    post: str
    health: int


class Officers(Component, frozen=True):
    aboard: tuple[Officer, ...]


class Pilot(Component, frozen=True):
    """What earlier rolls have left a craft with. `path` is the one that it flies this round."""

    initiative: int = 0
    surprised: bool = False
    fumbled: bool = False
    evaded: bool = False
    ready: bool = False
    low: bool = False
    tumbling: bool = False
    falling: int = 0
    abandoning: bool = False
    path: str = ""


class Tail(Component, frozen=True):
    """The craft is the attacker, behind its quarry, by the pursuit that it last flew."""

    quarry: int
    pursuit: str = "lag"


class Edge(Component, frozen=True):
    """A turn under way: when its weapons fire, and what its manoeuvre won against `target`."""

    fires: int
    maneuver: str = ""
    target: int | None = None
    attacked: bool = False


class Station(Component, frozen=True):
    """Where a craft counts as being until the next helm phase, from the engagement's centre."""

    x: float
    y: float


class Berthed(Component, frozen=True):
    """Landed on a body or docked to a craft. With no host, it is on open ground."""

    host: int | None = None


class Held(Component, frozen=True):
    """Caught in a tractor beam."""

    by: int


class Raid(Component, frozen=True):
    """The craft's boarders are fighting aboard the one that it is docked to."""

    target: int
    assault: Assault


class Camouflaged(Component, frozen=True):
    """Stealth Camo is on."""


class Decoy(Component, frozen=True):
    """A projected double flies alongside."""


class Castaway(Component, frozen=True):
    """Someone outside a craft, `turns` after leaving it, with their death saves so far."""

    health: int
    protected: bool
    turns: int = 0
    successes: int = 0
    failures: int = 0


class Doctrine(Component, frozen=True):
    """Standing choices: whether to follow a spiral, and the friend or place last made for."""

    private: ClassVar[bool] = True

    follows_dives: bool = True
    errand: int | None = None


class Aims(Component, frozen=True):
    """What the level asks of a craft: whom to beat, take or save, and how it should end."""

    private: ClassVar[bool] = True

    goal: Goal
    prey: tuple[int, ...] = ()
    prizes: tuple[int, ...] = ()
    ends: tuple[str, ...] = ()
    """The fates of its own that would count."""
