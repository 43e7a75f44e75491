"""What a book says about an entity for display, and a whole moment as one side sees it."""

from typing import Literal

from msgspec import Struct

from components.motion import Motion, Point
from components.scenario import Result
from components.ship import Identity

Tone = Literal["plain", "good", "warn", "bad"]


class Shown(Struct, frozen=True, omit_defaults=True, gc=False):
    """A value for display only."""


class Gauge(Shown, frozen=True):
    """A bar, or pips if the maximum is small. `marks` are values at which something changes."""

    label: str
    icon: str
    value: int
    maximum: int
    tone: Tone = "plain"
    marks: tuple[int, ...] = ()
    rule: str = ""
    """The rule that its tooltip gives."""


class Status(Shown, frozen=True):
    """A badge. `halo` and `trail` name pictures drawn round the ship while it lasts."""

    rule: str
    label: str
    icon: str
    tone: Tone = "plain"
    halo: str = ""
    trail: str = ""
    strength: float = 1.0


class Ring(Shown, frozen=True):
    """A radius that matters: a sensor lock, a docking zone, a mine's trigger."""

    label: str
    radius: float
    tone: Tone = "plain"


class Link(Shown, frozen=True):
    """A cable, beam or tail drawn to another entity."""

    look: str
    target: int


class Approach(Shown, frozen=True):
    """The distance and relative speed that a ship must get under to dock with or seize a target."""

    label: str
    target: int
    distance: float
    speed: float


class Threat(Shown, frozen=True):
    """How far off a ship can be seen to have a lock on its enemies, or be able to seize one."""

    label: str
    radius: float
    seizes: bool = False


class Part(Shown, frozen=True):
    """A compartment, post or system, for the diagram on the ship's card."""

    label: str
    tone: Tone = "plain"


class Sheet(Shown, frozen=True):
    caption: str = ""
    """One short line: "Large · Expert", or a salvo's "×6 · 3 rounds"."""
    gauges: tuple[Gauge, ...] = ()
    """The first is the one drawn on the map."""
    statuses: tuple[Status, ...] = ()
    stats: tuple[tuple[str, str], ...] = ()
    parts: tuple[Part, ...] = ()
    rings: tuple[Ring, ...] = ()
    links: tuple[Link, ...] = ()
    threats: tuple[Threat, ...] = ()
    approach: Approach | None = None
    fitness: float = 1.0
    """From 1, sound, to 0, a wreck."""
    count: int = 1
    """How many to draw, for a salvo."""
    bound_for: int | None = None
    """What a salvo or drone is seen to be flying at."""
    interference: float = 0.0
    """From 0 to 1: how badly this ship's instruments are scrambled."""


class Band(Shown, frozen=True):
    """A range band: its outer radius, and what it does to a shot."""

    name: str
    radius: float
    note: str = ""


class Mark(Shown, frozen=True):
    """A labelled point on the timeline, in rounds from the start."""

    time: float
    label: str


class Blip(Shown, frozen=True):
    """One entity on the map. `hidden` lists the sides that do not know of it."""

    id: int
    identity: Identity
    motion: Motion
    sheet: Sheet
    throttle: float = 0.0
    facing: Point | None = None
    deadly: float = 0.0
    points: tuple[int, int] | None = None
    turn: int = 0
    fate: str = ""
    hidden: tuple[str, ...] = ()


class Loss(Shown, frozen=True):
    """An entity that has left play."""

    id: int
    identity: Identity
    fate: str
    round: int
    people: int


class Frame(Shown, frozen=True):
    """Everything that one side may see at a tick. Drawing it needs no rules."""

    tick: int
    round: int
    blips: tuple[Blip, ...]
    losses: tuple[Loss, ...]
    scores: tuple[int, ...]
    marks: tuple[Mark, ...]
    result: Result | None = None
