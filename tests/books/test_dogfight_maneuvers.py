"""Homebrew 5e Space Combat: pursuits, defences, control, gravity and landing."""

import pytest

from components.dogfight import Berthed, Compartments, Pilot, Tail
from components.motion import Facing, Motion
from components.pursuit import Intent
from components.rolls import Contest
from components.ship import Fate, Hidden
from systems import odds
from systems.books.dogfight.craft import band
from systems.books.dogfight.dexterity import piloting
from systems.books.pursuit import HELM_MOMENT
from tests.books.dogfight_table import FRIGATE, Table, body, craft, duel, edges

PURSUITS = {"Lag Pursuit": 10, "Lead Pursuit": 15, "Pure Pursuit": 18}
DEFENCES = {
    "Defensive Spiral": 10,
    "Low flight": 18,
    "Scissors": 15,
    "J-Turn": 18,
    "Evasive maneuvers": 13,
}


def airborne(tailed=True, **more):
    table = duel(sky="atmosphere", bodies=[body("terrain", 0, 300)], **more)
    table.tail(*("BA" if tailed else "AB"))
    return table


def tails(table):
    names = {ship: name for name, ship in table.ids.items()}
    return {names[ship]: names[tail.quarry] for ship, tail in table.world.each(Tail)}


@pytest.mark.parametrize(("name", "dc"), (PURSUITS | DEFENCES).items())
def test_each_manoeuvre_throws_the_roll_offered_against_its_printed_dc(name, dc):
    action = "pursue" if name in PURSUITS else "defend"
    table = airborne(tailed=name in DEFENCES)
    offer = table.offer("A", action, name, "B")
    table.order("A", action, name, "B")

    table.play()

    assert offer.rolls[0].needed == dc
    assert table.events[0].roll == offer.rolls[0]


def test_each_manoeuvre_has_its_own_path_and_is_back_on_station_for_the_helm_phase():
    paths = []
    for name in PURSUITS | DEFENCES:
        table = airborne(tailed=name in DEFENCES)
        table.force(control=[20] * 4)
        table.order("A", "pursue" if name in PURSUITS else "defend", name, "B")
        path = []
        for _ in range(HELM_MOMENT):
            table.tick()
            path.append(complex(table.find("A", Motion).x, table.find("A", Motion).y))
            assert band(table.world, table.ids["A"], table.ids["B"]) == 1
        assert abs(path[-1]) < 0.01
        assert all(max(abs(a - b) for a, b in zip(path, p, strict=True)) > 20 for p in paths)
        paths.append(path)


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("Space Fighter", "Space Fighter", []),
        ("Space Fighter", "Cruiser", ["+size", "+maneuverability"]),
        ("Escape Pod", FRIGATE, ["+size", "-maneuverability"]),
        ("Dreadnought", "Mother Ship", ["+size"]),
        ("Shuttle", "Mecha", ["-maneuverability"]),
    ],
)
def test_size_and_maneuverability_each_give_an_edge(ours, theirs, expected):
    assert edges(duel(ours, theirs).offer("A", "pursue", "Lag Pursuit", "B").rolls[0]) == expected


def test_a_tail_ends_80_astern_and_lapses_without_a_pursuit():
    table = duel()
    assert table.offer("A", "pursue", "Lead Pursuit", "B").refusal
    table.force(lag=[5])
    table.order("A", "pursue", "Lag Pursuit", "B")

    table.play()

    ours, theirs, facing = table.find("A", Motion), table.find("B", Motion), table.find("B", Facing)
    assert (theirs.x - ours.x, theirs.y - ours.y) == pytest.approx((80 * facing.x, 80 * facing.y))
    assert table.offer("B", "pursue", "Lag Pursuit", "A").refusal
    table.play()
    assert tails(table) == {}


def test_a_natural_1_loses_the_tail_and_spoils_only_the_next_manoeuvre():
    table = airborne(tailed=False)
    table.force(lag=[1, 12, 12])
    table.order("A", "pursue", "Lag Pursuit", "B")
    table.play()
    assert tails(table) == {}

    table.order("A", "pursue", "Lag Pursuit", "B")
    table.play()

    assert edges(table.rolled("lag")[0].roll) == ["-fumble"]
    assert not table.find("A", Pilot).fumbled


