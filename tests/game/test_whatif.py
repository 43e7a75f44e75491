"""What if?, through real input."""

from msgspec.structs import replace

from components.edits import Move
from components.record import Table
from game import routes
from levels.loader import load_level
from systems.match import Match
from systems.recorder import Recorder
from tests.game.player import Player

PLAYERS = ("captain", "captain")


def played(level, ticks=10_000, master=False):
    recorder = Recorder(match := Match(load_level(level), PLAYERS, 3))
    match.battle.editable = master
    while not match.battle.result and match.battle.world.tick < ticks:
        if master and match.battle.world.tick == 30:
            assert not match.submit("", Move(match.battle.world.ships()[0], (0.0, 50.0)))
        match.tick()
        recorder.capture()
    return recorder.record(Table(players=PLAYERS, master=master))


def choosing(record, ask=lambda player: player.press("u")):
    player = Player((640, 360), lambda app: routes.watch(app, record))
    ask(player)
    player.until(lambda: not player.scene.surveying, step=0.01)
    return player


def turn_the_result(player):
    chooser = player.scene
    hits = (i for i, one in enumerate(chooser.rolls) if one.event.outcome.success)
    player.click(f"roll:{next(hits)}")
    player.click("face:1")
    player.click("compare")
    player.until(lambda: player.at("Comparison"), step=0.01)
    return player.scene


def test_a_die_is_changed_by_mouse_and_both_games_run_on_one_clock():
    record = played("under-the-guns")
    player = choosing(record, lambda player: player.click("what if"))
    was, now = turn_the_result(player).lanes
    assert was.roll.event.outcome.success != now.roll.event.outcome.success
    assert was.replay.record == record and now.replay.record.result is not None
    player.wait(3, 4)
    assert was.screen.frame.tick == now.screen.frame.tick > was.roll.event.tick
    assert any(text.startswith("FIRST DIFFERENCE") for text in player.texts())
    assert player.texts().count("OUTCOME") == 2
    player.click("go:e")
    assert was.screen.frame.result and now.screen.frame.result


def test_an_opening_die_is_changed_by_keyboard_and_escape_goes_back():
    player = choosing(played("duel", 45))
    player.press("tab", "page up", "page up", "page up", "page up", "return")
    roll = player.scene.roll
    assert roll.place == 0 and "Choose another face first" in player.texts()
    player.press("2" if roll.faces[0].value == 1 else "1", "return", "return")
    player.until(lambda: player.at("Comparison"), step=0.01)
    was, now = player.scene.lanes
    assert was.roll.faces[0] != now.roll.faces[0]
    assert now.replay.record.tick == 45 and "Undecided" in player.texts()
    player.press("escape")
    assert player.at("Chooser")
    player.press("escape")
    assert player.at("Playback")


def test_a_game_masters_edits_are_repeated():
    other = turn_the_result(choosing(played("under-the-guns", 40, master=True))).lanes[1]
    assert [event.tick for event in other.replay.events if event.cue == "moved"] == [30]


def test_a_game_that_cannot_be_reproduced_says_so():
    player = choosing(replace(played("duel", 25), seed=4))
    player.press("down", "return")
    assert any("cannot be played again" in text for text in player.texts())
