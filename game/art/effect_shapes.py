"""The forms that light takes: each maps a point of the square −1..1 to a brightness.

Directional forms face along +x.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

# Left open because numpy's stubs lose track of arrays in long arithmetic.
Field = Any


class Grid(NamedTuple):
    """Sample points; `pixel` is their spacing, so that no stroke gets thinner than a pixel."""

    x: Field
    y: Field
    r: Field
    pixel: float

    def line(self, distance: Field, width: float) -> Field:
        return np.exp(-np.square(distance / max(width, self.pixel * 0.62)))

    def bearing(self) -> Field:
        return np.arctan2(self.y, self.x)

    def within(self, radius: float) -> Field:
        return _unit((radius - self.r) / self.pixel + 0.5)


def _unit(field: Field) -> Field:
    return np.minimum(np.maximum(field, 0), 1)


def _billow(g: Grid, scale: float) -> Field:
    """Turbulence in about −1..1, from sines that fold each other."""
    x, y, total, weight = g.x * scale, g.y * scale, g.x * 0, 0.55
    for _ in range(3):
        x, y = x + 0.7 * np.sin(y + 1.3), y + 0.7 * np.sin(x + 4.1)
        total = total + weight * np.sin(x) * np.cos(y)
        x, y, weight = 1.6 * x + 1.2 * y + 2, 1.6 * y - 1.2 * x, weight * 0.6
    return total


def _soft(g: Grid) -> Field:
    return _unit(1 - g.r * g.r) ** 3


def _glow(g: Grid) -> Field:
    return 0.85 * g.line(g.r, 0.24) + 0.15 * _unit(1 - g.r) ** 2


def _puff(g: Grid) -> Field:
    cloud = _billow(g, 3.4)
    return _unit(1 - g.r * (1.16 - 0.3 * cloud)) ** 2 * (0.8 + 0.6 * cloud) ** 2


def _streak(g: Grid) -> Field:
    along = _unit((g.x + 1) / 1.6) ** 2 * _unit((1 - g.x) / 0.4)
    return along * (0.9 * g.line(g.y, 0.03) + 0.1 * g.line(g.y, 0.13))


def _comet(g: Grid) -> Field:
    tail = _unit(g.x + 1) ** 2 * _unit(1 - g.x * 4)
    head = np.hypot((g.x - 0.1) * 0.7, g.y)
    return 0.45 * tail * g.line(g.y, 0.08) + 0.8 * g.line(head, 0.11) + 0.06 * g.line(head, 0.33)


def _ring(g: Grid) -> Field:
    return 0.8 * g.line(g.r - 0.9, 0.014) + 0.1 * g.line(g.r - 0.9, 0.05)


def _shock(g: Grid) -> Field:
    wash = _unit(g.r / 0.9) ** 9 * g.within(0.9)
    return (0.22 * _ring(g) + 0.4 * wash) * (0.9 + 0.75 * _billow(g, 5)) ** 2


def _arc(g: Grid) -> Field:
    return _ring(g) * _unit(g.x * 3 - 1.7)


def _flare(g: Grid) -> Field:
    across = g.line(g.y, 0.016) * _unit(1 - abs(g.x)) ** 2
    down = g.line(g.x, 0.016) * _unit(1 - 1.9 * abs(g.y)) ** 2
    return 0.55 * (across + down) + 0.6 * g.line(g.r, 0.09) + 0.07 * _unit(1 - g.r * 1.5) ** 3


def _rays(g: Grid) -> Field:
    turn = g.bearing()
    spikes = 0.4 + 0.22 * np.sin(turn * 5) + 0.2 * np.sin(turn * 13 + 1) + 0.18 * np.sin(turn * 29)
    reach = 0.3 + 0.68 * _unit(spikes)
    return 0.2 * _unit(1 - g.r / reach) ** 3 + 0.7 * g.line(g.r, 0.15) + 0.07 * _soft(g)


def _bubble(g: Grid) -> Field:
    return 0.5 * _ring(g) + 0.3 * _unit(g.r / 0.9) ** 7 * g.within(0.9)


def _cells(g: Grid) -> Field:
    """A honeycomb wrapped over a sphere."""
    bulge = 3.1 * (1 + 0.45 * g.r**4)
    x, y = g.x * bulge, g.y * bulge

    def to_centre(u: Field, v: Field) -> Field:
        u, v = abs(u - np.floor(u) - 0.5), abs(v - 1.732 * np.floor(v / 1.732) - 0.866)
        return np.maximum(u, 0.5 * u + 0.866 * v)

    wall = 0.5 - np.minimum(to_centre(x, y), to_centre(x + 0.5, y + 0.866))
    return 0.5 * g.line(wall / bulge, 0.011) * (0.08 + g.r**3) * g.within(0.9) + _bubble(g)


def _cap(g: Grid) -> Field:
    return _cells(g) * _unit(g.x * 1.1 + 0.15) ** 2 * 1.4


def _crackle(g: Grid) -> Field:
    kinks = 0.13 * np.arcsin(np.sin(g.x * 6 + 1)) + 0.055 * np.arcsin(np.sin(g.x * 17))
    return (0.9 * g.line(g.y - kinks, 0.03) + 0.07 * g.line(g.y - kinks, 0.2)) * _unit(1 - g.r**2)


def _stroke(g: Grid, distance: Field, width: float) -> Field:
    return 0.9 * g.line(distance, width) + 0.08 * g.line(distance, width * 3.5)


def _plus(g: Grid) -> Field:
    return _stroke(g, np.minimum(abs(g.x), abs(g.y)), 0.11) * _unit((0.8 - g.r) * 7)


def _chevron(g: Grid) -> Field:
    return _stroke(g, g.x - 0.35 + 0.9 * abs(g.y), 0.07) * _unit((0.7 - abs(g.y)) * 5)


def _brackets(g: Grid) -> Field:
    far, near = np.maximum(abs(g.x), abs(g.y)), np.minimum(abs(g.x), abs(g.y))
    return _stroke(g, far - 0.64, 0.018) * _unit((near - 0.36) / g.pixel)


def _pip(g: Grid) -> Field:
    return _stroke(g, abs(g.x) + abs(g.y) - 0.72, 0.08) + g.line(g.r, 0.13)


def _dashes(g: Grid) -> Field:
    return _ring(g) * _unit(np.cos(g.bearing() * 8) * 5 + 1.5)


def _fangs(g: Grid) -> Field:
    gum = 0.55 * g.y * g.y - 0.3
    tooth = abs(np.arcsin(np.cos(g.y * 7.5))) / 1.571
    reach = gum + 0.5 * tooth**2
    jaw = _unit((reach - g.x) / g.pixel) * _unit((g.x - gum + 0.22) * 3) ** 2
    return jaw * _unit((0.75 - abs(g.y)) * 8)


def _trefoil(g: Grid) -> Field:
    blades = _unit(np.sin(g.bearing() * 3) * g.r / (3 * g.pixel) + 0.5)
    return 0.3 * (blades * (g.within(0.76) - g.within(0.22)) + g.within(0.13)) + 0.6 * _ring(g)


def _glitch(g: Grid) -> Field:
    return g.line(g.y, 0.05) * _unit((0.9 - abs(g.x)) * 9) * (np.sin(g.x * 9 + 1) > -0.7)


def _swirl(g: Grid) -> Field:
    wound = g.bearing() * 3 + np.sqrt(g.r) * 22
    arms = (0.55 + 0.3 * np.sin(wound) + 0.15 * np.sin(wound * 4 + g.r * 9)) ** 3
    return arms * _unit(1 - g.r) ** 2 * _unit(g.r * 5 - 0.7) * 1.3


class Shape(NamedTuple):
    """`turns` pictures are made, spread over `span` of a full turn (less if it is symmetrical).

    Shapes without a sharp outline can skip sizes unseen, and use only one in every `grain`.
    """

    light: Callable[[Grid], Field]
    turns: int = 1
    span: float = 1.0
    grain: int = 1


SHAPES: dict[str, Shape] = {
    "soft": Shape(_soft),
    "glow": Shape(_glow, grain=3),
    "puff": Shape(_puff, 4, grain=2),
    "spark": Shape(_streak, 20, grain=4),
    "streak": Shape(_streak, 96, grain=4),
    "comet": Shape(_comet, 48, grain=3),
    "ring": Shape(_ring),
    "shock": Shape(_shock),
    "arc": Shape(_arc, 32),
    "flare": Shape(_flare, grain=3),
    "rays": Shape(_rays, grain=3),
    "bubble": Shape(_bubble),
    "cells": Shape(_cells),
    "cap": Shape(_cap, 16),
    "crackle": Shape(_crackle, 12, grain=3),
    "plus": Shape(_plus),
    "chevron": Shape(_chevron, 64),
    "brackets": Shape(_brackets),
    "pip": Shape(_pip),
    "dashes": Shape(_dashes, 16, 1 / 8),
    "fangs": Shape(_fangs, 32),
    "trefoil": Shape(_trefoil),
    "glitch": Shape(_glitch, grain=3),
    "swirl": Shape(_swirl, 16, 1 / 3),
}
