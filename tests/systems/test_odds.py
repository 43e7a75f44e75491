"""The odds shown, against icepool and against every way that the real roller's dice can fall."""

from collections import Counter
from itertools import product

import icepool
import pytest
from icepool import d

from components.orders import Offer
from components.rolls import Amount, Check, Contest, Lookup, Modifier, Row, Strike
from components.snapshot import DiceState
from systems import odds
from systems.dice import Roller
from systems.distribution import distribution_of
from systems.notation import EXPLOSIONS, parse

PLUS_3 = Modifier("x.skill", 3)
ADVANTAGE = Modifier("x.high", kind="advantage")
DISADVANTAGE = Modifier("x.low", kind="disadvantage")


def ten_again():
    die = d(10).map(lambda face: int(face >= 8))
    for _ in range(EXPLOSIONS):
        die = icepool.Die([0] * 7 + [1, 1, die + 1])
    return die


def assert_same(ours, theirs):
    ours = dict(ours.items())
    for total in {*ours, *theirs}:
        assert ours.get(total, 0) == pytest.approx(theirs.get(total, 0), abs=1e-9), total


def shares_of(die):
    return {total: float(die.probability(total)) for total in die.outcomes()}


def every_fall(roll, *sides):
    """The outcome of each equally likely fall of dice with those sides, in throwing order."""
    roller, outcomes = Roller(DiceState(0)), []
    for faces in product(*(range(1, n + 1) if n else (-1, 0, 1) for n in sides)):
        roller.force(roll.rule, *faces)
        outcomes.append(roller.roll(roll))
    assert roller.state == DiceState(0, len(outcomes) * len(sides))
    return outcomes


def tally(values):
    values = list(values)
    return {value: count / len(values) for value, count in Counter(values).items()}


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("6d12", lambda: 6 @ d(12)),
        ("20d8-15", lambda: 20 @ d(8) - 15),
        ("d%", lambda: d(100)),
        ("4dF", lambda: 4 @ (d(3) - 2)),
        ("3d20min4max17", lambda: 3 @ d(20).clip(4, 17)),
        ("2d20kh1", lambda: d(20).highest(2, 1)),
        ("2d20kl1", lambda: d(20).lowest(2, 1)),
        ("5d6kh3", lambda: d(6).highest(5, 3)),
        ("5d6min2kl2", lambda: d(6).clip(2, 6).lowest(5, 2)),
        ("2d6!", lambda: 2 @ d(6).explode(depth=EXPLOSIONS)),
        ("6d10!>=8", lambda: 6 @ ten_again()),
        ("(d6-3)*(2d4-d8)", lambda: (d(6) - 3) * (2 @ d(4) - d(8))),
    ],
)
def test_distributions_match_icepool(text, oracle):
    ours, theirs = distribution_of(parse(text)), oracle()

    assert_same(ours, shares_of(theirs))
    assert ours.mean == pytest.approx(float(theirs.mean()), abs=1e-9)


def test_a_salvo_with_criticals_and_hardness_matches_icepool():
    hardness = (Modifier("x.hardness", -9),)
    strike = Strike(
        Check("x", "d20", (PLUS_3,), 14, naturals=True, critical=19),
        Amount("x", "2d12", hardness, floor=0),
        Amount("x", "4d12", hardness, floor=0),
        critical_share=0.5,
        shots=6,
    )
    plain, double = ((dice @ d(12) - 9).clip(0, None) for dice in (2, 4))
    salvo = 6 @ icepool.Die([0] * 10 + [plain] * 9 + [double])

    assert_same(odds.damage(strike), shares_of(salvo))
    assert odds.expected_damage(strike) == pytest.approx(float(salvo.mean()), abs=1e-8)


@pytest.mark.parametrize(
    ("amount", "sides"),
    [
        (Amount("x", "2d6*d4-dF", (PLUS_3,)), (6, 6, 4, 0)),
        (Amount("x", "2d8", (Modifier("x.armour", -7),), floor=1), (8, 8)),
        (Amount("x", "d10-4", times=3, per=2), (10,)),
        (Amount("x", "2d6", threshold=8), (6, 6)),
        (Amount("x", "4d4min2kh2"), (4, 4, 4, 4)),
        (Amount("x", "2d10>=8", (Modifier("x.aim", 1, "dice"), PLUS_3)), (10, 10, 10)),
    ],
)
def test_an_amounts_odds_are_those_of_its_roll(amount, sides):
    assert_same(odds.totals(amount), tally(fall.total for fall in every_fall(amount, *sides)))


