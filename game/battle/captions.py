"""Names, health bars, rising results and edge markers on the map."""

import math

import pygame

from game.art.icons import icon
from game.art.markers import marker
from game.battle.sizes import drawn_length, is_far
from game.battle.strokes import Labels, arrowhead, ring
from game.battle.theatre import FLOAT_SECONDS, Actor, Floater, Theatre
from game.camera import Camera, Point
from game.theme import BAD, MUTED, SPACE, TEXT, TONES, mix, shown
from game.ui.paint import outlined


def draw_captions(labels: Labels, theatre: Theatre, camera: Camera) -> None:
    surface, scale, singled = labels.surface, labels.scale, theatre.singled
    far, window = is_far(camera.zoom, scale), surface.get_rect()
    terse, actors = theatre.crowded or far, theatre.actors
    first = [actors[entity] for entity in dict.fromkeys(singled) if entity in actors]
    for ship, _ in () if terse else theatre.ships:
        # Nothing is written over a hull, where it would pass for that ship's name.
        side = 0.6 * drawn_length(theatre, actors[ship], camera.zoom, scale)
        x, y = camera.to_screen(actors[ship].x, actors[ship].y)
        labels.taken.append(pygame.Rect(x - side / 2, y - side / 2, side, side))
    for actor in first + [a for a in theatre.fixtures + theatre.craft if a.blip.id not in singled]:
        blip = actor.blip
        identity, sheet, minded = blip.identity, blip.sheet, blip.id in singled
        kind, small = identity.kind, terse and not minded
        unmarked = kind == "object" or (kind == "ship" and (far or sheet.fitness == 1))
        if kind == "anchor" or (small and unmarked):
            continue
        x, y = camera.to_screen(actor.x, actor.y)
        if blip.deadly:
            ring(surface, mix(SPACE, BAD, 0.8), (x, y), blip.deadly * camera.zoom, 7 * scale)
        for zone in () if kind == "ship" else sheet.rings:
            radius, named = zone.radius * camera.zoom, minded or kind == "body"
            ring(
                surface,
                mix(SPACE, TONES[zone.tone], 0.7 if named else 0.4),
                (x, y),
                radius,
                5 * scale,
            )
            if named and radius > 60 * scale:
                labels.write(
                    zone.label, TONES[zone.tone], (x, y + radius), (x, y - radius), size=10
                )
        if not window.collidepoint(x, y):
            continue
        colour = MUTED if blip.fate else actor.colour
        below = drawn_length(theatre, actor, camera.zoom, scale) / 2 + 3 * scale
        if kind == "ship" and sheet.gauges and not (blip.fate or far):
            _health(surface, actor, (x, y + below), scale, colour)
            below += 3 * scale
        aside = below + 3.3 * len(identity.name) * scale
        places = [
            (x, y + below + 8 * scale),
            (x, y - below - 6 * scale),
            (x + aside, y),
            (x - aside, y),
        ]
        if kind == "object":
            if minded or sheet.count > 1 or not (sheet.bound_for or sheet.rings):
                text, ink = sheet.caption or identity.name, mix(colour, MUTED, 0.4)
                labels.write(text, ink, *places[:2], size=9.5)
        elif (
            kind == "body"
            or (kind == "ship" and not small)
            or (kind == "light" and camera.zoom < 0.3 * scale)
        ):
            labels.write(identity.name, colour, *places)


def draw_floaters(labels: Labels, theatre: Theatre, camera: Camera) -> None:
    """Call before anything else is written: news outranks names, and makes way for older news."""
    scale = labels.scale
    for floater in theatre.floaters:
        if floater.age >= 0:
            colour = TEXT if floater.tone == "plain" else TONES[floater.tone]
            image = outlined(floater.text, round(14 * scale), shown(colour))
            if (left := FLOAT_SECONDS - floater.age) < 0.5:
                image = image.copy()
                image.set_alpha(round(510 * left))
            while (
                not labels.put(image, floater_centre(floater, camera, scale)) and floater.lift < 42
            ):
                floater.lift += 6


def floater_centre(floater: Floater, camera: Camera, scale: float) -> Point:
    x, y = camera.to_screen(floater.actor.x, floater.actor.y)
    return x, y - (30 + floater.lift + 14 * floater.age) * scale


def draw_edge_markers(labels: Labels, theatre: Theatre, camera: Camera, stage: pygame.Rect) -> None:
    """Point at the ships, salvos, bases and deadly stars that are out of sight."""
    surface, scale = labels.surface, labels.scale
    frame = stage.inflate(-44 * scale, -44 * scale)
    drawn: list[pygame.Rect] = []
    (left, top), (right, foot) = camera.to_map(0, 0), camera.to_map(*surface.size)
    # Latest first, so that a base's marker outranks a star's.
    for actor in reversed(theatre.actors.values()):
        if (
            left <= actor.x < right
            and top <= actor.y < foot
            and not _is_behind_panels(actor, camera, stage)
        ):
            continue
        blip, (x, y) = actor.blip, camera.to_screen(actor.x, actor.y)
        identity = blip.identity
        landmark = (identity.kind == "body" and identity.side) or blip.deadly >= 200
        moving = (identity.kind == "ship" and not blip.fate) or blip.sheet.bound_for
        if not (landmark or moving):
            continue
        dx, dy = x - frame.centerx, y - frame.centery
        share = min(frame.width / 2 / (abs(dx) or 1), frame.height / 2 / (abs(dy) or 1))
        px, py = frame.centerx + dx * share, frame.centery + dy * share
        heading, size = math.atan2(dy, dx), round(15 * scale)
        colour = BAD if blip.deadly else theatre.colour(identity.side)
        if landmark:
            image = icon("star" if blip.deadly else "dock", size, colour)
        else:
            image = marker(identity.look, theatre.livery(identity.side), size, actor.heading)
        rect = image.get_rect(center=(px, py))
        if rect.collidelist(drawn) >= 0:
            continue
        drawn.append(rect)
        labels.taken.append(rect)
        surface.blit(image, rect)
        tip = px + 20 * scale * math.cos(heading), py + 20 * scale * math.sin(heading)
        arrowhead(surface, colour, tip, heading, 9 * scale)
        if landmark:
            inward = px - math.copysign(42 * scale, dx), py
            labels.write(
                identity.name, colour, (px, py - math.copysign(18 * scale, dy)), inward, size=10
            )


def _is_behind_panels(actor: Actor, camera: Camera, stage: pygame.Rect) -> bool:
    return not actor.is_craft and not stage.inflate(40, 40).collidepoint(
        camera.to_screen(actor.x, actor.y)
    )


def _health(
    surface: pygame.Surface, actor: Actor, at: Point, scale: float, colour: tuple[int, int, int]
) -> None:
    gauge = actor.blip.sheet.gauges[0]
    rect = pygame.Rect(0, 0, round(30 * scale), max(2, round(2.6 * scale)))
    rect.center = round(at[0]), round(at[1])
    surface.fill(mix(SPACE, colour, 0.25), rect.clip(surface.get_rect()))
    rect.width = math.ceil(rect.width * max(0, gauge.value) / max(1, gauge.maximum))
    surface.fill(BAD if gauge.tone == "bad" else colour, rect.clip(surface.get_rect()))
