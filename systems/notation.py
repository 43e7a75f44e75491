"""Reads dice notation: 6d12, d%, 4dF, d20min4, 2d20kh1, 6d10!>=8, + - * and brackets."""

import re
from functools import lru_cache
from typing import NamedTuple

from components.rolls import Modifier

EXPLOSIONS = 20
"""How often one die may roll again. The roller and the odds share this cap."""

LONGEST = 200
MOST_DICE = 1_000
MOST_SIDES = 10_000
LARGEST_NUMBER = 1_000_000

_TOKEN = re.compile(
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f)(?P<explodes>!)?"
    r"(?:min(?P<least>[0-9]+))?(?:max(?P<most>[0-9]+))?"
    r"(?:k(?P<end>[hl])(?P<keep>[0-9]+))?(?:>=(?P<success>[0-9]+))?"
    r"|[0-9]+|[-+*()]"
)


class NotationError(ValueError):
    """The text is not dice notation, or is past a limit."""


class Dice(NamedTuple):
    """Like dice, summed or counted. Fudge dice have 0 sides."""

    number: int
    sides: int
    least: int | None = None
    most: int | None = None
    keep: int = 0
    """Keep this many of the highest, or of the lowest if negative."""
    success: int | None = None
    explodes: bool = False

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1) if self.sides else range(-1, 2)

    def value(self, face: int) -> int:
        """What one face adds to the total."""
        if self.least is not None and face < self.least:
            face = self.least
        if self.most is not None and face > self.most:
            face = self.most
        return face if self.success is None else int(face >= self.success)


class Operation(NamedTuple):
    sign: str
    left: "Expression"
    right: "Expression"


Expression = int | Dice | Operation


@lru_cache(maxsize=4096)
def parse(text: str) -> Expression:
    if len(text) > LONGEST:
        raise NotationError(f"a dice expression may be at most {LONGEST} characters long")
    tokens = _tokens(text)
    expression = _sum(tokens)
    if tokens:
        raise NotationError(f"expected + - or * before {tokens[-1][0]!r}")
    return expression


def thrown(dice: str, modifiers: tuple[Modifier, ...]) -> tuple[Expression, int]:
    """The dice really thrown once modifiers apply, and the bonus to add to them."""
    bonus = extra = 0
    advantage = disadvantage = False
    for modifier in modifiers:
        kind = modifier.kind
        if kind == "bonus":
            bonus += modifier.value
        elif kind == "dice":
            extra += modifier.value
        elif kind == "advantage":
            advantage = True
        else:
            disadvantage = True
    expression = parse(dice)
    empty = isinstance(expression, Dice) and not expression.number
    if not (extra or empty) and advantage == disadvantage:
        return expression, bonus
    if not isinstance(expression, Dice):
        raise NotationError(f"cannot add dice or advantage to {dice}")
    if advantage != disadvantage:
        return expression._replace(number=2, keep=1 if advantage else -1), bonus
    number = expression.number + extra
    if number < 1 and expression.success is not None:
        # An empty pool still throws one chance die, which succeeds only on its highest face.
        return expression._replace(number=1, success=expression.sides), bonus
    return expression._replace(number=max(0, number)), bonus


def written(expression: Expression) -> str:
    """An expression in notation again."""
    if isinstance(expression, int):
        return str(expression)
    if isinstance(expression, Operation):
        left, right = (
            f"({written(part)})"
            if isinstance(part, Operation) and part.sign != "*" and expression.sign in signs
            else written(part)
            for part, signs in ((expression.left, "*"), (expression.right, "*-"))
        )
        return f"{left}{expression.sign}{right}"
    number, sides, least, most, keep, success, explodes = expression
    return "".join(
        (
            f"{'' if number == 1 else number}d{sides or 'F'}{'!' * explodes}",
            "" if least is None else f"min{least}",
            "" if most is None else f"max{most}",
            f"k{'h' if keep > 0 else 'l'}{abs(keep)}" if keep else "",
            "" if success is None else f">={success}",
        )
    )


def _tokens(text: str) -> list[re.Match[str]]:
    """The tokens, last first."""
    if re.search(r"[0-9]\s+[0-9]", text):
        raise NotationError("two numbers need + - or * between them")
    text = "".join(text.lower().split()).replace("×", "*").replace("−", "-").replace("≥", ">=")
    tokens, at = [], 0
    while at < len(text):
        token = _TOKEN.match(text, at)
        if token is None:
            raise NotationError(f"cannot read {text[at:]!r} as dice; write them like 2d6+1")
        tokens.append(token)
        at = token.end()
    return tokens[::-1]


def _sum(tokens: list[re.Match[str]]) -> Expression:
    left = _product(tokens)
    while tokens and tokens[-1][0] in "+-":
        left = Operation(tokens.pop()[0], left, _product(tokens))
    return left


def _product(tokens: list[re.Match[str]]) -> Expression:
    left = _term(tokens)
    while tokens and tokens[-1][0] == "*":
        left = Operation(tokens.pop()[0], left, _term(tokens))
    return left


def _term(tokens: list[re.Match[str]]) -> Expression:
    if not tokens:
        raise NotationError("the expression ends where dice or a number should follow")
    token = tokens.pop()
    if token["sides"]:
        return _dice(token)
    if token[0] == "-":
        return Operation("-", 0, _term(tokens))
    if token[0] == "(":
        inner = _sum(tokens)
        if not tokens or tokens.pop()[0] != ")":
            raise NotationError("a bracket is never closed")
        return inner
    if not token[0].isdigit():
        raise NotationError(f"expected dice or a number, not {token[0]!r}")
    return _number(token[0])


def _number(text: str) -> int:
    if int(text) > LARGEST_NUMBER:
        raise NotationError(f"numbers may be at most {LARGEST_NUMBER:,}")
    return int(text)


def _dice(token: re.Match[str]) -> Dice:
    number = int(token["count"] or 1)
    sides = {"%": 100, "f": 0}.get(token["sides"])
    if sides is None:
        sides = int(token["sides"])
        if not 1 <= sides <= MOST_SIDES:
            raise NotationError(f"a die has from 1 to {MOST_SIDES:,} sides")
    if number > MOST_DICE:
        raise NotationError(f"at most {MOST_DICE:,} dice can be thrown together")
    least, most, keep, success = (
        None if token[name] is None else _number(token[name])
        for name in ("least", "most", "keep", "success")
    )
    explodes = bool(token["explodes"])
    if keep is not None and not 1 <= keep <= number:
        raise NotationError(f"cannot keep {keep} of {number} dice")
    if explodes and (keep or sides < 2):
        raise NotationError("dice that roll again need two or more sides, and cannot be dropped")
    kept = (keep or 0) * (-1 if token["end"] == "l" else 1)
    return Dice(number, sides, least, most, kept, success, explodes)
