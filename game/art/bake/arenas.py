"""The tiling layers behind the map, as RGB."""

from collections.abc import Callable

import numpy as np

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
    stir,
    tint,
)

WIDE = (1280, 2048)
GROUND = (1152, 1536)


def _warped(shape: tuple[int, int], seed: int, size: float, by: float) -> tuple[Field, Field]:
    x, y = grid(shape)
    return x + by * fractal(shape, seed, size, 6, 2.3), y + by * fractal(
        shape, seed + 1, size, 6, 2.3
    )


def _sunlit(height: Field) -> Field:
    """Slope towards the upper left, with unit variance."""
    slope = height - np.roll(height, (1, 1), (0, 1))
    return np.asarray(slope / slope.std())


def _nebula() -> Field:
    x, y = stir(*_warped(WIDE, 1, 700, 30), fractal(WIDE, 3, 400, 110, 2.4), 16, 4)
    across, down = 2 * np.pi * x / WIDE[1], 2 * np.pi * y / WIDE[0]
    band = np.cos(across + down - 4.6) + 0.35 * np.cos(across - 3.6)
    cloud = sample(fractal(WIDE, 4, 520, 3, 1.85), x, y) + 0.22 * fractal(WIDE, 11, 90, 2, 1.5)
    gas = ease(-3.2, 3.8, 1.2 * band + 0.7 * cloud)
    hue = sample(fractal(WIDE, 5, 900, 40, 2.4), x, y) * 0.55 + np.sin(across + 0.6)
    colour = ramp(
        hue,
        [(-1.4, (14, 74, 96)), (-0.4, (26, 46, 108)), (0.5, (66, 34, 104)), (1.5, (108, 36, 76))],
    )
    threads = bell(sample(fractal(WIDE, 6, 380, 5, 2.0), x, y), 0.2)
    light = colour * (gas**1.5 * (0.72 + 0.12 * threads))[..., None] + tint(gas**7, (36, 30, 26))
    murk = sample(fractal(WIDE, 7, 300, 3, 1.7), *_warped(WIDE, 8, 300, 9)) + 0.4 * band
    dust = ease(0.2, 2.4, murk)
    light *= (1 - 0.8 * dust + 0.12 * bell(murk - 0.4, 0.4))[..., None]

    generator = np.random.default_rng(10)
    for shade in ((170, 195, 255), (235, 235, 245), (255, 210, 170)):
        sown = generator.random(WIDE) < 0.0005 * (0.5 + 2 * gas) * (1 - dust)
        light += tint(blur(sown * (0.25 + 1.2 * generator.random(WIDE) ** 6), 0.65), shade)
    return np.asarray(light + np.array((4, 5, 12)))


def _land() -> Field:
    x, y = _warped(GROUND, 20, 300, 14)
    base = sample(fractal(GROUND, 22, 700, 3, 2.05), x, y)
    ridges = -np.abs(sample(fractal(GROUND, 23, 170, 3, 2.1), x, y))
    height = base + 0.5 * (ridges + 0.6) * ease(-0.2, 1.4, base)
    colour = ramp(
        height,
        [
            (-2.0, (6, 14, 28)),
            (-0.85, (9, 25, 41)),
            (-0.62, (15, 41, 52)),
            (-0.57, (41, 46, 42)),
            (-0.45, (24, 39, 33)),
            (0.5, (27, 38, 31)),
            (1.3, (42, 41, 39)),
            (2.3, (50, 54, 62)),
        ],
    )
    dry = ease(-0.6, -0.5, height)
    woods = ease(0.1, 0.6, fractal(GROUND, 24, 120, 2, 1.4)) * dry * ease(1.2, 0.5, height)
    colour = cover(colour, (16, 30, 27), woods * 0.7)
    relief = 1 + 0.13 * _sunlit(height) * dry * (0.3 + ease(-0.4, 1.4, height))
    return np.asarray(colour * relief[..., None] * 0.8 + np.array((2, 4, 9)))


def _clouds() -> Field:
    shape = (512, 768)
    puffs = sample(fractal(shape, 30, 230, 2, 1.8), *_warped(shape, 31, 130, 3))
    cloud = ease(-0.3, 2.0, puffs)
    return tint(cloud * (1 + 0.1 * _sunlit(blur(puffs, 2))), (44, 43, 50))


def _seabed() -> Field:
    x, y = _warped(GROUND, 40, 220, 17)
    depth = fractal(GROUND, 42, 600, 3, 2.1)
    rock = ease(0.5, 0.9, sample(fractal(GROUND, 43, 260, 3, 1.8), x, y))
    ripples = np.sin(2 * np.pi * (x * 30 / GROUND[1] + y * 52 / GROUND[0]))
    height = depth * 14 + 0.4 * ripples * (1 - rock) + rock * (4 + 2 * fractal(GROUND, 44, 40, 3))
    colour = ramp(depth, [(-2.2, (2, 9, 22)), (0.0, (5, 25, 40)), (2.2, (13, 44, 52))])
    colour = cover(colour, (5, 21, 27), rock * 0.8)
    return np.asarray(colour * (1 + 0.13 * _sunlit(height))[..., None])


def _caustics() -> Field:
    shape = (768, 1024)
    x, y = grid(shape)
    x, y = x + 15 * fractal(shape, 50, 150, 60), y + 15 * fractal(shape, 51, 150, 60)
    near, far = cells(x / 128, y / 128, 52, (6, 8))
    net = blur(np.exp(-(far - near) / 0.07) * (0.3 + near), 1.5)
    return tint(net * ease(-1.8, 1.6, fractal(shape, 53, 400, 90)), (9, 27, 28))


LAYERS: dict[str, Callable[[], Field]] = {
    "nebula": _nebula,
    "land": _land,
    "clouds": _clouds,
    "seabed": _seabed,
    "caustics": _caustics,
}
