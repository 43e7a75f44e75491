"""Per-pixel arithmetic shared by the building and the lighting of hulls."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.art.hull_plans import Part

Field = NDArray[np.floating[Any]]


def unit(field: Field) -> Field:
    return np.minimum(np.maximum(field, 0), 1)


def packed(*channels: Field) -> pygame.Surface:
    """Four fields of 0..255 as one surface."""
    high, wide = channels[0].shape
    pixels = np.empty((high, wide, 4), np.uint8)
    for index, channel in zip((2, 1, 0, 3), channels, strict=True):
        pixels[..., index] = channel.clip(0, 255)
    return pygame.image.frombytes(pixels.tobytes(), (wide, high), "BGRA")


def unpacked(surface: pygame.Surface) -> Field:
    """A surface as four fields of 0..1."""
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    planes = pixels.reshape(surface.height, surface.width, 4).transpose(2, 0, 1)
    return np.ascontiguousarray(planes, np.float32) / np.float32(255)


def inset_of(part: Part, x: Field, y: Field) -> Field:
    """Distance inside the part's outline; negative outside."""
    first = part.points[0]
    if len(part.points) == 1:
        out: Field = np.sqrt((x - first.real) ** 2 + (y - first.imag) ** 2)
        return part.radius - out
    starts = np.array(part.points, np.complex64)[:, None, None]
    edges = np.array((*part.points[1:], first), np.complex64)[:, None, None] - starts
    ex, ey, dx, dy = edges.real, edges.imag, x - starts.real, y - starts.imag
    size = np.abs(edges) + 1e-9
    ux, uy = ex / size, ey / size
    across = dx * uy - dy * ux
    beyond = np.abs((dx * ux - size / 2) + dy * uy)
    beyond -= size / 2
    np.maximum(beyond, 0, out=beyond)
    beyond *= beyond
    beyond += across * across
    distance: Field = np.sqrt(beyond.min(axis=0))
    if len(part.points) == 2:
        return part.radius - distance
    # Each end is compared from its own coordinate, so that neighbouring edges agree exactly.
    below = dy >= 0
    spans = below != np.concatenate((below[1:], below[:1]))
    inside = np.logical_xor.reduce(spans & ((across < 0) == (ey > 0)), axis=0)
    return np.where(inside, distance, -distance)


def blurred(field: Field, reach: int) -> Field:
    for _ in range(2):
        sums = np.cumsum(np.pad(field, ((reach + 1, reach), (0, 0))), axis=0, dtype=np.float32)
        field = ((sums[2 * reach + 1 :] - sums[: -2 * reach - 1]) / (2 * reach + 1)).T
    return field
