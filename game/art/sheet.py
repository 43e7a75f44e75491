"""A translucent picture pinned to the map, repainted a slice at a time.

Painting gas is too slow for every frame. Between repaints the last picture is blitted as tiles,
each shifted by whole pixels, which follows a slow zoom or turn at the price of a plain blit.
"""

import cmath
import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame

from game.art.noise import Field
from game.art.texels import surface_of

# Given map offsets of columns and rows, and their spacing, returns premultiplied pixels.
Painter = Callable[[Field, Field, float], Field]

MARGIN = 72  # pixels painted beyond the window, to pan into
STRETCH = 0.05  # the most that tiles may scale or turn a picture
SMALLEST_TILE = 60
SLICE = 60_000  # samples painted in one turn of work
BAND = 20_000  # samples painted in one call, so that temporaries stay in cache
LEAD = 16  # frames from starting a picture to the middle of its time on screen
CUT = 0.3  # a change of view this large in one frame is a cut, not a movement


class View(NamedTuple):
    size: tuple[int, int]
    anchor: complex  # the pixel that the picture is pinned to
    zoom: float
    turn: float
    reach: float  # map units from the anchor beyond which the picture is clear
    seconds: float

    def bounds(self, margin: int = 0) -> pygame.Rect:
        window = pygame.Rect((0, 0), self.size).inflate(2 * margin, 2 * margin)
        if math.isinf(self.reach):
            return window
        half = math.ceil(self.reach * self.zoom) + 1
        return window.clip(self.anchor.real - half, self.anchor.imag - half, 2 * half, 2 * half)

    def warp_to(self, other: "View") -> complex:
        return cmath.rect(other.zoom / self.zoom, other.turn - self.turn)

    def pixel_in(self, other: "View", pixel: complex) -> complex:
        return other.anchor + (pixel - self.anchor) * self.warp_to(other)

    def fits(self, painted: "View") -> bool:
        """Whether a picture painted for that view can stand in for this one."""
        if self.size != painted.size or abs(self.warp_to(painted) - 1) > STRETCH:
            return False
        held = pygame.Rect((0, 0), self.size).inflate(2 * MARGIN - 8, 2 * MARGIN - 8)
        area = self.bounds()
        corners = (area.topleft, area.topright, area.bottomleft, area.bottomright)
        places = (self.pixel_in(painted, complex(*corner)) for corner in corners)
        return all(held.collidepoint(place.real, place.imag) for place in places)


class Sheet:
    def __init__(self, samples: int, draft_samples: int, seam: float) -> None:
        """`seam` is the slip in pixels between neighbouring tiles that the picture can hide."""
        self._samples, self._draft_samples, self._seam = samples, draft_samples, seam
        self._store: Field = np.empty(0, np.uint32)
        self._picture = pygame.Surface((0, 0))
        self._corner = 0j
        self._painted: View | None = None
        self._views: tuple[View, View] | None = None
        self._painter: Callable[[View], Painter] | None = None
        self._job: Iterator[bool] | None = None
        self._draft = False

    def draw(self, surface: pygame.Surface, view: View, painter: Callable[[View], Painter]) -> bool:
        """Returns whether the view had outrun the picture, so that it was repainted at once."""
        before = self._views[1] if self._views else view
        self._views, self._painter = (before, view), painter
        if not view.bounds():
            self._painted = self._job = None
            return False
        cut = self._painted is None or _is_cut(before, view)
        outrun = cut or self._painted is None or not view.fits(self._painted)
        if outrun:
            self._job = None
            for _ in self._paint(view, painter(view), draft=not cut):
                pass
        self._blit(surface, view)
        return outrun

    def work(self) -> bool:
        """Does one slice of the next picture. Returns whether more remain."""
        if self._job is None:
            if not (self._views and self._painter and self._painted):
                return False
            view = _foreseen(*self._views)
            if view == self._painted and not self._draft:
                return False
            self._job = self._paint(view, self._painter(view), draft=False)
        if not next(self._job, False):
            self._job = None
        return self._job is not None

    def _paint(self, view: View, painter: Painter, draft: bool) -> Iterator[bool]:
        area = view.bounds(MARGIN)
        if not area:
            return
        samples = self._draft_samples if draft else self._samples
        step = max(1.0, math.sqrt(area.w * area.h / samples))
        columns, rows = math.ceil(area.w / step), math.ceil(area.h / step)
        # Enlarging puts the last sample on the far edge; at full size each pixel is a sample.
        xs = np.linspace(area.left, area.right, columns, endpoint=columns < area.w)
        ys = np.linspace(area.top, area.bottom, rows, endpoint=rows < area.h)
        xs, ys = (xs - view.anchor.real) / view.zoom, (ys - view.anchor.imag) / view.zoom
        coarse = np.empty((rows, columns), np.uint32)
        band, done = max(1, BAND // columns), 0
        for top in range(0, rows, band):
            coarse[top : top + band] = painter(xs, ys[top : top + band], step / view.zoom)
            done += BAND
            if done >= SLICE:
                done = 0
                yield True
        if len(self._store) < area.w * area.h:
            self._store = np.empty(area.w * area.h, np.uint32)
        self._picture = surface_of(self._store[: area.w * area.h].reshape(area.h, area.w))
        pygame.transform.smoothscale(surface_of(coarse), area.size, self._picture)
        self._painted, self._corner, self._draft = view, complex(*area.topleft), draft

    def _blit(self, surface: pygame.Surface, view: View) -> None:
        assert self._painted is not None
        area = view.bounds()
        slip = view.warp_to(self._painted) - 1
        shift = view.pixel_in(self._painted, 0j) - self._corner
        tile = max(SMALLEST_TILE, self._seam / max(abs(slip), 1e-6))
        columns, rows = _spans(area.left, area.w, tile), _spans(area.top, area.h, tile)
        tiles = []
        for top, bottom in rows:
            for left, right in columns:
                by = shift + slip * complex(left + right, top + bottom) / 2
                source = (left + round(by.real), top + round(by.imag), right - left, bottom - top)
                tiles.append((self._picture, (left, top), source, pygame.BLEND_PREMULTIPLIED))
        surface.blits(tiles, doreturn=False)


def _spans(start: int, length: int, longest: float) -> list[tuple[int, int]]:
    count = math.ceil(length / longest)
    return list(pairwise(start + length * i // count for i in range(count + 1)))


def _is_cut(before: View, now: View) -> bool:
    middle = complex(*now.size) / 2
    return (
        before.size != now.size
        or abs(now.warp_to(before) - 1) > CUT
        or abs(now.pixel_in(before, middle) - middle) > CUT * now.size[0]
        or abs(now.seconds - before.seconds) > 1
    )


def _foreseen(before: View, now: View) -> View:
    """Where steady movement will have taken the view, but never too far to use sooner."""
    middle = complex(*now.size) / 2
    pan = (middle - now.pixel_in(before, middle)) * LEAD
    pan *= min(1, MARGIN / 2 / max(abs(pan), 1e-9))
    growth = 1 + min(max((now.zoom / before.zoom - 1) * LEAD, -STRETCH / 2), STRETCH / 2)
    anchor = now.anchor + (now.anchor - middle) * (growth - 1) - pan
    return now._replace(anchor=anchor, zoom=now.zoom * growth)