@pytest.mark.parametrize(
    ("defence", "rule", "after", "shots"),
    [
        ("Scissors", "scissors", {"A": "B"}, 0),
        ("J-Turn", "j_turn", {}, 6),
        ("Evasive maneuvers", "evasive", {"B": "A"}, 0),
        ("Low flight", "low_flight", {"A": "B"}, 6),
    ],
)
def test_what_a_defence_wins(defence, rule, after, shots):
    table = airborne()
    table.force(**{rule: [19]})
    table.order("A", "cannon", target="B")
    table.order("A", "defend", defence, "B")

    table.tick(8)

    assert (tails(table), len(table.rolled("attack"))) == (after, shots)


def test_evasion_gives_the_next_pursuit_disadvantage():
    table = airborne()
    table.force(evasive=[8])
    table.order("A", "defend", "Evasive maneuvers", "B")
    table.order("B", "pursue", "Lag Pursuit", "A")

    table.play()

    assert edges(table.rolled("lag")[0].roll) == ["-evasive"]


def test_low_flight_hides_a_craft_until_its_next_turn():
    table = airborne()
    table.force(low_flight=[13])
    table.order("A", "defend", "Low flight", "B")

    table.play()
    assert table.find("A", Hidden).sides == ("navy",)
    assert table.ids["A"] not in {offer.target for offer in table.battle.offers(table.ids["B"])}
    table.tick(2)
    assert table.find("A", Hidden) is None


@pytest.mark.parametrize(
    ("choice", "save", "after", "tumbles"),
    [("Follow", 5, {"B": "A"}, False), ("Follow", 4, {"A": "B"}, True), ("Let go", 4, {}, False)],
)
def test_an_attacker_follows_a_spiral_at_its_own_risk(choice, save, after, tumbles):
    table = airborne()
    table.force(spiral=[5], control=[save])
    table.order("B", "dives", choice)
    table.order("A", "defend", "Defensive Spiral", "B")

    table.tick(2)

    assert (tails(table), table.find("B", Pilot).tumbling) == (after, tumbles)


def test_defences_need_gravity_terrain_or_agility():
    table = duel("Shuttle")
    table.tail("B", "A")

    refused = [name for name in DEFENCES if table.offer("A", "defend", name, "B").refusal]

    assert refused == ["Defensive Spiral", "Low flight", "J-Turn"]


@pytest.mark.parametrize(("theirs", "after"), [(9, {"B": "A"}), (10, {}), (11, {"A": "B"})])
def test_ready_turns_the_next_pursuit_into_a_contest(theirs, after):
    table = duel()
    table.force(lag=[10, theirs])
    table.order("A", "ready")
    table.order("B", "pursue", "Lag Pursuit", "A")

    table.play()

    assert isinstance(table.rolled("lag")[0].roll, Contest)
    assert tails(table) == after


def test_a_natural_1_fails_even_against_a_ready_craft_that_rolls_lower():
    table = Table([craft("A", crew="Shabby")], [craft("B", 100, crew="Disciplined")])
    table.force(lag=[1, 2])
    table.order("A", "ready")
    table.order("B", "pursue", "Lag Pursuit", "A")

    table.play()

    wins = sum(ours + 7 > theirs + 3 for ours in range(2, 21) for theirs in range(1, 21))
    assert tails(table) == {"A": "B"}
    assert odds.chance(table.rolled("lag")[0].roll) == pytest.approx(wins / 400)


@pytest.mark.parametrize(("gravity", "damage"), [("low", 20), ("standard", 40), ("high", 80)])
def test_a_craft_that_tumbles_for_three_turns_crashes(gravity, damage):
    table = airborne(gravity=gravity)
    table.force(spiral=[4], control=[4, 4, 4], crash=[2] * 20, part=[4])
    table.order("A", "defend", "Defensive Spiral", "B")

    table.play(3)

    assert table.cues("crash") == ["falling", "falling", "crashed"]
    assert sum(table.health("A")) == 125 - damage and table.find("A", Berthed)


