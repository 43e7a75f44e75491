"""The playable tutorial: short lessons, each a small level and the tasks to do in it."""

# msgspec copies empty defaults for each instance.
# ruff: noqa: RUF012

from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from components.demo import Script
from components.scenario import Level, Written
from levels.checks import checked
from levels.demos.staging import staged

SIDES = ("Pirates", "Pantheon patrol")
ROUNDS = 30


class Task(Written, frozen=True, kw_only=True):
    """One instruction. It is done when every condition that it names holds."""

    say: str
    """May name a command's key, as in {pause}."""
    points: str = ""
    """A button's id or an entity's name, to draw the eye to."""
    pauses: bool = False
    speed: float = 2.0
    enemy: tuple[tuple[str, str], ...] = ()
    """(action, variant) for the enemy's first ship to do as the task is set."""
    order: str = ""
    """An action, or the kind of an order or course, that the player must give."""
    sees: tuple[str, ...] = ()
    """Any one of these cues, as rule.cue."""
    offered: str = ""
    rounds: float = 0.0
    alongside: str = ""


class Lesson(Written, frozen=True, kw_only=True):
    book: str
    side: int = 0
    targeted: bool = False
    """Whether the player starts with the enemy as target."""
    dice: dict[str, tuple[int, ...]] = {}
    """Faces that these rules' dice show over and over, so that a lesson cannot go astray."""
    stage: Script
    task: tuple[Task, ...]

    @property
    def level(self) -> Level:
        level = staged(self.book, self.stage, self.stage.title)
        first, second = (replace(s, name=name) for s, name in zip(level.sides, SIDES, strict=True))
        return checked(replace(level, sides=(first, second), rounds=ROUNDS), self.stage.title)


@cache
def lessons() -> list[Lesson]:
    text = (Path(__file__).parent / "lessons.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Lesson]])["lesson"]
