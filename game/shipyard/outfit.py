"""A hull's portrait with everything that has been fitted to it."""

from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
import pygame

from components.design import Build, Line
from game.art.hull_relief import extent
from game.art.hulls import hull_length, hull_portrait, nozzles
from game.theme import LIVERIES, mix

HULL_LIVERY, FITTING_LIVERY = "ivory", "rust"
COATS = ("armour", "shield", "veil")
"""Fittings that cover the whole hull."""
MOST_DRAWN = 8
FILL = (0.76, 0.72)
"""The share of the picture that the bare hull may take."""

_STATIONS = {
    "gun": 0.8, "lance": 0.75, "claw": 0.9, "emitter": 0.7, "plasma": 0.62, "turret": 0.55,
    "dish": 0.45, "rack": 0.4, "warhead": 0.4, "vortex": 0.15, "core": 0.22, "tank": 0.15,
    "mine": 0.1, "vent": 0.2, "pod": 0.3,
}  # fmt: skip
"""How far forward each kind likes to sit. The rest go amidships."""
_ASTERN = ("engine", "jet")
_PLATE, _SEAM, _VEIL = (226, 150, 70), (60, 40, 30), (150, 96, 255)

Fittings = tuple[tuple[str, str, int], ...]
"""Each ware's id, its look and how many are drawn."""


class Mount(NamedTuple):
    ware: str
    look: str
    at: complex
    size: float


class Outfit(NamedTuple):
    picture: pygame.Surface
    mounts: tuple[Mount, ...]
    nozzles: tuple[tuple[complex, float], ...]
    """Each engine mouth, with the size of its plume."""


def fittings_of(build: Build) -> Fittings:
    return tuple(
        (line.ware.id, line.ware.fitting, _pieces(line))
        for line in build.lines
        if line.ware.fitting and line.count > 0
    )


