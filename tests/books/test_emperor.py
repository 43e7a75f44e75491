"""Last Emperor's worked odds, gunnery, piloting, sensors and levels."""

import pytest

from components.emperor import (
    Armament,
    Contact,
    Fumbled,
    Initiative,
    Structure,
)
from components.events import Rolled
from components.orders import Stand, Turn
from components.ship import Fate
from levels.loader import load_level
from systems import odds
from systems.battle import Battle
from systems.books.emperor.book import BOOK
from systems.books.emperor.hulks import take_damage
from systems.books.emperor.standing import range_between
from systems.books.emperor.tables import LONG, MEDIUM
from systems.data import rule, rules_of
from systems.frames import frame_of, seen
from systems.match import Match
from tests.books.emperor_table import (
    AT_BOARDING,
    AT_LONG,
    AT_MEDIUM,
    AT_SHORT,
    HIT,
    MISS,
    Table,
    duel,
    ship,
)

LEVELS = ("wolves-at-the-customs-line", "the-tithe-ship", "the-last-throne")


def test_ten_dice_are_exceptional_as_often_as_worked_out():
    shot = duel("Escort", "Trader", AT_SHORT).offer("A", "heavy_laser", "B").strike.damage
    exceptional = sum(share for total, share in odds.totals(shot).items() if total >= 5)
    assert exceptional == pytest.approx(4678419786333 / 20000000000000, abs=1e-10)


def test_six_dice_seldom_beat_five_durability():
    # Four dice and a light laser's two, against the five of Durability 9 that it cannot pierce.
    table = Table(
        [ship("A", "Trader", crew="Green")], [ship("B", "Destroyer", AT_SHORT, stats={"armour": 4})]
    )
    chance = odds.offer_chance(table.offer("A", "light_laser", "B"))
    assert chance == pytest.approx(17962173 / 1562500000, abs=1e-10)


def test_a_heavy_laser_at_long_range_barely_scratches_a_destroyer():
    strike = duel("Corvette", "Destroyer", AT_LONG).offer("A", "heavy_laser", "B").strike
    assert odds.expected_damage(strike) == pytest.approx(2537857 / 5000000, abs=1e-8)


def test_a_corvette_usually_outflies_a_destroyer():
    offer = duel("Corvette", "Destroyer", AT_LONG).offer("A", "close", "B")
    assert odds.offer_chance(offer) == pytest.approx(5887 / 6655, abs=1e-10)


def test_tens_roll_again_and_armour_swallows_what_is_not_pierced():
    table = duel("Corvette", "Destroyer", AT_LONG)
    offer = table.offer("A", "heavy_laser", "B")
    table.force("gunnery", 10, 10, 9, 8, 8, 7, 1, 3)
    table.order("A", "heavy_laser", "B")
    table.play()
    (thrown,) = table.rolls("gunnery")
    assert (thrown.roll,) == offer.rolls
    assert (len(thrown.outcome.faces), thrown.outcome.natural) == (8, 5)
    assert table.of("B", Structure).left == 71 - 3


def test_each_gun_of_a_battery_meets_the_armour_by_itself():
    table = duel("Destroyer", "Corvette", AT_LONG)
    table.force("gunnery", HIT, *[MISS] * 5, HIT, HIT, HIT, *[MISS] * 3)
    table.order("A", "heavy_laser", "B")
    table.play()
    assert table.of("B", Structure).left == 56 - 2


def test_nothing_fires_from_beyond_long_range():
    offer = duel("Corvette", "Trader", 700).offer("A", "plasma_cannon", "B")
    assert offer.refusal == "Beyond Long range"


def test_aiming_saves_up_three_dice_for_the_guns_that_hold_fire():
    table = duel("Corvette", "Battleship", AT_LONG)
    for _ in range(3):
        table.order("A", "aim")
        table.order("A", "light_laser", "B")
        table.play()
    table.order("A", "aim")
    table.play()
    assert [battery.aim for battery in table.of("A", Armament).batteries] == [3, 3, 1]
    table.battle.take_events()
    table.force("gunnery", *[MISS] * 11)
    table.order("A", "plasma_cannon", "B")
    table.play()
    assert len(table.rolls("gunnery")[0].outcome.faces) == 6 + 6 - 4 + 3
    assert table.of("A", Armament).batteries[0].aim == 0


