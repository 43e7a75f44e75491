"""Attacks, salvos, mines and criticals, worked against the printed tables."""

import pytest

from components.motion import Engine, Motion
from components.orders import Points
from components.ship import Fate
from components.sun import Condition, Lock, Salvo, Stores, Systems
from systems import odds
from systems.books.sun.sheet import sheet
from systems.books.sun.tables import CLOSE
from tests.books.sun_table import AT_CLOSE, AT_LONG, AT_MEDIUM, Table, bonus, duel, ship


@pytest.mark.parametrize(
    ("hull", "crew", "defense", "attack"),
    [
        ("Large", "Expert", 18, 8),
        ("Large", "Trained", 14, 4),
        ("Huge", "Trained", 13, 4),
        ("Colossal", "Ace", 15, 10),
        ("Pearl-Built", "Untrained", 1, -10),
    ],
)
def test_defense_and_a_close_rail_attack(hull, crew, defense, attack):
    table = duel(AT_CLOSE, hull=hull, crew=crew)

    assert table.offer("cutter", "rail", "raider").strike.check.needed == defense
    assert bonus(table.offer("raider", "rail", "cutter").strike.check) == attack


@pytest.mark.parametrize(
    ("gap", "action", "variant", "modifier"),
    [
        (AT_CLOSE, "rail", "Cannon", 1),
        (AT_MEDIUM, "rail", "Cannon", 0),
        (AT_LONG, "rail", "Needle", -6),
        (AT_CLOSE, "missiles", "×1", -2),
        (AT_MEDIUM, "missiles", "×1", 2),
        (AT_MEDIUM, "burst", "", -4),
    ],
)
def test_range_modifiers(gap, action, variant, modifier):
    table = duel(gap, hull="Gigantic", parts=("Rail Cannon", "Needle Rail"))

    offer = table.offer("raider", action, "cutter", variant)

    assert not offer.refusal
    assert sum(m.value for m in offer.strike.check.modifiers if m.rule == "sun.range") == modifier


def test_a_cannon_cannot_reach_long_and_nothing_fires_past_the_lock():
    table = duel(AT_LONG)
    assert table.offer("raider", "rail", "cutter").refusal == "Out of range"

    table.world.put(table.ids["raider"], Lock(CLOSE, -2))
    assert table.offer("raider", "missiles", "cutter").refusal == "No lock beyond Close range"


def test_a_rail_hit_costs_six_points_and_deals_its_dice_less_hardness():
    table = duel(AT_CLOSE)

    table.act("raider", "rail", "cutter", "Cannon", attack=[10], damage=[5] * 6)

    assert table.hp("cutter") == 200 - (30 - 7)
    assert table.get("raider", Points).left == 24


def test_an_aimed_hit_deals_half_and_costs_the_next_round():
    table = duel(AT_CLOSE)

    table.act("raider", "rail", "cutter", "Cannon at engines", attack=[14], damage=[5] * 6)
    assert (table.hp("cutter"), table.get("cutter", Engine).thrust) == (189, 50)
    table.next_round()
    assert (table.get("cutter", Points).pool, table.get("cutter", Engine).thrust) == (0, 0)
    table.next_round()
    assert table.get("cutter", Engine).thrust == 50


def test_a_burst_meets_hardness_before_it_is_multiplied():
    table = duel(AT_CLOSE)

    table.act("raider", "burst", "cutter", attack=[20], damage=[6, 5])

    assert table.hp("cutter") == 160
    assert not table.rolled("critical")


def test_small_craft_have_small_weapons_and_a_free_burst_unless_evacuating():
    table = duel(AT_CLOSE, hull="Small")

    fitted = [table.offer("raider", action, "cutter") for action in ("burst", "rail", "missiles")]
    assert [(o.strike.damage.dice, o.cost) for o in fitted] == [("2d6", 0), ("3d6", 3), ("4d6", 1)]

    table.set("raider", evacuating=True)
    assert table.offer("raider", "burst", "cutter").refusal


def test_the_simple_rules_give_everyone_small_weapons():
    table = Table([ship("raider")], [ship("cutter", AT_CLOSE)], weapons="simple")

    assert table.offer("raider", "rail", "cutter").strike.damage.dice == "3d6"


def test_only_an_ace_has_a_second_shot_and_it_is_five_worse():
    table = duel(AT_CLOSE, crew="Ace")

    first, second = (table.offer("raider", a, "cutter", "Cannon") for a in ("rail", "second_shot"))

    assert bonus(first.strike.check) - bonus(second.strike.check) == 5
    assert table.offers("cutter", "second_shot") == []


@pytest.mark.parametrize(("gap", "flight", "ticks"), [(AT_MEDIUM, 2, 40), (AT_LONG, 1, 100)])
def test_a_salvo_reaches_its_moving_target_on_time(gap, flight, ticks):
    table = Table([ship("raider")], [ship("cutter", gap, velocity=(0, 60))])

    table.act("raider", "missiles", "cutter", "×6", flight=[flight])
    table.wait(ticks)
    [(salvo, _)] = table.world.each(Salvo)

    assert table.world.distance(salvo, table.ids["cutter"]) < 1
    assert table.get("raider", Stores).missiles == 6
    table.wait(1)
    assert len(table.rolled("missile_roll")) == 6
    assert not table.world.has(salvo, Motion)


