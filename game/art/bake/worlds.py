"""Planets, moons, storms and ground."""

from collections.abc import Callable

import numpy as np

from game.art.bake.piece import Piece, craters
from game.art.bodies import LOOKS
from game.art.noise import (
    Field,
    bell,
    blur,
    cells,
    cover,
    ease,
    fractal,
    grid,
    ramp,
    sample,
    square,
    stir,
    tint,
)

SIZE = 512
SHAPE = (SIZE, SIZE)


def _ball(look: str, size: int) -> tuple[Field, Field, Field, Field]:
    """Distance from the centre in radii, height, and cells of a map wrapped round the ball."""
    reach = LOOKS[look].reach
    x, y = square(size, reach)
    radius = np.hypot(x, y)
    dome = np.sqrt(np.clip(1 - radius**2, 0, 1))
    spread = size / 2 / (1 + 0.65 * dome)
    return radius, dome / reach, x * spread + size / 2, y * spread + size / 2


def _planet() -> list[Piece]:
    size = 768
    shape = (size, size)
    radius, dome, u, v = _ball("planet", size)
    land = sample(fractal(shape, 4, 260, 1.5, 1.9), u, v)
    colour = ramp(
        land,
        [
            (-1.5, (14, 44, 96)),
            (0.1, (22, 78, 130)),
            (0.3, (44, 130, 150)),
            (0.35, (168, 156, 112)),
            (0.55, (78, 116, 70)),
            (1.3, (126, 112, 78)),
            (2.4, (190, 180, 168)),
        ],
    )
    a, b = stir(u, v, fractal(shape, 5, 130, 40, 2.4), 6)
    cloud = ease(-0.2, 2.0, sample(fractal(shape, 6, 110, 1.5, 1.45), a * 0.7, b * 1.4))
    colour = cover(
        colour * (1 - 0.4 * np.roll(cloud, 3, 0))[..., None], (226, 232, 240), cloud * 0.9
    )
    colour = cover(colour, (104, 164, 240), ease(0.78, 1.02, radius) * 0.8)
    above = np.maximum(radius - 1, 0)
    # The air keeps the limb's slope, so it shines on the day side only.
    limb = 0.985
    air = (np.sqrt(1 - limb**2) - (radius - limb) * 4) / LOOKS["planet"].reach
    height = np.where(radius < limb, dome, air)
    height += 0.005 * np.maximum(land - 0.35, 0) * (1 - cloud) * dome
    solid = np.exp(-above / 0.022) * ease(1.09, 1.05, radius)
    return [Piece(colour, height, solid, tint(bell(radius - 1, 0.04), (8, 18, 40)))]


def _moon() -> list[Piece]:
    radius, dome, u, v = _ball("moon", SIZE)
    pits = sample(craters(SIZE, 7, 220, 0.24), u, v)
    seas = sample(fractal(SHAPE, 8, 200, 1.5, 1.7), u, v)
    colour = ramp(
        seas,
        [
            (-1.4, (92, 94, 104)),
            (-0.6, (120, 121, 128)),
            (0.4, (160, 158, 158)),
            (2.5, (200, 196, 190)),
        ],
    )
    height = dome + (pits + 0.0005 * fractal(SHAPE, 9, 20, 2, 1.5)) * (0.3 + dome)
    return [Piece(colour, height, ease(1, 0.992, radius), np.zeros((*SHAPE, 3)))]