@pytest.mark.parametrize(
    ("check", "sides", "by_hand"),
    [
        (Check("x", "d20", (PLUS_3,), 12, (Modifier("x.range", 2),)), (20,), 10 / 20),
        (Check("x", "d20", (), 40, naturals=True, critical=19), (20,), 1 / 20),
        (Check("x", "d20", (PLUS_3,), 2, naturals=True, critical=18), (20,), 19 / 20),
        (Check("x", "d20", (ADVANTAGE,), 11, critical=20), (20, 20), 3 / 4),
        (Check("x", "d20min4", (DISADVANTAGE,), 11, critical=20), (20, 20), 1 / 4),
        (Check("x", "d10>=8", (Modifier("x.dark", -2, "dice"),), 1), (10,), 1 / 10),
    ],
)
def test_a_checks_odds_are_those_of_its_roll(check, sides, by_hand):
    falls = every_fall(check, *sides)

    assert odds.chance(check) == pytest.approx(by_hand)
    assert tally(fall.success for fall in falls)[True] == pytest.approx(by_hand)
    criticals = tally(fall.critical for fall in falls).get(True, 0)
    assert odds.critical_chance(check) == pytest.approx(criticals)


def test_a_contests_odds_are_those_of_its_roll_and_a_tie_is_no_success():
    contest = Contest("x", Amount("x.a", "d8", (ADVANTAGE,)), Amount("x.b", "d6", (PLUS_3,)))
    falls = every_fall(contest, 8, 8, 6)

    assert_same(odds.margins(contest), tally(fall.margin for fall in falls))
    assert odds.chance(contest) == pytest.approx(tally(fall.success for fall in falls)[True])
    assert {fall.success for fall in falls if fall.margin == 0} == {False}


def test_a_lookups_odds_are_those_of_its_roll():
    lookup = Lookup("x", "2d6", (PLUS_3,), (Row(6, "low"), Row(10, "middle"), Row(11, "high")))
    rows = tally(fall.row for fall in every_fall(lookup, 6, 6))

    assert odds.row_chances(lookup) == pytest.approx([3 / 36, 18 / 36, 15 / 36])
    assert odds.row_chances(lookup) == pytest.approx([rows[0], rows[1], rows[2]])


def test_the_roller_and_the_odds_stop_exploding_at_the_same_depth():
    amount, found = Amount("x", "d10!>=8"), Counter()
    falls = [(*[10] * tens, last) for tens in range(EXPLOSIONS + 1) for last in range(1, 10)]
    for faces in (*falls, (10,) * (EXPLOSIONS + 1)):
        roller = Roller(DiceState(0, forced={"x": faces}))
        outcome = roller.roll(amount)
        assert tuple(face.value for face in outcome.faces) == faces
        found[outcome.total] += 10.0 ** -len(faces)

    assert dict(odds.totals(amount).items()) == pytest.approx(found, rel=1e-9, abs=0)


def test_an_offer_needs_all_of_its_checks():
    even = Check("x", "d20", (), 11)
    offer = Offer(action="a", rule="x", label="A", rolls=(even, Amount("x", "d6"), even))

    assert odds.offer_chance(offer) == 0.25


def test_only_a_certain_result_has_a_chance_of_0_or_1():
    chances = [odds.chance(Check("x", "30d6", (), target)) for target in (30, 31, 180, 181)]

    assert [odds.percent(chance) for chance in chances] == ["100%", ">99%", "<1%", "0%"]


@pytest.mark.parametrize(
    ("probability", "places", "shown"),
    [
        (0, 0, "0%"),
        (0.004, 0, "<1%"),
        (0.006, 0, "1%"),
        (0.654, 0, "65%"),
        (0.996, 0, ">99%"),
        (1, 0, "100%"),
        (1 / 36, 2, "2.78%"),
        (1e-6, 2, "<0.01%"),
        (1 - 1e-6, 2, ">99.99%"),
    ],
)
def test_percent_reads_0_or_100_only_when_exact(probability, places, shown):
    assert odds.percent(probability, places) == shown
