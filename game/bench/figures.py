"""What a benchmark reports."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

SMOOTH_MS = 8
HITCH_MS = 33


class Figure(Struct, frozen=True, omit_defaults=True):
    """A measurement, and its target if it has one. `value` is None if it could not be taken."""

    name: str
    value: float | None
    unit: str = ""
    most: float | None = None
    least: float | None = None

    @property
    def met(self) -> bool | None:
        if self.value is None or (self.most is None and self.least is None):
            return None
        return self.value <= self.most if self.most is not None else self.value >= (self.least or 0)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[ceil(len(values) * share) - 1]


def slow_frames(name: str, costs: Sequence[float]) -> list[Figure]:
    return [
        Figure(f"{name}: 99th percentile", percentile(costs, 0.99), "ms", most=SMOOTH_MS),
        Figure(f"{name}: slowest", max(costs), "ms", most=HITCH_MS),
    ]
