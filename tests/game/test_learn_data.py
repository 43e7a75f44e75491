"""The Codex's entries, the reference, the knobs, the lab's attacks and the two commands."""

import ast
import json
import re
from pathlib import Path

import pytest
from PIL import Image

from game.art.bodies import BODY_LOOKS
from game.art.hulls import HULL_LOOKS
from game.cli import run
from game.learn import trial
from game.learn.entries import entries_of, entry_for, search
from game.learn.reference import reference
from game.learn.rehearsal import Rehearsal
from game.learn.tables import grids_of
from levels.demos import demo_ids, load_demo
from systems import odds
from systems.books import BOOK_IDS, book_named
from systems.data import rules_of
from systems.demos import cited_by, play
from tests import knobs

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs" / "rules"

each_book = pytest.mark.parametrize("book", BOOK_IDS)


@each_book
def test_the_rules_reference_is_current(book):
    current = (DOCS / f"{book}.md").read_text("utf-8") == reference(book)
    assert current, "run: python main.py rules --export docs/rules"


@each_book
def test_every_rule_and_hull_has_an_entry_of_its_own(book):
    ids = [entry.id for entry in entries_of(book)]
    assert len(set(ids)) == len(ids) and set(rules_of(book)) <= set(ids)
    assert all(entry_for(hull.look).kind == "ship" for hull in book_named(book).catalogue.hulls)


def test_every_rule_id_in_the_source_has_an_entry():
    shape = re.compile(rf"({'|'.join(BOOK_IDS)}|table)\.[a-z_-]+")
    named = {
        node.value
        for folder in ("components", "systems", "levels", "game")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and shape.fullmatch(str(node.value))
    }
    assert {"sun.attack", "table.edit"} <= named
    assert sorted(id for id in named - {*HULL_LOOKS, *BODY_LOOKS} if not entry_for(id)) == []


@each_book
def test_the_range_tooltip_has_a_table_to_lead_to(book):
    assert entry_for(f"{book}:bands").kind == "table"


def test_stat_blocks_are_marked():
    looks = ("gate.gunship", "gate.space-monster", "emperor.corvette")
    assert [entry_for(look).basis for look in looks] == ["printed", "house", "house"]


def test_the_shared_rule_is_found_once_in_a_search():
    assert [entry.id for entry in search("gate", "rule", "table.edit")] == ["table.edit"]


@each_book
def test_a_sample_of_knob_settings_and_attacks_can_be_laid_open(book):
    assert knobs.try_knobs(book, every=97) > 5
    assert knobs.try_attacks(book, every=37) > 5


def test_a_table_shows_the_engines_figures_under_its_headings():
    grid = next(grid for grid in grids_of("emperor") if grid.id == "emperor:classes")
    row = dict(zip(grid.headings, grid.rows[3], strict=True))
    assert (row["Class"], row["Spaces"], row["Handling"]) == ("Destroyer", "500 to 2,000", "−6")


def test_a_search_needs_every_word_and_puts_titles_first():
    assert search("sun", "", "spinal lance")[0].id == "emperor.spinal_lance"
    assert [entry.title for entry in search("sun", "table", "spinal lance")] == ["Weapons"]


@each_book
def test_knobs_can_be_turned_and_turned_back(book):
    for name in demo_ids(book)[::6]:
        demo = load_demo(book, name)
        if demo.script.level:
            continue
        takes = play(demo)
        rehearsal = Rehearsal(demo, takes, len(takes) - 1)
        for knob in rehearsal.knobs:
            rehearsal.turn(knob, -1)
            assert rehearsal.departed, (name, knob.label)
            rehearsal.turn(knob, 1)
            assert not rehearsal.departed, (name, knob.label)


@each_book
def test_a_step_features_a_roll_that_cites_its_rule_if_it_has_one(book):
    for name in demo_ids(book):
        demo = load_demo(book, name)
        takes = play(demo)
        for index in range(len(takes)):
            rehearsal = Rehearsal(demo, takes, index)
            citing = [one for one in rehearsal.exhibits if rehearsal.rule in cited_by(one.event)]
            if features := rehearsal.step.features:
                assert rehearsal.exhibit.roll.rule == f"{book}.{features}", (name, index)
            else:
                assert not citing or rehearsal.exhibit in citing, (name, index)


@each_book
def test_the_lab_has_an_attack_for_every_book_and_survives_every_hull(book):
    attack = trial.settled(trial.Attack(book))
    offer = trial.offer_at(attack, attack.range)
    assert not offer.refusal
    assert trial.spread_for(offer).mean == pytest.approx(odds.expected_damage(offer.strike))
    hulls = trial.choices(attack, "attacker")
    seen = {(attack := trial.stepped(attack, "attacker", 1)).attacker for _ in hulls}
    assert seen == set(hulls)


def test_rules_lists_each_rule_with_its_basis(capsys):
    assert run(["rules", "Emperor", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert [rule["id"] for rule in listed] == list(rules_of("emperor"))
    wanted = {"book": "emperor", "title": "Dice pools", "basis": "ruling", "demo": True}
    assert listed[0] == {"id": "emperor.crew", **wanted}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["rules", "empire"], "did you mean 'emperor'?"),
        (["demo", "emperor.rang"], "did you mean 'emperor.range'?"),
        (["demo", "emperor.range", "--export", "range.png"], "must name a .gif file"),
    ],
)
def test_a_mistaken_command_says_what_is_wrong(words, complaint, capsys):
    assert run(words) == 1
    assert complaint in capsys.readouterr().err


def test_a_demonstration_is_exported_as_an_animation(tmp_path):
    out = tmp_path / "construction.gif"
    assert run(["demo", "emperor.construction", "--export", str(out)]) == 0
    with Image.open(out) as gif:
        assert gif.size == (960, 540) and gif.n_frames > 10
