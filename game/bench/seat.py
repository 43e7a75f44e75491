"""Plays the game through its event queue, timing every frame."""

import os
from collections.abc import Iterator
from time import thread_time

import pygame

from components.record import Table
from game import routes
from game.app import FRAME_RATE, App
from game.battle.session import Session
from game.scenes.combat import Combat
from levels.loader import load_level

SIZE = (1920, 1080)


class Seat:
    def __init__(self) -> None:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        self.app = App(SIZE)
        self.costs: list[float] = []
        """Milliseconds of this thread's time for each frame."""

    def wait(self, frames: int = 1, seconds_each: float = 1 / FRAME_RATE) -> None:
        for _ in range(frames):
            started = thread_time()
            self.app.frame(seconds_each)
            self.costs.append(1000 * (thread_time() - started))

    def post(self, kind: int, **fields: object) -> None:
        pygame.event.post(pygame.Event(kind, fields))

    def key(self, kind: int, name: str) -> None:
        self.post(kind, key=pygame.key.key_code(name), scancode=0, mod=0)

    def press(self, *names: str) -> None:
        for name in names:
            self.key(pygame.KEYDOWN, name)
            self.key(pygame.KEYUP, name)
            self.wait()

    def point(self, at: tuple[int, int]) -> None:
        self.post(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))

    def click(self, at: tuple[int, int]) -> None:
        self.post(pygame.MOUSEBUTTONDOWN, pos=at, button=pygame.BUTTON_LEFT)
        self.post(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_LEFT)
        self.wait()

    def fight(self, level: str, seed: int = 0) -> Combat:
        """Take the first side, hand its ships to their crews, select one and let time run."""
        table = Table(players=("human", "captain"))
        routes.fight(self.app, Session.begin(load_level(level), table, seed))
        self.wait()
        self.press("0", "c", "1", "space")
        combat = self.app.scenes[-1]
        assert isinstance(combat, Combat)
        self.costs.clear()
        return combat

    def play_out(self, combat: Combat, seconds_each: float = 1 / FRAME_RATE) -> Iterator[int]:
        """Yields the number of each frame after it is drawn, until the battle is decided."""
        number = 0
        while not combat.battle.result:
            self.wait(1, seconds_each)
            yield number
            number += 1

    def close(self) -> None:
        self.app.quit()
        self.app.speaker.close()
        self.app.archive.finish()
