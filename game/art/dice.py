"""Dice, drawn as lit solids with the rolled face towards the player."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game import theme
from game.art.dice_solids import solid
from game.theme import SPACE, TEXT, Colour, mix

BODIES: dict[str, Colour] = {
    "plain": (208, 218, 238),
    "good": (92, 216, 146),
    "bad": (240, 92, 102),
    "warn": (255, 198, 66),
    "dropped": (72, 82, 106),
}
TUMBLE_FRAMES = 16
_OVERSAMPLE = 3
_LIGHT = np.array([-0.42, -0.58, 0.7])


def die(
    sides: int, face: int, size: int, tone: str = "plain", tumble: float = 0.0
) -> pygame.Surface:
    """A die, `size` pixels square; no sides is a Fudge die. It lands as `tumble` falls to 0."""
    frame = math.ceil(min(max(tumble, 0), 1) * TUMBLE_FRAMES)
    if not frame:
        return _landed(sides, face, size, theme.shown(BODIES[tone]), tone == "dropped")
    # In the air neither face nor tone is given away, so all dice of a kind share these frames.
    return _tumbling(sides, size, frame)


@lru_cache(maxsize=512)
def _landed(sides: int, face: int, size: int, body: Colour, dropped: bool) -> pygame.Surface:
    picture = _resting(sides, size, body).copy()
    shape = solid(sides)
    ink = theme.MUTED if dropped else mix(SPACE, body, 0.07)
    mark = _mark(sides, face, size, ink)
    picture.blit(mark, ((size - mark.width + 1) // 2, round(size * shape.middle - mark.height / 2)))
    if dropped:
        ends = (size * 0.1, size * 0.86), (size * 0.9, size * 0.14)
        pygame.draw.aaline(picture, mix(theme.BAD, theme.FAINT, 0.4), *ends, max(1, size // 22))
    return picture


@lru_cache(maxsize=128)
def _resting(sides: int, size: int, body: Colour) -> pygame.Surface:
    return _body(sides, size, body, np.eye(3), 1, 0)


@lru_cache(maxsize=512)
def _tumbling(sides: int, size: int, frame: int) -> pygame.Surface:
    left = frame / TUMBLE_FRAMES
    roll = 9 * left**1.8
    scale = 1 - 0.22 * min(1, left * 4)
    hop = (1 - scale) * (2 * abs(math.sin(left**0.7 * 3 * math.pi)) - 1) * 0.8
    turn = _rotation(0, 1, roll * 0.55) @ _rotation(1, 2, roll) @ _rotation(0, 2, roll * 0.4)
    picture = _body(sides, size, BODIES["plain"], turn, scale, hop)
    passing = frame * 7 % sides + 1 if sides else frame % 3 - 1
    mark = _mark(sides, passing, size, SPACE)
    mark = pygame.transform.rotozoom(mark, -math.degrees(roll * 0.55), scale * 0.9)
    mark.set_alpha(70)
    smear = pygame.Surface((size, size), pygame.SRCALPHA)
    for offset in (-1, 0, 1):
        y = size * (0.5 - hop / 2 + offset * (0.03 + 0.06 * left))
        smear.blit(mark, mark.get_rect(center=(size / 2 + offset * size * 0.03, y)))
    # Only colour is blended, so that the smear never spills off an edge-on die.
    cover = pygame.surfarray.array_alpha(picture)
    picture.blit(smear)
    pygame.surfarray.pixels_alpha(picture)[:] = cover
    return picture


def _rotation(a: int, b: int, angle: float) -> np.ndarray:
    matrix = np.eye(3)
    matrix[a, a] = matrix[b, b] = math.cos(angle)
    matrix[a, b], matrix[b, a] = -math.sin(angle), math.sin(angle)
    return matrix


def _body(
    sides: int, size: int, colour: Colour, turn: np.ndarray, scale: float, hop: float
) -> pygame.Surface:
    shape, big = solid(sides), size * _OVERSAMPLE
    rim = mix(colour, SPACE, 0.8)
    canvas = pygame.Surface((big, big), pygame.SRCALPHA)
    canvas.fill((*rim, 0))
    flat = (shape.corners @ turn.T)[:, :2] * scale + (0, -hop)
    flat = flat / max(1, float(np.abs(flat).max()))
    points = (flat * (big / 2 - _OVERSAMPLE) + big / 2).tolist()
    normals = shape.normals @ turn.T
    facets = [
        ([points[i] for i in corners], lit, facing)
        for corners, lit, facing in zip(
            shape.faces, (normals @ _LIGHT).tolist(), normals[:, 2].tolist(), strict=True
        )
        if facing > 0.01
    ]
    for outline, _, _ in facets:
        pygame.draw.polygon(canvas, rim, outline, _OVERSAMPLE * 2 - 1)
    edge = max(2, big // 60)
    for outline, lit, facing in sorted(facets, key=lambda facet: facet[2]):
        # Small dice are lit more evenly, because their number spreads over several facets.
        shadow = (0.72 - lit) * (0.5 if size < 34 else 0.68) + 0.12 * (1 - facing)
        shade = (
            mix(colour, SPACE, min(shadow, 0.7)) if shadow > 0 else mix(colour, TEXT, -shadow * 4)
        )
        pygame.draw.polygon(canvas, shade, outline)
        pygame.draw.polygon(canvas, mix(shade, (255, 255, 255), 0.42), outline, edge)
    picture = pygame.transform.smoothscale(canvas, (size, size))
    picture.blit(_sheen(size), special_flags=pygame.BLEND_RGB_MULT)
    return picture


@lru_cache(maxsize=16)
def _sheen(size: int) -> pygame.Surface:
    """Darkens a die towards its lower right, so that flat faces look polished."""
    steps = np.linspace(0, 1, size)
    grey = 255 - 52 * (0.4 * steps[:, None] + 0.6 * steps) ** 2
    return pygame.surfarray.make_surface(np.dstack([grey] * 3).astype(np.uint8))


def _mark(sides: int, face: int, size: int, ink: Colour) -> pygame.Surface:
    """What is written on a face, cropped to its ink."""
    if not sides:
        arm, bar = size // 4 * 2 + size % 2, max(1, size // 14) * 2 + size % 2
        mark = pygame.Surface((arm, arm), pygame.SRCALPHA)
        if face:
            mark.fill(ink, (0, (arm - bar) // 2, arm, bar))
        if face > 0:
            mark.fill(ink, ((arm - bar) // 2, 0, bar, arm))
        return mark
    text = str(face)
    share = solid(sides).lettering * min(1, 2.3 / len(text)) * (0.86 if len(text) > 1 else 1)
    # Below about 40 pixels the number outgrows its facet in order to stay legible.
    height = size * share + max(0, 44 - size) * 0.14 * min(1, 2 / len(text))
    mark = theme.font(max(7, round(height)), True).render(text, True, ink)
    return mark.subsurface(mark.get_bounding_rect())
