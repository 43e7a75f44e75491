"""How often each side wins a level, simulated in the background, and the gauge that shows it."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from components.scenario import Level
from game.battle.theatre import SIDE_LIVERIES
from game.theme import BAD, EDGE, GOOD, LIVERIES, MUTED, PANEL, RAISED, TEXT, WARN, Colour
from game.ui.canvas import Box, Canvas
from game.ui.widgets import note
from systems.bots import CREW
from systems.match import HUMAN
from systems.simulation import Game, play_game, wilson
from systems.workers import WorkerLost, Workers

GAMES = 200
SETTLE_SECONDS = 0.3
"""A level must stay the same for this long, so that a drag starts no games."""
PATIENCE_SECONDS = 1.5
"""After this, a game of an earlier level is not worth waiting for."""
MOST_LOSSES = 2
FEWEST_TO_JUDGE = 8
EVEN = (0.4, 0.6)


class Estimate(NamedTuple):
    wins: tuple[int, int] = (0, 0)
    draws: int = 0
    problem: str = ""

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws

    @property
    def share(self) -> float:
        """The first side's, with a draw as half a win."""
        return (self.wins[0] + self.draws / 2) / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins[0] + self.draws / 2, self.games) if self.games else (0.0, 1.0)


class Estimator:
    """Call `poll` every frame, and `close` when done. Neither waits for a game."""

    def __init__(self, games: int = GAMES) -> None:
        self.games, self.estimate = games, Estimate()
        self._question: tuple[Level | None, tuple[str, ...]] = None, ()
        self._workers: Workers | None = None
        self._playing: Future[Game] | None = None
        self._stale = False
        self._age, self._losses = 0.0, 0

    def poll(self, level: Level | None, players: Sequence[str], dt: float) -> Estimate:
        """`level` must have passed its checks, or be None. Crews stand in for people."""
        bots = tuple(CREW if player == HUMAN else player for player in players)
        if (level, bots) != self._question:
            self._question, self.estimate = (level, bots), Estimate()
            self._stale, self._age, self._losses = True, 0.0, 0
        self._age += dt
        try:
            self._collect()
            wanted = self.estimate.games < self.games and not self.estimate.problem
            if not wanted:
                self.close()
            elif level and not self._playing and self._age >= SETTLE_SECONDS:
                self._workers = self._workers or Workers()
                play = partial(play_game, level, bots)
                self._playing, self._stale = self._workers.submit(play, self.estimate.games), False
        except (WorkerLost, OSError):
            self.close()
            self._losses += 1
            if self._losses >= MOST_LOSSES:
                self.estimate = self.estimate._replace(problem="The simulation stopped")
        return self.estimate

    def close(self) -> None:
        if self._workers:
            self._workers.close(wait=False)
        self._workers = self._playing = None

    def _collect(self) -> None:
        playing, level = self._playing, self._question[0]
        if playing is None or not playing.done():
            if playing and self._stale and self._age > PATIENCE_SECONDS:
                self.close()
            return
        self._playing, error = None, playing.exception()
        if isinstance(error, WorkerLost):
            raise error
        if self._stale or level is None:
            return
        if error:
            self.estimate = self.estimate._replace(problem=f"A simulated game failed: {error!r}")
            return
        winner, (wins, draws, _) = playing.result().result.winner, self.estimate
        first, second = (n + (side.id == winner) for n, side in zip(wins, level.sides, strict=True))
        self.estimate = Estimate((first, second), draws + (winner is None))


def verdict(estimate: Estimate, names: Sequence[str]) -> tuple[str, Colour]:
    (low, high), share = estimate.interval, estimate.share
    if estimate.problem:
        return estimate.problem, BAD
    if estimate.games < FEWEST_TO_JUDGE:
        return "Simulating…", MUTED
    if estimate.draws > estimate.games / 2:
        return "Mostly drawn", WARN
    if EVEN[0] <= share <= EVEN[1]:
        return "An even match", GOOD
    if low <= 0.5 <= high:
        return "Too close to call", MUTED
    return f"Favours {names[share < 0.5]}", WARN


def paint_estimate(canvas: Canvas, box: Box, estimate: Estimate, names: Sequence[str]) -> None:
    """Each side's wins from its own end, draws between, and a bracket for the uncertainty."""
    x, y, width, height = box
    middle, games, (low, high) = y + height / 2, estimate.games, estimate.interval
    words, colour = verdict(estimate, names)
    top = middle - 21
    canvas.text(words, x + width / 2, top, 14, colour, bold=True, align="centre", room=width - 110)
    canvas.box((x, middle - 5, width, 10), RAISED if not games else EDGE, radius=5)
    canvas.spot("estimate", box).tip = note(
        f"The computer plays this battle up to {GAMES} times, with its {CREW} in place of any "
        "person. Grey is draws. The bracket is the 95% interval for where the two sides meet, "
        "counting a draw as half a win.",
        estimate.problem or "Chance of winning",
    )
    if not games:
        return
    for index, wins in enumerate(estimate.wins):
        ink, long = LIVERIES[SIDE_LIVERIES[index]], width * wins / games
        if wins:
            canvas.box((x + (width - long) * index, middle - 5, long, 10), ink, radius=5)
        share, end = f"{wins / games:.0%}", x + width * index
        canvas.text(share, end, top, 18, ink, bold=True, align="right" if index else "left")
    left, long = x + width * low, width * (high - low)
    canvas.box((left, middle - 9, long, 18), (*TEXT, 40), TEXT, 4)
    canvas.box((x + width / 2 - 1, middle - 5, 2, 10), PANEL, radius=0)
    drawn = f" · {estimate.draws / games:.0%} drawn" * bool(estimate.draws)
    detail = f"±{50 * (high - low):.0f} points after {games} game{'s' * (games > 1)}{drawn}"
    canvas.text(detail, x + width / 2, middle + 21, 11.5, MUTED, align="centre", room=width)
