"""Checks forecasts against what then happens, in games between captains."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from components.scenario import Level
from components.ship import Fate
from systems.bots import CREW
from systems.forecast import IN_PLAY, Question, foresee
from systems.forks import known, share_of
from systems.match import Match

TENTHS = 10


class Claim(NamedTuple):
    chance: float
    happened: float


def claims(level: Level, trials: int, seed: int) -> list[Claim]:
    """One side's forecast as one round opens: of winning, and of each fate of the goal's ships."""
    match, side = Match(level, (CREW, CREW), seed), level.sides[seed % 2]
    world, asked = match.battle.world, []
    while (result := match.battle.result) is None:
        if not world.moment:
            view = world.view(side.id)
            asked.append((known(view, match.battle.book), view.ships(side.goal.whose)))
        match.tick()
    seen, ships = asked[int(Random(seed).random() * len(asked))]
    forecast = foresee(Question(level, (CREW, CREW), side.id, seen), range(trials))
    found = [Claim(forecast.wins / trials, share_of(result, side.id))]
    for ship in ships:
        met = fate.kind if (fate := world.find(ship, Fate)) else IN_PLAY
        found += [Claim(count / trials, kind == met) for kind, count in forecast.of(ship)]
    return found


def by_tenth(found: Iterable[Claim]) -> dict[int, list[Claim]]:
    """Claims by their chance, to the nearest 10%."""
    bins: dict[int, list[Claim]] = {}
    for claim in sorted(found):
        bins.setdefault(int(claim.chance * TENTHS + 0.5), []).append(claim)
    return bins
