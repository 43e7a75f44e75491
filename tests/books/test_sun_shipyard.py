"""Into the Sun's choice of ship, against the printed tables and against deployment."""

import pytest

from components.design import Design, NamedDesign
from components.sun import Vessel
from levels.shipyard import trial
from systems.battle import Battle
from systems.books import book_named
from systems.books.sun.choices import build, roll_ship

SIZES = ["Tiny", "Small", "Medium", "Large", "Huge", "Gigantic", "Colossal"]


@pytest.mark.parametrize(
    ("weapon", "least"),
    [
        ("Chemical Missile", "Medium"),
        ("Cluster Missile", "Large"),
        ("Nuclear Missile", "Huge"),
        ("Dark Matter Missile", "Colossal"),
        ("Plasma Missile", "Gigantic"),
        ("Needle Rail", "Gigantic"),
        ("Rail Cannon", "Large"),
        ("Chemical Mine", "Medium"),
        ("Fusion Mine", "Colossal"),
    ],
)
def test_a_weapon_needs_its_minimum_size(weapon, least):
    builds = {size: build(Design(hull=size, parts=(weapon,))) for size in SIZES}
    allowed = SIZES[SIZES.index(least) :]

    assert [size for size, built in builds.items() if not built.faults] == allowed
    assert [size for size, built in builds.items() if built.line(weapon).most] == allowed


@pytest.mark.parametrize(
    ("hull", "hardness", "crew"),
    [
        ("Tiny", (1, 1), (1, 2)),
        ("Medium", (1, 6), (2, 4)),
        ("Large", (2, 12), (4, 20)),
        ("Huge", (3, 18), (20, 100)),
        ("Colossal", (5, 30), (500, 2_000)),
    ],
)
def test_what_may_be_chosen_is_what_may_be_rolled(hull, hardness, crew):
    lines = [build(Design(hull=hull)).line(stat) for stat in ("hardness", "crew")]
    assert [(line.least, line.most) for line in lines] == [hardness, crew]
    assert all(line.automatic for line in lines)


@pytest.mark.parametrize(("stress", "hardness", "hp"), [(2, "11", "40–200"), (-1, "5", "20–40")])
def test_hull_stress_is_two_hardness_a_class(stress, hardness, hp):
    block = build(Design(hull="Large", stats={"hardness": 7, "hull_stress": stress})).block
    assert (block["Hardness"], block["HP"]) == (hardness, hp)


@pytest.mark.parametrize(
    ("crew", "defense"), [("Untrained", 10), ("Trained", 14), ("Expert", 18), ("Ace", 22)]
)
def test_quality_sets_a_large_ships_defense(crew, defense):
    assert build(Design(hull="Large", crew=crew)).block["Defense"] == defense


def test_posts_are_manned_in_order_and_the_last_three_are_optional():
    def manned(**stats):
        return build(Design(hull="Large", stats=stats)).allowances[0].used

    assert (manned(crew=4), manned(crew=7), manned(crew=7, medic=0, officer=0)) == (4, 7, 5)


def test_rolling_keeps_the_results_and_the_battle_gets_the_stat_block():
    design = NamedDesign(format=1, name="Jay", book="sun", hull="Large", stats={"hull_stress": 1})
    rolled, _ = roll_ship(design, lambda amount: {"2d6": 9, "d20min4": 13}[amount.dice])
    world = Battle(book_named("sun"), trial(rolled, "Large"), 1).world
    vessel, block = world.get(world.ships()[0], Vessel), build(rolled).block

    assert (vessel.hardness, vessel.full_hp) == (11, 130)
    assert (block["Hardness"], block["HP"]) == ("11", "130")
