"""Baked surfaces of bodies, lit from any direction and scaled on demand.

An image holds one piece to a row, in five square panels: colour, the normal across and down,
coverage, and the light that the piece gives off itself.
"""

import math
from functools import cache, lru_cache

import numpy as np
import pygame

from assets import MEDIA
from game.art.noise import Field
from game.art.shelf import Shelf, shelved
from game.art.texels import surface_of

BODIES = MEDIA / "bodies"
PANELS = 5
LIGHT_STEPS = 96
ELEVATION = 0.42  # sine of the star's height above the map
SUNLIGHT = (1.22, 1.2, 1.26)
SHADE = (0.17, 0.19, 0.27)
CROP_GRID = 16


# Kept apart, so that one huge sprite cannot push out the sources that are slow to make.
_sources: Shelf[pygame.Surface] = Shelf(7)
_sprites: Shelf[pygame.Surface] = Shelf(7)


@lru_cache(maxsize=2)
def _atlas(look: str) -> pygame.Surface:
    return pygame.image.load(BODIES / f"{look}.jpg")


@cache
def _panel_size(look: str) -> int:
    return _atlas(look).width // PANELS


@cache
def piece_count(look: str) -> int:
    return _atlas(look).height // _panel_size(look)


def _panels(look: str, piece: int, size: int) -> pygame.Surface:
    full = _panel_size(look)

    def row() -> pygame.Surface:
        return _atlas(look).subsurface(0, piece * full, full * PANELS, full)

    if size == full:
        return row()
    return shelved(
        _sources,
        (look, piece, size),
        lambda: pygame.transform.smoothscale(row(), (size * PANELS, size)),
    )


def _lit(look: str, piece: int, size: int, step: int) -> pygame.Surface:
    row = _panels(look, piece, size)
    colour, across, down, solid, glow = np.split(
        pygame.surfarray.pixels3d(row).transpose(2, 1, 0), PANELS, 2
    )
    x, y = (part[1].astype(np.float32) / 127.5 - 1 for part in (across, down))
    angle, flat = step * math.tau / LIGHT_STEPS, math.sqrt(1 - ELEVATION**2)
    facing = x * (flat * math.cos(angle)) + y * (flat * math.sin(angle))
    facing += np.sqrt(np.maximum(1 - x * x - y * y, 0)) * ELEVATION
    np.maximum(facing, 0, out=facing)
    # The ends of the range are clipped away, and JPEG's ringing with them.
    coverage: Field = np.clip((solid[1].astype(np.float32) - 12) / 230, 0, 1)
    pixels = np.empty((size, size, 4), np.uint8)
    pixels[..., 3] = coverage * 255 + 0.5
    facing *= coverage
    for band, place in enumerate((2, 1, 0)):
        light = facing * np.float32(SUNLIGHT[band]) + coverage * np.float32(SHADE[band])
        light *= colour[band]
        light += np.maximum(glow[band], 3) - 3
        pixels[..., place] = np.minimum(light + 0.5, 255, out=light)
    return surface_of(pixels.view(np.uint32)[..., 0])


def draw_piece(
    surface: pygame.Surface,
    look: str,
    piece: int,
    at: complex,
    half: float,
    light: float,
    alpha: float,
) -> None:
    """Draws a piece in a square that reaches `half` pixels from `at`."""
    side = max(2, 2 * round(half))
    box = pygame.Rect(round(at.real - side / 2), round(at.imag - side / 2), side, side)
    seen = box.clip(surface.get_clip())
    if not seen:
        return
    size = _panel_size(look)
    while size >= 2 * side and size % 2 == 0:
        size //= 2
    step = round(light / math.tau * LIGHT_STEPS) % LIGHT_STEPS
    # Only the part in view is enlarged, so a close planet costs no more than a full window.
    cell = side / size * CROP_GRID
    seen.move_ip(-box.x, -box.y)
    left, top = (int(edge / cell) * CROP_GRID for edge in seen.topleft)
    right, bottom = (min(size, math.ceil(edge / cell) * CROP_GRID) for edge in seen.bottomright)
    x0, y0, x1, y1 = (round(edge * side / size) for edge in (left, top, right, bottom))
    level = round(min(alpha, 1) * 51) * 5

    def scaled() -> pygame.Surface:
        lit = shelved(_sources, (look, piece, size, step), lambda: _lit(look, piece, size, step))
        crop = lit.subsurface(left, top, right - left, bottom - top)
        if level < 255:
            faded = pygame.Surface(crop.size, pygame.SRCALPHA)
            faded.fill([level] * 4)
            faded.blit(crop, (0, 0), None, pygame.BLEND_RGBA_MULT)
            crop = faded
        return pygame.transform.smoothscale(crop, (x1 - x0, y1 - y0))

    sprite = shelved(_sprites, (look, piece, side, step, level, x0, y0, x1, y1), scaled)
    surface.blit(sprite, (box.x + x0, box.y + y0), None, pygame.BLEND_PREMULTIPLIED)
