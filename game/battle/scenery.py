"""Draws the theatre's sky, bodies, ships and effects."""

from collections.abc import Iterator

import pygame

from game.art.attachments import draw_link
from game.art.backdrop import Backdrop, Luminary
from game.art.bodies import BODY_LOOKS, draw_body
from game.art.hulls import HULL_LOOKS, relief_of
from game.battle.craft import draw_craft
from game.battle.sizes import enlargement
from game.battle.theatre import Theatre
from game.camera import Camera, Point

VANISH_SECONDS = 1.5
_QUIET_LINKS = ("jam",)
"""Drawn only for a ship that is singled out: its halo tells the rest."""


def rehearse(backdrop: Backdrop, theatre: Theatre) -> Iterator[None]:
    """Make what is slow to draw for the first time, a part at each step."""
    yield from backdrop.load(actor.blip.identity.look for actor in theatre.fixtures)
    for identity in [actor.blip.identity for actor in theatre.craft]:
        if identity.look in HULL_LOOKS:
            relief_of(identity.look, theatre.livery(identity.side))
            yield


def draw_sky(surface: pygame.Surface, backdrop: Backdrop, theatre: Theatre, camera: Camera) -> None:
    luminaries = [
        Luminary(identity.look, actor.x, actor.y, identity.radius, identity.spin)
        for actor in theatre.fixtures
        if (identity := actor.blip.identity).kind == "light"
    ]
    backdrop.draw(surface, camera, theatre.seconds, luminaries)
    fading = [a for a in theatre.departed.values() if a.gone_for < VANISH_SECONDS]
    for actor in (*theatre.fixtures, *fading):
        identity = actor.blip.identity
        if identity.look in BODY_LOOKS:
            at, radius = camera.to_screen(actor.x, actor.y), max(5, identity.radius * camera.zoom)
            if _in_view(surface, at, radius * 1.3):
                alpha = actor.presence * (1 - actor.gone_for / VANISH_SECONDS)
                light, seed = actor.light, actor.blip.id
                draw_body(surface, identity.look, at, radius, light, theatre.seconds, seed, alpha)


def draw_actors(
    surface: pygame.Surface, theatre: Theatre, camera: Camera, scale: float, dt: float
) -> None:
    """Links, then ships and objects, then effects. `dt` feeds the trails."""
    for actor in theatre.craft:
        for link in actor.blip.sheet.links:
            other = theatre.actors.get(link.target)
            minded = actor.blip.id in theatre.singled or link.target in theatre.singled
            if other and (minded or link.look not in _QUIET_LINKS):
                ends = camera.to_screen(actor.x, actor.y), camera.to_screen(other.x, other.y)
                draw_link(surface, link.look, *ends, actor.colour, theatre.seconds)
    draw_craft(surface, theatre, camera, scale, dt)
    theatre.effects.scale = enlargement(scale, theatre.crowded)
    theatre.effects.draw(surface, camera)


def _in_view(surface: pygame.Surface, at: Point, reach: float) -> bool:
    return -reach < at[0] < surface.width + reach and -reach < at[1] < surface.height + reach
