"""Voyages played through real input events."""

from itertools import combinations, islice

import pygame
import pytest
from msgspec.structs import replace

from components.voyage import Ending
from game import routes
from game.cli.library import validate
from game.errors import UserError
from game.voyage.orders import choice_id
from game.voyage.screen import VoyageScreen
from levels.voyage_battles import left_to_the_crews, scripted
from levels.voyage_files import read_voyage, voyage_path, voyage_paths, write_voyage
from systems.books import BOOK_IDS, book_named
from tests.books.voyage_table import did, staged
from tests.game.player import Player
from tests.game.screens import faults


def aboard(voyage):
    write_voyage(voyage_path(voyage.id), voyage)
    return Player(start=lambda app: app.start(VoyageScreen(app, voyage)))


def joined():
    return did(staged("gate", "moon", foes=["Star Cruiser"]), "fight", "fleet")


def saved():
    return read_voyage(voyage_paths()[0])


def fight_until(player, done):
    while not done(player.scene.battle):
        player.scene.step()
    player.wait()


def test_a_voyage_by_mouse_is_the_scripted_one_and_is_saved_at_every_step():
    player = Player()
    player.click("voyage")
    player.click("seed")
    player.type("2")
    player.click("begin:gate")
    for expected in islice(scripted(saved()), 10):
        if advice := player.scene.orders.advice:
            if advice.place is not None:
                player.click(f"place:{advice.place}")
            player.click(choice_id(advice))
        else:
            player.click("crews")
            player.until(lambda: not player.scene.crews, 0.01)
        assert saved() == expected
        player.click((500, 300))
    assert saved().battles >= 1


def test_the_last_step_leads_to_the_reckoning_and_on_to_another_voyage():
    player = aboard(staged("sun", hours=50 * 24))
    player.click("choice:course:")
    player.press("space")
    assert "The voyage is lost" in player.texts()
    player.click("again")
    assert player.at("Office")


def test_the_keyboard_alone_sets_a_course_and_a_stray_enter_spends_nothing():
    player = aboard(staged("emperor"))
    player.press("return")
    assert saved().hours == 0
    first = player.scene.bound
    player.press("up", "right")
    bound = player.scene.bound
    player.press("down", "return")
    assert saved().at == bound != first
    assert "Starcaster jumps" in player.texts()
    player.until(lambda: not player.scene.telling)
    player.press("escape")
    assert player.at("Office")
    player.press("return")
    assert player.scene.voyage == saved()


def test_a_battle_left_half_way_is_resumed_and_counts_once():
    player = aboard(joined())
    player.click("bridge")
    player.press("escape")
    player.click("bridge")
    player.press("return")
    fight_until(player, lambda battle: battle.world.round == 2)
    player.app.quit()
    player.app.archive.finish()

    player = Player()
    player.click("voyage")
    player.click("voyage:0")
    assert "Resume round 2" in player.texts()
    player.click("bridge")
    fight_until(player, lambda battle: battle.result)
    player.press("escape")
    record = player.scene.record
    player.press("return")
    assert player.at("VoyageScreen")
    counted = saved()
    assert (counted.battles, counted.battle) == (1, None)
    routes.count_battle(player.app, record)
    assert saved() == counted


def test_quitting_as_a_battle_ends_still_counts_it():
    player = aboard(joined())
    player.click("bridge")
    player.press("return")
    fight_until(player, lambda battle: battle.result)
    player.app.quit()
    assert saved().battles == 1


def test_the_crews_can_finish_a_battle_that_was_begun_on_the_bridge():
    player = aboard(joined())
    player.click("bridge")
    player.press("return")
    fight_until(player, lambda battle: battle.world.round == 2)
    routes.leave_battle(player.app, player.scene.session.table)
    player.wait()
    player.click("crews")
    assert player.scene.crews is None or player.scene.crews.session.battle.world.round >= 2
    player.until(lambda: not player.scene.crews, 0.01)
    assert saved().battles == 1
    assert player.app.archive.paths("saves") == []


def test_a_port_refits_through_the_shipyard_and_escape_keeps_the_plan():
    voyage = staged("gate")
    player = aboard(voyage)
    player.click("refit:0")
    player.click("ware:Reinforced Hull:plus")
    player.press("escape")
    assert saved() == voyage
    player.click("refit:0")
    player.click("order")
    after = saved()
    assert (after.fleet[0].design.parts, after.purse) == (("Reinforced Hull",), 14000 - 2 * 90)


def test_a_damaged_voyage_is_explained_and_validate_takes_both_kinds(capsys):
    path = voyage_path("test")
    write_voyage(path, left_to_the_crews(joined()))
    validate(str(path))
    assert "OK (a voyage at" in capsys.readouterr().out
    path.write_bytes(damaged := path.read_bytes()[:-5])
    with pytest.raises(UserError, match="cut short"):
        validate(str(path))
    player = Player()
    player.click("voyage")
    player.click("voyage:0")
    assert player.at("Office")
    assert any("cut short" in text for text in player.texts())
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("book", BOOK_IDS)
def test_no_text_is_cut_or_overlaps_in_port_in_a_meeting_or_at_the_end(book):
    start, charter = staged(book, carried={"damage": 30}), book_named(book).voyage.charter
    player, ending = aboard(start), Ending(True, charter.victory)
    for voyage in (start, replace(start, meeting=charter.guard), replace(start, ending=ending)):
        player.app.start(VoyageScreen(player.app, voyage), fade=False)
        player.wait()
        for panel in player.app.ui.shown:
            assert not [text for text, _ in panel.canvas.texts if text.endswith("…")]
            pairs = combinations(panel.canvas.texts, 2)
            assert not [(a, b) for (a, one), (b, other) in pairs if one.colliderect(other)]


def test_a_battle_cannot_be_restarted_or_saved_for_a_second_try():
    player = aboard(joined())
    player.click("bridge")
    player.press("return")
    fight_until(player, lambda battle: battle.world.round == 2)
    player.scene.save("Before the gamble")
    player.click("menu")
    assert not {"restart", "load", "save"} & {*player.ids()}
    assert faults(player) == []
    player.click("back to the voyage")
    assert "Resume round 2" in player.texts()
    assert len(player.app.archive.paths("saves")) == 1


def test_a_voyage_is_deleted_only_when_that_is_confirmed():
    player = aboard(staged("sun"))
    player.press("escape")
    player.click("delete:0")
    player.press("return")
    assert len(voyage_paths()) == 1
    player.click("delete:0")
    player.click("delete it")
    assert voyage_paths() == [] and "voyage:0" not in player.ids()


def test_a_meeting_says_how_each_way_of_fighting_it_tends_to_go():
    player = aboard(staged("gate", "moon", foes=["Orbital Shuttle"]))
    player.until(lambda: pygame.time.wait(50) and player.scene.orders.tallies)
    player.wait()
    wins, games = player.scene.orders.tallies["fleet"]
    assert 2 * wins > games and f"{wins} in {games}" in player.texts()
    player.app.quit()


@pytest.mark.parametrize("book", BOOK_IDS)
def test_the_first_port_and_its_shipyard_cut_no_text(book):
    player = aboard(staged(book))
    assert faults(player) == []
    player.click("refit:0")
    assert faults(player) == []
