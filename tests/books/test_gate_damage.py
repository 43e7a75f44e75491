"""Through the Gate: batteries, shields, ramming and dying, with the dice chosen."""

import pytest

from components.events import Rolled, Struck
from components.gate import Armament, DeadInSpace, Dying, Hull, Initiative, Ionised, Shields
from components.ship import Fate
from systems import odds
from systems.books.gate.destruction import harm, save, settle
from systems.books.gate.shields import recharge_shields
from systems.books.gate.turns import order_turns
from tests.books.gate_table import LONG, POINT_BLANK, SHORT, Table, duel, ship


def cripple(table, entity):
    harm(table.world, entity, table.world.get(entity, Hull).points, table.a)
    settle(table.world)


def fate(table, entity):
    return (found := table.world.find(entity, Fate)) and found.kind


def test_a_shield_soaks_each_hit_and_wears_by_the_damage_rolled():
    table = duel("Star Cruiser", "Gunship")
    table.force(attack=[15, 15, 20, 1], damage=[5, 5, 4, 4, 2, 2, 2, 1, *[4] * 8])

    table.do(table.a, "medium-laser", table.b)

    # Blows of 20, 9 and a critical 34, each less 8.
    assert table.world.get(table.b, Hull).points == 85 - 12 - 1 - 26
    assert table.world.get(table.b, Shields).strength == 8 - 2 - 0 - 3


