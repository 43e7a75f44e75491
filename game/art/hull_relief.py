"""Builds a hull's unlit relief: paint, height, slopes and lamps, from its parts."""

import zlib
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np
import pygame

from game.art.hull_fields import Field, blurred, inset_of, packed, unit
from game.art.hull_plans import DESIGNS, HULLS, SPAN, Part, parts_of

MARGIN = 3.0  # design units kept clear for the outline and the glow of lamps
CONTACT = 1.3  # reach of the shadow where one part sits on another
HEIGHT_STEPS = 8.0  # stored levels per design unit
WEAR = ((11.0, 0.58), (4.5, 0.28), (1.6, 0.14))  # cell size and weight of each layer of burns


class Livery(msgspec.Struct, frozen=True):
    paints: dict[str, tuple[int, int, int]]
    grime: float
    patches: float


class Paintwork(msgspec.Struct, frozen=True):
    plated: list[str]
    patches: list[tuple[int, int, int]]
    paints: dict[str, tuple[int, int, int]]
    liveries: dict[str, Livery]


class Relief(NamedTuple):
    """Channels packed in surfaces, which are small and scale quickly."""

    paint: pygame.Surface  # red, green, blue, cover
    form: pygame.Surface  # normal x, normal y, height, outline
    lamps: pygame.Surface  # red, green, blue, the damage at which a spot is burnt


@cache
def paintwork() -> Paintwork:
    return msgspec.toml.decode((HULLS / "liveries.toml").read_bytes(), type=Paintwork)


@cache
def extent(look: str, livery: str) -> tuple[float, float]:
    """Width and height in hull lengths of the centred box that holds the drawing."""
    reach = [
        (abs(point.real) + part.radius, abs(point.imag) + part.radius)
        for part in parts_of(look, livery)
        for point in part.points
    ]
    x, y = map(max, zip(*reach, strict=True))
    return 2 * (x + MARGIN) / SPAN, 2 * (y + MARGIN) / SPAN


def relief_size(look: str, livery: str, length: int) -> tuple[int, int]:
    wide, high = extent(look, livery)
    return max(2, round(wide * length)), max(2, round(high * length))


def build_relief(look: str, livery: str, length: int) -> Relief:
    wide, high = relief_size(look, livery, length)
    slip = _Slipway(wide, high, length / SPAN, paintwork().liveries[livery])
    for part in parts_of(look, livery):
        slip.add(part)
    chance = np.random.default_rng(zlib.crc32(f"{look} {livery}".encode()))
    slip.weather(chance, DESIGNS[look].plating)
    slip.roughen(chance, DESIGNS[look].rough)
    return slip.relief(chance)


