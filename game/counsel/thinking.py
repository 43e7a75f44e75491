"""Has the admiral think in another process. The battle waits for it, and frames do not."""

from collections.abc import Sequence
from functools import partial

from components.record import Given
from game.counsel.errands import Errand, Runner
from systems.bots import THINKER
from systems.match import Match, decisions


class Thinking:
    def __init__(self, match: Match) -> None:
        self.match, self.runner = match, Runner()
        self._errand: Errand[list[Given]] = Errand(self.runner)
        self._answer: tuple[object, list[Given] | None] = None, None

    def is_ready(self) -> bool:
        """Whether the next tick can be taken. Without a worker, the match thinks for itself."""
        match, world = self.match, self.match.battle.world
        if all(match.players[world.side_of(ship)] != THINKER for ship in match.deciding()):
            return True
        now = match.battle.snapshot()
        work = partial(decisions, match.level, tuple(match.players.values()), match.seed, now)
        self._answer = now, self._errand.answer(now, work)
        return self._answer[1] is not None or self._errand.has_failed(now)

    def take(self) -> Sequence[Given] | None:
        """The computer's orders for this very state, if they have been worked out."""
        (state, orders), self._answer = self._answer, (None, None)
        return orders if orders is not None and state == self.match.battle.snapshot() else None
