"""Things that were built: the pirates' base, dead hulls and their scrap."""

import cmath
from collections.abc import Callable, Sequence

import numpy as np

from game.art.bake.piece import Piece
from game.art.bake.rocks import boulder
from game.art.bodies import LOOKS
from game.art.noise import Field, bell, blur, cells, cover, ease, fractal, square, tint

STEEL = (168, 174, 184)
DARK = (84, 90, 102)
RUST = (170, 96, 52)
TARNISH = (112, 122, 116)  # so that no wreck is mistaken for a live ship
AMBER = (255, 168, 62)


class Yard:
    """Adds plating and lamps to a piece, in a frame that can be moved and turned."""

    def __init__(self, piece: Piece, seed: int) -> None:
        self.piece = piece
        self.chance = np.random.default_rng(seed)
        self.size = len(piece.height)
        self.lamps: Field = np.zeros(piece.height.shape)
        self.face(0)

    def face(self, bearing: float, origin: complex = 0j) -> None:
        x, y = square(self.size)
        self.points = (x + 1j * y - origin) * cmath.rect(1, -bearing)

    def inside(self, at: complex, length: float, width: float) -> Field:
        """Depth inside a box, or inside a disc of radius `length` when `width` is 0."""
        local = self.points - at
        if not width:
            return np.asarray(length - np.abs(local))
        along, across = length - np.abs(local.real), width - np.abs(local.imag)
        return np.asarray(np.minimum(np.minimum(along, across), (along + across - width / 3) * 0.7))

    def plate(
        self,
        at: complex,
        length: float,
        width: float,
        colour: Sequence[float],
        bevel: float = 0.012,
    ) -> None:
        piece, depth = self.piece, self.inside(at, length, width)
        share = ease(-1 / self.size, 1 / self.size, depth)
        if not share.any():
            return
        piece.colour *= 1 - 0.45 * ease(-0.022, 0, depth)[..., None]
        piece.colour = cover(piece.colour, colour, share)
        top = np.average(piece.height, weights=share) + 0.004 + np.clip(depth, 0, bevel) * 0.8
        piece.height = piece.height + (top - piece.height) * share
        piece.solid = np.maximum(piece.solid, share)
        self.lamps *= 1 - share

    def lamp(self, at: complex, length: float, width: float = 0, power: float = 1) -> None:
        self.lamps += power * ease(-1 / self.size, 1 / self.size, self.inside(at, length, width))

    def clutter(self, at: complex, length: float, width: float, count: int, unit: float) -> None:
        for _ in range(count):
            dx, dy, long, wide, shade = self.chance.random(5)
            colour = np.array((STEEL, STEEL, DARK, RUST)[self.chance.integers(4)])
            spot = at + complex((2 * dx - 1) * length, (2 * dy - 1) * width)
            paint = list(colour * (0.75 + 0.4 * shade))
            self.plate(spot, unit * (0.6 + 1.6 * long), unit * (0.4 + wide * 0.7), paint, unit / 4)

    def finish(self) -> Piece:
        self.piece.colour *= 1 + 0.07 * fractal((self.size, self.size), 1, 30, 2, 1.2)[..., None]
        self.piece.glow = _shine(self.lamps, AMBER)
        return self.piece


def _shine(lamps: Field, colour: Sequence[float]) -> Field:
    size = len(lamps)
    bloom = lamps * 0.8 + 0.7 * blur(lamps, size / 170) + 0.9 * blur(lamps, size / 45)
    return tint(bloom, colour) + tint(lamps, (0, 22, 40))


