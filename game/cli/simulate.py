"""The `simulate` command."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from game.cli.arguments import SEED, LevelName, Options, Players, level_from, players_from
from game.cli.output import Json, console, print_json, show, table
from game.errors import UserError

if TYPE_CHECKING:
    from systems.simulation import Summary

MOST_JOBS = 61
"""All that Windows can wait on."""
Jobs = Annotated[
    int | None,
    Parameter(
        help="How many processes to use. By default, one for each core.",
        validator=Number(gte=1, lte=MOST_JOBS),
    ),
]


def jobs_from(jobs: int | None) -> int:
    return jobs or min(os.cpu_count() or 1, MOST_JOBS)


def simulate(
    level: LevelName,
    /,
    *,
    games: int = 100,
    players: Players = "captain,captain",
    seed: Annotated[int, SEED] = 0,
    jobs: Jobs = None,
    record: Path | None = None,
    chart: Path | None = None,
    option: Options = (),
    json: Json = False,
) -> None:
    """Play games with no window, and report who won and which rules came up.

    Args:
        games: How many games to play.
        record: A folder to write a replay of each game to.
        chart: A PNG file to draw the results in.
    """
    from rich.progress import MofNCompleteColumn, Progress

    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task("Playing", total=games)
    with bar:
        from levels.records import REPLAY, write_record
        from systems import simulation
        from systems.match import HUMAN

        loaded = level_from(level, option)
        playing = players_from(players, loaded)
        if HUMAN in playing:
            raise UserError("no human can play without a window; idle is one who touches nothing")
        if chart and chart.suffix.lower() != ".png":
            raise UserError(f"--chart takes a .png file, not {chart.name!r}")
        jobs, results = jobs_from(jobs), []

        def on_game(game: simulation.Game) -> None:
            if record and game.record:
                write_record(record / f"{game.seed}-{game.digest[:8]}{REPLAY}", game.record)
            if chart:
                results.append(game.result)
            bar.advance(task)

        try:
            summary = simulation.simulate(
                loaded, playing, games, seed, jobs, on_game, recorded=record is not None
            )
        except simulation.SimulationError as error:
            raise UserError(str(error)) from error
    if json:
        from msgspec import to_builtins

        intervals = {side: summary.interval(wins) for side, wins in summary.wins.items()}
        print_json(to_builtins(summary) | {"intervals": intervals})
    else:
        _report(loaded.title, playing, summary)
    if chart:
        from game.counsel.chart import write_chart

        write_chart(chart, loaded, playing, results)


def _report(title: str, players: tuple[str, ...], summary: "Summary") -> None:
    from systems.odds import percent

    games, rounds = summary.games, summary.rounds
    figures = ("Games", "Share", "95% interval")
    outcomes = table("Winner", *figures, figures=figures)
    winners = [f"{side} ({player})" for side, player in zip(summary.wins, players, strict=True)]
    for name, count in zip(
        (*winners, "draw"), (*summary.wins.values(), summary.draws), strict=True
    ):
        low, high = summary.interval(count)
        outcomes.add_row(
            name, f"{count:,}", percent(count / games), f"{percent(low)} to {percent(high)}"
        )
    rules = table("Rule", "Games", "Share", figures=figures)
    for rule, count in summary.rules.items():
        rules.add_row(rule, f"{count:,}", percent(count / games))
    show(
        rules,
        f"\n{title}: {games:,} played in {summary.seconds:.1f} s\n",
        outcomes,
        f"\nRounds: {rounds.min} to {rounds.max}, median {rounds.median:g}",
        f"Digest: {summary.digest}",
    )
