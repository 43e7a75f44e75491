"""Finds a level's study by playing it: offline, and the only place where the bots use numpy.

Now and then a ship takes a plan other than its best, by the toss of a coin. Regressing what
followed on those tosses gives each offer's effect, free of the bias of when it is chosen.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from components.orders import Order
from components.scenario import Level
from systems.bots import CREW
from systems.bots.plans import Plan, menu_of, total
from systems.bots.signs import Reading, Signs
from systems.bots.study import ANY, STARTING, Lessons, Study, Weighing
from systems.forks import share_of
from systems.match import Match
from systems.rulebook import Rulebook
from systems.training_network import Judge
from systems.view import View
from systems.workers import in_order

FIRST_SEED = 900_000_000
"""Far from the seeds that `simulate` is usually given."""
BATCH = 300
DARING = 0.3
"""How often a ship takes the other plan."""
FORESIGHT = 0.65
"""The share of each later round's surprise that is laid to a decision."""
CAUTION = 500.0
"""The ridge penalty: the variance of an outcome over that expected of a weight."""
MEMORY = 0.97
SMALLEST = 2e-4

Term = tuple[str, str]


class Toss(NamedTuple):
    round: int
    side: str
    contrast: dict[Term, float]


class Trial(NamedTuple):
    positions: list[list[tuple[str, Signs]]]
    tosses: list[Toss]
    share: float


class Regression:
    """The running sums of a ridge regression whose terms are not known in advance."""

    def __init__(self) -> None:
        self.terms = {(ANY, name): index for index, name in enumerate(STARTING)}
        self.squares, self.products = np.zeros((0, 0)), np.zeros(0)

    def add(self, rows: list[tuple[dict[Term, float], float]]) -> None:
        terms = self.terms
        places = [[terms.setdefault(term, len(terms)) for term in row] for row, _ in rows]
        more = len(terms) - len(self.products)
        self.squares = np.pad(self.squares, (0, more)) * MEMORY
        self.products = np.pad(self.products, (0, more)) * MEMORY
        for at, (row, gain) in zip(places, rows, strict=True):
            values = np.fromiter(row.values(), float)
            self.squares[np.ix_(at, at)] += np.outer(values, values)
            self.products[at] += values * gain

    def weights(self) -> dict[str, dict[str, float]]:
        prior = np.zeros(len(self.terms))
        prior[: len(STARTING)] = list(STARTING.values())
        ridge = self.squares + CAUTION * np.eye(len(prior))
        solved = np.linalg.solve(ridge, self.products + CAUTION * prior)
        found: dict[str, dict[str, float]] = {}
        for (group, name), weight in zip(self.terms, solved.tolist(), strict=True):
            if abs(weight) >= SMALLEST:
                found.setdefault(group, {})[name] = round(weight, 4)
        return found


def train(level: Level, games: int, jobs: int = 1) -> Iterator[Study]:
    """The study as it stands after each batch of games."""
    sides = [side.id for side in level.sides]
    study = {side: Lessons(unit, {ANY: dict(STARTING)}) for side, unit in _units(level).items()}
    judge, regressions = Judge(sides), {side: Regression() for side in sides}
    for first in range(FIRST_SEED, FIRST_SEED + games, BATCH):
        seeds = range(first, min(first + BATCH, FIRST_SEED + games))
        trials = list(in_order(partial(_trial, level, study), seeds, jobs))
        chances = judge.learn([(trial.positions, trial.share) for trial in trials])
        rows: dict[str, list[tuple[dict[Term, float], float]]] = {side: [] for side in sides}
        for trial, course in zip(trials, chances, strict=True):
            gains = _gains([*course, trial.share])
            for round, side, contrast in trial.tosses:
                rows[side].append((contrast, gains[round - 1] * (1 if side == sides[0] else -1)))
        for side in sides:
            regressions[side].add(rows[side])
            study[side] = Lessons(study[side].unit, regressions[side].weights(), *judge.of(side))
        yield study


def _gains(chances: list[float]) -> list[float]:
    gains = [0.0] * len(chances)
    for index in reversed(range(len(chances) - 1)):
        gains[index] = chances[index + 1] - chances[index] + FORESIGHT * gains[index + 1]
    return gains


def _units(level: Level) -> dict[str, float]:
    taken: dict[str, list[float]] = {side.id: [] for side in level.sides}

    def noting(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
        menu = menu_of(view, book, ship)
        plan = menu.best(menu.worths)
        taken[view.side_of(ship)] += [menu.offers[index].worth for index in plan]
        return menu.orders(plan)

    for seed in range(FIRST_SEED, FIRST_SEED + 10):
        match = Match(level, (CREW, CREW), seed)
        match.bots = dict.fromkeys(taken, noting)
        match.play_out()
    return {side: round(fmean(worths or [1.0]), 3) for side, worths in taken.items()}


def _trial(level: Level, study: Study, seed: int) -> Trial:
    """One side follows its lessons, and the other, in two games of three, is a captain."""
    match, tosses = Match(level, (CREW, CREW), seed), []
    captain = (*study, "")[seed % 3]

    def trying(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
        side, menu = view.side_of(ship), menu_of(view, book, ship)
        if not menu.offers:
            return []
        weighing = Weighing(Reading(view, book, level), menu, study[side])
        worths = weighing.worths()
        plan = weighing.favoured if side == captain else menu.best(worths)
        other = _other_plan(weighing, worths, plan, whim)
        if other == plan:
            return menu.orders(plan)
        dares = whim.random() < DARING
        contrast: dict[Term, float] = {}
        for index in sorted({*plan} ^ {*other}):
            weight = (dares - DARING) * (1 if index in other else -1)
            for group, signs in weighing.terms(index):
                for name, value in signs.items():
                    contrast[group, name] = contrast.get((group, name), 0.0) + weight * value
        tosses.append(Toss(view.round, side, {t: v for t, v in contrast.items() if abs(v) > 1e-9}))
        return menu.orders(other if dares else plan)

    match.bots = dict.fromkeys(study, trying)
    battle = match.battle
    positions: list[list[tuple[str, Signs]]] = []
    while battle.result is None:
        if len(positions) < battle.world.round:
            positions.append(Reading(battle.world, battle.book, level).pieces())
        match.tick()
    return Trial(positions, tosses, share_of(battle.result, level.sides[0].id))


def _other_plan(weighing: Weighing, worths: list[float], plan: Plan, whim: Random) -> Plan:
    """The better of two changes picked at random, as hopeless ones teach little."""
    menu, kinds, actions = weighing.menu, weighing.kinds, weighing.reading.book.actions
    places: dict[str, list[int]] = {}
    for index, offer in enumerate(menu.offers):
        if not (index in plan and actions[offer.action].setting):
            places.setdefault(kinds[index], []).append(index)
    groups = list(places.values())
    others = [menu.turned(worths, plan, whim.choice(whim.choice(groups))) for _ in groups[:2]]
    return max(others, key=lambda other: total(worths, other), default=plan)
