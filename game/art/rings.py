"""Smooth circles, blended as arrays. pygame's own take a call for every pixel, or every dash."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.lib.stride_tricks import as_strided

from game.art.noise import Field
from game.art.texels import LANES, rows_of
from game.camera import Point
from game.theme import Colour

_SIDES = np.array([[1], [1], [-1], [-1]], np.int32)
_OUTER = np.array([[0], [1], [0], [1]], np.int32)


class _Trace(NamedTuple):
    """Pixels by their place in memory, what each keeps of 256, and the ink's alternate bands."""

    places: Field
    kept: Field
    even: Field
    odd: Field


def draw_ring(
    surface: pygame.Surface, colour: Colour, centre: Point, radius: float, dash: float
) -> None:
    if surface.get_bytesize() != 4:
        pygame.draw.aacircle(surface, colour, centre, radius, 1)
        return
    # Traced within its own bounds, a ring that is wholly in view serves wherever it moves.
    x, y, half = int(centre[0]), int(centre[1]), int(radius) + 2
    area = surface.get_clip().clip(x - half, y - half, 2 * half + 1, 2 * half + 1)
    if radius < 2 or not area:
        return
    # A power of two, so that dashes do not crawl as the camera zooms.
    arcs = max(32, 1 << max(0, round(math.log2(math.tau * radius / dash)))) if dash else 0
    at, stride = (x - area.x, y - area.y), surface.get_pitch() // 4
    ink = surface.map_rgb(colour) & 0xFFFFFFFF
    places, kept, even, odd = _trace(at, round(radius * 2) / 2, arcs, area.size, stride, ink)
    if len(places):
        rows = rows_of(surface)[area.top :, area.left :]
        memory = as_strided(rows, (stride * (area.h - 1) + area.w,), (4,))
        under = memory.take(places)
        over = (under >> 8 & LANES) * kept + odd & ~LANES
        over |= (under & LANES) * kept + even >> 8 & LANES
        memory[places] = over


@lru_cache(maxsize=32)
def _trace(
    centre: tuple[int, int], radius: float, arcs: int, size: tuple[int, int], stride: int, ink: int
) -> _Trace:
    """Each column of the flatter arcs has two pixels to share the ink, as has each steeper row."""
    reach, places, shares = round(radius * math.sqrt(0.5)), [], []
    for axis, (step, across) in enumerate(((1, stride), (stride, 1))):
        middle, level = centre[axis], centre[1 - axis]
        along = np.arange(max(-reach, -middle), min(reach + 1, size[axis] - middle))
        height = np.sqrt(radius * radius - along * along)
        whole = height.astype(np.intp)
        out = level + _SIDES * (whole + _OUTER)
        seen = (out >= 0) & (out < size[1 - axis])
        if arcs:
            turn = np.arcsin(along / radius) * (arcs / math.tau)
            # Mirroring an arc, or swapping the axes, swaps its dashes with its gaps.
            seen &= (np.floor(turn).astype(np.intp) + (_SIDES < 0) + axis) & 1 == 0
        share = ((height - whole) * 256).astype(np.uint32)
        places.append(((along + middle) * step + out * across)[seen])
        shares.append(np.array((256 - share, share) * 2)[seen])
    cover = np.concatenate(shares)
    even, odd = np.uint32(ink) & LANES, np.uint32(ink) >> 8 & LANES
    return _Trace(np.concatenate(places), 256 - cover, cover * even, cover * odd)
