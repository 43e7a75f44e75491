"""Opens a lesson for the `demo` command, in a window or into a file."""

from collections.abc import Sequence
from pathlib import Path

from game import launch
from game.export import write_gif
from game.learn import gif
from game.learn.lesson import Lesson


def watch(book: str, scenes: Sequence[str], step: int) -> None:
    launch.run(None, lambda app: app.push(Lesson(app, book, scenes, step), fade=True))


def export(book: str, scenes: Sequence[str], out: Path) -> None:
    lesson = Lesson(launch.offscreen(gif.SIZE), book, scenes)
    write_gif(out, gif.lesson_frames(lesson), gif.FRAME_SECONDS)
