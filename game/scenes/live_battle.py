"""The computer against itself behind the menus, joined when the chase is at its height."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

import pygame

from components.scenario import Level
from game.app import App
from game.battle.clock import Clock
from game.battle.scenery import rehearse
from game.battle.screen import Screen
from game.ui.interface import Interface
from levels.loader import load_level
from systems.frames import Projector
from systems.match import Match

FIRST_LEVEL = "into-the-sun"
SKIPPED_ROUNDS = 11
STEPS_A_SECOND = 60
TICKS_A_STEP = 20
DAWN_SECONDS = 0.4


class LiveBattle:
    """Each battle is made ready a little every frame, so that no menu waits for one."""

    def __init__(self, app: App) -> None:
        self.app, self._seed, self._dawn = app, 0, 0.0
        self._showing: tuple[Match, Projector, Screen, Clock] | None = None
        self._next: tuple[Match, Projector, Screen, Clock] | None = None
        self._work = self._prepare(TICKS_A_STEP)

    @cached_property
    def level(self) -> Level:
        return load_level(FIRST_LEVEL)

    def update(self, dt: float) -> None:
        still = self.app.settings.reduced_motion
        for _ in range(round(dt * STEPS_A_SECOND)):
            next(self._work, None)
        if self._next and (self._showing is None or _is_over(self._showing[0])):
            self._showing, self._next, self._work = self._next, None, self._prepare(1)
        if self._showing is None:
            return
        self._dawn = 1.0 if still else self._dawn + dt / DAWN_SECONDS
        if not still:
            match, projector, screen, clock = self._showing
            for _ in clock.ticks(dt):
                match.tick()
                events = match.battle.take_events()
                screen.show(projector.after(events), events)
            screen.update(dt, clock.rate, clock.alpha)

    def draw(self, ui: Interface, stage: pygame.Rect) -> None:
        if self._showing is None:
            ui.surface.fill((0, 0, 0))
            return
        self._showing[2].draw_scenery(ui, stage)
        if self._dawn < 1:
            ui.surface.fill([round(255 * self._dawn)] * 3, special_flags=pygame.BLEND_RGB_MULT)

    def _prepare(self, ticks_a_step: int) -> Iterator[None]:
        self._seed += 1
        yield
        level = self.level
        yield
        match = Match(level, ("captain", "captain"), self._seed)
        battle, book = match.battle, match.battle.book
        while battle.world.round <= SKIPPED_ROUNDS and not battle.result:
            if battle.world.tick % ticks_a_step == 0:
                yield
            match.tick()
        battle.take_events()
        projector = Projector(battle, None)
        screen = Screen(self.app, level, projector.frame(), level.sides[0].id)
        screen.muted = True
        yield from rehearse(screen.backdrop, screen.theatre)
        clock = Clock(book.seconds_per_round / book.ticks_per_round, paused=False)
        self._next = match, projector, screen, clock


def _is_over(match: Match) -> bool:
    return match.battle.world.moment > match.battle.book.ticks_per_round * 1.5


@lru_cache(maxsize=1)
def live_battle(app: App) -> LiveBattle:
    return LiveBattle(app)
