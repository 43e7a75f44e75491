"""Moves pixels between arrays and surfaces, and samples baked gas textures."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pygame

from assets import MEDIA
from game.art.noise import Field

SKY = MEDIA / "sky"
LANES = np.uint32(0x00FF00FF)
SMALLEST_MIP = 96
OPAQUE_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


def pack(colours: Field) -> Field:
    """RGB or RGBA in the last axis as one word a pixel. Without alpha it only adds light."""
    pixels = np.zeros((*colours.shape[:-1], 4), np.uint8)
    for band, place in zip(range(colours.shape[-1]), (2, 1, 0, 3), strict=False):
        pixels[..., place] = np.clip(colours[..., band] + 0.5, 0, 255)
    return pixels.view(np.uint32)[..., 0]


def surface_of(pixels: Field) -> pygame.Surface:
    """A surface that shares memory with rows of packed pixels."""
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")


def rows_of(surface: pygame.Surface) -> Field:
    """The packed pixels of a 32-bit surface, which stays locked while they are held."""
    return pygame.surfarray.pixels2d(surface).T


def is_plain(surface: pygame.Surface) -> bool:
    """Whether packed pixels can be copied straight into the surface."""
    return surface.get_bytesize() == 4 and surface.get_masks() == OPAQUE_MASKS


def plain_surface(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, 0, 32, OPAQUE_MASKS)


def add_light(pixels: Field, light: Field) -> None:
    """Adds packed pixels in place, saturating each band."""
    bands = pixels.view(np.uint8)
    bands += np.minimum(light.view(np.uint8), ~bands)


def load(path: Path) -> pygame.Surface:
    """An opaque image in the format that blits fastest, with or without a window."""
    return pygame.image.load(path).convert(plain_surface((1, 1)))


def load_grey(name: str) -> Field:
    return np.ascontiguousarray(pygame.surfarray.pixels_green(pygame.image.load(SKY / name)).T)


class Plate:
    """A square texture of two byte fields, 16 bits apart so one multiply blends both."""

    def __init__(self, low: Field, high: Field, reach: float) -> None:
        self.reach = reach
        self._mips = [high.astype(np.uint32) << 16 | low]
        while len(mip := self._mips[-1]) > SMALLEST_MIP:
            rows = mip[::2] + mip[1::2]
            self._mips.append((rows[:, ::2] + rows[:, 1::2] + 0x00020002) >> 2 & LANES)

    def sample(self, columns: Field, rows: Field, pitch: float) -> Field:
        """Both fields at each complex point `columns[i] + rows[j]`, `pitch` apart."""
        mip = _fitting(self._mips, 2 * self.reach / pitch)
        size = len(mip)
        scale = 128 * size / self.reach
        columns, rows = columns * scale + (128 * size - 128) * (1 + 1j), rows[:, None] * scale
        u = columns.real.astype(np.int32) + rows.real.astype(np.int32)
        v = columns.imag.astype(np.int32) + rows.imag.astype(np.int32)
        for axis in (u, v):
            axis.clip(np.int32(0), np.int32((size - 2) << 8), out=axis)
        index = ((v >> 8) * size + (u >> 8)).astype(np.intp)
        a, b, c, d = (mip.ravel()[at:].take(index, mode="wrap") for at in (0, 1, size, size + 1))
        across, down = u.view(np.uint32) & 255, v.view(np.uint32) & 255
        return _between(_between(a, b, across), _between(c, d, across), down)


def _fitting(mips: Sequence[Field], samples: float) -> Field:
    return next((mip for mip in mips if len(mip) <= samples * 1.9), mips[-1])


def _between(a: Field, b: Field, share: Field) -> Field:
    """Blends in place; a borrow between lanes is repaid when `a` is added back."""
    b -= a
    b *= share
    a <<= 8
    a += b
    a += 0x00800080
    a >>= 8
    a &= LANES
    return a
