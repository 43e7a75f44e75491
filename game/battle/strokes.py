"""Smooth lines, rings and labels on the map."""

import math
from collections.abc import Sequence

import pygame

from game.camera import Point
from game.theme import Colour, shown
from game.ui.paint import outlined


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
    dx, dy = (x2 - x) / span, (y2 - y) / span
    at = (phase % 1 - 1) * 2 * dash
    while at < span:
        start, end = max(0.0, at), min(span, at + dash)
        if end > start:
            pygame.draw.aaline(
                surface, colour, (x + dx * start, y + dy * start), (x + dx * end, y + dy * end)
            )
        at += 2 * dash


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
    step, first, last = math.tau / count, 0, count
    if away + radius > reach and away > 1:
        cosine = (away * away + radius * radius - reach * reach) / (2 * away * radius)
        half = math.acos(max(-1.0, min(1.0, cosine)))
        middle = math.atan2(height / 2 - cy, width / 2 - cx)
        first, last = math.floor((middle - half) / step / 2) * 2, math.ceil((middle + half) / step)
    points = [
        (cx + radius * math.cos(i * step), cy + radius * math.sin(i * step))
        for i in range(first, last + 1)
    ]
    colour = shown(colour)
    if dash:
        line = pygame.draw.aaline
        for start, end in zip(points[::2], points[1::2], strict=False):
            if 0 <= start[1] < height:
                line(surface, colour, start, end)
    else:
        polyline(surface, colour, points)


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
            rect = image.get_rect(center=place)
            if self._window.contains(rect) and rect.collidelist(self.taken) < 0:
                self.taken.append(rect)
                self.written.append(text)
                self._pending.append((image, rect))
                return True
        return False

    def flush(self) -> None:
        self.surface.fblits(self._pending)
