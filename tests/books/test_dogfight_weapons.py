"""Homebrew 5e Space Combat: weapons, damage, upgrades, ramming and the people aboard."""

import pytest

from components.dogfight import (
    Armament,
    Castaway,
    Compartments,
    Decoy,
    Held,
    HitPoints,
    Officers,
    Pilot,
    Raid,
)
from components.motion import Motion
from components.ship import Fate, Hidden, People
from systems import odds
from systems.books.dogfight.book import BOOK
from systems.books.dogfight.compartments import strike_part
from systems.books.dogfight.damage import absorb, suffer
from systems.books.dogfight.vacuum import castaways
from tests.books.dogfight_table import FRIGATE, Table, body, craft, duel, edges


def hit(table, name, damage):
    ship = table.ids[name]
    suffer(table.world, ship, [absorb(table.world, ship, damage)])


def strike(table, name, *rows, damage=10, save=20):
    for row in rows:
        table.force(part=[row], officer_save=[save])
        strike_part(table.world, table.ids[name], damage)


@pytest.mark.parametrize(
    ("shield", "damage", "after"),
    [
        (40, 9, (250, 31)),
        (5, 14, (250, 0)),
        (5, 15, (240, 0)),
        (0, 14, (250, 0)),
        (0, 15, (235, 0)),
    ],
)
def test_only_a_whole_hit_that_meets_the_threshold_passes_the_shield(shield, damage, after):
    table = duel(second=FRIGATE)
    table.change("B", HitPoints, shield=shield)

    hit(table, "B", damage)

    assert table.health("B") == after


def test_a_cannon_is_six_attacks_and_its_criticals_strike_one_part():
    table = duel()
    offer = table.offer("A", "cannon", target="B")
    table.force(attack=[7, 7, 7, 6, 20, 20], cannon=[4, 4, 4, 1, 1, 2, 2], part=[4])
    table.order("A", "cannon", target="B")

    table.play()

    assert {event.roll for event in table.rolled("attack")} == {offer.strike.check}
    assert table.health("B") == (125 - 3 * 9 - 7 - 9, 0)
    assert len(table.rolled("part")) == 1


def test_cannons_are_warned_off_a_hull_that_they_cannot_hurt():
    table = duel(second=FRIGATE)
    assert table.offer("A", "cannon", target="B").warning == ""
    table.change("B", HitPoints, shield=0)

    assert table.offer("A", "cannon", target="B").warning == "Cannot beat its threshold of 15"


def test_only_large_craft_reach_gunnery_range_and_a_battery_is_one_attack():
    table = duel(second=FRIGATE, x=300)
    battery = table.offer("B", "phaser", target="A")

    assert table.offer("A", "cannon", target="B").refusal == "Out of range"
    assert (battery.refusal, battery.strike.shots) == ("", 1)
    assert (battery.strike.damage.dice, battery.strike.critical.dice) == ("4d8+20", "8d8+20")
    assert odds.offer_chance(battery) == 0.8


@pytest.mark.parametrize(("parts", "shots"), [((), 0), (("Gyroscopic rig",), 6), (("Turret",), 6)])
def test_only_turrets_and_rigs_fire_on_a_pursuer(parts, shots):
    table = duel(parts=parts)
    table.tail("B", "A")
    table.order("A", "turret" if "Turret" in parts else "cannon", target="B")

    table.play()

    assert len(table.rolled("attack")) == shots


def test_lead_pursuit_gives_every_shot_advantage():
    table = duel()
    table.tail("A", "B")
    table.force(lead=[10])
    table.order("A", "pursue", "Lead Pursuit", "B")
    table.order("A", "cannon", target="B")

    table.play()

    assert [edges(event.roll) for event in table.rolled("attack")] == [["+lead"]] * 6


@pytest.mark.parametrize(("face", "fired"), [(13, 1), (12, 0)])
def test_a_torpedo_ordered_ahead_fires_only_after_a_lock(face, fired):
    table = duel()
    assert table.offer("A", "torpedo", target="B").refusal
    table.tail("A", "B")
    offer = table.offer("A", "torpedo", target="B")
    table.force(pure=[face], torpedo=[1] * 12)
    for order in (("cannon", "", "B"), ("torpedo", "", "B"), ("pursue", "Pure Pursuit", "B")):
        table.order("A", *order)

    table.play()

    assert [event.roll for event in table.rolled("missile")] == [offer.rolls[0]] * fired
    assert edges(offer.rolls[0]) == ["+pure"] and edges(table.rolled("attack")[0].roll) == []
    assert table.find("A", Armament).weapons[-1].ammo == 4 - fired
    assert table.rolled("attack")[0].tick > table.rolled("pure")[0].tick


