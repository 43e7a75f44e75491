import pytest
from msgspec.structs import replace

from levels.loader import level_ids, load_level
from levels.writer import level_text


@pytest.mark.parametrize("name", level_ids())
def test_a_written_level_loads_back_equal(name, saved):
    level = load_level(name)

    assert load_level(saved(level_text(level))) == level


def test_awkward_text_survives(sample, saved):
    level = replace(load_level(saved(sample)), summary="\"Go\", [[sides]] \\ #1\n\tÞ\u2028'''")

    assert load_level(saved(level_text(level))) == level


def test_a_ship_is_written_name_first_with_one_value_a_line_and_no_defaults(sample, saved):
    text = level_text(load_level(saved(sample)))

    assert (
        '\n\n[[sides.ships]]\nname = "Café"\nhull = "Corvette"\ncrew = "Veteran"\n'
        'position = [0.0, 2000.0]\ntarget = "Tithe"\n\n'
    ) in text
