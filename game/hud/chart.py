"""The exact distribution of a roll as bars, with a result or a tally of real throws over it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from components.rolls import Amount, Check, Contest, Lookup, Outcome, Roll
from game.narrate import number
from game.theme import ACCENT, BAD, EDGE, FAINT, GOOD, MUTED, PANEL, TEXT, Colour, mix
from game.ui.canvas import Box, Canvas
from game.ui.widgets import note
from systems import odds
from systems.dice import Roller
from systems.distribution import Distribution
from systems.notation import thrown
from systems.verdict import passes

THROWS = 1000
THROWING_SECONDS = 3.0
FAINTEST = 1 / 500
"""Totals at either end that are this much rarer than the commonest are left off."""

Inking = Callable[[int], Colour]


class Tally:
    """A thousand throws of one roll, made a few at a time so that the bars can be seen to grow."""

    def __init__(self, roll: Roll, dice: Roller) -> None:
        self.roll, self._dice = roll, dice
        self.counts: Counter[int] = Counter()
        self.thrown = self.successes = 0
        self._share = 0.0

    def update(self, dt: float) -> None:
        self._share = min(1.0, self._share + dt / THROWING_SECONDS)
        while self.thrown < THROWS * self._share**2:
            outcome = self._dice.roll(self.roll)
            self.counts[charted(self.roll, outcome)] += 1
            self.thrown += 1
            self.successes += bool(outcome.success)

    def summary(self) -> str:
        lead, thrown = f"{self.thrown:,} throws", max(1, self.thrown)
        if isinstance(self.roll, Check | Contest):
            exact = odds.percent(odds.chance(self.roll), 1)
            return f"{lead}: {odds.percent(self.successes / thrown, 1)} succeed; exactly {exact}"
        mean = sum(total * count for total, count in self.counts.items()) / thrown
        return f"{lead}: average {mean:,.2f}; exactly {odds.totals(self.roll).mean:,.2f}"


def charted(roll: Roll, outcome: Outcome) -> int:
    return outcome.margin if isinstance(roll, Contest) else outcome.total


def spread_of(roll: Roll) -> Distribution:
    return odds.margins(roll) if isinstance(roll, Contest) else odds.totals(roll)


def inking_of(roll: Roll) -> Inking:
    """Green for the totals that succeed, and red for those that fail."""
    if isinstance(roll, Amount | Lookup):
        return lambda total: ACCENT
    if isinstance(roll, Contest):
        return lambda margin: GOOD if margin > 0 else BAD if margin else MUTED
    bonus = thrown(roll.dice, roll.modifiers)[1]
    return lambda total: GOOD if passes(total - bonus, roll.needed - bonus, roll.naturals) else BAD


def likely_span(*spreads: Distribution) -> tuple[int, int]:
    """A spike at the lowest total, such as a miss, does not hide what follows it."""
    ends = []
    for low, shares in spreads:
        likely = np.flatnonzero(shares >= shares[1:].max(initial=0.0) * FAINTEST)
        ends += [low + int(likely[0]), low + int(likely[-1])]
    return min(ends), max(ends)


def paint_chart(
    canvas: Canvas,
    id: str,
    box: Box,
    spread: Distribution,
    ink: Inking,
    *,
    mark: int | None = None,
    tally: Tally | None = None,
    beside: Sequence[Distribution] = (),
) -> None:
    """It is drawn to the same scales as the charts that it stands `beside`."""
    x, y, width, height = box
    low, high = likely_span(spread, *beside)
    if mark is not None:
        low, high = min(low, mark), max(high, mark)
    each = -(-(high - low + 1) // int(width // 6))
    starts = range(low, high + 1, each)
    shares = [_between(spread, start, start + each) for start in starts]
    pitch = min(46.0, width / len(starts))
    x += (width - pitch * len(starts)) / 2
    foot, tall = y + height - 16, height - 32
    # A bar that would dwarf the rest is broken off, and has its figure written on it.
    every_share = [[_between(one, at, at + each) for at in starts] for one in (spread, *beside)]
    # A spike next door must not flatten this chart.
    every_share = [some for some in every_share if sorted([0.0, *some])[-2] <= 3 * max(shares)]
    peak, second = (max(sorted([0.0, *some])[i] for some in every_share) for i in (-1, -2))
    peak = 1.5 * second if pitch < 20 and 0 < 4 * second < peak else peak or 1.0
    peak *= 1.12 if tally else 1
    widest = max(canvas.measure(number(end), 10.5) for end in (low, high)) + 8
    every = next(n for n in (1, 2, 5, 10, 20, 50, 10**9) if n * pitch >= widest)
    canvas.rule(x, foot, pitch * len(starts), EDGE)
    for index, (start, share) in enumerate(zip(starts, shares, strict=True)):
        left, spot_id, colour = x + index * pitch, f"{id}:{index}", ink(start)
        marked = mark is not None and start <= mark < start + each
        strength = 0.3 if tally else 1.0 if marked or spot_id in canvas.lit else 0.55
        rise, gap = tall * min(1, share / peak), min(3, pitch / 6)
        if share > peak * FAINTEST:
            bar = (left, foot - max(1, rise), pitch - gap, max(1, rise))
            canvas.box(bar, mix(PANEL, colour, strength), radius=0)
        if share > peak:
            canvas.box((left, foot - rise + 7, pitch, 3), PANEL, radius=0)
        middle = left + (pitch - gap) / 2
        if tally and (count := sum(tally.counts[start + more] for more in range(each))):
            grown = max(1, tall * min(1, count / THROWS / peak))
            canvas.box((middle - pitch / 4, foot - grown, pitch / 2, grown), colour, radius=0)
        elif marked:
            canvas.icon("down", middle, foot - rise - 8, 14, TEXT)
        elif share > peak:
            canvas.text(odds.percent(share), left, foot - rise - 8, 10.5, MUTED)
        elif pitch > 27 and share >= 0.005 and not tally:
            canvas.text(odds.percent(share), middle, foot - rise - 8, 10, MUTED, align="centre")
        if (start if each == 1 else index) % every == 0:
            shade = TEXT if marked else FAINT
            canvas.text(number(start), middle, foot + 9, 10.5, shade, align="centre")
        canvas.spot(spot_id, (left, y, pitch, height)).tip = partial(_tip, spread, start, each)


def _tip(spread: Distribution, start: int, each: int, canvas: Canvas) -> float:
    name = number(start) + f" to {number(start + each - 1)}" * (each > 1)
    share, more = _between(spread, start, start + each), odds.percent(at_least(spread, start), 1)
    return note(f"{name}: {odds.percent(share, 1)}. At least {number(start)}: {more}.")(canvas)


def at_least(spread: Distribution, total: int) -> float:
    return _between(spread, total, spread.high + 1)


def _between(spread: Distribution, start: int, end: int) -> float:
    shares = spread.shares[max(0, start - spread.low) : max(0, end - spread.low)]
    return round(float(shares.sum()), odds.DIGITS)
