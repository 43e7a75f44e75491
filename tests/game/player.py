"""Plays the game as a person does: through pygame's event queue, by what is on screen."""

import pygame

from components.record import Table
from game import routes
from game.app import App
from game.battle.session import Session
from levels.loader import load_level

_SCANCODES = {
    "return": "RETURN",
    "page up": "PAGEUP",
    "page down": "PAGEDOWN",
    "-": "MINUS",
    "=": "EQUALS",
}
_MODS = {"shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT, "ctrl": pygame.KMOD_LCTRL}


class Player:
    def __init__(self, size=(1280, 720), start=routes.title):
        self.app = App(size, windowed=False)
        pygame.event.clear()
        start(self.app)
        self.wait(0.3, 1)

    @property
    def scene(self):
        return self.app.scenes[-1]

    def at(self, name):
        return type(self.scene).__name__ == name

    def wait(self, seconds=0.02, frames=1):
        for _ in range(frames):
            self.app.frame(seconds / frames)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    def ids(self):
        return [spot.id for spot, _ in self.app.ui.spots()]

    def texts(self):
        return [text for panel in self.app.ui.shown for text, _ in panel.canvas.texts]

    def place(self, where):
        """A pixel, given as one, as the id of a spot, or as an entity on the map."""
        if isinstance(where, str):
            found = self.app.ui.find(where)
            assert found, f"no {where!r} among {self.ids()}"
            return found[1].centerx, found[1].bottom - min(6, found[1].height // 2)
        if isinstance(where, int):
            actor = self.scene.screen.theatre.actors[where]
            return tuple(map(round, self.scene.screen.camera.to_screen(actor.x, actor.y)))
        return where

    def hover(self, where, seconds=0.5):
        self.post(pygame.MOUSEMOTION, pos=self.place(where), rel=(0, 0), buttons=(0, 0, 0))
        self.wait(seconds, 3)

    def click(self, where, button=pygame.BUTTON_LEFT):
        self.drag(where, where, button)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        start, end = self.place(start), self.place(end)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.post(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(0, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)
        self.wait()

    def press(self, *keys):
        for key in keys:
            *held, name = key.split("+")
            fields = {
                "key": pygame.key.key_code(name),
                "scancode": getattr(pygame, "KSCAN_" + _SCANCODES.get(name, name.upper())),
                "mod": sum(_MODS[mod] for mod in held),
            }
            self.post(pygame.KEYDOWN, **fields)
            self.post(pygame.KEYUP, **fields)
            self.wait()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.wait()

    def until(self, done, step=0.25, most=4000):
        for _ in range(most):
            if done():
                return
            self.wait(step)
        raise AssertionError(f"still at {type(self.scene).__name__}")


def fighting(
    level="into-the-sun", players=("human", "captain"), speed=1, size=(1280, 720), **table
):
    """A player who has just reached the battle screen."""
    session = Session.begin(load_level(level), Table(players=players, **table), 7)
    return Player(size, lambda app: routes.fight(app, session, speed))
