"""Everything can be done with no mouse."""

import pytest

from game.keys import COMMANDS
from levels.loader import SIGNATURES
from tests.game.player import Player, fighting
from tests.game.screens import deeper, menus

BY_OTHER_KEYS = {"menu": "escape", "speed": "faster", "ship": "next ship", "throw": "why"}


def focus(player, id):
    for _ in player.ids():
        if player.app.ui.focus == id:
            return
        player.press("tab")
    assert player.app.ui.focus == id


def test_a_game_from_the_title_to_its_replay():
    player = Player((960, 540))
    player.press("return")
    focus(player, "side:patrol")
    player.press("return")
    focus(player, "start")
    player.press("return", "return", "n", "alt+q", "down", "return", "shift+e", "c")
    player.press("=", "=", "=", "=", "space")
    assert player.scene.screen.side == "patrol"
    player.until(lambda: player.at("Debrief"))
    player.wait()
    focus(player, "replay")
    player.press("return")
    assert player.at("Playback")
    player.press("escape", "escape")
    assert player.at("Title")


@pytest.mark.parametrize("level", [*SIGNATURES, "heavy-metal", "all-hands-home"])
def test_every_button_of_a_battle_has_a_key(level):
    for players in (("human", "captain"), ("captain", "human")):
        player = fighting(level, players, size=(640, 360))
        bridge = player.scene.screen.bridge
        for ship in bridge.ships():
            keys = bridge.hotkeys(ship)
            assert set(keys) == set(bridge.offers(ship)) and len(set(keys.values())) == len(keys)
        pressed = {spot.id.partition(":")[0] for spot, _ in player.app.ui.spots() if spot.press}
        assert pressed - {"action", "unfold", *COMMANDS, *BY_OTHER_KEYS} == set()


def test_an_action_has_the_same_key_on_either_side():
    pirate, patrol = (
        (screen := fighting(players=players).scene.screen).bridge.hotkeys(screen.ship)
        for players in (("human", "captain"), ("captain", "human"))
    )
    assert pirate.keys() != patrol.keys()
    assert all(patrol[action] == key for action, key in pirate.items() if action in patrol)


@pytest.mark.parametrize("walk", [menus, deeper])
def test_escape_leads_back_from_every_screen(walk):
    for name, player in walk((640, 360), lambda player: None):
        if ", " in name or name == "title":
            before = list(player.app.scenes), player.app.ui.focus
            player.press("escape")
            assert (player.app.scenes, player.app.ui.focus) != before, name
