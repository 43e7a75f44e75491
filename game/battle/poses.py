"""A craft's pictures, ready to blit. They serve until it turns, grows or is hurt."""

import math

import pygame

from components.sheet import Blip
from game.art.attachments import plume
from game.art.effect_sprites import sprite
from game.art.hulls import hull_sprite, nozzles
from game.camera import Point
from game.theme import Colour

Blits = list[tuple[pygame.Surface, Point]]

_FORMATION = [(-(n // 2) * 0.55 - n % 3 * 0.2, (n + 1) // 2 * 0.42 * (-1) ** n) for n in range(12)]


class Pose:
    """`most` limits how many of a salvo are drawn."""

    def __init__(
        self,
        key: object,
        blip: Blip,
        livery: str,
        colour: Colour,
        length: float,
        heading: float,
        light: float,
        most: int | None,
    ) -> None:
        identity, sheet = blip.identity, blip.sheet
        self.key, self._colour, self._length, self._heading = key, colour, length, heading
        self._hull = hull_sprite(identity.look, livery, length, heading, light, 1 - sheet.fitness)
        if blip.hidden:
            self._hull = self._hull.copy()
            self._hull.set_alpha(140)
        # Its side's colour, behind a hull that damage or shadow has darkened.
        manned = identity.kind == "ship" and not blip.fate
        self._glow = sprite("soft", colour, length * 1.25, 3.4) if manned else None
        cos, sin = math.cos(heading) * length, math.sin(heading) * length
        formation = _FORMATION[: max(1, sheet.count)][:most]
        # In whole pixels, so that the parts of one craft never shift against each other.
        self._places = [(round(a * cos - b * sin), round(a * sin + b * cos)) for a, b in formation]
        self._mouths = [
            (x + round(a * cos - b * sin), y + round(a * sin + b * cos))
            for x, y in self._places
            for a, b in nozzles(identity.look, livery)
        ]
        self.where = (math.nan, math.nan, 0)
        self.hulls: Blits = []
        self.lights: dict[int, Blits] = {}
        """The glow and the flames, by flicker."""

    def move(self, x: float, y: float, throttle: int) -> None:
        hull, self.where, self.lights = self._hull, (x, y, throttle), {}
        left, top = x - hull.width // 2, y - hull.height // 2
        self.hulls = [(hull, (left + dx, top + dy)) for dx, dy in self._places]

    def light_up(self, flicker: int) -> Blits:
        (x, y, throttle), glow = self.where, self._glow
        lights: Blits = [(glow, (x - glow.width // 2, y - glow.height // 2))] if glow else []
        if throttle:
            flame, left, top = plume(self._length, self._heading, throttle, self._colour, flicker)
            lights += [(flame, (x + left + dx, y + top + dy)) for dx, dy in self._mouths]
        self.lights[flicker] = lights
        return lights
