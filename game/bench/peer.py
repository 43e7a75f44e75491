"""PySpaceWar, the nearest pygame game, kept busy so that its frames can be timed beside ours."""

from importlib import import_module
from random import Random
from time import thread_time

OBJECTS = 90
WARM_UP = 200
"""Frames for its missiles to be launched and their trails to grow."""


class Peer:
    """Raises ImportError if PySpaceWar is not installed."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._ui = ui = import_module("pyspacewar.ui").GameUI()
        # Its window is four fifths of its full-screen mode.
        ui.rng, ui.fullscreen_mode = Random(0), (size[0] * 5 // 4, size[1] * 5 // 4)
        ui.init()
        # It neither sleeps nor drops frames, and its computer pilots are not charged for.
        ui.game.time_source.wait = lambda until: True
        ui.game.controllers.clear()
        self.costs: list[float] = []
        self.play(WARM_UP)
        self.costs.clear()

    def play(self, frames: int) -> None:
        ui, world = self._ui, self._ui.game.world
        for _ in range(frames):
            for ship in ui.ships:
                ship.turn_left()
                if len(world.objects) < OBJECTS:
                    ship.launch()
            started = thread_time()
            ui.wait_for_tick()
            ui.draw()
            self.costs.append(1000 * (thread_time() - started))
