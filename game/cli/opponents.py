"""The commands that measure and teach the computer's players: `depth`, `calibrate` and `study`."""

from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from game.cli.arguments import SEED, LevelName, level_from
from game.cli.output import show, table
from game.cli.simulate import Jobs, jobs_from
from levels.names import spelled

Count = Annotated[int, Parameter(validator=Number(gte=1, lte=1_000_000))]


def depth(
    level: LevelName,
    /,
    *,
    games: Count = 200,
    action: Annotated[tuple[str, ...], Parameter(show_default=False)] = (),
    seed: Annotated[int, SEED] = 0,
    jobs: Jobs = None,
) -> None:
    """Measure each action, by making one of two captains never take it, and always take it.

    Args:
        games: How many games to play each way.
        action: Measure only this action. Repeatable.
    """
    from systems import depth as measure
    from systems.books import book_named
    from systems.simulation import seeds_of

    loaded = level_from(level, ())
    only = [spelled(name, book_named(loaded.book).actions, "action") for name in action]
    figures = ("Taken", "Never", "Always")
    rows = table("Side", "Action", *figures, figures=figures)
    for one in measure.depth(loaded, seeds_of(seed, games), jobs_from(jobs), only):
        changes = [f"{100 * mean:+.1f} ±{100 * reach:.1f}" for mean, reach in one[3:]]
        rows.add_row(one.side, one.action, f"{one.used:.0%}", *changes)
    show(
        rows,
        "\nTaken: of the turns on which it was possible. Never and Always: the change in the "
        f"side's wins, in points, with its 95% interval over {games:,} paired games.",
    )


def calibrate(
    level: LevelName,
    /,
    *,
    games: Count = 200,
    trials: Count = 40,
    seed: Annotated[int, SEED] = 0,
    jobs: Jobs = None,
) -> None:
    """Compare forecasts with what then happens, in games between captains.

    Args:
        games: How many games to play. Each is forecast once, in a round picked at random.
        trials: How many imagined games make a forecast.
    """
    from functools import partial

    from systems.forecast_calibration import TENTHS, by_tenth, claims
    from systems.simulation import seeds_of, wilson
    from systems.workers import in_order

    work = partial(claims, level_from(level, ()), trials)
    found = [one for game in in_order(work, seeds_of(seed, games), jobs_from(jobs)) for one in game]
    figures = ("Forecast", "Times", "Happened", "95% interval")
    rows = table(*figures, figures=figures)
    for tenth, made in by_tenth(found).items():
        happened = sum(claim.happened for claim in made)
        interval = "{:.0%} to {:.0%}".format(*wilson(happened, len(made)))
        rows.add_row(
            f"{tenth / TENTHS:.0%}", f"{len(made):,}", f"{happened / len(made):.0%}", interval
        )
    show(rows)


def study(level: LevelName, /, *, games: Count = 3000, jobs: Jobs = None) -> None:
    """Have the admiral learn a level by playing it, and keep what it learns with the game's data.

    Args:
        games: How many games to learn from.
    """
    from levels.folders import write_atomically
    from systems.bots.study import path_of, written
    from systems.training import BATCH, Student

    student = Student(level_from(level, ()))
    while student.games < games:
        student.learn(min(BATCH, games - student.games), jobs_from(jobs))
        write_atomically(path := path_of(student.level), written(student.study))
        show(f"{student.games:,} games: wrote {path}", wrap=False)
