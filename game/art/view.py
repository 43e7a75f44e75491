"""How a round picture pinned to the map lies in the window on one frame."""

import cmath
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import pygame

BAND = 90  # pixels: the height of the strips that follow a curved edge
CUT = 0.3  # a change of view this large in one frame is a cut, not a movement


class View(NamedTuple):
    size: tuple[int, int]
    anchor: complex  # the pixel at the picture's centre
    zoom: float
    turn: float
    core: float  # map units from the anchor within which the picture is opaque
    reach: float  # and beyond which it is clear
    seconds: float

    def window(self, margin: int = 0) -> pygame.Rect:
        return pygame.Rect((0, 0), self.size).inflate(2 * margin, 2 * margin)

    def bounds(self, margin: int = 0) -> pygame.Rect:
        half = math.ceil(self.reach * self.zoom) + 1
        box = (self.anchor.real - half, self.anchor.imag - half, 2 * half, 2 * half)
        return self.window(margin).clip(box)

    def warp_to(self, other: "View") -> complex:
        return cmath.rect(other.zoom / self.zoom, other.turn - self.turn)

    def pixel_in(self, other: "View", pixel: complex) -> complex:
        return other.anchor + (pixel - self.anchor) * self.warp_to(other)

    def pan_since(self, before: "View") -> complex:
        middle = complex(*self.size) / 2
        return middle - self.pixel_in(before, middle)

    def is_cut_from(self, before: "View") -> bool:
        return (
            before.size != self.size
            or abs(self.warp_to(before) - 1) > CUT
            or abs(self.pan_since(before)) > CUT * self.size[0]
            or abs(self.seconds - before.seconds) > 1
        )

    def strips(self) -> Iterator[tuple[int, int, int, int, int, int]]:
        """Top and bottom of each strip, then where the picture starts, turns opaque, thins, ends."""
        area = self.bounds()
        if not area:
            return
        for top, bottom in spans(area.top, area.bottom, BAND):
            above, below = top - self.anchor.imag, self.anchor.imag - bottom
            start, end = self._chord(self.reach, max(above, below, 0))
            solid, thin = self._chord(self.core, -min(above, below))
            yield top, bottom, start, solid, thin, end

    def _chord(self, radius: float, offset: float) -> tuple[int, int]:
        half = math.sqrt(max((radius * self.zoom) ** 2 - offset**2, 0))
        x, width = self.anchor.real, self.size[0]
        return min(max(round(x - half), 0), width), min(max(round(x + half), 0), width)

    def uncovered(self) -> list[pygame.Rect]:
        """The parts of the window where what lies behind the picture can be seen."""
        width, height = self.size
        parts, done = [], 0
        for top, bottom, _, solid, thin, _ in self.strips():
            if solid < thin:
                parts.append(pygame.Rect(0, done, width, top - done))
                parts.append(pygame.Rect(0, top, solid, bottom - top))
                parts.append(pygame.Rect(thin, top, width - thin, bottom - top))
                done = bottom
        parts.append(pygame.Rect(0, done, width, height - done))
        return [part for part in parts if part]


def spans(start: int, end: int, longest: float) -> list[tuple[int, int]]:
    """Equal whole-pixel parts of a range."""
    count = math.ceil((end - start) / longest)
    if count < 2:
        return [(start, end)] * count
    return list(pairwise([start + (end - start) * i // count for i in range(count + 1)]))