def test_a_nuclear_warhead_is_15d12_and_10d10():
    table = duel(parts=("Nuclear Warhead",))

    assert table.offer("A", "warhead", target="B").strike.damage.dice == "15d12+10d10"


def fires_by_round(table, action, variant, rounds):
    fired = []
    for _ in range(rounds):
        if not table.offer("A", action, variant, "B").refusal:
            table.order("A", action, variant, "B")
        table.play()
        fired.append(len(table.rolled("attack")))
    return fired


def test_a_pulse_cannon_fires_again_once_it_rolls_a_five():
    table = duel(second="Cruiser", parts=("Pulse Cannon",))
    table.force(recharge=[4, 5, 1])

    assert fires_by_round(table, "pulse", "", 4) == [1, 0, 1, 0]


@pytest.mark.parametrize(("cooling", "fired"), [(1, [1, 0, 0, 1]), (0, [1, 0, 0, 0])])
def test_a_gauss_beam_misses_two_turns_if_it_can_cool(cooling, fired):
    table = duel(second="Cruiser", parts=("Gauss Beam", *["Cooling System"] * cooling))

    assert fires_by_round(table, "gauss", "Fire", 4) == fired


def test_power_up_adds_a_die_a_turn_up_to_three():
    table = duel("Mecha")
    for _ in range(3):
        table.order("A", "gauss", "Power Up")
        table.play()

    assert table.offer("A", "gauss", "Fire", "B").strike.damage.dice == "4d10+1d12+5"
    assert table.offer("A", "gauss", "Power Up").refusal == "Fully powered up"


def test_dropping_to_half_strikes_a_part_once_and_kills_its_crew():
    table = duel(second="Cruiser")
    table.force(part=[12])

    for damage in (449, 20, 20):
        hit(table, "B", damage)

    assert sum(table.find("B", Compartments).hits) == 1
    assert table.find("B", People).count == 50 - 2
    parts = BOOK.sheet(table.world, table.ids["B"]).parts
    assert [part.label for part in parts if part.tone != "plain"] == ["Cargo Hold"]


def test_an_auxiliary_bridge_covers_the_main_one():
    table = duel("Mother Ship")

    strike(table, "A", 1)
    assert table.offer("A", "ready").refusal == ""
    strike(table, "A", 2)
    assert table.offer("A", "ready").refusal == "Nobody at the helm"


def test_struck_parts_stop_what_they_do():
    table = duel("Cruiser")
    table.force(weaponry=[1])

    strike(table, "A", 2, 5, 11, 17)

    turrets = table.offer("A", "turret", target="B").strike
    assert (turrets.shots, edges(turrets.check)) == (6, ["-sensor-damage"])
    assert sum(term.value for term in turrets.check.modifiers) == 4
    assert table.health("A") == (800, 0)


@pytest.mark.parametrize(
    ("damage", "fate"), [(125, "wrecked"), (224, "wrecked"), (225, "destroyed")]
)
def test_a_wreck_drifts_unless_the_overflow_equals_its_hit_points(damage, fate):
    table = duel()

    hit(table, "B", damage)

    assert table.find("B", Fate).kind == fate
    if fate == "wrecked":
        assert table.offer("A", "cannon", target="B").warning == "Already a wreck"
    else:
        assert table.find("B", Motion) is None


@pytest.mark.parametrize(("save", "aboard", "outside"), [(5, [20], []), (4, [], [10])])
def test_an_officer_in_a_struck_part_takes_half_or_is_ejected(save, aboard, outside):
    table = duel()

    strike(table, "A", 1, damage=20, save=save)

    assert [officer.health for officer in table.find("A", Officers).aboard] == aboard
    assert [table.world.get(one, Castaway).health for one in castaways(table.world)] == outside


def adrift(suit=0, hull="Shuttle"):
    person = body("castaway", 0, 30, "raiders", suit=suit)
    return duel(hull, x=500, bodies=[person])


def test_vacuum_follows_the_printed_table_and_kills_even_the_stable():
    table = adrift()
    table.force(vacuum=[1, 2, 3, 4, 5], death_save=[10, 10, 10])

    table.play(2)
    assert table.find("castaway", Castaway).health == 15
    table.play(12)
    assert table.cues("vacuum") == ["unconscious", "injured"]
    table.play()
    assert table.find("castaway", Fate) == Fate("lost", 15)


def test_three_failed_death_saves_kill_and_a_1_counts_twice():
    table = adrift()
    table.force(vacuum=[1] * 5, death_save=[9, 1])

    table.play(4)

    assert table.find("castaway", Fate) == Fate("lost", 4)