@pytest.mark.parametrize(
    ("margin", "missile_roll"), [(-5, 10), (-2, 10), (-1, 9), (0, 8), (1, 7), (5, 7), (6, 6)]
)
def test_the_interception_margin_sets_the_missile_roll(margin, missile_roll):
    table = duel(AT_CLOSE)

    # 4 skill + 2 attribute + 2 dice − 2, against 10 + 2.
    table.act("raider", "missiles", "cutter", "×1", interception=[6 + margin])
    table.wait(9)

    assert table.rolled("missile_roll")[0].roll.needed == missile_roll


def test_guns_that_fired_a_burst_intercept_against_twelve():
    table = duel(AT_CLOSE)

    table.act("cutter", "burst", "raider", attack=[1])
    table.act("raider", "missiles", "cutter", "×1")
    table.wait(9)

    assert table.rolled("interception")[0].roll.needed == 12 + 2


def test_a_jink_sheds_half_a_salvo_once_it_is_halfway():
    table = duel(AT_MEDIUM)
    table.act("raider", "missiles", "cutter", "×6", flight=[1])
    assert table.offer("cutter", "jink").refusal

    table.wait(10)
    table.act("cutter", "jink", jink=[8])

    assert table.world.each(Salvo)[0][1].strike.shots == 3


def test_the_patrol_spares_a_crippled_prize():
    table = duel(AT_CLOSE)
    table.act("cutter", "missiles", "raider", "×6")

    table.set("raider", hp=60)
    table.wait(9)

    assert table.cues("salvo") == ["launched", "inert"]
    assert table.offer("cutter", "rail", "raider").warning


def test_the_patrol_counts_missiles_in_flight():
    table = Table([ship("raider")], [ship("a", AT_MEDIUM, crew="Expert"), ship("b", 0, AT_MEDIUM)])
    table.set("raider", hp=120)
    assert not table.offer("b", "rail", "raider").warning

    table.act("a", "missiles", "raider", "×12")

    assert table.offer("b", "rail", "raider").warning == "Missiles in flight should cripple it"


def test_a_card_lists_mines_only_on_a_ship_that_carries_them():
    table = duel(AT_MEDIUM, mines=1)
    cards = {name: dict(sheet(table.world, one).stats) for name, one in table.ids.items()}

    assert cards["raider"]["Chemical Mine"] == "10d8"
    assert "Chemical Mine" not in cards["cutter"]


def test_a_mine_is_offered_with_its_odds_against_the_nearest_enemy():
    offer = duel(AT_MEDIUM, mines=1).offer("raider", "mine")

    assert odds.expected_damage(offer.strike) == pytest.approx(45 - 7)
    assert "dodge 35% of the time" in offer.note
    assert odds.offer_chance(offer) is None


@pytest.mark.parametrize(("dodge", "hp"), [(13, 167), (14, 200)])
def test_a_mine_hurts_the_first_enemy_near_it_that_fails_dc_20(dodge, hp):
    table = duel(70, mines=1)

    table.act("raider", "mine", mine_dodge=[dodge], damage=[4] * 10)
    table.wait(16)

    assert (table.hp("cutter"), table.hp("raider")) == (hp, 200)


@pytest.mark.parametrize(
    ("face", "hp", "systems"),
    [
        (35, 183, Systems()),
        (36, 173, Systems()),
        (51, 183, Systems()),
        (56, 83, Systems()),
        (61, 195, Systems(comms=1)),
        (70, 195, Systems(defense=1)),
        (71, 195, Systems(engines=1)),
        (80, 195, Systems(sensors=1)),
        (81, 195, Systems(targeting=1)),
        (90, 195, Systems(weapon=1)),
        (91, 195, Systems(lost_defense=1)),
        (100, 195, Systems(lost_weapon=1)),
    ],
)
def test_the_critical_table(face, hp, systems):
    table = duel(AT_CLOSE)

    dice = {"attack": [20], "critical": [face], "damage": [2] * 12, "casualties": [1]}
    table.act("raider", "rail", "cutter", "Cannon", morale=[1], **dice)

    now = table.get("cutter", Condition)
    assert (now.hp, now.systems) == (hp, systems)
    assert (bool(now.weightless), bool(now.shaken)) == (face == 51, face == 56)


def test_blindness_halves_the_odds_shown_and_a_lost_die_comes_off_the_rail():
    table = duel(AT_CLOSE)
    sound = table.offer("raider", "rail", "cutter")

    table.set("raider", systems=Systems(sensors=1))
    blind = table.offer("raider", "rail", "cutter")
    assert odds.offer_chance(blind) == pytest.approx(odds.offer_chance(sound) / 2)
    assert odds.damage(blind.strike).mean == pytest.approx(odds.damage(sound.strike).mean / 2)

    table.set("raider", systems=Systems(weapon=1))
    table.act("raider", "rail", "cutter", "Cannon", attack=[15])
    assert len(table.rolled("damage")[0].outcome.faces) == 5


@pytest.mark.parametrize(("hull", "people", "left"), [("Large", 9, 10), ("Tiny", 1, 3)])
def test_the_last_bulkhead_holds_for_one_round(hull, people, left):
    table = duel(AT_CLOSE, hull=hull, people=people)

    table.act("cutter", "burst", "raider", attack=[20], damage=[12, 12])
    assert table.hp("raider") == left

    table.next_round()
    table.level_the_field()
    table.act("cutter", "burst", "raider", attack=[20], damage=[12, 12])
    assert table.get("raider", Fate).kind == "destroyed"
