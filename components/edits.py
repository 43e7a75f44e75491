"""What a game master may do to a battle. Edits travel, and are recorded, as orders."""

from msgspec import Struct

from components.component import Component
from components.design import Design
from components.motion import Point
from components.scenario import Body, Placement


class Place(Struct, frozen=True, tag=True):
    """Bring a new ship into the battle."""

    side: str
    placement: Placement


class Furnish(Struct, frozen=True, tag=True):
    """Put one of the book's fixtures on the map."""

    body: Body


class Move(Struct, frozen=True, tag=True):
    """Set something down elsewhere. With no velocity it keeps the one that it has."""

    entity: int
    position: Point
    velocity: Point | None = None


class Rename(Struct, frozen=True, tag=True):
    entity: int
    name: str


class Refit(Struct, frozen=True, tag=True):
    """Replace a ship by one of this side and design, with the same name, place and damage."""

    entity: int
    side: str
    design: Design


class Adjust(Struct, frozen=True, tag=True):
    """Set one of the numbers that the book lists in its dials.toml."""

    entity: int
    path: str
    value: int


class Remove(Struct, frozen=True, tag=True):
    """Take something off the table. It meets no fate, so nobody scores for it."""

    entity: int


class Fix(Struct, frozen=True, tag=True):
    """Choose the face of the die at a place in the stream, or with None leave it to chance."""

    place: int
    sides: int
    face: int | None


Edit = Place | Furnish | Move | Rename | Refit | Adjust | Remove | Fix


class Placed(Component, frozen=True):
    """The design of a ship that the level does not list."""

    design: Design


class Dial(Struct, frozen=True, forbid_unknown_fields=True):
    """A number that may be set. A `*` in its path stands for every item of a list.

    A limit is a number, another path, or "Gauges." and the label of a gauge on the sheet. The
    label may cite the fields beside the number.
    """

    path: str
    label: str
    most: int | str
    least: int | str = 0
    wears: bool = False
    """Whether falling short of `most` is damage, which a refitted ship keeps."""
