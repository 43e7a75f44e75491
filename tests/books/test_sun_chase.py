"""Dwolman, the direction dice, drones, the star and the other hazards."""

import re
from itertools import product
from pathlib import Path

import pytest

from components.motion import Engine, Motion
from components.scenario import Body
from components.ship import Fate, Hidden, Identity
from components.snapshot import DiceState
from components.sun import Bulk, Drone, Haven, Lock, Matching, Obstruction, Window
from levels.loader import load_level
from systems.battle import Battle
from systems.books.sun import book, directions
from systems.books.sun.book import BOOK
from systems.books.sun.tables import BOARDING, HOUSE, TABLES
from systems.data import rules_of
from systems.dice import Roller
from systems.frames import frame_of, seen
from systems.match import Match
from systems.view import BATTLE
from tests.books.sun_table import AT_LONG, Table, duel, dwolman, opening, ship

CHASE = load_level("into-the-sun")
OPENINGS = list(product((1, 2), (-1, 0, 1), (-1, 0, 1), (-1, 0, 1)))


def dockside(*patrol, **stats):
    return Table([ship("raider", 150)], patrol or [ship("cutter", 5000)], (dwolman(**stats),))


@pytest.mark.parametrize(
    ("faces", "spin", "vanishes", "pirates", "patrol"),
    [((2, 1, 1, 1), 1, -1, -1, 1), ((1, 1, -1, 1), -1, 1, 1, -1), ((2, 0, 1, 0), 1, 0, 0, 0)],
)
def test_each_direction_die_is_read_against_the_last(faces, spin, vanishes, pirates, patrol):
    world = Battle(BOOK, CHASE, opening(*faces)).world

    assert [who.spin for _, who in world.each(Identity) if who.look == "aura"] == [spin]
    assert world.get(BATTLE, Window).vanishes == CHASE.bodies[0].stats["vanishes"] + vanishes
    for side, bonus in zip(CHASE.sides, (pirates, patrol), strict=True):
        thrust = side.ships[0].stats["thrust"] * (1 + HOUSE.speed_bonus * bonus)
        assert world.get(world.ships(side.id)[0], Engine).rated == thrust


def test_the_rows_of_a_direction_die_say_what_follows():
    rows = directions.direction_roll("any", {1: "with", 0: "across", -1: "against"}, -1).rows

    assert [row.label for row in rows] == ["with", "across", "against"]


def test_an_unopposed_autopilot_docks_in_every_opening():
    for faces in OPENINGS:
        start = Battle(BOOK, CHASE, opening(*faces)).snapshot()

        result = Match(CHASE, ("idle", "idle"), 1, start).play_out()

        assert result.scores == (sum(one.stats["crew"] for one in CHASE.sides[0].ships), 0), faces


def test_the_patrol_learns_nothing_of_dwolman_until_it_surfaces():
    match = Match(CHASE, ("captain", "captain"), 3)
    battle = match.battle
    [(rock, haven)] = battle.world.each(Haven)

    while battle.world.round < haven.surfaces:
        blips = frame_of(battle, "patrol").blips
        assert rock not in {blip.id for blip in blips}
        assert not [b for b in blips if b.identity.side == "pirates" and b.sheet.approach]
        assert not [
            e for e in seen(battle.take_events(), "patrol") if rock in (e.subject, e.target)
        ]
        for _ in range(BOOK.ticks_per_round):
            match.tick()

    assert rock in {blip.id for blip in frame_of(battle, "patrol").blips}


def test_docking_takes_three_matched_rounds_from_surfacing():
    table = dockside(surfaces=3)

    table.wait(5 * 20)

    assert table.get("raider", Fate) == Fate("docked", 5)
    assert table.battle.result.winner == "pirates"


def test_jamming_pauses_the_count_and_speed_restarts_it():
    table = dockside(surfaces=1)
    raider = table.ids["raider"]
    table.next_round()

    table.world.put(raider, Lock(BOARDING, -4, jammed=True))
    table.next_round()
    assert table.get("raider", Matching) == Matching(1)

    table.world.change(raider, Motion, vx=-41.0)
    table.next_round()
    assert table.get("raider", Matching) is None


def test_drones_launch_in_pairs_and_ram_while_a_pirate_is_near():
    table = dockside(ship("cutter", 150, 70), surfaces=1)

    table.next_round(drones=[1], damage=[5] * 4)
    assert table.get("Dwolman", Haven).drones == 1
    table.wait(19)

    assert table.hp("cutter") == 200 - 2 * (15 - 7)
    assert [table.world.get(one, Bulk).hp for one, _ in table.world.each(Drone)] == [30, 30]


