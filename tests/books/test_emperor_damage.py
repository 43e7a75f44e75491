"""Last Emperor's repairs, hulks, boarding, hazards and hangars, with chosen dice."""

import pytest

from components.emperor import (
    Boarded,
    DamageControl,
    Docked,
    Hulk,
    Pods,
    Structure,
)
from components.orders import Delegate, Orders
from components.scenario import Body
from components.ship import Fate, People
from systems.books.emperor.hulks import take_damage
from systems.books.emperor.tables import BOARDING
from systems.deployment import named
from tests.books.emperor_table import (
    AT_BOARDING,
    AT_LONG,
    AT_SHORT,
    HIT,
    MISS,
    Table,
    duel,
    ship,
)


def covered_hulk(hull="Destroyer"):
    """B is at zero Structure, with a friend still fighting."""
    table = Table([ship("A", "Cruiser")], [ship("B", hull, AT_SHORT), ship("C", "Trader", 0, 300)])
    take_damage(table.world, table.ids["B"], table.of("B", Structure).left)
    return table


def test_repairs_take_ten_turns_and_stop_at_the_lifetime_cap():
    table = duel("Destroyer", "Trader", AT_LONG, parts=("Workshop",))
    take_damage(table.world, table.ids["A"], 30)
    table.world.change(table.ids["A"], DamageControl, reserve=10)
    table.force("damage_control", *[HIT] * 14)
    table.order("A", "repair")
    table.play(9)
    assert table.of("A", Structure).left == 41
    table.play()
    assert [thrown.outcome.total for thrown in table.rolls("damage_control")] == [7, 7]
    assert table.of("A", Structure).left == 51
    assert table.offer("A", "repair").refusal == "Nothing left to repair with"


def test_exactly_zero_structure_disables_and_a_repair_revives():
    table = covered_hulk()
    assert table.offer("B", "plasma_cannon", "A").refusal == "No power"
    assert table.offer("A", "spinal_lance", "B").warning == "Already a hulk"
    table.force("damage_control", HIT, *[MISS] * 11)
    table.order("B", "repair")
    table.play(10)
    assert (table.of("B", Structure).left, table.of("B", Hulk)) == (1, None)


def test_a_hulk_is_torn_apart_by_its_full_structure_again():
    table = covered_hulk()
    take_damage(table.world, table.ids["B"], 70)
    assert table.of("B", Fate) is None
    take_damage(table.world, table.ids["B"], 1)
    assert table.of("B", Fate).kind == "destroyed"


def test_a_hulk_without_teams_is_abandoned_in_its_pods():
    table = covered_hulk("Escort")
    table.play()
    pods = named(table.world)["B pods"]
    assert (table.of("B", Fate).kind, table.of("B", People).count) == ("disabled", 0)
    assert (table.world.get(pods, People).count, table.world.get(pods, Pods).count) == (4, 1)


def test_abandoning_early_is_allowed_with_a_warning():
    table = covered_hulk()
    assert table.offer("B", "abandon").warning == "Repairs may still revive the ship"
    table.order("B", "abandon")
    table.play()
    assert table.of("B", Fate).kind == "disabled"


def test_disabling_the_last_enemy_ends_the_battle():
    table = duel("Corvette", "Destroyer", AT_SHORT)
    take_damage(table.world, table.ids["B"], 71)
    table.play()
    assert table.battle.result.winner == "red"


def test_a_prize_is_spared_and_breaks_up_after_ten_turns():
    table = duel("Corvette", "Trader", AT_SHORT, wanted=("captured",))
    take_damage(table.world, table.ids["B"], 71)
    offer = table.offer("A", "plasma_cannon", "B")
    assert offer.warning == "The prize would break up"
    assert offer.worth < 0
    table.play(10)
    assert table.of("B", Fate) is None
    table.play()
    assert table.of("B", Fate).kind == "destroyed"


def test_two_crews_outnumber_one_and_capture_on_a_lead_of_five():
    table = Table(
        [ship("A", "Corvette"), ship("C", "Corvette", 2 * AT_BOARDING)],
        [ship("B", "Destroyer", AT_BOARDING)],
    )
    table.force("docking", *[HIT] * 6)
    table.force("boarding", *[HIT] * 4, *[MISS] * 10, HIT, *[MISS] * 13)
    table.order("A", "board", "B")
    table.order("C", "board", "B")
    table.play()
    fight = table.rolls("boarding")[0].outcome
    assert (len(fight.faces), len(fight.theirs.faces)) == (8, 6)
    assert table.of("B", Boarded).lead == 4
    assert table.offer("B", "open", "A").refusal == "Docked"
    table.play()
    assert (table.of("B", Fate).kind, table.of("A", Docked)) == ("captured", None)


def test_boarders_five_behind_are_thrown_off():
    table = duel("Corvette", "Destroyer", AT_BOARDING)
    table.force("docking", HIT)
    table.force("boarding", *[MISS] * 6, *[HIT] * 5, *[MISS] * 3)
    table.order("A", "board", "B")
    table.play()
    assert table.rolls("boarding")[0].outcome.margin == -5
    assert (table.of("A", Docked), table.of("B", Boarded), table.range) == (None, None, BOARDING)


def test_casting_off_frees_both_ships():
    table = duel("Corvette", "Destroyer", AT_BOARDING)
    table.force("docking", HIT)
    table.force("boarding", *[MISS] * 14)
    table.order("A", "board", "B")
    table.play()
    table.order("A", "board", variant="Cast off")
    table.play()
    assert (table.of("A", Docked), table.of("B", Boarded)) == (None, None)


def test_a_failed_docking_ignores_durability():
    table = duel("Corvette", "Destroyer", AT_BOARDING)
    table.force("docking", MISS, MISS, MISS)
    table.force("mishap", HIT, HIT, MISS, MISS, MISS)
    table.order("A", "board", "B")
    table.play()
    assert (table.of("A", Structure).left, table.of("A", Docked)) == (54, None)


@pytest.mark.parametrize(("first", "left"), [(HIT, 56), (MISS, 53)])
def test_a_hazard_takes_one_roll_a_turn(first, left):
    rocks = tuple(Body(name=f"Rock {y}", kind="Asteroid", position=(0, y)) for y in (-60, 60))
    table = Table([ship("A", "Corvette")], [ship("B", "Trader", AT_LONG)], bodies=rocks)
    table.force("hazard", first, MISS, MISS)
    table.force("mishap", HIT, HIT, HIT, MISS, MISS)
    table.play()
    assert len(table.rolls("hazard")) == 1
    assert table.of("A", Structure).left == left


def test_a_hangar_launches_one_fighter_a_turn_under_the_same_command():
    table = duel("Cruiser", "Trader", AT_LONG, stats={"hangar": 2})
    table.battle.submit("red", Delegate(table.ids["A"]))
    for launched in (1, 2):
        table.order("A", "launch")
        table.play()
        assert len(table.world.ships("red")) == 1 + launched
    assert table.offer("A", "launch").refusal == "The hangar is empty"
    assert table.world.get(named(table.world)["A 2"], Orders).delegated
