"""The battle as one viewer has it: map, camera, selection and chronicle.

Nothing here outlives a change of viewer, so nothing here can leak one side's secrets.
"""

import math
from collections.abc import Sequence

import pygame

from components.events import Event
from components.motion import Course
from components.scenario import Level
from components.sheet import Frame
from game.app import App
from game.battle import overlays
from game.battle.bridge import Bridge
from game.battle.captions import draw_captions, draw_edge_markers, draw_floaters
from game.battle.chronicle import Chronicle
from game.battle.director import Director
from game.battle.paths import Path, Predictor
from game.battle.scenery import draw_actors, draw_sky
from game.battle.sizes import craft_length, drawn_length
from game.battle.strokes import Labels
from game.battle.theatre import Actor, Theatre
from game.camera import Point
from game.counsel.intent import draw_intent
from game.theme import ACCENT, MUTED
from game.ui.interface import Interface
from systems.books import book_named
from systems.data import skies
from systems.rulebook import Rulebook

MOST_PATHS = 6
PATH_ROUNDS = 20


class Screen:
    """`side` is whose fleet the panels list and whose luck counts as good."""

    def __init__(
        self,
        app: App,
        level: Level,
        frame: Frame,
        side: str,
        past: Sequence[Event] = (),
        book: Rulebook | None = None,
    ) -> None:
        self.app, self.level, self.side = app, level, side
        self.book = book or book_named(level.book)
        self.theatre = Theatre(level, self.book.ticks_per_round, frame, self._sound)
        self.backdrop = app.backdrop(skies()[level.sky].arena)
        self.director = Director(self.theatre)
        self.camera = self.director.camera
        self.chronicle = Chronicle(past)
        self.bridge: Bridge | None = None
        self.selected: list[int] = self.fleet()[:1]
        self.inspected: int | None = None
        self.hovered: int | None = None
        self.trial: Course | None = None
        """A burn being planned, whose path is shown instead of the ship's own."""
        self.unfolded = ""
        """The action whose variants are listed."""
        self.muted = False
        self.covered = 0.0
        """Layout units at the foot of the map that a scene's own panels hide."""
        self.reserved = 0.0
        """Layout units at the foot of the fleet's column that a scene keeps for itself."""
        self.labels = Labels(app.ui.surface, 1.0)
        self._predictor = Predictor()
        self._dt = self._passed = 0.0

    @property
    def frame(self) -> Frame:
        return self.theatre.frame

    @property
    def state(self) -> tuple[object, ...]:
        """The same from frame to frame, until a tick, an order or a new selection."""
        return self, self.theatre.shown, self.side, self.bridge, tuple(self.selected), self.unfolded

    @property
    def ship(self) -> int | None:
        return self.selected[0] if self.selected else None

    @property
    def target(self) -> int | None:
        orders = self.bridge.orders(self.ship) if self.bridge else None
        return orders.target if orders and orders.target in self.theatre.actors else None

    @property
    def last_round(self) -> float:
        return max((mark.time for mark in self.frame.marks), default=self.level.rounds)

    @property
    def tension(self) -> float:
        """How far through the battle is likely to be, for the music."""
        expected = self.last_round if self.frame.marks else self.level.length or self.level.rounds
        return 0.0 if self.frame.result else min(1.0, 0.15 + self.theatre.time / expected)

    def fleet(self) -> list[int]:
        return [ship for ship, side in self.theatre.ships if self.side in ("", side)]

    def doomed(self) -> str:
        """The selected ship's name, if it is steering into a star."""
        path, ship = (
            self._predictor.paths.get(self.ship or 0),
            self.theatre.actors.get(self.ship or 0),
        )
        return (
            ship.blip.identity.name if ship and path and path.doomed and ship.blip.throttle else ""
        )

    def select(self, ships: Sequence[int]) -> None:
        self.selected, self.inspected, self.unfolded = list(ships), None, ""

    def show(self, frame: Frame, events: Sequence[Event]) -> None:
        self.theatre.show(frame, events)
        before = self.chronicle.latest(self.ship, 1)
        self.chronicle.add(events)
        if self.chronicle.latest(self.ship, 1) != before and not self.muted:
            self.app.speaker.play("dice", 0.6)
        fleet = self.fleet()
        self.selected = [ship for ship in self.selected if ship in fleet] or fleet[:1]
        if self.bridge:
            self.bridge.refresh()

    def update(self, dt: float, speed: float, alpha: float) -> None:
        """`speed` is 0 while paused. Effects then still finish, since they only tell the past."""
        self._dt, self._passed = dt, dt * min(speed, 4.0)
        rounds = dt * speed / self.book.seconds_per_round
        self.theatre.update(dt * min(max(1.0, speed), 2.0), alpha, rounds)
        self.theatre.age_banners(dt)
        self.chronicle.seconds += 60 if self.app.settings.reduced_motion else dt

    def entity_at(self, pixel: Point) -> int | None:
        """The nearest craft under the pointer, or else the body there."""
        scale, zoom, found = self.director.scale, self.camera.zoom, []
        (x, y), theatre = self.camera.to_map(*pixel), self.theatre
        longest = craft_length(max(theatre.sizes, default=0), zoom, scale, theatre.crowded)
        reach = max(14 * scale, longest) / zoom
        near = [a for a in theatre.craft if -reach < a.x - x < reach and -reach < a.y - y < reach]
        for actor in near + theatre.fixtures:
            kind = actor.blip.identity.kind
            if kind in ("ship", "object", "body"):
                away = math.hypot(actor.x - x, actor.y - y) * zoom
                if away < max(14 * scale, drawn_length(theatre, actor, zoom, scale) * 0.55):
                    found.append((kind == "body", away + 10 * (kind == "object"), actor.blip.id))
        return min(found)[2] if found else None

    def draw_scenery(self, ui: Interface, stage: pygame.Rect) -> None:
        """The picture alone, with no tactical marks."""
        self._draw_sky(ui, stage)
        draw_actors(ui.surface, self.theatre, self.camera, ui.scale, self._passed)
        self._dt = self._passed = 0.0

    def draw_map(self, ui: Interface, stage: pygame.Rect) -> None:
        theatre, camera = self.theatre, self.camera
        path = self._predictor.paths.get(self.ship or 0)
        self.director.ahead = (
            [(m.x, m.y) for m in path.motions[: self._lookahead(path) : 10]] if path else []
        )
        self._draw_sky(ui, stage)
        labels = self.labels = Labels(ui.surface, ui.scale)
        ship, target = theatre.actors.get(self.ship or 0), theatre.actors.get(self.target or 0)
        theatre.singled = (self.ship, self.target, self.hovered, self.inspected)
        draw_floaters(labels, theatre, camera)
        draw_captions(labels, theatre, camera)
        draw_edge_markers(labels, theatre, camera, stage)
        if ship and not self.frame.result:
            if target:
                overlays.draw_target_line(
                    labels, camera, ship, target, self.book.bands, theatre.seconds
                )
            minded = [] if theatre.crowded or not self.side else self.fleet()
            draw_intent(labels, theatre, camera, list(dict.fromkeys([ship.blip.id, *minded])))
            self._draw_paths(labels)
            overlays.draw_rings(labels, camera, ship, self.book.bands)
        shake = 0.0 if self.app.settings.reduced_motion else theatre.effects.shake
        centre = camera.centre
        camera.centre = (
            centre[0] + shake * math.sin(theatre.seconds * 71),
            centre[1] + shake * math.cos(theatre.seconds * 59),
        )
        draw_actors(ui.surface, theatre, camera, ui.scale, self._passed)
        camera.centre = centre
        for actor, colour in self._ringed():
            overlays.draw_selection(labels, theatre, camera, actor, colour)
        if target:
            overlays.draw_target_mark(labels, theatre, camera, target)
        labels.flush()
        self._dt = self._passed = 0.0

    def _lookahead(self, path: Path) -> int:
        """How much of a path the camera keeps in view: more while a burn is being drawn."""
        rounds = 8 if self.trial else 0 if self.theatre.crowded else 1.5
        return round(rounds * self.book.ticks_per_round) + (self.frame.tick - path.tick) * bool(
            rounds
        )

    def _ringed(self) -> list[tuple[Actor, tuple[int, int, int]]]:
        colours = {self.hovered: MUTED, self.inspected: MUTED} | dict.fromkeys(
            self.selected, ACCENT
        )
        actors = self.theatre.actors
        return [(actors[entity], colour) for entity, colour in colours.items() if entity in actors]

    def _draw_sky(self, ui: Interface, stage: pygame.Rect) -> None:
        self.director.update(self._dt, stage, ui.scale, self.ship)
        draw_sky(ui.surface, self.backdrop, self.theatre, self.camera)

    def _draw_paths(self, labels: Labels) -> None:
        bridge, frame = self.bridge, self.frame
        if bridge is None or not self.book.free_flight:
            return
        fleet = self.fleet()
        ships = fleet if len(fleet) <= MOST_PATHS else self.selected[:MOST_PATHS]
        wanted: dict[int, tuple[Course | None, int | None]]
        if self.trial and self.ship:
            wanted = {self.ship: (self.trial, bridge.object_of(self.ship) or self.target)}
        else:
            wanted = {ship: (None, bridge.object_of(ship) or self.target) for ship in ships}
        last = min(self.last_round, frame.round + PATH_ROUNDS)
        self._predictor.update(bridge.view, wanted, round(last * self.book.ticks_per_round))
        for ship, path in self._predictor.paths.items():
            if actor := self.theatre.actors.get(ship):
                overlays.draw_path(
                    labels, self.theatre, self.camera, actor, path, ship == self.ship
                )

    def _sound(self, name: str, at: Point) -> None:
        if not self.muted:
            across = self.camera.to_screen(*at)[0] / self.app.ui.surface.width
            self.app.speaker.play(name, min(1.0, max(-1.0, 1.6 * across - 0.8)))
