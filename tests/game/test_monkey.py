import pytest

from game import keys, theme
from tests.game.monkey import rampage


@pytest.mark.parametrize("seed", [1, 2])
def test_random_input_meets_no_crash_and_no_dead_end(seed):
    visits = rampage(750, seed)
    keys.bind({})
    theme.use_palette("standard")
    assert len(visits) > 3
