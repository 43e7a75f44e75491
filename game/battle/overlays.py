"""The tactical marks: range rings, the line to the target, predicted paths and selection."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from components.sheet import Band
from game.art.icons import icon
from game.battle.paths import Path
from game.battle.sizes import drawn_length
from game.battle.strokes import Labels, brackets, dashes, pairs, polyline, ring
from game.battle.theatre import Actor, Theatre
from game.camera import Camera, Point
from game.theme import ACCENT, BAD, MUTED, SPACE, TEXT, TONES, Colour, mix
from systems.geometry import band_at

BAND = (88, 106, 146)
_LABEL_BEARINGS = [
    (math.cos(a), math.sin(a)) for a in (-1.57, 1.57, -0.6, 3.74, 0.5, 2.64, 0, 3.14)
]


def draw_rings(labels: Labels, camera: Camera, actor: Actor, bands: Sequence[Band]) -> None:
    x, y = camera.to_screen(actor.x, actor.y)
    own = [(r.label, r.radius, TONES[r.tone], 6 * labels.scale) for r in actor.blip.sheet.rings]
    for name, reach, colour, dash in (*[(b.name, b.radius, MUTED, 0.0) for b in bands], *own):
        # A ship's own rings often lie on a band, so they are drawn just inside it.
        radius = reach * camera.zoom - 4 * labels.scale * bool(dash)
        if radius > 30 * labels.scale:
            ring(labels.surface, mix(SPACE, colour, 0.7) if dash else BAND, (x, y), radius, dash)
        if radius > 70 * labels.scale:
            places = [(x + dx * radius, y + dy * radius) for dx, dy in _LABEL_BEARINGS]
            labels.write(name.upper(), colour, *places, size=9.5)


def draw_target_line(
    labels: Labels,
    camera: Camera,
    ship: Actor,
    target: Actor,
    bands: Sequence[Band],
    seconds: float,
) -> None:
    a, b = camera.to_screen(ship.x, ship.y), camera.to_screen(target.x, target.y)
    dashes(labels.surface, mix(SPACE, BAD, 0.85), a, b, 6 * labels.scale, seconds)
    if math.dist(a, b) > 130 * labels.scale:
        places = [
            (a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for t in (0.5, 0.35, 0.65, 0.2)
        ]
        labels.write(range_note(ship, target, bands), TEXT, *places)


def range_note(ship: Actor, target: Actor, bands: Sequence[Band]) -> str:
    """The band that the rules see, which is that of the last tick."""
    a, b = ship.blip.motion, target.blip.motion
    index = band_at(bands, math.hypot(a.x - b.x, a.y - b.y))
    if index == len(bands):
        return "Out of range"
    return " · ".join(filter(None, (bands[index].name, bands[index].note)))


def draw_path(
    labels: Labels, theatre: Theatre, camera: Camera, actor: Actor, path: Path, bright: bool
) -> None:
    surface, scale, per_round = labels.surface, labels.scale, theatre.ticks_per_round
    first = max(0, theatre.frame.tick - path.tick)
    if len(path.motions) - first < 2:
        return
    colour = BAD if path.doomed else theatre.colour(actor.blip.identity.side)
    to_screen = camera.to_screen
    ahead = np.append(path.places[first::5], path.places[-1])
    points = list(pairs(ahead * camera.zoom + complex(*to_screen(0, 0))))
    line = mix(SPACE, colour, 0.8 if bright else 0.4)
    polyline(surface, line, [to_screen(actor.x, actor.y), *points], thick=bright)
    if path.doomed:
        image = icon("warning", round(18 * scale), BAD)
        surface.blit(image, image.get_rect(center=points[-1]))
    if not bright:
        return
    if path.doomed:
        x, y = points[min(len(points) - 1, 6)]
        when = (path.tick + len(path.motions)) // per_round + 1
        labels.write(
            f"Falls into the star in round {when}",
            BAD,
            (x, y - 16 * scale),
            (x, y + 16 * scale),
            size=12,
        )
    elif path.nearest and first + 2 < path.nearest[0] < len(path.motions) - 1:
        motion = path.motions[path.nearest[0]]
        x, y = to_screen(motion.x, motion.y)
        ring(surface, TEXT, (x, y), 6 * scale)
        labels.write(f"closest {path.nearest[1]:.0f}", TEXT, (x, y + 16 * scale), size=10)
    window = surface.get_rect()
    for index in range(
        first + (-theatre.frame.tick % per_round or per_round), len(path.motions), per_round
    ):
        x, y = to_screen(path.motions[index].x, path.motions[index].y)
        if window.collidepoint(x, y):
            pygame.draw.aacircle(surface, colour, (x, y), 2.6 * scale)
            labels.write(
                str((path.tick + index) // per_round + 1), line, (x, y - 11 * scale), size=9.5
            )


def draw_selection(
    labels: Labels, theatre: Theatre, camera: Camera, actor: Actor, colour: Colour
) -> None:
    at, radius = _around(labels, theatre, camera, actor)
    ring(labels.surface, colour, at, radius)
    ring(labels.surface, mix(SPACE, colour, 0.6), at, radius + 1)


def draw_target_mark(labels: Labels, theatre: Theatre, camera: Camera, actor: Actor) -> None:
    at, radius = _around(labels, theatre, camera, actor)
    brackets(labels.surface, BAD, at, radius * 0.9, max(1, round(1.6 * labels.scale)))


def draw_box(surface: pygame.Surface, a: Point, b: Point) -> None:
    pygame.draw.aalines(surface, ACCENT, True, [a, (b[0], a[1]), b, (a[0], b[1])])


def _around(labels: Labels, theatre: Theatre, camera: Camera, actor: Actor) -> tuple[Point, float]:
    length = drawn_length(theatre, actor, camera.zoom, labels.scale)
    return camera.to_screen(actor.x, actor.y), length * 0.5 + 4 * labels.scale
