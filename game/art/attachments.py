"""What clings to ships from frame to frame: exhaust, links and halos. All in pixels."""

import cmath
import math
from collections.abc import Callable
from functools import lru_cache

import pygame

from game.art.effect_recipes import BOOK
from game.art.effect_sprites import sprite, stamp, stamp_along
from game.art.effect_strokes import jitter, pixels
from game.art.hulls import HEADINGS
from game.art.shelf import Shelf
from game.camera import Point
from game.theme import MUTED, SPACE, TEXT, Colour, mix

Stamp = tuple[pygame.Surface, int, int]
"""A picture, and where its corner lies from the point that it belongs to."""

FLICKERING = (0, 2, 1, 0, 1, 2, 1)
FLICKERS_A_SECOND = 30
_INKS = BOOK.inks
_plumes: Shelf[Stamp] = Shelf(5)


def plume(length: float, heading: float, tenths: int, colour: Colour, flicker: int) -> Stamp:
    """The flame from one nozzle of a hull `length` pixels long, to be added to the screen.

    `tenths` is the throttle. Over ten is a hard burn.
    """
    size = min(round(length / 4) * 4, 400)
    turn = round(heading * HEADINGS / math.tau) % HEADINGS
    key = (size, turn, tenths, colour, flicker)
    if found := _plumes.get(key):
        return found
    blobs, angle = _blobs(size, tenths, colour, flicker), math.tau * turn / HEADINGS
    dx, dy = -math.cos(angle), -math.sin(angle)
    (_, near, glow), tip = blobs[0], max(far + half for _, far, half in blobs)
    left, top = (math.floor(min(way * near - glow, way * tip - glow / 3)) for way in (dx, dy))
    right, foot = (math.ceil(max(way * near + glow, way * tip + glow / 3)) for way in (dx, dy))
    flame = pygame.Surface((right - left + 1, foot - top + 1))
    flame.fblits(
        [(blob, (dx * far - half - left, dy * far - half - top)) for blob, far, half in blobs],
        pygame.BLEND_RGB_ADD,
    )
    return _plumes.keep(key, (flame, left, top), 4 * flame.width * flame.height)


@lru_cache(maxsize=384)
def _blobs(
    length: int, tenths: int, colour: Colour, flicker: int
) -> tuple[tuple[pygame.Surface, float, float], ...]:
    """Overlapping blobs, each with its distance from the nozzle and its half width."""
    throttle, burn = tenths / 10, max(0, tenths - 10) / 5
    reach = length * (0.22 + 0.68 * throttle + 0.4 * burn) * (0.92 + 0.08 * flicker)
    girth = max(6, length * (0.16 + 0.09 * throttle + 0.02 * burn))
    blobs = [(sprite("glow", colour, girth * (1.7 + 0.7 * burn), 8 + 3 * throttle), girth * 0.1)]
    distance = girth * 0.2
    while distance < reach:
        left = 1 - distance / reach
        width = max(4, girth * (0.35 + 0.65 * left**0.7))
        heat = (7 + 2 * throttle) * (0.3 + 0.7 * left**0.7)
        blobs.append((sprite("soft", colour, width, heat), distance))
        distance += max(1.5, width * 0.25)
        if left > 0.62:
            blobs.append((sprite("soft", TEXT, width * 0.5, heat * (left - 0.1)), distance - 2))
    if burn:
        # Shock diamonds are what mark a hard burn.
        for i in range(4):
            diamond = sprite("glow", TEXT, girth * (1 - 0.15 * i), 12 + 3 * burn - 1.7 * i)
            blobs.append((diamond, reach * (0.08 + 0.16 * i)))
    return tuple((blob, distance, blob.width / 2 - 0.5) for blob, distance in blobs)


def draw_exhaust(
    surface: pygame.Surface,
    at: Point,
    heading: float,
    length: float,
    throttle: float,
    colour: Colour,
    seconds: float,
) -> None:
    """A plume from the nozzle `at`, opposite `heading`. Throttle over 1 is a hard burn."""
    if tenths := min(15, round(throttle * 10)):
        flicker = FLICKERING[int(seconds * FLICKERS_A_SECOND) % len(FLICKERING)]
        flame, dx, dy = plume(length, heading, tenths, colour, flicker)
        surface.blit(flame, (at[0] + dx, at[1] + dy), None, pygame.BLEND_RGB_ADD)


