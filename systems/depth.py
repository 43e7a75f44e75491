"""Measures what each action is worth, by changing one captain's mind about it."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from components.component import Component
from components.orders import Order
from components.scenario import Level
from components.snapshot import Snapshot
from systems.battle import Battle
from systems.books import book_named
from systems.bots.plans import Menu, Plan, menu_of
from systems.forks import Fork, share_of
from systems.orders import due
from systems.simulation import Z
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
    fork = Fork(level, Battle(book_named(level.book), level, seed).snapshot(), seed)
    fork.hand_over(fork.world.ships())
    counts: dict[Choice, list[int]] = {}
    branches: dict[tuple[Choice, bool], Snapshot[Component]] = {}

    def noting(battle: Battle, ship: int) -> list[Order]:
        side = battle.world.side_of(ship)
        menu = menu_of(battle.view(side), battle.book, ship)
        plan = menu.best(menu.worths)
        used = {menu.offers[index].action for index in plan}
        for action in {offer.action for offer in menu.offers}:
            if action in only or not (only or battle.book.actions[action].setting):
                counts.setdefault((side, action), [0, 0])[action not in used] += 1
                branches.setdefault(((side, action), action not in used), before)
        return menu.orders(plan)

    while (result := fork.result) is None:
        if due(fork.world):
            before = fork.snapshot()
        fork.step(noting)

    def change(choice: Choice, forced: bool) -> float:
        if (choice, forced) not in branches:
            return 0.0
        other = Fork(level, branches[choice, forced], seed).finish(
            partial(stubborn, choice, forced)
        )
        return share_of(other, choice[0]) - share_of(result, choice[0])

    return {
        choice: Trial(taken, passed, change(choice, False), change(choice, True))
        for choice, (taken, passed) in counts.items()
    }


def stubborn(choice: Choice, forced: bool, battle: Battle, ship: int) -> list[Order]:
    """Captains, one of whom never takes an action, or takes it whenever it can."""
    side, action = battle.world.side_of(ship), choice[1]
    menu = menu_of(battle.view(side), battle.book, ship)
    if side != choice[0]:
        return menu.orders(menu.best(menu.worths))
    return menu.orders(_with(menu, action) if forced else menu.without(menu.worths, action))


def _with(menu: Menu, action: str) -> Plan:
    plan, worths = menu.best(menu.worths), menu.worths
    places = [index for index, offer in enumerate(menu.offers) if offer.action == action]
    if not places or set(places) & set(plan):
        return plan
    return menu.including(worths, max(places, key=worths.__getitem__))