def test_gravitic_rings_prevent_a_fall():
    table = airborne(parts=("Gravitic Rings",))
    table.force(control=[4] * 4)
    table.change("A", Pilot, tumbling=True)

    table.play(4)

    assert table.cues("crash") == [] and table.find("A", Pilot).tumbling


@pytest.mark.parametrize(
    ("hull", "sky", "drift"), [("Mecha", "deep-space", 45), ("Submarine", "underwater", 0)]
)
def test_a_tumbling_craft_keeps_its_inertia_except_under_water(hull, sky, drift):
    table = duel(hull, hull, sky=sky)
    table.force(control=[4])
    table.change("A", Pilot, tumbling=True)

    table.play()

    here = table.find("A", Motion)
    assert abs(complex(here.x, here.y)) == pytest.approx(drift, abs=0.01)


@pytest.mark.parametrize(("hull", "stalls"), [("Air Fighter", True), ("Helicopter", False)])
def test_damaged_wings_stall_what_cannot_hover(hull, stalls):
    table = duel(hull, sky="atmosphere")
    table.change("A", Compartments, out=("engine",))
    table.force(momentum=[4])

    table.play()

    assert table.find("A", Pilot).tumbling == stalls


@pytest.mark.parametrize(("face", "crashes"), [(10, False), (9, True)])
def test_an_emergency_landing_needs_control_and_then_dc_15(face, crashes):
    table = airborne()
    table.change("A", Pilot, tumbling=True)
    table.force(control=[5], emergency_landing=[face], crash=[1] * 20)
    table.order("A", "berth", "Emergency Landing")

    table.play()

    assert table.find("A", Berthed) and bool(table.cues("crash")) == crashes


def test_a_craft_sent_to_its_port_closes_a_band_a_round_and_lands():
    table = Table(
        [craft("A", parts=("Thrusters",))],
        [craft("B", 0, -900)],
        [body("terrain", 400, 0, "raiders")],
        sky="atmosphere",
        standing=True,
    )
    assert odds.offer_chance(table.offer("A", "berth", "terrain", "terrain")) == 0.95
    table.change("B", Pilot, tumbling=True)
    table.force(landing=[2], control=[4, 4])
    table.order("A", "close", "On terrain", "terrain")

    table.play(3)

    assert table.find("A", Fate) == Fate("landed", 3)


@pytest.mark.parametrize(("parts", "grounded"), [((), True), (("Thrusters",), False)])
def test_takeoff_is_certain_only_with_thrusters(parts, grounded):
    table = Table([craft("A", parts=parts, landed=1)], [craft("B", 500)], sky="atmosphere")
    table.force(takeoff=[4])
    table.order("A", "berth")

    table.play()

    assert bool(table.find("A", Berthed)) == grounded


@pytest.mark.parametrize(
    ("parts", "sky", "dice"),
    [
        ((), "theodcwene", "0"),
        (("Solar Sails",), "theodcwene", "d20"),
        (("Solar Sails",), "deep-space", "0"),
    ],
)
def test_without_engines_only_sails_near_a_star_contest_the_range(parts, sky, dice):
    table = Table([craft("A", 2300, parts=parts)], [craft("B", 2400)], sky=sky)
    table.change("A", Compartments, out=("engine",))

    assert piloting(table.world, table.ids["A"]).dice == dice


def test_a_tailed_craft_cannot_open_but_a_distant_one_escapes():
    table = Table([craft("A"), craft("C", 900)], [craft("B", 100)])
    table.tail("B", "A")
    table.order("B", "ready")
    for name in "AC":
        table.change(name, Intent, stance="open")
    table.force(range=[20, 1] * 3)

    table.play()

    assert table.world.distance(table.ids["A"], table.ids["B"]) == pytest.approx(80)
    assert table.find("C", Fate).kind == "escaped"
