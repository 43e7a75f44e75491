"""How a round picture pinned to the map lies in the window on one frame."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

import pygame

# Top and bottom, then the columns where a picture starts, turns opaque, thins out and ends.
Strip = tuple[int, int, int, int, int, int]

BAND = 135  # pixels: the height of the strips that follow a curved edge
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

    def strips(self) -> list[Strip]:
        area = self.bounds()
        if not area:
            return []
        core, reach = self.core * self.zoom, self.reach * self.zoom
        (x, y), (width, height) = (self.anchor.real, self.anchor.imag), self.size
        if math.hypot(max(x, width - x), max(y, height - y)) < core:
            return [(0, height, 0, 0, width, width)]
        if core < BAND:
            return [(area.top, area.bottom, area.left, area.right, area.right, area.right)]
        strips: list[Strip] = []
        for top, bottom in spans(area.top, area.bottom, BAND):
            outer = math.sqrt(max(reach**2 - max(top - y, y - bottom, 0) ** 2, 0))
            inner = math.sqrt(max(core**2 - max(bottom - y, y - top) ** 2, 0))
            start, solid, thin, end = [
                0 if edge < 0 else width if edge > width else int(edge)
                for edge in (x - outer, x - inner, x + inner, x + outer)
            ]
            if strips and strips[-1][2:] == (start, solid, thin, end):
                top = strips.pop()[0]
            strips.append((top, bottom, start, solid, thin, end))
        return strips


def uncovered(strips: list[Strip], size: tuple[int, int]) -> list[pygame.Rect]:
    """The parts of a window where what lies behind the strips can be seen."""
    width, height = size
    parts, done = [], 0
    for top, bottom, _, solid, thin, _ in strips:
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
