"""Through the Gate's price tables and modifications, against the printed numbers."""

import pytest

from components.design import Design
from systems.books import book_named

build = book_named("gate").build


@pytest.mark.parametrize(
    ("hull", "credits", "crew"),
    [
        ("Blockade Runner", 175_000, 24),
        ("Battlestar", 2_500_000, 400),
        ("Gunship", 250_000, 24),
        ("Heavy Transport", 30_000, 4),
        ("Light Transport", 10_000, 2),
        ("Medium Transport", 15_000, 3),
        ("Space Mine", 2_000, 0),
        ("Space Yacht", 18_000, 2),
        ("Star Cruiser", 100_000, 10),
        ("Star Fighter", 15_000, 1),
        ("Assault Ship", 200_000, 6),
        ("Orbital Battle Station", None, 5_000),
        ("Orbital Shuttle", 12_500, 1),
        ("Scout Ship", 12_500, 1),
        ("Star Bomber", 20_000, 1),
    ],
)
def test_both_price_tables(hull, credits, crew):
    built = build(Design(hull=hull))
    assert (built.cost, built.line("hands").least) == (credits, crew)


@pytest.mark.parametrize(
    ("name", "base", "limit"),
    [
        ("Advanced Shielding", 30, 3),
        ("Advanced Targeting System", 20, 3),
        ("Automated Weapons", 30, 1),
        ("Cloaking Device", 100, 1),
        ("Faster-Than-Light Drive", 10, 1),
        ("High-Yield Thrusters", 60, 1),
        ("Ion Charge", 30, 1),
        ("Proton Missiles", 10, 1),
        ("Reinforced Hull", 2, 3),
        ("Tractor Beam", 3, 0),
        ("Shield Capacitor", 6, 3),
        ("Ion Grappler", 35, 1),
    ],
)
def test_a_fighters_modifications_cost_25_times_their_base_up_to_their_limit(name, base, limit):
    full, over = (build(Design(hull="Star Fighter", parts=(name,) * n)) for n in (limit, limit + 1))

    assert (full.line(name).price, full.line(name).most) == (25 * base, limit)
    assert (full.cost, full.faults) == (15_000 + limit * 25 * base, ())
    assert {fault.about for fault in over.faults} == {name}


def test_the_price_follows_maximum_hit_points_not_those_left():
    design = Design(hull="Battlestar", parts=("Cloaking Device",), stats={"damage": 150})
    assert build(design).line("Cloaking Device").cost == 100 * 200


def test_a_stat_blocks_own_modifications_are_free_and_count_towards_the_limit():
    built = build(Design(hull="Battlestar"))
    capacitor, automation = built.line("Shield Capacitor"), built.line("Automated Weapons")

    assert (capacitor.own, capacitor.most, capacitor.cost) == (1, 2, 0)
    assert (automation.own, automation.most) == (16, 4)


def test_a_planetary_laser_is_priceless():
    line = build(Design(hull="Orbital Battle Station")).line("planetary-laser")
    assert (line.own, line.most, line.shown) == (1, 0, "priceless")
