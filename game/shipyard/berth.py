"""The ship hanging in its dock, with its engines idling and sparks where work is done."""

import math
from collections import Counter

import pygame

from game.app import App
from game.art.attachments import draw_exhaust
from game.camera import Camera
from game.shipyard.outfit import HULL_LIVERY, Fittings, Mount, outfitted
from game.theme import ACCENT, EDGE, LIVERIES, SPACE, TEXT, mix
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface

WELD_SECONDS = 0.55
GRID = 32
SPARKS = 10


class Berth:
    def __init__(self, app: App) -> None:
        self.app, self.seconds = app, 0.0
        self._fitted: Counter[str] | None = None
        self._welds: dict[str, float] = {}

    def draw_sky(self, ui: Interface) -> None:
        camera = Camera(self.seconds * 12, 0, 0.3, ui.surface.get_rect().center)
        self.app.backdrop("space").draw(ui.surface, camera, self.seconds, ())

    def draw(self, ui: Interface, box: Box, look: str, fittings: Fittings, lit: str = "") -> None:
        """The pieces of the ware `lit` are ringed."""
        ui.panel("dock", box, None, _paint_dock, solid=False)
        area = pygame.Rect([round(number * ui.scale) for number in box])
        outfit = outfitted(look, fittings, area.size)
        corner = complex(area.x, area.y + round(3 * ui.scale * math.sin(self.seconds * 0.9)))
        ui.surface.set_clip(area)
        for mouth, size in outfit.nozzles:
            at = corner + mouth
            colour = LIVERIES[HULL_LIVERY]
            draw_exhaust(ui.surface, (at.real, at.imag), 0, size, 0.45, colour, self.seconds)
        ui.surface.blit(outfit.picture, (corner.real, corner.imag))
        fitted = Counter({ware: number for ware, _, number in fittings})
        if self._fitted is not None:
            self._welds |= dict.fromkeys(fitted - self._fitted, self.seconds)
        self._fitted = fitted
        for mount in outfit.mounts:
            age = (self.seconds - self._welds.get(mount.ware, -math.inf)) / WELD_SECONDS
            if age < 1:
                _weld(ui.surface, corner + mount.at, mount, age)
            elif mount.ware == lit:
                at = corner + mount.at
                pygame.draw.aacircle(ui.surface, ACCENT, (at.real, at.imag), mount.size * 0.62, 2)
        ui.surface.set_clip(None)


def _weld(surface: pygame.Surface, at: complex, mount: Mount, age: float) -> None:
    reach, ink = mount.size * (0.5 + 0.9 * math.sqrt(age)), mix(TEXT, ACCENT, age)
    for spark in range(SPARKS):
        way = complex(math.cos(spark * 2.4), math.sin(spark * 2.4)) * (0.7 + spark % 3 * 0.2)
        start, end = at + way * reach * (0.55 + 0.45 * age), at + way * reach
        pygame.draw.aaline(surface, ink, (start.real, start.imag), (end.real, end.imag), 2)


def _paint_dock(canvas: Canvas) -> None:
    width, height = canvas.width, canvas.height
    canvas.box((0, 0, width, height), (*SPACE, 110), (*EDGE, 150), 8)
    for x in range(int(width / 2 % GRID), int(width), GRID):
        for y in range(int(height / 2 % GRID), int(height), GRID):
            canvas.box((x - 0.75, y - 0.75, 1.5, 1.5), EDGE, radius=0)
    for edge, way in ((7.0, 1), (height - 7, -1)):
        ends = range(16, int(width) - 15, 14)
        canvas.line([(x, edge + way * 10 * (n % 2)) for n, x in enumerate(ends)], EDGE, 1)
        for rail in (edge, edge + way * 10):
            canvas.line([(ends[0], rail), (ends[-1], rail)], EDGE, 1.5)
        for x in ends[2::6]:
            canvas.box((x - 4, edge + way * 12 - 1.5, 8, 3), ACCENT, radius=1.5)
