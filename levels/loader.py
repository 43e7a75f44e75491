"""Finds levels and reads them from TOML."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from components.scenario import Level
from systems.books import book_named

SCENARIOS = Path(__file__).parent / "scenarios"


class LevelError(ValueError):
    """A level that cannot be found or read. The message names the file, place and cause."""


def level_ids() -> list[str]:
    return sorted(path.stem for path in SCENARIOS.glob("*.toml"))


def load_level(name: str) -> Level:
    """Read a level by its id, or by the path of its file."""
    path = SCENARIOS / f"{name}.toml" if name in level_ids() else Path(name)
    level = msgspec.toml.decode(path.read_text("utf-8-sig"), type=Level)
    crew = book_named(level.book).catalogue.default_crew
    first, second = (
        replace(side, ships=tuple(replace(ship, crew=ship.crew or crew) for ship in side.ships))
        for side in level.sides
    )
    return replace(level, sides=(first, second))
