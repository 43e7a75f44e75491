"""Settings, rebinding, and what happens when files or the game itself go wrong."""

import errno
import os

import pygame
import pytest

from components.motion import Burn, Helm
from game import keys, theme
from game.crash import report_crash
from game.settings import Settings, load_settings
from levels.folders import user_folder
from levels.records import REPLAY, read_record
from systems import orbit
from systems.replay import first_difference
from tests.game.player import Player, fighting


@pytest.fixture(autouse=True)
def defaults():
    yield
    keys.bind({})
    theme.use_palette("standard")


def test_settings_are_remembered_and_take_effect():
    player = Player()
    player.click("settings")
    for id in ("pace:2.0", "palette:red-green", "pause_each_round:True", "interface:0.75"):
        player.click(id)
    player = fighting()
    assert player.app.ui.scale == 0.75
    _, green, blue = theme.shown(theme.GOOD)
    assert blue > green and theme.shown(theme.BAD) == theme.BAD
    player.press("space")
    player.wait(10, 40)
    assert player.scene.battle.world.tick == pytest.approx(10, abs=1)
    player.wait(15, 60)
    assert player.scene.battle.world.tick == 20 and player.scene.clock.paused


def test_a_rebound_key_swaps_with_the_command_that_had_it():
    player = fighting()
    player.press("h")
    player.click("key:pause")
    player.press("x", "escape")
    player = fighting()
    assert (keys.command_for("x"), keys.command_for("space")) == ("pause", "coast")
    player.press("x")
    assert not player.scene.clock.paused


def test_every_command_has_a_key_of_its_own():
    assert len({command.key for command in keys.COMMANDS.values()}) == len(keys.COMMANDS)


@pytest.mark.parametrize("text", ["music = 7", "music = [", "\0", "a" * 20_000, "format = 2"])
def test_a_broken_settings_file_is_set_aside_and_explained(text):
    user_folder("").mkdir(parents=True)
    (user_folder("") / "settings.toml").write_text(text)
    settings, problem = load_settings()
    assert settings == Settings() and "settings.toml" in problem
    assert (user_folder("") / "settings.broken.toml").read_text() == text


def test_settings_load_as_windows_saves_them():
    user_folder("").mkdir(parents=True)
    (user_folder("") / "settings.toml").write_bytes(b"\xef\xbb\xbf\r\nmusic = 0.1\r\n\r\n")
    assert load_settings() == (Settings(music=0.1), "")


def test_a_read_only_folder_is_reported_and_play_goes_on(monkeypatch):
    def refuse(*args, **options):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr(os, "mkdir", refuse)
    player = fighting()
    player.press("f5")
    player.app.archive.finish()
    player.wait()
    assert "not saved: Permission denied" in " ".join(player.texts())
    player.app.change_setting("music", 0.0)
    player.wait()
    assert "could not be stored" in " ".join(player.texts())


def test_losing_focus_pauses_and_a_hidden_window_draws_nothing():
    player = fighting()
    player.press("space")
    player.post(pygame.WINDOWFOCUSLOST)
    player.post(pygame.WINDOWMINIMIZED)
    player.app.surface.fill("red")
    player.wait(1, 3)
    assert player.scene.clock.paused and player.app.surface.get_at((640, 360)) == pygame.Color(
        "red"
    )


def test_a_burn_by_keys_alone_and_by_clicks_alone():
    player = fighting()
    world, ship = player.scene.battle.world, player.scene.screen.ship
    player.press("b", "return")
    assert isinstance(world.get(ship, Helm).course, Burn)
    player.click("burn")
    x, y = player.place(ship)
    player.click((x, y - 110))
    assert world.get(ship, Helm).course.y == pytest.approx(-1, abs=0.01)


def test_an_unexpected_error_saves_the_game_and_leaves_a_report_that_reproduces_it(monkeypatch):
    move = orbit.move

    def faulty(world):
        move(world)
        return 1 / (world.tick != 27)

    monkeypatch.setattr(orbit, "move", faulty)
    player = fighting(speed=100)
    player.press("space")
    with pytest.raises(ZeroDivisionError) as raised:
        player.app.run()
    told = report_crash(player.app, raised.value)

    (report,) = user_folder("reports").glob("*.txt")
    assert str(report) in told and str(user_folder("saves")) in told
    with pytest.raises(ZeroDivisionError):
        first_difference(read_record(report.with_suffix(REPLAY)))
    (save,) = player.app.archive.paths("saves")
    assert read_record(save).tick == 20 and first_difference(read_record(save)) is None
