"""Homebrew 5e's prices, installation times, wages and coins, against the printed numbers."""

import pytest

from components.design import Design
from systems.books import book_named
from systems.books.dogfight.prices import build, coins

HOUR, DAY = 60, 24 * 60
PRINTED = {
    "Cannon": (10 * HOUR, 100),
    "Phaser Beam": (24 * HOUR, 600),
    "Pulse Cannon": (24 * HOUR, 1_500),
    "Gauss Beam": (48 * HOUR, 8_000),
    "Antimatter Cannon": (3 * DAY, 10_000),
    "Torpedo": (20, 9_000),
    "Nuclear Warhead": (3 * HOUR, 20_000),
    "Turret": (24 * HOUR, 300),
    "Pulse Engine": (21 * DAY, 10_000),
    "Gauss Engine": (30 * DAY, 5_500_000),
    "Antimatter Engine": (60 * DAY, 10**9),
    "Warp Engine": (180 * DAY, 10**10),
    "Thrusters": (48 * HOUR, 150),
    "Gravitic Rings": (30 * DAY, 1_000),
    "Mining Beam": (5 * HOUR, 30),
    "Tractor Beam": (48 * HOUR, 450),
    "Shields": (24 * HOUR, 100),
    "Stealth Camo": (8 * DAY, 3_000),
    "Space Suit": (10, 1_200),
    "Holo Projector": (3 * HOUR, 50),
    "Gyroscopic rig": (2 * HOUR, 250),
    "Ram": (8 * HOUR, 100),
    "Cooling System": (48 * HOUR, 60),
    "Solar Sails": (4 * DAY, 900),
    "Plasma Coils": (2 * DAY, 800),
    "Dark Matter Extractor": (5 * DAY, 500_000),
    "Antimatter Synthesizer": (7 * DAY, 1_000_000),
    "Plasma Cell": (10, 90),
    "Dark Matter Cell": (20, 10_000),
    "Antimatter Cell": (30, 650_000),
    "Anti Mass Containment Cell": (7 * DAY, 2_500_000_000),
}


def test_every_upgrade_has_its_printed_time_and_price():
    parts = book_named("dogfight").catalogue.parts
    built = {part: build(Design(hull="Space Fighter", parts=(part,))) for part in parts}

    assert {part: (b.minutes, b.cost - 1_800_000_000) for part, b in built.items()} == PRINTED
    assert not any(one.faults for one in built.values())


@pytest.mark.parametrize(
    ("grade", "officer", "member"),
    [
        ("Shabby", 1, 0.5),
        ("Interlopers", 10, 1),
        ("Trained", 40, 10),
        ("Veteran", 80, 40),
        ("Disciplined", 150, 80),
    ],
)
def test_a_cruisers_fifty_people_draw_their_weekly_wages(grade, officer, member):
    built = build(Design(hull="Cruiser", crew=grade, stats={"officers": 3}))
    assert built.wages == 3 * officer + 47 * member


def test_coins_are_worth_their_printed_units():
    assert coins(200_361) == {"platinum": 2, "gold": 3, "electrum": 1, "silver": 1, "copper": 1}


def test_a_large_craft_pays_for_all_four_guns_of_a_battery():
    built = build(Design(hull="Cruiser", parts=("Gauss Beam", "Turret")))
    assert (built.line("Gauss Beam").cost, built.line("Turret").cost) == (4 * 8_000, 300)


def test_an_engine_says_when_nothing_feeds_it():
    def note(*more):
        return (
            build(Design(hull="Shuttle", parts=("Gauss Engine", *more))).line("Gauss Engine").note
        )

    assert note("Plasma Cell") == "Has no Dark Matter Cell"
    assert note("Dark Matter Cell") == note("Dark Matter Extractor") == "Across a star system"


@pytest.mark.parametrize(("part", "most"), [("Shields", 3), ("Ram", 1), ("Plasma Cell", 9)])
def test_one_too_many_is_refused(part, most):
    full, over = (build(Design(hull="Shuttle", parts=(part,) * n)) for n in (most, most + 1))
    assert (full.faults, [fault.about for fault in over.faults]) == ((), [part])
