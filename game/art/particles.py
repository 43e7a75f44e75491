"""Every mote of light on the map, in one array.

A mote's place is a formula of its age, so nothing is integrated and a whole effect, delays
included, is added at once. Points are complex numbers. Each mote belongs to a slot, which is a
source and a target that may move.
"""

import math

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from game.art import effect_sprites as sprites
from game.art.effect_shapes import SHAPES

MOTE = np.dtype(
    [
        ("home", "c16"),  # Map position, for motes that follow no ship.
        ("offset", "c16"),  # This and the next two are in ship lengths.
        ("reach", "c16"),
        ("bow", "c16"),
        ("share", "f8"),  # 0 at the source, 1 at the target.
        ("travel", "f8"),
        ("born", "f8"),
        ("life", "f8"),
        ("ease", "f8"),  # 1 is steady, more slows down, less speeds up.
        ("size", "f8"),
        ("growth", "f8"),
        ("heat", "f8"),
        ("rise", "f8"),  # Slopes of the fade in and the fade out.
        ("fall", "f8"),
        ("angle", "f8"),
        ("shape", "i8"),
        ("ink", "i8"),
        ("slot", "i8"),
        ("key", "i8"),
    ]
)
Motes = NDArray[np.void]
SIDE_INK = -1
SLOTS = 128
CAPACITY = 6000
SWEEP_SECONDS = 0.25
FADE_CURVE = 0.72  # Light grows faster than heat, so an even fall in heat would look abrupt.

_TURNS = np.array([shape.turns for shape in SHAPES.values()])
_TURNS_PER_RADIAN = np.array([s.turns / (math.tau * s.span) for s in SHAPES.values()])
_SIZE_KEYS = sprites.STEPS.ravel() * sprites.SIZE_BIT
_TO_CORNER = (sprites.WIDTHS[sprites.STEPS.ravel()] / 2 - 0.5) * (1 + 1j)
# Overexposed heats look much alike, so motes use fewer of them and share more sprites.
_HEAT_KEYS = np.array([0, 0, 0, 3, 4, 5, 6, 7, 8, 8, 10, 10, 12, 12, 14, 14, 17, 17, 17, 20, 20])


class Particles:
    """The owner sets each slot's `start`, `span` and `unit` (a ship length), all in pixels."""

    def __init__(self) -> None:
        self.start = np.zeros(SLOTS, complex)
        self.span = np.zeros(SLOTS, complex)
        self.unit = np.zeros(SLOTS)
        self._motes: Motes = np.zeros(CAPACITY, MOTE)
        self._swept = 0.0
        self.count = 0

    def add(
        self,
        motes: Motes,
        now: float,
        slot: int,
        heading: ArrayLike,
        ink: ArrayLike,
        gap: float = 0,
    ) -> None:
        """Copies motes in, turned to `heading`; `ink` is for those that wear their side's.

        Shots face along their own flight, which depends on the `gap` in ship lengths.
        """
        if self.count + len(motes) > CAPACITY:
            self._keep(np.arange(self.count) >= len(motes) + CAPACITY // 8)
        new = self._motes[self.count : self.count + len(motes)]
        new[:] = motes
        self.count += len(motes)
        if gap:
            flight = np.angle(new["travel"] * gap + new["reach"])
            new["angle"] = np.where(new["travel"], flight, new["angle"])
        angle = np.asarray(heading)
        turn = np.exp(1j * angle)
        for vector in ("offset", "reach", "bow"):
            new[vector] *= turn
        new["born"] += now
        new["slot"] = slot
        shape = new["shape"]
        picture = np.rint((new["angle"] + angle) * _TURNS_PER_RADIAN[shape]).astype(np.int64)
        new["key"] = (
            np.where(new["ink"] == SIDE_INK, ink, new["ink"]) * sprites.INK_BIT
            + shape * sprites.SHAPE_BIT
            + picture % _TURNS[shape] * sprites.TURN_BIT
        )

    def drop(self, slot: int) -> None:
        self._keep(self._motes["slot"][: self.count] != slot)

    def sweep(self, now: float) -> None:
        """Forgets dead motes, a few times a second."""
        if self.count and now - self._swept > SWEEP_SECONDS:
            self._swept = now
            motes = self._motes[: self.count]
            self._keep(motes["born"] + motes["life"] > now)

    def _keep(self, wanted: NDArray[np.bool_]) -> None:
        kept = self._motes[: self.count].compress(wanted)
        self.count = len(kept)
        self._motes[: self.count] = kept

    def draw(self, surface: pygame.Surface, now: float, zoom: float) -> None:
        m = self._motes[: self.count]
        age = (now - m["born"]) / m["life"]
        alive = ((age >= 0) & (age < 1)).nonzero()[0]
        if not len(alive):
            return
        m, age = m.take(alive), age.take(alive)
        left = 1 - age
        to_go = left ** m["ease"]
        gone = 1 - to_go
        slot = m["slot"].copy()
        unit = self.unit.take(slot)
        at = (m["offset"] + (m["reach"] + m["bow"] * to_go) * gone) * unit
        at += self.start.take(slot) + m["home"] * zoom
        at += self.span.take(slot) * (m["share"] + m["travel"] * gone)
        width = ((m["size"] + m["growth"] * gone) * unit).astype(np.intp)
        fade = np.minimum(np.minimum(age * m["rise"] + 0.1, left * m["fall"]), 1)
        heat = _HEAT_KEYS.take((m["heat"] * fade**FADE_CURVE + 0.5).astype(np.intp), mode="clip")
        size = m["shape"] * (sprites.WIDEST + 1) + np.minimum(width, sprites.WIDEST)
        keys = m["key"] + _SIZE_KEYS.take(size) + heat
        at -= _TO_CORNER.take(size)
        x, y = at.real, at.imag
        seen = (heat > 0) & (x < surface.width) & (y < surface.height)
        seen &= np.minimum(x, y) + width > 0
        numbers = iter(at[seen].view(float).astype(int).tolist())
        corners = zip(numbers, numbers, strict=True)
        pictures = map(sprites.SPRITES.__getitem__, keys[seen].tolist())
        surface.fblits(zip(pictures, corners, strict=True), pygame.BLEND_RGB_ADD)
