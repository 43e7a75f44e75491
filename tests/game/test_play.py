"""Whole games and single gestures, through real input events."""

import pygame
import pytest

from components.motion import Burn, FlyTo, Helm, MatchWith
from components.orders import Orders, Points
from components.record import Table
from game import routes
from game.battle.session import Session
from game.hud import tray
from game.hud.rolls import faces_of
from game.keys import key_name
from game.theme import font
from levels.loader import level_ids, load_level
from systems import codec
from systems.deployment import named
from tests.game.player import Player, fighting

RIGHT = pygame.BUTTON_RIGHT


@pytest.mark.parametrize("side", ["pirates", "patrol"])
def test_from_the_title_to_an_ending_and_again(side):
    player = Player()
    player.click("play")
    player.click(f"side:{side}")
    player.click("fleet:True")
    player.click("seed")
    player.type("11")
    player.click("start")
    assert player.at("Briefing")
    player.click("begin")
    combat = player.scene
    assert combat.clock.paused and combat.screen.side == side

    player.click("action:missiles")
    player.press("2", "c", "3", "c", "1", "=", "=", "=", "=", "space")
    player.until(lambda: combat.battle.world.round > 2)
    player.click("crew")
    player.until(lambda: player.at("Debrief"))

    assert combat.battle.result.rounds > 9
    assert any(text.startswith(("You won", "You lost", "A draw")) for text in player.texts())
    player.press("return")
    assert player.at("Briefing") and player.scene.session.humans == [side]


@pytest.mark.parametrize("level", level_ids())
def test_every_level_can_be_commanded(level):
    player = fighting(level)
    for id in [id for id in player.ids() if id.startswith("action:")]:
        player.hover(id, 0.4)
        player.click(id)
    player.press("=", "=", "=", "=", "space")
    player.until(lambda: player.scene.battle.world.round > 1 or player.scene.battle.result)
    assert player.scene.screen.chronicle.throws


def test_orders_given_in_a_pause_wait_for_its_end_and_can_be_undone():
    player = fighting()
    world, ship = player.scene.battle.world, player.scene.screen.ship
    before = codec.digest(player.scene.battle.snapshot())
    player.click("action:missiles")
    player.press("x")
    player.press("z", "z")
    assert codec.digest(player.scene.battle.snapshot()) == before

    pool = world.get(ship, Points).left
    player.click("action:missiles")
    cost = world.get(ship, Orders).waiting[0].cost
    assert world.get(ship, Points).left == pool
    player.press("space")
    assert world.get(ship, Points).left == pool - cost


def test_an_order_given_while_running_is_carried_out_before_the_next_tick():
    player = fighting()
    world, ship = player.scene.battle.world, player.scene.screen.ship
    player.press("space")
    tick, pool = world.tick, world.get(ship, Points).left
    player.click("action:missiles")
    assert world.tick == tick and world.get(ship, Points).left < pool


def test_an_unavailable_action_says_why():
    player = fighting()
    player.click("action:repair")
    refusal = player.scene.screen.bridge.shown(player.scene.screen.ship, "repair").refusal
    assert refusal in player.texts()


def test_the_right_button_gives_the_obvious_order():
    player = fighting()
    world, ship = player.scene.battle.world, player.scene.screen.ship
    friend, foe = world.ships("pirates")[1], world.ships("patrol")[2]
    player.click(foe, RIGHT)
    assert world.get(ship, Orders).target == foe
    player.click(friend, RIGHT)
    assert isinstance(course := world.get(ship, Helm).course, MatchWith) and course.target == friend
    player.click((640, 150), RIGHT)
    assert isinstance(world.get(ship, Helm).course, FlyTo)
    player.drag((640, 300), (640, 410), RIGHT)
    assert world.get(ship, Helm).course == Burn(0.0, 1.0, 2 * world.ticks_per_round)
    player.click("action:missiles", RIGHT)
    assert ("missiles", "") in world.get(ship, Orders).standing


