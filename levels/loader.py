"""Finds levels, built in or the player's own, and reads them from TOML."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from components.scenario import Level
from levels.checks import checked
from levels.folders import user_folder
from levels.mistakes import LevelError
from levels.names import UnknownName, folded, spelled
from levels.shape import shaped
from systems.books import BOOK_IDS

__all__ = ["LevelError", "Shelved", "checked", "level_ids", "load_level", "read_toml", "shelf"]

SCENARIOS = Path(__file__).parent / "scenarios"
SIGNATURES = ("into-the-sun", "under-the-guns", "wolves-at-the-customs-line", "torpedo-run")
"""The level that each book is best met through."""

MOST_BYTES = 256 * 1024
DEEPEST = 10

# tomllib's time and memory grow with the square of the number of dots in a key.
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY}\.){{{DEEPEST}}}", re.MULTILINE)


class Shelved(NamedTuple):
    """A level file, with its level or else the reason why it has none."""

    id: str
    path: Path
    level: Level | None
    problem: str = ""


def level_ids() -> list[str]:
    """The built-in levels by book, each book's signature level first."""
    return [entry.id for entry in _shelved(_built_in(), check=False)]


def shelf(*, trusting: bool = False) -> list[Shelved]:
    """The built-in levels, then the player's own.

    `trusting` spares the built-in ones their checks, and so loads no book: enough for a list.
    """
    return _shelved(_built_in(), check=not trusting) + _shelved(_own(), check=True)


def load_level(name: str | Path) -> Level:
    """Read a level by its id, or by the path of its file."""
    path = name if isinstance(name, Path) else _path_of(name)
    return checked(_read(path), str(path))


def _built_in() -> dict[str, Path]:
    return {path.stem: path for path in SCENARIOS.glob("*.toml")}


def _own() -> dict[str, Path]:
    """A file whose id is already taken goes by its path instead."""
    taken, found = {folded(name) for name in _built_in()}, {}
    for path in sorted(user_folder("levels").glob("[!.]*.[tT][oO][mM][lL]")):
        found[str(path) if folded(path.stem) in taken else path.stem] = path
        taken.add(folded(path.stem))
    return found


def _path_of(name: str) -> Path:
    known, path = _built_in() | _own(), Path(name)
    try:
        return known[spelled(name, known, "level")]
    except UnknownName as error:
        # Unlike Path.exists, this does not raise on a name that is too long.
        if path.suffix or len(path.parts) > 1 or os.access(name, os.F_OK):
            return path
        raise LevelError(str(error)) from None


def _shelved(paths: dict[str, Path], *, check: bool) -> list[Shelved]:
    entries = []
    for name, path in paths.items():
        try:
            entries.append(Shelved(name, path, load_level(path) if check else _read(path)))
        except LevelError as error:
            entries.append(Shelved(name, path, None, str(error)))
    return sorted(entries, key=_shelf_order)


def _shelf_order(entry: Shelved) -> tuple[int, bool, str]:
    book = entry.level.book if entry.level else ""
    rank = BOOK_IDS.index(book) if book in BOOK_IDS else len(BOOK_IDS)
    return rank, entry.id not in SIGNATURES, folded(entry.id)


def _read(path: Path) -> Level:
    return shaped(read_toml(path, "level"), str(path))


def read_toml(path: Path, what: str) -> dict[str, Any]:
    too_deep = f"nested more than {DEEPEST} deep"
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ValueError(f"a {what} file may be at most {MOST_BYTES // 1024} KiB")
        text = data.decode("utf-8-sig")
        if _DEEP_KEY.search(text):
            raise ValueError(too_deep)
        written = tomllib.loads(text)
    except OSError as error:
        cause = error.strerror
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"line {line}: not UTF-8 text; save the file as UTF-8"
    except tomllib.TOMLDecodeError as error:
        cause = f"not valid TOML: {error}"
    except RecursionError:
        cause = too_deep
    except ValueError as error:
        cause = str(error)
    else:
        return written
    raise LevelError(f"{path}: {cause}")