def test_an_order_to_aim_suspends_standing_fire():
    table = duel("Corvette", "Trader", AT_LONG)
    table.battle.submit("red", Stand(table.ids["A"], "plasma_cannon"))
    table.order("A", "aim")
    table.play()
    assert table.rolls("gunnery") == []
    table.play()
    assert len(table.rolls("gunnery")) == 1


def test_missiles_halve_the_range_penalty_and_run_out():
    table = duel("Escort", "Battleship", AT_LONG, parts=("Missile rack",))
    table.force("gunnery", *[MISS] * 32)
    for _ in range(4):
        table.order("A", "missile_rack", "B")
        table.play()
    assert [len(thrown.outcome.faces) for thrown in table.rolls("gunnery")] == [6 + 4 - 2] * 4
    assert table.offer("A", "missile_rack", "B").refusal == "No missiles left"


def test_lightning_takes_one_acceleration_for_one_turn():
    table = duel("Corvette", "Corvette", AT_MEDIUM, parts=("Lightning cannon",))
    table.force("gunnery", HIT, HIT, *[MISS] * 5)
    table.force("piloting", *[MISS] * 12)
    table.order("A", "lightning_cannon", "B")
    table.order("A", "close", "B")
    table.play(2)
    assert sorted(thrown.outcome.total for thrown in table.rolls("piloting")) == [3, 4, 4, 4]


def test_initiative_is_rolled_once_and_orders_the_turns():
    table = Table(
        [ship("A", "Corvette", stats={"reflexes": 2})],
        [ship("B", "Corvette", AT_LONG, stats={"reflexes": 10})],
    )
    table.play(2)
    ours, theirs = table.rolls("initiative")
    assert [e.outcome.total - e.outcome.natural for e in (ours, theirs)] == [2, 10]
    assert table.of("B", Initiative).total > table.of("A", Initiative).total
    assert table.of("B", Turn).moment < table.of("A", Turn).moment


@pytest.mark.parametrize(
    ("faces", "band"),
    [
        pytest.param((MISS, MISS, MISS, MISS), MEDIUM, id="Acceleration alone wins"),
        pytest.param((MISS, MISS, MISS, HIT), LONG, id="a tie holds"),
    ],
)
def test_the_better_pilot_shifts_the_range_one_step(faces, band):
    table = duel("Corvette", "Destroyer", AT_LONG)
    table.puts_first("A")
    table.force("piloting", *faces)
    table.order("A", "close", "B")
    table.play()
    assert table.range == band


def test_a_pool_of_exactly_zero_throws_a_chance_die_whose_one_forfeits_the_next_roll():
    table = duel("Trader", "Battleship", AT_LONG)
    table.puts_first("A")
    table.force("piloting", 1, 9, 9)
    table.order("A", "close", "B")
    table.play()
    assert table.of("A", Fumbled).stations == ("helm",)
    table.play()
    ours = [e.outcome for e in table.rolls("piloting") if e.subject == table.ids["A"]]
    assert [(len(outcome.faces), outcome.total) for outcome in ours] == [(1, 2), (0, 2)]
    assert table.of("A", Fumbled).stations == ()


def test_opening_past_long_range_takes_a_fresh_order_and_escapes():
    table = duel("Fighter", "Battleship", AT_MEDIUM)
    table.order("A", "open", "B")
    table.play(2)
    assert (table.range, table.of("A", Fate)) == (LONG, None)
    assert table.offer("A", "open", "B").warning
    table.order("A", "open", "B")
    table.play()
    assert table.of("A", Fate).kind == "escaped"


def test_a_ship_opening_from_a_mark_that_is_destroyed_does_not_flee():
    table = Table(
        [ship("A", "Fighter")], [ship("B", "Fighter", AT_MEDIUM), ship("C", "Trader", AT_LONG)]
    )
    table.order("A", "open", "B")
    table.battle.tick()
    take_damage(table.world, table.ids["B"], 40)
    table.play()
    assert table.of("A", Fate) is None


