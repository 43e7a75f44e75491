"""Whole voyages in every book, and their files."""

from functools import cache
from math import inf
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from components.design import Design
from levels.loader import LevelError, checked
from levels.records import RecordError, write_sealed
from levels.voyage_battles import left_to_the_crews, level_of, scripted
from levels.voyage_files import read_voyage, voyage_path, write_voyage
from systems.books import BOOK_IDS, book_named
from systems.data import rules_of
from systems.voyage import loop
from systems.voyage.chart import by_lane, draw_chart
from tests.books.voyage_table import did, offered, staged

each_book = pytest.mark.parametrize("book", BOOK_IDS)
FORMAT_1 = Path(__file__).with_name("format-1.itsvoyage")


@cache
def steps(book, seed):
    return list(scripted(loop.begin(book_named(book), seed, "test")))


@each_book
def test_the_scripted_player_wins_some_voyages_and_loses_some(book):
    results = set()
    for seed in range(1, 40):
        results.add(steps(book, seed)[-1].ending.won)
        if len(results) == 2:
            break
    assert results == {True, False}


@each_book
def test_a_voyage_goes_on_from_its_file_exactly_as_it_would_have(book, tmp_path):
    path, whole = tmp_path / "voyage", steps(book, 1)
    middle = next(index for index, voyage in enumerate(whole) if voyage.battle)
    write_voyage(path, whole[middle])
    assert list(scripted(read_voyage(path))) == whole[middle + 1 :]


@each_book
def test_any_choices_at_all_lead_to_an_ending(book):
    rules, whim = book_named(book), Random(book)
    for seed in range(2):
        voyage = loop.begin(rules, seed)
        while not voyage.ending:
            choices = loop.choices(rules, voyage)
            assert {choice.rule for choice in choices} <= set(rules_of(book))
            if voyage.battle:
                voyage = left_to_the_crews(voyage)
            else:
                voyage = loop.take(
                    rules, voyage, whim.choice([c for c in choices if not c.refusal])
                )
            assert voyage.purse >= 0
        assert {entry.rule for entry in voyage.log} <= set(rules_of(book))


@each_book
def test_every_place_on_a_chart_has_its_own_name_and_can_be_reached(book):
    charter = book_named(book).voyage.charter
    charts = [draw_chart(charter, seed) for seed in range(50)]
    assert len(set(charts)) == len(charts)
    for chart in charts:
        assert inf not in by_lane(chart, charter, 0)
        assert len({place.name for place in chart.places}) == len(chart.places)


@each_book
def test_what_a_battle_does_to_the_fleet_stays_done(book):
    fought = (voyage for seed in range(1, 9) for voyage in steps(book, seed) if voyage.battle)
    voyage = next(one for one in fought if one.battles and any(c.damage for c in one.fleet))
    ships = level_of(voyage).sides[0].ships
    assert [ship.carried.get("damage", 0) for ship in ships] == [c.damage for c in voyage.fleet]


def test_running_out_of_days_loses():
    after = did(staged("gate", hours=75 * 24), "warp", "10")
    assert after.ending.text == book_named("gate").voyage.charter.late


def test_a_choice_that_is_refused_or_altered_is_not_taken():
    book, voyage = book_named("gate"), staged("gate", purse=6000)
    with pytest.raises(loop.Refused, match="9,000 credits short"):
        loop.take(book, voyage, offered(voyage, "buy"))
    with pytest.raises(loop.Refused, match="no longer on offer"):
        loop.take(book, voyage, replace(offered(voyage, "hire"), cost=0))


@pytest.mark.parametrize(
    ("book", "at", "change", "cause"),
    [
        ("gate", None, {"hull": "Battlestar"}, "keeps its hull"),
        ("gate", None, {"crew": "Ace"}, "until experience"),
        ("gate", None, {"parts": ("Reinforced Hull",) * 4}, "has room for"),
        ("gate", None, {"parts": ("Cloaking Device",)}, "3,000 credits short"),
        ("gate", None, {"stats": {"charge": 5}}, "No port can change"),
        ("gate", "moon", {"parts": ("Reinforced Hull",)}, "Only a port"),
        ("sun", None, {"stats": {"thrust": 40}}, "back to the dice"),
    ],
)
def test_a_port_says_why_it_will_not_refit(book, at, change, cause):
    voyage = staged(book, at, purse=6000)
    design: Design = replace(voyage.fleet[0].design, **change)
    assert cause in loop.refit_choice(book_named(book), voyage, 0, design).refusal


def test_a_level_may_carry_only_what_its_book_knows():
    level = level_of(did(staged("gate", foes=["Gunship"]), "fight"))
    ours, theirs = level.sides
    ours = replace(ours, ships=(replace(ours.ships[0], carried={"rust": 1}), *ours.ships[1:]))
    with pytest.raises(LevelError, match="rust"):
        checked(replace(level, sides=(ours, theirs)), "level")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-9], "cut short or changed"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "cut short or changed"),
        (lambda data: b"", "not a voyage"),
        (lambda data: data.replace(b"voyage 1", b"record 1", 1), "not a voyage"),
        (lambda data: data.replace(b"voyage 1", b"voyage 2", 1), "newer version"),
    ],
)
def test_a_damaged_file_is_refused_and_left_alone(spoil, cause):
    path = voyage_path("test")
    write_voyage(path, staged("gate"))
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    with pytest.raises(RecordError, match=cause):
        read_voyage(path)
    assert path.read_bytes() == spoiled


@pytest.mark.parametrize("change", [{"book": "chess"}, {"trail": (99,)}, {"fleet": ()}])
def test_a_whole_file_that_makes_no_voyage_is_refused(change, tmp_path):
    write_sealed(tmp_path / "odd", "voyage", 1, replace(staged("gate"), **change))
    with pytest.raises(RecordError, match="odd"):
        read_voyage(tmp_path / "odd")


def test_an_id_is_never_a_path():
    assert voyage_path("../../x").parent == voyage_path("x").parent


def test_a_file_of_format_1_can_still_be_finished():
    voyage = read_voyage(FORMAT_1)
    assert (voyage.book, voyage.battles, bool(voyage.battle)) == ("gate", 2, True)
    assert list(scripted(voyage))[-1].battles > 2
