"""Plays the effects of effects.toml on the map."""

import cmath
import heapq
import math
import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pygame

from game.art.effect_plans import plan, trail_stock
from game.art.effect_recipes import BOOK
from game.art.effect_sprites import ink_number
from game.art.effect_strokes import Fragments, Stage, Stroke
from game.art.particles import SLOTS, Particles
from game.camera import Camera
from game.theme import Colour

Anchor = Callable[[], tuple[float, float]]
EFFECTS: frozenset[str] = frozenset(BOOK.effects)

USUAL_SHIP = 50.0
LEAST_PIXELS = 26.0  # A usual ship's effects never shrink below this, however far out the view.
MOST_PIXELS = 260.0
SHRINKING = 0.4  # Like hulls, effects shrink more slowly than the map.
VARIANTS = 3
SHAKE_HALF_LIFE = 0.11
MOST_SHAKE = 14.0
_MAP_SLOT = 0
_STOCK, _STOCK_ROWS = trail_stock()


@dataclass(slots=True)
class _Playing:
    source: Anchor
    target: Anchor
    colour: Colour
    size: float
    facing: complex
    began: float
    ends: float
    strokes: tuple[Stroke, ...]


class Effects:
    """`scale` is that of the interface, and `shake` is in pixels."""

    def __init__(self) -> None:
        self.scale = 1.0
        self._zoom = 1.0
        self.clear()

    def clear(self) -> None:
        self.shake = 0.0
        self._now = 0.0
        self._random = random.Random(0)
        self._particles = Particles()
        self._playing: dict[int, _Playing] = {}
        self._shakes: list[tuple[float, float]] = []
        self._shed: list[tuple[float, ...]] = []

    def play(
        self,
        name: str,
        source: Anchor,
        target: Anchor,
        *,
        colour: Colour,
        count: int = 1,
        hit: bool = True,
        size: float = USUAL_SHIP,
    ) -> None:
        """Starts an effect. `colour` is the source's side, `size` the affected ship's length."""
        # Large counts are rounded to a power of two, so that few plans need making.
        count = max(1, count) if count <= 8 else 1 << min(round(math.log2(count)), 9)
        chosen = plan(name, count, hit, self._random.randrange(VARIANTS))
        size = max(size, 1.0)
        if BOOK.effects[name].volley:
            # A shot belongs as much to the gun as to the ship that it strikes.
            size = math.sqrt(size * USUAL_SHIP)
        line = complex(*target()) - complex(*source())
        heading = cmath.phase(line) if line else self._random.random() * math.tau
        slot, now = self._free_slot(), self._now
        facing, ends = cmath.rect(1, heading), now + chosen.seconds
        self._playing[slot] = _Playing(
            source, target, colour, size, facing, now, ends, chosen.strokes
        )
        gap = abs(line) * self._zoom / self._ship_pixels(size, self._zoom)
        self._particles.add(chosen.motes, now, slot, heading, ink_number(colour), gap)
        for delay, pixels in chosen.shakes:
            heapq.heappush(self._shakes, (now + delay, pixels * math.sqrt(size / USUAL_SHIP)))

    def _free_slot(self) -> int:
        for slot in range(_MAP_SLOT + 1, SLOTS):
            if slot not in self._playing:
                return slot
        oldest = next(iter(self._playing))
        del self._playing[oldest]
        self._particles.drop(oldest)
        return oldest

    def trail(
        self,
        name: str,
        at: tuple[float, float],
        heading: float,
        strength: float,
        colour: Colour,
        dt: float,
    ) -> None:
        """Sheds one frame's motes. A vent blows sideways from `heading`; the rest lag behind it."""
        chance = self._random.random
        for _ in range(int(BOOK.trails[name].rate * strength * dt + chance())):
            rows = _STOCK_ROWS[name]
            row = rows[int(chance() * len(rows))]
            self._shed.append((row, *at, heading, ink_number(colour), self._now - chance() * dt))

    def _release_trails(self) -> None:
        if self._shed:
            rows, x, y, heading, ink, born = np.array(self._shed[-1000:]).T
            self._shed.clear()
            motes = _STOCK.take(rows.astype(np.intp))
            motes["home"], motes["born"] = x + 1j * y, born
            self._particles.add(motes, 0, _MAP_SLOT, heading, ink.astype(np.int64))

    def update(self, dt: float) -> None:
        self._now = now = self._now + dt
        self.shake = self.shake * 0.5 ** (dt / SHAKE_HALF_LIFE) if self.shake > 0.1 else 0.0
        while self._shakes and self._shakes[0][0] <= now:
            self.shake = min(MOST_SHAKE, math.hypot(self.shake, heapq.heappop(self._shakes)[1]))
        for slot in [slot for slot, playing in self._playing.items() if playing.ends < now]:
            del self._playing[slot]
        self._release_trails()
        self._particles.sweep(now)

    def _ship_pixels(self, size: float, zoom: float) -> float:
        hull = size * max(zoom, self.scale * (zoom / self.scale) ** SHRINKING)
        return min(max(hull, LEAST_PIXELS * self.scale * (size / USUAL_SHIP) ** 0.5), MOST_PIXELS)

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        particles = self._particles
        self._zoom = zoom = camera.zoom
        if not particles.count and not self._playing:
            return
        origin = complex(*camera.to_screen(0, 0))
        particles.start[_MAP_SLOT] = origin
        particles.unit[_MAP_SLOT] = self._ship_pixels(USUAL_SHIP, zoom)
        due: list[tuple[Stroke, Stage, float]] = []
        for slot, playing in self._playing.items():
            source = origin + complex(*playing.source()) * zoom
            target = origin + complex(*playing.target()) * zoom
            unit = self._ship_pixels(playing.size, zoom)
            particles.start[slot], particles.span[slot] = source, target - source
            particles.unit[slot] = unit
            for stroke in playing.strokes:
                age = (self._now - playing.began - stroke.born) / stroke.life
                if 0 < age < 1:
                    stage = Stage(source, target, unit * playing.facing, playing.colour)
                    if isinstance(stroke, Fragments):
                        stroke.draw(surface, stage, age)  # Beneath the fire that throws them.
                    else:
                        due.append((stroke, stage, age))
        particles.draw(surface, self._now, zoom)
        for stroke, stage, age in due:
            stroke.draw(surface, stage, age)
