"""Every demonstration is a test, and every rule has one."""

from functools import cache
from typing import Any

import msgspec
import pytest
from msgspec.structs import replace

from components.demo import Step, full_id
from game.learn.tables import grids_of, headings_of
from levels.demos import demo_ids, lessons, load_demo, script_of, tour_of
from levels.demos.examples import teacher_of
from systems.books import BOOK_IDS
from systems.data import TABLE, read_tables, rules_of
from systems.demos import play

each_book = pytest.mark.parametrize("book", BOOK_IDS)


@cache
def played(book, name):
    return play(load_demo(book, name))


@pytest.mark.parametrize(("book", "name"), [(b, name) for b in BOOK_IDS for name in demo_ids(b)])
def test_a_demonstration_plays_as_written(book, name):
    problems = {index + 1: take.problems for index, take in enumerate(played(book, name))}
    assert not any(problems.values()), problems


@pytest.mark.parametrize("book", [*BOOK_IDS, TABLE])
def test_every_rule_has_a_demonstration(book):
    assert [rule for rule in rules_of(book) if not teacher_of(rule)] == []


@each_book
def test_only_rules_that_nothing_cites_pass_as_definitions(book):
    names = demo_ids(book)
    cited = {rule for name in names for take in played(book, name) for rule in take.cited}
    steps = [step for name in names for step in script_of(book, name).step]
    taught = {full_id(book, step.rule) for step in steps if not step.definition}
    assert sorted(cited - set(rules_of(book) | rules_of(TABLE))) == []
    assert sorted((cited & set(lessons(book))) - taught) == []


@each_book
def test_the_tour_strings_demonstrations_together(book):
    tour = tour_of(book)
    assert tour and set(tour.scenes) <= set(demo_ids(book))


@each_book
def test_every_table_is_in_the_codex_under_rules_that_exist(book):
    shown = {(entry.table or name).split(".")[0] for name, entry in headings_of(book).items()}
    assert sorted(set(read_tables(book, dict[str, Any])) - shown) == []
    for grid in grids_of(book):
        assert grid.rows and grid.rules and set(grid.rules) <= set(rules_of(book)), grid.id


FIRE = 'do = ["Wolf: plasma_cannon"]\n'


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ('rule = "hazard"\n' + FIRE, "nothing cited hazard"),
        ('rule = "warp"', "there is no rule 'warp'"),
        ('rule = "construction"\ndefinition = true', "needs an `expect`"),
        ("expect.Wolf.Structure.left = 1", "expected Wolf.Structure"),
        ("expect.Wolf.Hulk = true", "expected Wolf.Hulk"),
        ("expect.Wolf.Structure = false", "expected Wolf.Structure"),
        ("set.Wolf.Structure.lift = 1", "no field of Structure 'lift'"),
        ("set.Fox.Hulk = false", "no entity 'Fox'"),
        ('do = ["Wolf: board"]', "Needs Boarding range"),
        ('do = ["Wolf: ram"]', "no action for Wolf called 'ram'"),
        ('do = ["Wolf: @dance"]', "not one of the @ orders"),
        ('refused = ["Wolf: plasma_cannon"]', "is not refused"),
        (FIRE + 'sees = ["hulk.disabled"]', "hulk.disabled did not happen"),
        (FIRE + 'features = "scan"', "no scan roll was made"),
        (FIRE + 'never = ["gunnery"]', "gunnery happened"),
        (FIRE + 'never = ["hulk.sank"]', "has no cue 'sank'"),
        ('rounds = 1\ndice.scan = "8"', "chosen but not thrown"),
    ],
)
def test_a_false_claim_is_caught(step, complaint):
    demo = load_demo("emperor", "gunnery")
    steps = (msgspec.toml.decode(f'say = "So."\n{step}', type=Step),)
    (take,) = play(replace(demo, script=replace(demo.script, step=steps)))
    assert complaint in " ".join(take.problems)
