"""A level as its file gives it, and how a battle ended."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from components.design import Design, Name

MOST_SHIPS = 200
MOST_ROUNDS = 200

Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Speed = Annotated[float, Meta(ge=-1_000, le=1_000)]
Text = Annotated[str, Meta(max_length=400)]


class Written(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Part of a file that people edit, where a misspelt key must not pass unnoticed."""


class Placement(Design, frozen=True, kw_only=True):
    """A ship on the map. `target` names what it starts out aiming at or flying to."""

    name: Name
    position: tuple[Coordinate, Coordinate]
    velocity: tuple[Speed, Speed] = (0.0, 0.0)
    target: str = ""
    carried: dict[str, int] = {}  # noqa: RUF012
    """Damage and the like that it brings from a voyage's earlier battles."""


class Body(Written, frozen=True, kw_only=True):
    """One of the book's fixtures on the map. A radius of 0 means the fixture's own."""

    name: Name
    kind: Name
    position: tuple[Coordinate, Coordinate]
    velocity: tuple[Speed, Speed] = (0.0, 0.0)
    radius: Annotated[float, Meta(ge=0, le=2_000)] = 0.0
    side: str = ""
    stats: dict[str, int] = {}


class Goal(Written, frozen=True, kw_only=True):
    """A side scores each of `whose` ships, or people, that meets one of these fates.

    It wins on reaching `needed`. With no such number, the higher score wins at the end.
    """

    label: Name
    whose: str
    fates: tuple[str, ...]
    count: Literal["ships", "people"] = "ships"
    ships: tuple[str, ...] = ()
    """Only these count, if any are named."""
    needed: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None


class Side(Written, frozen=True, kw_only=True):
    id: Name
    name: Name
    briefing: Text = ""
    victory: Text = ""
    defeat: Text = ""
    goal: Goal
    holds: bool = False
    """Whether this side wins when nothing else has decided the battle."""
    ships: Annotated[tuple[Placement, ...], Meta(min_length=1, max_length=MOST_SHIPS)]


class Level(Written, frozen=True, kw_only=True):
    format: Literal[1]
    title: Name
    book: str
    summary: Text = ""
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 30
    """The battle ends after this many."""
    length: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 0
    """How many rounds it typically takes."""
    sky: str = "theodcwene"
    options: dict[str, str] = {}
    sides: tuple[Side, Side]
    bodies: Annotated[tuple[Body, ...], Meta(max_length=100)] = ()


class Result(Struct, frozen=True):
    """`winner` is a side's id, or None for a draw."""

    winner: str | None
    scores: tuple[int, ...]
    rounds: int
    reason: Literal["goal", "last standing", "score", "held", "draw"]
