"""A player's staff: the forecast while paused, and the admiral's advice when asked.

Both are worked out from the commanded side's view alone, and go when the screen does.
"""

from functools import partial

from game.battle.screen import Screen
from game.counsel.errands import Errand, Runner
from systems.bots.advice import Advice, advise
from systems.forecast import Forecast, Question, foresee
from systems.forks import known

GAMES = 300
BATCH_SHIPS = 48
"""Games are played a few at a time: this many, over the number of ships."""
SETTLE_SECONDS = 0.25


class Staff:
    def __init__(self, *, forecasts: bool) -> None:
        self.forecasts = forecasts
        self.question: Question | None = None
        self.forecast = Forecast()
        self.asking = False
        self.advice: Advice | None = None
        self.failed = False
        self._runner = Runner()
        self._playing: Errand[Forecast] = Errand(self._runner)
        self._advising: Errand[Advice] = Errand(self._runner)
        self._shown: object = None
        self._age = 0.0

    def update(self, screen: Screen, paused: bool, dt: float) -> None:
        bridge, ship = screen.bridge, screen.ship
        if not (paused and bridge and ship) or screen.frame.result:
            self.forget()
            return
        shown, match = (bridge, screen.frame), bridge.match
        if shown != self._shown:
            players, seen = tuple(match.players.values()), known(bridge.view, bridge.book)
            question, self._shown = Question(match.level, players, bridge.side, seen), shown
            if question != self.question:
                self.question, self.forecast, self._age = question, Forecast(), 0.0
        assert self.question
        self._age += dt
        self.advice, self.failed = None, False
        if self.asking:
            asked, work = (
                (self.question, ship),
                partial(advise, match.level, self.question.seen, ship),
            )
            self.advice = self._advising.answer(asked, work)
            self.failed = self._advising.has_failed(asked)
        if self.forecasts and self._age >= SETTLE_SECONDS and (self.advice or not self.asking):
            self._refine(self.question, len(bridge.view.ships()))

    @property
    def stopped(self) -> bool:
        """Whether the forecast can get no further."""
        return self._playing.has_failed((self.question, self.forecast.games))

    def consult(self, screen: Screen) -> None:
        """Ask for advice, or take it once it has come."""
        if self.advice and screen.bridge:
            advice = self.advice
            self.dismiss()
            if advice.orders:
                screen.bridge.give(advice.orders)
        else:
            self.asking = screen.bridge is not None

    def dismiss(self) -> None:
        self.asking, self.advice = False, None

    def forget(self) -> None:
        self.dismiss()
        self.question, self.forecast, self._shown = None, Forecast(), None

    def close(self) -> None:
        self._runner.close()

    def _refine(self, question: Question, ships: int) -> None:
        """Every plan meets the same dice, so a change in the figure is mostly the plan's doing."""
        played = self.forecast.games
        seeds = range(played, min(GAMES, played + max(1, BATCH_SHIPS // ships)))
        work = partial(foresee, question, seeds)
        if seeds and (more := self._playing.answer((question, played), work)):
            self.forecast = self.forecast.plus(more)
            self._refine(question, ships)