def _cable(surface: pygame.Surface, a: complex, b: complex, colour: Colour, t: float) -> None:
    sway = 1j * cmath.rect(min(4, abs(b - a) / 25), cmath.phase(b - a)) * math.sin(t * 4)
    line = pixels([a + (b - a) * i / 6 + sway * (i * (6 - i) / 9) for i in range(7)])
    pygame.draw.lines(surface, mix(SPACE, colour, 0.4), False, line, 3)
    pygame.draw.aalines(surface, mix(MUTED, TEXT, 0.5), False, line)
    stamp(surface, sprite("chevron", colour, 16, 16, cmath.phase(a - b)), b)
    stamp(surface, sprite("glow", colour, 16, 13), a + (b - a) * (t * 0.8 % 1))


def _tractor(surface: pygame.Surface, a: complex, b: complex, colour: Colour, t: float) -> None:
    stamp_along(surface, sprite("soft", colour, 26, 3), a, b, 9)
    angle = cmath.phase(b - a)
    for i in range(6):
        share = (i - t * 3) % 6 / 6
        width = 18 + 8 * int(share * 6)
        wave = sprite("arc", colour, width, 8 + 8 * math.sin(share * math.pi), angle)
        stamp(surface, wave, a + (b - a) * share - cmath.rect(width * 0.45, angle))


def _boarding(surface: pygame.Surface, a: complex, b: complex, colour: Colour, t: float) -> None:
    across = 1j * cmath.rect(3.5, cmath.phase(b - a))
    for wall in (across, -across):
        pygame.draw.aalines(surface, MUTED, False, pixels([a + wall, b + wall]))
    stamp_along(surface, sprite("glow", colour, 14, 17), a, b, 13, t * 2.5)


def _tail(surface: pygame.Surface, a: complex, b: complex, colour: Colour, t: float) -> None:
    stamp_along(surface, sprite("chevron", colour, 14, 11, cmath.phase(b - a)), a, b, 17, t * 3)


def _lead(surface: pygame.Surface, a: complex, b: complex, colour: Colour, t: float) -> None:
    stamp_along(surface, sprite("soft", colour, 4, 10), a, b, 9)
    stamp(surface, sprite("pip", colour, 24, 13 + 2 * math.sin(t * 6)), b)


def _lock(surface: pygame.Surface, a: complex, b: complex, colour: Colour, t: float) -> None:
    stamp_along(surface, sprite("spark", colour, 12, 9, cmath.phase(b - a)), a, b, 22, t * 1.5)
    stamp(surface, sprite("brackets", colour, 84, 14 + 2 * math.sin(t * 7)), b)


def _jam(surface: pygame.Surface, a: complex, b: complex, colour: Colour, t: float) -> None:
    frame, angle = int(t * 16), cmath.phase(b - a)
    noise = sprite("crackle", mix(colour, _INKS["violet"], 0.6), 26, 11 + 2 * jitter(frame), angle)
    stamp_along(surface, noise, a, b, 24, t * 4 + 0.3 * jitter(frame + 9))


_LINKS: dict[str, Callable[[pygame.Surface, complex, complex, Colour, float], None]] = {
    "cable": _cable,
    "tractor": _tractor,
    "boarding": _boarding,
    "tail": _tail,
    "lead": _lead,
    "lock": _lock,
    "jam": _jam,
}
LINKS: frozenset[str] = frozenset(_LINKS)
HALOS: frozenset[str] = frozenset(BOOK.halos)


def draw_link(
    surface: pygame.Surface, look: str, a: Point, b: Point, colour: Colour, seconds: float
) -> None:
    _LINKS[look](surface, complex(*a), complex(*b), colour, seconds)


@lru_cache(maxsize=32)
def halo(look: str, radius: float, strength: float, colour: Colour, seconds: float) -> list[Stamp]:
    """Light to add round a ship. In one frame, ships of a size and side share it."""
    stamps, power = [], 0.5 + 0.5 * min(strength, 1)
    for layer in BOOK.halos[look] if strength > 0 else ():
        ink = _INKS.get(layer.ink, colour)
        for i in range(layer.n):
            cycle, age = divmod(seconds * layer.rate + i / layer.n, 1)
            luck = int(cycle) * 31 + i * 7
            heat = layer.heat * power * (1 - layer.pulse * (1 - math.sin(math.pi * age)))
            width = radius * (layer.size[0] + (layer.size[1] - layer.size[0]) * age)
            far = radius * (layer.ring[0] + (layer.ring[1] - layer.ring[0]) * age)
            angle = math.tau * (seconds * layer.spin + i / layer.n + layer.scatter * jitter(luck))
            picture = sprite(layer.shape, ink, width, heat, angle + math.tau * layer.aim)
            at, half = cmath.rect(far, angle), picture.width // 2
            stamps.append((picture, round(at.real) - half, round(at.imag) - half))
    return stamps
