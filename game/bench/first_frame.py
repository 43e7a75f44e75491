"""Run as a program: starts the game as its command does, and prints a line at the first frame."""

import os
import runpy

from game.app import App


def _stop_at_first_frame(app: App) -> None:
    app.frame(0.0)
    print("drawn", flush=True)
    os._exit(0)


if __name__ == "__main__":
    App.run = _stop_at_first_frame  # type: ignore[method-assign, assignment]
    runpy.run_module("main", run_name="__main__")
