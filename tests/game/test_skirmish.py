"""The skirmish screen, played through real input, and the draft and estimator beneath it."""

import multiprocessing
import time
from random import Random

import pytest
from msgspec.structs import replace

from components.design import Design
from game import routes
from game.estimates import Estimate, Estimator, verdict
from levels import formation
from levels.drafts import last_plan, level_path, save_level
from levels.loader import checked, level_ids, load_level, shelf
from levels.missions import missions_for, presets
from levels.skirmish import BODIES, Draft, Pick, Plan, Refused, fresh, hulls_for, picks, skies_for
from systems.books import BOOK_IDS, book_named
from systems.match import Match
from systems.simulation import play_game
from tests.game.player import Player
from tests.game.screens import faults

BOTS = ("captain", "captain")


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setattr("game.estimates.SETTLE_SECONDS", float("inf"))
    player = Player(start=routes.skirmish)
    yield player
    player.app.quit()


def ships(player, side=0):
    return player.scene.draft.level.sides[side].ships


def pixel(player, piece):
    return tuple(map(round, player.scene.chart.director.camera.to_screen(*piece.position)))


def tab_to(player, id):
    for _ in player.ids():
        if player.app.ui.focus == id:
            return
        player.press("tab")
    raise AssertionError(f"Tab never reaches {id}")


def duel(book="emperor"):
    draft = Draft(Plan(fresh(book)))
    for side in (0, 0, 1, 1):
        draft.remove(Pick(side, 1))
    return checked(draft.level, "")


def settled(estimator, level, done):
    for _ in range(6000):
        if done(estimate := estimator.poll(level, ("human", "captain"), 0.01)):
            return estimate
        time.sleep(0.01)
    raise AssertionError(estimate)


def test_a_fleet_is_built_and_fought_by_mouse_and_is_still_there_afterwards(player):
    player.click("add:0")
    player.hover("card:Tiny")
    player.click("card:Tiny")
    player.click("back")
    player.click("crew:right")
    player.click("refit")
    player.click("ware:Auto System:plus")
    player.click("stat:thrust:right")
    player.click("stat:thrust:right")
    player.click("done")
    player.click("duplicate")
    assert [(s.hull, s.crew, s.parts, s.stats) for s in ships(player)[3:]] == [
        ("Tiny", "Expert", ("Auto System",), {"thrust": 80})
    ] * 2
    player.click("flagship")
    player.click("goal:right")
    level = player.scene.draft.level
    assert level.sides[1].goal.ships == (level.sides[0].ships[0].name,)
    player.click("player:1:human")
    player.click("mode:open")
    player.click("fight")
    assert player.at("Briefing")
    assert (player.scene.session.level, player.scene.session.table.mode) == (level, "open")
    routes.rearrange(player.app, level)
    assert player.scene.draft.level == last_plan().level == level
    assert player.scene.draft.plan.mission == "flagship"


def test_the_keyboard_alone_adds_names_moves_and_removes(player):
    tab_to(player, "obstacle")
    player.press("return", "tab", "down", "return")
    [body] = player.scene.draft.level.bodies
    assert player.app.ui.focus == "obstacle"
    player.press("shift+up", "shift+up")
    assert player.scene.draft.level.bodies[0].position[1] < body.position[1]
    player.press("delete", "n")
    assert not player.scene.draft.level.bodies
    tab_to(player, "name")
    player.press("delete")
    assert "A name cannot be blank." in player.texts()
    player.type("magistrate")
    assert "The name magistrate is taken." in player.texts()
    player.type(" II")
    player.press("escape")
    assert ships(player)[0].name == ships(player, 1)[0].target == "magistrate II"
    player.press("escape")
    assert not player.app.scenes


def test_a_drag_keeps_a_ship_in_orbit_and_is_one_undo(player):
    before = ships(player)[1]
    x, y = pixel(player, before)
    player.drag((x, y), (x + 120, y - 40))
    after = ships(player)[1]
    assert after.position[0] > before.position[0] + 100
    orbit = formation.orbital_velocity("theodcwene", after.position)
    assert after.velocity == pytest.approx(orbit, abs=0.02)
    player.press("ctrl+z")
    assert ships(player)[1] == before
    tab_to(player, "redo")
    player.press("return", "return")
    assert ships(player)[1] == after


def test_a_mistake_is_explained_and_stops_the_fight(player):
    player.scene.draft.move(Pick(0, 1), (0, 0))
    player.wait()
    assert "inside a star" in " ".join(player.texts())
    assert "inside a star" in player.scene.bench.faults(ships(player)[1])[0]
    plan = player.scene.draft.plan
    player.press("return")
    assert player.at("Skirmish") and player.scene.draft.plan == plan
    player.click("line up")
    assert not player.scene.draft.problems()


def test_saving_lists_the_level_and_asks_before_replacing(player):
    player.press("ctrl+s", "return")
    first = level_path("Skirmish").read_bytes()
    player.click("roll:1")
    player.press("ctrl+s", "return")
    assert player.at("Saving") and level_path("Skirmish").read_bytes() == first
    player.click("keep both")
    saved = {entry.id: entry.level for entry in shelf()}
    assert saved["skirmish-2"] == player.scene.draft.level
    player.click("open")
    player.click("card:into-the-sun")
    opened = replace(load_level("into-the-sun"), title="My Into the Sun")
    assert player.scene.draft.level == opened


