"""The engine with no window: how a round's cost grows with the fleets, and exact odds."""

from importlib import import_module
from math import isclose
from statistics import median
from time import thread_time

from msgspec.structs import replace

from components.rolls import Amount, Check, Modifier, Strike
from components.scenario import Level, Placement
from game.bench.figures import Figure
from levels.loader import load_level
from systems import distribution, notation, odds
from systems.match import Match

ROUNDS = 8
SEEDS = 3
APART = 90.0
"""Map units between the copies of a ship."""
MISSILES, BONUS, ARMOUR, HARDNESS = 12, 7, 15, 9
REPEATS = 9


def scaling() -> list[Figure]:
    level = load_level("into-the-sun")
    small, large = _copied(level, 1), _copied(level, 10)
    _round_cost(large, SEEDS)
    pairs = [(_round_cost(small, seed), _round_cost(large, seed)) for seed in range(SEEDS)]
    few, many = (sum(costs) / SEEDS for costs in zip(*pairs, strict=True))
    ships = sum(len(side.ships) for side in level.sides)
    return [
        Figure(f"a round of {ships} ships", few, "ms"),
        Figure(f"a round of {10 * ships} ships", many, "ms"),
        Figure("ten times the ships", many / few, "times", most=15),
    ]


def salvo() -> list[Figure]:
    try:
        icepool = import_module("icepool")
    except ImportError:
        icepool = None
    ours, theirs = [], []
    for _ in range(REPEATS):
        _forget(odds, distribution, notation)
        started = thread_time()
        mean = odds.damage(_salvo()).mean
        ours.append(1000 * (thread_time() - started))
        if icepool:
            started = thread_time()
            # Fresh dice, since icepool keeps the sums of those it has seen.
            d12, d20 = (icepool.Die(range(1, sides + 1)) for sides in (12, 20))
            shot = (d20 + BONUS >= ARMOUR).if_else((6 @ d12 - HARDNESS).clip(0, None), 0)
            whole = MISSILES @ shot
            theirs.append(1000 * (thread_time() - started))
            assert isclose(mean, whole.mean())
    return [
        Figure("ours", median(ours), "ms"),
        Figure("icepool", median(theirs) if theirs else None, "ms"),
        Figure("faster by", median(theirs) / median(ours) if theirs else None, "times", least=50),
    ]


def _salvo() -> Strike:
    hit = Check("attack", "1d20", (Modifier("bonus", BONUS),), ARMOUR)
    damage = Amount("damage", "6d12", (Modifier("hardness", -HARDNESS),), floor=0)
    return Strike(hit, damage, shots=MISSILES)


def _forget(*modules: object) -> None:
    for module in modules:
        for member in vars(module).values():
            if hasattr(member, "cache_clear"):
                member.cache_clear()


def _copied(level: Level, copies: int) -> Level:
    """Each ship so many times, in line abreast. Nobody can win early."""

    def copy(ship: Placement, number: int) -> Placement:
        x, y = ship.position
        name = f"{ship.name} {number}" if number else ship.name
        return replace(ship, name=name, position=(x + number * APART, y))

    first, second = (
        replace(
            side,
            ships=tuple(copy(ship, number) for number in range(copies) for ship in side.ships),
            goal=replace(side.goal, needed=None),
        )
        for side in level.sides
    )
    return replace(level, sides=(first, second))


def _round_cost(level: Level, seed: int) -> float:
    match, started = Match(level, ("captain", "captain"), seed), thread_time()
    world = match.battle.world
    while world.round <= ROUNDS and not match.battle.result:
        match.tick()
    return 1000 * (thread_time() - started) * world.ticks_per_round / world.tick
