"""The solid of each die, resting with one face towards +z and filling the square −1..1."""

import math
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

PHI = (1 + math.sqrt(5)) / 2


class Solid(NamedTuple):
    corners: np.ndarray
    faces: list[list[int]]
    normals: np.ndarray
    middle: float  # How far down the picture the number sits.
    lettering: float  # The number's height, as a share of the picture's.


def _signed(*point: float) -> np.ndarray:
    """Every cyclic order of three coordinates, with every choice of signs."""
    signs = np.array(list(product((1, -1), repeat=3)))
    return np.unique(np.vstack([np.roll(signs * point, i, 1) for i in range(3)]) + 0.0, axis=0)


def _circle(n: int, radius: float, z: float, phase: float = 0) -> np.ndarray:
    angles = (np.arange(n) + phase) * math.tau / n
    return np.column_stack([radius * np.sin(angles), -radius * np.cos(angles), np.full(n, z)])


def _bevelled(n: int, depth: float, bevel: float, phase: float = 0) -> np.ndarray:
    rings = [(1 - bevel, depth), (1, depth - bevel), (1, bevel - depth), (1 - bevel, -depth)]
    return np.vstack([_circle(n, radius, z, phase) for radius, z in rings])


def _corners(sides: int) -> tuple[np.ndarray, float]:
    """The corners of a die and the height of its number."""
    match sides:
        case 0 | 6:
            return _signed(1, 0.76, 0.76), 0.56
        case 2:
            return _bevelled(20, 0.2, 0.17), 0.54
        case 3:
            lobes = [_circle(3, 1, 0, lean) for lean in (-0.09, 0.09)]
            ring = np.vstack(lobes)
            steps = [(0.78, 0.5), (1, 0.3), (1, -0.3), (0.78, -0.5)]
            return np.vstack([ring * scale + (0, 0, z) for scale, z in steps]), 0.46
        case 4:
            rings = [_circle(3, 0.76, 0.42), _circle(3, 1, 0.3), _circle(1, 0, -1.05)]
            return np.vstack(rings), 0.4
        case 8:
            return _signed(1, 0, 0), 0.42
        case 10:
            # This ratio of waist to tip makes each kite flat.
            waist = (1 - math.cos(math.pi / 5)) / (1 + math.cos(math.pi / 5))
            rings = [_circle(5, 0.86, waist), _circle(5, 0.86, -waist, 0.5)]
            return np.vstack([*rings, [(0, 0, 1), (0, 0, -1)]]), 0.4
        case 12:
            return np.vstack([_signed(1, 1, 1), _signed(0, 1 / PHI, PHI)]), 0.44
        case 20:
            return _signed(0, 1, PHI), 0.35
    if sides < 20:
        return _bevelled(max(sides, 5), 0.6, 0.24), 0.48
    bands = [(0.66, 0.75, 0), (0.92, 0.39, 0.5), (1, 0, 0), (0.92, -0.39, 0.5), (0.66, -0.75, 0)]
    return np.vstack([_circle(10 if sides == 100 else 8, *band) for band in bands]), 0.42


def _hull(corners: np.ndarray) -> tuple[list[list[int]], np.ndarray]:
    """The faces of a convex solid round the origin, corners in order, and their normals."""
    # Every face has a corner whose two neighbours are among its nearest, which bounds the search.
    nearest = np.linalg.norm(corners[:, None] - corners, axis=2).argsort(axis=1)[:, 1:13]
    pairs = np.array(list(combinations(range(nearest.shape[1]), 2)))
    a = np.repeat(corners, len(pairs), axis=0)
    b, c = (corners[nearest[:, pairs[:, side]].ravel()] for side in (0, 1))
    normals = np.cross(b - a, c - a)
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    normals *= np.sign((normals * a).sum(1, keepdims=True)) / np.maximum(lengths, 1e-9)
    heights = normals @ corners.T - (normals * a).sum(1, keepdims=True)
    outer = (heights.max(1) < 1e-6) & (np.linalg.norm(normals, axis=1) > 0.5)
    found = {
        tuple(np.flatnonzero(row > -1e-6).tolist()): normal
        for row, normal in zip(heights[outer], normals[outer], strict=True)
    }
    faces = []
    for members, normal in found.items():
        spokes = corners[list(members)] - corners[list(members)].mean(0)
        angles = np.arctan2(spokes @ np.cross(normal, spokes[0]), spokes @ spokes[0])
        faces.append([members[i] for i in angles.argsort()])
    return faces, np.array(list(found.values()))


@lru_cache(maxsize=32)
def solid(sides: int) -> Solid:
    corners, lettering = _corners(sides)
    faces, normals = _hull(corners)
    front = int(normals[:, 2].argmax())
    if normals[front, 2] < 0.999:
        spokes = corners[faces[front]] - corners[faces[front]].mean(0)
        up = spokes[np.linalg.norm(spokes, axis=1).argmax()]
        down = -up / np.linalg.norm(up)
        turn = np.array([np.cross(down, normals[front]), down, normals[front]])
        corners, normals = corners @ turn.T, normals @ turn.T
    low, high = corners.min(0), corners.max(0)
    corners = (corners - (low + high) / 2 * (1, 1, 0)) / ((high - low)[:2].max() / 2)
    if sides in (0, 6):
        corners = corners * 0.9
    middle = 0.5 + float(corners[faces[front], 1].mean()) * 0.46
    return Solid(corners, faces, normals, middle, lettering)
