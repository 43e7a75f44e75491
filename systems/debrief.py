"""What can be said of a game afterwards: its big moments, its course and each side's luck."""

from collections.abc import Mapping, Sequence
from math import fsum, sqrt
from statistics import NormalDist
from typing import NamedTuple

from components.events import Event, Rolled
from components.rolls import Amount, Check, Contest
from components.scenario import Level, Result
from components.sheet import Frame
from components.ship import Identity
from systems import odds
from systems.data import rule
from systems.replay import Replay


class Luck(NamedTuple):
    """`percentile` is the share of games with the same rolls in which the dice would do worse."""

    rolls: int
    rolled: int
    expected: float
    percentile: float


def cast_of(replay: Replay) -> dict[int, Identity]:
    return {blip.id: blip.identity for still in replay.stills for blip in still.frame.blips}


def is_big(event: Event) -> bool:
    cue = rule(event.rule).cues.get(event.cue)
    return cue is not None and bool(cue.banner)


def strength(frame: Frame, side: str, ships: int) -> float:
    """The mean fitness of a side's ships, those that have left play counting as nothing."""
    afloat = [b for b in frame.blips if b.identity.kind == "ship" and b.identity.side == side]
    return fsum(blip.sheet.fitness for blip in afloat if not blip.fate) / ships


def check_luck(events: Sequence[Event], cast: Mapping[int, Identity], side: str) -> Luck:
    """Checks and contests passed. The percentile is exact, with ties counted as half."""
    spread, passed, chances = [1.0], 0, []
    for event in _rolled_by(events, cast, side):
        if isinstance(event.roll, Check | Contest):
            p = odds.chance(event.roll)
            chances.append(p)
            passed += bool(event.outcome.success)
            pairs = zip([*spread, 0.0], [0.0, *spread], strict=True)
            spread = [stays * (1 - p) + rises * p for stays, rises in pairs]
    return Luck(len(chances), passed, fsum(chances), fsum(spread[:passed]) + spread[passed] / 2)


def damage_luck(events: Sequence[Event], cast: Mapping[int, Identity], side: str) -> Luck:
    """Amounts rolled against the enemy. The percentile is by the normal approximation."""
    thrown = [
        (event.outcome.total, odds.totals(event.roll))
        for event in _rolled_by(events, cast, side)
        if isinstance(event.roll, Amount) and event.target and _side_of(event.target, cast) != side
    ]
    rolled, expected = sum(total for total, _ in thrown), fsum(d.mean for _, d in thrown)
    variance = fsum(float((d.totals - d.mean) ** 2 @ d.shares) for _, d in thrown)
    percentile = NormalDist(expected, sqrt(variance)).cdf(rolled) if variance > 1e-9 else 0.5
    return Luck(len(thrown), rolled, expected, percentile)


def reason_for(level: Level, result: Result) -> str:
    """Why the battle went as it did, in a sentence."""
    tally = ", ".join(
        f"{score}{f' of {side.goal.needed}' if side.goal.needed else ''} {side.goal.label}"
        for side, score in zip(level.sides, result.scores, strict=True)
        if result.reason != "goal" or side.id == result.winner
    )
    why = {
        "goal": "The goal was reached",
        "last standing": "Only one side had ships left",
        "score": "The higher count won",
        "held": "The other side had fallen short",
        "draw": "Neither side was ahead",
    }[result.reason]
    return f"{why} after round {result.rounds}: {tally}."


def margin(level: Level, result: Result, index: int) -> tuple[int, int, int]:
    """How well a side did, for comparing games: its win, its lead, and how soon it was over."""
    won = 0 if result.winner is None else 1 if result.winner == level.sides[index].id else -1
    return won, result.scores[index] - result.scores[1 - index], -won * result.rounds


def _side_of(entity: int | None, cast: Mapping[int, Identity]) -> str:
    who = cast.get(entity or 0)
    return who.side if who else ""


def _rolled_by(events: Sequence[Event], cast: Mapping[int, Identity], side: str) -> list[Rolled]:
    return [
        event
        for event in events
        if isinstance(event, Rolled) and _side_of(event.subject, cast) == side
    ]
