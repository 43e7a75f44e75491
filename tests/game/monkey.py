"""Random clicks, keys, resizes and focus changes. `python -m tests.game.monkey EVENTS SEED`."""

import os
import random
import sys
from collections import Counter
from tempfile import TemporaryDirectory

import pygame

from game import routes
from levels.folders import HOME_VARIABLE
from tests.game.player import Player

KEYS = [*"abcdefghijklmnopqrstuvwxyz0123456789=-", "f1", "f5", "page up", "page down", "backspace"]
KEYS += ["return", "space", "tab", "up", "down", "left", "right"] * 3 + ["escape"]
SIZES = [(960, 540), (1280, 720), (1000, 900), (1500, 560)]
SPELL = 250
"""Events before Escape must lead back to the title screen, or to a game's menu."""


def rampage(events, seed):
    """Returns how many events each scene took."""
    chance, player, visits = random.Random(seed), Player(SIZES[0]), Counter()
    for count in range(events):
        if not player.app.scenes:
            routes.title(player.app)
            player.wait()
        visits[type(player.scene).__name__] += 1
        _one(chance, player)
        if count % SPELL == SPELL - 1:
            _way_out(player)
    player.app.quit()
    player.app.archive.finish()
    return visits


def _one(chance, player):
    width, height = player.app.surface.size
    spots = [rect.center for _, rect in player.app.ui.spots()]

    def anywhere():
        return chance.randrange(width), chance.randrange(height)

    def spot():
        return chance.choice(spots) if spots else anywhere()

    def wheel():
        way = chance.choice((-1, 1))
        player.post(pygame.MOUSEWHEEL, x=0, y=way, precise_x=0.0, precise_y=float(way))

    def resize():
        player.app.offscreen = pygame.Surface(chance.choice(SIZES))

    gestures = {
        lambda: player.click(spot()): 32,
        lambda: player.click(spot(), chance.randint(1, 3)): 6,
        lambda: player.click(anywhere(), chance.randint(1, 3)): 8,
        lambda: player.drag(anywhere(), anywhere(), chance.randint(1, 3)): 5,
        lambda: player.hover(spot()): 5,
        lambda: player.press(
            chance.choice(["", "", "", "shift+", "alt+"]) + chance.choice(KEYS)
        ): 28,
        lambda: player.type(chance.choice(["7", "Þ", "../x", "d6", "{}", "名", "\t"])): 3,
        lambda: player.wait(chance.choice((0.25, 3))): 8,
        lambda: player.post(chance.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWRESTORED))): 1,
        wheel: 4,
        resize: 0.3,
    }
    chance.choices(list(gestures), list(gestures.values()))[0]()


def _way_out(player):
    for _ in range(40):
        if not player.app.scenes or player.at("Title"):
            return
        player.wait()
        player.click("title screen") if "title screen" in player.ids() else player.press("escape")
    raise AssertionError(f"a dead end at {type(player.scene).__name__}")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(
            {HOME_VARIABLE: home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        )
        print(dict(rampage(int(sys.argv[1]), int(sys.argv[2])).most_common()))
