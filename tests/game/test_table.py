"""The game master's table, through real input."""

import pygame
import pytest
from msgspec.structs import replace

from components.events import Rolled
from components.motion import Motion
from components.orders import Orders
from components.ship import Identity, Ship
from game import routes
from game.archive import bests
from game.battle.session import Session
from game.table.faces import MOST_BUTTONS, FacePad
from game.table.lobby import TABLE
from levels.loader import load_level
from levels.records import read_record
from systems import codec
from systems.dials import readings
from systems.edits import design_of
from systems.notation import Dice
from systems.replay import first_difference
from tests.game.player import Player
from tests.game.screens import faults

SMALL = (640, 360)


def seated(level="duel", table=TABLE):
    session = Session.begin(load_level(level), table, 5)
    player = Player(SMALL, lambda app: routes.fight(app, session))
    return player, session.battle.world


def health(player, ship):
    return readings(player.scene.world, player.scene.battle.book, ship)[0].value


def to_next_roll(player):
    player.until(lambda: player.scene.stepping.waiting, step=1, most=100)
    player.wait()
    return player.scene.stepping


def test_the_route_leads_through_the_levels_to_a_table_and_escape_goes_back():
    player = Player(SMALL, lambda app: (routes.title(app), routes.table(app)))
    player.press("escape")
    assert player.at("Title")
    routes.table(player.app)
    player.wait()
    player.press("down", "return")
    assert player.at("MasterTable") and player.scene.session.table.master


def test_odds_follow_a_dragged_ship_and_only_the_drop_is_recorded():
    player, world = seated()
    ship, foe = world.ships()
    (x, y), (fx, fy), before = player.place(ship), player.place(foe), world.distance(ship, foe)
    player.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_LEFT)
    seen = []
    for at in ((x + 20, y), (fx + 25, fy)):
        player.hover(at)
        seen.append(player.scene.hand.carrying.exchanges[0])
    assert seen[1].distance < seen[0].distance and seen[1].ours != seen[0].ours
    assert "FROM HERE" in player.texts() and world.distance(ship, foe) == before
    player.post(pygame.MOUSEBUTTONUP, pos=(fx + 25, fy), button=pygame.BUTTON_LEFT)
    player.wait()
    assert world.distance(ship, foe) == pytest.approx(seen[1].distance)
    assert [type(given.order).__name__ for given in player.scene.match.orders] == ["Move"]
    player.click("action:burn")
    assert [one.act.action for one in world.get(ship, Orders).waiting] == ["burn"]


def test_escape_puts_a_carried_ship_back():
    player, world = seated()
    ship = world.ships()[0]
    before = world.get(ship, Motion)
    player.press("f8", "shift+left", "escape")
    assert player.at("MasterTable") and not player.scene.match.orders
    assert player.scene.screen.theatre.actors[ship].blip.motion == before


@pytest.mark.parametrize("level", ["duel", "the-tithe-ship"])
def test_a_ship_is_placed_edited_and_removed_by_mouse(level):
    player, world = seated(level)
    table, other = player.scene, player.scene.match.level.sides[1].id
    player.click("table:ship")
    player.click([id for id in player.ids() if id.startswith("card:")][2])
    player.click((320, 100))
    ship = table.screen.ship
    assert ship == world.ships()[-1] and world.get(ship, Identity).name.endswith(" 1")
    crew = design_of(world, table.battle.book, table.match.level, ship).crew
    player.click("table:edit")
    player.click("crew:right")
    player.click(f"side:{other}")
    player.click("parts")
    player.click("done")
    player.click(next(id for id in player.ids() if id.startswith("dial:")) + ":left")
    player.click("done")
    first = readings(world, table.battle.book, ship)[0]
    assert (world.get(ship, Ship).side, first.most - first.value) == (other, 1)
    assert design_of(world, table.battle.book, table.match.level, ship).crew != crew
    player.click("table:remove")
    assert ship not in world.ships()
    assert first_difference(table.session.record()) is None


def test_a_hazard_is_placed_renamed_and_removed_by_keyboard():
    player, world = seated()
    player.press("f4", "tab", "right", "return", "shift+up", "return")
    rock = player.scene.piece
    assert world.get(rock, Identity).kind == "body"
    player.press("f7", "tab", "tab", "delete")
    player.type("Old Grey")
    player.press("escape")
    assert world.get(rock, Identity).name == "Old Grey"
    player.press("f6")
    assert player.scene.piece != rock
    player.until(lambda: player.press("f6") or player.scene.piece == rock, step=0.01, most=9)
    player.press("delete")
    assert not world.has(rock, Motion)


def test_a_typed_number_is_checked_and_revert_undoes_it():
    player, world = seated()
    ship = world.ships()[0]
    full = health(player, ship)
    player.press("f7")
    player.click("dial:Condition.hp")
    player.type("99999")
    assert f"Hit points must be from 1 to {full}" in player.texts()
    player.press("delete")
    player.type("7")
    player.press("escape")
    assert health(player, ship) == 7
    player.press("f7")
    player.click("dial:Condition.hp:left")
    player.click("revert")
    player.press("escape")
    assert health(player, ship) == 7


