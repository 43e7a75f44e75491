"""The debrief's chart of the chance of winning, and its three largest swings."""

from collections.abc import Callable
from functools import partial

from components.orders import Act
from game.battle.theatre import SIDE_LIVERIES
from game.counsel.chart import paint_band
from game.counsel.errands import Errand, Runner
from game.report import Report
from game.theme import ACCENT, EDGE, FAINT, LIVERIES, MUTED, SPACE, TEXT, mix
from game.ui.canvas import Canvas
from game.ui.widgets import note, plate
from systems.forecast_swings import Course, Swing, rounds_of, sample
from systems.simulation import wilson

GAMES = 120
BATCH_SHIPS = 36
LISTED = 3
TOP = 28
ROW = 27
FEWEST = 48
"""With fewer games a round than this, the largest swings would be noise."""

_COLOURS = [LIVERIES[livery] for livery in SIDE_LIVERIES]
_INKS = {"orders": TEXT, "dice": (176, 150, 255)}
_METHOD = note(
    f"Each round is played out up to {GAMES} times from its opening, by captains, and again with "
    "the orders really given in it and new dice. The gap between the two is laid to orders, and "
    "the rest of the round's change to dice. The band is the 95% interval.",
    "Chance of winning",
)


class Hindsight:
    """`watch` opens the replay at a tick."""

    def __init__(self, report: Report, watch: Callable[[int], object]) -> None:
        self.report, self._watch = report, watch
        self.course, self._rounds = Course(report.record), rounds_of(report.replay)
        self._runner = Runner()
        self._errand: Errand[tuple[float, float]] = Errand(self._runner)
        ships = sum(len(side.ships) for side in report.level.sides)
        self._batch = max(1, BATCH_SHIPS // ships)
        players = report.record.table.players
        self._side = int(players[1] == "human" != players[0])
        self.stopped = False

    @property
    def key(self) -> object:
        return self, min(self.course.games), self.stopped

    def update(self) -> None:
        games = self.course.games
        played = min(games)
        if played >= GAMES:
            self.close()
            return
        index, seeds = games.index(played), range(played, played + self._batch)
        wins = self._errand.answer((index, played), partial(sample, self._rounds[index], seeds))
        self.stopped = self._errand.has_failed((index, played))
        if wins:
            self.course.add(index, len(seeds), wins)
            self.update()

    def close(self) -> None:
        self._runner.close()

    def largest(self) -> list[Swing]:
        swings = [s for s in self.course.swings() if abs(s.change) >= 0.005]
        ranked = sorted(swings, key=lambda swing: -abs(swing.change))[:LISTED]
        return sorted(ranked) if min(self.course.games) >= FEWEST else []

    def paint(self, canvas: Canvas) -> None:
        width, games = canvas.width, min(self.course.games)
        tall = canvas.height - TOP - 22 - LISTED * ROW
        going = "…" * (games < GAMES and not self.stopped)
        canvas.text(f"{games} games a round{going}", width, 12, 10.5, FAINT, align="right")
        canvas.box((0, TOP, width, tall), SPACE, EDGE)
        canvas.spot("chances", (0, TOP, width, tall)).tip = _METHOD
        if len(self.course.chances) < 2:
            words = "This game cannot be played again" if self.stopped else "Replaying each round…"
            canvas.text(words, width / 2, TOP + tall / 2, 13, MUTED, align="centre")
            return
        self._paint_chart(canvas, TOP + 6, tall - 12)
        for place, swing in enumerate(self.largest()):
            self._paint_swing(canvas, swing, place, TOP + 22 + tall + place * ROW)

    def _ours(self, chance: float) -> float:
        return 1 - chance if self._side else chance

    def _paint_chart(self, canvas: Canvas, top: float, tall: float) -> None:
        chances, games = [self._ours(one) for one in self.course.chances], self.course.games
        left, colour = 40, _COLOURS[self._side]
        pitch, foot = (canvas.width - left - 10) / (len(chances) - 1), top + tall + 16

        def at(index: float, chance: float) -> tuple[float, float]:
            return left + index * pitch, top + tall * (1 - chance)

        spans = [wilson(chance * n, n) for chance, n in zip(chances, games, strict=False)]
        spans += [(end, end) for end in chances[len(games) :]]
        lows, highs = ([at(i, span[end]) for i, span in enumerate(spans)] for end in (0, 1))
        paint_band(canvas, lows, highs, colour)
        for level in (0.0, 0.5, 1.0):
            y = top + tall * (1 - level)
            canvas.text(f"{level:.0%}", left - 5, y + 8 * level - 4, 9.5, FAINT, align="right")
        canvas.rule(left, top + tall / 2, canvas.width - left - 10, mix(SPACE, EDGE, 0.7))
        swings, sign = self.course.swings(), -1 if self._side else 1
        for index, (orders, dice) in enumerate(zip(swings[::2], swings[1::2], strict=True)):
            start = chances[index]
            for swing, offset in ((orders, 0.34), (dice, 0.66)):
                end = start + sign * swing.change
                (x, y), wide = at(index + offset, max(start, end)), min(7.0, pitch / 3.4)
                if (long := tall * abs(swing.change)) >= 1:
                    ink = _INKS[swing.cause]
                    # Orders are solid and dice hollow, so that they differ in more than colour.
                    fill = ink if swing is orders else mix(SPACE, ink, 0.2)
                    canvas.box((x - wide / 2, y, wide, long), fill, ink, 1)
                start = end
        canvas.line([at(*point) for point in enumerate(chances)], colour, 1.8)
        name = self.report.names[self._side]
        canvas.text(f"{name}, round 1 to {len(chances) - 1}", 0, foot, 10.5, colour, room=250)
        x = canvas.width
        for cause, ink in reversed(_INKS.items()):
            x -= canvas.text(cause, x, foot, 10.5, MUTED, align="right") + 11
            canvas.box((x, foot - 5, 7, 10), ink if cause == "orders" else SPACE, ink, 1)
            x -= 12

    def _paint_swing(self, canvas: Canvas, swing: Swing, place: int, y: float) -> None:
        ticks, change = self.report.record.ticks_per_round, swing.change * (-1 if self._side else 1)
        spot = plate(canvas, f"swing:{place}", (0, y, canvas.width, ROW - 3))
        spot.press = partial(self._watch, (swing.round - 1) * ticks)
        middle, points = y + 12, f"{100 * change:+.0f}".replace("-", "−")
        canvas.text(f"R{swing.round}", 8, middle, 11, ACCENT, bold=True)
        canvas.text(f"{points} by {swing.cause}", 38, middle, 11.5, _INKS[swing.cause], bold=True)
        canvas.text(self._story(swing), 132, middle, 11.5, TEXT, room=canvas.width - 160)
        canvas.icon("replay", canvas.width - 14, middle, 13, MUTED)

    def _story(self, swing: Swing) -> str:
        report, round = self.report, self._rounds[swing.round - 1]
        if swing.cause == "dice":
            moments = [one for one in report.moments if one.round == swing.round]
            return report.moment_line(moments[0]) if moments else "The run of the rolls"
        given = [one.order for one in round.orders if one.side not in round.captained]
        acts = dict.fromkeys(one.action.replace("_", " ") for one in given if isinstance(one, Act))
        return f"Ordered: {', '.join(acts)}" if acts else "No action was ordered"
