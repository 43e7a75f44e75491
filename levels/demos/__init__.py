"""Finds and reads each book's demonstrations and its tour."""

from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from components.demo import Demo, Script, Tour
from levels.demos.staging import staged
from levels.loader import checked, load_level
from levels.mistakes import LevelError

T = TypeVar("T")

DEMOS = Path(__file__).parent
TOUR = "tour"


def demo_ids(book: str) -> list[str]:
    return sorted(path.stem for path in (DEMOS / book).glob("*.toml") if path.stem != TOUR)


@cache
def script_of(book: str, name: str) -> Script:
    return _read(book, name, Script)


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
    return _read(book, TOUR, Tour) if (DEMOS / book / f"{TOUR}.toml").exists() else None


@cache
def lessons(book: str) -> dict[str, tuple[str, int]]:
    """For each rule's full id, the demonstration and step that first teach it."""
    found: dict[str, tuple[str, int]] = {}
    for name in demo_ids(book):
        for index, step in enumerate(script_of(book, name).step):
            if step.rule:
                found.setdefault(f"{book}.{step.rule}", (name, index))
    return found


def _read(book: str, name: str, shape: type[T]) -> T:
    try:
        return msgspec.toml.decode((DEMOS / book / f"{name}.toml").read_bytes(), type=shape)
    except (OSError, msgspec.MsgspecError) as error:
        raise LevelError(f"{book}/{name}.toml: {error}") from None
