"""The exact odds of rolls, strikes and offers."""

from functools import lru_cache
from math import fsum, prod

from components.orders import Offer
from components.rolls import Amount, Check, Contest, Lookup, Strike
from systems.distribution import Distribution, constant, distribution_of, mixture
from systems.notation import Expression, thrown
from systems.verdict import amount_of, passes, row_of

DIGITS = 12
"""Bots compare these figures, so the last bits, which vary between processors, are dropped."""


def totals(roll: Amount | Check | Lookup) -> Distribution:
    """The distribution of a roll's total."""
    expression, bonus = thrown(roll.dice, roll.modifiers)
    dice = distribution_of(expression)
    if isinstance(roll, Amount):
        return dice.mapped(lambda natural: amount_of(roll, natural + bonus))
    return Distribution(dice.low + bonus, dice.shares)


@lru_cache(maxsize=4096)
def mean(amount: Amount) -> float:
    return round(totals(amount).mean, DIGITS - 3)


def chance(roll: Check | Contest) -> float:
    """The probability of success: exactly 0 or 1 only when the result is certain."""
    if isinstance(roll, Contest):
        return _contest_chance(roll)
    expression, bonus = thrown(roll.dice, roll.modifiers)
    return _passing(expression, roll.needed - bonus, roll.naturals, None)


def critical_chance(check: Check) -> float:
    if check.critical is None:
        return 0.0
    expression, bonus = thrown(check.dice, check.modifiers)
    return _passing(expression, check.needed - bonus, check.naturals, check.critical)


def margins(contest: Contest) -> Distribution:
    return totals(contest.ours).plus(totals(contest.theirs).negated())


def row_chances(lookup: Lookup) -> list[float]:
    shares = [0.0] * len(lookup.rows)
    for total, share in totals(lookup).items():
        shares[row_of(lookup, total)] += share
    return shares


@lru_cache(maxsize=64)
def damage(strike: Strike) -> Distribution:
    """The distribution of a strike's whole damage, misses included."""
    cases = [(share, totals(amount)) for share, amount in _hits(strike)]
    missed = 1 - _through(strike) * (chance(strike.check) if strike.check else 1.0)
    return mixture([(missed, constant(0)), *cases]).repeated(strike.shots)


def expected_damage(strike: Strike) -> float:
    return strike.shots * fsum([share * mean(amount) for share, amount in _hits(strike)])


def offer_chance(offer: Offer) -> float | None:
    """The chance of passing all of an offer's rolls, or else of its strike doing anything."""
    gates = [chance(roll) for roll in offer.rolls if isinstance(roll, Check | Contest)]
    if gates:
        return prod(gates)
    if offer.strike is None:
        return None
    if offer.strike.check:
        return chance(offer.strike.check)
    if offer.target is None:
        # A trap that nobody has met yet has damage, but no chance to quote.
        return None
    dealt = totals(offer.strike.damage)
    return _share(dealt, [total > 0 for total, _ in dealt.items()])


def percent(probability: float, places: int = 0) -> str:
    """A percentage, which reads 0% or 100% only when that is exact."""
    shown, least = round(probability * 100, places), 10**-places
    if shown == 0 and probability > 0:
        return f"<{least:.{places}f}%"
    if shown == 100 and probability < 1:
        return f">{100 - least:.{places}f}%"
    return f"{shown:.{places}f}%"


def _through(strike: Strike) -> float:
    return chance(strike.gate) if strike.gate else 1.0


def _hits(strike: Strike) -> list[tuple[float, Amount]]:
    through = _through(strike)
    if strike.check is None:
        return [(through, strike.damage)]
    hit = through * chance(strike.check)
    if strike.critical is None:
        return [(hit, strike.damage)]
    critical = through * critical_chance(strike.check) * strike.critical_share
    return [(hit - critical, strike.damage), (critical, strike.critical)]


def _share(distribution: Distribution, counted: list[bool]) -> float:
    if all(counted) or not any(counted):
        return float(counted[0])
    pairs = zip(distribution.items(), counted, strict=True)
    share = round(fsum(share for (_, share), counts in pairs if counts), DIGITS)
    return min(max(share, 10.0**-DIGITS), 1 - 10.0**-DIGITS)


@lru_cache(maxsize=8192)
def _passing(expression: Expression, need: int, naturals: bool, least: int | None) -> float:
    dice = distribution_of(expression)
    return _share(
        dice,
        [
            passes(natural, need, naturals) and (least is None or natural >= least)
            for natural, _ in dice.items()
        ],
    )


@lru_cache(maxsize=4096)
def _contest_chance(contest: Contest) -> float:
    spread = margins(contest)
    return _share(spread, [margin > 0 for margin, _ in spread.items()])
