"""Reads the tables and wording that ship with the game."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

import msgspec
from msgspec import Struct

from assets import ASSETS, BOOKS
from components.motion import Point
from components.wording import Remark, Rule

T = TypeVar("T")

TABLE = "table"
"""Stands for a book in the ids of the rules that all of them share."""

_remembered: dict[str, Rule] = {}


class Light(Struct, frozen=True):
    """A star, which has a pull and moves, or a glow, which has none and stays put."""

    name: str
    look: str
    radius: float
    gm: float = 0.0
    deadly: float = 0.0
    position: Point = (0.0, 0.0)
    velocity: Point = (0.0, 0.0)


class Sky(Struct, frozen=True):
    title: str
    arena: str
    lights: tuple[Light, ...] = ()


def read_tables(book: str, shape: type[T], file: str = "tables.toml") -> T:
    return msgspec.toml.decode((BOOKS / book / file).read_bytes(), type=shape)


@cache
def rules_of(book: str) -> dict[str, Rule]:
    """A book's rules by their full ids."""
    entries = msgspec.toml.decode((BOOKS / book / "rules.toml").read_bytes(), type=dict[str, Rule])
    return {f"{book}.{name}": entry for name, entry in entries.items()}


@cache
def remarks_of(book: str) -> dict[str, Remark]:
    """By full rule id, a dot and the cue."""
    text = (BOOKS / book / "remarks.toml").read_bytes()
    entries = msgspec.toml.decode(text, type=dict[str, Remark])
    return {f"{book}.{name}": entry for name, entry in entries.items()}


def rule(rule_id: str) -> Rule:
    return rules_of(rule_id.partition(".")[0]).get(rule_id) or _remembered[rule_id]


def remember(wording: Mapping[str, Rule]) -> None:
    """Take in a replay's wording, for the rules that it cites and the books no longer have."""
    _remembered.update(wording)


@cache
def skies() -> dict[str, Sky]:
    return msgspec.toml.decode((ASSETS / "skies.toml").read_bytes(), type=dict[str, Sky])
