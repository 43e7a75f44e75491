import pytest
from msgspec.structs import replace

from components.scenario import Goal, Level, Result, Side
from components.ship import Fate, Identity, People
from systems.objectives import decide, score
from systems.world import World

SINK_RED = Goal(label="Sink", whose="red", fates=("sunk",), needed=2)
SINK_BLUE = replace(SINK_RED, whose="blue")
LAND = Goal(label="Land", whose="red", fates=("docked",), count="people")
ARREST = replace(LAND, fates=("captured",))
RACE, TALLY = (SINK_BLUE, SINK_RED), (LAND, ARREST)


def level_of(goals, holder):
    sides = tuple(
        Side(id=side, name=side, goal=goal, holds=side == holder, ships=())
        for side, goal in zip(("red", "blue"), goals, strict=True)
    )
    return Level(format=1, title="Test", book="any", rounds=10, sides=sides)


def world_of(red, blue, round_=1):
    """Ships of five people each, given by their fates; "-" is still in play."""
    world = World(10)
    world.round = round_
    for side, fates in (("red", red), ("blue", blue)):
        for number, fate in enumerate(fates.split()):
            ship = world.spawn(Identity(f"{side} {number}", "ship", side=side), People(5))
            if fate != "-":
                world.put(ship, Fate(fate, 1))
    return world


@pytest.mark.parametrize(
    ("goals", "holder", "red", "blue", "round_", "ending"),
    [
        (RACE, "", "- sunk", "- sunk", 9, None),
        (RACE, "blue", "- -", "sunk sunk -", 1, ("red", (2, 0), "goal")),
        (RACE, "blue", "sunk sunk", "sunk sunk", 1, (None, (2, 2), "draw")),
        (RACE, "blue", "- sunk", "fled fled", 1, ("red", (0, 1), "last standing")),
        (RACE, "blue", "- -", "- sunk", 10, ("blue", (1, 0), "held")),
        (RACE, "", "- -", "- sunk", 10, (None, (1, 0), "draw")),
        (RACE, "blue", "fled fled", "fled fled", 1, (None, (0, 0), "draw")),
        pytest.param(TALLY, "", "docked -", "sunk", 1, None, id="people must still arrive"),
        (TALLY, "", "docked sunk", "-", 1, ("red", (5, 0), "score")),
        (TALLY, "", "captured -", "-", 10, ("blue", (0, 5), "score")),
        (TALLY, "blue", "docked captured", "-", 1, ("blue", (5, 5), "held")),
        (TALLY, "blue", "sunk sunk", "-", 1, (None, (0, 0), "draw")),
    ],
)
def test_how_a_battle_is_decided(goals, holder, red, blue, round_, ending):
    result = decide(world_of(red, blue, round_), level_of(goals, holder))

    assert result == (ending and Result(ending[0], ending[1], round_, ending[2]))


def test_a_goal_that_names_ships_counts_only_those():
    assert score(world_of("sunk sunk -", "sunk"), replace(SINK_RED, ships=("red 1", "red 2"))) == 1


def test_a_pod_counts_for_its_people_but_is_no_ship():
    world = world_of("docked", "-")
    world.spawn(Identity("Pod", "object", side="red"), People(3), Fate("docked", 1))

    assert score(world, LAND) == 8
    assert score(world, replace(LAND, count="ships")) == 1