def _pieces(line: Line) -> int:
    """Bulk goods are drawn as a few pieces, more as there is more."""
    bulk = line.most > 2 * MOST_DRAWN
    return min(line.count, MOST_DRAWN, 1 + line.count.bit_length() // 2 if bulk else MOST_DRAWN)


@lru_cache(maxsize=4)
def outfitted(look: str, fittings: Fittings, size: tuple[int, int]) -> Outfit:
    hull, solid = _hull(look, size)
    wide, high = extent(look, HULL_LIVERY)
    length = min(size[0] * FILL[0] / wide, size[1] * FILL[1] / high)
    span = length * sqrt(max(wide, high))
    layers = {coat: sum(n for _, kind, n in fittings if kind == coat) for coat in COATS}
    mounts = _mounts(solid, fittings, span)
    picture = pygame.Surface(size, pygame.SRCALPHA)
    _plate(picture, solid, layers["armour"], span)
    below = [mount for mount in mounts if mount.look in (*_ASTERN, "sail", "prow")]
    for mount in below:
        _bolt(picture, mount)
    picture.blit(hull)
    if layers["veil"]:
        picture.blit(_veil(solid, layers["veil"], span))
    for mount in mounts:
        if mount not in below:
            _bolt(picture, mount)
    if layers["shield"]:
        picture.blit(_bubble(size, _bounds(solid).size, layers["shield"]))
    centre = complex(*size) / 2
    mouths = [(centre + length * complex(*at), span * 0.24) for at in nozzles(look, HULL_LIVERY)]
    mouths += [(m.at - m.size * 0.46, m.size * 1.3) for m in mounts if m.look in _ASTERN]
    return Outfit(picture, tuple(mounts), tuple(mouths))


@lru_cache(maxsize=4)
def _hull(look: str, size: tuple[int, int]) -> tuple[pygame.Surface, pygame.Mask]:
    bare = hull_portrait(look, HULL_LIVERY, (int(size[0] * FILL[0]), int(size[1] * FILL[1])))
    hull = pygame.Surface(size, pygame.SRCALPHA)
    hull.blit(bare, bare.get_rect(center=hull.get_rect().center))
    return hull, pygame.mask.from_surface(hull, 200)


def _bounds(solid: pygame.Mask) -> pygame.Rect:
    first, *rest = solid.get_bounding_rects()
    return first.unionall(rest)


def _mounts(solid: pygame.Mask, fittings: Fittings, span: float) -> list[Mount]:
    """Each piece takes the clearest spot near its station, and every second one mirrors it."""
    box, middle = _bounds(solid), solid.get_size()[1] / 2
    pitch = max(1, round(span / 45))
    deck = np.array(
        [
            complex(x, middle + dy)
            for x in range(box.left, box.right, pitch)
            for dy in range(0, box.height // 2, pitch)
            if solid.get_at((x, int(middle + dy)))
        ]
    )
    sterns = np.array([min(deck[deck.imag == y], key=np.real) for y in np.unique(deck.imag)])
    stern = box.left + box.width * 0.12
    mounts: list[Mount] = []
    for ware, look, number in fittings:
        if look in COATS:
            continue
        size = span * hull_length(f"outfit.{look}") / 78
        if look == "prow":
            mounts.append(Mount(ware, look, complex(box.right + size * 0.1, middle), size))
            continue
        if look == "sail":
            tip = complex(deck[deck.imag.argmax()])
            ends = (tip.imag + size * 0.14, 2 * middle - tip.imag - size * 0.14)
            mounts += [Mount(ware, look, complex(tip.real, y), size) for y in ends]
            continue
        spots = sterns - size * 0.15 if look in _ASTERN else deck[deck.real > stern]
        station = box.left + box.width * (0 if look in _ASTERN else _STATIONS.get(look, 0.35))
        for paired in [True] * (number // 2) + [False] * (number % 2):
            aside = spots.imag - middle
            unease = abs(spots.real - station) + abs(aside - paired * box.height / 4) * 0.8
            unease += 30 * paired * np.maximum(0, size * 0.4 - aside)
            for other in mounts:
                unease += 30 * np.maximum(0, (size + other.size) * 0.46 - abs(spots - other.at))
            at = complex(spots[unease.argmin()])
            mounts.append(Mount(ware, look, at, size))
            mounts += [Mount(ware, look, complex(at.real, 2 * middle - at.imag), size)] * paired
    return mounts


def _bolt(picture: pygame.Surface, mount: Mount) -> None:
    side = max(4, ceil(mount.size))
    piece = hull_portrait(f"outfit.{mount.look}", FITTING_LIVERY, (side, side))
    place = piece.get_rect(center=(mount.at.real, mount.at.imag))
    shadow = piece.copy()
    shadow.fill((0, 0, 0, 130), special_flags=pygame.BLEND_RGBA_MULT)
    picture.blit(shadow, place.move(-side * 0.05, side * 0.08))
    picture.blit(piece, place)


def _plate(picture: pygame.Surface, solid: pygame.Mask, layers: int, span: float) -> None:
    """Each layer is the hull's outline, grown a little further."""
    if not layers:
        return
    thick, plates = max(2.0, span * 0.016 / sqrt(layers)), picture.copy()
    for layer in range(layers, 0, -1):
        for ink, reach in ((_SEAM, 1), (mix(_PLATE, _SEAM, 0.25 * (layer % 2 == 0)), 0)):
            shape = solid.to_surface(setcolor=ink, unsetcolor=(0, 0, 0, 0))
            ring = (layer * thick + reach) * np.exp(2j * np.pi * np.arange(12) / 12)
            plates.fblits([(shape, (at.real, at.imag)) for at in ring])
    picture.blit(pygame.transform.box_blur(plates, 1))


def _veil(solid: pygame.Mask, layers: int, span: float) -> pygame.Surface:
    dark = (*mix(_VEIL, (10, 8, 30), 0.75), min(190, 85 + 22 * layers))
    veil = solid.to_surface(setcolor=dark, unsetcolor=(0, 0, 0, 0))
    lines = solid.to_surface(setcolor=(*_VEIL, 110), unsetcolor=(0, 0, 0, 0))
    for y in range(0, veil.height, max(3, round(span / 70))):
        veil.blit(lines, (0, y), (0, y, veil.width, 1))
    return veil


def _bubble(size: tuple[int, int], hull: tuple[int, int], layers: int) -> pygame.Surface:
    axes = [
        np.linspace(-whole, whole, whole) / min(whole * 0.97, part * 1.2 + size[1] * 0.16)
        for whole, part in zip(size, hull, strict=True)
    ]
    radius = np.hypot(axes[0][:, None], axes[1][None, :])
    glow = np.minimum(radius, 1) ** 10 * np.clip((1 - radius) * 150, 0, 1) * (35 + 20 * layers)
    for layer in range(layers):
        glow += 110 * np.exp(-(((radius - 0.99 + 0.035 * layer) * 170) ** 2))
    bubble = pygame.Surface(size, pygame.SRCALPHA)
    bubble.fill(LIVERIES[HULL_LIVERY])
    pygame.surfarray.pixels_alpha(bubble)[:] = np.minimum(glow, 255)
    return bubble
