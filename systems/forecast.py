"""The chances of winning and of each ship's fate, from games imagined by one side."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from components.motion import Burn, Helm
from components.orders import Act, Order, Orders
from components.scenario import Level
from components.ship import Fate
from systems.battle import Battle
from systems.bots import BOTS, CREW, THINKER, Bot, admiral
from systems.forks import Fork, Known, Pilot, imagined, share_of
from systems.match import HUMAN

IN_PLAY = "still in play"

_STAND_INS: dict[str, Bot] = BOTS | {HUMAN: BOTS[CREW], THINKER: admiral.at_a_glance}


class Question(NamedTuple):
    """`players` are in the level's order of sides."""

    level: Level
    players: tuple[str, ...]
    side: str
    seen: Known


class Forecast(NamedTuple):
    """Of so many games: the side's wins, a draw being half, and how often each ship met a fate."""

    games: int = 0
    wins: float = 0.0
    fates: Mapping[tuple[int, str], int] = {}

    def plus(self, other: "Forecast") -> "Forecast":
        fates = Counter(self.fates) + Counter(other.fates)
        return Forecast(self.games + other.games, self.wins + other.wins, fates)

    def of(self, ship: int) -> list[tuple[str, int]]:
        """A ship's fates, likeliest first."""
        found = [(fate, count) for (one, fate), count in self.fates.items() if one == ship]
        return sorted(found, key=lambda pair: (-pair[1], pair[0]))


def foresee(question: Question, seeds: Iterable[int]) -> Forecast:
    """The side's orders stand for this round, and a burn until it ends. Crews fly on from there."""
    level, players, side, seen = question
    start, forecast = imagined(seen, level, side), Forecast()
    for seed in seeds:
        fork = Fork(level, start, seed)
        world, ships, pilot = fork.world, fork.world.ships(), crews(level, players, seed)
        while fork.result is None and world.round == seen.round:
            fork.step(pilot)
        fork.hand_over(world.ships())
        result = fork.finish(pilot)
        ends = [(ship, world.find(ship, Fate)) for ship in ships]
        fates = {(ship, fate.kind if fate else IN_PLAY): 1 for ship, fate in ends}
        forecast = forecast.plus(Forecast(1, share_of(result, side), fates))
    return forecast


def crews(level: Level, players: Sequence[str], seed: int) -> Pilot:
    """Flies the ships that are handed over, as their players would or as near as is affordable."""
    bots = {side.id: _STAND_INS.get(name) for side, name in zip(level.sides, players, strict=True)}
    whim = Random(seed)

    def pilot(battle: Battle, ship: int) -> list[Order]:
        world, book = battle.world, battle.book
        side, helm = world.side_of(ship), world.find(ship, Helm)
        bot = bots[side]
        if bot is None or not world.get(ship, Orders).delegated:
            return []
        orders = bot(battle.view(side), book, level, ship, whim)
        if helm and isinstance(helm.course, Burn) and helm.course.until > world.tick:
            return [
                o for o in orders if not (isinstance(o, Act) and book.actions[o.action].setting)
            ]
        return orders

    return pilot
