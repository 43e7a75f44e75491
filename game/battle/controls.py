"""Mouse and keys on the battle screen: selecting, moving the camera and giving orders."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from game import routes
from game.battle.overlays import draw_box
from game.battle.screen import Screen
from game.battle.strokes import arrowhead, polyline
from game.camera import Point
from game.keys import ARROWS, command_for, key_name
from game.learn.causes import event_at
from game.theme import ACCENT
from game.ui.paint import outlined

DRAG = 8
"""Pixels that the pointer must move for a click to become a drag."""
BURN_LENGTH = 55.0
"""Layout units of arrow for each round of burning."""
PAN_SPEED = 700.0
ZOOM_STEP = 1.18


@dataclass(slots=True)
class Drag:
    button: int
    start: Point
    now: Point
    moved: bool = False


class Controls:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._drag: Drag | None = None
        self._arrow: Point | None = None
        """The burn being planned, in layout units from the ship."""
        self._held: set[str] = set()

    def handle(self, event: pygame.Event) -> bool:
        screen = self.screen
        if event.type == pygame.MOUSEWHEEL:
            screen.director.zoom(ZOOM_STEP**event.precise_y, screen.app.ui.pointer)
            if event.precise_x:
                screen.director.pan(40 * event.precise_x, 0)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            panning = event.button == pygame.BUTTON_LEFT and pygame.key.get_mods() & pygame.KMOD_ALT
            button = pygame.BUTTON_MIDDLE if panning else event.button
            self._drag, screen.unfolded = Drag(button, event.pos, event.pos), ""
            if self._arrow and button != pygame.BUTTON_MIDDLE:
                self._drag = None
                self._aim(event.pos)
                self._commit() if button == pygame.BUTTON_LEFT else self._plan(None)
        elif event.type == pygame.MOUSEMOTION and self._drag:
            self._dragged(self._drag, event.pos)
        elif event.type == pygame.MOUSEMOTION and self._arrow:
            self._aim(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and self._drag:
            drag, self._drag = self._drag, None
            self._released(drag)
        elif event.type == pygame.KEYUP:
            self._held.discard(pygame.key.name(event.key))
        elif event.type == pygame.KEYDOWN:
            return self._key(key_name(event))
        return False

    def release(self) -> None:
        """Let go of everything, as another scene takes the keys."""
        self._held.clear()
        self._drag = None
        self._plan(None)

    def update(self, dt: float) -> None:
        screen, ui = self.screen, self.screen.app.ui
        screen.hovered = None if ui.covers(ui.pointer) else screen.entity_at(ui.pointer)
        dx, dy = (sum(ARROWS[key][axis] for key in self._held) for axis in (0, 1))
        if self._arrow is not None:
            heading = math.atan2(self._arrow[1], self._arrow[0]) + dx * dt * 1.8
            size = min(600, max(10, math.hypot(*self._arrow) - dy * dt * 130))
            self._plan(
                (size * math.cos(heading), size * math.sin(heading)) if dx or dy else self._arrow
            )
        elif dx or dy:
            screen.director.pan(dx * dt * PAN_SPEED * ui.scale, dy * dt * PAN_SPEED * ui.scale)

    def draw(self) -> None:
        screen, ui = self.screen, self.screen.app.ui
        if self._drag and self._drag.moved and self._drag.button == pygame.BUTTON_LEFT:
            draw_box(ui.surface, self._drag.start, self._drag.now)
        ship = screen.theatre.actors.get(screen.ship or 0)
        if self._arrow is None or ship is None:
            return
        (x, y), (dx, dy) = screen.camera.to_screen(ship.x, ship.y), self._arrow
        tip = x + dx * ui.scale, y + dy * ui.scale
        polyline(ui.surface, ACCENT, [(x, y), tip], thick=True)
        arrowhead(ui.surface, ACCENT, tip, math.atan2(dy, dx), 14 * ui.scale)
        text = (
            f"Burn {math.hypot(dx, dy) / BURN_LENGTH:.1f} rounds"
            if screen.book.free_flight
            else "This side of the mark"
        )
        text += "" if self._drag else "  ·  click, or arrows and Enter"
        image = outlined(text, round(12 * ui.scale), ACCENT)
        place = image.get_rect(center=(tip[0], tip[1] + math.copysign(18 * ui.scale, dy)))
        ui.surface.blit(image, place.clamp(ui.surface.get_rect()))

    def _plan(self, arrow: Point | None) -> None:
        screen = self.screen
        self._arrow = arrow if screen.bridge and screen.selected else None
        screen.trial = None
        if self._arrow and screen.bridge:
            screen.trial = screen.bridge.burn_course(
                self._arrow, math.hypot(*self._arrow) / BURN_LENGTH
            )

    def _aim(self, pixel: Point) -> None:
        """Point a burn that was begun by its button or key, which a trackpad can manage."""
        screen, scale = self.screen, self.screen.director.scale
        if ship := screen.theatre.actors.get(screen.ship or 0):
            x, y = screen.camera.to_screen(ship.x, ship.y)
            self._plan(((pixel[0] - x) / scale, (pixel[1] - y) / scale))

    def _commit(self) -> None:
        screen, arrow = self.screen, self._arrow
        self._plan(None)
        if arrow and screen.bridge and screen.selected:
            screen.bridge.burn(screen.selected, arrow, math.hypot(*arrow) / BURN_LENGTH)

    def _dragged(self, drag: Drag, to: Point) -> None:
        screen = self.screen
        drag.moved = drag.moved or math.dist(drag.start, to) > DRAG
        if drag.button == pygame.BUTTON_MIDDLE:
            screen.director.pan(drag.now[0] - to[0], drag.now[1] - to[1])
        elif drag.button == pygame.BUTTON_RIGHT and drag.moved:
            scale = screen.director.scale
            self._plan(((to[0] - drag.start[0]) / scale, (to[1] - drag.start[1]) / scale))
        drag.now = to

    def _released(self, drag: Drag) -> None:
        screen, fleet = self.screen, self.screen.fleet()
        entity = screen.entity_at(drag.now)
        adding = screen.selected if pygame.key.get_mods() & pygame.KMOD_SHIFT else []
        if drag.button == pygame.BUTTON_RIGHT and drag.moved:
            self._commit()
        elif drag.button == pygame.BUTTON_RIGHT and screen.bridge and screen.selected:
            screen.inspected = None
            screen.bridge.obvious(screen.selected, entity, screen.camera.to_map(*drag.now))
        elif drag.button == pygame.BUTTON_LEFT and drag.moved:
            box = pygame.Rect(
                drag.start, (drag.now[0] - drag.start[0], drag.now[1] - drag.start[1])
            )
            box.normalize()
            actors = screen.theatre.actors
            inside = [
                s
                for s in fleet
                if box.collidepoint(screen.camera.to_screen(actors[s].x, actors[s].y))
            ]
            screen.select(list(dict.fromkeys(adding + inside)) or screen.selected)
        elif drag.button == pygame.BUTTON_LEFT and (event := event_at(screen, drag.now)):
            routes.why(screen, event)
        elif drag.button == pygame.BUTTON_LEFT and entity in fleet:
            screen.select(list(dict.fromkeys([*adding, entity])))
        elif drag.button == pygame.BUTTON_LEFT:
            screen.inspected = entity

    def _key(self, key: str) -> bool:
        screen, fleet = self.screen, self.screen.fleet()
        if screen.unfolded and key in (*ARROWS, "return", "shift+return"):
            return False
        if key in ARROWS:
            self._held.add(key)
        elif key == "escape" and (self._arrow or screen.unfolded):
            self._plan(None)
            screen.unfolded = screen.app.ui.focus = ""
        elif key == "return" and self._arrow:
            self._commit()
        elif key.isdigit() and key != "0":
            screen.select(fleet[int(key) - 1 : int(key)] or screen.selected)
        elif (command := command_for(key.removeprefix("shift+"))) == "next ship" and screen.ship:
            step = -1 if key.startswith("shift+") else 1
            screen.select([fleet[(fleet.index(screen.ship) + step) % len(fleet)]])
        elif action := self.commands().get(command):
            action()
        else:
            return self._action_key(key)
        return True

    def commands(self) -> dict[str, Callable[[], object]]:
        screen, director = self.screen, self.screen.director
        commands: dict[str, Callable[[], object]] = {
            "whole fleet": lambda: screen.select(screen.fleet()),
            "camera": lambda: setattr(director, "mode", "action"),
            "overview": lambda: setattr(
                director, "mode", "action" if director.mode == "overview" else "overview"
            ),
            "zoom in": lambda: director.zoom(ZOOM_STEP**2, screen.camera.centre),
            "zoom out": lambda: director.zoom(ZOOM_STEP**-2, screen.camera.centre),
        }
        for throw in screen.chronicle.latest(screen.ship, 1):
            commands["why"] = partial(routes.why, screen, throw.event)
        if (bridge := screen.bridge) and screen.ship:
            heading = screen.theatre.actors[screen.ship].heading
            first = (2 * BURN_LENGTH * math.cos(heading), 2 * BURN_LENGTH * math.sin(heading))
            commands |= {
                "next target": lambda: bridge.next_target(screen.selected),
                "burn": lambda: self._commit() if self._arrow else self._plan(first),
                "coast": lambda: bridge.coast(screen.selected),
                "crew": lambda: bridge.delegate(screen.selected),
                "undo": bridge.undo,
            }
        return commands

    def _action_key(self, key: str) -> bool:
        screen, (held, _, letter) = self.screen, key.rpartition("+")
        if screen.bridge is None or screen.ship is None:
            return False
        by_command = {key: name for name, key in screen.bridge.hotkeys(screen.ship).items()}
        action = by_command.get(command_for(letter))
        if action is None:
            return False
        screen.unfolded = action if held in ("alt", "ctrl") else ""
        screen.app.ui.focus = "variant:0" if screen.unfolded else ""
        if held == "shift":
            screen.bridge.stand(screen.selected, action)
        elif not held:
            screen.bridge.press(screen.selected, action)
        return True
