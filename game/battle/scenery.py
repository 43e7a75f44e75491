"""Draws the theatre's sky, bodies, ships and effects."""

import math

import pygame

from components.ship import Identity
from game.art.attachments import draw_exhaust, draw_halo, draw_link
from game.art.backdrop import Backdrop, Luminary
from game.art.bodies import BODY_LOOKS, draw_body
from game.art.effect_sprites import sprite, stamp
from game.art.effects import SHRINKING
from game.art.hulls import HULL_LOOKS, hull_sprite, nozzles
from game.art.icons import icon
from game.art.markers import marker
from game.battle.strokes import ring
from game.battle.theatre import Actor, Theatre
from game.camera import Camera, Point

MARKER_ZOOM = 0.2
"""Below this many pixels a unit, at an interface scale of 1, ships are drawn as markers."""
VANISH_SECONDS = 1.5
_QUIET_LINKS = ("jam",)
"""Drawn only for a ship that is singled out: its halo tells the rest."""
_FORMATION = [(-(n // 2) * 0.55 - n % 3 * 0.2, (n + 1) // 2 * 0.42 * (-1) ** n) for n in range(12)]


def drawn_length(theatre: Theatre, actor: Actor, zoom: float, scale: float) -> float:
    """In pixels. Hulls shrink more slowly than the map, so that they are never specks."""
    identity = actor.blip.identity
    if not _is_craft(identity):
        return max(10 * scale, 2 * identity.radius * zoom)
    size = theatre.size_of(identity)
    if zoom < MARKER_ZOOM * scale:
        return min(24.0, 9 + size / 7) * scale
    scale = _enlargement(theatre, scale)
    return max(17 * scale, size * max(zoom, scale * (zoom / scale) ** SHRINKING))


def _enlargement(theatre: Theatre, scale: float) -> float:
    """In a crowd, hulls and effects are drawn nearer their true size, to keep them apart."""
    return scale * (0.6 if theatre.crowded else 1.0)


def draw_sky(surface: pygame.Surface, backdrop: Backdrop, theatre: Theatre, camera: Camera) -> None:
    luminaries = [
        Luminary(identity.look, actor.x, actor.y, identity.radius, identity.spin)
        for actor in theatre.actors.values()
        if (identity := actor.blip.identity).kind == "light"
    ]
    backdrop.draw(surface, camera, theatre.seconds, luminaries)
    fading = [a for a in theatre.departed.values() if a.gone_for < VANISH_SECONDS]
    for actor in (*theatre.actors.values(), *fading):
        identity = actor.blip.identity
        if identity.look in BODY_LOOKS:
            at, radius = camera.to_screen(actor.x, actor.y), max(5, identity.radius * camera.zoom)
            if _in_view(surface, at, radius * 1.3):
                alpha = actor.presence * (1 - actor.gone_for / VANISH_SECONDS)
                light, seed = _light(actor), actor.blip.id
                draw_body(surface, identity.look, at, radius, light, theatre.seconds, seed, alpha)


def draw_actors(
    surface: pygame.Surface, theatre: Theatre, camera: Camera, scale: float, dt: float
) -> None:
    """Links, then ships and objects, then effects. `dt` feeds the trails."""
    craft = [actor for actor in theatre.actors.values() if _is_craft(actor.blip.identity)]
    for actor in craft:
        for link in actor.blip.sheet.links:
            other = theatre.actors.get(link.target)
            minded = actor.blip.id in theatre.singled or link.target in theatre.singled
            if other and (minded or link.look not in _QUIET_LINKS):
                ends = camera.to_screen(actor.x, actor.y), camera.to_screen(other.x, other.y)
                colour = theatre.colour(actor.blip.identity.side)
                draw_link(surface, link.look, *ends, colour, theatre.seconds)
    for actor in craft:
        at = camera.to_screen(actor.x, actor.y)
        length = drawn_length(theatre, actor, camera.zoom, scale)
        if _in_view(surface, at, 2 * length):
            _draw_craft(surface, theatre, actor, at, length, camera.zoom < MARKER_ZOOM * scale, dt)
    theatre.effects.scale = _enlargement(theatre, scale)
    theatre.effects.draw(surface, camera)


def _draw_craft(
    surface: pygame.Surface,
    theatre: Theatre,
    actor: Actor,
    at: Point,
    length: float,
    far: bool,
    dt: float,
) -> None:
    identity, sheet, heading = actor.blip.identity, actor.blip.sheet, actor.heading
    livery, colour = theatre.livery(identity.side), theatre.colour(identity.side)
    if identity.look not in HULL_LOOKS:
        ring(surface, colour, at, length * (0.5 + theatre.seconds % 1 * 0.5), 4)
        image = icon("hidden", round(length * 0.6), colour)
        surface.blit(image, image.get_rect(center=at))
        return
    if far:
        image = marker(identity.look, livery, round(length), heading)
        surface.blit(image, image.get_rect(center=at))
        return
    cos, sin = math.cos(heading) * length, math.sin(heading) * length
    homing = sheet.bound_for is not None
    if homing and dt:
        theatre.effects.trail("missile", (actor.x, actor.y), heading, 1.0, colour, dt)
    throttle = 1.0 if homing else actor.throttle
    image = hull_sprite(identity.look, livery, length, heading, _light(actor), 1 - sheet.fitness)
    if identity.kind == "ship" and not actor.blip.fate:
        # Its side's colour, behind a hull that damage or shadow has darkened.
        stamp(surface, sprite("soft", colour, length * 1.25, 3.4), complex(*at))
    if actor.blip.hidden:
        image = image.copy()
        image.set_alpha(140)
    for along, across in _FORMATION[: max(1, min(sheet.count, 2 if theatre.crowded else 12))]:
        x, y = at[0] + along * cos - across * sin, at[1] + along * sin + across * cos
        if throttle > 0.05:
            for nx, ny in nozzles(identity.look, livery):
                mouth = (x + nx * cos - ny * sin, y + nx * sin + ny * cos)
                draw_exhaust(surface, mouth, heading, length, throttle, colour, theatre.seconds)
        surface.blit(image, image.get_rect(center=(x, y)))
    for status in sheet.statuses:
        if status.halo:
            draw_halo(
                surface, status.halo, at, length * 0.66, status.strength, colour, theatre.seconds
            )
        if status.trail and dt:
            theatre.effects.trail(
                status.trail, (actor.x, actor.y), heading, status.strength, colour, dt
            )


def _is_craft(identity: Identity) -> bool:
    return identity.kind in ("ship", "object") or identity.look in HULL_LOOKS


def _light(actor: Actor) -> float:
    """The stars circle the origin, so that is where the light comes from."""
    return math.atan2(-actor.y, -actor.x)


def _in_view(surface: pygame.Surface, at: Point, reach: float) -> bool:
    return -reach < at[0] < surface.width + reach and -reach < at[1] < surface.height + reach