@pytest.mark.parametrize("level", ["duel", "last-flight-out"])
def test_real_dice_are_the_ones_that_fall(level):
    player, world = seated(level)
    player.press("f9", "k", "f9", "return")
    while (stepping := to_next_roll(player)).roll.event.subject is None:
        player.press("return", "return")
    tick, told, typed = world.tick, len(player.scene.session.recorder.events), []
    roll = stepping.roll.event.roll
    while stepping.waiting:
        sides, fated = stepping.waiting.sides, stepping.waiting.value
        face = next(face for face in Dice(1, sides).faces if face != fated)
        player.click(f"face:{face}")
        if sides > MOST_BUTTONS:
            player.click("face:return")
        typed.append(face)
    assert world.tick == tick
    player.until(lambda: player.press("return") or world.tick > tick, step=0.01, most=200)
    events = player.scene.session.recorder.events[told:]
    thrown = next(e.outcome for e in events if isinstance(e, Rolled) and e.roll == roll)
    assert [face.value for face in thrown.faces] == typed[: len(thrown.faces)]
    assert first_difference(player.scene.session.record()) is None


def test_a_typed_die_can_be_taken_back_and_lapses_if_an_edit_changes_the_roll():
    player, world = seated("under-the-guns")
    player.press("return")
    stepping = to_next_roll(player)
    player.press("7")
    assert world.dice.state.fixed == ((stepping.roll.place, 20, 7),)
    player.press("backspace")
    assert not world.dice.state.fixed and stepping.cursor == stepping.roll.place
    player.press("7", "delete")
    assert not world.dice.state.fixed
    player.press("escape")
    assert player.at("MasterTable") and "go on" not in player.ids()


@pytest.mark.parametrize(
    ("sides", "keys", "faces", "problem"),
    [
        (20, ["1", "7", "1", "return", "5"], [17, 1, 5], ""),
        (20, ["2", "5"], [], "A d20 cannot show 25"),
        (10, ["0", "1", "0"], [10, 10], ""),
        (100, ["1", "0", "0", "4", "backspace", "6", "2"], [100, 62], ""),
        (0, ["-", "0", "+"], [-1, 0, 1], ""),
    ],
)
def test_faces_are_typed_with_as_few_keys_as_will_do(sides, keys, faces, problem):
    chosen = []
    pad = FacePad(chosen.append)
    assert all(pad.key(key, sides) for key in keys)
    assert (chosen, pad.problem) == (faces, problem)


def test_a_round_stops_at_its_end_and_a_saved_table_reopens_as_a_table():
    player, world = seated()
    player.press("f9", "f8", "shift+up", "return", "f10")
    player.until(lambda: player.scene.clock.paused, step=3)
    assert (world.round, world.moment) == (2, 0)
    state = player.scene.battle.snapshot()
    player.press("f5")
    path = player.app.archive.paths("saves")[0]
    routes.resume(player.app, path)
    player.wait()
    assert player.at("MasterTable") and player.scene.battle.snapshot() == state
    assert first_difference(read_record(path)) is None
    player.press("delete")
    assert len(player.scene.world.ships()) == 1


def test_a_table_plays_to_a_debrief_and_sets_no_best_result():
    player, _ = seated(table=replace(TABLE, players=("human", "captain")))
    player.press("k", "delete", "space")
    player.until(lambda: player.at("Debrief"), step=4)
    player.app.archive.finish()
    assert bests() == {}


def test_undo_takes_back_edits_and_time_and_leaves_a_record_that_verifies():
    player, world = seated()
    opening, ships = codec.encode(player.scene.battle.snapshot()), world.ships()
    player.press("f8", "shift+up", "return")
    moved = codec.encode(player.scene.battle.snapshot())
    player.press("f10")
    player.until(lambda: player.scene.clock.paused, step=1, most=100)
    player.press("f9", "z")
    assert codec.encode(player.scene.battle.snapshot()) == moved != opening
    player.press("delete")
    assert player.scene.world.ships() != ships
    player.click("table:undo")
    player.press("z")
    assert codec.encode(player.scene.battle.snapshot()) == opening
    assert player.app.scenes == [player.scene] and not player.scene.history
    player.press("f10")
    player.until(lambda: player.scene.clock.paused, step=1, most=100)
    assert first_difference(player.scene.session.record()) is None


def test_undo_lets_a_mistyped_roll_be_typed_again():
    player, world = seated()
    player.press("return")
    stepping = to_next_roll(player)
    tick, roll = world.tick, stepping.roll
    stepping.enter(1 + (stepping.waiting.value == 1))
    player.until(lambda: player.press("return") or world.tick > tick, step=0.02, most=50)
    player.press("z", "return")
    assert (to_next_roll(player).roll, player.scene.world.tick) == (roll, tick)


def test_why_opens_at_the_table():
    player, _ = seated()
    player.press("f2")
    assert player.at("Why")


@pytest.mark.parametrize("level", ["into-the-sun", "duel"])
def test_large_type_enlarges_the_dice_and_the_map_and_hides_nothing(level):
    session = Session.begin(load_level(level), TABLE, 5)
    player = Player(start=lambda app: routes.fight(app, session))
    usual = player.app.ui.find("throw:0")[1].height, player.scene.screen.director.scale
    player.app.change_setting("large_type", True)
    player.wait(0.3)
    large = player.app.ui.find("throw:0")[1].height, player.scene.screen.director.scale
    assert all(after > 1.4 * before for before, after in zip(usual, large, strict=True))
    assert faults(player) == []
    player.press("return")
    to_next_roll(player)
    assert faults(player) == []
