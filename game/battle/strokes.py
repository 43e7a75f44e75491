"""Smooth lines, rings and labels on the map."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np
import pygame
from numpy.typing import NDArray

from game.camera import Point
from game.theme import Colour, shown
from game.ui.paint import outlined

Points = NDArray[np.complexfloating]

MOST_POINTS = 1 << 14


def pairs(points: Points) -> Iterator[Point]:
    numbers = iter(points.view(float).tolist())
    return zip(numbers, numbers, strict=True)


def polyline(
    surface: pygame.Surface, colour: Colour, points: Sequence[Point], thick: bool = False
) -> None:
    if len(points) > 1:
        pygame.draw.aalines(surface, colour, False, points)
        if thick:
            steep = abs(points[-1][1] - points[0][1]) > abs(points[-1][0] - points[0][0])
            pygame.draw.aalines(
                surface, colour, False, [(x + steep, y + (not steep)) for x, y in points]
            )
            pygame.draw.aalines(surface, colour, False, [(x + 0.5, y + 0.5) for x, y in points])


def dashes(
    surface: pygame.Surface, colour: Colour, a: Point, b: Point, dash: float, phase: float = 0.0
) -> None:
    """A dashed line, whose dashes crawl from a to b as `phase` grows."""
    visible = surface.get_rect().clipline(a, b)
    if not visible:
        return
    (x, y), (x2, y2) = visible
    span = math.hypot(x2 - x, y2 - y) or 1.0
    starts = np.arange((phase % 1 - 1) * 2 * dash, span, 2 * dash)
    along = np.array((starts, starts + dash)).T[int(starts[0] + dash <= 0) :].ravel()
    along[:1], along[-1:] = along[:1].clip(0, None), along[-1:].clip(None, span)
    _segments(surface, colour, along * (complex(x2 - x, y2 - y) / span) + complex(x, y))


def _segments(surface: pygame.Surface, colour: Colour, ends: Points) -> None:
    """A line from each even point to the next."""
    points = pairs(ends)
    deque(map(pygame.draw.aaline, repeat(surface), repeat(colour), points, points), maxlen=0)


@lru_cache(maxsize=16)
def _circle(count: int) -> Points:
    return np.asarray(np.exp(1j * math.tau / count * np.arange(count)), complex)


def ring(
    surface: pygame.Surface, colour: Colour, centre: Point, radius: float, dash: float = 0.0
) -> None:
    """A circle, dashed if `dash` is a length. Only the arc that can be on screen is walked."""
    (cx, cy), (width, height) = centre, surface.size
    away, reach = math.hypot(width / 2 - cx, height / 2 - cy), math.hypot(width, height) / 2
    if radius < 2 or abs(away - radius) > reach:
        return
    # A power of two, so that dashes do not crawl as the camera zooms.
    count = max(32, 1 << round(math.log2(math.tau * radius / dash if dash else 8 * radius**0.5)))
    count = min(count, MOST_POINTS)
    step, first, last = math.tau / count, 0, count
    if away + radius > reach and away > 1:
        cosine = (away * away + radius * radius - reach * reach) / (2 * away * radius)
        half = math.acos(max(-1.0, min(1.0, cosine)))
        middle = math.atan2(height / 2 - cy, width / 2 - cx)
        first, last = math.floor((middle - half) / step / 2) * 2, math.ceil((middle + half) / step)
    points = _circle(count).take(np.arange(first, last + 1), mode="wrap")
    points = points * radius + complex(cx, cy)
    if dash:
        starts = points[: len(points) // 2 * 2].reshape(-1, 2)
        down = starts[:, 0].imag
        seen = starts if away + radius < height / 2 else starts[(down >= 0) & (down < height)]
        _segments(surface, shown(colour), seen.ravel())
    else:
        polyline(surface, shown(colour), list(pairs(points)))


def brackets(surface: pygame.Surface, colour: Colour, at: Point, half: float, width: int) -> None:
    """Four corners of a square: the mark of a target."""
    arm = half * 0.4
    for sx in (-1, 1):
        for sy in (-1, 1):
            x, y = at[0] + sx * half, at[1] + sy * half
            pygame.draw.lines(
                surface, colour, False, [(x - sx * arm, y), (x, y), (x, y - sy * arm)], width
            )


def arrowhead(
    surface: pygame.Surface, colour: Colour, tip: Point, heading: float, size: float
) -> None:
    corners = [tip] + [
        (tip[0] - length * math.cos(heading + turn), tip[1] - length * math.sin(heading + turn))
        for turn, length in ((0.5, size), (0.0, size * 0.65), (-0.5, size))
    ]
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.aalines(surface, colour, True, corners)


class Labels:
    """Writes on the map, leaving out whatever would overlap something written earlier."""

    def __init__(self, surface: pygame.Surface, scale: float) -> None:
        self.surface, self.scale = surface, scale
        self.taken: list[pygame.Rect] = []
        self.written: list[str] = []
        self._pending: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._window = surface.get_rect()

    def write(self, text: str, colour: Colour, *places: Point, size: float = 11) -> bool:
        """Centre text on the first of those places that is free, if any is."""
        image = outlined(text, round(size * self.scale), shown(colour))
        for place in places:
            if self.put(image, place):
                self.written.append(text)
                return True
        return False

    def put(self, image: pygame.Surface, place: Point) -> bool:
        rect = image.get_rect(center=place)
        free = self._window.contains(rect) and rect.collidelist(self.taken) < 0
        if free:
            self.taken.append(rect)
            self._pending.append((image, rect))
        return free

    def flush(self) -> None:
        self.surface.fblits(self._pending)
