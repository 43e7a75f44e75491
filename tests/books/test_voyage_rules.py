"""The rules between battles, against the books' own numbers."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from components.dogfight import Armament, Compartments, HitPoints
from components.gate import Crew, Hull
from components.sun import Condition, Stores
from components.voyage import Aftermath
from levels.voyage_battles import level_of
from systems import odds
from systems.battle import Battle
from systems.books import book_named
from systems.books.dogfight.voyage import wages
from systems.books.dogfight.voyage_engines import CELL_DAYS, can_leave
from systems.books.emperor.pools import size
from systems.books.emperor.voyage_search import starcast
from systems.books.gate.condition import skill
from systems.books.gate.voyage_crew import experience_for, shares
from systems.books.gate.voyage_warp import hours_in_warp, mishap_chance, speed_check
from systems.voyage import loop
from systems.voyage.chart import distance
from systems.voyage.passage import Passage
from tests.books.voyage_table import did, offered, staged

ENGINEER = {"Engineering": 1}


def flagship_in_battle(voyage):
    level = level_of(did(voyage, "fight"))
    world = Battle(book_named(voyage.book), level, 1).world
    return world, world.ships(level.sides[0].id)[0]


def with_parts(voyage, *parts):
    flagship, *others = voyage.fleet
    design = replace(flagship.design, parts=parts)
    return replace(voyage, fleet=(replace(flagship, design=design), *others))


def test_the_printed_award_is_shared_as_printed():
    assert shares(Fraction(1800), characters=4, assistants=4) == (300, 150)


def test_a_ship_is_worth_its_hit_points_and_weapons():
    assert (experience_for("Battlestar"), experience_for("Gunship")) == (3600, 1550)


def test_escaping_a_gunship_earns_a_quarter():
    assert experience_for("Gunship", escaped=True) == Fraction(775, 2)
    after = did(staged("gate", foes=["Gunship"]), "slip", dice={"slipping": [20, 1, 1]})
    assert after.meeting is None
    assert after.log[-1].text.startswith("387 XP")


def test_standard_by_fifteen_is_a_mishap_three_times_in_ten():
    check = speed_check(staged("gate", tally=ENGINEER), 15)
    assert (sum(term.value for term in check.modifiers), check.needed) == (4, 15)
    assert mishap_chance(check) == pytest.approx(3 / 10)


def test_standard_by_ten_is_ten_parsecs_in_ten_days_with_no_roll():
    assert (hours_in_warp(10, 10), hours_in_warp(10, 20)) == (240, 120)
    assert not offered(staged("gate"), "warp", "10").rolls


@pytest.mark.parametrize(("face", "speed"), [(11, 15), (10, 14), (7, 11)])
def test_a_failed_warp_check_flies_at_the_speed_rolled(face, speed):
    voyage = staged("gate", tally=ENGINEER)
    after = did(voyage, "warp", "15", dice={"warp-speed": [face], "encounter": [4, 4, 3]})
    parsecs = distance(voyage.chart, book_named("gate").voyage.charter, 0, after.at)
    assert after.hours == hours_in_warp(parsecs, speed)


def test_failing_by_five_breaks_the_drive_or_misjumps():
    voyage = staged("gate", tally=ENGINEER)
    broken = did(voyage, "warp", "15", dice={"warp-speed": [6], "mishap": [1, 2]})
    assert (broken.at, broken.hours) == (0, 48)
    astray = did(voyage, "warp", "15", dice={"warp-speed": [6], "mishap": [2, 2]})
    assert astray.at not in (0, offered(voyage, "warp").place)


def test_coils_hold_ten_days_and_discharge_only_into_a_well():
    hours = offered(staged("gate"), "warp", "10").hours
    for charge, damage in ((240 - hours, 0), (241 - hours, 6)):
        voyage = staged("gate", tally={"coils": charge})
        after = did(voyage, "warp", "10", dice={"coils": [6], "encounter": [4, 4, 3]})
        assert [consort.damage for consort in after.fleet] == [damage] * 3
    assert offered(staged("gate", "shoal", tally={"coils": 9}), "discharge").refusal
    assert did(staged("gate", "moon", tally={"coils": 9}), "discharge").count("coils") == 0


@pytest.mark.parametrize(("damage", "days"), [(5, 1), (6, 2), (50, 10)])
def test_five_hit_points_take_a_day_and_twenty_credits(damage, days):
    voyage = staged("gate", carried={"damage": damage})
    after = did(voyage, "repair", "fully")
    assert (after.hours, voyage.purse - after.purse) == (24 * days, 20 * days)
    assert after.fleet[0].damage == 0


def test_the_encounter_table_is_rolled_between_ports():
    after = did(staged("gate", "moon"), "lurk", dice={"encounter": [6, 6, 4], "squad": [2, 3]})
    assert [ship.hull for ship in after.meeting.ships] == ["Star Fighter"] * 5


def test_damage_losses_and_backgrounds_follow_a_gate_ship_into_battle():
    voyage = staged("gate", carried={"damage": 30, "casualties": 2}, foes=["Gunship"])
    world, ship = flagship_in_battle(voyage)
    crew = world.get(ship, Crew)
    assert (world.get(ship, Hull).points, crew.hands, crew.sidearm.unschooled) == (60, 28, 2)
    assert [skill(world, ship, f"gate.{post}")[1].value for post in ("pilot", "engineer")] == [2, 0]


@pytest.mark.parametrize(("light_years", "dice"), [(9, 6), (10, 5), (39, 3), (60, 0)])
def test_a_starcast_loses_a_die_for_every_ten_light_years(light_years, dice):
    check = starcast(staged("emperor"), light_years)
    assert (size(check.modifiers), check.needed) == (dice, 1)


def test_navigation_needs_one_success():
    assert odds.chance(offered(staged("emperor"), "jump").rolls[1]) == pytest.approx(1 - 0.7**6)


@pytest.mark.parametrize(("finds", "needed"), list(enumerate((5, 10, 15, 20))))
def test_extended_scans_add_up_an_hour_at_a_time(finds, needed):
    voyage = staged("emperor", tally={"finds": finds, "successes": needed - 2})
    site = book_named("emperor").voyage.errand(voyage)[1]
    dice = {"extended_scan": [8, 1, 1, 1, 1, 1] * 2, "hunters": [1, 1]}
    after = did(replace(voyage, trail=(0, site)), "scan", "quiet", dice=dice)
    assert (after.hours, after.count("successes")) == (2, needed)
    assert offered(after, "land")


def test_a_difficult_landing_is_rolled_with_handling_and_a_calm_one_is_not():
    voyage = staged("emperor", "trace", tally={"successes": 5})
    assert size(offered(voyage, "land", "Constancy").rolls[0].modifiers) == 6 - 3
    failed = did(voyage, "land", "Constancy", dice={"landing": [1] * 3, "mishap": [8] * 5})
    assert (failed.fleet[0].damage, failed.count("finds")) == (5, 0)
    assert did(voyage, "land", "later").count("finds") == 1


def test_wages_are_paid_by_the_week_at_the_printed_rates():
    voyage = staged("dogfight", carried={"damage": 1}, hours=6 * 24)
    # A frigate's three officers and 27 hands, and two fighters with an officer and a hand each.
    assert wages(voyage) == 5 * 40 + 29 * 10
    assert voyage.purse - did(voyage, "rest", "Short").purse == wages(voyage)


def test_unpaid_crews_drop_a_grade_each_week_and_then_mutiny():
    voyage = staged("dogfight", carried={"damage": 1}, purse=0, hours=6 * 24)
    assert did(voyage, "rest").fleet[0].design.crew == "Interlopers"
    assert not did(replace(voyage, hours=20 * 24), "rest").ending.won


def test_a_short_rest_gives_half_and_a_long_rest_all():
    voyage = staged("dogfight", carried={"damage": 200, "part 1": 1, "part 2": 2})
    short, long = (did(voyage, "rest", kind) for kind in ("Short", "Long"))
    assert (short.hours, short.fleet[0].carried) == (24, {"damage": 75, "part 2": 2})
    assert (long.hours, long.fleet[0].carried) == (48, {})


def test_each_engine_has_its_reach_and_its_cell():
    assert (odds.totals(CELL_DAYS).low, odds.totals(CELL_DAYS).high) == (30, 90)
    voyage = staged("dogfight")
    assert [
        one.variant for one in loop.choices(book_named("dogfight"), voyage) if one.place == 13
    ] == ["gauss"]
    dry = with_parts(voyage, "Pulse Engine", "Gauss Engine", "Antimatter Engine")
    assert offered(dry, "fly", "pulse").refusal == "Needs a Plasma Cell"
    assert offered(dry, "fly", "gauss").refusal == "Needs a Dark Matter Cell"
    assert not offered(dry, "fly", "coast").refusal
    assert not offered(with_parts(dry, "Pulse Engine", "Plasma Coils"), "fly", "pulse").refusal
    assert not can_leave(dry)
    assert can_leave(with_parts(dry, "Antimatter Engine", "Antimatter Cell"))


def test_mining_needs_the_beam_and_stops_at_the_hold():
    voyage = staged("dogfight", "belt", tally={"ore": 40})
    assert did(voyage, "mine", dice={"mining": [6, 6]}).count("ore") == 50
    assert "Mining Beam" in offered(with_parts(voyage), "mine").refusal


def test_upgrades_cost_and_take_what_is_printed():
    book, voyage = book_named("dogfight"), staged("dogfight")
    design = voyage.fleet[0].design
    design = replace(design, parts=(*design.parts, "Shields", "Solar Sails"))
    after = loop.take(book, voyage, loop.refit_choice(book, voyage, 0, design))
    assert (voyage.purse - after.purse, after.hours) == (100 + 900, 24 + 4 * 24)
    assert after.fleet[0].design == design


def test_a_craft_brings_its_broken_parts_into_battle():
    carried = {"damage": 200, "part 17": 2, "turret offline": 1}
    world, ship = flagship_in_battle(staged("dogfight", carried=carried, foes=["Mecha"]))
    points = world.get(ship, HitPoints)
    assert (points.hull, points.shield, points.halved) == (50, 0, True)
    assert world.get(ship, Compartments).out == ("shields",)
    assert sum(weapon.offline for weapon in world.get(ship, Armament).weapons) == 1


def test_only_dwolman_makes_lasting_repairs_and_replacements():
    carried = {"damage": 100, "engines": 2, "lost_weapon": 1}
    for work in ("repair", "replace"):
        assert offered(staged("sun", "ore", carried), "base", work).refusal == "Only at Dwolman"
    repaired = did(staged("sun", carried=carried), "base", "repair")
    assert repaired.fleet[0].carried == {"lost_weapon": 1}
    assert did(repaired, "base", "replace").fleet[0].carried == {}


def test_the_patrol_grows_with_every_run():
    book, patrols = book_named("sun"), []
    for runs in range(6):
        voyage = did(staged("sun", "ore", tally={"runs": runs}), "course", place=0)
        patrols.append(loop.strengths(book, voyage, voyage.meeting)[1])
    assert patrols == sorted(set(patrols))


def test_a_pirate_brings_its_wounds_into_the_chase():
    carried = {"damage": 150, "sensors": 1, "missiles spent": 5}
    world, ship = flagship_in_battle(did(staged("sun", "ore", carried), "course", place=0))
    now = world.get(ship, Condition)
    assert (now.hp, now.systems.sensors, world.get(ship, Stores).missiles) == (50, 1, 7)


def test_plunder_is_lost_with_the_ship_that_carries_it():
    voyage = did(staged("sun", "ore", tally={"cargo": 60}, purse=0), "course", place=0)
    passage = Passage(book_named("sun").voyage, replace(voyage, fleet=voyage.fleet[:2]))
    loop.part(passage, Aftermath(True, (), voyage.meeting.ships))
    assert (passage.voyage.purse, passage.voyage.count("cargo")) == (40, 0)
