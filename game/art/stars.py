"""The discs of the two stars, and the glare that points to them from off screen."""

import cmath
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.art.noise import Field, Stops, ease, ramp, square, tint
from game.art.sheet import Painter, Quality
from game.art.texels import Plate, load_grey, pack, surface_of
from game.art.view import View


class Star(NamedTuple):
    reach: float  # radii that the baked heat maps cover
    phases: int  # heat maps, faded one into the next
    phase_seconds: float
    turn_rate: float
    quality: Quality
    repaints: int  # how often its picture is renewed, relative to the others
    glare: tuple[int, int, int]
    glare_size: float  # share of the window's height
    heat: Stops  # premultiplied RGBA; the limb is at about a half


STARS = {
    "cereasca": Star(
        reach=1.55,
        phases=4,
        phase_seconds=3.5,
        turn_rate=0.012,
        quality=Quality(120_000, slices=1, draft_samples=20_000, seam=1.4, stretch=0.04, lead=2),
        repaints=2,
        glare=(62, 62, 170),
        glare_size=0.36,
        heat=[
            (0.02, (0, 0, 0, 0)),
            (0.15, (20, 14, 46, 20)),
            (0.3, (62, 48, 140, 110)),
            (0.42, (98, 86, 224, 255)),
            (0.55, (108, 124, 246, 255)),
            (0.7, (148, 178, 254, 255)),
            (0.85, (194, 220, 255, 255)),
            (1.0, (232, 242, 255, 255)),
        ],
    ),
    "cosmar": Star(
        reach=2.7,
        phases=2,
        phase_seconds=9.0,
        turn_rate=0.0,
        quality=Quality(50_000, slices=1, draft_samples=10_000, seam=1.4, stretch=0.04, lead=3),
        repaints=1,
        glare=(74, 74, 80),
        glare_size=0.18,
        heat=[
            (0.02, (0, 0, 0, 0)),
            (0.2, (30, 36, 46, 30)),
            (0.45, (112, 124, 152, 150)),
            (0.62, (180, 194, 226, 255)),
            (0.8, (222, 228, 242, 255)),
            (1.0, (254, 253, 248, 255)),
        ],
    ),
}
GLARE_LEVELS = 32


@cache
def heat_maps(look: str) -> list[Field]:
    return np.split(load_grey(f"{look}.jpg"), STARS[look].phases)


@lru_cache(maxsize=len(STARS))
def _plate(look: str, phase: int) -> Plate:
    maps = heat_maps(look)
    return Plate(maps[phase], maps[(phase + 1) % len(maps)], STARS[look].reach)


@cache
def _heat_colours(look: str) -> Field:
    return pack(ramp(np.arange(256) / 255, STARS[look].heat))


def disc_painter(look: str, radius: float, view: View) -> Painter:
    star = STARS[look]
    phase, through = divmod(view.seconds / star.phase_seconds, 1)
    plate, share = _plate(look, int(phase) % star.phases), int(through * 256)
    back = cmath.rect(1 / radius, -view.turn)

    def paint(xs: Field, ys: Field, pitch: float) -> Field:
        heat = plate.sample(xs * back, ys * back * 1j, pitch / radius)
        # The top byte of this product is the weighted mean of the two lanes.
        heat *= (256 - share) << 16 | share
        return _heat_colours(look).take(heat >> 24, mode="wrap")

    return paint


@lru_cache(maxsize=len(STARS))
def _glare(look: str, half: int, level: int) -> pygame.Surface:
    distance = np.hypot(*square(64))
    glow = ease(1, 0, distance) * np.exp(-2 * distance) * level / GLARE_LEVELS * 1.5
    small = surface_of(pack(tint(glow, STARS[look].glare)))
    return pygame.transform.smoothscale(small, (2 * half, 2 * half))


def draw_glare(surface: pygame.Surface, look: str, at: complex, radius: float) -> None:
    """Lights the edge of the window on the side where an unseen star lies."""
    width, height = surface.size
    middle = complex(width, height) / 2
    away = at - middle
    outside = max(abs(away.real) / middle.real, abs(away.imag) / middle.imag)
    if outside <= 1:
        return
    gap = abs(away) * (1 - 1 / outside)
    strength = min(1, gap / (radius + height / 4)) * (0.55 + 0.45 / outside)
    half = round(height * STARS[look].glare_size)
    edge = middle + away / outside + away / abs(away) * half * 0.15
    sprite = _glare(look, half, round(strength * GLARE_LEVELS))
    surface.blit(sprite, (edge.real - half, edge.imag - half), None, pygame.BLEND_RGB_ADD)
