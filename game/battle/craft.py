"""Draws ships, salvos and other craft: all their light in one batch, then all their hulls."""

import math

import pygame

from game.art.attachments import FLICKERING, FLICKERS_A_SECOND, halo
from game.art.hulls import HEADINGS, HULL_LOOKS, LENGTHS_PER_DOUBLING
from game.art.icons import icon
from game.art.markers import marker
from game.battle.poses import Blits, Pose
from game.battle.sizes import craft_length, is_far
from game.battle.strokes import ring
from game.battle.theatre import Actor, Theatre
from game.camera import Camera, Point

CROWD_TRAILS = 0.4
"""In a crowd trails are thinner and salvos smaller, or they would hide the ships."""
CROWD_SALVO = 2
_TURNS_A_RADIAN = HEADINGS / math.tau


def draw_craft(
    surface: pygame.Surface, theatre: Theatre, camera: Camera, scale: float, dt: float
) -> None:
    """`dt` feeds the trails."""
    zoom, seconds, (width, height) = camera.zoom, theatre.seconds, surface.size
    (left, top), far = camera.to_screen(0, 0), is_far(zoom, scale)
    lengths = {size: craft_length(size, zoom, scale, theatre.crowded) for size in theatre.sizes}
    steps = {size: round(math.log2(lengths[size]) * LENGTHS_PER_DOUBLING) for size in lengths}
    trail, thinning = theatre.effects.trail, CROWD_TRAILS if theatre.crowded else 1.0
    beat, most = int(seconds * FLICKERS_A_SECOND), CROWD_SALVO if theatre.crowded else None
    beneath: Blits = []
    hulls: Blits = []
    above: Blits = []
    for actor in theatre.craft:
        x, y, length = left + actor.x * zoom, top + actor.y * zoom, lengths[actor.size]
        if not (-2 * length < x < width + 2 * length and -2 * length < y < height + 2 * length):
            continue
        blip, heading, colour = actor.blip, actor.heading, actor.colour
        if far or blip.identity.look not in HULL_LOOKS:
            image = _symbol(surface, theatre, actor, (x, y), length)
            hulls.append((image, (x - image.width // 2, y - image.height // 2)))
            continue
        pose, sheet = actor.pose, blip.sheet
        key = (actor.state, steps[actor.size], (heading * _TURNS_A_RADIAN + 0.5) // 1)
        if pose is None or pose.key != key:
            livery = theatre.livery(blip.identity.side)
            pose = actor.pose = Pose(key, blip, livery, colour, length, heading, actor.light, most)
        homing, flicker = (
            sheet.bound_for is not None,
            FLICKERING[(beat + blip.id) % len(FLICKERING)],
        )
        where = (x // 1, y // 1, 10 if homing else int(actor.throttle * 10 + 0.5))
        if pose.where != where:
            pose.move(*where)
        beneath += pose.lights.get(flicker) or pose.light_up(flicker)
        hulls += pose.hulls
        if homing and dt:
            trail("missile", (actor.x, actor.y), heading, thinning, colour, dt)
        for status in sheet.statuses:
            if status.halo:
                glows = halo(status.halo, length * 0.66, status.strength, colour, seconds)
                above += [(image, (x + dx, y + dy)) for image, dx, dy in glows]
            if status.trail and dt:
                strength = status.strength * thinning**0.5
                trail(status.trail, (actor.x, actor.y), heading, strength, colour, dt)
    surface.fblits(beneath, pygame.BLEND_RGB_ADD)
    surface.fblits(hulls)
    surface.fblits(above, pygame.BLEND_RGB_ADD)


def _symbol(
    surface: pygame.Surface, theatre: Theatre, actor: Actor, at: Point, length: float
) -> pygame.Surface:
    """For a craft too far off to draw, or one that is only a contact."""
    identity = actor.blip.identity
    if identity.look in HULL_LOOKS:
        return marker(identity.look, theatre.livery(identity.side), round(length), actor.heading)
    ring(surface, actor.colour, at, length * (0.5 + theatre.seconds % 1 * 0.5), 4)
    return icon("hidden", round(length * 0.6), actor.colour)
