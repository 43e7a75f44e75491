"""The map of a lesson: it plays a take, hurrying through whatever is dull."""

import math

from components.demo import Take
from components.events import Event
from components.scenario import Level
from game.app import App
from game.battle.clock import Clock
from game.battle.director import NEARBY, Director
from game.battle.overlays import range_note
from game.battle.screen import Screen
from game.battle.theatre import Actor

LEAD_IN = 0.9
"""Seconds for taking in the odds before anything happens."""
ROUND_SECONDS = 3.5
LONGEST_SECONDS = 12.0
HURRY = 3.0
LETTER, CLEARANCE = 6, 70


class WideDirector(Director):
    """Also keeps in view the contacts, mines and rocks that a lesson may be about."""

    def _subjects(self, focus: int | None) -> list[Actor]:
        ships = super()._subjects(focus)
        return ships + [
            actor
            for actor in self.theatre.actors.values()
            if actor.blip.identity.kind != "anchor" and actor.blip.identity.kind != "light"
            if any(math.hypot(actor.x - s.x, actor.y - s.y) < NEARBY * 0.6 for s in ships)
        ]


class Stage(Screen):
    def __init__(self, app: App, level: Level, take: Take) -> None:
        super().__init__(app, level, take.opening, "")
        self.director = WideDirector(self.theatre)
        self.camera = self.director.camera
        self.aimed_at: int | None = None
        self.clock = Clock(self.book.seconds_per_round / self.book.ticks_per_round)
        self.cue(take)

    @property
    def target(self) -> int | None:
        """None while the words on the line to it would cover the ships."""
        ship, target = (self.theatre.actors.get(one or 0) for one in (self.ship, self.aimed_at))
        if ship is None or target is None:
            return None
        length = math.hypot(ship.x - target.x, ship.y - target.y) * self.camera.zoom
        words = LETTER * len(range_note(ship, target, self.book.bands)) + CLEARANCE
        return self.aimed_at if length > words * self.director.scale else None

    @property
    def finished(self) -> bool:
        return self.shown == len(self.take.ticks)

    def cue(self, take: Take) -> None:
        """Go on to a take that begins where the last one ended."""
        self.take, self.shown, self.wait = take, 0, LEAD_IN
        self.show(take.opening, ())

    def has_shown(self, event: Event) -> bool:
        return self.finished or event.tick < self.frame.tick

    def skip(self) -> None:
        """Be at the end of the take, with nothing still flying."""
        self.chronicle.add(e for _, events in self.take.ticks[self.shown :] for e in events)
        self.shown = len(self.take.ticks)
        self.show(self.take.closing, ())
        self.theatre.departed.clear()
        for actor in self.theatre.actors.values():
            actor.heading = actor.aim

    def play(self, dt: float) -> None:
        self.wait -= dt
        clock = self.clock
        clock.paused, clock.speed = self.finished or self.wait > 0, self._speed()
        for _ in clock.ticks(dt, lambda: not self.finished):
            self.shown += 1
            self.show(*self.take.ticks[self.shown - 1])
        self.update(dt, min(clock.rate, 1.0), clock.alpha)

    def _speed(self) -> float:
        rounds = len(self.take.ticks) / self.book.ticks_per_round
        seconds = min(LONGEST_SECONDS, ROUND_SECONDS * math.sqrt(rounds)) or 1.0
        speed = max(1.5, rounds * self.book.seconds_per_round / seconds)
        near = self.take.ticks[max(0, self.shown - 4) : self.shown + 1]
        busy = any(events for _, events in near) or any(
            blip.throttle > 0.05 or blip.sheet.bound_for for blip in self.frame.blips
        )
        return speed if busy else speed * HURRY
