"""A roll set out line by line, each line with the rule that it comes from."""

from typing import NamedTuple

from components.rolls import Amount, Check, Contest, Face, Lookup, Modifier, Outcome, Roll
from game.narrate import dice_of, effect_of, number, scaling, telling, term_of
from game.theme import BAD, GOOD, MUTED, TEXT, Colour
from systems.data import rule
from systems.notation import Dice, Expression, thrown


class Line(NamedTuple):
    label: str
    figure: str
    colour: Colour = TEXT
    rule: str = ""


class Column(NamedTuple):
    faces: tuple[Face, ...]
    lines: list[Line]
    foot: Line
    pool: bool = False
    """Whether its dice count successes."""


def columns_of(roll: Roll, outcome: Outcome | None) -> list[Column]:
    """Our side, and beside it whatever it has to beat."""
    if isinstance(roll, Contest):
        theirs = _column(roll.theirs, outcome.theirs if outcome else None, "Against")
        return [_column(roll.ours, outcome), theirs]
    if not isinstance(roll, Check):
        return [_column(roll, outcome)]
    lines = [_line(modifier, plain=True) for modifier in telling(roll.difficulty)]
    base = [Line("Base", number(roll.target), MUTED)] * bool(lines and roll.target)
    against = rule(roll.rule).against
    foot = Line(against[0].upper() + against[1:], number(roll.needed))
    return [_column(roll, outcome), Column((), base + lines, foot)]


def _column(roll: Amount | Check | Lookup, outcome: Outcome | None, foot: str = "Total") -> Column:
    modifiers = telling(roll.modifiers)
    lines = [_line(modifier) for modifier in modifiers if modifier.kind != "bonus"]
    dice = thrown(roll.dice, roll.modifiers)[0]
    lines.append(
        Line(_dice_label(dice) or dice_of(roll), _known(outcome.natural if outcome else None))
    )
    lines += [_line(modifier) for modifier in modifiers if modifier.kind == "bonus"]
    if isinstance(roll, Amount):
        if roll.floor is not None and any(modifier.value < 0 for modifier in modifiers):
            lines.append(Line("Never less than", number(roll.floor), MUTED))
        if scaling(roll):
            lines.append(Line("Then", scaling(roll).strip(), MUTED))
        if roll.threshold:
            lines.append(Line("Nothing if under", number(roll.threshold), MUTED))
    total = Line(foot, _known(outcome.total if outcome else None))
    pool = isinstance(dice, Dice) and dice.success is not None
    return Column(outcome.faces if outcome else (), lines, total, pool)


def _dice_label(dice: Expression) -> str:
    """Plain words for the notation that a newcomer would not know."""
    if isinstance(dice, int):
        return "No dice"
    if not isinstance(dice, Dice):
        return ""
    if dice.success is None:
        kept = {1: "Best", -1: "Worst"}.get(dice.keep)
        return f"{kept} of {dice.number}d{dice.sides}" if kept else ""
    return f"{dice.number}d{dice.sides} showing {dice.success}{'+' * (dice.success < dice.sides)}"


def _line(modifier: Modifier, *, plain: bool = False) -> Line:
    helps, term = modifier.value > 0 or modifier.kind == "advantage", term_of(modifier)
    colour = MUTED if plain else GOOD if helps else BAD
    return Line(term[0].upper() + term[1:], effect_of(modifier), colour, modifier.rule)


def _known(value: int | None) -> str:
    return "?" if value is None else number(value)
