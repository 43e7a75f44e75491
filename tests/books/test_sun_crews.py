"""Building ships, points, sensors, wounds and repair."""

import pytest

from components.design import Design
from components.motion import Engine
from components.orders import Points, Turn
from components.ship import People
from components.sun import Breaches, Lock, Roster, Systems, Vessel
from systems.books.sun.book import BOOK
from systems.books.sun.damage import hit
from systems.books.sun.tables import BOARDING, CLOSE, LONG, MEDIUM
from systems.world import World
from tests.books.sun_table import AT_CLOSE, AT_LONG, AT_MEDIUM, Table, bonus, duel, ship


@pytest.mark.parametrize(
    ("design", "problem"),
    [
        (Design(hull="Large", parts=("Needle Rail",)), "needs a Gigantic hull"),
        (Design(hull="Large", stats={"crew": 21}), "crew of 4 to 20"),
        (Design(hull="Huge", stats={"crew": 40, "hull_stress": -1}), "crew of 4 to 20"),
        (Design(hull="Tiny", stats={"hull_stress": -1}), "no hull class"),
    ],
)
def test_illegal_designs_say_why(design, problem):
    assert problem in " ".join(BOOK.build(design).problems)


def test_every_rolled_patrol_can_be_built():
    patrols = dict(BOOK.encounter(World(20, seed)) for seed in range(100))

    assert len(patrols) == 5
    assert not [d for fleet in patrols.values() for d in fleet if BOOK.build(d).problems]


def test_hull_stress_moves_hardness_and_a_rolled_crew_is_ten_hp_each():
    table = duel(AT_LONG, hull="Huge", hull_stress=2)

    vessel, people = table.get("raider", Vessel), table.get("raider", People).count
    assert (vessel.hardness, vessel.full_hp) == (11, people * 10)
    assert 20 <= people <= 100


def test_posts_take_one_person_each_in_order_before_any_takes_two():
    assert duel(AT_LONG, people=5).get("raider", Roster).counts == (1, 1, 1, 1, 1, 0, 0)


def test_an_automated_ship_trades_its_pilot_for_the_auto_system():
    table = duel(AT_CLOSE, hull="Medium", parts=("Auto System",))

    assert table.offer("cutter", "rail", "raider").strike.check.needed == 12


@pytest.mark.parametrize(
    ("dice", "pools"),
    [([3, 3, 3, 3], (7, 10)), ([6, 6, 1, 1], (17, 2)), ([4, 3, 3, 3], (9, 9))],
    ids=["the larger ship wins by one", "the margin is capped and a pool floored", "a tie"],
)
def test_pools_and_tactics(dice, pools):
    table = Table([ship("raider")], [ship("cutter", AT_LONG, hull="Huge")])

    table.next_round(pool=dice)

    assert tuple(table.get(name, Points).pool for name in ("raider", "cutter")) == pools
    assert table.get("raider", Turn).rank == (pools[0] < pools[1])


@pytest.mark.parametrize(
    ("total", "lock"),
    [
        (7, Lock(BOARDING, -4)),
        (8, Lock(CLOSE, -4)),
        (9, Lock(CLOSE, -2)),
        (10, Lock(MEDIUM, 0)),
        (11, Lock(LONG, 1)),
        (14, Lock(LONG, 2)),
    ],
)
def test_the_sensors_table(total, lock):
    table = duel(AT_LONG)

    table.next_round(sensors=[(total - 2) // 2, (total - 1) // 2])

    assert table.get("raider", Lock) == lock


def test_jamming_takes_four_off_one_sensors_roll_and_scrambles_a_ten():
    table = duel(AT_MEDIUM)
    table.act("cutter", "jam", "raider")

    table.next_round(sensors=[5, 6], scrambled=[3, -1])
    assert table.get("raider", Lock) == Lock(MEDIUM, -3, jammed=True)
    table.next_round(sensors=[5, 6])
    assert table.get("raider", Lock) == Lock(LONG, 2)


@pytest.mark.parametrize(
    ("hp", "attack", "thrust"), [(134, 4, 50), (133, 2, 50), (66, 0, 25), (30, -2, 25)]
)
def test_wounds_and_then_the_last_gunner_weaken_a_ship(hp, attack, thrust):
    table = duel(AT_CLOSE)

    table.set("raider", hp=hp)

    assert bonus(table.offer("raider", "rail", "cutter").strike.check) == attack
    assert table.get("raider", Engine).thrust == thrust


def test_a_hard_burn_lasts_one_round_from_lighting_and_spends_a_tank():
    table = duel(AT_LONG, burns=1)
    table.wait(7)

    table.act("raider", "burn")
    table.wait(20)
    assert table.get("raider", Engine).thrust == 75
    table.wait(1)
    assert table.get("raider", Engine).thrust == 50
    assert table.offer("raider", "burn").refusal == "No reserve tanks left"


def test_an_engineer_holds_a_breach_for_ten_rounds():
    table = duel(AT_LONG)
    hit(table.world, table.ids["raider"], 50)

    table.wait(10 * 20)
    assert table.hp("raider") == 150
    table.next_round()
    assert table.hp("raider") == 148


@pytest.mark.parametrize(("face", "hp"), [(12, 170), (13, 170 + 4 * 5 + 2)])
def test_patching_a_large_breach_needs_thirty(face, hp):
    table = duel(AT_LONG)
    hit(table.world, table.ids["raider"], 30)

    table.act("raider", "repair", repair=[face], patch=[5] * 4)

    assert table.hp("raider") == hp


def test_a_small_breach_needs_no_check_and_restores_no_more_than_it_cost():
    table = duel(AT_LONG)
    table.set("raider", hp=150)
    hit(table.world, table.ids["raider"], 12)

    table.act("raider", "repair", patch=[10, 10])

    assert (table.hp("raider"), table.get("raider", Breaches).open) == (150, ())


def test_systems_are_mended_at_the_printed_dcs_unless_destroyed():
    table = duel(AT_LONG)

    table.set("raider", systems=Systems(comms=1, weapon=1, defense=2, engines=3, lost_weapon=1))

    dcs = {offer.variant: offer.rolls[0].needed for offer in table.offers("raider", "repair")}
    assert dcs == {"Comms": 15, "Weapon": 20, "Defense": 25}


def test_setup_rolls_are_told_to_their_own_side_only():
    table = Table([ship("raider", hull="Huge")], [ship("cutter", AT_LONG)])
    raider = table.ids["raider"]

    (crew,) = table.rolled("complement")
    posts = [event for event in table.rolled("posts") if event.subject == raider]

    assert (crew.subject, crew.outcome.total) == (raider, table.get("raider", People).count)
    assert [event.roll.dice for event in posts[:3]] == ["d3", "d5", "d3"]
    assert {event.unseen_by for event in (crew, *posts)} == {("patrol",)}
    assert table.cues("posts") == ["filled", "filled"]
