"""Last Emperor's hull table, stock ships and refits."""

import pytest

from components.design import Design
from components.emperor import Armament, Battery, DynamicDrive, Ratings, Structure
from systems.books.emperor.book import BOOK
from systems.books.emperor.construction import build, class_of, minimum_crew, plan_of, structure_of
from systems.books.emperor.tables import TABLES


def part(design, kind):
    return next(one for one in build(design).components if isinstance(one, kind))


def test_the_hull_table_is_as_printed():
    assert [
        (c.name, c.spaces, c.structure, c.handling, c.sensor, c.crew) for c in TABLES.classes
    ] == [
        ("Fighter", (10, 50), (10, 30), 0, 0, (1, 1)),
        ("Escort", (50, 150), (30, 50), -2, 0, (1, 2)),
        ("Corvette", (150, 500), (50, 65), -4, 1, (2, 7)),
        ("Destroyer", (500, 2_000), (65, 85), -6, 2, (7, 14)),
        ("Cruiser", (2_000, 10_000), (85, 110), -8, 3, (15, 30)),
        ("Battleship", (10_000, 40_000), (110, 130), -10, 4, (30, 60)),
    ]


def test_ranges_and_sensor_sizes_are_as_printed():
    assert [(row.name, row.dice) for row in TABLES.ranges] == [
        ("Boarding", 0),
        ("Short", 0),
        ("Medium", -2),
        ("Long", -4),
    ]
    assert TABLES.construction.sensor_spaces[1:] == (100, 200, 400, 800)


@pytest.mark.parametrize(
    ("spaces", "name", "structure", "crew"),
    [
        (10, "Fighter", 10, 1),
        (50, "Fighter", 30, 1),
        (51, "Escort", 30, 2),
        (300, "Corvette", 56, 5),
        (2_000, "Destroyer", 85, 14),
        (40_000, "Battleship", 130, 60),
    ],
)
def test_size_gives_class_structure_and_crew(spaces, name, structure, crew):
    assert class_of(spaces).name == name
    assert (structure_of(spaces), minimum_crew(spaces)) == (structure, crew)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Fighter", (30, 20, 5, 5, 1, 0, 0)),
        ("Escort", (100, 40, 6, 4, -1, 0, 0)),
        ("Corvette", (300, 56, 7, 4, -3, 0, 1)),
        ("Trader", (1_000, 71, 5, 2, -6, 0, 1)),
        ("Destroyer", (1_000, 71, 8, 3, -5, 1, 2)),
        ("Cruiser", (5_000, 94, 10, 2, -8, 3, 4)),
        ("Battleship", (20_000, 116, 12, 1, -10, 4, 8)),
    ],
)
def test_stock_ships_have_their_figures_and_fit_their_hulls(name, figures):
    stats = next(hull.stats for hull in BOOK.catalogue.hulls if hull.name == name)
    columns = ("Spaces", "Structure", "Durability", "Acceleration", "Handling", "Sensor", "Teams")
    assert tuple(stats[column] for column in columns) == figures
    assert build(Design(hull=name)).problems == ()


def test_a_corvettes_spaces_add_up():
    armour, drive, mounts, berths, pods = 48, 150, 14 - 3, 11 * 5, 3
    assert plan_of(Design(hull="Corvette")).spaces_used == armour + drive + mounts + berths + pods


def test_a_refit_replaces_numbers_and_the_whole_armament():
    design = Design(
        hull="Corvette", parts=("Missile rack",) * 2, stats={"spaces": 500, "stealth": 3}
    )
    assert part(design, Armament).batteries == (Battery("missile_rack", 2, volleys=4),)
    assert (part(design, Ratings).stealth, part(design, Structure).maximum) == (3, 65)


def test_a_dynamic_drive_cannot_push_acceleration_past_five():
    design = Design(hull="Corvette", stats={"dynamic": 2, "handling": 0, "armour": 0})
    assert part(design, DynamicDrive) == DynamicDrive(points=2, least=1, most=2, shifted=1)


@pytest.mark.parametrize(
    ("design", "complaint"),
    [
        (Design(hull="Fighter", stats={"armour": 2}), "armour layers"),
        (Design(hull="Escort", stats={"sensor": 1}), "Sensor"),
        (Design(hull="Fighter", parts=("Light laser",) * 3), "weapons"),
        (Design(hull="Destroyer", parts=("Spinal lance",)), "bought mounts"),
        (Design(hull="Corvette", stats={"stealth": 5}), "spaces: the refit needs 342"),
        (Design(hull="Escort", stats={"spaces": 400}), "outside the Escort class"),
        (Design(hull="Escort", stats={"sensor": 9}), "from 0 to 4"),
        (Design(hull="Escort", stats={"shields": 1}), "no stat called shields"),
        (Design(hull="Escort", parts=("Phaser",)), "no part called Phaser"),
        (Design(hull="Escort", crew="Ace"), "no crew called Ace"),
        (Design(hull="Dreadnought"), "no hull called Dreadnought"),
    ],
)
def test_an_illegal_refit_says_why(design, complaint):
    assert any(complaint in problem for problem in build(design).problems)
