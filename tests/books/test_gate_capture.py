"""Through the Gate: pursuit, cloaks, warp, seizure, boarding and hazards, with the dice chosen."""

import pytest

from components.assault import Party, Sidearm
from components.gate import (
    Boarding,
    Crew,
    Dormant,
    Gripped,
    Hull,
    Ionised,
    Shields,
    ShutDown,
)
from components.motion import Motion
from components.ship import Fate, Hidden
from systems import odds
from systems.books import assault
from systems.books.gate.boarding import TERMS
from systems.books.gate.condition import band_between
from systems.bots import captain
from systems.frames import seen
from systems.world import World
from tests.books.gate_table import ADJACENT, EXTREME, LONG, POINT_BLANK, SHORT, Table, duel, ship

CLOAK = ("Cloaking Device",)
CAPTURE = {"whose": "b", "fates": ("captured",), "needed": 1}


def fate(table, entity):
    return (found := table.world.find(entity, Fate)) and found.kind


def test_closing_ships_pass_through_each_band_in_turn():
    table = duel("Star Cruiser", "Star Cruiser", EXTREME)
    table.order(table.a, "close", table.b)
    table.order(table.b, "close", table.a)
    bands = []
    for _ in range(4):
        table.play()
        bands.append(band_between(table.world, table.a, table.b))

    assert bands == [3, 2, 1, 0]


@pytest.mark.parametrize(
    ("faces", "escape", "expected"),
    [([11, 10], "open", "escaped"), ([10, 10], "open", None), ([11, 10], "warp only", None)],
)
def test_winning_at_extreme_breaks_contact(faces, escape, expected):
    table = duel("Scout Ship", "Scout Ship", EXTREME, options={"escape": escape})
    table.order(table.a, "open", table.b)
    table.force(piloting=faces)

    table.play()

    assert fate(table, table.a) == expected


def test_a_cloaked_ship_is_found_within_short_for_one_round():
    table = Table(ship("Gunship"), ship("Blockade Runner", SHORT, parts=CLOAK))
    assert table.offer(table.a, "medium-laser", table.b) is None
    table.force(search=[10, 11])
    table.do(table.a, "search")
    assert table.world.has(table.b, Hidden)

    table.do(table.a, "search")

    offer = table.offer(table.a, "medium-laser", table.b)
    assert odds.offer_chance(offer) == pytest.approx(0.25)
    assert odds.mean(offer.strike.damage) == 16
    table.play()
    assert not table.world.has(table.b, Hidden)
    table.play()
    assert table.world.has(table.b, Hidden)


def test_a_search_tells_nothing_of_a_ship_beyond_short():
    told = []
    for gap in (LONG, EXTREME):
        table = Table(
            ship("Gunship"), ship("Scout Ship", gap, parts=CLOAK), options={"escape": "warp only"}
        )
        table.force(search=[20])
        table.order(table.a, "search")
        table.order(table.b, "open", table.a)
        table.play()
        told.append((seen(table.battle.take_events(), "a"), table.world.get(table.a, Motion)))

    assert told[0][0] == told[1][0] != []
    assert [motion.x for _, motion in told] == pytest.approx([0, 0], abs=1e-6)


def test_firing_drops_a_cloak_and_a_stopped_ship_that_is_hit_is_pinpointed():
    table = Table(ship("Assault Ship"), ship("Blockade Runner", SHORT, parts=CLOAK))
    table.do(table.b, "medium-laser", table.a)
    assert not table.world.has(table.b, Hidden)
    table.do(table.b, "cloak", variant="on")
    table.world.put(table.b, Ionised(2))
    table.force(attack=[19, 19, *[1] * 10])

    table.do(table.a, "ion-charge", table.b)

    assert odds.offer_chance(table.offer(table.a, "medium-laser", table.b)) == pytest.approx(0.55)


