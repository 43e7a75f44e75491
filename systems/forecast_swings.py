"""How the chance of winning moved through a finished game, and whether orders or dice moved it.

Each round is played out twice from its true opening, with the same fresh dice: once by
captains, and once with the orders that were really given in it. The gap between the two is
the orders' doing, and the rest of the way to the next round's chance is the dice's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from components.record import Given, Record
from components.scenario import Level
from systems import codec
from systems.books import book_named
from systems.bots import CREW
from systems.forecast import crews
from systems.forks import Fork, share_of
from systems.replay import Replay


class Round(NamedTuple):
    """`captained` are the sides that a captain played, whose orders need not be repeated."""

    level: Level
    opening: bytes
    orders: Sequence[Given]
    captained: tuple[str, ...]


class Swing(NamedTuple):
    """A change in the first side's chance."""

    round: int
    cause: str
    change: float


class Course:
    """The first side's chances, as far as they have been sampled."""

    def __init__(self, record: Record) -> None:
        count = len(record.chapters)
        self.games = [0] * count
        self._plain, self._ordered = [0.0] * count, [0.0] * count
        result, side = record.result, record.level.sides[0].id
        self._end = None if result is None else share_of(result, side)

    def add(self, index: int, games: int, wins: tuple[float, float]) -> None:
        self.games[index] += games
        self._plain[index] += wins[0]
        self._ordered[index] += wins[1]

    @property
    def chances(self) -> list[float]:
        """As each round opened, and at the end of a finished game. Empty until all are sampled."""
        if not min(self.games):
            return []
        opened = [wins / games for wins, games in zip(self._plain, self.games, strict=True)]
        return opened if self._end is None else [*opened, self._end]

    def swings(self) -> list[Swing]:
        """For each round, the orders' and then the dice's. Together they are the whole change."""
        chances, found = self.chances, []
        for index in range(len(chances) - 1):
            ordered = self._ordered[index] / self.games[index]
            found.append(Swing(index + 1, "orders", ordered - chances[index]))
            found.append(Swing(index + 1, "dice", chances[index + 1] - ordered))
        return found


def rounds_of(replay: Replay) -> list[Round]:
    level, players = replay.record.level, replay.record.table.players
    captained = tuple(s.id for s, name in zip(level.sides, players, strict=True) if name == CREW)
    return [Round(level, one.opening, one.orders, captained) for one in replay.chapters]


def sample(round: Round, seeds: Sequence[int]) -> tuple[float, float]:
    """The first side's wins with captains throughout, and after the round's real orders."""
    level, side = round.level, round.level.sides[0].id
    start = codec.decode(round.opening, book_named(level.book))
    plain = ordered = 0.0
    for seed in seeds:
        captains = crews(level, (CREW, CREW), seed)
        fork = Fork(level, start, seed)
        fork.hand_over(fork.world.ships())
        share = share_of(fork.finish(captains), side)
        plain += share
        if len(round.captained) < len(level.sides):
            fork = Fork(level, start, seed)
            _repeat(fork, round, seed)
            share = share_of(fork.finish(captains), side)
        ordered += share
    return plain, ordered


def _repeat(fork: Fork, round: Round, seed: int) -> None:
    """With the round's own dice the orders would stay legal, but would bring their luck along."""
    world, number = fork.world, fork.world.round
    players = [CREW if side.id in round.captained else "idle" for side in round.level.sides]
    pilot = crews(round.level, players, seed)
    for side in round.captained:
        fork.hand_over(world.ships(side))
    while fork.result is None and world.round == number:
        for given in round.orders:
            if given.tick == world.tick and given.side not in round.captained:
                fork.submit(given.side, given.order)
        fork.step(pilot)
    fork.hand_over(world.ships())
