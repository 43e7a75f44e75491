from collections import Counter

import pytest

from components.rolls import Amount, Face
from components.snapshot import DiceState
from systems.dice import Roller

D20 = Amount("x.any", "d20")


def totals(roller, rolls=20):
    return [roller.roll(D20).total for _ in range(rolls)]


def test_a_seed_fixes_the_dice():
    assert totals(Roller(DiceState(7))) == totals(Roller(DiceState(7)))
    assert totals(Roller(DiceState(7))) != totals(Roller(DiceState(8)))


def test_dice_go_on_from_a_saved_state():
    roller = Roller(DiceState(7))
    totals(roller)
    roller.force("x.any", 20, 20)

    assert totals(Roller(roller.state)) == totals(roller)


def test_forcing_a_die_leaves_the_later_ones_as_they_were():
    free, forced = totals(Roller(DiceState(7))), Roller(DiceState(7))
    forced.force("x.any", 21 - free[0])

    assert totals(forced) == [21 - free[0], *free[1:]]


def test_a_die_cannot_be_forced_to_a_face_that_it_lacks():
    with pytest.raises(ValueError, match="a d20 cannot show 21"):
        Roller(DiceState(0, forced={"x.any": (21,)})).roll(D20)


def test_dropped_dice_are_shown_but_do_not_count():
    outcome = Roller(DiceState(0, forced={"x": (2, 6, 2)})).roll(Amount("x", "3d6kl1"))

    assert outcome.faces == (Face(6, 2), Face(6, 6, False), Face(6, 2, False))
    assert outcome.total == 2


def test_every_face_is_equally_likely():
    seen = Counter(totals(Roller(DiceState(3)), 10_000))

    assert sorted(seen) == list(range(1, 21))
    # The 99.9th percentile of chi-squared with 19 degrees of freedom.
    assert sum((count - 500) ** 2 / 500 for count in seen.values()) < 43.8
