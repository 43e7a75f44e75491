"""Grey maps of the Aura and the stars, from 0 to 1. They are coloured as they are drawn."""

from collections.abc import Callable
from functools import cache

import numpy as np

from game.art.aura import AURA_REACH
from game.art.noise import Field, bell, blur, cells, ease, fractal, grid, sample, square, stir
from game.art.stars import STARS

STORM = 1536
NOISE = (1024, 1024)


@cache
def _storm() -> tuple[Field, Field]:
    shape = (STORM, STORM)
    x, y = square(STORM, AURA_REACH)
    radius = np.hypot(x, y)
    # Eddies are stirred in a wound-up frame, which drags them out along the spiral.
    wound = (x + 1j * y) * np.exp(1.5j * np.log(radius + 0.12))
    scale = STORM / 2 / AURA_REACH
    u, v = wound.real * scale + STORM / 2, wound.imag * scale + STORM / 2
    u, v = stir(u, v, fractal(shape, 1, 190, 60, 2.6), 17, 10)
    u, v = stir(u, v, fractal(shape, 2, 50, 14, 2.2), 2.6, 3)
    stirred = (u - STORM / 2 + 1j * (v - STORM / 2)) / scale
    around, out = np.angle(stirred) / (2 * np.pi) * NOISE[1], np.abs(stirred)
    lanes = (np.angle(stirred) / (2 * np.pi) + out * 0.9) * NOISE[0]

    arms = sample(fractal(NOISE, 3, 190, 20, 1.9), around, lanes)
    threads = sample(fractal(NOISE, 4, 60, 5, 1.4), around, lanes * 2)
    veins = bell(sample(fractal(NOISE, 5, 170, 14, 2.0), around, lanes), 0.13)
    puffs = sample(fractal(shape, 6, 110, 3, 1.55), u, v)
    billows = fractal(shape, 7, 70, 3, 1.6)
    gas = ease(-2.2, 2.6, arms + 0.4 * puffs + 0.3 * billows)
    lit = gas - sample(blur(gas, 3), *(part * (1 - 0.012) + 0.006 * STORM for part in grid(shape)))
    density = 0.17 + gas * (0.4 + 0.045 * threads) + 0.13 * veins * gas**0.7 + 0.2 * lit

    edge = radius + 0.0035 * puffs + 0.002 * threads
    density *= ease(1.015, 0.985, edge) * (0.45 + 0.55 * ease(0.2, 0.5, radius))
    rim = bell(edge - 0.995, 0.007) * 0.2 + bell(edge - 0.985, 0.032) * (0.24 + 0.04 * threads)
    wisps = (
        ease(-0.8, 2.2, threads * 0.6 + arms)
        * ease(AURA_REACH, 0.99, radius)
        * ease(0.98, 1.01, edge)
    )
    density = 1 - (1 - density) * (1 - rim) * (1 - 0.4 * wisps)
    hue = 0.04 + 0.72 * (0.6 * out + 0.4 * radius) + 0.03 * arms + 0.004 * threads + 0.04 * gas
    hue += 0.09 * ease(0.94, 1.03, edge) + 0.06 * stirred.real
    return density * ease(AURA_REACH - 0.005, AURA_REACH - 0.03, radius), blur(
        np.clip(hue - 0.08, 0, 1), 2.5
    )


def _globe(size: int, reach: float) -> tuple[Field, Field, Field, Field]:
    """Distance from the centre, height of the sphere, and coordinates on its surface."""
    x, y = square(size, reach)
    radius = np.hypot(x, y)
    height = np.sqrt(np.clip(1 - radius**2, 0, 1))
    return radius, height, x / (0.7 + 0.5 * height), y / (0.7 + 0.5 * height)


def _streamers(size: int, reach: float, seed: int) -> Field:
    x, y = square(size, reach)
    around = np.arctan2(y, x) / (2 * np.pi) * NOISE[1] + 2.5 * fractal((size, size), seed, 70, 16)
    return sample(fractal(NOISE, seed, 50, 3, 1.5), around, np.hypot(x, y) * 34)


