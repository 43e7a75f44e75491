"""Through the Gate: stat blocks, refits, the odds of worked cases, and the levels."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from components.design import Design
from components.gate import Armament, Crew, Hull, Shields, Vessel
from components.orders import Orders
from components.ship import Fate
from levels.loader import load_level
from systems import odds
from systems.books.gate.book import BOOK
from systems.books.gate.destruction import SAVE, stabilise_check
from systems.books.gate.tables import TABLES
from systems.data import rules_of
from systems.match import Match
from systems.world import World
from tests.books.gate_table import EXTREME, LONG, POINT_BLANK, SHORT, Table, duel, ship

LIGHT, MEDIUM, HEAVY = "light-laser", "medium-laser", "heavy-laser"
ION, PROTON, GRAPPLER = "ion-charge", "proton-missile", "ion-grappler"

# Armor Class, hit points, shield, movement, Targeting, minimum crew, {weapon: (mounts, d6)}
PRINTED = {
    "Assault Ship": (13, 75, 5, "Fast", 3, 6, {GRAPPLER: (1, 1), ION: (6, 2), MEDIUM: (6, 4)}),
    "Blockade Runner": (17, 90, 8, "Normal", 2, 24, {MEDIUM: (6, 4)}),
    "Battlestar": (
        14, 200, 20, "Normal", 3, 400,
        {HEAVY: (20, 6), ION: (8, 2), PROTON: (4, 8), "tractor-beam": (2, 0)},
    ),
    "Gunship": (14, 85, 8, "Slow", 2, 24, {MEDIUM: (8, 4), ION: (4, 2), PROTON: (2, 8)}),
    "Heavy Transport": (10, 80, 0, "Slow", 0, 4, {LIGHT: (1, 2), "tractor-beam": (1, 0)}),
    "Light Transport": (13, 60, 0, "Normal", 0, 2, {LIGHT: (1, 2)}),
    "Medium Transport": (12, 75, 3, "Normal", 0, 3, {LIGHT: (1, 2)}),
    "Space Mine": (17, 5, 0, "Fast", 0, 0, {"self-destruct": (1, 8)}),
    "Space Yacht": (15, 40, 1, "Fast", 0, 2, {LIGHT: (1, 2)}),
    "Star Cruiser": (14, 85, 2, "Normal", 0, 10, {MEDIUM: (4, 4)}),
    "Star Fighter": (16, 25, 3, "Fast", 2, 1, {MEDIUM: (1, 4)}),
    "Scout Ship": (14, 65, 1, "Normal", 0, 1, {MEDIUM: (1, 4)}),
    "Star Bomber": (15, 30, 3, "Normal", 3, 1, {LIGHT: (1, 2), PROTON: (1, 12)}),
    "Orbital Battle Station": (
        10, 2500, 75, "Slow", 2, 5000,
        {
            LIGHT: (250, 2), MEDIUM: (100, 4), HEAVY: (50, 6),
            "planetary-laser": (1, 50), "tractor-beam": (1, 0),
        },
    ),
    "Orbital Shuttle": (12, 50, 1, "Normal", 0, 1, {LIGHT: (1, 2)}),
}  # fmt: skip
LEVELS = ("under-the-guns", "past-the-watchtower", "the-silver-freighter", "the-storm-wyrm")


def built(hull, *parts, **stats):
    build = BOOK.build(Design(hull=hull, parts=parts, stats=stats))
    return {type(component): component for component in build.components}, build.problems


def exactly(fraction):
    return pytest.approx(float(Fraction(fraction)), abs=1e-8)


@pytest.mark.parametrize("hull", PRINTED)
def test_stat_blocks_are_as_printed(hull):
    made, problems = built(hull)
    vessel, weapons = made[Vessel], {}
    for battery in made[Armament].batteries:
        mounts = weapons.get(battery.weapon, (0,))[0] + battery.mounts
        weapons[battery.weapon] = (mounts, battery.dice)
    listed = next(one.stats for one in BOOK.catalogue.hulls if one.name == hull)

    assert problems == ()
    assert PRINTED[hull] == (
        vessel.armor_class,
        made[Hull].maximum,
        made[Shields].maximum,
        TABLES.movement[vessel.movement],
        vessel.targeting,
        made[Crew].minimum,
        weapons,
    )
    assert vessel.ftl == (hull not in ("Space Mine", "Star Fighter"))
    assert list(listed.values())[:4] == list(PRINTED[hull][:4])


def test_bought_modifications_add_to_the_stat_block():
    parts = ("Advanced Shielding", "Advanced Targeting System", "Reinforced Hull", "Ion Charge")
    made, problems = built("Star Cruiser", *parts, "Reinforced Hull", "High-Yield Thrusters")

    assert problems == ()
    assert (made[Vessel].armor_class, made[Vessel].targeting, made[Vessel].movement) == (16, 1, 3)
    assert made[Shields].maximum == 3
    assert made[Crew].hands == 10 + 4 + 1


@pytest.mark.parametrize(
    ("hull", "parts", "stats", "cause"),
    [
        ("Battlestar", ["Advanced Shielding"], {}, "×3"),
        ("Star Cruiser", ["Tractor Beam"], {}, "200 hit points"),
        ("Gunship", ["Automated Weapons"] * 3, {}, "×8"),
        ("Star Bomber", ["Proton Missiles"], {}, "only its own"),
        ("Gunship", ["Carbines", "Light Pistols"], {}, "one kind"),
        ("Gunship", [], {"hands": 23}, "at least 24"),
        ("Star Fighter", [], {"damage": 25}, "only 25"),
        ("Space Monster", ["Cloaking Device"], {}, "no modifications"),
    ],
)
def test_illegal_refits_say_why(hull, parts, stats, cause):
    (problem,) = built(hull, *parts, **stats)[1]

    assert cause in problem


@pytest.mark.parametrize(("gap", "chance"), [(SHORT, "13/20"), (POINT_BLANK, "351/400")])
def test_a_blockade_runners_chance_to_hit_a_cruiser(gap, chance):
    table = duel("Blockade Runner", "Star Cruiser", gap)

    assert odds.offer_chance(table.offer(table.a, MEDIUM, table.b)) == exactly(chance)


def test_a_laser_cannons_expected_damage_through_a_cruisers_shield():
    table = duel("Blockade Runner", "Star Cruiser")
    strike = table.offer(table.a, MEDIUM, table.b).strike

    assert odds.expected_damage(replace(strike, shots=1)) == exactly("49/5")


def test_a_bombers_hit_on_a_shield_of_twenty():
    table = duel("Star Bomber", "Battlestar")
    strike = table.offer(table.a, PROTON, table.b).strike

    assert odds.mean(strike.damage) == exactly("49955467/4251528")


def test_the_chance_of_exploding_with_and_without_an_engineer():
    table = duel("Gunship", "Gunship")
    save = odds.chance(SAVE)

    def explodes(unfixed, successes=0, failures=0):
        if 3 in (successes, failures):
            return failures == 3
        held = explodes(unfixed, successes + 1, failures) * unfixed
        slipped = explodes(unfixed, successes, failures + 1) * (1 if failures == 2 else unfixed)
        return save * held + (1 - save) * slipped

    assert explodes(1) == exactly("650997/1600000")
    assert round(explodes(1 - odds.chance(stabilise_check(table.world, table.a))), 3) == 0.052


def test_an_even_pursuit():
    table = duel("Star Cruiser", "Scout Ship")

    assert odds.offer_chance(table.offer(table.a, "close", table.b)) == exactly("19/40")


def test_a_transports_chance_to_ram_a_battlestar():
    table = duel("Light Transport", "Battlestar", POINT_BLANK)

    assert odds.offer_chance(table.offer(table.a, "ram", table.b)) == exactly("121/400")


def test_a_mines_expected_damage():
    table = duel("Space Mine", "Light Transport", POINT_BLANK)
    offer = table.offer(table.a, "self-destruct", table.b)

    assert odds.expected_damage(offer.strike) == exactly("239/10")


@pytest.mark.parametrize(
    ("ours", "theirs", "gap", "action", "chance"),
    [
        pytest.param("Gunship", "Gunship", LONG, MEDIUM, 0.65**2, id="disadvantage at Long"),
        pytest.param("Gunship", "Gunship", EXTREME, PROTON, 0.65**2, id="missiles at Extreme"),
        pytest.param("Gunship", "Gunship", SHORT, "automated", 0.45, id="Targeting alone"),
        pytest.param("Gunship", "Star Fighter", SHORT, MEDIUM, 0.45, id="a pilot's DEX"),
        pytest.param("Gunship", "Star Bomber", POINT_BLANK, MEDIUM, 0.25, id="under the guns"),
        pytest.param("Star Fighter", "Star Bomber", POINT_BLANK, MEDIUM, 0.75, id="dogfight"),
    ],
)
def test_what_range_and_target_do_to_a_shot(ours, theirs, gap, action, chance):
    table = duel(ours, theirs, gap)
    offer = table.offer(table.a, action, table.b)

    assert offer.refusal == ""
    assert odds.offer_chance(offer) == pytest.approx(chance)


@pytest.mark.parametrize("action", [MEDIUM, ION, "automated"])
def test_energy_weapons_do_not_reach_extreme(action):
    table = duel("Gunship", "Gunship", EXTREME)

    assert table.offer(table.a, action, table.b).refusal == "Needs Long range"


def test_gunners_fill_the_mounts_in_listed_order():
    table = Table(ship("Gunship", stats={"hands": 27}), ship("Gunship", SHORT))
    offers = [table.offer(table.a, one, table.b) for one in ("automated", MEDIUM, ION, PROTON)]

    assert [offer.strike.shots for offer in offers[:3]] == [6, 2, 1]
    assert offers[3].refusal == "No gunners"


@pytest.mark.parametrize(
    ("faces", "squad", "name", "number"),
    [((1, 1, 1), (), "Space Monster", 1), ((6, 6, 4), (3, 4), "7 Star Fighters", 7)],
)
def test_the_encounter_table(faces, squad, name, number):
    world = World(BOOK.ticks_per_round)
    world.dice.force("gate.encounter", *faces)
    world.dice.force("gate.squad", *squad)

    title, fleet = BOOK.encounter(world)

    assert (title, len(fleet)) == (name, number)
    assert sorted(TABLES.encounters) == list(range(3, 19))
    assert {entry.hull for entry in TABLES.encounters.values()} == set(TABLES.hulls)


def test_every_cue_has_a_log_line():
    assert all(cue.log for rule in rules_of("gate").values() for cue in rule.cues.values())


@pytest.mark.parametrize("name", LEVELS)
def test_fleets_left_alone_still_fight(name):
    match = Match(load_level(name), ("idle", "idle"), 3)
    world = match.battle.world
    assert all(orders.standing for _, orders in world.each(Orders))

    match.play_out()

    assert any(hull.points < hull.maximum for _, hull in world.each(Hull))
    assert world.each(Fate)


def test_the_largest_ship_has_few_buttons():
    table = Table(
        ship("Battlestar"),
        [ship("Gunship", SHORT), ship("Scout Ship", 0, LONG, parts=("Cloaking Device",))],
    )

    assert len({offer.action for offer in table.battle.offers(table.a)}) == 12
