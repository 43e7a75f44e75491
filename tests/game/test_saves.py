"""Saves, replays and the debrief, as a player meets them."""

import errno
import os

import pytest

from game import routes
from game.archive import bests
from levels.folders import user_folder
from levels.records import SAVE, read_record
from systems import codec
from systems.replay import first_difference
from tests.game.player import Player, fighting


def run_to(player, tick):
    player.press("space")
    player.until(lambda: player.scene.battle.world.tick >= tick)
    player.press("space")


def test_quitting_keeps_the_game_and_continue_resumes_it():
    player = fighting(speed=16)
    run_to(player, 47)
    player.click("action:missiles")
    left = codec.digest(player.scene.battle.snapshot())
    log = player.scene.screen.chronicle.events
    player.app.quit()
    player.app.archive.finish()

    player = Player()
    player.click("continue")
    assert codec.digest(player.scene.battle.snapshot()) == left
    assert player.scene.screen.chronicle.events == log


def test_going_back_to_an_earlier_save_keeps_the_later_one():
    player = fighting(speed=16)
    player.press("f5")
    (early,) = player.app.archive.paths("saves")
    run_to(player, 25)
    reached = player.scene.battle.world.tick
    routes.resume(player.app, early)
    player.app.quit()
    assert reached in [read_record(path).tick for path in player.app.archive.paths("saves")]


def test_a_save_name_is_only_a_name():
    player = fighting()
    player.press("escape")
    player.click("save name")
    player.type("../Þ/<b>con")
    player.press("return")
    (path,) = player.app.archive.paths("saves")
    record = read_record(path)
    assert record.name == "../Þ/<b>con" and record.thumbnail.startswith(b"\xff\xd8")
    assert path.parent == user_folder("saves")


def test_sealed_orders_are_still_sealed_after_loading():
    player = fighting(players=("human", "human"), mode="sealed")
    player.press("return")
    player.click("action:missiles")
    player.press("return")
    routes.title(player.app)
    assert player.app.archive.paths("replays") == []
    player.wait()
    player.click("continue")
    player.wait()
    assert player.at("Handover") and player.scene.session.planner == "patrol"
    player.press("space")
    assert any(
        e.cue and e.rule.startswith("sun.") for e in player.scene.screen.chronicle.events[-30:]
    )


def test_a_full_disk_is_reported_and_loses_nothing(monkeypatch):
    player = fighting(speed=16)
    player.press("f5")
    (path,) = player.app.archive.paths("saves")
    kept = path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    run_to(player, 5)
    player.press("f5")
    player.app.archive.finish()
    player.wait()
    assert "not saved: No space left" in " ".join(player.texts())
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == kept


def test_a_broken_save_is_explained_and_hides_no_other():
    player = fighting()
    player.press("f5")
    (good,) = player.app.archive.paths("saves")
    broken = good.with_name(f"broken{SAVE}")
    broken.write_bytes(good.read_bytes()[:200])
    player = Player()
    assert "continue" in player.ids()
    player.click("saves")
    assert f"broken{SAVE}: cut short" in " ".join(player.texts())
    assert broken.stat().st_size == 200


@pytest.fixture
def finished():
    player = fighting(speed=100, size=(960, 540))
    player.press("0", "c", "space")
    player.until(lambda: player.at("Debrief"))
    player.wait()
    return player


def test_a_finished_game_leaves_a_replay_and_a_best_result(finished):
    (path,) = finished.app.archive.paths("replays")
    record = read_record(path)
    assert first_difference(record) is None
    assert bests() == {"Into the Sun": {"pirates": record.result}}
    assert finished.app.archive.paths("saves") == []


def test_a_big_moment_links_into_the_replay_which_can_be_scrubbed_and_taken_over(finished):
    moment = finished.scene.report.moments[0]
    finished.click("moment:0")
    playback = finished.scene
    assert moment.tick - 5 <= playback.screen.frame.tick <= moment.tick
    finished.press("space", "q", "q")
    assert playback.screen.frame.tick % 20 == 0
    opening = playback.screen.frame.tick
    finished.press("e", "e", "w")
    assert playback.screen.frame.tick == opening + 1

    rect = finished.app.ui.find("scrubber")[1]
    finished.click((rect.left + rect.width // 10, rect.centery))
    everything = set(playback.screen.theatre.actors)
    finished.click("view:patrol")
    assert set(playback.screen.theatre.actors) < everything

    round = playback.screen.frame.round
    finished.click("take over:patrol")
    session = finished.scene.session
    assert session.humans == ["patrol"] and session.battle.world.round == round
    for _ in range(45):
        session.tick()
    assert first_difference(session.record()) is None
