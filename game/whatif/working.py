"""Runs a long job a slice each frame, with a bar to show for it."""

import time
from collections.abc import Generator
from typing import Generic, TypeVar

from game.theme import ACCENT, MUTED
from game.ui.canvas import Canvas
from game.ui.widgets import bar

T = TypeVar("T")

SLICE_SECONDS = 0.04
WIDTH = 360


class Working(Generic[T]):
    def __init__(self, job: Generator[float, None, T], label: str) -> None:
        self._job, self.label, self.share = job, label, 0.0

    def work(self) -> T | None:
        """The job's result, once it has one."""
        until = time.perf_counter() + SLICE_SECONDS
        try:
            while time.perf_counter() < until:
                self.share = next(self._job)
        except StopIteration as done:
            result: T = done.value
            return result
        return None

    def paint(self, canvas: Canvas) -> None:
        x, y = canvas.width / 2, canvas.height / 2
        canvas.text(self.label, x, y - 18, 15, MUTED, align="centre")
        bar(canvas, (x - WIDTH / 2, y + 4, WIDTH, 8), self.share, ACCENT)
