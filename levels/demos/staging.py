"""Makes a level of a demonstration's few ships."""

from typing import Any, Literal

import msgspec

from components.demo import Piece, Script, StagedShip
from components.motion import Point
from components.scenario import Level
from levels.mistakes import LevelError
from levels.names import UnknownName, spelled
from levels.shape import shaped
from systems.books import book_named
from systems.books.pursuit import middle

ABREAST = 80.0
ROUNDS = 100
SIDES: dict[Literal["ours", "theirs"], str] = {"ours": "theirs", "theirs": "ours"}
"""Each with its enemy."""


def staged(book_id: str, script: Script, source: str) -> Level:
    book = book_named(book_id)
    bands = {band.name: middle(book.bands, index) for index, band in enumerate(book.bands)}

    def placed(piece: Piece, default: float, index: int) -> dict[str, Any]:
        at = default if piece.at is None else piece.at
        if isinstance(at, str):
            try:
                at = bands[spelled(at, bands, "band")]
            except UnknownName as error:
                raise LevelError(f"{source}: {piece.name}: {error}") from None
        # Later ships line up to either side of the first.
        point = at if isinstance(at, tuple) else (at, ABREAST * ((index + 1) // 2) * (-1) ** index)
        written: dict[str, Any] = msgspec.to_builtins(piece)
        written.pop("at", None)
        position, velocity = _sum(script.origin, point), _sum(script.drift, piece.velocity)
        return written | {"position": position, "velocity": velocity}

    def side(id: Literal["ours", "theirs"], ships: tuple[StagedShip, ...], at: float) -> object:
        goal = {"label": "beaten", "whose": SIDES[id], "fates": book.catalogue.defeats}
        return {
            "id": id,
            "name": id.title(),
            "goal": goal | script.goal.get(id, {}),
            "ships": [placed(ship, at, index) for index, ship in enumerate(ships)],
        }

    apart = middle(book.bands, 1)
    written = {
        "format": 1,
        "title": script.title,
        "book": book_id,
        "rounds": ROUNDS,
        "sky": script.sky,
        "options": script.options,
        "sides": [side("ours", script.ours, 0.0), side("theirs", script.theirs, apart)],
        "bodies": [placed(body, apart / 2, 0) for body in script.bodies],
    }
    return shaped(written, source)


def _sum(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]
