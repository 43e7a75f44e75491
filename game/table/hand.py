"""Picks things up from the map or the catalogue, by mouse or keys, and puts them down."""

import math
from collections.abc import Callable, Sequence
from itertools import count

import pygame
from msgspec.structs import asdict

from components.design import Design
from components.edits import Edit, Furnish, Move, Place
from components.scenario import Body, Placement
from components.ship import Identity
from game.battle.controls import DRAG
from game.battle.screen import Screen
from game.camera import Point
from game.keys import ARROWS, key_name
from game.table.carrying import Carrying
from systems.edits import drift_at, is_piece
from systems.match import Match

STEP, STRIDE = 12, 60
"""Layout units that an arrow key carries something, alone and with Shift."""


class Hand:
    """`touch` is told what was clicked, `lift` that time must stop, and `put` of the edits made."""

    def __init__(
        self,
        match: Match,
        screen: Screen,
        touch: Callable[[int], object],
        lift: Callable[[], object],
        put: Callable[[Sequence[Edit]], object],
    ) -> None:
        self.match, self.screen, self.world = match, screen, match.battle.world
        self._touch, self._lift, self._put = touch, lift, put
        self.carrying: Carrying | None = None
        self._pressed: tuple[int, Point] | None = None
        self._grip = (0.0, 0.0)
        """From the pointer to the middle of what is dragged, in map units."""

    def move(self, entity: int) -> None:
        here = self.screen.theatre.actors[entity].blip.motion
        self._carry(lambda point: Move(entity, point), (here.x, here.y))

    def new_ship(self, design: Design) -> None:
        side, name, crew = (
            self.screen.side,
            self._name(design.hull),
            design.crew or self.screen.book.catalogue.default_crew,
        )

        def edit_at(at: Point) -> Edit:
            drift = drift_at(self.world, at)
            built = asdict(design)
            built["crew"] = crew
            return Place(side, Placement(**built, name=name, position=at, velocity=drift))

        self._carry(edit_at, (self.screen.camera.x, self.screen.camera.y))

    def new_hazard(self, kind: str) -> None:
        name = self._name(kind.replace("-", " ").title())
        self._carry(
            lambda at: Furnish(
                Body(name=name, kind=kind, position=at, velocity=drift_at(self.world, at))
            ),
            (self.screen.camera.x, self.screen.camera.y),
        )

    def drop(self, *, keep: bool) -> None:
        carrying, self.carrying, self._pressed = self.carrying, None, None
        if carrying:
            self._put([carrying.edit_at(carrying.point)] * keep)

    def handle(self, event: pygame.Event) -> bool:
        carrying, camera = self.carrying, self.screen.camera
        if event.type == pygame.MOUSEBUTTONDOWN and event.button != pygame.BUTTON_MIDDLE:
            return self._press(event)
        if event.type == pygame.MOUSEBUTTONUP and self._pressed:
            self.drop(keep=True)
            return True
        if event.type == pygame.MOUSEMOTION:
            if self._pressed and not carrying and math.dist(self._pressed[1], event.pos) > DRAG:
                self._begin_drag(*self._pressed)
            if self.carrying:
                x, y = camera.to_map(*event.pos)
                self.carrying.point = (x + self._grip[0], y + self._grip[1])
        elif event.type == pygame.KEYDOWN and carrying:
            return self._key(carrying, key_name(event))
        return False

    def _press(self, event: pygame.Event) -> bool:
        left, entity = event.button == pygame.BUTTON_LEFT, self.screen.entity_at(event.pos)
        if self.carrying:
            self.carrying.point = self.screen.camera.to_map(*event.pos)
            self.drop(keep=left)
        elif left and entity is not None and not pygame.key.get_mods() & pygame.KMOD_SHIFT:
            self._touch(entity)
            self._pressed = (entity, event.pos)
        else:
            return False
        return True

    def _key(self, carrying: Carrying, key: str) -> bool:
        """Only zooming gets through, as any order would be given to the fork."""
        screen = self.screen
        if way := ARROWS.get(key.removeprefix("shift+")):
            far = (STRIDE if "+" in key else STEP) * screen.director.scale
            x, y = screen.camera.to_screen(*carrying.point)
            carrying.point = screen.camera.to_map(x + way[0] * far, y + way[1] * far)
            if math.dist((x, y), screen.camera.centre) > screen.camera.centre[1] / 2:
                screen.director.pan(way[0] * far, way[1] * far)
        elif key in ("return", "escape"):
            self.drop(keep=key == "return")
        return key not in ("page up", "page down", "f11")

    def _begin_drag(self, entity: int, start: Point) -> None:
        if is_piece(self.world, entity):
            actor, (x, y) = self.screen.theatre.actors[entity], self.screen.camera.to_map(*start)
            self.move(entity)
            self._grip = (actor.x - x, actor.y - y)

    def _carry(self, edit_at: Callable[[Point], Edit], point: Point) -> None:
        self._lift()
        self.carrying, self._grip = Carrying(self.match, self.screen, edit_at, point), (0.0, 0.0)

    def _name(self, stem: str) -> str:
        taken = {who.name for _, who in self.world.each(Identity)}
        return next(name for n in count(1) if (name := f"{stem[:35]} {n}") not in taken)
