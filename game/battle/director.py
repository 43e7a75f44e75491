"""Keeps the camera on the action until the player takes it."""

import math

import pygame

from game.battle.theatre import Actor, Theatre
from game.camera import Camera, Point

ZOOMS = (0.06, 2.4)
CLOSEST_FRAMING = 1.5
"""Both in pixels per unit at an interface scale of 1."""
NEARBY = 1_300.0
GLIDE = 1.8
MAP_EDGE = 120_000.0


class Director:
    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre
        self.camera = Camera()
        self.mode = "action"
        """"action", "overview", "ending" or "free"."""
        self.scale = 1.0
        self.ahead: list[Point] = []
        """Points on the course ahead, to keep in view with the ships."""
        self._settled = False
        self._scene: tuple[object, ...] = ()
        """What the subjects were chosen for. They are chosen again at each tick."""
        self._actors: list[Actor] = []
        self._pacers: list[Actor] = []
        self._last: tuple[tuple[int, ...], Point] | None = None

    def update(self, dt: float, stage: pygame.Rect, scale: float, focus: int | None) -> None:
        """Frame the map in `stage`, the part of the window that no panel covers."""
        camera = self.camera
        camera.zoom *= scale / self.scale
        glide = min(1.0, 4 * dt) if self._settled and scale == self.scale else 1.0
        (x, y), self.scale = camera.centre, scale
        camera.centre = x + (stage.centerx - x) * glide, y + (stage.centery - y) * glide
        theatre = self.theatre
        scene = (theatre.shown, self.mode, focus, len(theatre.departed))
        if scene != self._scene:
            self._scene, self._actors = scene, self._subjects(focus)
            self._pacers = self._pacers_among(self._actors)
        actors = self._actors
        if not actors:
            return
        xs = [actor.x for actor in actors] + [x for x, _ in self.ahead]
        ys = [actor.y for actor in actors] + [y for _, y in self.ahead]
        for actor in actors:
            if radius := actor.blip.identity.radius or (0 if theatre.crowded else actor.size / 2):
                xs += (actor.x - radius, actor.x + radius)
                ys += (actor.y - radius, actor.y + radius)
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        self._keep_pace()
        settled, self._settled = self._settled, True
        if self.mode == "free":
            return
        margin = 130 * scale
        zoom = min(
            max(margin, stage.width - margin) / (right - left + 1),
            max(margin, stage.height - margin) / (bottom - top + 1),
            CLOSEST_FRAMING * scale,
        )
        ease = 1 - math.exp(-GLIDE * dt) if settled else 1.0
        camera.x += ((left + right) / 2 - camera.x) * ease
        camera.y += ((top + bottom) / 2 - camera.y) * ease
        camera.zoom *= (max(ZOOMS[0] * scale, zoom) / camera.zoom) ** ease

    def adopt(self, other: "Director") -> None:
        """Carry on from another's view."""
        self.mode, self.scale, self._settled = other.mode, other.scale, True
        self.camera.centre = other.camera.centre
        self.camera.x, self.camera.y, self.camera.zoom = (
            other.camera.x,
            other.camera.y,
            other.camera.zoom,
        )

    def hold(self) -> None:
        """Stand still for a frame, as ships that are moved by hand set no pace."""
        self.mode, self._last = "free", None

    def pan(self, right: float, down: float) -> None:
        """Move the view by so many pixels."""
        self.look_at(
            self.camera.x + right / self.camera.zoom, self.camera.y + down / self.camera.zoom
        )

    def look_at(self, x: float, y: float) -> None:
        self.mode = "free"
        self.camera.x, self.camera.y = (min(MAP_EDGE, max(-MAP_EDGE, v)) for v in (x, y))

    def zoom(self, factor: float, at: Point) -> None:
        """Zoom, keeping the map point under a pixel where it is."""
        camera, held = self.camera, self.camera.to_map(*at)
        camera.zoom = min(ZOOMS[1] * self.scale, max(ZOOMS[0] * self.scale, camera.zoom * factor))
        x, y = camera.to_map(*at)
        self.look_at(camera.x + held[0] - x, camera.y + held[1] - y)

    def _pacers_among(self, actors: list[Actor]) -> list[Actor]:
        anchors = [a for a in self.theatre.fixtures if a.blip.identity.kind == "anchor"]
        return anchors or [a for a in actors if a.blip.identity.kind == "ship"] or actors

    def _keep_pace(self) -> None:
        """Drift with the ships even when free, or a close view would soon be empty."""
        pacers = self._pacers
        ids = tuple([actor.blip.id for actor in pacers])
        x, y = sum([a.x for a in pacers]) / len(ids), sum([a.y for a in pacers]) / len(ids)
        if self._last and self._last[0] == ids and self.mode != "overview":
            self.camera.x += x - self._last[1][0]
            self.camera.y += y - self._last[1][1]
        self._last = ids, (x, y)

    def _subjects(self, focus: int | None) -> list[Actor]:
        theatre = self.theatre
        everything = [a for a in theatre.actors.values() if a.blip.identity.kind != "anchor"]
        if self.mode == "overview":
            return everything
        ships = [a for a in everything if a.blip.identity.kind == "ship"]
        departed = [a for a in theatre.departed.values() if a.blip.identity.kind == "ship"]
        if self.mode == "ending":
            wrecks = [a for a in ships if a.blip.fate and math.hypot(a.x, a.y) < 2 * NEARBY]
            stars = [a for a in everything if a.blip.deadly]
            near = any(
                math.hypot(a.x - s.x, a.y - s.y) < NEARBY for a in wrecks or ships for s in stars
            )
            return (wrecks or ships) + stars * near + departed
        ships = [a for a in ships if not a.blip.fate]
        ships += departed
        if not ships:
            return []
        hub = theatre.actors.get(focus or 0) or next(iter(departed), None)
        if hub is not None:
            ships = [a for a in ships if math.hypot(a.x - hub.x, a.y - hub.y) < NEARBY]
        bases = [
            body
            for body in everything
            if body.blip.identity.kind == "body" and body.blip.identity.side
            if any(math.hypot(a.x - body.x, a.y - body.y) < NEARBY / 2 for a in ships)
        ]
        return ships + bases
