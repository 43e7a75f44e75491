"""What a book has to build with, a ship as a value, and what building it gives."""

from typing import Annotated

from msgspec import Meta, Struct

from components.component import Component

Name = Annotated[str, Meta(min_length=1, max_length=40)]


class Design(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A hull, a crew quality, parts and numbers, all named from a book's catalogue."""

    hull: Name
    crew: str = ""
    parts: Annotated[tuple[Name, ...], Meta(max_length=64)] = ()
    stats: dict[str, int] = {}


class Build(Struct, frozen=True):
    """A design's components, which include `People`, or the reasons why it is not legal."""

    components: tuple[Component, ...]
    problems: tuple[str, ...] = ()


class Hull(Struct, frozen=True):
    """A stat block. `strength` is a rough fighting value, for comparing fleets of one book."""

    name: str
    look: str
    stats: dict[str, str | int]
    strength: float = 1.0
    skies: tuple[str, ...] = ()
    """The skies that it can fight under, if not all."""


class Fixture(Struct, frozen=True):
    """A kind of body that levels may place, with the limits of any numbers that it takes."""

    name: str
    look: str
    radius: float
    stats: dict[str, tuple[int, int]] = {}


class Option(Struct, frozen=True):
    """A choice made at setup. The first is the default."""

    id: str
    label: str
    choices: tuple[str, ...]
    help: str = ""


class Catalogue(Struct, frozen=True, kw_only=True):
    hulls: tuple[Hull, ...]
    crews: tuple[str, ...]
    default_crew: str
    parts: tuple[str, ...] = ()
    stats: dict[str, tuple[int, int]] = {}
    """The numbers that a design may set, with their least and greatest values."""
    fixtures: tuple[Fixture, ...] = ()
    options: tuple[Option, ...] = ()
    fates: tuple[str, ...]
    """Every way of leaving play, as the debrief words it: "destroyed", "docked"."""
    defeats: tuple[str, ...]
    """The fates that count as a ship beaten."""
