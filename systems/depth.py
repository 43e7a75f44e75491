"""Measures what each action is worth, by changing one captain's mind about it."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from components.orders import Order
from components.scenario import Level
from systems.books import book_named
from systems.bots import CREW
from systems.bots.plans import Menu, Plan, menu_of
from systems.forks import share_of
from systems.match import Match
from systems.rulebook import Rulebook
from systems.simulation import Z
from systems.view import View
from systems.workers import in_order

Choice = tuple[str, str]
"""A side and an action."""


class Change(NamedTuple):
    """In the side's chance of winning, with the half-width of its 95% interval."""

    mean: float
    reach: float


class Worth(NamedTuple):
    """`used` is the share of the turns on which it was possible that a captain took it."""

    side: str
    action: str
    used: float
    never: Change
    always: Change


class Trial(NamedTuple):
    taken: int
    passed: int
    never: float
    always: float


def depth(
    level: Level, seeds: Sequence[int], jobs: int = 1, only: Sequence[str] = ()
) -> Iterator[Worth]:
    """Every game is played as it is, and again without each action and with it forced."""
    games = list(in_order(partial(_trials, level, tuple(only)), seeds, jobs))
    for side in level.sides:
        for action in book_named(level.book).actions:
            trials = [game.get((side.id, action), Trial(0, 0, 0.0, 0.0)) for game in games]
            taken, passed, never, always = zip(*trials, strict=True)
            if chances := sum(taken) + sum(passed):
                yield Worth(side.id, action, sum(taken) / chances, _change(never), _change(always))


def _change(gaps: Sequence[float]) -> Change:
    return Change(fmean(gaps), Z * pstdev(gaps) / sqrt(len(gaps)))


def _trials(level: Level, only: tuple[str, ...], seed: int) -> dict[Choice, Trial]:
    """A changed game is the same up to the first turn that differs, so it starts from there."""
    match = Match(level, (CREW, CREW), seed)
    counts: dict[Choice, list[int]] = {}
    branches = {}

    def noting(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
        menu = menu_of(view, book, ship)
        plan = menu.best(menu.worths)
        used = {menu.offers[index].action for index in plan}
        for action in {offer.action for offer in menu.offers}:
            if action in only or not (only or book.actions[action].setting):
                choice, passed = (view.side_of(ship), action), action not in used
                counts.setdefault(choice, [0, 0])[passed] += 1
                branches.setdefault((choice, passed), before)
        return menu.orders(plan)

    match.bots = dict.fromkeys(match.bots, noting)
    while (result := match.battle.result) is None:
        if match.deciding():
            before = match.battle.snapshot()
        match.tick()

    def change(choice: Choice, forced: bool) -> float:
        if (choice, forced) not in branches:
            return 0.0
        (side, action), other = choice, Match(level, (CREW, CREW), seed, branches[choice, forced])
        other.bots[side] = partial(_stubborn, action, forced)
        return share_of(other.play_out(), side) - share_of(result, side)

    return {
        choice: Trial(taken, passed, change(choice, False), change(choice, True))
        for choice, (taken, passed) in counts.items()
    }


def _stubborn(
    action: str, forced: bool, view: View, book: Rulebook, level: Level, ship: int, whim: Random
) -> list[Order]:
    menu = menu_of(view, book, ship)
    return menu.orders(_with(menu, action) if forced else menu.without(menu.worths, action))


def _with(menu: Menu, action: str) -> Plan:
    plan, worths = menu.best(menu.worths), menu.worths
    places = [index for index, offer in enumerate(menu.offers) if offer.action == action]
    if not places or set(places) & set(plan):
        return plan
    return menu.including(worths, max(places, key=worths.__getitem__))