@pytest.mark.parametrize(
    ("hunter", "gap", "expected"),
    [
        ("Gunship", LONG, "warped"),
        ("Gunship", SHORT, None),
        ("Star Bomber", SHORT, "warped"),
        ("Star Bomber", POINT_BLANK, None),
    ],
)
def test_warp_takes_five_rounds_and_room(hunter, gap, expected):
    table = duel("Scout Ship", hunter, gap)
    table.order(table.a, "warp")
    table.play(4)
    assert fate(table, table.a) is None

    table.play()

    assert fate(table, table.a) == expected


def test_a_drive_cannot_spool_near_a_planet_and_shows_through_a_cloak():
    runner = ship("Scout Ship", parts=CLOAK)
    near = Table(runner, ship("Gunship", LONG), bodies=[("planet", (0, 900), "")])
    assert near.offer(near.a, "warp").refusal == "Too near planet"

    clear = Table(runner, ship("Gunship", LONG), bodies=[("planet", (0, 920), "")])
    clear.order(clear.a, "warp")
    clear.play()
    clear.battle.tick()
    assert not clear.world.has(clear.a, Hidden)


def test_a_tractor_beam_hauls_a_band_a_round_until_the_pilot_saves():
    table = duel("Battlestar", "Light Transport")
    assert odds.offer_chance(table.offer(table.a, "tractor-beam", table.b)) == pytest.approx(0.375)
    table.force(attack=[10], tractor_save=[10, 10, 11])
    table.order(table.a, "tractor-beam", table.b)
    table.order(table.b, "open", table.a)

    table.play()
    assert band_between(table.world, table.a, table.b) == 1
    table.play()
    assert band_between(table.world, table.a, table.b) == 0
    assert table.offer(table.a, "board", table.b, "storm").refusal == ""
    table.play()
    assert not table.world.has(table.b, Gripped)


def test_a_tractor_beam_on_a_heavier_ship_moves_the_holder_and_gives_advantage():
    table = duel("Heavy Transport", "Star Cruiser")
    table.force(attack=[19], tractor_save=[1, 1])
    table.do(table.a, "tractor-beam", table.b)
    shot = table.offer(table.a, "light-laser", table.b)

    table.play()

    assert odds.offer_chance(shot) == pytest.approx(1 - 0.45**2)
    assert [round(table.world.get(one, Motion).x) for one in (table.a, table.b)] == [155, SHORT]


def test_a_grappler_needs_a_fallen_shield_and_shuts_down_for_5d6_rounds():
    table = duel("Assault Ship", "Star Cruiser", ADJACENT)
    assert table.offer(table.a, "ion-grappler", table.b).refusal == "Its shield is up"
    assert table.offer(table.a, "board", table.b, "storm").refusal
    table.world.change(table.b, Shields, strength=0)
    table.force(attack=[10, 10], damage=[3], grappler_save=[10], shutdown=[1] * 5)

    table.do(table.a, "ion-grappler", table.b)

    assert table.world.get(table.b, Hull).points == 85 - 3 - 2
    table.play(4)
    assert {offer.refusal for offer in table.battle.offers(table.b)} == {"Shut down"}
    table.play()
    assert not table.world.has(table.b, ShutDown)


def boarding_table(theirs, **setup):
    table = duel("Assault Ship", theirs, ADJACENT, **setup)
    table.world.put(table.b, ShutDown(9, -1, table.a))
    return table


def test_boarders_take_a_ship_whose_crew_loses_half():
    table = boarding_table("Heavy Transport")
    table.force(sidearm=[8, 8, 7, 7, *[1] * 8], wound=[6, 5, 6, 5])

    table.do(table.a, "board", table.b, "storm")

    assert fate(table, table.b) == "captured"
    assert table.world.get(table.a, Crew).hands == 19


def test_a_long_fight_goes_on_next_round_and_leaves_guns_idle():
    table = boarding_table("Heavy Transport")
    table.force(sidearm=[1] * 200)

    table.do(table.a, "board", table.b, "storm")

    assert table.world.get(table.a, Boarding).assault.exchanges == 10
    assert table.offer(table.a, "medium-laser", table.b).refusal == "No gunners"
    table.play(2)
    assert not table.world.has(table.a, Boarding)