def test_a_drone_far_from_pirates_blows_up_and_takes_its_partner():
    table = dockside(ship("cutter", -160), surfaces=1)

    table.next_round(drones=[1], drone_save=[11, 1], damage=[4] * 24)
    table.wait(19)

    assert table.hp("cutter") == 200 - (48 - 7) // 2
    assert table.world.each(Drone) == []


def test_stragglers_fall_or_are_flung_as_their_momentum_decides():
    pirates = [ship("slow", 1000), ship("fast", 0, 1000, velocity=(150, 0))]
    rock = dwolman(-3000, surfaces=1, vanishes=1)
    table = Table(pirates, [ship("cutter", 1500)], (rock,), sky="theodcwene")

    table.next_round()
    fates = [table.get(name, Fate).kind for name in ("slow", "fast")]
    assert fates == ["burned up", "slingshotted"]
    assert table.battle.result.winner is None

    table.wait(HOUSE.fall_rounds * 20 + 1)
    on_map = [name for name in ("slow", "fast", "cutter", "Dwolman") if table.get(name, Motion)]
    assert on_map == ["fast", "cutter"]


def test_radiation_strikes_only_inside_the_aura():
    table = Table([ship("raider", 1200)], [ship("cutter", 1600)], sky="theodcwene")

    table.next_round(radiation=[8], sickness=[5])

    assert (table.hp("raider"), table.hp("cutter")) == (170, 200)


@pytest.mark.parametrize(("watch", "dodge", "hp"), [(13, 20, 187), (14, 13, 187), (14, 14, 200)])
def test_a_meteoroid_must_be_both_detected_and_dodged(watch, dodge, hp):
    table = duel(AT_LONG)
    table.world.dice = Roller(DiceState(1))

    table.next_round(
        meteor_path=[1], meteor=[90], meteor_watch=[watch], meteor_dodge=[dodge], damage=[5] * 4
    )

    assert table.hp("raider") == hp


def rock(kind, x):
    return (Body(name="rock", kind=kind, position=(x, 0)),)


def test_a_cluster_gives_cover_and_can_itself_be_shot():
    table = Table([ship("raider")], [ship("cutter", 400)], rock("Large Iceball", 200))
    assert table.offer("raider", "rail", "cutter").refusal == "Behind cover"

    table.act("raider", "burst", "rock", attack=[2], damage=[12, 11])

    assert not table.offer("raider", "rail", "cutter").refusal


def test_a_ship_in_a_cluster_is_hidden_until_it_fires_and_can_hide_again():
    table = Table([ship("raider")], [ship("cutter", AT_LONG)], rock("Colossal Debris Cloud", 1000))
    assert table.offer("raider", "jam").refusal == "No target"

    table.act("cutter", "missiles", "raider", "×1", flight=[1])
    table.wait(5 * 20)
    assert table.get("cutter", Hidden) is None

    table.next_round()
    assert table.get("cutter", Hidden) == Hidden(("pirates",))


@pytest.mark.parametrize(("face", "hp"), [(8, 167), (9, 200)])
def test_flying_through_a_huge_cluster_needs_fifteen(face, hp):
    table = Table([ship("raider")], [ship("cutter", AT_LONG)], rock("Huge Asteroid", 10))

    table.next_round(hazard=[face], collision=[4, 4])

    assert table.hp("raider") == hp


@pytest.mark.parametrize("choice", TABLES.fifth_bodies)
def test_the_fifth_body_is_placed_clear_of_both_fleets(choice):
    table = Table([ship("raider")], [ship("cutter", AT_LONG)], fifth_body=choice)

    [(cluster, _)] = table.world.each(Obstruction)

    assert table.world.get(cluster, Identity).look == choice
    assert table.world.each(Hidden) == []


def test_every_rule_that_the_source_cites_is_worded():
    source = "".join(path.read_text("utf-8") for path in Path(book.__file__).parent.glob("*.py"))
    cited = set(re.findall(r'"(sun\.\w+)"', source))
    for call in re.findall(r"\bterms\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)", source):
        cited |= {f"sun.{name}" for name in re.findall(r"(\w+)=(?!=)", call)}

    assert "sun.gunner" in cited
    assert cited - set(rules_of("sun")) == set()
