"""Draws asteroids, planets, wrecks and the other things that ships fly round or through."""

import cmath
import math
import random
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.art.relief import draw_piece, piece_count


class Look(NamedTuple):
    reach: float = 1.0  # radii that a lone piece's image covers
    pieces: int = 1
    largest: float = 0.0  # a cluster's pieces, in radii
    smallest: float = 0.0
    drift: float = 0.0  # radii that a piece wanders from its place
    flashes: tuple[complex, ...] = ()  # where a lone piece's other images flash in turn, in radii
    flash_size: float = 0.0
    flash_rate: float = 0.0  # cycles a second


LOOKS = {
    "dwolman": Look(
        reach=1.25,
        flashes=(1.09 + 0.22j, -0.68 + 0.84j, -0.55 - 0.98j),
        flash_size=0.24,
        flash_rate=0.45,
    ),
    "asteroid": Look(pieces=40, largest=0.33, smallest=0.04, drift=0.025),
    "iceball": Look(pieces=32, largest=0.32, smallest=0.045, drift=0.025),
    "spacehulk": Look(pieces=14, largest=0.7, smallest=0.05, drift=0.015),
    "debris": Look(pieces=42, largest=0.3, smallest=0.07, drift=0.04),
    "planet": Look(reach=1.1),
    "moon": Look(reach=1.02),
    "ion-storm": Look(
        reach=1.15, flashes=(0.4 + 0.1j, -0.3 + 0.35j, -0.1 - 0.4j), flash_size=0.5, flash_rate=0.31
    ),
    "terrain": Look(reach=1.1),
    "reef": Look(reach=1.1),
}
BODY_LOOKS = frozenset(LOOKS)
PORTRAIT_LIGHT = -2.3
FLASH_LEVELS = 8
PIXELS_A_PIECE = 1.5  # of radius: a distant cluster shows only its larger pieces


def draw_body(
    surface: pygame.Surface,
    look: str,
    at: tuple[float, float],
    radius: float,
    light: float,
    seconds: float,
    seed: int = 0,
    alpha: float = 1.0,
) -> None:
    """`radius` is in pixels and `light` is the screen angle towards the star."""
    if look not in LOOKS:
        raise ValueError(f"unknown body {look!r}; choose from {', '.join(LOOKS)}")
    if alpha <= 0 or radius <= 0:
        return
    style, centre, kinds = LOOKS[look], complex(*at), piece_count(look)
    if style.pieces == 1:
        draw_piece(surface, look, 0, centre, radius * style.reach, light, alpha)
        for number, place in enumerate(style.flashes):
            phase = (seconds * style.flash_rate + number / len(style.flashes) + seed * 0.37) % 1
            flash = round((1 - phase) ** 5 * FLASH_LEVELS) / FLASH_LEVELS
            if flash:
                kind, half = number % (kinds - 1) + 1, radius * style.flash_size
                draw_piece(surface, look, kind, centre + place * radius, half, 0, alpha * flash)
        return
    shown = _scatter(look, seed)[: max(6, int(radius / PIXELS_A_PIECE))]
    for number, (place, size, pace) in enumerate(shown):
        wander = cmath.rect(style.drift, seconds * pace + number)
        # The first image is the centrepiece; the rest repeat.
        kind = (number + seed) % (kinds - 1) + 1 if number else 0
        draw_piece(
            surface, look, kind, centre + (place + wander) * radius, size * radius, light, alpha
        )


@lru_cache(maxsize=64)
def _scatter(look: str, seed: int) -> list[tuple[complex, float, float]]:
    """Place, size and pace of each piece, largest first, each in the roomiest of a few spots."""
    style, chance = LOOKS[look], random.Random(f"{look} {seed}")
    pieces: list[tuple[complex, float, float]] = []
    for number in range(style.pieces):
        size = style.smallest + (style.largest - style.smallest) / (1 + number * 0.7) ** 0.85
        room = 1 - size - style.drift
        spots = [
            cmath.rect(room * math.sqrt(chance.random()), chance.uniform(0, math.tau))
            for _ in range(10)
        ]
        place = max(
            spots, key=lambda p: min((abs(p - q) - s for q, s, _ in pieces), default=-abs(p))
        )
        pieces.append((place, size, chance.uniform(-0.3, 0.3)))
    return pieces


def body_portrait(look: str, size: int) -> pygame.Surface:
    """The body on a clear square, for an ordinary blit."""
    portrait = pygame.Surface((size, size), pygame.SRCALPHA)
    reach = LOOKS[look].reach if look in LOOKS else 1
    draw_body(portrait, look, (size / 2, size / 2), size / 2 / reach, PORTRAIT_LIGHT, 0.0)
    colour, alpha = pygame.surfarray.pixels3d(portrait), pygame.surfarray.pixels_alpha(portrait)
    # Glows carry light without coverage, which plain alpha has to make room for.
    alpha[:] = alpha.clip(colour.max(2), None)
    colour[:] = colour * 255.0 / alpha.clip(1, None)[..., None]
    return portrait
