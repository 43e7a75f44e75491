"""Many seeded games over all levels and players. `python -m tests.soak GAMES FIRST_SEED JOBS`."""

import math
import sys
import traceback
from functools import cache
from random import Random

import msgspec

from components.events import Event
from components.orders import Points
from components.sheet import Frame
from levels.loader import level_ids, load_level
from systems import codec
from systems.data import rule
from systems.frames import frame_of
from systems.match import HUMAN, PLAYERS, Match
from systems.workers import in_order

COSTLY = {"fleet-action": 0.03, "admiral": 0.004}
"""How often these are drawn, against 1 for everything else."""

level_named = cache(load_level)


def stored(value, shape):
    """A value that does not decode again would make a save unreadable."""
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=shape) == value


def check(battle):
    frame, events = frame_of(battle, None), battle.take_events()
    stored(frame, Frame)
    stored(events, list[Event])
    snapshot = battle.snapshot()
    assert codec.decode(codec.encode(snapshot), battle.book) == snapshot
    assert all(not event.cue or event.cue in rule(event.rule).cues for event in events)
    assert all(0 <= points.left <= points.pool for _, points in battle.world.each(Points))
    for blip in frame.blips:
        assert math.isfinite(blip.motion.x + blip.motion.y + blip.motion.vx + blip.motion.vy)
        assert 0 <= blip.sheet.fitness <= 1, blip
        assert all(0 <= gauge.value <= gauge.maximum for gauge in blip.sheet.gauges), blip


def trouble(seed):
    """What went wrong in one game, if anything did."""
    chance = Random(seed)

    def draw(names):
        return chance.choices(names, [COSTLY.get(name, 1) for name in names])[0]

    name = draw(LEVELS)
    players = [draw([player for player in PLAYERS if player != HUMAN]) for _ in range(2)]
    try:
        match = Match(level_named(name), players, seed)
        battle = match.battle
        for _ in range(match.level.rounds * battle.book.ticks_per_round):
            match.tick()
            if battle.result or chance.random() < 0.01:
                check(battle)
            if battle.result:
                return ""
        raise AssertionError("it never ended")
    except Exception:
        return f"{name} --players {','.join(players)} --seed {seed}\n{traceback.format_exc(-3)}"


LEVELS = level_ids()

if __name__ == "__main__":
    games, first, jobs = map(int, sys.argv[1:])
    failures = 0
    for report in in_order(trouble, range(first, first + games), jobs):
        failures += bool(report)
        print(report, end="", flush=True)
    print(f"{games - failures} passed, {failures} failed")
    sys.exit(bool(failures))
