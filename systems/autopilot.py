"""Turns a ship's course into thrust."""

from collections.abc import Callable, Mapping
from math import sqrt

from components.motion import Burn, Course, FlyTo, MatchWith, Motion, Point, Track

BRAKING = 1.2
"""Of a possible 2: approaches plan on 60% of the thrust, and keep the rest for surprises."""
SETTLING = 0.7
RESPONSE = 2.0

_OFF = (0.0, 0.0)


def thrust_for(
    course: Course,
    ship: Motion,
    thrust: float,
    gravity: Point,
    others: Mapping[int, Motion],
    pull_on: Callable[[int], Point],
    tick: int,
    dt: float,
) -> Point:
    """The engine's acceleration this tick. A course whose object is gone becomes a coast."""
    if isinstance(course, MatchWith):
        if course.target not in others:
            return _OFF
        target, (gx, gy) = others[course.target], pull_on(course.target)
        goal = Motion(target.x + course.x, target.y + course.y, target.vx, target.vy)
        return _match(ship, goal, target.ax + gx - gravity[0], target.ay + gy - gravity[1], thrust)
    if isinstance(course, Track):
        anchor, (gx, gy) = others[course.anchor], pull_on(course.anchor)
        x, y = course.points[min(tick - course.start, len(course.points) - 1)]
        # Thrust applied now first shows in the position two ticks on.
        return (
            ((anchor.x + x - ship.x) / dt + 2 * (anchor.vx - ship.vx)) / dt + gx - gravity[0],
            ((anchor.y + y - ship.y) / dt + 2 * (anchor.vy - ship.vy)) / dt + gy - gravity[1],
        )
    if isinstance(course, FlyTo):
        return _match(ship, Motion(course.x, course.y), -gravity[0], -gravity[1], thrust)
    if isinstance(course, Burn) and tick < course.until:
        return course.x * thrust, course.y * thrust
    return _OFF


def _match(ship: Motion, goal: Motion, ax: float, ay: float, thrust: float) -> Point:
    """Close as fast as can still be braked, on top of the (ax, ay) that keeping pace takes."""
    x, y = goal.x - ship.x, goal.y - ship.y
    gap = sqrt(x * x + y * y)
    rate = min(sqrt(BRAKING * thrust / gap), SETTLING) if gap else 0.0
    ax += RESPONSE * (goal.vx + x * rate - ship.vx)
    ay += RESPONSE * (goal.vy + y * rate - ship.vy)
    wanted = sqrt(ax * ax + ay * ay)
    return (ax * thrust / wanted, ay * thrust / wanted) if wanted > thrust else (ax, ay)