@pytest.mark.parametrize("book", BOOK_IDS)
def test_every_page_fits_the_window(player, book):
    player.scene.draft.choose_book(book)
    player.wait()
    for opener in ("refit", "options", "obstacle"):
        player.click(opener)
        window = player.app.surface.get_rect()
        assert not player.at("Skirmish")
        assert all(window.contains(place) for _, place in player.app.ui.spots())
        player.press("escape")


@pytest.mark.parametrize("title", ["../../up", "C:\\con", "..", "/", "㍿" * 40])
def test_a_title_is_never_a_path(title, user_home):
    level = replace(fresh("sun"), title=title)
    path = save_level(level)
    assert path.parent == user_home / "levels" and load_level(path) == level


def test_a_damaged_draft_gives_way_to_a_new_one(user_home):
    user_home.mkdir()
    (user_home / "skirmish.json").write_bytes(b'{"level": \xff')
    assert last_plan() == Plan(fresh("sun"))


@pytest.mark.parametrize("name", level_ids())
def test_any_level_stays_legal_as_it_is_edited(name):
    draft = Draft(Plan(fresh("sun")))
    draft.open(load_level(name))
    for side in (0, 1):
        draft.rename(Pick(side, 0), f"Renamed {side}")
        if len(draft.level.sides[side].ships) < presets().most_ships:
            draft.duplicate(Pick(side, 0))
        try:
            draft.remove(Pick(side, 0))
        except Refused as refusal:
            assert f"Renamed {side}" in str(refusal)
    assert draft.problems() == []


@pytest.mark.parametrize("book", BOOK_IDS)
def test_random_skirmishes_of_every_goal_play_to_an_end(book):
    catalogue, whim = book_named(book).catalogue, Random(book)
    assert {"fleet", "flagship", "hold"} <= missions_for(catalogue).keys()
    for mission in missions_for(catalogue):
        draft = Draft(Plan(duel(book)))
        draft.choose_sky(whim.choice(skies_for(catalogue)))
        for side in (0, 1):
            hull, crew = whim.choice(hulls_for(draft.level)), whim.choice(catalogue.crews)
            draft.add_ship(side, Design(hull=hull.name, crew=crew))
        assert draft.add_body(whim.choice(catalogue.fixtures).name) == Pick(BODIES, 0)
        draft.choose_mission(mission, whim.randrange(2))
        draft.set_rounds(4)
        assert len({draft.piece(pick).position for pick in picks(draft.level)}) >= 5
        assert Match(checked(draft.level, ""), BOTS, 0).play_out().rounds <= 4


def test_the_estimate_counts_real_games_and_survives_a_dead_worker():
    level, estimator, others = duel(), Estimator(games=4), set(multiprocessing.active_children())
    settled(estimator, level, lambda estimate: estimate.games == 1)
    [worker] = set(multiprocessing.active_children()) - others
    worker.kill()
    estimate = settled(estimator, level, lambda estimate: estimate.games == 4)
    winners = [play_game(level, BOTS, seed).result.winner for seed in range(4)]
    assert estimate == Estimate(
        (winners.count("pirates"), winners.count("patrol")), winners.count(None)
    )
    settled(estimator, level, lambda _: set(multiprocessing.active_children()) <= others)
    assert estimator.poll(replace(level, rounds=5), BOTS, 0).games == 0


@pytest.mark.parametrize(
    ("estimate", "words"),
    [
        (Estimate((3, 0)), "Simulating…"),
        (Estimate((7, 3)), "Too close to call"),
        (Estimate((30, 70)), "Favours B"),
        (Estimate((45, 47), 8), "An even match"),
        (Estimate((5, 5), 90), "Mostly drawn"),
    ],
)
def test_the_verdict_claims_no_more_than_the_games_show(estimate, words):
    assert verdict(estimate, "AB")[0] == words


def test_a_goal_brings_its_own_fleets_unless_the_player_has_made_them():
    draft = Draft(Plan(fresh("sun")))
    draft.choose_mission("prize", 1)
    assert [len(side.ships) for side in draft.level.sides] == [2, 4]
    draft.choose_mission("fleet", 1)
    assert draft.level == fresh("sun")
    draft.change(Pick(0, 0), crew="Ace")
    draft.choose_mission("prize", 0)
    assert [len(side.ships) for side in draft.level.sides] == [3, 3]


@pytest.mark.parametrize("book", BOOK_IDS)
def test_every_ship_and_obstacle_can_be_refitted_with_no_text_cut(player, book):
    bench = player.scene.bench
    bench.draft.choose_book(book)
    bodies = [one.name for one in bench.draft.catalogue.fixtures if one.stats][:1]
    for pick in (Pick(0, 0), *map(bench.draft.add_body, bodies)):
        bench.pick(pick)
        player.wait()
        before = bench.draft.piece(pick).stats
        player.click("refit")
        assert faults(player) == []
        player.click(next(id for id in player.ids() if id.startswith("stat:")) + ":right")
        player.press("escape")
        assert len(bench.draft.piece(pick).stats) == len(before) + 1
