"""What a total means. The roller and the odds both ask here, so they cannot disagree."""

from components.rolls import Amount, Check, Lookup


def amount_of(amount: Amount, total: int) -> int:
    if amount.floor is not None and total < amount.floor:
        total = amount.floor
    total = total * amount.times // amount.per
    return 0 if amount.threshold is not None and total < amount.threshold else total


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
