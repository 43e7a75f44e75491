"""Where things are and how they are steered. Distances are in units, time in rounds."""

from typing import ClassVar

from msgspec import Struct

from components.component import Component

Point = tuple[float, float]


class Motion(Component, frozen=True):
    """Position, velocity and the thrust last applied.

    The velocity is half a tick ahead of the position, which makes each step a leapfrog.
    """

    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    ax: float = 0.0
    ay: float = 0.0


class Gravity(Component, frozen=True):
    """Pulls everything else with an acceleration of gm / distance²."""

    gm: float


class Fixed(Component, frozen=True):
    """Stays where it was put."""


class Deadly(Component, frozen=True):
    """Nothing survives within this radius."""

    radius: float


class Engine(Component, frozen=True):
    """The thrust available now, and the undamaged, unboosted thrust to compare it with."""

    thrust: float
    rated: float


class Facing(Component, frozen=True):
    """The unit vector along which a ship points when it is not under way."""

    x: float
    y: float


class Coast(Struct, frozen=True, tag=True):
    """Engines off."""


class Burn(Struct, frozen=True, tag=True):
    """Full thrust along the unit vector (x, y) until a tick, then coast."""

    x: float
    y: float
    until: int


class FlyTo(Struct, frozen=True, tag=True):
    """Fly to a point and hover there."""

    x: float
    y: float


class MatchWith(Struct, frozen=True, tag=True):
    """Match position and velocity with another entity, at an offset from it."""

    target: int
    x: float = 0.0
    y: float = 0.0


class Track(Struct, frozen=True, tag=True):
    """Pass through offsets from an anchor, one a tick, with whatever thrust that takes.

    The first is reached at tick `start` + 2, and the last is held.
    """

    anchor: int
    start: int
    points: tuple[Point, ...]


Course = Coast | Burn | FlyTo | MatchWith | Track


class Helm(Component, frozen=True):
    private: ClassVar[bool] = True

    course: Course
