"""The parts of an effect that are not motes: beams, solid fragments and black discs."""

import cmath
import math
import random
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import pygame

from game.art.effect_recipes import BOOK, Beam, Debris, Void
from game.art.effect_sprites import sprite, stamp, stamp_along
from game.theme import SPACE, Colour, mix

_TAPER = 5
_JITTER = [random.Random(seed).uniform(-1, 1) for seed in range(251)]


def jitter(index: int) -> float:
    """A repeatable number in −1..1."""
    return _JITTER[index % len(_JITTER)]


def pixels(points: list[complex]) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]


class Stage(NamedTuple):
    """Where an effect is, in pixels. `unit` is one ship length along the line of fire."""

    source: complex
    target: complex
    unit: complex
    colour: Colour


@dataclass(frozen=True, slots=True)
class Ray:
    born: float
    life: float
    beam: Beam
    aim: complex
    overshoot: float
    seed: int

    def draw(self, surface: pygame.Surface, stage: Stage, age: float) -> None:
        beam, unit = self.beam, abs(stage.unit)
        a = stage.source
        b = stage.target + stage.unit * (self.aim + 1j * beam.sweep * (age - 0.5))
        grown = min(age * self.life / beam.grow, 1 + self.overshoot)
        b, beyond = a + (b - a) * min(grown, 1), (b - a) * (grown - 1) / _TAPER
        if abs(b - a) < 2:
            return
        flicker = self.seed + int(age * self.life * 24) * 37
        power = min(1, (1 - age) * 2.2) * (1 + 0.12 * jitter(flicker))
        ink = BOOK.inks.get(beam.ink, stage.colour)
        width = max(6, beam.width * unit * (0.5 + 0.5 * power))
        heat = beam.heat * 0.7 * (0.3 + 0.7 * power)
        glow = sprite("soft", ink, width, heat)
        for i in range(_TAPER if grown > 1 else 0):
            # A miss dies away beyond the target instead of stopping short.
            faint = sprite("soft", ink, width, heat * (1.15 - i / _TAPER))
            stamp_along(surface, faint, b + beyond * i, b + beyond * (i + 1), faint.width * 0.35)
        across = (b - a) / abs(b - a) * 1j * unit
        path = [a, b]
        if beam.jag:
            kinks = max(4, min(22, int(abs(b - a) / unit * 3.5)))
            path[1:1] = [
                a
                + (b - a) * (i + 0.4 * jitter(flicker + 90 + i)) / kinks
                + across
                * beam.jag
                * (jitter(flicker + i) + jitter(self.seed + i // 3))
                * math.sin(math.pi * i / kinks) ** 0.5
                / 2
                for i in range(1, kinks)
            ]
        for start, end in pairwise(path):
            stamp_along(surface, glow, start, end, glow.width * 0.35)
        if power < 0.25:
            return
        core = mix(ink, (255, 255, 255), min(1, power) * 0.85)
        if width > 18 and not beam.jag:
            heart = sprite("soft", core, width * 0.38, 14 * power)
            stamp_along(surface, heart, a, b, heart.width * 0.3)
        else:
            pygame.draw.aalines(surface, core, False, pixels(path))
        if beam.coil:
            steps = max(12, min(120, int(abs(b - a) / unit * 10)))
            swing = across * beam.coil * (0.5 + age)
            coil = [
                a + (b - a) * i / steps + swing * math.sin(i * 0.7 - age * 30) * min(1, i / 8)
                for i in range(steps + 1)
            ]
            pygame.draw.aalines(surface, mix(ink, core, 0.5), False, pixels(coil))


@dataclass(frozen=True, slots=True)
class Fragments:
    born: float
    life: float
    debris: Debris
    at: complex
    scale: float
    seed: int

    def draw(self, surface: pygame.Surface, stage: Stage, age: float) -> None:
        debris, unit = self.debris, stage.unit * self.scale
        centre = stage.target + stage.unit * self.at
        flown = debris.reach * (1 - (1 - age) ** 2)
        size = unit * debris.size * min(1, (1 - age) * 4)
        ember = sprite("glow", BOOK.inks["fire"], abs(size) * 2.2, 15 - 13 * age)
        shade = mix(debris.colour, SPACE, 0.62)
        paint = mix(debris.colour, stage.colour, 0.55)
        for i in range(debris.n):
            k = self.seed + i * 7
            way = cmath.rect(0.65 + 0.35 * jitter(k), math.tau * (i + jitter(k + 1) / 2) / debris.n)
            at = centre + unit * way * flown
            roll = k + age * self.life * 6 * jitter(k + 2)
            long = size * cmath.rect(0.7 + 0.3 * jitter(k + 3), roll)
            tilt = math.cos(roll * 1.7)
            wide = long * 1j * (0.25 + 0.4 * abs(tilt))
            nose, tail = at + long, at - long * 0.7 + wide * 0.3
            lit = mix(shade, debris.colour if i % 3 else paint, 0.7 + 0.3 * tilt)
            pygame.draw.polygon(
                surface, shade, pixels([nose, at - wide, at - long - wide / 2, tail])
            )
            pygame.draw.polygon(surface, lit, pixels([nose, at + wide + long * 0.3, tail]))
            stamp(surface, ember, tail)


@dataclass(frozen=True, slots=True)
class Hole:
    born: float
    life: float
    void: Void
    at: complex
    scale: float

    def draw(self, surface: pygame.Surface, stage: Stage, age: float) -> None:
        at = stage.target + stage.unit * self.at
        width = abs(stage.unit) * self.scale * self.void.size * math.sin(math.pi * age) ** 0.6
        rim = sprite("ring", BOOK.inks["violet"], width, 19)
        pygame.draw.aacircle(surface, (0, 0, 0), (at.real, at.imag), rim.width * 0.44)
        stamp(surface, rim, at)


Stroke = Ray | Fragments | Hole
