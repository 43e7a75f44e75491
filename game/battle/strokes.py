"""Smooth lines, rings and labels on the map."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np
import pygame
from numpy.typing import NDArray

from game.art.rings import draw_ring
from game.camera import Point
from game.theme import Colour, shown
from game.ui.paint import outlined

Points = NDArray[np.complexfloating]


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
            beside = [(x + steep, y + (not steep)) for x, y in points]
            pygame.draw.aalines(surface, colour, False, beside)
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
    way, line = complex(x2 - x, y2 - y) / span, pygame.draw.aaline
    starts = np.arange((phase % 1 - 1) * 2 * dash, span, 2 * dash)
    along = np.array((starts, starts + dash)).T[int(starts[0] + dash <= 0) :].ravel()
    ends = pairs(np.minimum(np.maximum(along, 0), span) * way + complex(x, y))
    deque(map(line, repeat(surface), repeat(colour), ends, ends), maxlen=0)


def ring(
    surface: pygame.Surface, colour: Colour, centre: Point, radius: float, dash: float = 0.0
) -> None:
    """A circle, dashed if `dash` is a length."""
    (cx, cy), (width, height) = centre, surface.size
    if abs(math.hypot(width / 2 - cx, height / 2 - cy) - radius) < math.hypot(width, height) / 2:
        draw_ring(surface, shown(colour), centre, radius, dash)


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
