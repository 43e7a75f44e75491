"""The `bench` command."""

import sys
from typing import TYPE_CHECKING

from game.cli.output import Json, print_json, show, table
from levels.names import spelled

if TYPE_CHECKING:
    from game.bench.figures import Figure

PEERS = (
    "Some figures could not be taken. The comparisons need: "
    "pip install icepool, and pip install --no-deps pyspacewar==1.2.0"
)


def bench(*names: str, json: Json = False) -> None:
    """Measure the game's speed against its targets, with no window. All of it takes minutes.

    Args:
        names: Any of into-the-sun, fleet-action, camera, screens, start, waits, memory,
            simulate, scaling and odds. By default, all.
    """
    from msgspec import to_builtins

    from game.bench.suite import BENCHMARKS, measure

    results = {}
    for name in [spelled(name, BENCHMARKS, "benchmark") for name in names] or BENCHMARKS:
        results[name] = measure(name)
        if not json:
            _report(name, results[name])
    if json:
        print_json(
            {
                name: [to_builtins(figure) | {"met": figure.met} for figure in figures]
                for name, figures in results.items()
            }
        )
    if any(figure.value is None for figures in results.values() for figure in figures):
        print(PEERS, file=sys.stderr)


def _report(name: str, figures: "list[Figure]") -> None:
    rows = table(name, "Measured", "", "Target", "", figures=("Measured",))
    for figure in figures:
        value, most, least = figure.value, figure.most, figure.least
        rows.add_row(
            figure.name,
            "not taken" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.3g}",
            figure.unit,
            f"at most {most:g}" if most else f"at least {least:g}" if least else "",
            {True: "met", False: "MISSED", None: ""}[figure.met],
        )
    show(rows, "")
    sys.stdout.flush()
