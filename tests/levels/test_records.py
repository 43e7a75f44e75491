"""Stored games: what they hold, that they resume, and what happens to damaged ones."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from components.events import Rolled
from components.record import Table
from components.rolls import Check, Outcome
from components.ship import Identity
from game.cli import run
from game.narrate import line_of
from game.report import Report
from levels import records
from levels.loader import level_ids, load_level
from levels.records import REPLAY, SAVE, RecordError, read_record, write_record
from systems import codec, data
from systems.books import BOOK_IDS
from systems.debrief import check_luck
from systems.frames import frame_of
from systems.match import Match
from systems.recorder import Recorder, pack, resumed, unpack
from systems.replay import Replay, first_difference

FIXTURES = Path(__file__).parent.parent / "fixtures"
ROOT = Path(__file__).parents[2]


def played(level, players=("captain", "random"), ticks=10**9, recorder=None):
    recorder = recorder or Recorder(Match(load_level(level), players, 4))
    battle = recorder.match.battle
    while battle.result is None and battle.world.tick < ticks:
        recorder.match.tick()
        recorder.capture()
    return recorder, recorder.record(Table(players=players))


@cache
def chase():
    return played("into-the-sun")[1]


@pytest.mark.parametrize("level", [id for id in level_ids() if id != "fleet-action"])
def test_a_game_saved_in_mid_round_ends_as_it_would_have(level, tmp_path):
    straight, save = played(level, ticks=53)
    write_record(tmp_path / "game", save)
    _, after = played(level, recorder=resumed(read_record(tmp_path / "game")))
    played(level, recorder=straight)
    assert after.state == codec.encode(straight.match.battle.snapshot())
    assert first_difference(after) is None
    assert Replay(after).events == straight.events


def test_a_replay_shows_what_was_on_the_map():
    recorder, record = played("into-the-sun", ticks=132)
    replay = Replay(record)
    replay.frame(7)
    assert replay.frame(replay.last) == frame_of(recorder.match.battle, None)


def test_verifying_names_the_first_round_that_differs():
    record = chase()
    chapter = unpack(record.chapters[4])
    assert chapter.orders
    chapter.orders = []
    chapters = (*record.chapters[:4], pack(chapter), *record.chapters[5:])
    assert first_difference(replace(record, chapters=chapters)) == 5


def test_a_replay_stays_watchable_when_the_rules_are_gone(monkeypatch):
    record = chase()
    monkeypatch.setattr(data, "rules_of", lambda book: {})
    monkeypatch.setattr(data, "_remembered", {})
    report = Report(Replay(record))
    assert report.moments and all(line_of(event, report.cast) for event in report.moments)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        pytest.param(lambda data: data[: len(data) // 2], "cut short", id="truncated"),
        pytest.param(lambda data: data.replace(b"captain", b"admiral"), "changed", id="edited"),
        pytest.param(lambda data: data.replace(b"record 1", b"record 2"), "newer", id="newer"),
        pytest.param(lambda data: data + bytes(2 << 20), "limit", id="oversized"),
        pytest.param(lambda data: b"", "not a save", id="empty"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(damage, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MOST_BYTES", 2 << 20)
    path = tmp_path / f"game{SAVE}"
    write_record(path, chase())
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(RecordError, match=f"game{SAVE}: .*{cause}"):
        read_record(path)
    assert path.read_bytes() == damaged


def test_being_killed_while_saving_leaves_the_earlier_save(tmp_path):
    path = tmp_path / f"game{SAVE}"
    write_record(path, chase())
    script = (
        "import os, sys, pathlib; from levels.folders import write_atomically\n"
        "os.fsync = lambda _: os._exit(9)\n"
        "write_atomically(pathlib.Path(sys.argv[1]), b'half')"
    )
    assert subprocess.run([sys.executable, "-c", script, path], cwd=ROOT).returncode == 9
    assert read_record(path) == chase()
    assert list(tmp_path.glob(f"*{SAVE}")) == [path]


@pytest.mark.parametrize("book", BOOK_IDS)
def test_format_1_saves_still_play_to_an_end(book):
    record = read_record(FIXTURES / f"{book}-1{SAVE}")
    recorder = resumed(record)
    assert recorder.match.battle.world.tick == record.tick > 0
    assert recorder.match.play_out().rounds >= record.round


@pytest.mark.parametrize("book", BOOK_IDS)
def test_format_1_replays_still_open(book):
    report = Report(Replay(read_record(FIXTURES / f"{book}-1{REPLAY}")))
    assert len(report.frames) == report.record.result.rounds + 1
    assert any(line_of(event, report.cast) for event in report.replay.events)


def test_luck_is_the_exact_percentile_of_checks_passed():
    even = Check("sun.attack", "d20", (), 11)
    events = [
        Rolled("sun.attack", subject=1, roll=even, outcome=Outcome((), 0, 0, passed))
        for passed in (True, True, False)
    ]
    luck = check_luck(events, {1: Identity("", "ship", side="us")}, "us")
    assert luck == (3, 2, 1.5, 1 / 8 + 3 / 8 + 3 / 16)


def test_recording_verifying_and_exporting_from_the_command_line(tmp_path, capsys):
    assert run(["simulate", "duel", "--games", "1", "--record", str(tmp_path)]) == 0
    (path,) = tmp_path.glob(f"*{REPLAY}")
    assert run(["validate", str(path)]) == 0
    assert run(["replay", str(path), "--verify", "--export", str(tmp_path / "r.md")]) == 0
    assert "play out as recorded" in capsys.readouterr().out
    assert "## Round by round" in (tmp_path / "r.md").read_text("utf-8")


def test_names_stay_text_in_a_report():
    table = Table(players=("human", "human"), names=("<b>|x", "[a](b)"))
    report = Report(Replay(replace(chase(), table=table))).markdown()
    assert "<b>" not in report and "[a]" not in report and r"\<b\>\|x" in report
