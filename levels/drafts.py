"""A skirmish on disk: the draft kept between runs, and the level files that a player saves."""

import re
from itertools import count
from pathlib import Path

import msgspec
from msgspec.structs import replace

from components.scenario import Level
from levels.folders import user_folder, write_atomically
from levels.loader import SCENARIOS, LevelError, checked, shelf
from levels.missions import missions_for
from levels.names import folded
from levels.skirmish import Plan, fresh
from levels.writer import level_text
from systems.books import BOOK_IDS, book_named
from systems.match import PLAYERS

LONGEST_TITLE = 40


def last_plan() -> Plan:
    """The draft as it was left, or a new one if that can no longer be played."""
    try:
        plan = msgspec.json.decode(_draft_path().read_bytes(), type=Plan)
        level = checked(plan.level, "")
    except (OSError, UnicodeError, msgspec.MsgspecError, LevelError):
        return Plan(fresh(BOOK_IDS[0]))
    known = plan.mission in ("", *missions_for(book_named(level.book).catalogue))
    if known and plan.lead in (0, 1) and set(plan.table.players) <= set(PLAYERS):
        return replace(plan, level=level)
    return Plan(level, mission="")


def keep_plan(plan: Plan) -> None:
    write_atomically(_draft_path(), msgspec.json.encode(plan))


def own_copy(level: Level) -> Level:
    """Best results go by title, so a changed battle must not pass for a built-in one."""
    built_in = (entry.level for entry in shelf(trusting=True) if entry.path.parent == SCENARIOS)
    if any(other and other.title == level.title for other in built_in):
        return replace(level, title=f"My {level.title.removeprefix('The ')}"[:LONGEST_TITLE])
    return level


def level_path(title: str) -> Path:
    """The prefix keeps a file clear of the built-in ids, and of names that Windows reserves."""
    words = re.findall(r"\w+", folded(title)[:LONGEST_TITLE])
    stem = "-".join(words if words[:1] == ["skirmish"] else ["skirmish", *words])
    return user_folder("levels") / f"{stem}.toml"


def free_title(title: str) -> str:
    """The title with the first number that no saved level has."""
    stem = re.sub(r" \d+$", "", title)[: LONGEST_TITLE - 5]
    return next(name for n in count(2) if not level_path(name := f"{stem} {n}").exists())


def save_level(level: Level, *, overwrite: bool = False) -> Path:
    """Raises `LevelError` if it is unfit, and `FileExistsError` rather than replace a file."""
    path = level_path(level.title)
    text = level_text(checked(level, ""))
    if path.exists() and not overwrite:
        raise FileExistsError(path)
    write_atomically(path, text.encode())
    return path


def _draft_path() -> Path:
    return user_folder("") / "skirmish.json"
