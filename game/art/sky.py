"""What lies behind the map in each arena: tiled layers that scroll at their own depths."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.art.noise import Field, bell, square, tint
from game.art.texels import SKY, load, pack, rows_of, surface_of


class Layer(NamedTuple):
    image: str
    parallax: float  # share of the map's movement on screen
    drift: complex = 0j  # pixels a second
    blend: int = 0
    enlarge: int = 1


ARENAS = {
    "space": [Layer("nebula", 0.03)],
    "atmosphere": [
        Layer("land", 0.25),
        Layer("clouds", 0.5, 9 + 3j, pygame.BLEND_RGB_ADD, 2),
    ],
    "underwater": [
        Layer("seabed", 0.4),
        Layer("caustics", 0.4, 13 + 6j, pygame.BLEND_RGB_ADD),
        Layer("caustics", 0.46, -10 + 9j, pygame.BLEND_RGB_ADD),
    ],
}
# Layers are stored this much brighter, because JPEG is coarse in the dark.
EXPOSURE = 2

STAR_COLOURS = [(170, 195, 255), (235, 238, 255), (255, 226, 190), (255, 190, 160)]
# Width of the core, brightness, strength of the spikes, side of the sprite.
STAR_GRADES = [(0.75, 0.5, 0.0, 8), (0.95, 0.8, 0.03, 8), (1.3, 1.0, 0.25, 24)]
STAR_SHARES = [0.66, 0.28, 0.06]
STAR_COUNT = 110
STAR_SPRITE = max(side for *_, side in STAR_GRADES)
SUBPIXELS = 3
STAR_STRIDE = 2.5  # pixels of camera travel that move the nearest star by about one subpixel


class Sky:
    def __init__(self, arena: str) -> None:
        if arena not in ARENAS:
            raise ValueError(f"unknown arena {arena!r}; choose from {', '.join(ARENAS)}")
        self._layers = ARENAS[arena]
        self._starry = arena == "space"

    def load(self) -> Iterator[None]:
        for layer in self._layers:
            _tile(layer.image, layer.enlarge)
            yield

    def draw(
        self, surface: pygame.Surface, areas: list[pygame.Rect], travel: complex, seconds: float
    ) -> None:
        """Fills areas of a plain surface. `travel` is the camera's total pan in pixels."""
        for layer in self._layers if areas else ():
            tile = _tile(layer.image, layer.enlarge)
            at = layer.drift * seconds - travel * layer.parallax
            width, height = tile.size
            parts = [
                (part, part.move(-x, -y))
                for y in range(-(round(-at.imag) % height), surface.height, height)
                for x in range(-(round(-at.real) % width), surface.width, width)
                for area in areas
                if (part := area.clip(x, y, width, height))
            ]
            if layer.blend:
                surface.blits([(tile, *part, layer.blend) for part in parts], doreturn=False)
            else:
                _copy(rows_of(tile), rows_of(surface), parts)

    def draw_stars(self, surface: pygame.Surface, travel: complex) -> None:
        """The nearest stars, bright enough to shine through gas."""
        if not self._starry:
            return
        moved = complex(round(travel.real / STAR_STRIDE), round(travel.imag / STAR_STRIDE))
        surface.fblits(_star_field(surface.size, moved * STAR_STRIDE), pygame.BLEND_RGB_ADD)


def _copy(source: Field, target: Field, parts: list[tuple[pygame.Rect, pygame.Rect]]) -> None:
    """SDL's own copy bypasses the cache at some alignments, and then takes three times as long."""
    for to, at in parts:
        pixels = source[at.top : at.bottom, at.left : at.right]
        target[to.top : to.bottom, to.left : to.right] = pixels


@cache
def _sown_stars() -> tuple[Field, Field, Field]:
    """Each star's place in a unit square, its parallax and its kind."""
    generator = np.random.default_rng(5)
    places, depths = generator.random((2, STAR_COUNT)), generator.uniform(0.045, 0.14, STAR_COUNT)
    grades = generator.choice(len(STAR_GRADES), STAR_COUNT, p=STAR_SHARES)
    colours = generator.integers(len(STAR_COLOURS), size=STAR_COUNT)
    return places, depths, grades * len(STAR_COLOURS) + colours


@lru_cache(maxsize=1)
def _star_field(size: tuple[int, int], travel: complex) -> list[tuple[pygame.Surface, list[int]]]:
    places, depths, kinds = _sown_stars()
    span = np.array(size)[:, None] + STAR_SPRITE
    moved = np.array([[travel.real], [travel.imag]]) * depths
    whole, part = np.divmod(((places * span - moved) % span * SUBPIXELS).astype(int), SUBPIXELS)
    chosen = (kinds * SUBPIXELS + part[1]) * SUBPIXELS + part[0]
    sprites, corners = _star_sprites(), (whole - STAR_SPRITE).T.tolist()
    return [(sprites[i], at) for i, at in zip(chosen.tolist(), corners, strict=True)]


@cache
def _tile(name: str, enlarge: int) -> pygame.Surface:
    image = load(SKY / f"{name}.jpg")
    dimmer = pygame.Surface(image.size, 0, image)
    dimmer.fill([256 // EXPOSURE] * 3)
    image.blit(dimmer, (0, 0), None, pygame.BLEND_RGB_MULT)
    image = pygame.transform.smoothscale_by(image, enlarge) if enlarge > 1 else image
    # numpy asks for huge pages, from which a whole window is copied faster.
    return surface_of(rows_of(image).copy())


@cache
def _star_sprites() -> list[pygame.Surface]:
    """Each grade and colour at each fraction of a pixel, so slow stars glide."""
    down, across = np.indices((SUBPIXELS, SUBPIXELS)).reshape(2, -1, 1, 1) / SUBPIXELS
    sprites: list[pygame.Surface] = []
    for width, light, spikes, side in STAR_GRADES:
        x, y = square(side, side / 2)
        x, y = x - across, y - down
        distance = np.hypot(x, y)
        cross = (bell(x, 0.7) + bell(y, 0.7)) * bell(distance, side / 4)
        glow = bell(distance, width * 1.2) + 0.13 * bell(distance, side / 4) + spikes * cross
        for colour in STAR_COLOURS:
            sprites += map(surface_of, pack(tint(glow * light * 0.8, colour)))
    return sprites
