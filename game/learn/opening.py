"""Opens a lesson for the `demo` command, in a window or into a file."""

from collections.abc import Sequence
from pathlib import Path

from game import launch
from game.app import App
from game.export import write_gif
from game.learn import gif
from game.learn.example import WorkedExample
from game.learn.lesson import Lesson
from levels.demos.examples import example_ids


def watch(book: str, scenes: Sequence[str], step: int) -> None:
    def start(app: App) -> None:
        if scenes[0] in example_ids(book):
            app.push(WorkedExample(app, book, scenes[0], step), fade=True)
        else:
            app.push(Lesson(app, book, scenes, step), fade=True)

    launch.run(None, start)


def export(book: str, scenes: Sequence[str], out: Path) -> None:
    app = launch.offscreen(gif.SIZE)
    if scenes[0] in example_ids(book):
        frames = gif.example_frames(WorkedExample(app, book, scenes[0]))
    else:
        frames = gif.lesson_frames(Lesson(app, book, scenes))
    write_gif(out, frames, gif.FRAME_SECONDS)
