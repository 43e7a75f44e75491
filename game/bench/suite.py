"""Which benchmarks there are. Each runs in a new process, so that none warms another's caches."""

import os
from contextlib import closing
from importlib import import_module
from tempfile import TemporaryDirectory

from game.bench.figures import Figure
from levels.folders import HOME_VARIABLE
from systems.workers import Workers

BENCHMARKS = {
    "into-the-sun": ("frames", "battle", "into-the-sun"),
    "fleet-action": ("frames", "battle", "fleet-action"),
    "camera": ("frames", "camera"),
    "screens": ("frames", "screens"),
    "start": ("commands", "start"),
    "waits": ("sitting", "waits"),
    "memory": ("sitting", "memory"),
    "simulate": ("commands", "simulate"),
    "scaling": ("rules", "scaling"),
    "odds": ("rules", "salvo"),
}
"""A module of this package, a function in it, and the function's arguments."""


def measure(name: str) -> list[Figure]:
    with TemporaryDirectory() as home, closing(Workers()) as worker:
        return worker.submit(_measure, (name, home)).result()


def _measure(task: tuple[str, str]) -> list[Figure]:
    name, home = task
    # The player's own saves and settings are neither read nor touched.
    os.environ.update({HOME_VARIABLE: home, "PYGAME_HIDE_SUPPORT_PROMPT": "1"})
    module, function, *arguments = BENCHMARKS[name]
    return list(getattr(import_module(f"game.bench.{module}"), function)(*arguments))
