"""Every roll and strike that the demonstrations make or offer, against icepool."""

from functools import cache

import icepool
import pytest
from msgspec import Struct
from msgspec.structs import astuple

from components.rolls import Amount, Check, Contest, Lookup, Strike
from levels.demos import demo_ids, load_demo
from systems import odds
from systems.books import BOOK_IDS
from systems.demos import play
from systems.notation import EXPLOSIONS, Dice, parse
from tests.systems.test_odds import assert_same, shares_of


def rolls_in(value):
    if isinstance(value, Amount | Check | Contest | Lookup | Strike):
        yield value
    if isinstance(value, Struct | tuple | list):
        for part in astuple(value) if isinstance(value, Struct) else value:
            yield from rolls_in(part)


@cache
def die_of(part):
    if isinstance(part, int):
        return icepool.Die([part])
    if not isinstance(part, Dice):
        left, right = die_of(part.left), die_of(part.right)
        return {"+": left.__add__, "-": left.__sub__, "*": left.__mul__}[part.sign](right)
    faces = range(1, part.sides + 1) if part.sides else (-1, 0, 1)
    values = [min(max(face, part.least or face), part.most or part.sides + 1) for face in faces]
    values = [int(value >= part.success) for value in values] if part.success else values
    die = icepool.Die(values)
    for _ in range(EXPLOSIONS * part.explodes):
        die = icepool.Die([*values[:-1], die + values[-1]])
    if part.keep:
        return (die.highest if part.keep > 0 else die.lowest)(part.number, abs(part.keep))
    return part.number @ die


def natural(roll):
    kinds, dice = {term.kind for term in roll.modifiers}, parse(roll.dice)
    if ("advantage" in kinds) != ("disadvantage" in kinds):
        return die_of(dice._replace(number=2, keep=1 if "advantage" in kinds else -1))
    if isinstance(dice, Dice):
        number = dice.number + sum(term.value for term in roll.modifiers if term.kind == "dice")
        chance_die = dice._replace(number=1, success=dice.sides)
        dice = chance_die if number < 1 and dice.success else dice._replace(number=max(0, number))
    return die_of(dice)


def bonus(roll):
    return sum(term.value for term in roll.modifiers if term.kind == "bonus")


def total(roll):
    die = natural(roll) + bonus(roll)
    if not isinstance(roll, Amount):
        return die
    die = die.clip(roll.floor, None) * roll.times // roll.per
    return die if roll.threshold is None else die.map(lambda n: n if n >= roll.threshold else 0)


def verdicts(check):
    needed = check.target + sum(term.value for term in check.difficulty)

    def verdict(n):
        hit = n == 20 if check.naturals and n in (1, 20) else n + bonus(check) >= needed
        return "critical" if hit and n >= (check.critical or 10**9) else "hit" if hit else "miss"

    return natural(check).map(verdict)


def dealt(strike):
    shot = plain = total(strike.damage)
    if strike.check:
        some, out_of = round(strike.critical_share * 3600), 3600
        worse = total(strike.critical) if strike.critical else plain
        critical = icepool.Die([worse, plain], times=[some, out_of - some]).simplify()
        shot = verdicts(strike.check).map({"miss": 0, "hit": plain, "critical": critical})
    if strike.gate:
        shot = verdicts(strike.gate).map({"miss": 0, "hit": shot, "critical": shot})
    return strike.shots @ shot.simplify()


def close(value):
    return pytest.approx(float(value), abs=1e-9)


@pytest.mark.parametrize("book", BOOK_IDS)
def test_the_odds_of_a_books_rolls_match_icepool(book):
    takes = [take for name in demo_ids(book) for take in play(load_demo(book, name))]
    rolls = {roll for take in takes for roll in rolls_in([take.events, take.offers])}
    assert {Amount, Strike} <= set(map(type, rolls))
    for roll in rolls:
        if isinstance(roll, Strike):
            assert_same(odds.damage(roll), shares_of(dealt(roll)))
        elif isinstance(roll, Contest):
            margin = total(roll.ours) - total(roll.theirs)
            assert_same(odds.margins(roll), shares_of(margin))
            assert odds.chance(roll) == close(margin.probability(">", 0)), roll
        else:
            assert_same(odds.totals(roll), shares_of(total(roll)))
        if isinstance(roll, Check):
            assert odds.chance(roll) == close(1 - verdicts(roll).probability("miss")), roll
            assert odds.critical_chance(roll) == close(verdicts(roll).probability("critical")), roll
        elif isinstance(roll, Lookup):
            below = [total(roll).probability("<=", row.upto) for row in roll.rows[:-1]]
            shares = [close(b - a) for a, b in zip([0, *below], [*below, 1], strict=True)]
            assert odds.row_chances(roll) == shares, roll
