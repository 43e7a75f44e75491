"""Moves every body under gravity and thrust. The only module that knows pymunk.

The battle, the predicted paths and the bots all step a `Flight`; there is no other integrator.
"""

from array import array
from collections.abc import Collection, Iterator
from functools import lru_cache
from math import sqrt

import pymunk
from pymunk import batch

from components.motion import (
    Course,
    Deadly,
    Engine,
    Fixed,
    Gravity,
    Helm,
    MatchWith,
    Motion,
    Point,
    Track,
)
from systems.autopilot import thrust_for
from systems.geometry import distance
from systems.view import View
from systems.world import World

SOFTENING = 40.0
"""Inside this distance a pull stops growing, so that nothing is flung out of a star's centre."""

_STATE = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
_STATE_AND_FORCE = _STATE | batch.BodyFields.FORCE
_ENGINE_OFF = (0.0, 0.0)
_CROWD = 16


class Flight:
    """Bodies copied out of a view, which can be stepped without touching the world."""

    def __init__(self, view: View, only: Collection[int] | None = None) -> None:
        self.tick = view.tick
        self.dt = 1 / view.ticks_per_round
        self._pulls = [(star, gravity.gm) for star, gravity in view.each(Gravity)]
        self._deadly = view.each(Deadly)
        self._fixed = {entity: view.get(entity, Motion) for entity, _ in view.each(Fixed)}
        self.motions = dict(view.each(Motion))
        self.helms: dict[int, tuple[Course, float]] = {
            ship: (helm.course, engine.thrust)
            for ship, helm in view.each(Helm)
            if (engine := view.find(ship, Engine)) and engine.thrust > 0
        }
        if only is not None:
            needed = self._needed_for(only)
            self.motions = {key: value for key, value in self.motions.items() if key in needed}

    def step(self) -> None:
        """Advance one tick.

        pymunk moves a body before it accelerates it, so gravity is taken where the body will
        be. With velocities half a tick ahead, that is a second-order leapfrog.
        """
        dt, motions, helms = self.dt, self.motions, self.helms
        pulls = self._gravity(dt)
        state: list[float] = []
        thrusts = []
        for entity, motion in motions.items():
            pull = pulls[entity]
            thrust = _ENGINE_OFF
            if entity in helms:
                course, limit = helms[entity]
                thrust = thrust_for(
                    course, motion, limit, pull, motions, pulls.__getitem__, self.tick, dt
                )
            thrusts.append(thrust)
            state += (
                motion.x, motion.y, motion.vx, motion.vy, pull[0] + thrust[0], pull[1] + thrust[1]
            )  # fmt: skip
        after = iter(_integrate(state, dt))
        self.motions = {
            entity: Motion(x, y, vx, vy, ax, ay)
            for entity, (ax, ay), x, y, vx, vy in zip(
                motions, thrusts, after, after, after, after, strict=True
            )
        }
        self.motions.update(self._fixed)
        self.tick += 1

    def is_doomed(self, entity: int) -> bool:
        """Whether an entity is now inside something deadly."""
        motion, motions = self.motions[entity], self.motions
        return any(distance(motion, motions[body]) < zone.radius for body, zone in self._deadly)

    def path(self, entity: int, ticks: int) -> Iterator[Motion]:
        """Step on, yielding an entity's motion, until the ticks run out or it is doomed."""
        for _ in range(ticks):
            self.step()
            yield self.motions[entity]
            if self.is_doomed(entity):
                return

    def half_kicked(self) -> dict[int, Motion]:
        """Motions whose true velocities, as a level gives them, are put half a tick ahead."""
        half, pulls = self.dt / 2, self._gravity(0.0)
        return {
            key: Motion(m.x, m.y, m.vx + pulls[key][0] * half, m.vy + pulls[key][1] * half)
            for key, m in self.motions.items()
        } | self._fixed

    def _gravity(self, ahead: float) -> dict[int, Point]:
        stars = [
            (star.x + star.vx * ahead, star.y + star.vy * ahead, gm)
            for star, gm in [(self.motions[entity], gm) for entity, gm in self._pulls]
        ]
        pulls, nearest = {}, SOFTENING * SOFTENING
        for entity, motion in self.motions.items():
            x, y = motion.x + motion.vx * ahead, motion.y + motion.vy * ahead
            gx = gy = 0.0
            for sx, sy, gm in stars:
                dx, dy = sx - x, sy - y
                squared = dx * dx + dy * dy
                if squared < nearest:
                    squared = nearest
                strength = gm / (squared * sqrt(squared))
                gx += dx * strength
                gy += dy * strength
            pulls[entity] = (gx, gy)
        return pulls

    def _needed_for(self, entities: Collection[int]) -> set[int]:
        """Those entities, whatever they steer by, and all that pulls or kills."""
        needed = {entity for entity, _ in (*self._pulls, *self._deadly)}
        pending = list(entities)
        while pending:
            entity = pending.pop()
            needed.add(entity)
            course = self.helms[entity][0] if entity in self.helms else None
            if isinstance(course, MatchWith) and course.target not in needed:
                pending.append(course.target)
            elif isinstance(course, Track):
                needed.add(course.anchor)
        return needed


def move(world: World) -> None:
    flight = Flight(world)
    flight.step()
    for entity, motion in flight.motions.items():
        world.put(entity, motion)


def doomed(view: View) -> list[int]:
    """Everything that is inside something deadly, stars and their glows apart."""
    zones = [(view.get(body, Motion), zone.radius) for body, zone in view.each(Deadly)]
    inside = {
        entity
        for entity, motion in view.each(Motion)
        for centre, radius in zones
        if distance(motion, centre) < radius
    }
    return [e for e in sorted(inside) if not (view.has(e, Fixed) or view.has(e, Gravity))]


@lru_cache(maxsize=32)
def _space(bodies: int) -> pymunk.Space:
    """Unit masses with no shapes. Components are the truth: a space remembers nothing."""
    space = pymunk.Space()
    space.solver_mode = pymunk.SolverMode.BASELINE
    space.add(*(pymunk.Body(1, 1) for _ in range(bodies)))
    return space


_given, _taken = batch.Buffer(), batch.Buffer()


def _integrate(state: list[float], dt: float) -> list[float]:
    """From (x, y, vx, vy, fx, fy) of each body to (x, y, vx, vy) a step later."""
    bodies = len(state) // 6
    # A crowd's size changes at every tick, and a space of each size would be slow to build.
    spare = -bodies % _CROWD if bodies > _CROWD else 0
    space, values = _space(bodies + spare), array("d", state + [0.0] * (6 * spare))
    _given.set_float_buf(values)
    batch.set_space_bodies(space, _STATE_AND_FORCE, _given)
    space.step(dt)
    _taken.clear()
    batch.get_space_bodies(space, _STATE, _taken)
    return array("d", bytes(_taken.float_buf()))[: 4 * bodies].tolist()
