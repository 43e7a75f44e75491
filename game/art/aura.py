"""The gas round the stars: the Rainbow Aura, the corona and the wide halo of starlight."""

import cmath
import math
from functools import cache

import numpy as np

from game.art.noise import Field, Stops, ramp
from game.art.texels import Plate, add_light, load_grey, pack

TURN_RATE = 0.011  # radians a second
SHIMMER_RATE = 1.2  # hue steps a second, of 256
AURA_REACH = 1.16  # radii that the baked storm covers
HAZE_STEPS = 2048

# Two turns of a thin-film spectrum, weighted so that no hue is much brighter than another.
SPECTRUM = [
    (150, 62, 190),
    (200, 62, 130),
    (206, 104, 62),
    (160, 142, 60),
    (48, 156, 108),
    (30, 140, 176),
    (62, 92, 220),
]
STORM_SHADOW = (8, 7, 26)

# Premultiplied RGBA by distance in radii. The Aura's alpha hides the nebula behind it.
HAZES: dict[str, Stops] = {
    "aura": [
        (0.0, (5, 4, 14, 245)),
        (0.85, (4, 4, 12, 215)),
        (0.985, (4, 4, 12, 200)),
        (1.02, (6, 5, 14, 80)),
        (1.2, (3, 2, 8, 25)),
        (1.7, (0, 0, 0, 0)),
    ],
    "corona": [
        (0.0, (44, 26, 90, 0)),
        (0.7, (36, 16, 62, 0)),
        (0.88, (46, 16, 58, 0)),
        (0.96, (72, 24, 66, 0)),
        (0.995, (112, 44, 88, 0)),
        (1.02, (56, 20, 50, 0)),
        (1.12, (22, 8, 24, 0)),
        (1.5, (0, 0, 0, 0)),
    ],
    "cereasca": [
        (1.0, (44, 50, 140, 0)),
        (1.5, (28, 30, 96, 0)),
        (2.2, (16, 16, 58, 0)),
        (3.5, (8, 8, 30, 0)),
        (6.0, (3, 3, 14, 0)),
        (12.0, (0, 0, 0, 0)),
    ],
}


@cache
def _storm() -> tuple[Plate, Field]:
    """The baked density and hue, and the colour of each pair of them."""
    hues = [*SPECTRUM, *SPECTRUM, SPECTRUM[0]]
    level = np.arange(256) / 255
    pure = ramp(level, [(i / (len(hues) - 1), hue) for i, hue in enumerate(hues)])[:, None]
    density = level[:, None]
    colours = pure * density**1.5 * 0.85 + np.array(STORM_SHADOW) * density**0.5 + 70 * density**4
    plate = Plate(load_grey("aura-density.jpg"), load_grey("aura-hue.jpg"), AURA_REACH)
    return plate, pack(colours).ravel()


@cache
def _haze_colours(look: str) -> Field:
    stops = HAZES[look]
    return pack(ramp(np.linspace(0, stops[-1][0], HAZE_STEPS), stops))


def haze_reach(look: str, radius: float) -> float:
    return HAZES[look][-1][0] * radius


def _within(offsets: Field, reach: float) -> slice:
    return slice(*offsets.searchsorted((-reach, reach)))


def add_haze(pixels: Field, xs: Field, ys: Field, look: str, radius: float) -> None:
    """Adds a round glow to pixels whose columns and rows lie at those offsets from its centre."""
    reach = haze_reach(look, radius)
    columns, rows = _within(xs, reach), _within(ys, reach)
    x, y = ((part * (HAZE_STEPS / reach)).astype(np.float32) for part in (xs[columns], ys[rows]))
    if len(x) and len(y):
        distance = np.sqrt(x * x + (y * y)[:, None]).astype(np.intp)
        add_light(pixels[rows, columns], _haze_colours(look).take(distance, mode="clip"))


def turn_of(spin: int, seconds: float) -> float:
    return spin * seconds * TURN_RATE


def add_storm(
    pixels: Field, xs: Field, ys: Field, pitch: float, radius: float, spin: int, seconds: float
) -> None:
    plate, colours = _storm()
    columns, rows = _within(xs, radius * AURA_REACH), _within(ys, radius * AURA_REACH)
    back = cmath.rect(1 / radius, -turn_of(spin, seconds))
    across, down = xs[columns] * back, ys[rows] * back * 1j
    if not (len(across) and len(down)):
        return
    if spin < 0:  # mirrored, so that the arms still trail
        across, down = across.conj(), down.conj()
    gas = plate.sample(across, down, pitch / radius)
    gas += math.floor(seconds * SHIMMER_RATE) % 256 << 16
    gas |= gas >> 8
    gas &= 0xFFFF
    add_light(pixels[rows, columns], colours.take(gas, mode="wrap"))
