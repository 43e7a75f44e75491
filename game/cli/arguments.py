"""The arguments that several commands share, and what they mean."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from cyclopts.validators import Number

from game.errors import UserError
from levels.names import spelled

if TYPE_CHECKING:
    from components.scenario import Level

SMALLEST = (640, 360)
LARGEST = (7680, 4320)

LevelName = Annotated[str, Parameter(help="A level's id, or the path of its file.")]
Players = Annotated[str, Parameter(help="Who plays each side, in the level's order: A,B.")]
Options = Annotated[
    tuple[str, ...],
    Parameter(help="One of the book's options, as NAME=CHOICE. Repeatable.", show_default=False),
]
SEED = Parameter(help="Fixes the dice.", validator=Number(gte=0, lt=2**63))
SIZE = Parameter(help="In pixels, as WIDTHxHEIGHT.")


def level_from(name: str, options: Sequence[str]) -> "Level":
    from msgspec.structs import replace

    from levels.checks import option_spelled
    from levels.loader import load_level
    from systems.books import book_named

    level = load_level(name)
    chosen = dict(level.options)
    for text in options:
        option, equals, choice = text.partition("=")
        if not equals:
            raise UserError(f"--option takes NAME=CHOICE, not {text!r}")
        option, choice = option_spelled(book_named(level.book).catalogue, option, choice)
        chosen[option] = choice
    return replace(level, options=chosen)


def players_from(text: str, level: "Level") -> tuple[str, ...]:
    from systems.match import PLAYERS

    players = tuple(spelled(name, PLAYERS, "player") for name in text.split(","))
    if len(players) != len(level.sides):
        sides = " and ".join(side.id for side in level.sides)
        raise UserError(f"--players takes one each for {sides}, as in captain,random")
    return players


def size_from(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if match is None:
        raise UserError(f"--size takes WIDTHxHEIGHT, as in 1920x1080, not {text!r}")
    width, height = int(match[1]), int(match[2])
    if not (SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]):
        raise UserError("--size must be from {}x{} to {}x{}".format(*SMALLEST, *LARGEST))
    return width, height