@pytest.mark.parametrize(("shield", "damage"), [(8, (50 - 8) // 2), (0, 50)])
def test_a_standing_shield_halves_missiles(shield, damage):
    table = duel("Star Bomber", "Gunship")
    table.world.change(table.b, Shields, strength=shield)
    table.force(attack=[15], damage=[4] * 12)

    table.do(table.a, "proton-missile", table.b)

    assert table.world.get(table.b, Hull).points == 85 - damage


def test_a_launcher_holds_three_volleys():
    table = duel("Star Bomber", "Orbital Battle Station")
    for _ in range(3):
        table.do(table.a, "proton-missile", table.b)

    assert table.offer(table.a, "proton-missile", table.b).refusal == "Too few missiles"


def test_loose_missiles_fly_only_at_short_and_never_from_a_bomber():
    table = duel("Gunship", "Battlestar")
    offer = table.offer(table.a, "proton-missile", table.b, "2 loose")
    table.do(table.a, "proton-missile", table.b, "2 loose")

    assert (offer.strike.damage.dice, odds.offer_chance(offer)) == ("5d6", pytest.approx(0.65**2))
    assert table.world.get(table.a, Armament).missiles == 36 - 2 * 2
    for other in (duel("Gunship", "Gunship", POINT_BLANK), duel("Star Bomber", "Gunship")):
        assert other.offer(other.a, "proton-missile", other.b, "2 loose") is None


def test_ion_hits_stack_even_when_soaked_and_last_one_helm_phase():
    table = duel("Assault Ship", "Battlestar")
    table.force(attack=[15, 15, 1, 1, 1, 1])
    table.do(table.a, "ion-charge", table.b)

    assert table.world.get(table.b, Hull).points == 200
    assert odds.offer_chance(table.offer(table.a, "close", table.b)) == 1
    table.play()
    assert not table.world.has(table.b, Ionised)


@pytest.mark.parametrize(
    ("hull", "now", "before", "after"),
    [
        pytest.param("Blockade Runner", 5, 4, 5, id="a tenth rounds up"),
        pytest.param("Battlestar", 10, 4, 7, id="a capacitor adds one"),
        pytest.param("Gunship", 5, 7, 8, id="never past the maximum"),
        pytest.param("Gunship", 5, 0, 0, id="collapsed shields stay down"),
        pytest.param("Gunship", 4, 1, 1, id="only every fifth round"),
    ],
)
def test_shields_regenerate(hull, now, before, after):
    table = duel(hull, hull)
    table.world.change(table.a, Shields, strength=before)
    table.world.round = now

    recharge_shields(table.world)

    assert table.world.get(table.a, Shields).strength == after


def test_guns_left_over_turn_on_the_next_target():
    table = Table(ship("Blockade Runner"), [ship("Star Fighter", SHORT), ship("Gunship", 0, SHORT)])
    table.force(attack=[19, 19], damage=[4] * 8)

    table.do(table.a, "medium-laser", table.b)

    blows = [(e.target, e.shots) for e in table.battle.take_events() if isinstance(e, Struck)]
    assert blows == [(table.b, 2), (table.b2, 4)]
    assert table.world.get(table.b, Dying) == Dying()


def test_four_hundred_guns_make_three_blows_and_few_rolls():
    table = duel("Orbital Battle Station", "Orbital Battle Station")
    for battery in ("light-laser", "medium-laser", "heavy-laser"):
        table.do(table.a, battery, table.b)
    events = table.battle.take_events()

    assert [e.shots for e in events if isinstance(e, Struck)] == [250, 100, 50]
    assert sum(isinstance(e, Rolled) for e in events) <= 9


def test_a_batterys_damage_averages_what_its_offer_says():
    table = duel("Orbital Battle Station", "Orbital Battle Station")
    table.world.put(table.b, Hull(10**6, 10**6))
    for _ in range(40):
        table.world.change(table.b, Shields, strength=12)
        expected = odds.expected_damage(table.offer(table.a, "medium-laser", table.b).strike)
        table.do(table.a, "medium-laser", table.b)

    dealt = 10**6 - table.world.get(table.b, Hull).points
    assert dealt / 40 == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize(("second", "survivors"), [(20, 0), (19, 1)])
def test_only_ships_tied_on_initiative_can_kill_each_other(second, survivors):
    table = duel("Star Fighter", "Star Fighter")
    table.world.put(table.a, Initiative(20))
    table.world.put(table.b, Initiative(second))
    order_turns(table.world)
    table.force(attack=[20, 20], damage=[4] * 16)
    table.order(table.a, "medium-laser", table.b)
    table.order(table.b, "medium-laser", table.a)

    table.play()

    assert sum(hull.points > 0 for _, hull in table.world.each(Hull)) == survivors


@pytest.mark.parametrize(("face", "left"), [(15, 200 - 3 * 20), (20, 200 - 4 * 20)])
def test_a_ram_deals_current_hit_points_through_shields_and_ends_the_rammer(face, left):
    table = Table(ship("Star Fighter", stats={"damage": 5}), ship("Battlestar", POINT_BLANK))
    table.force(ram=[face])
    assert table.offer(table.a, "ram", table.b).warning

    table.do(table.a, "ram", table.b)

    assert table.world.get(table.b, Hull).points == left
    assert fate(table, table.a) == "destroyed"


@pytest.mark.parametrize(("damage", "expected"), [(49, None), (50, "destroyed")])
def test_overflow_of_the_whole_hull_destroys_outright(damage, expected):
    table = duel("Gunship", "Star Fighter")
    harm(table.world, table.b, damage, table.a)
    settle(table.world)

    assert fate(table, table.b) == expected


@pytest.mark.parametrize(
    ("faces", "expected"), [([9, 10, 1, 20, 9], "destroyed"), ([10, 9, 9, 10, 10], None)]
)
def test_three_saves_decide_a_lone_pilot(faces, expected):
    table = duel("Gunship", "Star Fighter")
    cripple(table, table.b)
    table.force(destruction_save=faces)
    for _ in faces:
        save(table.world, table.b)

    assert fate(table, table.b) == expected
    assert table.world.has(table.b, DeadInSpace) == (expected is None)


def test_a_hulk_takes_one_failure_a_round_from_each_attacker():
    table = Table(
        [ship("Star Cruiser"), ship("Star Cruiser", 0, 50)], ship("Heavy Transport", SHORT)
    )
    cripple(table, table.b)
    table.world.change(table.b, Dying, successes=2)
    table.force(attack=[15] * 12)
    assert table.offer(table.a, "medium-laser", table.b) is None
    assert table.offer(table.a, "medium-laser", table.b, "finish off").warning

    for attacker in (table.a, table.a, table.a2):
        table.do(attacker, "medium-laser", table.b, "finish off")

    dying = table.world.get(table.b, Dying)
    assert (dying.successes, dying.failures) == (0, 2)


def test_a_stabilised_hulk_fights_a_round_with_its_surviving_gunners_and_strikes():
    table = Table(ship("Battlestar"), [ship("Gunship", SHORT), ship("Scout Ship", 0, LONG)])
    cripple(table, table.b)
    table.force(destruction_save=[1], stabilise=[11], surviving_guns=[10, *[9] * 7])

    table.play()

    (gun,) = [o for o in table.battle.offers(table.b) if not o.refusal]
    assert (gun.action, gun.strike.shots) == ("medium-laser", 1)
    assert odds.offer_chance(gun) == pytest.approx(0.55)
    table.play()
    assert fate(table, table.b) == "disabled"


@pytest.mark.parametrize(("face", "expected"), [(18, "destroyed"), (17, None)])
def test_the_planetary_laser_charges_for_ten_rounds_and_hits_ships_at_minus_ten(face, expected):
    table = duel("Orbital Battle Station", "Battlestar")
    table.play(9)
    assert table.offer(table.a, "planetary-laser", table.b, "full blast").refusal
    table.play()
    assert (
        table.offer(table.a, "planetary-laser", table.b, "low power").strike.damage.dice == "50d6"
    )
    table.force(attack=[face])

    table.do(table.a, "planetary-laser", table.b, "full blast")

    assert fate(table, table.b) == expected
    assert table.world.get(table.a, Armament).charge == 0


def test_the_planetary_laser_destroys_a_planet_on_anything_but_a_one():
    station = ship("Orbital Battle Station", stats={"charge": 10})
    table = Table(station, ship("Scout Ship", LONG), bodies=[("planet", (0, 340), "b")])
    table.force(attack=[2])

    table.do(table.a, "planetary-laser", table.planet, "full blast")

    assert fate(table, table.planet) == "destroyed"