def _flares(size: int, reach: float, phase: int) -> Field:
    """Arches on the limb, each rising through the phases and then fading."""
    x, y = square(size, reach)
    ragged = x + 1j * y + 0.006 * (fractal(x.shape, 40, 40, 7) + 1j * fractal(x.shape, 41, 40, 7))
    strands = ease(-3, 2, fractal(x.shape, 42 + phase, 36, 4))
    generator = np.random.default_rng(8)
    flares = np.zeros(x.shape)
    for number in range(11):
        local = ragged * np.exp(-1j * (number * 2.4 + generator.random() * 0.4)) - 0.97
        width = generator.uniform(0.08, 0.22)
        age = (phase + number) % 4
        tall = width * (1.3, 1.55, 1.8, 2.0)[age]
        ring = np.hypot(local.real / tall, local.imag / width)
        loops = (
            0.7 * bell(ring - 1, 0.07) + 0.4 * bell(ring - 0.76, 0.06) + 0.6 * bell(ring - 0.9, 0.3)
        )
        flares += loops * (0.6, 1.0, 0.6, 0.1)[age]
    return np.asarray(flares * strands)


def _cereasca() -> Field:
    size, star = 704, STARS["cereasca"]
    shape = (size, size)
    radius, height, u, v = _globe(size, star.reach)
    regions = sample(fractal(NOISE, 20, 170, 14), u * 260, v * 260)
    phases = []
    for phase in range(star.phases):
        churn = fractal(shape, 21 + phase, 40, 8), fractal(shape, 25 + phase, 40, 8)
        near, far = cells(u * 13 + churn[0] * 0.2, v * 13 + churn[1] * 0.2, 30 + phase)
        a, b = stir(u * 260, v * 260, fractal(NOISE, 9, 90, 30), 7 + 2 * phase, 4)
        boil = sample(fractal(NOISE, 34 + phase, 60, 3, 1.5), a, b)
        disc = 0.46 + 0.23 * height + 0.05 * regions + 0.04 * boil
        disc += 0.09 * ease(0, 0.55, far - near) - 0.08 * near + 0.3 * bell(1 - radius, 0.055)
        disc += 0.2 * ease(1.0, 2.6, regions + 0.5 * boil) + 0.1 * bell(1 - radius, 0.2)
        above = np.maximum(radius - 1, 0)
        rays = _streamers(size, star.reach, 50 + phase)
        air = 0.42 * np.exp(-above / (0.045 * np.exp(0.3 * rays)))
        air += 0.44 * np.exp(-above / (0.33 * np.exp(0.26 * rays)))
        air += 0.6 * _flares(size, star.reach, phase) * (1 - air)
        inside = ease(1.008, 0.992, radius)
        phases.append(disc * inside + air * (1 - inside) * ease(star.reach - 0.02, 1.15, radius))
    return np.vstack(phases)


def _cosmar() -> Field:
    size, star = 448, STARS["cosmar"]
    radius, height, u, v = _globe(size, star.reach)
    x, y = square(size, star.reach)
    above = np.maximum(radius - 1, 0)
    spikes = (bell(x, 0.05 + 0.1 / (1 + 4 * above)) + bell(y, 0.05 + 0.1 / (1 + 4 * above))) * 0.2
    phases = []
    for phase in range(star.phases):
        grain = sample(fractal(NOISE, 60 + phase, 30, 4, 1.4), u * 110, v * 110)
        disc = 0.66 + 0.29 * height + 0.03 * grain
        rays = _streamers(size, star.reach, 62 + phase)
        air = 0.24 * np.exp(-above / 0.16) + (0.4 + spikes * ease(0, 0.4, above)) * np.exp(
            -above / (0.85 * np.exp(0.1 * rays) + 3 * spikes)
        )
        inside = ease(1.02, 0.98, radius)
        phases.append(disc * inside + air * (1 - inside) * ease(star.reach - 0.05, 1.6, radius))
    return np.vstack(phases)


PLATES: dict[str, Callable[[], Field]] = {
    "aura-density": lambda: _storm()[0],
    "aura-hue": lambda: _storm()[1],
    "cereasca": _cereasca,
    "cosmar": _cosmar,
}
