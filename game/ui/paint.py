"""Cached pixels for text and rounded boxes."""

from functools import lru_cache

import pygame

from game.theme import Colour, font

Ink = tuple[int, int, int] | tuple[int, int, int, int]

_CLEAR = (0, 0, 0, 0)
_OVERSAMPLING = 4


@lru_cache(maxsize=600)
def lettering(text: str, pixels: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    return font(pixels, bold).render(_printable(text), True, colour)


@lru_cache(maxsize=400)
def outlined(text: str, pixels: int, colour: Colour, bold: bool = True) -> pygame.Surface:
    """Text with a dark rim, which stays legible over stars and explosions."""
    face, rim = lettering(text, pixels, colour, bold), lettering(text, pixels, (4, 6, 12), bold)
    surface = pygame.Surface((face.width + 2, face.height + 2), pygame.SRCALPHA)
    surface.fblits([(rim, at) for at in ((0, 1), (2, 1), (1, 0), (1, 2), (2, 2))])
    surface.blit(face, (1, 1))
    return surface


@lru_cache(maxsize=4000)
def width_of(text: str, pixels: int, bold: bool) -> int:
    return font(pixels, bold).size(_printable(text))[0]


@lru_cache(maxsize=1000)
def fitted(text: str, pixels: int, bold: bool, room: int) -> tuple[str, int]:
    """The text and a size at which it fits: a little smaller if need be, and only then cut."""
    for size in range(pixels, round(pixels * 0.8) - 1, -1):
        if width_of(text, size, bold) <= room:
            return text, size
    while text and width_of(text + "…", size, bold) > room:
        text = text[: min(len(text) - 1, room)].rstrip()
    return text + "…", size


@lru_cache(maxsize=500)
def wrapped(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in paragraph.split():
            if lines[-1] and width_of(f"{lines[-1]} {word}", pixels, bold) > room:
                lines.append(word)
            else:
                lines[-1] = f"{lines[-1]} {word}".lstrip()
    return tuple(lines)


def rounded_box(
    size: tuple[int, int], fill: Ink, edge: Ink | None, radius: int, line: int
) -> pygame.Surface:
    """pygame's own rounded corners are jagged, so these are cut from a smoothed square."""
    width, height = max(1, size[0]), max(1, size[1])
    radius = min(radius, width // 2, height // 2)
    box = pygame.Surface((width, height), pygame.SRCALPHA)
    box.fill(fill)
    if edge:
        pygame.draw.rect(box, edge, box.get_rect(), line)
    if radius:
        square = _rounded_square(fill, edge, radius, line)
        for right in (0, 1):
            for low in (0, 1):
                corner = (right * (width - radius), low * (height - radius), radius, radius)
                box.fill(_CLEAR, corner)
                box.blit(square, corner, (right * radius, low * radius, radius, radius))
    return box


small_box = lru_cache(maxsize=300)(rounded_box)


@lru_cache(maxsize=200)
def _rounded_square(fill: Ink, edge: Ink | None, radius: int, line: int) -> pygame.Surface:
    big = radius * _OVERSAMPLING
    square = pygame.Surface((2 * big, 2 * big), pygame.SRCALPHA)
    square.fill((*(edge or fill)[:3], 0))
    pygame.draw.circle(square, edge or fill, (big, big), big)
    pygame.draw.circle(square, fill, (big, big), big - line * _OVERSAMPLING)
    return pygame.transform.smoothscale(square, (2 * radius, 2 * radius))


def _printable(text: str) -> str:
    """Names come from players and files, and the font refuses control characters."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
