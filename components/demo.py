"""A demonstration as its file gives it, and what playing it leaves to be shown."""

# msgspec copies empty defaults for each instance.
# ruff: noqa: RUF012

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from components.events import Event
from components.motion import Point
from components.orders import Offer
from components.scenario import Level, Written
from components.sheet import Frame

Caption = Annotated[str, Meta(min_length=1, max_length=260)]
State = dict[str, dict[str, bool | dict[str, Any]]]
"""By entity and component: some of its fields, or whether it is there at all."""


class Piece(Written, frozen=True, kw_only=True):
    """Something on the stage. `at` is a band's name, a distance or a point."""

    name: str
    at: str | float | Point | None = None
    velocity: Point = (0.0, 0.0)
    stats: dict[str, int] = {}


class StagedShip(Piece, frozen=True, kw_only=True):
    hull: str
    crew: str = ""
    parts: tuple[str, ...] = ()
    target: str = ""


class StagedBody(Piece, frozen=True, kw_only=True):
    kind: str
    radius: float = 0.0
    side: str = ""


class Step(Written, frozen=True, kw_only=True):
    """One caption, and what happens under it. Rule ids leave out the book."""

    rule: str = ""
    say: Caption
    set: State = {}
    dice: dict[str, str] = {}
    do: tuple[str, ...] = ()
    show: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()
    until: str = ""
    rounds: Annotated[int, Meta(ge=0, le=30)] = 0
    sees: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    expect: State = {}
    features: str = ""
    """The rule of the roll to show first, where that is not the one that cites `rule`."""
    definition: bool = False

    @property
    def runs(self) -> bool:
        return bool(self.do or self.dice or self.until or self.rounds)

    @property
    def lingers(self) -> bool:
        """Whether it only says more about the step before it."""
        return not (self.runs or self.set or self.show or self.refused)


class Script(Written, frozen=True, kw_only=True):
    title: Annotated[str, Meta(min_length=1, max_length=40)]
    level: str = ""
    sky: str = "deep-space"
    origin: Point = (0.0, 0.0)
    drift: Point = (0.0, 0.0)
    options: dict[str, str] = {}
    ours: tuple[StagedShip, ...] = ()
    theirs: tuple[StagedShip, ...] = ()
    bodies: tuple[StagedBody, ...] = ()
    goal: dict[Literal["ours", "theirs"], dict[str, Any]] = {}
    viewer: str | None = None
    standing: bool = False
    seed: int = 1
    dice: dict[str, str] = {}
    set: State = {}
    knobs: tuple[str, ...] = ()
    step: Annotated[tuple[Step, ...], Meta(min_length=1)]


def full_id(book: str, name: str) -> str:
    """A script leaves out its own book, so only a shared rule's id is written whole."""
    return name if "." in name else f"{book}.{name}"


class Demo(Struct, frozen=True):
    id: str
    script: Script
    level: Level

    def rule_id(self, name: str) -> str:
        return full_id(self.level.book, name)


class Tour(Written, frozen=True):
    title: str
    summary: Caption
    scenes: Annotated[tuple[str, ...], Meta(min_length=1)]


class Offered(Struct, frozen=True):
    """An offer that a step took up or looked at, with the other variants of its action."""

    ship: int
    offer: Offer
    variants: tuple[str, ...]


class Take(Struct):
    """One step as it played: the frame that it began on, and then each tick with its events."""

    opening: Frame
    ticks: list[tuple[Frame, list[Event]]] = []
    events: list[Event] = []
    """What the caption is about. A step that lingers shares these with the one before."""
    offers: list[Offered] = []
    cited: set[str] = set()
    problems: list[str] = []

    @property
    def closing(self) -> Frame:
        return self.ticks[-1][0] if self.ticks else self.opening
