"""Every worked example is a test."""

import pytest

from levels.demos.examples import example_ids, load_example
from systems.books import BOOK_IDS, book_named
from systems.data import rules_of
from systems.examples import worked

each_example = pytest.mark.parametrize(
    ("book", "name"), [(book, name) for book in BOOK_IDS for name in example_ids(book)]
)


@each_example
def test_an_example_works_out_as_written(book, name):
    example = load_example(book, name)
    for index, step in enumerate(example.step):
        figures = worked(book_named(book), example, index).figures
        assert {id: figures[id].value for id in step.shows} == step.shows
        assert not step.rule or f"{book}.{step.rule}" in rules_of(book)


@each_example
def test_every_knob_turns_at_every_step_and_changes_something(book, name):
    example = load_example(book, name)
    for knob, values in example.knobs.items():
        assert knob in example.step[0].given
        changes = False
        for index, step in enumerate(example.step):
            results = [worked(book_named(book), example, index, {knob: v}) for v in values]
            shown = {tuple(result.figures[id] for id in step.shows) for result in results}
            changes |= len(shown) > 1
        assert changes, knob
