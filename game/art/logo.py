"""The emblem: a ship diving at a blue-violet sun."""

from functools import lru_cache

import pygame

from assets import MEDIA


@lru_cache(maxsize=8)
def emblem(size: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(MEDIA / "icons" / "emblem.svg", (size, size))
