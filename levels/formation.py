"""Where a skirmish puts things: in formation, in orbit and clear of each other."""

from collections.abc import Iterator
from itertools import count
from math import cos, dist, sin, sqrt
from typing import TypeVar

from msgspec.structs import replace

from components.motion import Point
from components.scenario import Body, Level, Placement
from levels.missions import presets
from systems.books import book_named
from systems.data import skies
from systems.geometry import length, turned, unit

Piece = TypeVar("Piece", bound=Placement | Body)

FARTHEST = 20_000.0
FASTEST = 1_000.0
_GOLDEN_ANGLE = 2.39996


def orbital_velocity(sky: str, at: Point) -> Point:
    """That of a circular orbit about the sky's stars, which is none where nothing pulls."""
    radius = max(1.0, length(*at))
    speed = sqrt(sum(light.gm for light in skies()[sky].lights) / radius)
    return -at[1] / radius * speed, at[0] / radius * speed


def moved(piece: Piece, sky: str, to: Point) -> Piece:
    """It keeps whatever speed it had over that of an orbit."""
    x, y = (float(round(min(FARTHEST, max(-FARTHEST, v)))) for v in to)
    was, now = orbital_velocity(sky, piece.position), orbital_velocity(sky, (x, y))
    vx, vy = (round(v - a + b, 2) + 0.0 for v, a, b in zip(piece.velocity, was, now, strict=True))
    if length(vx, vy) >= FASTEST or length(*was) >= FASTEST / 2:
        # So deep in a star that the old speed means nothing.
        vx, vy = now if length(*now) < FASTEST / 2 else (0.0, 0.0)
    return replace(piece, position=(x, y), velocity=(vx, vy))


def in_orbit(piece: Piece, sky: str, at: Point) -> Piece:
    return moved(replace(piece, position=at, velocity=orbital_velocity(sky, at)), sky, at)


def home(sky: str) -> Point:
    """The middle of a new battlefield."""
    return 0.0, -presets().orbit * any(light.gm for light in skies()[sky].lights)


def middle(level: Level) -> Point:
    (ax, ay), (bx, by) = _station(level, 0), _station(level, 1)
    return (ax + bx) / 2, (ay + by) / 2


def berth(level: Level, side: int) -> Point:
    """The first free place in a wedge behind the side's flagship."""
    (x, y), (ex, ey) = _station(level, side), _station(level, 1 - side)
    ahead, room = unit(ex - x, ey - y) if (x, y) != (ex, ey) else (1.0, 0.0), presets().spacing
    places = ((x + dx, y + dy) for dx, dy in (turned(slot, ahead) for slot in _wedge()))
    return next(at for at in places if _is_clear(level, at, room * 0.6, bodies=False))


def clearing(level: Level, radius: float) -> Point:
    """The free place for a body that is nearest to the middle of the battle."""
    (x, y), room = middle(level), presets().spacing
    spiral = ((room * sqrt(n) / 2, n * _GOLDEN_ANGLE) for n in count())
    places = ((x + far * cos(turn), y + far * sin(turn)) for far, turn in spiral)
    return next(at for at in places if _is_clear(level, at, radius + room / 2, bodies=True))


def lined_up(level: Level, band: str = "") -> Level:
    """Both fleets face to face, in `band` or at the usual gap, with the bodies carried along."""
    (x, y), (hx, hy), sides = middle(level), home(level.sky), []
    for index, side in enumerate(level.sides):
        (sx, sy), way = _start(level, index, band), 1 - 2 * index
        ships = tuple(
            in_orbit(ship, level.sky, (sx + dx * way, sy + dy))
            for ship, (dx, dy) in zip(side.ships, _wedge(), strict=False)
        )
        sides.append(replace(side, ships=ships))
    bodies = tuple(
        in_orbit(body, level.sky, (body.position[0] + hx - x, body.position[1] + hy - y))
        for body in level.bodies
    )
    return replace(level, sides=tuple(sides), bodies=bodies)


def beyond(level: Level, side: int, far: float) -> Point:
    """The place that a side reaches by running straight from its enemy."""
    (x, y), (ex, ey) = _station(level, side), _station(level, 1 - side)
    dx, dy = unit(x - ex, y - ey)
    return x + dx * far, y + dy * far


def _start(level: Level, side: int, band: str = "") -> Point:
    bands = book_named(level.book).bands
    radius = next((one.radius for one in bands if one.name == band), bands[-1].radius)
    (x, y), gap = home(level.sky), presets().gap * radius
    return x + gap * (side - 0.5), y


def _station(level: Level, side: int) -> Point:
    ships = level.sides[side].ships
    return ships[0].position if ships else _start(level, side)


def _wedge() -> Iterator[Point]:
    room = presets().spacing
    for index in count():
        rank, file = divmod(index, presets().abreast)
        wing = (file + 1) // 2
        yield -room * (rank + wing * presets().sweep), room * wing * (-1) ** file


def _is_clear(level: Level, at: Point, room: float, *, bodies: bool) -> bool:
    radii = {one.name: one.radius for one in book_named(level.book).catalogue.fixtures}
    taken = [
        *((ship.position, 0.0) for side in level.sides for ship in side.ships),
        *((light.position, light.deadly) for light in skies()[level.sky].lights if light.deadly),
        *((body.position, body.radius or radii[body.kind]) for body in level.bodies if bodies),
    ]
    return all(dist(at, place) >= room + radius for place, radius in taken)
