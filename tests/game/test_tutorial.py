"""The tutorial can be finished by doing what it says, and the coach speaks when it should."""

import pygame
import pytest

from game.settings import load_settings
from game.tutorial.scene import Tutorial
from levels.tutorial import lessons
from systems.books import BOOK_IDS
from systems.data import remarks_of, rule
from tests.game.player import Player, fighting
from tests.game.screens import faults


def obey(player):
    """Do just what the task points at."""
    scene = player.scene
    task, index = scene.progress.task, scene.progress.index
    if task.order == "Burn":
        player.drag((640, 200), (700, 150), pygame.BUTTON_RIGHT)
    elif task.points in scene.progress.names:
        player.click(scene.progress.names[task.points], pygame.BUTTON_RIGHT)
    elif task.order:
        player.click(task.points, pygame.BUTTON_RIGHT if task.order == "Stand" else 1)
    elif scene.clock.paused:
        player.press("space")
    player.until(lambda: scene.progress.index > index or player.scene is not scene, most=400)
    assert player.scene is scene, f"{task.say!r} went astray"


def test_the_tutorial_is_offered_on_first_start_and_leads_to_a_game():
    player = Player()
    player.click("tutorial")
    for _ in lessons():
        while player.scene.progress.task:
            player.wait(1, 4)
            assert faults(player) == []
            obey(player)
        player.wait()
        player.press("return")
    assert player.at("Setup")
    assert player.app.archive.paths("saves") == player.app.archive.paths("replays") == []


def test_a_lesson_that_goes_astray_starts_again():
    player = Player(start=lambda app: app.start(Tutorial(app, 4)))
    first = player.scene
    player.press("x", "=", "=", "=", "=", "space")
    player.until(lambda: player.scene is not first)
    assert player.scene.number == 4 and player.scene.battle.world.tick == 0


def test_a_hint_is_given_only_the_first_time_and_crews_call_out():
    hint = remarks_of("sun")["sun.salvo.launched"].hint
    for first_time in (True, False):
        player = fighting()
        player.click("action:missiles")
        player.press("space")
        player.wait()
        assert (hint[:40] in " ".join(player.texts())) == first_time
        assert player.scene.coach.call[1] == "Magpie's Due"
        player.app.quit()
    assert load_settings()[0].hinted == ("sun.salvo.launched",)


@pytest.mark.parametrize("book", BOOK_IDS)
def test_remarks_are_for_cues_that_exist(book):
    for key in remarks_of(book):
        rule_id, _, cue = key.rpartition(".")
        assert cue in rule(rule_id).cues
