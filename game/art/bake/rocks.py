"""Boulders of stone and ice."""

from collections.abc import Callable

import numpy as np

from game.art.bake.piece import Piece, craters
from game.art.noise import Field, Stops, bell, blur, ease, fractal, ramp, square, tint

STONE: Stops = [(-2.5, (84, 74, 70)), (0.0, (138, 124, 112)), (2.5, (182, 164, 142))]
ICE: Stops = [(-2.5, (84, 146, 196)), (0.0, (160, 204, 230)), (2.5, (226, 240, 250))]


def _facets(size: int, seed: int, extent: float, faces: int, rough: float) -> Field:
    """Height of a lump cut by random planes; negative outside it."""
    generator = np.random.default_rng(seed)
    x, y = square(size, 1 / extent)
    x = x + rough * fractal(x.shape, seed, size / 3, 4, 2.1)
    y = y + rough * fractal(x.shape, seed + 1, size / 3, 4, 2.1)
    height = np.full(x.shape, 0.8)
    for face in range(faces):
        tilt, turn = 0.25 + 1.1 * face / faces, face * 2.4 + seed + generator.normal(0, 0.3)
        along = x * np.cos(turn) + y * np.sin(turn)
        plane = (generator.uniform(0.66, 0.88) - along * np.sin(tilt)) / np.cos(tilt)
        height = np.minimum(height, plane)
    return np.asarray(np.minimum(height, (0.97 - np.hypot(x, y)) * 4) * extent)


def boulder(size: int, seed: int, extent: float = 0.94, pits: int = 22) -> Piece:
    shape = (size, size)
    body = _facets(size, seed, extent, 19, 0.04)
    crags = np.abs(fractal(shape, seed + 2, size / 4, 3, 2.1))
    height = blur(np.maximum(body, -0.1), size / 220) - 0.018 * crags
    height += craters(size, seed, pits, 0.24) + 0.0012 * fractal(shape, seed + 3, 14, 2, 1.4)
    colour = ramp(fractal(shape, seed + 4, size / 3, 2, 1.4), STONE)
    return Piece(colour, height, ease(0, 10 / size, body), np.zeros((*shape, 3)))


def _shard(size: int, seed: int) -> Piece:
    shape = (size, size)
    body = _facets(size, seed, 0.95, 17, 0.007)
    cracks = bell(fractal(shape, seed + 2, size, 4, 2.3), 0.05)
    colour = ramp(fractal(shape, seed + 3, size / 2, 2, 1.7) + 2 * cracks, ICE)
    solid = ease(0, 10 / size, body)
    inner = tint(solid * (0.5 + bell(body, 0.25) + 0.5 * cracks), (10, 26, 44))
    return Piece(colour * 0.85, np.maximum(body, -0.1) - 0.003 * cracks, solid, inner)


ROCKS: dict[str, Callable[[], list[Piece]]] = {
    "asteroid": lambda: [boulder(192, 10 * number) for number in range(6)],
    "iceball": lambda: [_shard(192, 100 + 10 * number) for number in range(6)],
}