def test_small_arms_deal_a_hundredth_and_a_ships_laser_kills_a_trooper():
    table = duel("Assault Ship", "Heavy Transport", ADJACENT)
    table.force(repel=[8, 1, 1], small_arms=[4] * 160)

    table.do(table.a, "board", table.b, "shoot the hull")

    assert table.world.get(table.b, Hull).points == 80 - 640 // 100
    assert table.world.get(table.a, Crew).hands == 18


def test_a_captain_sent_to_capture_holds_fire_and_boards():
    table = boarding_table("Heavy Transport", goal=CAPTURE)

    orders = captain.decide(table.world.view("a"), table.battle.book, None, table.a, None)

    assert {order.action for order in orders} == {"close", "board"}


@pytest.mark.parametrize(
    ("sidearm", "moving", "aimed", "shots", "chance"),
    [
        (Sidearm("2d6"), False, False, 2, 0.65),
        (Sidearm("2d6", shots=3), True, False, 1, 0.65),
        (Sidearm("2d12", needs_bracing=True), True, False, 1, 0.65**2),
        (Sidearm("2d6", scoped=True), False, True, 2, 1 - 0.35**2),
    ],
)
def test_a_troopers_shot(sidearm, moving, aimed, shots, chance):
    strike = assault.shot(TERMS, sidearm, moving=moving, aimed=aimed)

    assert (strike.shots, odds.chance(strike.check)) == (shots, pytest.approx(chance))


def test_boarders_with_rifles_spend_their_second_exchange_bracing():
    world = World(36)
    ships = [world.spawn(Hull(1, 1)) for _ in range(2)]
    # One unbraced shot and the reply; then only the reply; then a braced hit.
    world.dice.force("gate.sidearm", 20, 1, 1, 1, 1, 1, 20, 1, 1, 1)
    world.dice.force("gate.wound", 12, 12, 12, 12)
    parties = Party(1, Sidearm("2d12", needs_bracing=True)), Party(1, Sidearm("2d4"))

    fight = assault.fight(world, TERMS, assault.begin(TERMS, *parties), *ships)

    assert (fight.exchanges, fight.carried) == (3, True)


def test_a_mine_wakes_at_long_and_is_spent_only_by_a_hit():
    asleep = duel("Space Mine", "Light Transport", EXTREME)
    assert asleep.world.has(asleep.a, Dormant)
    awake = duel("Space Mine", "Light Transport", LONG)
    assert not awake.world.has(awake.a, Dormant)

    table = duel("Space Mine", "Light Transport", POINT_BLANK)
    table.force(attack=[5, 6], damage=[3] * 8)
    table.do(table.a, "self-destruct", table.b)
    assert fate(table, table.a) is None
    table.do(table.a, "self-destruct", table.b)
    assert (fate(table, table.a), table.world.get(table.b, Hull).points) == ("destroyed", 60 - 26)


def test_a_monsters_breath_returns_on_a_five():
    table = duel("Space Monster", "Battlestar")
    table.force(breath_recharge=[4, 5])
    table.do(table.a, "breath", table.b)

    table.play()
    assert table.offer(table.a, "breath", table.b).refusal == "Out of breath"
    table.play()
    assert table.offer(table.a, "breath", table.b).refusal == ""


@pytest.mark.parametrize(("face", "left"), [(8, 60), (7, 48)])
def test_rocks_demand_piloting(face, left):
    table = duel("Light Transport", "Scout Ship", LONG, bodies=[("debris", (0, 100), "")])
    table.force(asteroids=[face], damage=[3] * 4)

    table.play()

    assert table.world.get(table.a, Hull).points == left


@pytest.mark.parametrize(("face", "slowed"), [(2, True), (3, False)])
def test_an_ion_storm_slows_a_ship_for_the_next_round(face, slowed):
    table = duel("Light Transport", "Scout Ship", LONG, bodies=[("ion-storm", (0, 100), "")])
    table.force(ion_storm=[face])

    table.play()

    assert table.world.has(table.a, Ionised) == slowed
