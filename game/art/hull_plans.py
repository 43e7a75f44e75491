"""Reads hull designs and flattens their fittings into plain parts.

The drawing language is described at the top of assets/media/hulls/fittings.toml.
"""

import cmath
import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import msgspec

from assets import MEDIA

HULLS = MEDIA / "hulls"
SPAN = 100.0  # design units in one hull length


class Design(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    length: float
    parts: str
    liveries: dict[str, str] = {}
    marker: str = ""
    plating: float = 1.0
    rough: float = 0.0


class Part(NamedTuple):
    """A polygon, or a point or segment, grown by `radius`. Points are x + yj."""

    finish: str
    depth: float
    paint: str
    points: tuple[complex, ...]
    radius: float
    axis: complex = 1


DESIGNS: dict[str, Design] = {
    look: design
    for path in sorted((HULLS / "designs").glob("*.toml"))
    for look, design in msgspec.toml.decode(path.read_bytes(), type=dict[str, Design]).items()
}


@cache
def parts_of(look: str, livery: str) -> tuple[Part, ...]:
    """Every part of a hull, from the bottom up."""
    design = DESIGNS[look]
    return tuple(_read(design.liveries.get(livery, design.parts)))


@cache
def _fittings() -> dict[str, str]:
    return msgspec.toml.decode((HULLS / "fittings.toml").read_bytes(), type=dict[str, str])


@cache
def _fitting(name: str) -> tuple[Part, ...]:
    return tuple(_read(_fittings()[name]))


def _read(drawing: str) -> Iterator[Part]:
    for line in filter(None, map(str.strip, drawing.splitlines())):
        words, _, row = line.removeprefix("=").partition("*")
        parts = _line_parts(words.split())
        if row:
            parts = _repeated(parts, *map(float, row.split()))
        yield from parts
        if line.startswith("="):
            for part in parts:
                mirrored = tuple(point.conjugate() for point in part.points)
                yield part._replace(points=mirrored, axis=part.axis.conjugate())


def _line_parts(words: list[str]) -> list[Part]:
    if words[0] in _fittings():
        x, y, size, degrees = [*map(float, words[1:]), 0.0][:4]
        return _placed(_fitting(words[0]), complex(x, y), cmath.rect(size, math.radians(degrees)))
    finish = words[0].rstrip("0123456789.")
    depth = float(words[0].removeprefix(finish) or 0)
    return [Part(finish, depth, words[1], *_shape(words[2], [float(n) for n in words[3:]]))]


def _repeated(parts: list[Part], count: float, *step: float) -> list[Part]:
    """Copies along a step, or, without one, evenly round the centre."""
    copies = []
    for n in range(int(count)):
        if step:
            copies += _placed(tuple(parts), n * complex(step[0], step[1]), 1)
        else:
            copies += _placed(tuple(parts), 0, cmath.rect(1, math.tau * n / count))
    return copies


def _placed(parts: tuple[Part, ...], at: complex, turn: complex) -> list[Part]:
    size = abs(turn)
    return [
        part._replace(
            depth=part.depth * size,
            points=tuple(at + point * turn for point in part.points),
            radius=part.radius * size,
            axis=part.axis * turn / size,
        )
        for part in parts
    ]


def _shape(shape: str, numbers: list[float]) -> tuple[tuple[complex, ...], float]:
    points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
    if shape in ("disc", "rod"):
        return tuple(points), numbers[-1]
    if shape == "box":
        centre, half = points[0], points[1] / 2
        points = [centre + c for c in (half, half.conjugate(), -half, -half.conjugate())]
    elif shape in ("sym", "symcurve"):
        points += [point.conjugate() for point in reversed(points) if point.imag]
    elif shape not in ("poly", "curve"):
        raise ValueError(f"unknown hull shape {shape!r}")
    if shape.endswith("curve"):
        points = _corners_cut(_corners_cut(points))
    return tuple(points), 0.0


def _corners_cut(points: list[complex]) -> list[complex]:
    edges = zip(points, points[1:] + points[:1], strict=True)
    cut = [a + (b - a) * share for a, b in edges for share in (0.25, 0.75)]
    # A doubled point keeps its corner sharp, and must not leave an edge of no length.
    return list(dict.fromkeys(cut))