def _dwolman() -> list[Piece]:
    size = 512
    yard = Yard(boulder(size, 77, 0.86, 46), 3)
    yard.piece.colour *= 0.92

    hub = -0.08 + 0.04j
    for beacon in LOOKS["dwolman"].flashes:
        length, bearing = cmath.polar(beacon / LOOKS["dwolman"].reach)
        yard.face(bearing)
        yard.plate(0.34, 0.3, 0.013, DARK)
        for step in range(6):
            yard.lamp(0.24 + 0.05 * step, 0.006)
        for side in (-1j, 1j):
            yard.plate(length - 0.19 + 0.085 * side, 0.19, 0.02, STEEL)
            for out in (length - 0.06 - 0.055 * step for step in range(4)):
                yard.plate(out + 0.105 * side, 0.011, 0.026, RUST, 0.005)
                yard.lamp(out + 0.072 * side, 0.0055)
            yard.lamp(length - 0.012 + 0.085 * side, 0.01)
        yard.plate(length - 0.04, 0.008, 0.09, DARK)
        yard.plate(0.57, 0.085, 0.14, RUST, 0.025)
        yard.clutter(0.55, 0.04, 0.11, 9, 0.02)
        yard.lamp(0.65, 0.009, 0.055)
    for bearing, out in ((1.2, 0.42), (3.3, 0.45), (5.3, 0.4)):
        yard.face(bearing)
        yard.plate(out / 2, out / 2, 0.007, DARK)
        yard.clutter(out, 0.06, 0.09, 9, 0.024)
        yard.plate(out + 0.02 + 0.12j, 0.045, 0, STEEL, 0.035)
        for dx, dy in yard.chance.integers(-3, 4, (14, 2)):
            yard.lamp(out + 0.024 * dx + 0.03j * dy, 0.008, 0.005)
    yard.face(0, hub)
    yard.plate(0, 0.2, 0, RUST, 0.02)
    yard.plate(0, 0.16, 0, DARK)
    for spoke in range(14):
        yard.face(spoke * np.pi / 7, hub)
        yard.plate(0.175, 0.036, 0.012, STEEL, 0.006)
        yard.lamp(0.125, 0.006, 0.015, 0.9)
    yard.plate(0, 0.095, 0, STEEL, 0.06)
    yard.lamp(0, 0.018)
    distance = np.hypot(*square(size))
    flash = bell(distance, 0.13) + 0.4 * bell(distance, 0.45)
    return [yard.finish(), Piece.of_light(tint(flash, (255, 150, 70)))]


def _wreck(size: int, seed: int, length: float, width: float, holes: float) -> Piece:
    """A length of hull, torn open to its ribs."""
    shape = (size, size)
    empty = Piece(np.zeros((*shape, 3)), np.zeros(shape), np.zeros(shape), np.zeros((*shape, 3)))
    yard = Yard(empty, seed)
    yard.face(seed * 2.4)
    yard.plate(0, length, width, STEEL, width * 0.5)
    yard.plate(-length * 0.55, length * 0.36, width * 1.35, STEEL, width * 0.35)
    for side in (-1j, 1j):
        yard.plate(-length * 0.92 + side * width * 0.7, length * 0.13, width * 0.4, DARK, width / 3)
    yard.clutter(0, length * 0.8, width * 0.7, size // 6, 9 / size + 0.012)
    yard.plate(-length * 0.2, length * 0.5, width * 0.16, RUST)
    near, far = cells(yard.points.real * 5, yard.points.imag * 5, seed)
    damage = 0.7 * fractal(shape, seed, size / 2, 5) + (far - near) + yard.points.real / length
    kept = ease(holes + 0.04, holes - 0.04, damage)
    ribs = ease(0.55, 0.8, np.cos(yard.points.real * size / 4.5))
    keel = ease(0.03, 0.018, np.abs(np.abs(yard.points.imag) - width * 0.35))
    frame = np.maximum(ribs, keel) * ease(holes + 1.1, holes + 1, damage)
    piece = yard.piece
    piece.colour = cover(
        piece.colour * ease(holes + 0.6, holes - 0.3, damage)[..., None], (96, 84, 80), 1 - kept
    )
    piece.colour = cover(
        piece.colour, TARNISH, 0.3 + 0.4 * ease(-0.5, 1.5, fractal(shape, seed + 2, 60))
    )
    piece.height += 0.015 * kept + 0.008 * frame * (1 - kept)
    piece.solid *= np.maximum(kept, frame)
    yard.lamps = (
        bell(damage - holes, 0.04)
        * piece.solid
        * ease(0.6, 1.8, fractal(shape, seed + 1, 30))
        * 0.6
    )
    return yard.finish()


WORKS: dict[str, Callable[[], list[Piece]]] = {
    "dwolman": _dwolman,
    "spacehulk": lambda: [
        _wreck(320, 1, 0.88, 0.2, 1.1),
        *(_wreck(320, seed, 0.74, 0.3, 0.7) for seed in (2, 3, 4)),
    ],
    "debris": lambda: [_wreck(96, 10 + n, 0.76, 0.2 + 0.07 * (n % 4), 0.9) for n in range(9)],
}
