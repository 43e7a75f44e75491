"""What a total means. The roller and the odds both ask here, so they cannot disagree."""

from typing import TYPE_CHECKING, TypeVar

from components.rolls import Amount, Check, Lookup

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

Total = TypeVar("Total", int, "NDArray[int64]")


def amount_of(amount: Amount, total: Total) -> Total:
    """Written without branching on the total, so that the odds can ask of every total at once."""
    if amount.floor is not None:
        total = total + (amount.floor - total) * (total < amount.floor)
    total = total * amount.times // amount.per
    return total if amount.threshold is None else total * (total >= amount.threshold)


def passes(natural: int, need: int, naturals: bool) -> bool:
    """Whether the dice pass a check that needs them to show `need`."""
    if naturals and natural in (1, 20):
        return natural == 20
    return natural >= need


def is_critical(check: Check, natural: int) -> bool:
    """Whether a passed check is a critical."""
    return check.critical is not None and natural >= check.critical


def row_of(lookup: Lookup, total: int) -> int:
    for index, row in enumerate(lookup.rows):
        if total <= row.upto:
            return index
    return len(lookup.rows) - 1
