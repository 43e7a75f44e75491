"""Exact distributions of dice expressions."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.notation import EXPLOSIONS, Dice, Expression, NotationError

WIDEST = 60_000
"""The most totals, from least to greatest, that a distribution may span."""
MOST_PRODUCTS = 4_000_000
MOST_KEEP_STEPS = 60_000
MOST_EFFORT = 1.5
"""The work allowed for a whole expression, where 1 is that of the largest single step."""
NEGLIGIBLE = 1e-100
LONG = 400
"""With more totals than this, it pays to skip the negligible ends."""


class Distribution(NamedTuple):
    """`shares[i]` is the probability of the total `low + i`."""

    low: int
    shares: NDArray[np.float64]

    @property
    def high(self) -> int:
        return self.low + len(self.shares) - 1

    @property
    def totals(self) -> NDArray[np.int64]:
        return np.arange(self.low, self.high + 1, dtype=np.int64)

    @property
    def mean(self) -> float:
        return float(self.totals @ self.shares)

    def items(self) -> list[tuple[int, float]]:
        return [(self.low + i, share) for i, share in enumerate(self.shares.tolist()) if share]

    def plus(self, other: "Distribution") -> "Distribution":
        _check_span(self.low + other.low, self.high + other.high)
        shares = _convolved(self.shares, other.shares)
        # Left in, these would multiply into subnormal numbers, which are very slow.
        shares[shares < NEGLIGIBLE] = 0
        return Distribution(self.low + other.low, shares)

    def negated(self) -> "Distribution":
        return Distribution(-self.high, self.shares[::-1])

    def times(self, other: "Distribution") -> "Distribution":
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        _check_span(min(corners), max(corners))
        if len(self.shares) * len(other.shares) > MOST_PRODUCTS:
            raise NotationError("too many products to work out exactly")
        products = np.outer(self.totals, other.totals).ravel()
        return _tally(products, np.outer(self.shares, other.shares).ravel())

    def repeated(self, number: int) -> "Distribution":
        """The sum of `number` independent draws."""
        _check_span(self.low * number, self.high * number)
        if number < 2:
            return self if number else constant(0)
        half = self.repeated(number // 2)
        doubled = half.plus(half)
        return doubled.plus(self) if number % 2 else doubled

    def mapped(self, function: Callable[[NDArray[np.int64]], NDArray[np.int64]]) -> "Distribution":
        return _tally(function(self.totals), self.shares)


def constant(total: int) -> Distribution:
    return Distribution(total, np.ones(1))


def mixture(parts: Iterable[tuple[float, Distribution]]) -> Distribution:
    """One of several distributions, each with its probability."""
    possible = [(weight, part) for weight, part in parts if weight > 0]
    return _tally(
        np.concatenate([part.totals for _, part in possible]),
        np.concatenate([weight * part.shares for weight, part in possible]),
    )


@lru_cache(maxsize=512)
def distribution_of(expression: Expression) -> Distribution:
    effort = 0.0

    def spend(more: float) -> None:
        nonlocal effort
        effort += more
        if effort > MOST_EFFORT:
            raise NotationError("too many large terms to work out exactly; use fewer")

    def of(part: Expression) -> Distribution:
        if isinstance(part, int):
            return constant(part)
        if isinstance(part, Dice):
            if part.keep:
                return _kept(part, spend)
            die = _one(part)
            spend(min(1, (len(die.shares) * part.number / WIDEST) ** 2))
            return die.repeated(part.number)
        left, right = of(part.left), of(part.right)
        pairs = len(left.shares) * len(right.shares)
        if part.sign == "*":
            spend(min(1, pairs / MOST_PRODUCTS) / 4)
            return left.times(right)
        spend(min(1, 4 * pairs / WIDEST**2))
        return left.plus(right if part.sign == "+" else right.negated())

    return of(expression)


def _convolved(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    if min(len(a), len(b)) < LONG:
        return np.convolve(a, b).astype(np.float64, copy=False)
    (i, j), (m, n) = (np.flatnonzero(shares)[[0, -1]] for shares in (a, b))
    whole = np.zeros(len(a) + len(b) - 1)
    whole[i + m : j + n + 1] = np.convolve(a[i : j + 1], b[m : n + 1])
    return whole


def _check_span(low: int, high: int) -> None:
    if high - low >= WIDEST or max(-low, high) > 10**15:
        raise NotationError(f"odds are worked out for at most {WIDEST:,} totals, up to 10^15")


def _tally(totals: NDArray[np.int64], shares: NDArray[np.float64]) -> Distribution:
    low = int(totals.min())
    _check_span(low, int(totals.max()))
    return Distribution(low, np.bincount(totals - low, shares).astype(np.float64, copy=False))


def _one(dice: Dice) -> Distribution:
    values = np.array([dice.value(face) for face in dice.faces])
    shares = np.full(len(values), 1 / len(values))
    die = _tally(values, shares)
    for _ in range(EXPLOSIONS * dice.explodes):
        die = _tally(
            np.concatenate([values[:-1], values[-1] + die.totals]),
            np.concatenate([shares[:-1], shares[-1] * die.shares]),
        )
    return die


def _kept(dice: Dice, spend: Callable[[float], None]) -> Distribution:
    """Deal the dice out to the faces, best face first, summing the first that are dealt."""
    keep, number = abs(dice.keep), dice.number
    faces = dice.faces[::-1] if dice.keep > 0 else dice.faces
    values = [dice.value(face) for face in faces]
    low = min(values)
    width = (max(values) - low) * keep + 1
    steps = len(faces) * number * number * (1 + width // 1000)
    if steps > MOST_KEEP_STEPS:
        raise NotationError("too many dice and sides to keep some of them; use fewer")
    spend(steps / MOST_KEEP_STEPS)
    dealt = np.zeros((number + 1, width))
    dealt[0, 0] = 1
    for value in values:
        before, dealt = dealt, np.zeros_like(dealt)
        for used in range(number + 1):
            for more in range(number - used + 1):
                shift = (value - low) * max(0, min(more, keep - used))
                weight = comb(number - used, more) / len(faces) ** more
                dealt[used + more, shift:] += weight * before[used, : width - shift]
    return Distribution(low * keep, dealt[number])
