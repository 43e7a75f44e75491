"""Predicts where ships will fly, a slice of the work each frame."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from components.motion import Course, Engine, Helm, MatchWith, Motion
from game.battle.strokes import Points
from systems.geometry import distance
from systems.orbit import Flight
from systems.view import View

STEPS_PER_FRAME = 60
CHASE_ROUNDS = 4
DRIFT = 1.0
"""A path that the ship has strayed from by this many units is worked out again."""


@dataclass(slots=True)
class Path:
    """`motions[i]` is the ship at tick `tick + i`."""

    tick: int
    plan: tuple[object, ...]
    motions: list[Motion] = field(default_factory=list)
    places: Points = field(default_factory=lambda: np.zeros(0, complex))
    doomed: bool = False
    nearest: tuple[int, float] | None = None
    """The index and distance of the closest approach to the ship's object."""


class Predictor:
    def __init__(self) -> None:
        self.paths: dict[int, Path] = {}
        self._work: Iterator[None] | None = None
        self._turn = 0

    def update(
        self, view: View, wanted: dict[int, tuple[Course | None, int | None]], until: int
    ) -> None:
        """`wanted` gives each ship a course to try instead of its own, and an object to near."""
        if self.paths.keys() - wanted.keys():
            self.paths = {ship: path for ship, path in self.paths.items() if ship in wanted}
        if self._work is None and wanted:
            self._turn += 1
            ship = list(wanted)[self._turn % len(wanted)]
            course, target = wanted[ship]
            helm, engine = view.find(ship, Helm), view.find(ship, Engine)
            plan = (course or (helm and helm.course), engine, target, until)
            if not self._holds(view, ship, plan):
                self._work = self._predict(view, ship, course, target, until, plan)
        if self._work is not None and next(self._work, self) is self:
            self._work = None

    def _holds(self, view: View, ship: int, plan: tuple[object, ...]) -> bool:
        path = self.paths.get(ship)
        if path is None or path.plan != plan:
            return False
        index = view.tick - path.tick
        return index < min(len(path.motions), view.ticks_per_round) and (
            distance(path.motions[index], view.get(ship, Motion)) < DRIFT
        )

    def _predict(
        self,
        view: View,
        ship: int,
        course: Course | None,
        target: int | None,
        until: int,
        plan: tuple[object, ...],
    ) -> Iterator[None]:
        target = target if target is not None and view.has(target, Motion) else None
        flight, engine = Flight(view, [ship, target or ship]), view.find(ship, Engine)
        if course is not None and engine is not None:
            flight.helms[ship] = (course, engine.thrust)
        flown = flight.helms.get(ship, (None,))[0]
        if isinstance(flown, MatchWith) and flown.target in view.enemies(ship):
            # An enemy's orders are secret, so it is taken to coast, which soon stops being true.
            until = min(until, view.tick + CHASE_ROUNDS * view.ticks_per_round)
        path = Path(view.tick, plan, [flight.motions[ship]])
        for index, motion in enumerate(flight.path(ship, until - view.tick), start=1):
            path.motions.append(motion)
            if target is not None:
                gap = distance(motion, flight.motions[target])
                if path.nearest is None or gap < path.nearest[1] - DRIFT:
                    path.nearest = (index, gap)
            if index % STEPS_PER_FRAME == 0:
                yield
        path.places = np.array([complex(motion.x, motion.y) for motion in path.motions])
        path.doomed = flight.is_doomed(ship)
        self.paths[ship] = path
