"""Distances and bands. Only + − × ÷ and square roots, which every processor agrees on."""

from collections.abc import Sequence
from math import sqrt

from components.motion import Motion, Point
from components.sheet import Band


def length(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


def unit(x: float, y: float) -> Point:
    """The direction of (x, y), or east if it has none."""
    size = sqrt(x * x + y * y)
    return (x / size, y / size) if size else (1.0, 0.0)


def turned(point: Point, by: Point) -> Point:
    """A point rotated about the origin by the angle of the unit vector `by`."""
    return point[0] * by[0] - point[1] * by[1], point[0] * by[1] + point[1] * by[0]


def distance(a: Motion, b: Motion) -> float:
    x, y = a.x - b.x, a.y - b.y
    return sqrt(x * x + y * y)


def relative_speed(a: Motion, b: Motion) -> float:
    return length(a.vx - b.vx, a.vy - b.vy)


def band_at(bands: Sequence[Band], separation: float) -> int:
    """The index of the band at a distance, or the number of bands if beyond them all."""
    for index, band in enumerate(bands):
        if separation <= band.radius:
            return index
    return len(bands)


def clearance(a: Motion, b: Motion, obstacle: Motion) -> float:
    """How near the line of fire from a to b passes to an obstacle's centre."""
    x, y = b.x - a.x, b.y - a.y
    along = ((obstacle.x - a.x) * x + (obstacle.y - a.y) * y) / (x * x + y * y or 1.0)
    along = min(1.0, max(0.0, along))
    return length(a.x + along * x - obstacle.x, a.y + along * y - obstacle.y)
