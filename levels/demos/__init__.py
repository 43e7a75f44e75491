"""Finds and reads each book's demonstrations and its tour."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from components.demo import Demo, Script, Tour, full_id
from levels.demos.staging import staged
from levels.loader import checked, load_level
from levels.mistakes import LevelError

T = TypeVar("T")

DEMOS = Path(__file__).parent
TOUR = "tour"


def demo_ids(book: str) -> list[str]:
    """A second suffix marks a worked example, which plays no battle."""
    stems = (path.stem for path in (DEMOS / book).glob("*.toml"))
    return sorted(stem for stem in stems if stem != TOUR and "." not in stem)


@cache
def script_of(book: str, name: str) -> Script:
    return read_demo_file(book, name, Script)


@cache
def load_demo(book: str, name: str) -> Demo:
    script, source = script_of(book, name), f"{book}/{name}.toml"
    if not script.level:
        return Demo(name, script, checked(staged(book, script, source), source))
    level = load_level(script.level)
    level = msgspec.structs.replace(level, options=level.options | script.options)
    return Demo(name, script, checked(level, source))


@cache
def tour_of(book: str) -> Tour | None:
    return read_demo_file(book, TOUR, Tour) if (DEMOS / book / f"{TOUR}.toml").exists() else None


@cache
def proving_ground(book: str) -> Script:
    """The stage on which the Odds lab tries a book's attacks."""
    return read_demo_file("", "lab", dict[str, Script])[book]


@cache
def lessons(book: str) -> dict[str, tuple[str, int]]:
    """For each rule's full id, the demonstration and step that first teach it."""
    found: dict[str, tuple[str, int]] = {}
    for name in demo_ids(book):
        for index, step in enumerate(script_of(book, name).step):
            if step.rule:
                found.setdefault(full_id(book, step.rule), (name, index))
    return found


def read_demo_file(book: str, name: str, shape: type[T]) -> T:
    try:
        return msgspec.toml.decode((DEMOS / book / f"{name}.toml").read_bytes(), type=shape)
    except (OSError, msgspec.MsgspecError) as error:
        raise LevelError(f"{book}/{name}.toml: {error}") from None
