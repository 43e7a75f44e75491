"""Map symbols for hulls too small to draw: the shape tells the side and the size class."""

import math
from functools import cache, lru_cache

import msgspec
import pygame

from game.art.hull_plans import DESIGNS, HULLS
from game.art.icons import rasterise
from game.theme import LIVERIES, SPACE

HEADINGS = 72


class SizeClass(msgspec.Struct, frozen=True):
    longest: float
    sides: dict[str, str]


class Symbols(msgspec.Struct, frozen=True):
    ships: list[SizeClass]
    things: dict[str, str]


@cache
def _symbols() -> Symbols:
    return msgspec.toml.decode((HULLS / "markers.toml").read_bytes(), type=Symbols)


def marker(look: str, livery: str, size: int, heading: float) -> pygame.Surface:
    """A square surface of `size` pixels. Do not draw on it."""
    turn = round(heading * (HEADINGS / math.tau)) % HEADINGS
    # Ordnance has one outline for both sides, so the second side's is hollow.
    hollow = livery == "ivory" and bool(DESIGNS[look].marker)
    return _drawn(_outline(look, livery), livery, size, turn, hollow)


@cache
def _outline(look: str, livery: str) -> str:
    design = DESIGNS[look]
    if design.marker:
        return _symbols().things[design.marker]
    return next(c.sides[livery] for c in _symbols().ships if design.length <= c.longest)


@lru_cache(maxsize=1024)
def _drawn(outline: str, livery: str, size: int, turn: int, hollow: bool) -> pygame.Surface:
    ink, edge = ("#" + bytes(colour).hex() for colour in (LIVERIES[livery], SPACE))
    paint = f'fill="{edge}" stroke="{ink}" stroke-width="1.8"' if hollow else f'fill="{ink}"'
    # The dark edge keeps the symbol readable over a star.
    shapes = (
        f'<g transform="rotate({360 * turn / HEADINGS})">'
        f'<path d="{outline}" fill="{edge}" stroke="{edge}" stroke-width="2.4"'
        ' stroke-linejoin="round" opacity="0.8"/>'
        f'<path d="{outline}" {paint} fill-rule="evenodd"/></g>'
    )
    drawn = rasterise(shapes, size, "-12 -12 24 24")
    # SVG loads with red and blue swapped from the screen's order, which blits slowly.
    return pygame.image.frombytes(pygame.image.tobytes(drawn, "BGRA"), drawn.size, "BGRA")
