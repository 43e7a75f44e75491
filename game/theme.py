"""The one palette and the one type family."""

import colorsys
from functools import lru_cache
from typing import Literal

import pygame

from assets import MEDIA

Colour = tuple[int, int, int]

SPACE: Colour = (5, 7, 14)
PANEL: Colour = (12, 17, 30)
RAISED: Colour = (25, 34, 54)
EDGE: Colour = (54, 70, 102)
FAINT: Colour = (112, 127, 156)
MUTED: Colour = (158, 172, 198)
TEXT: Colour = (236, 241, 250)
ACCENT: Colour = (255, 211, 122)
GOOD: Colour = (126, 231, 168)
WARN: Colour = (255, 196, 87)
BAD: Colour = (255, 107, 115)

TONES: dict[str, Colour] = {"plain": MUTED, "good": GOOD, "warn": WARN, "bad": BAD}
LIVERIES: dict[str, Colour] = {"rust": (255, 154, 64), "ivory": (120, 226, 255), "": MUTED}


@lru_cache(maxsize=512)
def mix(a: Colour, b: Colour, share: float) -> Colour:
    """The colour `share` of the way from a to b."""
    return (
        round(a[0] + (b[0] - a[0]) * share),
        round(a[1] + (b[1] - a[1]) * share),
        round(a[2] + (b[2] - a[2]) * share),
    )


Palette = Literal["standard", "red-green", "blue-yellow"]
_GREENS = (0.24, 0.47)
_INSTEAD_OF_GREEN: dict[Palette, tuple[float, float]] = {
    "red-green": (0.63, 1.0),
    "blue-yellow": (0.4, 0.12),
}
"""A hue and the share of saturation kept: green is what gets confused, with red or with cyan."""
_palette: Palette = "standard"


def use_palette(palette: Palette) -> None:
    global _palette
    _palette = palette
    shown.cache_clear()


@lru_cache(maxsize=2048)
def shown(colour: Colour) -> Colour:
    """A colour of the interface as the player's palette has it."""
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    if _palette == "standard" or not _GREENS[0] < hue < _GREENS[1]:
        return colour
    hue, kept = _INSTEAD_OF_GREEN[_palette]
    red, green, blue = colorsys.hsv_to_rgb(hue, saturation * kept, min(255, value * 1.1))
    return round(red), round(green), round(blue)


@lru_cache(maxsize=40)
def font(pixels: int, bold: bool = False) -> pygame.Font:
    pygame.font.init()
    name = "Inter-SemiBold.ttf" if bold else "Inter-Regular.ttf"
    return pygame.Font(MEDIA / "fonts" / name, pixels)
