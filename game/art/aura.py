"""The gas round the stars: the Rainbow Aura, the corona and the wide halo of starlight."""

import cmath
import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from game.art.noise import Field, Stops, ramp
from game.art.texels import Plate, add_light, load_grey, pack

TURN_RATE = 0.011  # radians a second
SHIMMER_RATE = 1.2  # hue steps a second, of 256
AURA_REACH = 1.1  # radii that the baked storm covers
HAZE_STEPS = 2048
_FIELDS = ("aura-density.jpg", "aura-hue.jpg")

# Two turns of a thin-film spectrum, weighted so that no hue is much brighter than another.
SPECTRUM = [
    (140, 56, 210),
    (206, 52, 136),
    (220, 96, 48),
    (176, 140, 44),
    (30, 160, 104),
    (16, 144, 176),
    (48, 88, 230),
]
STORM_SHADOW = (7, 6, 20)

# Premultiplied RGBA by distance in radii. The Aura's alpha hides the nebula behind it.
OPAQUE_WITHIN = 1.0
HAZES: dict[str, Stops] = {
    "aura": [
        (OPAQUE_WITHIN + 0.005, (6, 6, 14, 255)),
        (1.03, (6, 6, 15, 160)),
        (1.065, (3, 3, 7, 50)),
        (AURA_REACH, (0, 0, 0, 0)),
    ],
    "corona": [
        (0.0, (10, 4, 22, 0)),
        (0.7, (14, 4, 22, 0)),
        (0.88, (26, 7, 28, 0)),
        (0.96, (50, 14, 40, 0)),
        (0.995, (92, 32, 62, 0)),
        (1.015, (40, 12, 32, 0)),
        (1.1, (14, 4, 14, 0)),
        (1.4, (0, 0, 0, 0)),
    ],
    "cereasca": [
        (1.0, (30, 34, 104, 0)),
        (1.3, (22, 25, 80, 0)),
        (1.7, (14, 16, 56, 0)),
        (2.4, (8, 9, 32, 0)),
        (3.6, (3, 3, 13, 0)),
        (5.5, (0, 0, 0, 0)),
    ],
}


def load_storm() -> Iterator[None]:
    """Make the Aura ready to draw, a part at each step."""
    for name in _FIELDS:
        if not _storm.cache_info().currsize:
            _field(name)
            yield
    _storm()
    yield


@cache
def _field(name: str) -> Field:
    return load_grey(name)


@cache
def _storm() -> tuple[Plate, Field]:
    """The baked density and hue, and the colour of each pair of them."""
    hues = [*SPECTRUM, *SPECTRUM, SPECTRUM[0]]
    level = np.arange(256) / 255
    pure = ramp(level, [(i / (len(hues) - 1), hue) for i, hue in enumerate(hues)])[:, None]
    density = level[:, None]
    colours = pure * density**1.6 * 0.74 + np.array(STORM_SHADOW) * density**0.5 + 50 * density**5
    plate = Plate(_field(_FIELDS[0]), _field(_FIELDS[1]), AURA_REACH)
    _field.cache_clear()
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