def test_a_dynamic_drive_changes_over_in_the_helm_phase():
    stats = {"acceleration": 2, "handling": 0, "dynamic": 2}
    table = duel("Corvette", "Trader", AT_BOARDING, stats=stats)
    table.order("A", "trim", variant="Acc 2, Hdl -2")
    table.battle.tick()
    assert odds.offer_chance(table.offer("A", "board", "B")) == pytest.approx(1 - 0.7**2)
    enemy_sees = table.offer("B", "close", "A").rolls[0].theirs
    assert odds.totals(enemy_sees).low == 4
    table.play()
    assert odds.offer_chance(table.offer("A", "board", "B")) == pytest.approx(1 - 0.7**4)
    assert odds.totals(table.offer("A", "close", "B").rolls[0].ours).low == 2


@pytest.fixture
def ambush():
    """A is undetected: a Green crew's four dice, less five of Stealth, leave B a chance die."""
    table = Table(
        [ship("A", "Corvette", stats={"stealth": 5, "armour": 0, "acceleration": 3})],
        [ship("B", "Fighter", AT_LONG, crew="Green")],
        sensors="scan",
    )
    assert table.battle.view("blue").ships() == [table.ids["B"]]
    return table


def test_an_undetected_ship_is_only_a_contact(ambush):
    ambush.order("A", "aim")
    ambush.order("A", "close", "B")
    ambush.play()
    hidden = ambush.ids["A"]
    looks = {blip.identity.look for blip in frame_of(ambush.battle, "blue").blips}
    assert looks == {"", "contact", "emperor.fighter"}
    assert all(hidden not in (e.subject, e.target) for e in seen(ambush.world.events, "blue"))
    assert ambush.offer("B", "light_laser").refusal == "No enemy detected"
    assert ambush.battle.view("red").each(Contact) == []


def test_an_undetected_ship_picks_its_range_unopposed(ambush):
    ambush.order("A", "close", "B")
    ambush.play()
    assert (ambush.rolls("piloting"), ambush.range) == ([], MEDIUM)


def test_firing_gives_a_ship_away(ambush):
    ambush.order("A", "light_laser", "B")
    ambush.play()
    assert ambush.ids["A"] in ambush.battle.view("blue").ships()
    assert ambush.world.each(Contact) == []


@pytest.mark.parametrize(("faces", "found"), [((9,), False), ((10, MISS), True)])
def test_a_scan_is_tried_again_each_turn(ambush, faces, found):
    assert odds.offer_chance(ambush.offer("B", "scan")) == pytest.approx(0.1)
    ambush.force("scan", *faces)
    ambush.order("B", "scan")
    ambush.play()
    assert (ambush.ids["A"] in ambush.battle.view("blue").ships()) == found


@pytest.mark.parametrize("name", LEVELS)
def test_levels_open_at_long_range(name):
    world = Battle(BOOK, load_level(name), 1).world
    ranges = {range_between(world, a, b) for a in world.ships() for b in world.enemies(a)}
    assert min(ranges) == LONG
    assert all(range_between(world, a, world.enemies(a)[0]) == LONG for a in world.ships())


def test_a_player_who_touches_nothing_still_closes_and_shoots():
    match = Match(load_level(LEVELS[0]), ("idle", "idle"), 1)
    assert match.play_out().reason == "goal"
    assert any(event.cue == "closer" for event in match.battle.take_events())


@pytest.mark.parametrize("name", LEVELS)
def test_everything_that_happens_has_its_wording(name):
    match = Match(load_level(name), ("captain", "captain"), 3)
    match.play_out()
    for event in match.battle.take_events():
        if not isinstance(event, Rolled):
            assert rule(event.rule).cues[event.cue].log
            continue
        amounts = [event.roll.ours, event.roll.theirs] if event.outcome.theirs else [event.roll]
        cited = {event.rule, *(term.rule for amount in amounts for term in amount.modifiers)}
        assert cited <= rules_of("emperor").keys()
