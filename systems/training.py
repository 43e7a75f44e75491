"""Finds a level's study by playing it: offline, and the only place where the bots use numpy.

Whole games teach the network that judges a position. At some turns the game also branches:
a few plans are tried with the same dice and judged, and a regression on the gaps between
them gives each offer's effect.
"""

from collections import Counter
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
from systems.bots.trials import trial
from systems.forks import Fork, share_of
from systems.match import Match
from systems.rulebook import Rulebook
from systems.training_network import Judge
from systems.view import View
from systems.workers import in_order

FIRST_SEED = 900_000_000
"""Far from the seeds that `simulate` is usually given."""
BATCH = 200
UNBRANCHED = 1000
"""These first games do not branch, as the network cannot judge yet."""
BRANCHINGS = 7.0
"""About how many of a game's turns branch."""
RIVALS = 3
HORIZON = 2
DARING = 0.08
"""How often a ship takes another plan for real, so that the network meets the results."""
CAUTION = 200.0
"""The ridge penalty: the variance of a gap over that expected of a weight."""
MEMORY = 0.96
SMALLEST = 2e-4

Term = tuple[str, str]
Row = tuple[dict[Term, float], float]
"""How one plan's signs exceed another's, and how its result did."""


class Played(NamedTuple):
    positions: list[list[tuple[str, Signs]]]
    rows: dict[str, list[Row]]
    share: float


class Regression:
    """The running sums of a ridge regression whose terms are not known in advance."""

    def __init__(self) -> None:
        self.terms = {(ANY, name): index for index, name in enumerate(STARTING)}
        self.squares, self.products = np.zeros((0, 0)), np.zeros(0)

    def add(self, rows: list[Row]) -> None:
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


class Student:
    def __init__(self, level: Level) -> None:
        self.level, self.games = level, 0
        units, self._turns = _survey(level)
        self.study = {side: Lessons(unit, {ANY: dict(STARTING)}) for side, unit in units.items()}
        self._judge = Judge(list(units))
        self._regressions = {side: Regression() for side in units}

    def learn(self, games: int, jobs: int = 1) -> None:
        """Play a batch of games with the study as it stands, and revise it."""
        seeds = range(FIRST_SEED + self.games, FIRST_SEED + self.games + games)
        branching = BRANCHINGS / self._turns * (self.games >= UNBRANCHED)
        played = list(in_order(partial(_play, self.level, self.study, branching), seeds, jobs))
        self.games += games
        self._judge.learn([(game.positions, game.share) for game in played])
        for side, regression in self._regressions.items():
            regression.add([row for game in played for row in game.rows[side]])
            unit = self.study[side].unit
            self.study[side] = Lessons(unit, regression.weights(), *self._judge.of(side))


def _survey(level: Level) -> tuple[dict[str, float], float]:
    """The usual worth of what each side's captain takes, and the turns in a game."""
    turns = []
    taken: dict[str, list[float]] = {side.id: [] for side in level.sides}

    def noting(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
        menu = menu_of(view, book, ship)
        plan = menu.best(menu.worths)
        taken[view.side_of(ship)] += [menu.offers[index].worth for index in plan]
        turns.append(ship)
        return menu.orders(plan)

    for seed in range(FIRST_SEED, FIRST_SEED + 10):
        match = Match(level, (CREW, CREW), seed)
        match.bots = dict.fromkeys(taken, noting)
        match.play_out()
    units = {side: round(fmean(worths or [1.0]), 3) for side, worths in taken.items()}
    return units, max(1, len(turns)) / 10


def _play(level: Level, study: Study, branching: float, seed: int) -> Played:
    """In two games of three, one side is a captain. The others follow their lessons."""
    match = Match(level, (CREW, CREW), seed)
    battle, captain = match.battle, (*study, "")[seed % 3]
    rows: dict[str, list[Row]] = {side: [] for side in study}

    def trying(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
        side, menu = view.side_of(ship), menu_of(view, book, ship)
        branches, dares = whim.random() < branching, whim.random() < DARING
        if (side == captain or not branching) and not (branches or dares):
            return menu.orders(menu.best(menu.worths))
        weighing = Weighing(Reading(view, book, level), menu, study[side])
        worths = weighing.worths()
        plan = menu.best(worths)
        if branches:
            others = [_other_plan(weighing, worths, plan, whim) for _ in range(RIVALS)]
            plans = list(dict.fromkeys([plan, *others, weighing.favoured]))[: 1 + RIVALS]
            start, dice = battle.snapshot(), whim.getrandbits(30)
            results = [
                trial(Fork(level, start, dice), menu, one, study, HORIZON)
                for one in plans * (len(plans) > 1)
            ]
            rows[side] += _rows(weighing, plans, results)
        if dares:
            return menu.orders(_other_plan(weighing, worths, plan, whim))
        return menu.orders(weighing.favoured if side == captain else plan)

    match.bots = dict.fromkeys(study, trying)
    positions: list[list[tuple[str, Signs]]] = []
    while battle.result is None:
        if len(positions) < battle.world.round:
            positions.append(Reading(battle.world, battle.book, level).pieces())
        match.tick()
    return Played(positions, rows, share_of(battle.result, level.sides[0].id))


def _rows(weighing: Weighing, plans: list[Plan], results: list[float]) -> Iterator[Row]:
    """Each plan against the mean of them all."""
    shares = Counter(index for plan in plans for index in plan)
    terms = {i: weighing.terms(i) for i, count in shares.items() if count < len(plans)}
    for plan, result in zip(plans, results, strict=False):
        contrast: dict[Term, float] = {}
        for index, groups in terms.items():
            weight = (index in plan) - shares[index] / len(plans)
            for group, signs in groups:
                for name, value in signs.items():
                    contrast[group, name] = contrast.get((group, name), 0.0) + weight * value
        yield {t: v for t, v in contrast.items() if abs(v) > 1e-9}, result - fmean(results)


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
