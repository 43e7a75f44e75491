"""The pictures on a star chart: its haze, its suns and its worlds."""

from colorsys import hsv_to_rgb
from functools import lru_cache
from random import Random

import numpy as np
import pygame

from game.art.bodies import BODY_LOOKS, body_portrait
from game.art.noise import Field, bell, ease, fractal, grid, sample, square, stir, tint
from game.theme import ACCENT, SPACE, Colour

SUNS: tuple[Colour, ...] = ((150, 190, 255), (255, 226, 170), (255, 160, 110), (225, 230, 255))
_HAZE = (270, 480)
_SMALL = 80
"""Worlds of fewer pixels are brightened, or their night sides would lose them."""


@lru_cache(maxsize=6)
def haze(size: tuple[int, int], colours: tuple[Colour, Colour], seed: int) -> pygame.Surface:
    """Two glowing clouds that wind along the chart, cut by dust. It is added to the sky."""
    step = 2 if size[0] < _HAZE[1] else 1
    x, y = (axis[::step, ::step] for axis in grid(_HAZE))
    across, down = stir(x, y, fractal(_HAZE, seed, 140, 30), 14)
    light = np.zeros((*across.shape, 3), np.float32)
    for number, colour in enumerate(colours):
        cloud = sample(fractal(_HAZE, seed + 1 + number, 110, 1.2, 1.7), across, down)
        spine = 105 + 42 * np.sin(x / 62 + seed + number * 2.4)
        light += tint(bell(y - spine, 62) * ease(-1.6, 2.4, cloud), colour)
    dust = sample(fractal(_HAZE, seed + 3, 70, 1.2, 1.5), across, down)
    light *= (0.14 + 0.36 * ease(1.2, -0.8, dust))[..., None]
    small = pygame.surfarray.make_surface(light.clip(0, 255).astype(np.uint8).swapaxes(0, 1))
    return pygame.transform.smoothscale(small, size)


@lru_cache(maxsize=32)
def sun(size: int, colour: Colour) -> pygame.Surface:
    x, y = square(size)
    far = np.hypot(x, y)
    spikes = (bell(x, 0.014) + bell(y, 0.014)) * ease(0.8, 0, far) ** 2
    glow = 0.6 * np.exp(-5 * far) * ease(1, 0.5, far) + 0.7 * spikes
    return _glowing(glow, bell(far, 0.075), colour)


@lru_cache(maxsize=4)
def shade(size: int) -> pygame.Surface:
    """A dark patch, which keeps a place clear of the clouds behind it."""
    far = np.hypot(*square(size))
    return _glowing(0.8 * ease(1, 0.3, far), far * 0, SPACE)


@lru_cache(maxsize=64)
def world(look: str, size: int, name: str) -> pygame.Surface:
    """A planet or moon takes a tint from its name, so that no two are alike."""
    if look not in BODY_LOOKS:
        return _gate(size)
    picture = body_portrait(look, size).copy()
    if look in ("planet", "moon"):
        hue = hsv_to_rgb(Random(name).random(), 0.4 if look == "planet" else 0.2, 1)
        picture.fill([round(255 * part) for part in hue], special_flags=pygame.BLEND_RGB_MULT)
        if size < _SMALL:
            picture.blit(picture.copy(), special_flags=pygame.BLEND_RGB_ADD)
    return picture


def _gate(size: int) -> pygame.Surface:
    x, y = square(size)
    far, turn = np.hypot(x, y), np.arctan2(y, x)
    swirl = (0.5 + 0.5 * np.sin(3 * turn + 16 * far)) * ease(0.6, 0.1, far) * 0.6
    glow = 0.55 * bell(far - 0.56, 0.17) + swirl
    ring = bell(far - 0.56, 0.035) * (0.75 + 0.25 * np.cos(12 * turn))
    return _glowing(glow, ring + bell(far, 0.1), ACCENT)


def _glowing(glow: Field, core: Field, colour: Colour) -> pygame.Surface:
    white = core.clip(0, 1)
    pixels = np.dstack((tint(1 - white, colour) + 255 * white[..., None], 255 * (glow + core)))
    data = pixels.clip(0, 255).astype(np.uint8).tobytes()
    return pygame.image.frombytes(data, glow.shape[::-1], "RGBA")
