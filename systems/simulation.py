"""Plays many games with no screen, on several cores, and sums them up."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from hashlib import sha256
from math import sqrt
from statistics import NormalDist, median
from time import perf_counter

from msgspec import Struct

from components.events import Event, Rolled
from components.record import Record, Table
from components.rolls import Check, Contest, Modifier, Roll
from components.scenario import Level, Result
from systems import codec
from systems.match import Match
from systems.recorder import Recorder
from systems.workers import WorkerLost, in_order

MOST_GAMES = 1_000_000
Z = NormalDist().inv_cdf(0.975)


class SimulationError(Exception):
    """The games could not be played. The message names the cause."""


class Game(Struct, frozen=True):
    """One finished game. A `Match` with its seed plays it again."""

    seed: int
    result: Result
    rules: frozenset[str]
    digest: str
    record: Record | None = None


class Rounds(Struct, frozen=True):
    min: int
    median: float
    max: int


class Summary(Struct, frozen=True):
    games: int
    wins: dict[str, int]
    """By side, in the level's order."""
    draws: int
    rounds: Rounds
    rules: dict[str, int]
    """The number of games in which each rule came up, as an event or as a modifier."""
    digest: str
    seconds: float

    def interval(self, count: int) -> tuple[float, float]:
        return wilson(count, self.games)


def wilson(count: float, games: int) -> tuple[float, float]:
    """The Wilson 95% interval for the chance of something seen in `count` of the games."""
    centre, scale = count + Z * Z / 2, games + Z * Z
    reach = Z * sqrt(count * (games - count) / games + Z * Z / 4)
    return (
        (centre - reach) / scale if count else 0.0,
        (centre + reach) / scale if count < games else 1.0,
    )


def seeds_of(seed: int, games: int) -> range:
    """Runs with different seeds share no game."""
    return range(seed * MOST_GAMES, seed * MOST_GAMES + games)


def simulate(
    level: Level,
    players: Sequence[str],
    games: int,
    seed: int = 0,
    jobs: int = 1,
    on_game: Callable[[Game], object] | None = None,
    *,
    recorded: bool = False,
) -> Summary:
    """`on_game` hears of each game in order, and can stop the run by raising.

    One job plays in this process, so from a thread ask for two or more games and jobs.
    """
    if not 1 <= games <= MOST_GAMES:
        raise SimulationError(f"the number of games must be from 1 to {MOST_GAMES:,}")
    started = perf_counter()
    seeds = seeds_of(seed, games)
    winners: Counter[str | None] = Counter()
    rules: Counter[str] = Counter()
    lengths, digest = [], sha256()
    try:
        play = partial(play_game, level, tuple(players), recorded=recorded)
        with closing(in_order(play, seeds, jobs)) as played:
            for game in played:
                winners[game.result.winner] += 1
                rules.update(game.rules)
                lengths.append(game.result.rounds)
                digest.update(game.digest.encode())
                if on_game:
                    on_game(game)
    except WorkerLost as error:
        raise SimulationError(
            f"a worker process died after {len(lengths):,} of {games:,} games"
        ) from error
    return Summary(
        games,
        {side.id: winners[side.id] for side in level.sides},
        winners[None],
        Rounds(min(lengths), median(lengths), max(lengths)),
        dict(sorted(rules.items())),
        digest.hexdigest(),
        perf_counter() - started,
    )


def play_game(level: Level, players: Sequence[str], seed: int, *, recorded: bool = False) -> Game:
    match = Match(level, players, seed)
    recorder = Recorder(match) if recorded else None
    while recorder and match.battle.result is None:
        match.tick()
        recorder.capture()
    result = match.play_out()
    events = recorder.events if recorder else match.battle.take_events()
    rules = frozenset(rule for event in events for rule in _rules_in(event))
    record = recorder.record(Table(players=(players[0], players[1]))) if recorder else None
    return Game(seed, result, rules, codec.digest(match.battle.snapshot()), record)


def _rules_in(event: Event) -> Iterator[str]:
    yield event.rule
    if isinstance(event, Rolled):
        for modifier in _modifiers(event.roll):
            if modifier.value or modifier.kind in ("advantage", "disadvantage"):
                yield modifier.rule


def _modifiers(roll: Roll) -> tuple[Modifier, ...]:
    if isinstance(roll, Contest):
        return roll.ours.modifiers + roll.theirs.modifiers
    return roll.modifiers + roll.difficulty if isinstance(roll, Check) else roll.modifiers
