"""Homebrew 5e Space Combat: the printed tables, exact odds, refits and levels."""

from math import prod

import pytest

from components.design import Design
from components.dogfight import Armament, HitPoints, Pilot, Tail, Weapon
from components.motion import Motion
from components.orders import Orders
from components.rolls import Strike
from levels.loader import level_ids, load_level
from systems import odds
from systems.books.dogfight.book import BOOK
from systems.books.dogfight.dexterity import initiative, save
from systems.books.dogfight.tables import TABLES
from systems.match import Match
from tests.books.dogfight_table import FRIGATE, Table, body, craft, duel, edges

PRINTED = """
Motorcycle | 150 | 400 | 1 | 1 | - | 13 | 50 | - | - | high
Buggy | 500 | 300 | 2 | 3 | - | 15 | 100 | - | - | standard
Truck | 600 | 200 | 3 | 3 | 30 | 15 | 200 | - | 5 | low
Civilian Aircraft | 500,000 | 570 | 6 | 400 | 20 | 13 | 100 | - | - | low
Helicopter | 100,000 | 250 | 2 | 12 | - | 13 | 60 | - | - | standard
Air Fighter | 3.5 Mil | 1,550 | 2 | - | - | 15 | 80 | 10 | - | high
Bomber | 7 Mil | 630 | 2 | 5 | 20 | 18 | 90 | 10 | - | standard
Drone | 130,000 | 135 | - | - | - | 16 | 60 | 10 | - | high
Escape Pod | 10,000 | 600 | 1 | 0 | - | 13 | 30 | 10 | - | low
Utility Pod | 100,000 | 5,000 | 2 | 0 | 1 | 13 | 60 | 20 | - | low
Space Fighter | 1.8 Bil | 20,000 | 2 | 0 | - | 12 | 100 | 25 | 5 | high
Mecha | 2.25 Bil | 20,000 | 5 | 0 | - | 15 | 200 | 20 | 5 | high
Shuttle | 1.25 Bil | 17,500 | 7 | 5 | 2 | 15 | 300 | 30 | 10 | standard
Patrol / Scouts | 1 Bil | 23,000 | 3 | 1 | - | 12 | 60 | 15 | - | high
Repair Ship | 500 Mil | 2,000 | 5 | 2 | 3 | 14 | 200 | 30 | 10 | low
Troop Ship | 3 Bil | 10,000 | 10 | 500 | 150 | 15 | 200 | 30 | 10 | standard
Escort | 200 Bil | 5,000 | 100 | 900 | 5 | 14 | 300 | 30 | 15 | standard
Cutter/Frigate/Destroyer | 100 Bil | 10,000 | 30 | 50 | 50 | 16 | 250 | 40 | 15 | high
Cruiser | 1 Tril | 15,000 | 50 | 200 | 300 | 20 | 800 | 50 | 20 | low
Battle Cruiser | 3 Tril | 17,000 | 60 | 100 | 250 | 25 | 900 | 60 | 20 | standard
Assault Carrier | 2 Tril | 9,000 | 20 | 60 | 100 | 16 | 700 | 50 | 15 | high
Space Freighter | 10 Tril | 6,000 | 80 | 200 | 500 | 26 | 900 | 60 | 20 | low
Cargo Ship | 3 Tril | 4,000 | 15 | 20 | 800 | 25 | 950 | 80 | 15 | low
Dreadnought | 50 Tril | 3,000 | 200 | 800 | 1000 | 25 | 1000 | 100 | 25 | low
Mother Ship | 500 Tril | 1,000 | 1000 | 5000 | 3000 | 27 | 5000 | 500 | 25 | low
Waterborne Pod | 2,000 | 100 | 2 | 0 | - | 12 | 60 | - | - | low
Submarine | 15,000 | 200 | 30 | 10 | 2 | 18 | 200 | - | 10 | low
"""
LEVELS = [name for name in level_ids() if load_level(name).book == "dogfight"]


def figure(cell):
    if cell.isalpha():
        return cell
    number, _, scale = cell.replace(",", "").replace("-", "0").partition(" ")
    return round(float(number) * {"": 1, "Mil": 1e6, "Bil": 1e9, "Tril": 1e12}[scale])


def built(hull, kind, *parts):
    build = BOOK.build(Design(hull=hull, crew="Trained", parts=parts))
    return next(one for one in build.components if isinstance(one, kind))


def test_the_stat_blocks_are_the_27_printed():
    rows = [line.split(" | ") for line in PRINTED.strip().splitlines()]

    assert len(rows) == 27
    assert [[hull.name, *hull.stats.values()] for hull in BOOK.catalogue.hulls] == [
        [name, *map(figure, cells)] for name, *cells in rows
    ]


def test_the_part_tables_are_a_d8_d10_d20_and_d100():
    tables = [TABLES.vehicles[name].parts for name in ("Drone", "Mecha", "Escort", "Mother Ship")]

    assert [(len(parts), parts[-1]) for parts in tables] == [
        (8, "Tail/Stabilizers"),
        (10, "Air Lock"),
        (20, "Tractor Beam emitter"),
        (100, "Restaurants"),
    ]


