"""What lies behind the map in each arena: tiled layers that scroll at their own depths."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame

from game.art.noise import bell, square, tint
from game.art.texels import SKY, load, pack, surface_of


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
STAR_GRADES = [(0.75, 0.5, 0.0), (0.95, 0.8, 0.03), (1.3, 1.0, 0.25)]  # width, light, spikes
STAR_SHARES = [0.66, 0.28, 0.06]
STAR_COUNT = 110
STAR_SPRITE = 21
SUBPIXELS = 3


class Sky:
    def __init__(self, arena: str) -> None:
        if arena not in ARENAS:
            raise ValueError(f"unknown arena {arena!r}; choose from {', '.join(ARENAS)}")
        self._layers = ARENAS[arena]
        self._starry = arena == "space"
        generator = np.random.default_rng(5)
        self._places = generator.random((2, STAR_COUNT))
        self._depths = generator.uniform(0.045, 0.14, STAR_COUNT)
        self._kinds = generator.choice(len(STAR_GRADES), STAR_COUNT, p=STAR_SHARES) * len(
            STAR_COLOURS
        ) + generator.integers(len(STAR_COLOURS), size=STAR_COUNT)

    def draw(
        self, surface: pygame.Surface, areas: list[pygame.Rect], travel: complex, seconds: float
    ) -> None:
        """Fills the areas. `travel` is how many pixels the camera has panned in all."""
        for layer in self._layers:
            tile = _tile(layer.image, layer.enlarge)
            at = layer.drift * seconds - travel * layer.parallax
            width, height = tile.size
            parts = [
                (tile, part, part.move(-x, -y), layer.blend)
                for y in range(-(round(-at.imag) % height), surface.height, height)
                for x in range(-(round(-at.real) % width), surface.width, width)
                for area in areas
                if (part := area.clip(x, y, width, height))
            ]
            surface.blits(parts, doreturn=False)

    def draw_stars(self, surface: pygame.Surface, travel: complex) -> None:
        """The nearest stars, bright enough to shine through gas."""
        if not self._starry:
            return
        span = np.array(surface.size)[:, None] + STAR_SPRITE
        moved = np.array([[travel.real], [travel.imag]]) * self._depths
        fine = ((self._places * span - moved) % span * SUBPIXELS).astype(int)
        whole, part = np.divmod(fine, SUBPIXELS)
        sprites = _star_sprites()
        chosen = ((self._kinds * SUBPIXELS + part[1]) * SUBPIXELS + part[0]).tolist()
        places = (whole - STAR_SPRITE).T.tolist()
        surface.fblits(
            [(sprites[i], at) for i, at in zip(chosen, places, strict=True)], pygame.BLEND_RGB_ADD
        )


@cache
def _tile(name: str, enlarge: int) -> pygame.Surface:
    image = load(SKY / f"{name}.jpg")
    dimmer = pygame.Surface(image.size, 0, image)
    dimmer.fill([256 // EXPOSURE] * 3)
    image.blit(dimmer, (0, 0), None, pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale_by(image, enlarge) if enlarge > 1 else image


@cache
def _star_sprites() -> list[pygame.Surface]:
    """Each grade and colour at each fraction of a pixel, so slow stars glide."""
    x, y = square(STAR_SPRITE, STAR_SPRITE / 2)
    down, across = np.indices((SUBPIXELS, SUBPIXELS)).reshape(2, -1, 1, 1) / SUBPIXELS
    x, y = x - across, y - down
    distance = np.hypot(x, y)
    cross = (bell(x, 0.7) + bell(y, 0.7)) * bell(distance, 5.5)
    sprites: list[pygame.Surface] = []
    for width, light, spikes in STAR_GRADES:
        glow = bell(distance, width * 1.2) + 0.13 * bell(distance, width * 3.3) + spikes * cross
        for colour in STAR_COLOURS:
            sprites += map(surface_of, pack(tint(glow * light * 0.8, colour)))
    return sprites
