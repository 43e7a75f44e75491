"""The `odds` command."""

from itertools import pairwise
from math import ceil, fsum
from typing import Annotated

from cyclopts import Parameter

from game.cli.output import Json, print_json, show, table
from game.errors import UserError
from systems.notation import parse, written

MOST_ROWS = 40
BAR_WIDTH = 40
FAINTEST = 1e-5
"""Totals at either end that are this much rarer than the commonest share the end rows."""


def odds(
    *expression: Annotated[str, Parameter(allow_leading_hyphen=True)], json: Json = False
) -> None:
    """Work out the exact odds of some dice, with a histogram.

    Args:
        expression: Dice notation, such as 6d12, 2d20kh1+5 or '6d10!>=8'.
    """
    if not expression:
        raise UserError("odds needs some dice, as in: odds 2d6+1")
    dice = parse(" ".join(expression))

    from systems.distribution import distribution_of

    spread = distribution_of(dice)
    if json:
        print_json({"mean": spread.mean, "distribution": dict(spread.items())})
        return

    from rich.bar import Bar

    bins = _binned(spread.items())
    tallest = max(share for _, share in bins)
    rows = table("Total", "Chance", "At least", "", figures=("Total", "Chance", "At least"))
    for index, (label, share) in enumerate(bins):
        at_least = fsum(later for _, later in bins[index:])
        rows.add_row(
            label,
            _percent(share, certain=len(bins) == 1),
            _percent(at_least, certain=index == 0),
            Bar(tallest, 0, share, width=BAR_WIDTH),
        )
    show(f"{written(dice)}: mean {spread.mean:,.2f}, from {spread.low} to {spread.high}", rows)


def _binned(shares: list[tuple[int, float]]) -> list[tuple[str, float]]:
    """Rows of equally many totals each, but for the thin tails of a wide distribution."""
    starts = range(len(shares))
    if len(shares) > MOST_ROWS:
        floor = FAINTEST * max(share for _, share in shares)
        body = [index for index, (_, share) in enumerate(shares) if share >= floor]
        starts = range(body[0], body[-1] + 1, ceil((body[-1] + 1 - body[0]) / MOST_ROWS))
    edges = [0, *starts[1:], len(shares)]
    return [
        (
            f"{group[0][0]} to {group[-1][0]}" if len(group) > 1 else str(group[0][0]),
            fsum(share for _, share in group),
        )
        for group in (shares[start:end] for start, end in pairwise(edges))
    ]


def _percent(share: float, *, certain: bool) -> str:
    from systems.odds import percent

    # A sum of floats can reach 1 when the odds do not, or miss it when they do.
    return percent(1.0 if certain else min(share, 1 - 1e-12), places=2)
