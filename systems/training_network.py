"""Fits the small network by which the admiral judges a position. `bots.study.judged` reads it."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.bots.signs import Signs

Array = NDArray[np.float32]
Position = Sequence[tuple[str, Signs]]

UNITS = 14
MOST_SIGNS = 96
"""For each side. Rarer signs, which turn up last, are ignored."""
GAMES_A_STEP = 20
STEPS_KEPT = 400
STEPS_A_BATCH = 400
RATE, DECAY = 0.006, 6e-5
HINDSIGHT = 0.7
"""How far a position is judged by the game's end rather than by the next position."""


class Step(NamedTuple):
    """Some games' pieces for each side, the position that each is in, and where games end."""

    pieces: list[Array]
    owners: list[NDArray[np.intp]]
    ends: dict[int, float]
    size: int


class Judge:
    def __init__(self, sides: Sequence[str]) -> None:
        self._random = np.random.default_rng(0)
        self._signs: dict[str, dict[str, int]] = {side: {} for side in sides}
        shapes = [(MOST_SIGNS, UNITS), (UNITS,)] * len(sides)
        self._weights = [self._random.normal(0, 0.1, s).astype(np.float32) for s in shapes]
        self._means = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.full_like(weights, 1e-6) for weights in self._weights]
        self._steps: deque[Step] = deque(maxlen=STEPS_KEPT)

    def learn(self, games: Sequence[tuple[Sequence[Position], float]]) -> None:
        """Take in games, each as its positions and the first side's share of the win."""
        starts = range(0, len(games), GAMES_A_STEP)
        self._steps += [self._step(games[start : start + GAMES_A_STEP]) for start in starts]
        for done, index in enumerate(self._random.integers(len(self._steps), size=STEPS_A_BATCH)):
            self._descend(self._steps[index], RATE * (1.05 - done / STEPS_A_BATCH))

    def of(self, side: str) -> tuple[dict[str, list[float]], list[float]]:
        at = 2 * list(self._signs).index(side)
        hidden, output = (w.astype(float).round(3).tolist() for w in self._weights[at : at + 2])
        return dict(zip(self._signs[side], hidden, strict=False)), output

    def _step(self, games: Sequence[tuple[Sequence[Position], float]]) -> Step:
        positions = [position for course, _ in games for position in course]
        lasts = np.cumsum([len(course) for course, _ in games]) - 1
        ends = {int(last): share for last, (_, share) in zip(lasts, games, strict=True)}
        step = Step([], [], ends, len(positions))
        for side, places in self._signs.items():
            found = [(i, signs) for i, one in enumerate(positions) for s, signs in one if s == side]
            pieces = np.zeros((len(found), MOST_SIGNS), np.float32)
            for row, (_, signs) in zip(pieces, found, strict=True):
                for name, value in signs.items():
                    if (place := places.setdefault(name, len(places))) < MOST_SIGNS:
                        row[place] = value
            step.pieces.append(pieces)
            step.owners.append(np.array([index for index, _ in found], np.intp))
        return step

    def _lead(self, step: Step) -> tuple[Array, list[Array]]:
        lead, units = np.zeros(step.size, np.float32), []
        for side, (pieces, owners) in enumerate(zip(step.pieces, step.owners, strict=True)):
            units.append(np.maximum(pieces @ self._weights[2 * side], 0))
            lead += np.bincount(owners, units[-1] @ self._weights[2 * side + 1], step.size)
        return lead, units

    def _descend(self, step: Step, rate: float) -> None:
        """One step of Adam on the squared error."""
        lead, units = self._lead(step)
        chances = _chance(lead)
        wanted = chances.tolist()
        later = 0.0
        for index in reversed(range(step.size)):
            aim = step.ends.get(index, later)
            later, wanted[index] = HINDSIGHT * aim + (1 - HINDSIGHT) * wanted[index], aim
        error = ((chances - wanted) / (1 + lead * lead) / step.size).astype(np.float32)
        slopes = []
        for side, (pieces, owners) in enumerate(zip(step.pieces, step.owners, strict=True)):
            back = np.outer(error[owners], self._weights[2 * side + 1]) * (units[side] > 0)
            slopes += [pieces.T @ back, error[owners] @ units[side]]
        kept = zip(self._weights, self._means, self._squares, slopes, strict=True)
        for weights, mean, square, slope in kept:
            slope += DECAY * weights
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-6)


def _chance(lead: Array) -> Array:
    return np.asarray(0.5 + 0.5 * lead / np.sqrt(1 + lead * lead), np.float32)
