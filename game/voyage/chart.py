"""The star chart, with the fleet and the course that is being weighed."""

import cmath
import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import pygame

from components.motion import Point
from components.voyage import Voyage
from game.app import App
from game.art.backdrop import Luminary
from game.art.hulls import hull_portrait
from game.battle.theatre import SIDE_LIVERIES
from game.camera import Camera
from game.theme import ACCENT, BAD, EDGE, FAINT, LIVERIES, MUTED, SPACE, TEXT, Colour, mix
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import note
from game.voyage import art
from levels.shipyard import hull_of
from systems.rulebook import Rulebook
from systems.voyage.chart import WIDTH, distance
from systems.voyage.passage import kind_at

OURS = LIVERIES[SIDE_LIVERIES[0]]
MAP_UNITS = 2000
"""To a unit of the chart, which keeps stars at the sizes that the backdrop paints them for."""
SIZE = 44
DASH = 14
_SHARES = {"moon": 0.62, "planet": 0.86, "gate": 1.6}


class StarChart:
    def __init__(self, app: App, book: Rulebook, select: Callable[[int], object]) -> None:
        self.app, self.book, self.charter = app, book, book.voyage.charter
        self.seconds = 0.0
        self._select = select
        self._size = (1.0, 1.0)

    def draw(
        self, ui: Interface, box: Box, voyage: Voyage, bound: int | None, flown: float = 0.0
    ) -> None:
        """The fleet is shown the share `flown` of the way to the place for which it is `bound`."""
        self._size = box[2:]

        def pixel(point: Point) -> complex:
            return complex(box[0] + point[0], box[1] + point[1]) * ui.scale

        self._draw_sky(ui, pixel(self._point(0, 0)), pixel(self._point(1, 0)), voyage)
        key = (voyage.id, len(voyage.log), bound)
        ui.panel("chart", box, key, partial(self._paint, voyage, bound), solid=False)
        here = pixel(self._spot(voyage, voyage.at))
        there = here if bound is None else pixel(self._spot(voyage, bound))
        if there != here:
            self._draw_course(ui, here, there)
        if not voyage.ending:
            goal = pixel(self._spot(voyage, self.book.voyage.errand(voyage)[1]))
            swell = self.seconds * 0.6 % 1
            colour, radius = mix(ACCENT, EDGE, swell), (SIZE / 2 + 3 + 9 * swell) * ui.scale
            pygame.draw.aacircle(ui.surface, colour, (goal.real, goal.imag), radius, 1)
        eased = flown * flown * (3 - 2 * flown)
        self._draw_fleet(ui, voyage, here + (there - here) * eased)

    def _point(self, x: float, y: float) -> Point:
        (width, height), left = self._size, 150 if self.charter.lights else 70
        return left + x / WIDTH * (width - left - 66), 52 + y * (height - 126)

    def _spot(self, voyage: Voyage, place: int) -> Point:
        return self._point(voyage.chart.places[place].x, voyage.chart.places[place].y)

    def _draw_sky(self, ui: Interface, origin: complex, one: complex, voyage: Voyage) -> None:
        zoom = abs(one - origin) / MAP_UNITS
        camera = Camera(0, 0, zoom, (origin.real, origin.imag))
        lights = [
            Luminary(look, x * MAP_UNITS, y * MAP_UNITS, radius * MAP_UNITS)
            for look, x, y, radius in self.charter.lights
        ]
        self.app.backdrop("space").draw(ui.surface, camera, self.seconds, lights)
        haze = art.haze(ui.surface.size, self.charter.haze, abs(voyage.dice.seed))
        ui.surface.blit(haze, special_flags=pygame.BLEND_RGB_ADD)

    def _draw_course(self, ui: Interface, start: complex, end: complex) -> None:
        length, dash, clear = abs(end - start), DASH * ui.scale, (SIZE / 2 + 6) * ui.scale
        way, along = (end - start) / length, clear + self.seconds * 1.6 % 1 * dash
        while along < length - clear:
            a, b = (start + way * min(far, length - clear) for far in (along, along + dash / 2))
            width = max(2, round(2 * ui.scale))
            pygame.draw.aaline(ui.surface, ACCENT, (a.real, a.imag), (b.real, b.imag), width)
            along += dash

    def _draw_fleet(self, ui: Interface, voyage: Voyage, at: complex) -> None:
        for index, consort in reversed(list(enumerate(voyage.fleet))):
            long, wing = (30 if index else 48) * ui.scale, (index + 1) // 2
            look = hull_of(self.book, consort.design).look
            picture = hull_portrait(look, SIDE_LIVERIES[0], (round(long), round(long * 0.6)), 0)
            bob = 1.5 * math.sin(self.seconds * 1.3 + index * 2)
            offset = complex(-18 - 22 * wing, -28 + 13 * wing * (-1) ** index + bob) * ui.scale
            place = at + offset
            ui.surface.blit(picture, picture.get_rect(center=(place.real, place.imag)))

    def _paint(self, voyage: Voyage, bound: int | None, canvas: Canvas) -> None:
        flown = {frozenset(leg) for leg in pairwise(voyage.trail) if leg[0] != leg[1]}
        for index in range(len(voyage.chart.places)):
            canvas.image(art.shade(canvas.px(110)), *self._spot(voyage, index))
        if self.charter.rings:
            self._paint_rings(canvas, voyage)
        for a, b in () if self.charter.rings else voyage.chart.lanes:
            near = voyage.at in (a, b)
            if {a, b} != {voyage.at, bound}:
                self._paint_lane(canvas, voyage, a, b, TEXT if near else FAINT, 1.5)
        for a, b in flown:
            self._paint_lane(canvas, voyage, a, b, mix(SPACE, OURS, 0.85), 2)
        for index in range(len(voyage.chart.places)):
            self._paint_place(canvas, voyage, index, index == bound)

    def _paint_rings(self, canvas: Canvas, voyage: Voyage) -> None:
        centre, step = complex(voyage.place.x, voyage.place.y), self.charter.rings
        for far in range(step, round(self.charter.span * WIDTH), step):
            # Distances are rounded, so a ring begins half a unit early.
            radius = (far - 0.5) / self.charter.span
            ring = [centre + cmath.rect(radius, turn * math.tau / 180) for turn in range(180)]
            points = [self._point(point.real, point.imag) for point in ring]
            for dash in zip(points[::2], points[1::2], strict=True):
                canvas.line(dash, mix(EDGE, FAINT, 0.6), 1)
        canvas.text(f"Rings are {step} {self.charter.unit} apart", 4, 6, 10.5, MUTED)

    def _paint_lane(
        self, canvas: Canvas, voyage: Voyage, a: int, b: int, colour: Colour, width: float
    ) -> None:
        start, end = (complex(*self._spot(voyage, place)) for place in (a, b))
        clear = (end - start) / abs(end - start) * (SIZE / 2 + 6)
        canvas.line([(p.real, p.imag) for p in (start + clear, end - clear)], colour, width)

    def _paint_place(self, canvas: Canvas, voyage: Voyage, index: int, chosen: bool) -> None:
        place, kind = voyage.chart.places[index], kind_at(self.charter, voyage, index)
        (x, y), id, here = self._spot(voyage, index), f"place:{index}", index == voyage.at
        if not self.charter.lights and index != voyage.goal:
            colour = art.SUNS[(index + len(place.name)) % len(art.SUNS)]
            canvas.image(art.sun(canvas.px(84), colour), x + 20, y - 16)
        size = SIZE * _SHARES.get(kind.look, 1.15)
        canvas.image(art.world(kind.look, canvas.px(size), place.name), x, y)
        ring = BAD if here and voyage.meeting else OURS if here else ACCENT if chosen else TEXT
        if here or chosen or id in canvas.lit:
            centre, radius = (canvas.px(x), canvas.px(y)), canvas.px(SIZE / 2 + 3)
            pygame.draw.aacircle(canvas.surface, ring, centre, radius, canvas.px(1.6))
        remark = self.book.voyage.remark(voyage, index) or kind.label
        wide = max(
            canvas.measure(place.name, 12, True), canvas.measure(remark, 10) + 14 * kind.port
        )
        canvas.box((x - wide / 2 - 6, y + 27, wide + 12, 29), (*SPACE, 225), radius=5)
        ink = ring if here or chosen else TEXT
        canvas.text(place.name, x, y + 35, 12, ink, bold=True, align="centre")
        used = canvas.text(remark, x + 7 * kind.port, y + 48, 10, MUTED, align="centre")
        if kind.port:
            canvas.icon("dock", x - used / 2 - 1, y + 48, 11, LIVERIES["ivory"])
        far = f"{distance(voyage.chart, self.charter, voyage.at, index)} {self.charter.unit} away. "
        spot = canvas.spot(id, (x - 30, y - 26, 60, 82))
        spot.press, spot.focusable = partial(self._select, index), False
        spot.tip = note(far * (not here) + kind.note, f"{place.name}: {kind.label.lower()}")
