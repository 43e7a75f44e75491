"""Everything behind the ships: the sky, the gas round the stars, and the stars."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame

from game.art import aura
from game.art.noise import Field
from game.art.sheet import Painter, Quality, Sheet
from game.art.sky import Sky
from game.art.stars import STARS, disc_painter, draw_glare, heat_maps
from game.art.texels import is_plain, plain_surface
from game.art.view import View, uncovered
from game.camera import Camera

GAS = Quality(240_000, slices=3, draft_samples=36_000, seam=4, stretch=0.07, lead=8)
FRAMES_A_TURN = 3
# Above either pace a frame, pictures go stale so soon that every frame takes a turn of work.
BRISK_PAN = 2.0
BRISK_ZOOM = 0.0025


class Luminary(NamedTuple):
    look: str
    x: float
    y: float
    radius: float
    spin: int = 1


class _Subject(NamedTuple):
    view: View
    painter: Callable[[View], Painter]
    quality: Quality
    turns: int  # its share of the work


class Backdrop:
    def __init__(self, arena: str = "space") -> None:
        self._sky = Sky(arena)
        self._cast: list[tuple[str, float, int]] = []
        self._sheets: list[Sheet] = []
        self._rota: list[int] = []
        self._turn = self._frame = 0
        self._last: tuple[complex, float] | None = None
        self._travel = 0j
        self._canvas = plain_surface((0, 0))

    def load(self, looks: Iterable[str]) -> Iterator[None]:
        """Make the sky and such luminaries ready to draw, a part at each step."""
        yield from self._sky.load()
        for look in looks:
            if look == "aura":
                yield from aura.load_storm()
            elif look in STARS:
                heat_maps(look)
                yield

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        seconds: float,
        luminaries: Sequence[Luminary],
    ) -> None:
        if not (surface.width and surface.height):
            return
        if not is_plain(surface):
            if self._canvas.size != surface.size:
                self._canvas = plain_surface(surface.size)
            self.draw(self._canvas, camera, seconds, luminaries)
            surface.blit(self._canvas, (0, 0))
            return
        brisk = self._track(camera)
        luminaries = [each for each in luminaries if each.radius > 0]
        stars = [each for each in luminaries if each.look in STARS]
        gases = [each for each in luminaries if each.look in aura.HAZES]
        subjects = [_gas(gases, surface.size, camera, seconds)] if gases else []
        subjects += [_disc(star, surface.size, camera, seconds) for star in stars]
        self._recast(luminaries, subjects)

        pairs = list(zip(self._sheets, subjects, strict=True))
        repainted = [sheet.follow(subject.view, subject.painter) for sheet, subject in pairs]
        frames_a_turn = 1 if brisk else FRAMES_A_TURN
        self._frame += 1
        if pairs and not any(repainted) and self._frame % frames_a_turn == 0:
            self._turn += 1
            sheet, subject = pairs[self._rota[self._turn % len(self._rota)]]
            sheet.work(subject.painter, frames_a_turn)

        behind = uncovered(self._sheets[0].strips if gases else [], surface.size)
        self._sky.draw(surface, behind, self._travel, seconds)
        gas_sheets = 1 if gases else 0
        for sheet in self._sheets[:gas_sheets]:
            sheet.draw(surface)
        self._sky.draw_stars(surface, self._travel)
        for sheet in self._sheets[gas_sheets:]:
            sheet.draw(surface)
        for star, subject in zip(stars, subjects[gas_sheets:], strict=True):
            draw_glare(surface, star.look, subject.view.anchor, star.radius * camera.zoom)

    def _track(self, camera: Camera) -> bool:
        """Adds up the camera's travel on screen, and tells whether it is moving briskly."""
        focus = complex(camera.x, camera.y)
        last_focus, last_zoom = self._last or (focus, camera.zoom)
        self._last = focus, camera.zoom
        pan = (focus - last_focus) * camera.zoom
        self._travel += pan
        return abs(pan) > BRISK_PAN or abs(camera.zoom / last_zoom - 1) > BRISK_ZOOM

    def _recast(self, luminaries: Sequence[Luminary], subjects: Sequence[_Subject]) -> None:
        cast = [(each.look, each.radius, each.spin) for each in luminaries]
        if cast == self._cast:
            return
        for each in luminaries:
            if each.look not in STARS and each.look not in aura.HAZES:
                raise ValueError(f"unknown luminary {each.look!r}")
        self._cast = cast
        # Now, or the frame in which one first comes into view would be late.
        deque(self.load(each.look for each in luminaries), maxlen=0)
        self._sheets = [Sheet(subject.quality, subject.view) for subject in subjects]
        slots = [
            ((turn + 0.5) / subject.turns, index)
            for index, subject in enumerate(subjects)
            for turn in range(subject.turns)
        ]
        self._rota = [index for _, index in sorted(slots)]


def _disc(star: Luminary, size: tuple[int, int], camera: Camera, seconds: float) -> _Subject:
    style, at = STARS[star.look], complex(*camera.to_screen(star.x, star.y))
    core, reach = star.radius * 0.98, star.radius * style.reach
    view = View(size, at, camera.zoom, seconds * style.turn_rate, core, reach, seconds)
    return _Subject(
        view, partial(disc_painter, star.look, star.radius), style.quality, style.repaints
    )


def _gas(
    gases: Sequence[Luminary], size: tuple[int, int], camera: Camera, seconds: float
) -> _Subject:
    """All the glows as one picture, which turns with the Aura if there is one."""
    pivot = next((each for each in gases if each.look == "aura"), gases[0])
    stormy = pivot.look == "aura"
    turn = aura.turn_of(pivot.spin, seconds) if stormy else 0.0
    core = pivot.radius * aura.OPAQUE_WITHIN if stormy else 0.0
    reach = max(
        abs(complex(each.x - pivot.x, each.y - pivot.y)) + aura.haze_reach(each.look, each.radius)
        for each in gases
    )
    at = complex(*camera.to_screen(pivot.x, pivot.y))
    view = View(size, at, camera.zoom, turn, core, reach, seconds)
    return _Subject(view, partial(_gas_painter, gases, pivot), GAS, GAS.slices + 1)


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
