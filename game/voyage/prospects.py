"""How each way of fighting a meeting tends to go, found by having the crews fight it."""

from msgspec.structs import replace

from components.voyage import Engagement, Voyage
from game.estimates import FEWEST_TO_JUDGE, Estimator
from levels.voyage_battles import level_of
from systems.bots import CREW

GAMES = 20


class Prospects:
    def __init__(self, voyage: Voyage) -> None:
        missions = voyage.meeting.missions if voyage.meeting and not voyage.battle else ()
        self._trials = {
            mission: (level_of(replace(voyage, battle=Engagement(mission, 0))), Estimator(GAMES))
            for mission in missions
        }

    def update(self, dt: float) -> None:
        """One at a time, so that there is never more than one process."""
        for level, estimator in self._trials.values():
            estimate = estimator.poll(level, (CREW, CREW), dt)
            if estimate.games < GAMES and not estimate.problem:
                return

    def tallies(self) -> dict[str, tuple[int, int]]:
        """Wins and games, for each mission that has been tried often enough."""
        found = ((mission, one.estimate) for mission, (_, one) in self._trials.items())
        return {m: (one.wins[0], one.games) for m, one in found if one.games >= FEWEST_TO_JUDGE}

    def close(self) -> None:
        for _, estimator in self._trials.values():
            estimator.close()
