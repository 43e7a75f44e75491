"""An officer who looks ahead: tries a few plans in imagined battles, and takes the best.

A handful of trials is noisy, so they only move an opinion that starts from the level's study,
or from the captain's worths where there is none.
"""

from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from components.orders import Order
from components.scenario import Level
from systems.bots.plans import Menu, Plan, menu_of, total
from systems.bots.signs import Reading
from systems.bots.study import STARTING, Weighing, study_of
from systems.bots.trials import trial
from systems.forks import Fork, imagined, known
from systems.rulebook import Rulebook
from systems.view import View

BUDGET = 20_000
"""The ticks that a side may simulate in a round, each counted once for every ship in play."""
RIVALS = 5
"""The other plans that are tried against the first choice."""
FEWEST_TRIALS = 2
HORIZON = 2
"""A trial ends when this many rounds have closed."""
CONFIDENCE = 6.0
"""An opinion counts for as much as this many trials."""
TRIFLE = 0.004
"""A doubt smaller than this, as a chance of winning, is not worth more trials."""


class Verdict(NamedTuple):
    """`gain` is the chance of winning that the plan is thought to add over `rival`."""

    menu: Menu
    plan: Plan
    rival: Plan | None
    gain: float
    ticks: int
    """The work done, in the budget's units."""


def decide(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
    budget = BUDGET // len(view.ships(view.side_of(ship)))
    verdict = deliberate(view, book, level, ship, int(whim.random() * 2**30), budget)
    return verdict.menu.orders(verdict.plan)


def at_a_glance(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
    """The admiral's first choice, untried."""
    menu, worths = _opinion(view, book, level, ship)
    return menu.orders(menu.best(worths))


def deliberate(
    view: View, book: Rulebook, level: Level, ship: int, seed: int, budget: int
) -> Verdict:
    menu, worths = _opinion(view, book, level, ship)
    first, side = menu.best(worths), view.side_of(ship)
    cost = (HORIZON * view.ticks_per_round - view.moment) * max(len(view.ships()), 2)
    rivals = _rivals(menu, worths, first)[: max(1, budget // cost // FEWEST_TRIALS - 1)]
    opinions = {plan: total(worths, plan) - total(worths, first) for plan in rivals}
    gaps: dict[Plan, list[float]] = {plan: [] for plan in rivals}
    spent = 0
    if rivals and budget >= 2 * FEWEST_TRIALS * cost:
        start, study = imagined(known(view, book), level, side), study_of(level)
        while rivals and spent + cost * (len(rivals) + 1) <= budget:
            spent, seed = spent + cost * (len(rivals) + 1), seed + 1
            base = trial(Fork(level, start, seed), menu, first, study, HORIZON)
            for plan in rivals:
                gaps[plan].append(
                    trial(Fork(level, start, seed), menu, plan, study, HORIZON) - base
                )
            rivals = [plan for plan in rivals if _in_doubt(opinions[plan], gaps[plan])]
    leads = {first: 0.0} | {plan: _lead(opinions[plan], gaps[plan]) for plan in gaps}
    # The best of several noisy leads is mostly luck, so a rival must win by more than its doubt.
    doubts = {plan: _doubt(opinions[plan], gaps[plan]) for plan in gaps}
    best, *rest = sorted(leads, key=lambda plan: doubts.get(plan, 0.0) - leads[plan])
    rival = rest[0] if rest else None
    gain = 0.0 if rival is None else max(0.0, leads[best] - leads[rival])
    return Verdict(menu, best, rival, gain, spent)


def _opinion(view: View, book: Rulebook, level: Level, ship: int) -> tuple[Menu, list[float]]:
    """The offers, and what each is thought to add to the chance of winning."""
    menu = menu_of(view, book, ship)
    if study := study_of(level):
        lessons = study[view.side_of(ship)]
        return menu, Weighing(Reading(view, book, level), menu, lessons).worths()
    # A power of two scales exactly, so that the first choice is the captain's.
    scale, most = 1.0, max(menu.worths, default=0.0)
    while most * scale > 4 * STARTING["worth"]:
        scale /= 2
    return menu, [worth * scale for worth in menu.worths]


def _rivals(menu: Menu, worths: list[float], first: Plan) -> list[Plan]:
    """The most promising plans that differ in kind: one for each action and target."""
    best: dict[tuple[str, int | None], int] = {}
    for index in sorted(range(len(worths)), key=lambda index: (index not in first, -worths[index])):
        best.setdefault((menu.offers[index].action, menu.offers[index].target), index)
    plans = [menu.best(menu.worths), *(menu.turned(worths, first, at) for at in best.values())]
    distinct = {tuple(menu.orders(first)): first}
    for plan in sorted(plans, key=lambda plan: -total(worths, plan)):
        distinct.setdefault(tuple(menu.orders(plan)), plan)
    return list(distinct.values())[1 : 1 + RIVALS]


def _lead(opinion: float, gaps: list[float]) -> float:
    return (CONFIDENCE * opinion + fsum(gaps)) / (CONFIDENCE + len(gaps))


def _doubt(opinion: float, gaps: list[float]) -> float:
    """The standard error of a plan's lead."""
    spread = fsum([(gap - opinion) * (gap - opinion) for gap in gaps]) / max(1, len(gaps))
    return sqrt(spread / (CONFIDENCE + len(gaps)))


def _in_doubt(opinion: float, gaps: list[float]) -> bool:
    """Whether more trials could well change the verdict on a plan, by enough to matter."""
    doubt = _doubt(opinion, gaps)
    return len(gaps) < FEWEST_TRIALS or (doubt > TRIFLE and _lead(opinion, gaps) > -doubt / 2)