def test_each_vehicle_fights_only_where_it_can_move():
    skies = {hull.name: hull.skies for hull in BOOK.catalogue.hulls}

    assert skies["Truck"] == skies["Bomber"] == ("atmosphere",)
    assert skies["Submarine"] == ("underwater",)
    assert "atmosphere" in skies["Space Fighter"] and "atmosphere" not in skies["Cruiser"]


def test_a_trained_crew_locks_on_two_times_in_five():
    table = duel()
    table.tail("A", "B")

    assert odds.offer_chance(table.offer("A", "pursue", "Pure Pursuit", "B")) == 2 / 5


def test_low_flight_loses_control_three_times_in_25():
    table = duel(bodies=[body("asteroid", 0, 200)])
    table.tail("B", "A")
    rolls = (
        *table.offer("A", "defend", "Low flight", "B").rolls,
        save(table.world, table.ids["A"]),
    )

    assert prod(1 - odds.chance(roll) for roll in rolls) == pytest.approx(3 / 25)


def test_a_phaser_hit_against_threshold_10_averages_5_and_three_quarters():
    table = duel(second="Shuttle", parts=("Phaser Beam",))
    table.change("B", HitPoints, shield=0)

    assert odds.mean(table.offer("A", "phaser", target="B").strike.damage) == 23 / 4


def test_an_antimatter_hit_hurts_a_dreadnought_217_times_in_600():
    table = duel(second="Dreadnought", parts=("Antimatter Cannon",))
    table.change("B", HitPoints, shield=0)
    hit = Strike(None, table.offer("A", "antimatter", "Fire", "B").strike.damage)

    hurts = sum(share for total, share in odds.damage(hit).items() if total)
    assert hurts == pytest.approx(217 / 600)


def test_a_pulse_cannon_is_ready_within_three_rolls_19_times_in_27():
    table = duel(parts=("Pulse Cannon",))
    table.order("A", "pulse", target="B")
    table.play()
    recharge = table.offer("A", "pulse", target="B").rolls[0]

    assert 1 - (1 - odds.chance(recharge)) ** 3 == pytest.approx(19 / 27)


def test_named_weapons_displace_the_stock_loadout():
    assert built("Space Fighter", Armament, "Phaser Beam", "Nuclear Warhead").weapons == (
        Weapon("phaser", 1),
        Weapon("torpedo", 1, ammo=3),
        Weapon("warhead", 1, ammo=1),
    )


def test_large_craft_link_energy_weapons_in_fours():
    assert built(FRIGATE, Armament).weapons == (Weapon("turret", 2), Weapon("phaser", 1, 4))


@pytest.mark.parametrize(("upgrades", "shield"), [(0, 25), (1, 75), (3, 100)])
def test_shield_upgrades_add_50_but_never_pass_hit_points(upgrades, shield):
    assert built("Space Fighter", HitPoints, *["Shields"] * upgrades).shield == shield


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        (("Shields",) * 4, "Shields can be fitted 3 times"),
        (("Ram", "Ram"), "Ram can be fitted once"),
        (("Cannon", "Turret"), "2 guns are fitted, but there is room for 1"),
        (("Torpedo",) * 5, "5 missiles are fitted, but there is room for 4"),
    ],
)
def test_a_refit_past_its_limits_is_refused(parts, problem):
    assert BOOK.build(Design(hull="Space Fighter", parts=parts)).problems == (problem,)


def test_officers_give_advantage_on_initiative():
    table = Table([craft("A")], [craft("B", 100, officers=0)])

    assert [edges(initiative(table.world, ship)) for ship in table.world.ships()] == [
        ["+officers"],
        [],
    ]


def test_a_surprised_craft_loses_its_first_turn_and_may_be_rammed():
    table = duel(standing=True, surprise="second side")
    assert table.offer("A", "ram", "", "B").refusal == ""
    table.change("A", Orders, standing=())

    table.play()
    assert not table.rolled("attack") and not table.find("B", Pilot).surprised
    table.play()
    assert len(table.rolled("attack")) == 6


def test_a_craft_given_no_orders_closes_tails_and_fires():
    table = duel(second="Utility Pod", x=500, standing=True)
    table.change("B", Orders, standing=())
    table.force(lag=[15, 15])

    table.play(3)

    assert table.find("A", Tail).quarry == table.ids["B"]
    assert table.health("B") < (60, 20)


def test_the_best_armed_craft_has_twelve_buttons():
    table = duel("Dreadnought", "Dreadnought", bodies=[body("asteroid", 0, 300)])

    assert len({offer.action for offer in table.battle.offers(table.ids["A"])}) == 12


@pytest.mark.parametrize("name", LEVELS)
def test_captains_finish_every_level_and_stay_together(name):
    match = Match(load_level(name), ("captain", "captain"), 3)
    result, world = match.play_out(), match.battle.world

    assert result.rounds > 2
    afloat = [entity for entity, _ in world.each(HitPoints) if world.has(entity, Motion)]
    assert max(world.distance(afloat[0], other) for other in afloat) < 1500
