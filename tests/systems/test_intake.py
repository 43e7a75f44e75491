from math import inf, nan

import pytest

from components.motion import Burn, FlyTo, Helm, MatchWith
from components.orders import Act, Aim, Bear, Delegate, Stand, Steer
from levels.loader import load_level
from systems.match import Match

NOTHING = 9_999


@pytest.fixture
def battle():
    return Match(load_level("into-the-sun"), ("human", "human"), 1).battle


@pytest.mark.parametrize(
    ("order_for", "refusal"),
    [
        (lambda ours, theirs: Delegate(theirs), "not yours"),
        (lambda ours, theirs: Delegate(NOTHING), "not yours"),
        (lambda ours, theirs: Act(ours, "surrender to the void"), "not on offer"),
        (lambda ours, theirs: Stand(ours, "surrender to the void"), "cannot be a standing order"),
        (lambda ours, theirs: Aim(ours, ours), "not a target"),
        (lambda ours, theirs: Aim(ours, NOTHING), "not a target"),
        (lambda ours, theirs: Steer(ours, Burn(3, 4, 10)), "cannot be flown"),
        (lambda ours, theirs: Steer(ours, Burn(nan, 0, 10)), "cannot be flown"),
        (lambda ours, theirs: Steer(ours, FlyTo(inf, 0)), "cannot be flown"),
        (lambda ours, theirs: Steer(ours, MatchWith(ours)), "cannot be flown"),
        (lambda ours, theirs: Steer(ours, MatchWith(NOTHING)), "cannot be flown"),
        (lambda ours, theirs: Bear(ours, (0, 0)), "not a direction"),
    ],
)
def test_a_refused_order_says_why_and_changes_nothing(battle, order_for, refusal):
    ours, theirs = (battle.world.ships(side)[0] for side in ("pirates", "patrol"))
    before = battle.snapshot()

    assert refusal in battle.submit("pirates", order_for(ours, theirs))
    assert battle.snapshot() == before


def test_an_accepted_course_is_kept_from_the_other_side(battle):
    ship, course = battle.world.ships("pirates")[0], Burn(0.6, 0.8, 10)

    assert battle.submit("pirates", Steer(ship, course)) == ""
    assert battle.view("pirates").find(ship, Helm) == Helm(course)
    assert battle.view("patrol").find(ship, Helm) is None
