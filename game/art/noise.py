"""Noise and shaping functions on float arrays. Every noise field tiles."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[Any]
Stops = Sequence[tuple[float, Sequence[float]]]


def fractal(
    shape: tuple[int, int], seed: int, largest: float, smallest: float = 2.0, slope: float = 2.0
) -> Field:
    """Unit-variance noise with features between two sizes in cells; less slope is rougher."""
    frequency = _frequencies(shape)
    gain = (frequency**2 + largest**-2) ** (-slope / 2) * np.exp(-((frequency * smallest) ** 2))
    gain[0, 0] = 0
    field = _filtered(np.random.default_rng(seed).standard_normal(shape), gain)
    return np.asarray(field / field.std(), np.float32)


def blur(field: Field, cells: float) -> Field:
    return _filtered(field, np.exp(-2 * (np.pi * cells * _frequencies(field.shape)) ** 2))


def _frequencies(shape: tuple[int, ...]) -> Field:
    return np.asarray(np.hypot(np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])))


def _filtered(field: Field, gain: Field) -> Field:
    return np.fft.irfft2(np.fft.rfft2(field) * gain, field.shape).astype(np.float32)


def sample(field: Field, x: Field, y: Field) -> Field:
    """The field between its cells, wrapping at the edges."""
    height, width = field.shape
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    across, down = x - left, y - top
    columns, flat = (left % width, (left + 1) % width), field.ravel()
    upper, lower = (
        flat.take(start + columns[0]) * (1 - across) + flat.take(start + columns[1]) * across
        for start in (top % height * width, (top + 1) % height * width)
    )
    return np.asarray(upper + (lower - upper) * down, np.float32)


def cells(x: Field, y: Field, seed: int, period: tuple[int, int] = (64, 64)) -> tuple[Field, Field]:
    """Distances to the nearest and second nearest of points scattered one to a unit square."""
    jitter = np.random.default_rng(seed).random((2, *period))
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    first = second = np.full(x.shape, 9.0)
    for row in (top - 1, top, top + 1):
        for column in (left - 1, left, left + 1):
            dx, dy = jitter[:, row % period[0], column % period[1]]
            distance = np.hypot(column + dx - x, row + dy - y)
            second = np.minimum(second, np.maximum(first, distance))
            first = np.minimum(first, distance)
    return first, second


def stir(x: Field, y: Field, stream: Field, distance: float, steps: int = 8) -> tuple[Field, Field]:
    """Carries points along the contours of `stream`, which curls a texture into eddies."""
    along_x = np.roll(stream, -1, 0) - np.roll(stream, 1, 0)
    along_y = np.roll(stream, 1, 1) - np.roll(stream, -1, 1)
    stride = distance / steps / along_x.std()
    for _ in range(steps):
        x, y = x + sample(along_x, x, y) * stride, y + sample(along_y, x, y) * stride
    return x, y


def grid(shape: tuple[int, int]) -> tuple[Field, Field]:
    y, x = np.indices(shape, np.float32)
    return x, y


def square(size: int, reach: float = 1.0) -> tuple[Field, Field]:
    """Coordinates of cell centres from -reach to reach."""
    x, y = grid((size, size))
    return ((x + 0.5) * 2 / size - 1) * reach, ((y + 0.5) * 2 / size - 1) * reach


def ease(start: float, end: float, value: Field) -> Field:
    """Smoothly 0 at `start` and 1 at `end`, whichever is larger."""
    share = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def bell(value: Field, width: float | Field) -> Field:
    return np.asarray(np.exp(-((value / width) ** 2)))


def ramp(value: Field, stops: Stops) -> Field:
    """Colours along a gradient, in a new last axis."""
    places, colours = zip(*stops, strict=True)
    return np.stack([np.interp(value, places, band) for band in zip(*colours, strict=True)], -1)


def tint(amount: Field, colour: Sequence[float]) -> Field:
    return np.asarray(amount[..., None] * np.array(colour, np.float32))


def cover(under: Field, over: Field | Sequence[float], share: Field) -> Field:
    return np.asarray(under + (np.asarray(over) - under) * share[..., None])
