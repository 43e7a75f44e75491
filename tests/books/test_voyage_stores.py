"""What a voyage counts that a single battle does not: charges, warp cells and officers."""

import pytest
from msgspec.structs import replace

from components.design import Design
from components.dogfight import Armament, Cells, Edge
from components.gate import Crew
from components.voyage import Consort
from levels.voyage_battles import left_to_the_crews, level_of
from systems.battle import Battle
from systems.books import book_named
from systems.books.dogfight.voyage_tables import NUMBERS
from systems.books.dogfight.weapons import GUNNERY, fire
from systems.voyage.chart import neighbours
from tests.books.voyage_table import did, offered, staged


def deployed(voyage):
    level = level_of(did(voyage, "fight", "fleet"))
    world = Battle(book_named(voyage.book), level, 1).world
    return world, *(world.ships(side.id) for side in level.sides)


def test_cells_hold_the_printed_charges():
    assert {kind: (feed.cell, feed.charges) for kind, feed in NUMBERS.charges.items()} == {
        "phaser": ("Plasma Cell", 500),
        "pulse": ("Plasma Cell", 1000),
        "gauss": ("Dark Matter Cell", 500),
        "antimatter": ("Antimatter Cell", 100),
    }


def test_each_gun_of_a_battery_draws_a_charge_until_the_cell_is_empty():
    voyage = staged("dogfight", carried={"phaser drawn": 495}, foes=["Cruiser"])
    world, (ship, *_), (foe,) = deployed(voyage)
    [phaser] = [one for one in world.get(ship, Armament).weapons if one.kind == "phaser"]
    world.put(ship, Edge(fires=0))
    fire(world, ship, phaser, foe)
    assert world.get(ship, Cells).charges == {"phaser": 1}
    [offer] = GUNNERY["phaser"].offers(world, ship, [foe])
    assert offer.refusal == "Its cell is empty"


def test_charges_drawn_in_a_battle_stay_drawn_until_a_spare_is_loaded():
    voyage = staged("dogfight", carried={"phaser drawn": 300}, foes=["Shuttle"])
    voyage = left_to_the_crews(did(voyage, "fight", "fleet"))
    assert voyage.fleet[0].carried["phaser drawn"] > 300
    flagship = did(voyage, "load", "phaser").fleet[0]
    assert "phaser drawn" not in flagship.carried and "Plasma Cell" not in flagship.design.parts


def test_a_warp_cell_is_ready_again_after_three_days():
    voyage = staged("dogfight")
    flagship = voyage.fleet[0]
    design = replace(flagship.design, parts=("Warp Engine", "Anti Mass Containment Cell"))
    voyage = replace(voyage, fleet=(replace(flagship, design=design),))
    voyage = did(voyage, "fly", "warp", 13, {"raiders": [2]})
    assert (voyage.at, voyage.hours) == (13, 1)
    waits = [offered(replace(voyage, hours=hours), "fly", "warp").refusal for hours in (71, 72)]
    assert waits == ["Ready again in 1 hour", ""]


@pytest.mark.parametrize(
    ("hired", "lacking"),
    [
        ("Command", {"pilot", "gunner", "lookout"}),
        ("Starfighter Pilot", {"lookout"}),
        ("Mercenary", {"pilot"}),
    ],
)
def test_a_starfighter_needs_officers_of_its_own(hired, lacking):
    fleet = tuple(
        Consort(hull, Design(hull=hull, crew="Regular")) for hull in ("Star Fighter", "Gunship")
    )
    voyage = staged("gate", foes=["Star Cruiser"], fleet=fleet, tally={hired: 1})
    world, ships, _ = deployed(voyage)
    fighter, gunship = ({p[5:] for p in world.get(one, Crew).unschooled} for one in ships)
    assert fighter & {"pilot", "gunner", "lookout"} == lacking
    assert not gunship & {"pilot", "gunner"}


@pytest.mark.parametrize(
    ("book", "foe"), [("gate", "Star Cruiser"), ("emperor", "Escort"), ("dogfight", "Mecha")]
)
def test_nobody_runs_from_a_battle_in_its_first_round(book, foe):
    voyage = did(staged(book, foes=[foe]), "fight", "escape")
    for seed in range(4):
        seeded = replace(voyage, battle=replace(voyage.battle, seed=seed))
        after = left_to_the_crews(seeded)
        assert after.rounds > 1 or after.victories


def test_the_gate_is_barred_until_six_dispatches_are_gathered():
    voyage = staged("gate")
    moons = [at for at, place in enumerate(voyage.chart.places) if place.kind == "moon"]
    last = neighbours(voyage.chart, voyage.goal)[0]
    others = [moon for moon in moons if moon != last]
    trails = ((*others[: count - (last in moons)], last) for count in (5, 6))
    ways = (offered(replace(voyage, trail=trail), "warp", "10", voyage.goal) for trail in trails)
    assert [way.refusal for way in ways] == ["Gather the dispatches first", ""]


def test_runners_who_beat_every_pursuer_have_won_the_battle():
    voyage = did(staged("gate", foes=["Orbital Shuttle"]), "fight", "escape")
    after = left_to_the_crews(voyage)
    assert after.victories == 1 and after.purse > voyage.purse
