"""Additive sprites, each named by one integer so that numpy can choose hundreds at once.

A key holds, from the top: ink (24 bits), shape (5), turn (7), size step (7) and heat (5).
"""

import math
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from itertools import count, repeat
from typing import Generic, TypeVar

import numpy as np
import pygame
from numpy.typing import NDArray

from game.art.effect_shapes import SHAPES, Grid
from game.theme import Colour

SIZE_BIT, TURN_BIT, SHAPE_BIT, INK_BIT = 1 << 5, 1 << 12, 1 << 19, 1 << 24
HOTTEST = 20  # Heat 10 shows the ink itself; hotter burns towards white.
SOFTEST = 6
WIDEST = 512
FINEST = 112  # Wider sprites are sampled from one master drawing.
MASTER = 320

SHAPE_NUMBERS = {name: number for number, name in enumerate(SHAPES)}
_SHAPES = list(SHAPES.values())

# Even widths about 7% apart: close enough that growth looks smooth.
WIDTHS = np.unique(2 * np.round(np.geomspace(2, WIDEST / 2, 72))).astype(np.intp)
_STEPS_BY_GRAIN = {
    grain: np.abs(np.arange(WIDEST + 1)[:, None] - WIDTHS[::grain]).argmin(axis=1) * grain
    for grain in {shape.grain for shape in _SHAPES}
}
# The size step to use, by shape and wanted width.
STEPS = np.array([_STEPS_BY_GRAIN[shape.grain] for shape in _SHAPES])
_STEPS: list[list[int]] = STEPS.tolist()

T = TypeVar("T")


class Shelf(dict[int, T], Generic[T]):
    """Makes what is missing, and forgets the oldest once its contents outweigh `limit`.

    Light and heavy things have half the room each, so one blast cannot flush a thousand sparks.
    """

    def __init__(self, make: Callable[[int], T], weigh: Callable[[T], int], limit: int) -> None:
        self._make, self._weigh, self._limit = make, weigh, limit
        self.forget()

    def forget(self) -> None:
        self.clear()
        self._ages: tuple[deque[int], deque[int]] = (deque(), deque())
        self.weights = [0, 0]

    def __missing__(self, key: int) -> T:
        made = self._make(key)
        weight = self._weigh(made)
        heavy = weight > self._limit / 4000
        self.weights[heavy] += weight
        while self.weights[heavy] > self._limit / 2 and self._ages[heavy]:
            self.weights[heavy] -= self._weigh(self.pop(self._ages[heavy].popleft()))
        self._ages[heavy].append(key)
        self[key] = made
        return made


def ink_number(colour: Colour) -> int:
    return colour[0] << 16 | colour[1] << 8 | colour[2]


def _drawing(number: int, turn: int, width: int) -> NDArray[np.uint8]:
    shape = _SHAPES[number]
    angle = math.tau * shape.span * turn / shape.turns
    cos, sin = math.cos(angle), math.sin(angle)
    x = (np.arange(width, dtype=np.float32) * 2 + (1 - width)) / width
    y = x[:, None]
    r = np.sqrt(x * x + y * y)
    light = shape.light(Grid(x * cos + y * sin, y * cos - x * sin, r, 2 / width))
    light = np.minimum(light, 1) * np.minimum((1 - r) * 14, 1)
    # The root keeps precision in the faint skirts, where banding would show.
    return np.asarray(np.sqrt(np.maximum(light, 0) * (r < 1)) * 255, np.uint8)


@lru_cache(maxsize=24)
def _master(number: int, turn: int) -> NDArray[np.uint8]:
    return _drawing(number, turn, MASTER)


def _mask(key: int) -> NDArray[np.uint8]:
    number, rest = divmod(key * SIZE_BIT, SHAPE_BIT)
    turn, rest = divmod(rest, TURN_BIT)
    width = int(WIDTHS[rest // SIZE_BIT])
    if width <= FINEST or _SHAPES[number].turns > 5:
        return _drawing(number, turn, width)
    picks = ((np.arange(width) + 0.5) * (MASTER / width)).astype(np.intp)
    return _master(number, turn).take(picks, 0).take(picks, 1)


@lru_cache(maxsize=1024)
def _exposure(ink: int, heat: int) -> NDArray[np.uint32]:
    """Mask value to pixel, as film responds: the ink when faint, white when overexposed."""
    tint = (np.array([ink >> 16, ink >> 8 & 255, ink & 255]) / 255) ** 1.7 + 0.012
    energy = np.linspace(0, 1, 256)[:, None] ** 2 * 2.2 * (heat / 10) ** 2.7
    channels = (255 * (1 - np.exp(-energy * tint))).astype(np.uint32)
    return np.asarray(channels[:, 0] << 16 | channels[:, 1] << 8 | channels[:, 2], np.uint32)


def _sprite(key: int) -> pygame.Surface:
    mask = _MASKS[key % INK_BIT // SIZE_BIT]
    colours = _exposure(key // INK_BIT, min(key % SIZE_BIT, _hottest)).take(mask)
    return pygame.image.frombuffer(colours.data, mask.shape, "BGRA")


_hottest = HOTTEST
_OVERHEAD = 300
_MASKS = Shelf(_mask, lambda mask: mask.size + _OVERHEAD, 8 << 20)
SPRITES = Shelf(_sprite, lambda sprite: 4 * sprite.width**2 + _OVERHEAD, 28 << 20)


def forget() -> None:
    SPRITES.forget()
    _MASKS.forget()


def soften(softened: bool) -> None:
    """Keep every flash well short of white, or stop doing so."""
    global _hottest
    if _hottest != (wanted := SOFTEST if softened else HOTTEST):
        _hottest = wanted
        SPRITES.forget()


def sprite(
    shape: str, colour: Colour, width: float, heat: float, angle: float = 0.0
) -> pygame.Surface:
    """A square picture about `width` pixels wide, to be added to the screen."""
    _, turns, span, _ = SHAPES[shape]
    number = SHAPE_NUMBERS[shape]
    return SPRITES[
        ink_number(colour) * INK_BIT
        + number * SHAPE_BIT
        + round(angle * turns / (math.tau * span)) % turns * TURN_BIT
        + _STEPS[number][max(0, min(int(width), WIDEST))] * SIZE_BIT
        + max(0, min(round(heat), HOTTEST))
    ]


def stamp(surface: pygame.Surface, picture: pygame.Surface, at: complex) -> None:
    half = picture.width / 2 - 0.5
    surface.blit(picture, (at.real - half, at.imag - half), None, pygame.BLEND_RGB_ADD)


def stamp_along(
    surface: pygame.Surface,
    picture: pygame.Surface,
    a: complex,
    b: complex,
    gap: float,
    phase: float = 0.5,
) -> None:
    """Repeats a picture every `gap` pixels over the visible part of a line."""
    length = abs(b - a)
    bounds = surface.get_clip().inflate(picture.width, picture.width)
    seen = bounds.clipline(a.real, a.imag, b.real, b.imag)
    if not seen or length < 1:
        return
    near, far = abs(complex(*seen[0]) - a), abs(complex(*seen[1]) - a)
    phase %= 1
    first = math.ceil(near / gap - phase) if near > 2 else 0
    last = math.ceil((length if length - far < 2 else far) / gap - phase)
    step = (b - a) * (gap / length)
    start = a + step * (first + phase) - (picture.width / 2 - 0.5) * (1 + 1j)
    corners = zip(count(start.real, step.real), count(start.imag, step.imag))
    surface.fblits(zip(repeat(picture, last - first), corners, strict=False), pygame.BLEND_RGB_ADD)