def test_someone_in_a_suit_waits_unharmed_for_rescue():
    table = adrift(suit=1)
    table.play(4)
    assert table.find("castaway", Castaway).health == 30

    table.order("A", "berth", "castaway", "castaway")
    table.play()

    assert table.find("castaway", Fate).kind == "rescued"
    assert table.find("A", People).count == 8


def test_a_crippled_craft_is_abandoned_after_a_turn_in_the_chamber():
    table = Table([craft("A", hull="Cruiser"), craft("C", 0, 200)], [craft("B", 500)])
    table.force(part=[1], officer_save=[20])
    hit(table, "A", 450)
    table.order("A", "abandon")

    table.play()
    assert table.find("A", Fate) is None
    table.play()

    assert table.find("A", Fate).kind == "abandoned"
    assert [table.world.get(one, Castaway).protected for one in castaways(table.world)] == [
        True
    ] * 2


@pytest.mark.parametrize(("parts", "taken"), [((), 24), (("Ram",), 12)])
def test_a_ram_hurts_each_craft_by_the_others_bulk(parts, taken):
    table = duel(second=FRIGATE, parts=parts)
    table.force(ram=[10], impact=[10] * 5 + [2] * 12)
    table.order("A", "ram", "", "B")

    table.play()

    assert (sum(table.health("B")), sum(table.health("A"))) == (290 - 50, 125 - taken)


def test_ramming_an_equal_needs_an_opening():
    assert duel().offer("A", "ram", "", "B").refusal


def test_boarders_through_a_ram_capture_a_small_crew():
    table = duel("Escort", "Shuttle", ("Ram",), surprise="second side")
    table.force(ram=[15], impact=[1] * 30)
    table.order("A", "ram", "And board", "B")

    table.play()

    assert table.cues("boarding")[0] == "begun"
    assert table.find("B", Fate).kind == "captured" and table.find("A", Raid) is None


def test_a_craft_docks_only_on_one_its_size_or_larger_and_a_bay_takes_it_in():
    table = Table([craft("A"), craft("C", 30, hull="Cruiser")], [craft("B", 500)])
    assert table.ids["A"] not in {offer.target for offer in table.battle.offers(table.ids["C"])}
    table.force(docking=[5])
    table.order("A", "berth", "C", "C")

    table.play()

    assert table.find("A", Fate).kind == "docked"


def test_a_craft_sent_to_an_enemy_wreck_keeps_going_and_takes_it():
    table = Table([craft("A")], [craft("B", 300), craft("C", -900, landed=1)])
    table.force(officer_save=[20], docking=[5])
    hit(table, "B", 125)
    table.order("A", "close", "On B", "B")
    table.play(2)

    table.order("A", "berth", "B", "B")
    table.play()

    assert table.find("B", Fate).kind == "captured"


@pytest.mark.parametrize(("saves", "held"), [([9, 9], True), ([10], False), ([9, 10], False)])
def test_a_tractor_beam_holds_until_a_dc_15_save(saves, held):
    table = duel("Repair Ship", x=30)
    assert odds.offer_chance(table.offer("A", "tractor", "Seize", "B")) == 0.45
    table.force(tractor=saves)
    table.order("A", "tractor", "Seize", "B")

    table.play()

    assert bool(table.find("B", Held)) == held


def test_a_tractor_beam_stops_a_tumbling_friend_without_a_roll():
    table = Table([craft("A", hull="Repair Ship"), craft("C", 30)], [craft("B", 500)])
    table.change("C", Pilot, tumbling=True)
    table.order("A", "tractor", "Steady a friend", "C")

    table.play()

    assert not table.find("C", Pilot).tumbling
    assert not table.rolled("tractor") and not table.rolled("control")


def test_stealth_camo_hides_at_range_and_spoils_attacks_until_the_craft_fires():
    assert duel(parts=("Stealth Camo",), x=300).find("A", Hidden).sides == ("navy",)
    table = duel(parts=("Stealth Camo",))
    assert edges(table.offer("B", "cannon", target="A").rolls[0]) == ["-camo"]
    assert table.offer("B", "torpedo", target="A").refusal == "No Lock On against Stealth Camo"
    table.order("A", "cannon", target="B")

    table.play()

    assert [edges(event.roll) for event in table.rolled("attack")] == [["+unseen"]] + [[]] * 5
    assert edges(table.offer("B", "cannon", target="A").rolls[0]) == []


def test_a_decoy_takes_one_attack():
    table = duel(parts=("Holo Projector",))
    table.force(decoy=[11, 10])
    table.order("A", "disguise", "Holo Projector")
    table.order("B", "cannon", target="A")

    table.play()

    assert (len(table.rolled("decoy")), len(table.rolled("attack"))) == (2, 5)
    assert table.find("A", Decoy) is None