def test_a_box_selects_and_the_wheel_zooms_at_the_pointer():
    player = fighting()
    screen = player.scene.screen
    player.drag((230, 90), (1020, 560))
    assert screen.selected == screen.fleet()
    player.hover((500, 200))
    held, zoom = screen.camera.to_map(500, 200), screen.camera.zoom
    player.post(pygame.MOUSEWHEEL, x=0, y=1, precise_x=0.0, precise_y=1.0)
    player.wait()
    assert screen.camera.zoom > zoom
    assert screen.camera.to_map(500, 200) == pytest.approx(held)


def test_the_patrol_cannot_see_dwolman_before_it_surfaces():
    player = fighting(players=("captain", "human"))
    dwolman = named(player.scene.battle.world)["Dwolman"]
    assert dwolman not in player.scene.screen.theatre.actors
    assert dwolman in fighting().scene.screen.theatre.actors


@pytest.mark.parametrize(("rate", "speed"), [(15, 16), (60, 16), (144, 16), (15, 3)])
def test_the_game_is_the_same_at_any_frame_rate(rate, speed):
    level, table = load_level("into-the-sun"), Table(players=("captain", "captain"))
    direct = Session.begin(level, table, 3)
    player = Player(
        (640, 360), lambda app: routes.fight(app, Session.begin(level, table, 3), speed)
    )
    battle = player.scene.battle
    player.until(lambda: battle.world.tick >= 30, 1 / rate)
    player.press("space")
    player.wait(1, 3)
    player.press("space")
    player.until(lambda: battle.world.tick >= 60, 1 / rate)
    while direct.battle.world.tick < battle.world.tick:
        direct.tick()
    assert codec.digest(battle.snapshot()) == codec.digest(direct.battle.snapshot())


def test_dice_settle_on_the_faces_rolled(monkeypatch):
    player = fighting()
    drawn, die = [], tray.die
    monkeypatch.setattr(tray, "die", lambda *args: drawn.append(args) or die(*args))
    player.wait(1)
    screen = player.scene.screen
    throws = screen.chronicle.latest(screen.ship, 5)
    rolled = [(face.sides, face.value, 0) for t in throws for face in faces_of(t.event.outcome)]
    assert rolled and [(sides, face, tumble) for sides, face, _, _, tumble in drawn] == rolled


def test_a_game_finishes_with_no_audio_device(monkeypatch):
    def fail(*args, **options):
        raise pygame.error("no such audio device")

    pygame.mixer.quit()
    monkeypatch.setattr(pygame.mixer, "init", fail)
    player = fighting("duel", ("captain", "captain"), speed=100, size=(640, 360))
    player.until(lambda: player.at("Debrief"))
    assert player.scene.record.result


@pytest.mark.parametrize(
    ("key", "scancode", "name"),
    [
        pytest.param(ord("&"), pygame.KSCAN_1, "1", id="AZERTY digit row"),
        pytest.param(pygame.K_a, pygame.KSCAN_Q, "a", id="AZERTY letters follow their labels"),
        pytest.param(pygame.K_KP_2, pygame.KSCAN_KP_2, "2", id="number pad"),
        pytest.param(pygame.K_KP_ENTER, pygame.KSCAN_KP_ENTER, "return", id="pad enter"),
        pytest.param(pygame.K_KP_MINUS, pygame.KSCAN_KP_MINUS, "-", id="pad minus"),
        pytest.param(ord("й"), pygame.KSCAN_Q, "q", id="Cyrillic"),
    ],
)
def test_keys_on_other_layouts(key, scancode, name):
    pygame.display.init()
    assert key_name(pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=0)) == name


def test_the_font_covers_the_games_names_and_signs():
    missing = pygame.image.tobytes(font(20).render("\U00010000", True, "white"), "RGBA")
    for letter in "Þéş⅔±×÷−≤≥→·…✓✗":
        assert pygame.image.tobytes(font(20).render(letter, True, "white"), "RGBA") != missing
