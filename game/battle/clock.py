"""Turns seconds into ticks. Pause and speed change how often a battle ticks, and nothing else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from game.hud.layout import Tool
from game.keys import label_for

SPEEDS = (1.0, 2.0, 4.0)
SLOWEST, FASTEST = 0.25, 16.0
SETTLE_SECONDS = 0.15


@dataclass(slots=True)
class Clock:
    seconds_per_tick: float
    speed: float = 1.0
    paused: bool = True
    pace: float = 1.0
    """The player's round length, as a multiple of the book's."""
    alpha: float = 1.0
    """How much of the last tick has been shown."""

    @property
    def rate(self) -> float:
        return 0.0 if self.paused else self.speed / self.pace

    def ticks(self, dt: float, may_tick: Callable[[], bool] = lambda: True) -> Iterator[None]:
        """Yields for each tick that is due. A pause glides on to the tick that the rules see."""
        self.alpha += dt / SETTLE_SECONDS if self.paused else dt * self.rate / self.seconds_per_tick
        while self.alpha > 1 and not self.paused and may_tick():
            self.alpha -= 1
            yield
        self.alpha = min(1.0, self.alpha)

    def faster(self) -> None:
        self.speed = min(FASTEST, self.speed * 2)

    def slower(self) -> None:
        self.speed = max(SLOWEST, self.speed / 2)

    def tools(self, toggle: Callable[[], object]) -> list[Tool]:
        speeds = SPEEDS if self.speed in SPEEDS else sorted((*SPEEDS[:2], self.speed))
        icon, label = ("play", "Run") if self.paused else ("pause", "Pause")
        return [
            Tool("pause", icon, label, toggle, f"{label} ({label_for('pause')})", self.paused)
        ] + [
            Tool(
                f"speed:{speed:g}",
                "",
                f"{speed:g}×",
                partial(setattr, self, "speed", speed),
                "Speed (+ and −)",
                speed == self.speed,
            )
            for speed in speeds
        ]
