"""Grappling, boarding, evacuation and ramming."""

import pytest

from components.motion import Engine, Motion
from components.ship import Fate, People
from components.sun import Cable, Condition, Pod, Tactics
from systems.objectives import scores
from tests.books.sun_table import AT_BOARDING, AT_CLOSE, AT_LONG, Table, bonus, duel, dwolman, ship


def grappled():
    table = duel(AT_CLOSE)
    table.act("cutter", "grapple", "raider", closing=[20], claws=[20])
    table.next_round()
    table.level_the_field()
    return table


@pytest.mark.parametrize(
    ("hull", "tactics", "hp", "dcs"),
    [
        ("Large", 0, 200, [14, 24]),
        ("Huge", 0, 200, [14, 29]),
        ("Large", 3, 200, [14, 18]),
        ("Large", -1, 60, [16]),
    ],
)
def test_the_dcs_to_seize_a_frigate(hull, tactics, hp, dcs):
    table = Table([ship("raider")], [ship("cutter", AT_CLOSE, hull=hull)])
    table.world.put(table.ids["cutter"], Tactics(tactics))
    table.set("raider", hp=hp)

    assert [check.needed for check in table.offer("cutter", "grapple", "raider").rolls] == dcs


def test_only_the_patrol_grapples_and_not_at_speed():
    table = duel(AT_CLOSE, velocity=(0, 101))

    assert table.offers("raider", "grapple") == []
    assert table.offer("cutter", "grapple", "raider").refusal == "Passing too fast"


def test_grappled_ships_coast_together_and_hold_their_fire():
    table = duel(AT_CLOSE, velocity=(0, 80))

    table.act("cutter", "grapple", "raider", closing=[20], claws=[20])

    assert [table.get(name, Motion).vy for name in ("raider", "cutter")] == [40, 40]
    assert table.get("raider", Engine).thrust == 0
    assert table.offer("raider", "rail", "cutter").refusal == "Grappled to it"


@pytest.mark.parametrize(("ours", "free"), [(10, False), (11, True)])
def test_breaking_free_needs_more_than_a_tie(ours, free):
    table = grappled()

    table.act("raider", "break_free", "cutter", break_free=[ours, 10])

    assert (table.get("cutter", Cable) is None) == free
    assert table.get("raider", Engine).thrust == 50 * free


def test_a_narrow_win_pins_the_defenders_and_hits_a_system():
    table = grappled()
    assert not table.rolled("boarding")

    table.next_round(boarding=[4, 4, 3, 2], boarding_hit=[1])

    assert table.get("raider", Condition).systems.comms == 1
    assert table.offer("raider", "break_free", "cutter").refusal == "Pinned down by boarders"
    table.next_round()
    assert bonus(table.rolled("boarding")[1].roll.ours) == 1 + 2


@pytest.mark.parametrize(("dice", "rounds"), [([6, 6, 3, 3], 2), ([6, 6, 3, 2], 1)])
def test_a_clear_win_takes_the_ship_and_its_people(dice, rounds):
    table = grappled()

    table.wait(20 * rounds, boarding=dice)

    assert table.get("raider", Fate) == Fate("captured", 1 + rounds)
    assert (table.battle.result.winner, table.battle.result.scores) == ("patrol", (0, 20))


def test_defenders_repel_by_four_and_counter_attack_by_seven():
    repelled, countered = grappled(), grappled()

    repelled.next_round(boarding=[1, 1, 3, 3])
    countered.wait(40, boarding=[1, 1, 4, 5, 4, 4, 3, 2])

    assert repelled.get("cutter", Cable) is None
    assert countered.get("cutter", Fate).kind == "captured"


def test_pods_leave_in_even_shares_and_can_be_rescued_or_captured():
    table = Table([ship("raider"), ship("friend", 100)], [ship("cutter", -100)])
    assert table.offer("raider", "evacuate").refusal
    table.set("raider", hp=50)
    table.set("friend", hp=100)

    table.act("raider", "evacuate", evacuation=[1, 2])
    table.next_round()
    table.level_the_field()
    table.act("friend", "rescue", recovery=[20])
    assert (table.get("friend", People).count, table.hp("friend")) == (27, 170)

    table.wait(40)
    assert [table.world.get(pod, People).count for pod, _ in table.world.each(Pod)] == [7, 6]
    assert table.get("raider", Fate).kind == "abandoned"
    table.level_the_field()
    table.act("cutter", "rescue", recovery=[20])
    assert scores(table.world, table.battle.level) == (0, 13)


def test_enemy_pods_are_harder_to_catch_and_all_pods_make_for_a_refuge():
    table = Table([ship("raider"), ship("friend", 600)], [ship("cutter", -100)])
    table.set("raider", hp=50)
    table.act("raider", "evacuate", evacuation=[4, 4])
    table.next_round()
    [(pod, _)] = table.world.each(Pod)
    assert table.offer("cutter", "rescue").rolls[0].needed == 15 + 8

    table.wait(8 * 20)

    assert table.world.distance(pod, table.ids["friend"]) < AT_CLOSE


def test_dwolman_hauls_in_pods():
    table = Table([ship("raider", 100)], [ship("cutter", 5000)], (dwolman(surfaces=1),))
    table.set("raider", hp=50)

    table.act("raider", "evacuate", evacuation=[1, 1])
    table.wait(3 * 20)

    assert table.battle.result.scores == (20, 0)


def test_a_trained_tiny_crew_leaves_at_once():
    table = duel(AT_LONG, hull="Tiny", people=2)
    table.set("raider", hp=5)

    table.act("raider", "evacuate")

    assert table.get("raider", Fate).kind == "abandoned"


def test_ramming_hurts_both_by_the_smaller_size():
    table = duel(AT_BOARDING, hull="Huge", people=40)

    table.act("raider", "ram", "cutter", ramming=[20], collision=[5, 2])

    assert table.rolled("ramming")[0].roll.needed == 14 + 5
    assert (table.hp("cutter"), table.hp("raider")) == (200 - 43, 400 - 13)


def test_a_medium_ship_is_crushed_and_strikes_like_a_meteoroid():
    table = duel(AT_BOARDING, hull="Medium")

    table.act("cutter", "ram", "raider", ramming=[20], collision=[6] * 4)

    assert (table.get("raider", Fate).kind, table.hp("cutter")) == ("destroyed", 200 - 17)
