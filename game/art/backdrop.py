"""Everything behind the ships: the sky, the gas round the stars, and the stars."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from game.art import aura
from game.art.noise import Field
from game.art.sheet import Painter, Sheet, View
from game.art.sky import Sky
from game.art.stars import STARS, disc_painter, draw_glare
from game.camera import Camera

# Frames on which one sheet paints a slice of its next picture.
WORK_RHYTHM = (True, False, True, False, False)


class Luminary(NamedTuple):
    look: str
    x: float
    y: float
    radius: float
    spin: int = 1


class Backdrop:
    def __init__(self, arena: str = "space") -> None:
        self._sky = Sky(arena)
        self._cast: list[tuple[str, float, int]] = []
        self._sheets: list[Sheet] = []
        self._working = 0
        self._frame = 0
        self._focus: complex | None = None
        self._travel = 0j

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        seconds: float,
        luminaries: Sequence[Luminary],
    ) -> None:
        if not (surface.width and surface.height):
            return
        focus = complex(camera.x, camera.y)
        if self._focus is not None:
            self._travel += (focus - self._focus) * camera.zoom
        self._focus = focus
        self._sky.draw(surface, self._travel, seconds)

        luminaries = [each for each in luminaries if each.radius > 0]
        stars = [each for each in luminaries if each.look in STARS]
        self._recast(luminaries, len(stars))
        busy = self._draw_gas(surface, camera, seconds, luminaries)
        for star, sheet in zip(stars, self._sheets[1:], strict=True):
            at = complex(*camera.to_screen(star.x, star.y))
            reach = star.radius * STARS[star.look].reach
            view = View(surface.size, at, camera.zoom, 0.0, reach, seconds)
            busy |= sheet.draw(surface, view, partial(_star_painter, star))
            draw_glare(surface, star.look, at, star.radius * camera.zoom)

        self._frame += 1
        if WORK_RHYTHM[self._frame % len(WORK_RHYTHM)] and not busy:
            self._work()

    def _recast(self, luminaries: Sequence[Luminary], stars: int) -> None:
        cast = [(each.look, each.radius, each.spin) for each in luminaries]
        if cast == self._cast and self._sheets:
            return
        for each in luminaries:
            if each.look not in STARS and each.look not in aura.HAZES:
                raise ValueError(f"unknown luminary {each.look!r}")
        self._cast, self._working = cast, 0
        self._sheets = [Sheet(samples=230_000, draft_samples=40_000, seam=2.5)]
        self._sheets += [Sheet(110_000, 24_000, seam=1.2) for _ in range(stars)]

    def _draw_gas(
        self,
        surface: pygame.Surface,
        camera: Camera,
        seconds: float,
        luminaries: Sequence[Luminary],
    ) -> bool:
        gases = [each for each in luminaries if each.look in aura.HAZES]
        if not gases:
            return False
        pivot = next((each for each in gases if each.look == "aura"), gases[0])
        turn = aura.turn_of(pivot.spin, seconds) if pivot.look == "aura" else 0.0
        reach = max(
            abs(complex(each.x - pivot.x, each.y - pivot.y))
            + aura.haze_reach(each.look, each.radius)
            for each in gases
        )
        at = complex(*camera.to_screen(pivot.x, pivot.y))
        view = View(surface.size, at, camera.zoom, turn, reach, seconds)
        return self._sheets[0].draw(surface, view, partial(_gas_painter, gases, pivot))

    def _work(self) -> None:
        if not self._sheets[self._working].work():
            self._working = (self._working + 1) % len(self._sheets)


def _star_painter(star: Luminary, view: View) -> Painter:
    return disc_painter(star.look, star.radius, view.seconds)


def _gas_painter(gases: Sequence[Luminary], pivot: Luminary, view: View) -> Painter:
    def paint(xs: Field, ys: Field, pitch: float) -> Field:
        pixels = np.zeros((len(ys), len(xs)), np.uint32)
        for gas in gases:
            x, y = xs + pivot.x - gas.x, ys + pivot.y - gas.y
            aura.add_haze(pixels, x, y, gas.look, gas.radius)
            if gas.look == "aura":
                aura.add_storm(pixels, x, y, pitch, gas.radius, gas.spin, view.seconds)
        return pixels

    return paint
