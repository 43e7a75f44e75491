"""Ship sprites: a design becomes a relief, then a lit master, then a turned sprite."""

import math
from functools import cache

import numpy as np
import pygame

from game.art.hull_light import Skin, build_skin, lit
from game.art.hull_plans import DESIGNS, SPAN, parts_of
from game.art.hull_relief import Relief, build_relief, extent, relief_size
from game.art.shelf import Shelf, keep_surface

HULL_LOOKS: frozenset[str] = frozenset(look for look in DESIGNS if not look.startswith("outfit."))

HEADINGS = 180
LIGHTS = 16
DAMAGES = 5
LENGTHS_PER_DOUBLING = 28
RELIEF_LENGTH = 224
# Rotozoom samples only four pixels: a master a little larger than the sprite keeps it sharp.
MASTER_LENGTHS = (32, 48, 72, 104, 150, RELIEF_LENGTH)
OVERSAMPLE = 1.15
PORTRAIT_LIGHT = -1.1

_reliefs: Shelf[Relief] = Shelf(13)
_skins: Shelf[Skin] = Shelf(7)
_masters: Shelf[pygame.Surface] = Shelf(6)
_sprites: Shelf[pygame.Surface] = Shelf(5)
_portraits: Shelf[pygame.Surface] = Shelf(4)


def hull_sprite(
    look: str, livery: str, length: float, heading: float, light: float, damage: float
) -> pygame.Surface:
    """A hull `length` pixels long, lit from the screen angle `light`. Do not draw on it."""
    size = int(math.log2(length if length > 4 else 4) * LENGTHS_PER_DOUBLING + 0.5)
    turn = math.floor(heading * (HEADINGS / math.tau) + 0.5) % HEADINGS
    side = math.floor((light - heading) * (LIGHTS / math.tau) + 0.5) % LIGHTS
    harm = _harm(damage)
    key = (look, livery, size, turn, side, harm)
    sprite = _sprites.get(key)
    if sprite is None:
        drawn = 2 ** (size / LENGTHS_PER_DOUBLING)
        source = next((n for n in MASTER_LENGTHS if n >= drawn * OVERSAMPLE), RELIEF_LENGTH)
        master = _master(look, livery, source, side, harm)
        # At exactly zero degrees rotozoom samples differently, and a turning ship would twitch.
        turned = pygame.transform.rotozoom(master, 0.01 - 360 * turn / HEADINGS, drawn / source)
        sprite = keep_surface(_sprites, key, turned)
    return sprite


def hull_portrait(
    look: str, livery: str, size: tuple[int, int], damage: float = 0.0
) -> pygame.Surface:
    """A surface of exactly `size` with the hull fitted in it, nose to the right."""
    harm = _harm(damage)
    key = (look, livery, size, harm)
    portrait = _portraits.get(key)
    if portrait is None:
        wide, high = extent(look, livery)
        length = max(1, int(min(size[0] / wide, size[1] / high)))
        # Lighting a small portrait at twice its size keeps the glints on its edges.
        source = length if length > RELIEF_LENGTH else min(2 * length, RELIEF_LENGTH)
        hull = lit(_skin(look, livery, source, harm), PORTRAIT_LIGHT)
        hull = pygame.transform.smoothscale(hull, relief_size(look, livery, length))
        portrait = pygame.Surface(size, pygame.SRCALPHA)
        portrait.blit(hull, hull.get_rect(center=portrait.get_rect().center))
        keep_surface(_portraits, key, portrait)
    return portrait


def hull_length(look: str) -> float:
    """The drawn length in map units."""
    return DESIGNS[look].length


@cache
def nozzles(look: str, livery: str) -> tuple[tuple[float, float], ...]:
    """Engine mouths in hull lengths from the centre, with the nose at +0.5."""
    mouths = (part.points[0] / SPAN for part in parts_of(look, livery) if part.finish == "nozzle")
    return tuple((mouth.real, mouth.imag) for mouth in mouths)


def _harm(damage: float) -> int:
    """Only total damage gives the last step, so a living ship never looks like a wreck."""
    if damage <= 0:
        return 0
    return DAMAGES if damage >= 1 else min(int(damage * DAMAGES + 0.6), DAMAGES - 1)


def _master(look: str, livery: str, length: int, side: int, harm: int) -> pygame.Surface:
    key = (look, livery, length, side, harm)
    return _masters.get(key) or keep_surface(
        _masters, key, lit(_skin(look, livery, length, harm), side * math.tau / LIGHTS)
    )


def _skin(look: str, livery: str, length: int, harm: int) -> Skin:
    key = (look, livery, length, harm)
    skin = _skins.get(key)
    if skin is None:
        # A large portrait is lit once, and its layers would push a whole fleet off the shelves.
        large = length > RELIEF_LENGTH
        relief = build_relief(look, livery, length) if large else relief_of(look, livery)
        skin = build_skin(relief, relief_size(look, livery, length), length, harm / DAMAGES)
        if not large:
            _skins.keep(key, skin, sum(f.nbytes for f in skin if isinstance(f, np.ndarray)))
    return skin


def relief_of(look: str, livery: str) -> Relief:
    key = (look, livery)
    relief = _reliefs.get(key)
    if relief is None:
        relief = build_relief(look, livery, RELIEF_LENGTH)
        _reliefs.keep(key, relief, sum(s.get_pitch() * s.height for s in relief))
    return relief
