"""A picture of gas pinned to the map, repainted a slice at a time.

Painting gas is too slow for every frame. Between repaints the last picture is blitted as tiles,
each shifted by whole pixels, which follows a slow zoom or turn at the price of a plain blit.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pygame

from game.art.noise import Field
from game.art.texels import rows_of, surface_of
from game.art.view import Strip, View, spans

# Given map offsets of columns and rows, and their spacing, returns premultiplied pixels.
Painter = Callable[[Field, Field, float], Field]

MARGIN = 56  # pixels painted beyond the window, to pan into
SMALLEST_TILE = 48
BATCH = 20_000  # samples painted in one call, so that temporaries stay in cache


class Quality(NamedTuple):
    samples: int
    slices: int  # turns of work that painting them is spread over
    draft_samples: int  # for a picture needed at once, while the view moves too fast to judge it
    seam: float  # pixels of slip between neighbouring tiles that the picture hides
    stretch: float  # the most that tiles may scale or turn it
    lead: int  # turns of work from starting a picture to the middle of its time on screen


class Sheet:
    def __init__(self, quality: Quality, view: View) -> None:
        self._quality = quality
        self._before = self._view = view
        self._painted: View | None = None
        self._area = pygame.Rect()
        self._store: Field = np.empty(0, np.uint32)
        self._pixels: Field = self._store
        self._picture = pygame.Surface((0, 0))
        self._job: Iterator[bool] | None = None
        self._draft = False
        self.strips: list[Strip] = []

    def follow(self, view: View, painter: Callable[[View], Painter]) -> bool:
        """Returns whether the view had outrun the picture, so that it was repainted at once."""
        self._before, self._view = self._view, view
        self.strips = view.strips()
        if not self.strips:
            self._painted = self._job = None
            return False
        cut = self._painted is None or view.is_cut_from(self._before)
        if not cut and self._painted and self._serves(self._painted):
            return False
        self._job = None
        for _ in self._paint(view if cut else self._foreseen(2), painter, draft=not cut):
            pass
        return True

    def work(self, painter: Callable[[View], Painter], frames_a_turn: int) -> None:
        """Paints one slice of the next picture."""
        if self._job is None and self._painted:
            view = self._foreseen(self._quality.lead * frames_a_turn)
            if self._draft or view != self._painted:
                self._job = self._paint(view, painter, draft=False)
        if self._job and not next(self._job, False):
            self._job = None

    def _serves(self, painted: View) -> bool:
        """Whether a picture painted for that view can stand in for the present one."""
        view = self._view
        warp, (width, height) = view.warp_to(painted), view.size
        if abs(warp - 1) > self._quality.stretch:
            return False
        area, shift, slack = view.bounds(), view.pixel_in(painted, 0j), MARGIN - 8
        for corner in (area.topleft, area.topright, area.bottomleft, area.bottomright):
            place = shift + complex(*corner) * warp
            if not (-slack < place.real < width + slack and -slack < place.imag < height + slack):
                return False
        return True

    def _foreseen(self, frames: int) -> View:
        """Where steady movement will take the view, but never too far to serve now."""
        now, most = self._view, self._quality.stretch / 2
        pan = now.pan_since(self._before) * frames
        pan *= min(1, MARGIN / 2 / max(abs(pan), 1e-9))
        growth = min(max((now.zoom / self._before.zoom - 1) * frames, -most), most)
        anchor = now.anchor + (now.anchor - complex(*now.size) / 2) * growth + pan
        turn = now.turn + (now.turn - self._before.turn) * frames
        ahead = now._replace(anchor=anchor, zoom=now.zoom * (1 + growth), turn=turn)
        return ahead if ahead.bounds() and self._serves(ahead) else now

    def _paint(self, view: View, painter: Callable[[View], Painter], draft: bool) -> Iterator[bool]:
        area, paint = view.bounds(MARGIN), painter(view)
        samples = self._quality.draft_samples if draft else self._quality.samples
        step = max(1.0, math.sqrt(area.w * area.h / samples))
        columns, rows = math.ceil(area.w / step), math.ceil(area.h / step)
        # Enlarging puts the last sample on the far edge; at full size each pixel is a sample.
        xs = np.linspace(area.left, area.right, columns, endpoint=columns < area.w)
        ys = np.linspace(area.top, area.bottom, rows, endpoint=rows < area.h)
        xs, ys = (xs - view.anchor.real) / view.zoom, (ys - view.anchor.imag) / view.zoom
        coarse = np.empty((rows, columns), np.uint32)
        slices = spans(0, rows, math.ceil(rows / self._quality.slices))
        for part in slices:
            for top, bottom in spans(*part, max(1, BATCH / columns)):
                coarse[top:bottom] = paint(xs, ys[top:bottom], step / view.zoom)
            if len(slices) > 1:
                yield True
        if draft or self._serves(view):
            self._show(coarse, area)
            self._painted, self._draft = view, draft

    def _show(self, coarse: Field, area: pygame.Rect) -> None:
        if len(self._store) < area.w * area.h:
            # Room to grow, because fresh memory is slow to touch.
            most = math.prod(self._view.window(MARGIN).size)
            self._store = np.empty(min(most, 4 * area.w * area.h), np.uint32)
        self._area, self._pixels = area, self._store[: area.w * area.h].reshape(area.h, area.w)
        self._picture = surface_of(self._pixels)
        pygame.transform.smoothscale(surface_of(coarse), area.size, self._picture)

    def draw(self, surface: pygame.Surface) -> None:
        if self._painted is None:
            return
        view = self._view
        slip = view.warp_to(self._painted) - 1
        shift = view.pixel_in(self._painted, 0j) - complex(*self._area.topleft)
        tile = max(SMALLEST_TILE, self._quality.seam / max(abs(slip), 1e-6))
        # Copying is twice as fast as blending, and SDL will not copy from a surface with alpha.
        target = rows_of(surface)
        held_width, held_height = self._area.size
        blends = []
        for first, last, start, solid, thin, end in self.strips:
            runs = (start, solid, False), (solid, thin, True), (thin, end, False)
            columns = [
                (*span, opaque) for a, b, opaque in runs if a < b for span in spans(a, b, tile)
            ]
            for top, bottom in spans(first, last, tile):
                height, row = bottom - top, shift + slip * (top + bottom) * 0.5j
                for left, right, opaque in columns:
                    by, width = row + slip * (left + right) * 0.5, right - left
                    x, y = left + round(by.real), top + round(by.imag)
                    held = 0 <= x <= held_width - width and 0 <= y <= held_height - height
                    if opaque and held:
                        target[top:bottom, left:right] = self._pixels[y : y + height, x : x + width]
                    else:
                        source = (x, y, width, height)
                        blends.append(
                            (self._picture, (left, top), source, pygame.BLEND_PREMULTIPLIED)
                        )
        del target  # unlocks the surface
        surface.blits(blends, doreturn=False)
