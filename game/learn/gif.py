"""A demonstration as an animation."""

import subprocess
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import pygame

from assets import ASSETS
from levels.folders import user_folder

if TYPE_CHECKING:
    from game.learn.example import WorkedExample
    from game.learn.lesson import Lesson

SIZE = (960, 540)
FRAME_SECONDS = 0.08
SETTLING_SECONDS = 1.8
READING_SPEED = 22
"""Characters a second."""


def lesson_frames(lesson: "Lesson") -> Iterator[pygame.Surface]:
    """Each step plays, and then stands still until its caption can have been read."""
    app, lesson.bare = lesson.app, True
    app.settings.large_type = True
    app.push(lesson)
    for at in range(len(lesson.places)):
        lesson.go(at)
        rehearsal = lesson.rehearsal
        reading = len(rehearsal.step.say) / READING_SPEED
        settling = SETTLING_SECONDS if rehearsal.source == rehearsal.index else FRAME_SECONDS
        while settling > 0 or reading > 0:
            if settling > 0:
                app.frame(FRAME_SECONDS)
            settling -= FRAME_SECONDS * lesson.screen.finished
            reading -= FRAME_SECONDS
            yield app.surface


def example_frames(scene: "WorkedExample") -> Iterator[pygame.Surface]:
    app, scene.bare = scene.app, True
    app.settings.large_type = True
    app.push(scene)
    for at, step in enumerate(scene.example.step):
        scene.go(at)
        app.frame(FRAME_SECONDS)
        yield from [app.surface] * round((2 + len(step.say) / READING_SPEED) / FRAME_SECONDS)


class Export:
    """Runs the `demo` command beside the game, which would otherwise freeze for some seconds."""

    def __init__(self, book: str, scene: str) -> None:
        self.path = user_folder("exports") / f"{book}-{scene}.gif"
        words = ["demo", f"{book}/{scene}", "--export", str(self.path)]
        self._process = subprocess.Popen(
            [sys.executable, str(ASSETS.parent / "main.py"), *words],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )

    def news(self) -> str:
        """Nothing until it has finished."""
        if self._process.poll() is None:
            return ""
        complaint = self._process.communicate()[1].strip()
        return (
            f"No GIF was saved: {complaint}" if self._process.returncode else f"Saved {self.path}"
        )