class _Slipway:
    """The fields that parts are laid into, one over another."""

    def __init__(self, wide: int, high: int, scale: float, livery: Livery) -> None:
        self.scale, self.livery = scale, livery
        self.x: Field = (np.arange(wide, dtype=np.float32)[None] - (wide - 1) / 2) / scale
        self.y: Field = (np.arange(high, dtype=np.float32)[:, None] - (high - 1) / 2) / scale
        self.paint: Field = np.zeros((3, high, wide), np.float32)
        self.lamps: Field = np.zeros_like(self.paint)
        self.cover: Field = np.zeros((high, wide), np.float32)
        self.height: Field = np.zeros_like(self.cover)
        self.plated: Field = np.zeros_like(self.cover)
        self.stagger: Field = np.zeros_like(self.cover)

    def add(self, part: Part) -> None:
        if part.finish == "nozzle":
            return
        rows, columns = box = self._box(part)
        x, y = self.x[:, columns], self.y[rows]
        inset = inset_of(part, x, y)
        cover = unit(inset * self.scale + 0.5)
        rgb = self.livery.paints.get(part.paint) or paintwork().paints[part.paint]
        colour: Field = np.array(rgb, np.float32)[:, None, None]
        paint, lamps = self.paint[:, rows, columns], self.lamps[:, rows, columns]
        if part.finish == "glow":
            halo = unit(1 + inset / (MARGIN * 0.7)) ** 3 * 0.45
            core = unit(inset * 1.1) * 110
            np.maximum(lamps, colour * np.maximum(cover, halo) + core, out=lamps)
            # A dark seat lets a lamp show on pale plating.
            paint *= 1 - unit((inset + 0.5) * self.scale + 0.5) * 0.8
            colour = colour * 0.14
        elif part.finish != "decal":
            near = unit(1 + inset / CONTACT)
            paint *= 1 - near * near * (0.4 if part.finish == "plate" else 0.66)
            lamps *= 1 - cover
            height = self.height[box]
            top, tone = self._profile(part, np.maximum(inset, 0), cover, height, x, y)
            height += (top - height) * cover
            colour = colour * tone
            np.maximum(self.cover[box], cover, out=self.cover[box])
            self.stagger[box][inset > 0] = part.points[0].real
        if part.finish == "decal":
            cover *= self.cover[box]
        paint += (colour - paint) * cover
        self.plated[box] += ((part.paint in paintwork().plated) - self.plated[box]) * cover

    def _box(self, part: Part) -> tuple[slice, slice]:
        grow = part.radius + (MARGIN * 0.7 if part.finish == "glow" else CONTACT) + 1 / self.scale
        high, wide = self.cover.shape

        def span(values: list[float], pixels: int) -> slice:
            first = (min(values) - grow) * self.scale + pixels / 2
            return slice(
                max(0, int(first)), int((max(values) + grow) * self.scale + pixels / 2) + 1
            )

        xs, ys = [p.real for p in part.points], [p.imag for p in part.points]
        return span(ys, high), span(xs, wide)

    def _profile(
        self, part: Part, inset: Field, cover: Field, under: Field, x: Field, y: Field
    ) -> tuple[Field, Field | float]:
        """The part's top surface, and how its paint varies over it."""
        if part.finish == "plate":
            return under + np.minimum(inset, 0.5) * 0.8 + 0.15, 1.0
        if part.finish == "pit":
            return under - np.minimum(inset, 0.7), 1.0
        if part.finish == "ribs":
            offset = (x - part.points[0].real) * part.axis.real
            offset = offset + (y - part.points[0].imag) * part.axis.imag
            wave = np.cos(offset * (2 * np.pi / part.depth)) * unit(inset * 2 - 0.4)
            return under + wave * 0.12 + 0.2, 0.8 + unit(wave * 2 + 0.5) * 0.65 - 0.3 * unit(inset)
        floor = float((under * cover).sum() / (cover.sum() + 1e-6)) + 0.6
        rise = np.minimum(inset, part.depth)
        if part.finish == "slab":
            return floor + rise * 0.72, 1.0
        if part.finish == "round":
            return floor + np.sqrt(rise * (2 * part.depth - rise)) * 0.85, 1.0
        raise ValueError(f"unknown hull finish {part.finish!r}")

    def _noise(self, chance: np.random.Generator, wide: float, high: float) -> Field:
        """Smooth noise of 0..1, with cells this many design units in size."""
        rows, columns = self.cover.shape
        cells = (round(columns / self.scale / wide) + 2, round(rows / self.scale / high) + 2)
        coarse = pygame.image.frombytes(chance.bytes(cells[0] * cells[1] * 4), cells, "RGBA")
        smooth = pygame.transform.smoothscale(coarse, (columns, rows))
        return pygame.surfarray.array_red(smooth).T.astype(np.float32, order="C") / np.float32(255)

    def weather(self, chance: np.random.Generator, plating: float) -> None:
        """Cuts seams into the plated paints, then adds odd plates and grime."""
        row = np.abs(self.y) / (3.4 * plating) + 0.5
        rank = np.floor(row)
        column = (self.x - self.stagger) / ((6.5 + rank % 3 * 1.7) * plating) + rank * 0.37
        file = np.floor(column)
        gap = np.minimum(
            (0.5 - np.abs(row - rank - 0.5)) * 3.4, (0.5 - np.abs(column - file - 0.5)) * 8
        )
        seam = unit((0.1 - gap * plating) * self.scale + 0.5) * self.plated
        plate = (file * 17 + rank * 59 + (self.y > 0) * np.float32(101) * (rank > 0)).astype(
            np.int32
        )
        luck = chance.random(256, np.float32)[plate & 255]
        patches = np.array(paintwork().patches, np.float32).T
        odd = (luck < self.livery.patches) * self.plated * 0.6
        self.paint += (patches.take(plate % patches.shape[1], axis=1) - self.paint) * odd
        grime = self._noise(chance, 9, 1.2) * self._noise(chance, 5, 5)
        grime += self._noise(chance, 0.7, 0.7) * 0.25
        shade = 1 + (luck - 0.6) * self.plated * (0.13 + self.livery.grime * 0.3)
        self.paint *= shade * (1 - seam * 0.36) * (1 - (grime - 0.3) * self.livery.grime)
        self.height += (grime * self.livery.grime * 0.16 - seam * 0.06) * self.cover

    def roughen(self, chance: np.random.Generator, depth: float) -> None:
        """Lumps for rock and hide, in proportion to their size."""
        if depth:
            for size in (2.5, 6, 14):
                lumps = blurred(self._noise(chance, size, size), round(self.scale * size / 6))
                self.height += (lumps - 0.5) * (depth * size) * self.cover
                self.paint *= 0.85 + lumps * 0.3

    def relief(self, chance: np.random.Generator) -> Relief:
        hollow = blurred(self.height, max(1, round(2.5 * self.scale))) - self.height
        self.paint *= 1 - unit(hollow * 0.3) * 0.55
        down, right = np.gradient(self.height * self.scale)
        tilt = -127 / np.sqrt(1 + right * right + down * down)
        outline = unit(blurred(self.cover, max(1, round(0.9 * self.scale))) * 2.2)
        wear = sum(self._noise(chance, size, size) * share for size, share in WEAR)
        # Ranked, so that a given damage burns the same share of any hull.
        ranks = np.sort(np.asarray(wear)[self.cover > 0.5])[:: max(1, int(self.cover.sum() / 24))]
        burn = np.interp(wear, ranks, np.linspace(0, 255, len(ranks)))
        return Relief(
            packed(*self.paint, self.cover * 255),
            packed(
                right * tilt + 128, down * tilt + 128, self.height * HEIGHT_STEPS, outline * 255
            ),
            packed(*self.lamps, np.asarray(burn)),
        )
