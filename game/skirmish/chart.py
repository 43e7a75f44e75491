"""The skirmish map, on which ships and bodies are dragged into place."""

import math

import pygame

from components.motion import Motion
from components.scenario import Body, Level
from components.sheet import Blip, Frame, Sheet
from components.ship import Identity
from game.battle import overlays
from game.battle.captions import draw_captions, draw_edge_markers
from game.battle.director import GLIDE, ZOOMS, Director
from game.battle.scenery import draw_actors, draw_sky
from game.battle.sizes import drawn_length
from game.battle.strokes import Labels
from game.battle.theatre import Actor, Theatre
from game.camera import Point
from game.skirmish.bench import Bench
from game.theme import ACCENT, BAD, MUTED
from game.ui.interface import Interface
from levels.skirmish import BODIES, Pick, group_of, picks
from systems.books import book_named
from systems.data import skies
from systems.geometry import unit

ZOOM_STEP = 1.25
CLOSEST = 0.8
MARGIN = 150
NUDGE = 12
"""How far a key moves a piece, in layout units."""


class Chart:
    def __init__(self, bench: Bench) -> None:
        self.bench, self._level = bench, bench.draft.level
        self._theatre = self._staged(self._level)
        self.director = Director(self._theatre)
        self._hovered: Pick | None = None
        self._grip: Point | None = None
        """From the pointer to the piece that it holds, in map units."""
        self._panning: Point | None = None
        self._stage, self._dt = pygame.Rect(0, 0, 1, 1), math.inf

    def update(self, dt: float) -> None:
        self._theatre.seconds += dt
        self._dt += dt

    def frame_all(self) -> None:
        self.director.mode = "action"

    def zoom(self, way: int) -> None:
        self.director.zoom(ZOOM_STEP**way, self._stage.center)

    def nudge(self, right: int, down: int) -> None:
        if pick := self.bench.picked:
            x, y = self.bench.draft.piece(pick).position
            step = NUDGE * self.director.scale / self.director.camera.zoom
            self.bench.draft.move(pick, (x + right * step, y + down * step))

    def mouse(self, event: pygame.Event) -> None:
        bench, camera = self.bench, self.director.camera
        if event.type == pygame.MOUSEWHEEL:
            self.director.zoom(ZOOM_STEP**event.y, bench.app.ui.pointer)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._grip = self._panning = None
            bench.draft.end_gesture()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            if event.button == pygame.BUTTON_LEFT and (pick := self._pick_at(event.pos)):
                bench.pick(pick)
                (x, y), (px, py) = bench.draft.piece(pick).position, camera.to_map(*event.pos)
                self._grip = x - px, y - py
            else:
                self._panning = event.pos
        elif event.type == pygame.MOUSEMOTION:
            if self._grip and bench.picked:
                x, y = camera.to_map(*event.pos)
                bench.draft.move(bench.picked, (x + self._grip[0], y + self._grip[1]))
            elif self._panning and self._panning != event.pos:
                self.director.pan(self._panning[0] - event.pos[0], self._panning[1] - event.pos[1])
                self._panning = event.pos
            covered = bench.app.ui.covers(event.pos)
            self._hovered = None if covered else self._pick_at(event.pos)

    def draw(self, ui: Interface, stage: pygame.Rect) -> None:
        self._restage()
        self._aim(stage, ui.scale)
        bench, theatre, camera = self.bench, self._theatre, self.director.camera
        draw_sky(ui.surface, bench.app.backdrop(skies()[self._level.sky].arena), theatre, camera)
        labels, actors, picked = Labels(ui.surface, ui.scale), self._actors(), bench.picked
        labels.taken += _around(stage, ui.surface.get_rect())
        theatre.singled = (actors[picked].blip.id,) if picked else ()
        draw_captions(labels, theatre, camera)
        draw_edge_markers(labels, theatre, camera, stage)
        if picked and picked.group != BODIES:
            ship, bands = actors[picked], book_named(self._level.book).bands
            enemies = [actor for pick, actor in actors.items() if pick.group == 1 - picked.group]
            if enemies:
                nearest = min(enemies, key=lambda one: math.hypot(one.x - ship.x, one.y - ship.y))
                overlays.draw_target_line(labels, camera, ship, nearest, bands, theatre.seconds)
            overlays.draw_rings(labels, camera, ship, bands)
        draw_actors(ui.surface, theatre, camera, ui.scale, 0.0)
        for pick, actor in actors.items():
            faulty = bench.faults(bench.draft.piece(pick))
            if faulty or pick in (picked, self._hovered):
                colour = BAD if faulty else ACCENT if pick == picked else MUTED
                overlays.draw_selection(labels, theatre, camera, actor, colour)
        labels.flush()

    def _actors(self) -> dict[Pick, Actor]:
        return dict(zip(picks(self._level), self._theatre.actors.values(), strict=False))

    def _pick_at(self, pixel: Point) -> Pick | None:
        """The nearest ship under the pointer, or else the body there."""
        self._restage()
        camera, scale = self.director.camera, self.director.scale
        found = [
            (pick.group == BODIES, away, pick)
            for pick, actor in self._actors().items()
            if (away := math.dist(pixel, camera.to_screen(actor.x, actor.y)))
            < max(16 * scale, drawn_length(self._theatre, actor, camera.zoom, scale) * 0.55)
        ]
        return min(found)[2] if found else None

    def _restage(self) -> None:
        level = self.bench.draft.level
        if level is not self._level:
            if (level.book, level.sky, level.title) != (
                self._level.book,
                self._level.sky,
                self._level.title,
            ):
                self.director.mode, self._dt = "action", math.inf
            seconds, self._level = self._theatre.seconds, level
            self._theatre = self._staged(level)
            self._theatre.seconds = seconds

    def _staged(self, level: Level) -> Theatre:
        """Made from the level and not from a battle, whose opening dice may move things."""
        radii = {one.name: one.radius for one in self.bench.draft.catalogue.fixtures}
        blips: list[Blip] = []
        for pick in picks(level):
            piece = self.bench.draft.piece(pick)
            (x, y), look, facing = piece.position, self.bench.look(piece), None
            if isinstance(piece, Body):
                radius = piece.radius or radii[piece.kind]
                who = Identity(piece.name, "body", look, piece.side, radius)
            else:
                who = Identity(piece.name, "ship", look, level.sides[pick.group].id)
                others = group_of(level, BODIES) + group_of(level, 1 - pick.group)
                marks = [one for one in others if one.name == piece.target] or others[-1:]
                facing = next((unit(m.position[0] - x, m.position[1] - y) for m in marks), None)
            blips.append(Blip(len(blips) + 1, who, Motion(x, y, 0, 0), Sheet(), facing=facing))
        for light in skies()[level.sky].lights:
            who = Identity(light.name, "light", light.look, radius=light.radius)
            motion = Motion(*light.position, 0, 0)
            blips.append(Blip(len(blips) + 1, who, motion, Sheet(), deadly=light.deadly))
        return Theatre(level, 1, Frame(0, 1, tuple(blips), (), (0, 0), ()))

    def _aim(self, stage: pygame.Rect, scale: float) -> None:
        """Glide to hold every piece, unless the player has the camera or is dragging."""
        director, camera = self.director, self.director.camera
        camera.zoom *= scale / director.scale
        self._stage, camera.centre, director.scale = stage, stage.center, scale
        ease, self._dt = 1 - math.exp(-3 * GLIDE * self._dt), 0.0
        corners = [
            (actor.x + reach, actor.y + reach)
            for actor in self._actors().values()
            for reach in (-actor.blip.identity.radius, actor.blip.identity.radius)
        ]
        if director.mode == "free" or self._grip or not corners:
            return
        xs, ys = zip(*corners, strict=True)
        zoom = min(
            (stage.width - MARGIN * scale) / (max(xs) - min(xs) + 1),
            (stage.height - MARGIN * scale / 2) / (max(ys) - min(ys) + 1),
            CLOSEST * scale,
        )
        camera.x += ((min(xs) + max(xs)) / 2 - camera.x) * ease
        camera.y += ((min(ys) + max(ys)) / 2 - camera.y) * ease
        camera.zoom *= (max(ZOOMS[0] * scale, zoom) / camera.zoom) ** ease


def _around(stage: pygame.Rect, window: pygame.Rect) -> list[pygame.Rect]:
    """The parts of the window where panels would hide a label."""
    return [
        pygame.Rect(0, 0, window.width, stage.top),
        pygame.Rect(0, stage.bottom, window.width, window.height),
        pygame.Rect(0, 0, stage.left, window.height),
        pygame.Rect(stage.right, 0, window.width, window.height),
    ]
