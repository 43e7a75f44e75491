"""Interface icons, drawn on a 24-unit grid in one weight."""

import io
from functools import lru_cache

import msgspec
import pygame

from assets import MEDIA


class Glyph(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    line: str = ""
    fill: str = ""
    turn: int = 0


_GLYPHS = msgspec.toml.decode((MEDIA / "icons" / "icons.toml").read_bytes(), type=dict[str, Glyph])
ICONS: frozenset[str] = frozenset(_GLYPHS)


def rasterise(shapes: str, size: int, box: str) -> pygame.Surface:
    """SVG shapes inside the view box `box`, as a square surface."""
    svg = f'<svg width="{size}" height="{size}" viewBox="{box}">{shapes}</svg>'
    return pygame.image.load(io.BytesIO(svg.encode()), "art.svg")


@lru_cache(maxsize=768)
def icon(name: str, size: int, colour: tuple[int, int, int]) -> pygame.Surface:
    glyph = _GLYPHS[name]
    shapes = (
        f'<g transform="rotate({glyph.turn} 12 12)">'
        f'<path d="{glyph.fill}" fill="#fff" fill-rule="evenodd"/>'
        f'<path d="{glyph.line}" fill="none" stroke="#fff" stroke-width="2.6"'
        ' stroke-linecap="round" stroke-linejoin="round"/></g>'
    )
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    surface.fill(colour)
    cover = pygame.surfarray.array_alpha(rasterise(shapes, size, "0 0 24 24"))
    pygame.surfarray.pixels_alpha(surface)[:] = cover
    return surface
