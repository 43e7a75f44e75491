"""A walk through every screen, for the tests of layout."""

import itertools

import pygame

from game import routes
from levels.loader import SIGNATURES
from tests.game.player import Player, fighting


def menus(size, prepare):
    """Every button on the title screen, and then one more step in where there is one."""
    player = Player(size)
    prepare(player)
    yield "title", player
    for id in [id for id in player.ids() if id != "quit"]:
        routes.title(player.app)
        player.wait(0.3)
        player.click(id)
        player.wait(0.3)
        yield id, player
        player.press("return")
        player.wait(3)
        if player.app.scenes:
            yield f"{id}, then Enter", player


DEEPER = (
    ("learn", "Codex"),
    ("learn", "Odds lab"),
    ("learn", "Game master's table"),
    ("learn", "Game master's table", "return"),
    ("hotseat", "start", "begin"),
    ("hotseat", "start", "begin", "plan"),
    ("settings", "keys"),
)


def deeper(size, prepare):
    player = Player(size)
    prepare(player)
    for path in DEEPER:
        routes.title(player.app)
        for step in path:
            player.wait(0.3, 2)
            player.press(step) if step == "return" else player.click(step)
        player.wait(0.3, 2)
        yield ", ".join(path), player


def battles(size, prepare, levels=SIGNATURES):
    for level in levels:
        player = fighting(level, size=size)
        prepare(player)
        combat = player.scene
        yield f"{level} opening", player
        player.press("0", "c", "1")
        for _ in range(3):
            for _ in range(
                combat.battle.book.ticks_per_round * (combat.session.level.length or 9) // 4
            ):
                combat.step()
            player.wait(0.6, 2)
            if combat.ending:
                break
            yield f"{level} round {combat.battle.world.round}", player
        for keys in () if combat.ending else (("alt+w",), ("l",), ("h",), ("f2",), ("escape",)):
            player.press(*keys)
            yield f"{level} after {keys[0]}", player
            player.press("escape")
        while not combat.battle.result:
            combat.step()
        player.wait(0.6, 2)
        yield f"{level} ending", player
        player.press("return")
        player.wait(0.3)
        yield f"{level} debrief", player
        player.click("replay")
        player.press("r", "r", "space")
        yield f"{level} replay", player


def faults(player):
    """Text that is cut short, outside its panel or the window, or on top of other text."""
    ui, found, seen = player.app.ui, [], []
    window = ui.surface.get_rect()
    for index, panel in enumerate(ui.shown):
        if not panel.solid:
            # Notices and banners come and go over the rest.
            found += [f"cut short: {text}" for text in panel.canvas.cut]
            continue
        covers = [later.rect for later in ui.shown[index + 1 :] if later.solid]
        found += [f"cut short: {text}" for text in panel.canvas.cut]
        for text, rect in panel.canvas.texts:
            place = rect.move(panel.rect.topleft)
            if not (panel.rect.inflate(2, 2).contains(place) and window.contains(place)):
                found.append(f"clipped: {text}")
            if place.collidelist(covers) < 0:
                seen.append((text, pygame.Rect(place).inflate(-2, -2)))
    pairs = itertools.combinations(seen, 2)
    return found + [f"{a} overlaps {b}" for (a, one), (b, other) in pairs if one.colliderect(other)]
