import math
import multiprocessing
import time

import pytest
from PIL import Image

from components.motion import Motion
from components.orders import Orders
from components.record import Table
from game import cli, routes
from game.battle.session import Session
from game.battle.strokes import Labels
from game.counsel import errands
from game.counsel.intent import draw_intent, rounds_until
from game.scenes.debrief import Debrief
from game.scenes.setup import Setup
from levels.loader import load_level
from systems import codec
from systems.simulation import play_game
from tests.game.player import Player, fighting

SMALL = (640, 360)


@pytest.fixture
def leaving():
    """Players whose workers must stop when the test ends."""
    players = []
    yield lambda player: players.append(player) or player
    for player in players:
        player.app.quit()


def await_worker(player, done, step=0.3):
    for _ in range(6000):
        if done():
            return
        player.wait(step)
        time.sleep(0.01)
    raise AssertionError("the worker never answered")


def run_with_worker(session, interfere=lambda: None):
    thought = 0
    while session.battle.result is None:
        while not session.thinking.is_ready():
            thought += 1
            interfere()
            time.sleep(0.005)
        session.tick()
    session.thinking.runner.close()
    return thought


@pytest.mark.parametrize("kills", [0, 99], ids=["in a worker", "with workers that keep dying"])
def test_the_client_plays_the_game_that_simulate_does(kills):
    level, players = load_level("under-the-guns"), ("captain", "admiral")
    session, before = (
        Session.begin(level, Table(players=players), 4),
        multiprocessing.active_children(),
    )

    def kill():
        for child in set(multiprocessing.active_children()) - set(before) if kills else ():
            child.kill()

    assert run_with_worker(session, kill) > 0
    assert session.thinking.runner.broken == bool(kills)
    assert codec.digest(session.battle.snapshot()) == play_game(level, players, 4).digest


def test_frames_go_on_while_the_battle_waits_for_the_admiral(leaving, monkeypatch):
    monkeypatch.setattr(errands.Errand, "answer", lambda *_: None)
    player = leaving(fighting(players=("human", "admiral"), size=SMALL))
    player.press("space")
    player.wait(12, 48)

    assert player.scene.session.match.deciding()
    assert player.scene.battle.world.round == 1


def test_advice_is_asked_for_and_accepted_by_key_or_by_mouse(leaving):
    player = leaving(fighting())
    combat, staff = player.scene, player.scene.staff
    while combat.battle.world.round < 6:
        combat.step()
    for ask, accept in (
        (lambda: player.press("j"),) * 2,
        (lambda: player.click("advice"), lambda: player.click("accept")),
    ):
        ask()
        await_worker(player, lambda: staff.advice)
        advice, ship = staff.advice, combat.screen.ship
        assert advice.what in player.texts()
        accept()
        waiting = combat.battle.world.get(ship, Orders).waiting
        assert [one.act for one in waiting] == list(advice.orders) != []
        assert "accept" not in player.ids()
        player.press("tab")
    player.press("j", "escape")
    assert player.at("Combat")
    assert not staff.asking


def test_a_sealed_planners_forecast_and_advice_go_with_their_screen(leaving):
    player = leaving(fighting(players=("human", "human"), mode="sealed"))
    combat = player.app.scenes[0]
    combat.staff.forecasts = True
    player.until(lambda: (player.at("Combat") and combat.planning) or player.press("return"))
    await_worker(player, lambda: "You win" in player.texts())
    assert combat.staff.question.side == "pirates"

    player.press("j", "return")

    assert not (combat.staff.forecast.games or combat.staff.asking)
    player.until(lambda: (player.at("Combat") and combat.planning) or player.press("return"))
    assert combat.staff.question.side == "patrol"
    assert "You win" not in player.texts()


def test_the_debrief_links_its_largest_swings_into_the_replay(leaving):
    record = play_game(load_level("under-the-guns"), ("cadet", "captain"), 1, recorded=True).record
    player = leaving(Player(start=lambda app: app.push(Debrief(app, record))))
    debrief = player.scene
    player.click("view:chances")
    await_worker(player, lambda: "swing:2" in player.ids(), 0.01)
    round = debrief.hindsight.largest()[2].round

    player.click("swing:2")

    assert player.at("Playback")
    assert abs(player.scene.screen.frame.tick / record.ticks_per_round + 1 - round) < 0.5


def test_salvos_locks_and_grapplers_are_announced(leaving, monkeypatch):
    player, written = leaving(fighting(size=SMALL)), set()
    combat = player.scene
    monkeypatch.setattr(Labels, "write", lambda self, text, *_, **__: written.add(text))
    while combat.battle.world.round < 10:
        combat.step()
        screen = combat.screen
        screen.update(0.01, 1, 1)
        for ship in screen.fleet():
            draw_intent(screen.labels, screen.theatre, screen.camera, [ship])

    for words in ("incoming", "Locked by", "Grapple range in"):
        assert any(words in text for text in written)


@pytest.mark.parametrize(("x", "vx", "rounds"), [(500, -100, 3), (150, 50, 0), (500, 1, math.inf)])
def test_time_to_reach(x, vx, rounds):
    assert rounds_until(Motion(0, 0), Motion(x, 0, vx), 200) == rounds


def test_the_cadet_is_the_default_until_another_opponent_is_chosen(leaving):
    player, level = leaving(Player(SMALL, routes.title)), load_level("into-the-sun")
    assert Setup(player.app, level).opponent == "cadet"

    for id in ("play", "opponent:captain", "start"):
        player.click(id)

    assert Setup(leaving(Player(SMALL, routes.title)).app, level).opponent == "captain"


@pytest.mark.parametrize("games", ["1", "5"])
def test_simulate_saves_a_chart(tmp_path, games):
    words = ["simulate", "under-the-guns", "--games", games, "--jobs", "1", "--chart"]

    assert cli.run([*words, str(tmp_path / "a.txt")]) == 1
    assert cli.run([*words, str(tmp_path / "a.png")]) == 0
    assert len(Image.open(tmp_path / "a.png").getcolors(100_000)) > 50


@pytest.mark.parametrize(("command", "expected"), [("depth", "Never"), ("calibrate", "Happened")])
def test_the_measuring_commands_print_tables(command, expected, capsys):
    assert cli.run([command, "under-the-guns", "--games", "2", "--jobs", "1"]) == 0
    assert expected in capsys.readouterr().out
