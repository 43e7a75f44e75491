"""What a long sitting costs: starting levels, loading, seeking and memory."""

import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from statistics import median
from time import perf_counter

from components.record import Table
from game import routes
from game.app import FRAME_RATE
from game.archive import opened
from game.bench.figures import Figure
from game.bench.seat import Seat
from game.scenes.playback import Playback
from levels.loader import load_level

LEVELS = ("into-the-sun", "fleet-action")
BATTLES = 20
LONG_FRAME = 0.25


def waits() -> list[Figure]:
    """Each is timed until its first frame has been drawn."""
    with closing(Seat()) as seat:
        app = seat.app

        def until_drawn(action: Callable[[], object]) -> float:
            started = perf_counter()
            action()
            seat.wait()
            return 1000 * (perf_counter() - started)

        def begin(level: str) -> None:
            routes.begin(app, load_level(level), Table(players=("human", "captain")), 0)

        figures = []
        for level in LEVELS:
            routes.title(app)
            seat.wait(2 * FRAME_RATE)
            took = until_drawn(partial(begin, level))
            figures.append(Figure(f"starting {level}", took, "ms", most=300))
        combat = seat.fight(LEVELS[0])
        for number in seat.play_out(combat, LONG_FRAME):
            if number % 20 == 0:
                seat.press("f5")
        routes.title(app)
        load = until_drawn(partial(routes.resume, app, app.archive.paths("saves")[0]))
        record = opened(app.archive.paths("replays")[0]).record
        assert record is not None
        watch = until_drawn(partial(routes.watch, app, record))
        playback = app.scenes[-1]
        assert isinstance(playback, Playback)
        ticks = [record.tick * (7 * n % 20) // 20 for n in range(20)]
        seeks = [until_drawn(partial(playback.seek, tick)) for tick in ticks]
    return [
        *figures,
        Figure("loading a late save", load, "ms", most=100),
        Figure("opening a replay", watch, "ms", most=100),
        Figure("seeking: median", median(seeks), "ms"),
        Figure("seeking: slowest", max(seeks), "ms", most=100),
    ]


def memory() -> list[Figure]:
    """Battles with different seeds, every fifth a fleet action, at four frames a second."""
    peaks = []
    with closing(Seat()) as seat:
        for seed in range(BATTLES):
            for _ in seat.play_out(seat.fight(LEVELS[seed % 5 == 4], seed), LONG_FRAME):
                seat.costs.clear()
            peaks.append(_peak_memory())
    first, half, last = peaks[0], peaks[BATTLES // 2 - 1], peaks[-1]
    return [
        Figure("peak in the first battle", first, "MiB", most=200),
        Figure(f"peak over {BATTLES} battles", last, "MiB", most=200),
        Figure("growth over the last ten", last and half and last - half, "MiB", most=5),
    ]


def _peak_memory() -> float | None:
    if sys.platform == "win32":
        return None
    from resource import RUSAGE_SELF, getrusage

    return getrusage(RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