def _ion_storm() -> list[Piece]:
    size = 384
    shape = (size, size)
    x, y = square(size, LOOKS["ion-storm"].reach)
    radius = np.hypot(x, y)
    wound = (x + 1j * y) * np.exp(1.5j * radius) * size / 2
    u, v = stir(wound.real, wound.imag, fractal(shape, 10, 80, 20), 4)
    cloud = sample(fractal(shape, 11, 120, 3, 1.8), u, v)
    within = ease(1.1, 0.75, radius + 0.04 * cloud) * ease(1.14, 1.05, radius)
    gas = ease(-2, 2.6, cloud) * within
    glow = ramp(
        gas, [(0, (0, 0, 0)), (0.3, (22, 20, 66)), (0.65, (26, 56, 108)), (1, (66, 126, 164))]
    )
    pieces = [Piece(glow * 0, gas * 0, within * 0.45, glow)]
    for seed in (12, 14, 16):
        fork = (x + 1j * y) * np.exp(1j * seed)
        jag = 0.1 * fractal(shape, seed, 160, 3, 1.9)
        branch = bell(fork.imag + jag * 1.6 - 0.6 * fork.real, 0.012) * ease(-0.1, 0.1, fork.real)
        arcs = (bell(fork.imag + jag, 0.02) + 0.7 * branch) * ease(1, 0.5, radius)
        pieces.append(Piece.of_light(tint(arcs + 2.4 * blur(arcs, 12), (170, 205, 255))))
    return pieces


def _island(look: str, seed: int) -> Field:
    """1 at the centre, falling to 0 at a ragged edge near the radius."""
    radius = np.hypot(*square(SIZE, LOOKS[look].reach))
    return np.asarray(1 - radius * (1 + 0.04 * fractal(SHAPE, seed, 150, 4)) - ease(1, 1.1, radius))


def _terrain() -> list[Piece]:
    rise = _island("terrain", 20)
    x, y = grid(SHAPE)
    x, y = x + 5 * fractal(SHAPE, 21, 90, 6), y + 5 * fractal(SHAPE, 22, 90, 6)
    # Each cell is a valley, so the borders between cells join up into ridges and spurs.
    ridges = sum(
        (np.subtract(*cells(x / width, y / width, width)) + 0.6) * width / 130
        for width in (130, 52, 21, 9)
    )
    height = ease(-0.1, 0.55, rise) * (0.14 + 0.17 * ridges)
    colour = ramp(
        height + 0.012 * fractal(SHAPE, 29, 30, 2, 1.3),
        [
            (0, (50, 72, 56)),
            (0.1, (78, 92, 66)),
            (0.17, (116, 104, 90)),
            (0.235, (128, 122, 120)),
            (0.265, (216, 224, 236)),
        ],
    )
    return [Piece(colour, height, ease(-0.03, 0.12, rise), np.zeros((*SHAPE, 3)))]


def _reef() -> list[Piece]:
    rise = _island("reef", 30)
    x, y = grid(SHAPE)
    x, y = x + 1.2 * fractal(SHAPE, 31, 40, 8), y + 1.2 * fractal(SHAPE, 32, 40, 8)
    heads, polyps = (np.sqrt(np.clip(0.5 - cells(x / n, y / n, n)[0] ** 2, 0, 1)) for n in (38, 10))
    bank = ease(-1.2, -0.3, fractal(SHAPE, 33, 150, 24)) * ease(0, 0.12, rise)
    coral = ramp(
        fractal(SHAPE, 34, 170, 40),
        [
            (-1.8, (190, 112, 124)),
            (-0.9, (112, 98, 146)),
            (0, (56, 126, 134)),
            (0.9, (92, 146, 122)),
            (1.8, (190, 150, 104)),
        ],
    )
    grown = ease(0.2, 0.4, heads * bank)
    colour = cover(
        tint(np.ones(SHAPE), (44, 92, 104)), coral * (0.5 + 0.8 * polyps)[..., None], grown
    )
    height = bank * (0.1 * heads + 0.012 * polyps)
    solid = np.maximum(grown, 0.5 * ease(-0.06, 0.2, rise))
    return [Piece(colour, height, solid, colour * (0.1 * grown)[..., None])]


WORLDS: dict[str, Callable[[], list[Piece]]] = {
    "planet": _planet,
    "moon": _moon,
    "ion-storm": _ion_storm,
    "terrain": _terrain,
    "reef": _reef,
}
