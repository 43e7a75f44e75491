import json
import os
import subprocess
import sys
from unittest.mock import create_autospec

import pytest

import game
import main
from game.cli import run
from game.errors import UserError
from levels.folders import user_folder
from levels.loader import SCENARIOS, level_ids, load_level
from systems.books import BOOK_IDS, book_named

WOLVES = "wolves-at-the-customs-line"


@pytest.fixture
def said(capsys):
    """Runs a command that must succeed, and gives its output."""

    def say(*words):
        status = run(words)
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return say


@pytest.fixture
def launch(monkeypatch):
    """Stands in for the window, with the real functions' signatures."""
    from game import launch

    monkeypatch.setattr(game, "launch", create_autospec(launch))
    return game.launch


def test_levels_lists_ids_titles_books_and_sides(said):
    listed = json.loads(said("LEVELS", "--json"))

    assert [level["id"] for level in listed] == level_ids()
    assert listed[0] == {
        "id": "into-the-sun",
        "title": load_level("into-the-sun").title,
        "book": "sun",
        "sides": ["pirates", "patrol"],
    }


def test_a_players_text_is_not_markup_and_a_broken_level_hides_no_other(capsys):
    folder = user_folder("levels")
    folder.mkdir(parents=True)
    text = (SCENARIOS / f"{WOLVES}.toml").read_text("utf-8")
    (folder / "odd.toml").write_text(text.replace(load_level(WOLVES).title, "[/b]:cat:"), "utf-8")
    (folder / "broken.toml").write_text("[")

    assert run(["levels"]) == 0
    out, err = capsys.readouterr()
    assert "[/b]:cat:" in out and "into-the-sun" in out
    assert "broken.toml: not valid TOML" in err


@pytest.mark.parametrize("book", BOOK_IDS)
def test_ships_lists_every_hull(said, book):
    hulls = book_named(book).catalogue.hulls

    assert json.loads(said("ships", book.upper(), "--json")) == [
        {"name": hull.name, "stats": hull.stats} for hull in hulls
    ]
    assert hulls[0].name.split()[0] in said("ships", book)


def test_odds_as_json(said):
    assert json.loads(said("odds", "-D2", "*", "2", "--json")) == {
        "mean": -3,
        "distribution": {"-4": 0.5, "-2": 0.5},
    }


def test_odds_as_a_histogram(said):
    rows = [line.split()[:3] for line in said("odds", "2d6").splitlines()]

    assert ["2", "2.78%", "100.00%"] in rows and ["7", "16.67%", "58.33%"] in rows


def test_a_wide_histogram_is_binned_and_only_its_first_row_is_certain(said):
    out = said("odds", "100d6")

    assert len(out.splitlines()) <= 42
    assert out.count("100.00%") == 1 and " to 600 " in out


def test_simulate_prints_the_same_games_for_scripts_and_for_people(said):
    words = ("simulate", WOLVES, "--games", "2", "--jobs", "1", "--players", "Captain, IDLE")
    summary = json.loads(said(*words, "--json"))
    text = said(*words)

    assert {"games", "wins", "draws", "rounds", "rules", "digest", "seconds"} <= set(summary)
    assert set(summary["rounds"]) == {"min", "median", "max"}
    assert sum(summary["wins"].values()) + summary["draws"] == summary["games"] == 2
    assert summary["digest"] in text and "95% interval" in text and "customs (idle)" in text


def test_validate_checks_every_file(capsys, tmp_path):
    files = [tmp_path / "absent.toml", SCENARIOS / f"{WOLVES}.toml", tmp_path / "gone.toml"]

    assert run(["validate", *map(str, files)]) == 1
    out, err = capsys.readouterr()
    assert out.startswith(f"{files[1]}: OK")
    assert [line.split(": ")[0] for line in err.splitlines()] == [str(files[0]), str(files[2])]


def test_window_commands_pass_on_what_was_asked(said, launch, tmp_path):
    level, out = load_level(WOLVES), tmp_path / "shot.png"

    said()
    said("play", WOLVES)
    said("screenshot", WOLVES, "--out", str(out), "--round", "3", "--size", "1280X720")

    launch.open_title.assert_called_once_with()
    launch.play.assert_called_once_with(level, ("human", "captain"), None, 1.0, None)
    launch.screenshot.assert_called_once_with(level, ("captain",) * 2, 0, 3, (1280, 720), out)


def test_the_last_choice_of_an_option_replaces_the_levels_own(said, launch):
    said("play", WOLVES, "--option", "sensors=detected", "--option", "Sensors=SCAN")

    assert launch.play.call_args.args[0].options["sensors"] == "scan"


def test_a_window_that_cannot_open_is_one_message(capsys, launch):
    launch.open_title.side_effect = UserError("no display")

    assert run([]) == 1
    assert capsys.readouterr() == ("", "no display\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulat", "did you mean 'simulate'?"),
        ("levels --jsn", "--json"),
        ("play", "LEVEL"),
        ("play into-the-son", "did you mean 'into-the-sun'?"),
        ("play [/b]", "[/b]"),
        ("ships emporer --json", "did you mean 'emperor'?"),
        ("odds 2d", "cannot read 'd' as dice"),
        ("odds", "needs some dice"),
        ("validate", "at least one file"),
        (f"play {WOLVES} --players human,captian", "did you mean 'captain'?"),
        (f"play {WOLVES} --players human", "one each for wolves and customs"),
        (f"play {WOLVES} --option sensors", "NAME=CHOICE"),
        (f"play {WOLVES} --option sensors=scam", "did you mean 'scan'?"),
        (f"play {WOLVES} --speed nan", "--speed must be from"),
        (f"play {WOLVES} --size big", "WIDTHxHEIGHT"),
        (f"play {WOLVES} --size 0x0", "--size must be from"),
        (f"play {WOLVES} --seed -1", "--seed"),
        (f"simulate {WOLVES} --games 0", "from 1 to 1,000,000"),
        (f"simulate {WOLVES} --games many", "--games"),
        (f"simulate {WOLVES} --jobs 0", "--jobs"),
        (f"simulate {WOLVES} --players human,idle --json", "no human can play"),
        (f"screenshot {WOLVES} --out a.png --round 0", "--round must be from 1 to"),
        (f"screenshot {WOLVES} --out a.txt", "must name a .png file"),
        (f"screenshot {WOLVES} --out absent/a.png", "there is no folder absent"),
    ],
)
def test_a_mistake_is_one_message_on_standard_error(capsys, line, cause):
    assert run(line.split()) == 1

    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err and len(err.splitlines()) == 1


def test_an_interrupt_is_quiet(monkeypatch, capsys):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(sys, "argv", ["into-the-sun", "levels"])
    monkeypatch.setattr("levels.loader.shelf", interrupt)

    with pytest.raises(SystemExit, match="130"):
        main.main()

    assert capsys.readouterr() == ("", "")


def started(*words, **how):
    return subprocess.run([sys.executable, *words], stderr=subprocess.PIPE, text=True, **how)


@pytest.mark.parametrize("words", [("odds", "d6"), ("odds", "d9999", "--json"), ("--help",)])
def test_a_closed_pipe_is_quiet(words):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        assert started(main.__file__, *words, stdout=closed).stderr == ""


def test_listing_levels_loads_no_window_physics_or_book(tmp_path):
    done = started("-X", "importtime", main.__file__, "levels", cwd=tmp_path, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}

    assert "msgspec" in imported
    assert not imported & {"pygame", "numpy", "pymunk"}
