"""Damages a hull's relief and lights it from one side."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from game.art.hull_fields import Field, packed, unit, unpacked
from game.art.hull_plans import SPAN
from game.art.hull_relief import HEIGHT_STEPS, Relief

STARLIGHT = np.array((1.13, 1.07, 0.98), np.float32)[:, None, None]
SKYLIGHT = np.array((0.36, 0.38, 0.48), np.float32)[:, None, None]
GLINT = np.array((215, 225, 255), np.float32)[:, None, None]
EMBER = np.array((1.0, 0.42, 0.1), np.float32)[:, None, None]
SHADOW_REACHES = (1.2, 2.6, 4.5)  # design units towards the star at which to look for cover
STAR_SLOPE = 0.62
SWELL = 0.26  # the whole hull curves a little, so the side facing the star reads at any size


class Skin(NamedTuple):
    """All of a hull's shading that does not depend on where the star is."""

    unlit: Field
    diffuse: Field
    gloss: Field
    normal: Field
    height: Field
    alpha: Field
    scale: float


def build_skin(relief: Relief, size: tuple[int, int], length: float, damage: float) -> Skin:
    paint, form, lamps = (unpacked(pygame.transform.smoothscale(s, size)) for s in relief)
    colour, cover, glow, outline = paint[:3], paint[3], lamps[:3], form[3]
    gloss = cover * 1
    if damage:
        burn = lamps[3]
        soot = unit((damage * 0.72 - burn) * 4.5)
        breach = (damage * 0.3 - 0.05 - burn) * 22
        colour = colour * (1 - soot * 0.66) * (1 - unit(breach) * 0.7)
        gloss *= 1 - soot * 0.8
        if damage < 1:
            glow = glow * unit((burn - damage * 0.85) * 8 + 0.5)
            glow += EMBER * (unit(1 - np.abs(breach - 0.5) * 1.3) * cover * 0.85)
        else:
            whole = 1 - unit(breach - 1.5)
            colour = (colour * 0.3 + colour.mean(axis=0) * 0.36 + cover * 0.05) * whole
            glow, cover, outline, gloss = (
                glow * 0,
                cover * whole,
                outline * whole,
                gloss * whole / 2,
            )
    alpha = np.maximum(np.maximum(cover, outline * 0.62), glow.max(axis=0))
    straight = 1 / np.maximum(alpha, 0.02)
    nx, ny = form[0] * 2 - 1, form[1] * 2 - 1
    nz = np.sqrt(unit(1 - nx * nx - ny * ny))
    nx += np.linspace(-SWELL, SWELL, size[0], dtype=np.float32) * 0.6
    ny += np.linspace(-SWELL, SWELL, size[1], dtype=np.float32)[:, None]
    colour = colour * (straight * 255)
    return Skin(
        unlit=colour * SKYLIGHT * (0.55 + 0.45 * nz) + glow * (straight * 255),
        diffuse=colour * STARLIGHT,
        gloss=gloss * straight,
        normal=np.stack((nx, ny, nz * 0.56)),
        height=form[2] * (255 / HEIGHT_STEPS),
        alpha=alpha * 255,
        scale=length / SPAN,
    )


def lit(skin: Skin, light: float) -> pygame.Surface:
    """The hull with the star at angle `light` from its nose."""
    cos, sin = math.cos(light), math.sin(light)
    facing = skin.normal[0] * cos + skin.normal[1] * sin
    sunny = _sunny(skin, cos, sin)
    diffuse = np.maximum(facing * 0.8 + skin.normal[2], 0) * sunny
    rim = np.maximum(facing - 0.36, 0)
    rim *= rim * sunny * skin.gloss
    colour = skin.diffuse * diffuse
    colour += skin.unlit
    colour += GLINT * rim
    return packed(*colour, skin.alpha)


def _sunny(skin: Skin, cos: float, sin: float) -> Field:
    """1 in the open, falling where something taller stands towards the star."""
    height = skin.height
    high, wide = height.shape
    blocked = height.copy()
    for reach in SHADOW_REACHES:
        dx, dy = round(cos * reach * skin.scale), round(sin * reach * skin.scale)
        if abs(dx) < wide and abs(dy) < high:
            here = blocked[max(0, -dy) : high - max(0, dy), max(0, -dx) : wide - max(0, dx)]
            there = height[max(0, dy) : high - max(0, -dy), max(0, dx) : wide - max(0, -dx)]
            np.maximum(here, there - reach * STAR_SLOPE, out=here)
    blocked -= height
    return 1 - unit(blocked * 0.93) * 0.75
