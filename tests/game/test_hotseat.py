"""Two people at one computer."""

import pygame
import pytest
from msgspec.structs import replace

from components.motion import Coast, Motion
from components.orders import Aim, Cancel, Stand, Steer
from components.record import Table
from components.ship import Hidden
from game import routes
from game.battle.session import Session
from levels.loader import SIGNATURES, level_ids, load_level
from systems.orders import act_of
from tests.game.player import Player, fighting

HUMANS = ("human", "human")
SMALL = (640, 360)


def test_hotseat_is_two_clicks_from_the_title_and_takes_names():
    player = Player()
    player.click("hotseat")
    player.click("name:0")
    player.type("Ægir")
    player.click("start")
    player.press("return")
    player.wait()
    assert "Ægir, your orders" in player.texts()


@pytest.mark.parametrize("level", SIGNATURES)
def test_a_whole_sealed_game(level):
    player = fighting(level, HUMANS, speed=60, size=SMALL, mode="sealed")
    session, planners = player.scene.session, []
    for _ in range(3000):
        if player.at("Debrief"):
            break
        if not player.at("Handover"):
            player.wait(0.25)
            continue
        planners.append(session.planner)
        if len(planners) <= 2:
            player.press("return")
            player.press("0", "c", "return")
        else:
            player.press("space")
    first, second = session.humans
    assert planners[:4] == [first, second, second, first]
    assert len(planners) == 2 * session.battle.result.rounds
    assert player.at("Debrief")


def test_running_on_needs_both_and_stops_when_something_happens():
    player = fighting(players=HUMANS, speed=60, size=SMALL, mode="sealed")
    world = player.scene.session.battle.world
    for keys, reached in ((("r", "space"), lambda n: n == 2), (("r", "r"), lambda n: n > 3)):
        for key in keys:
            player.until(lambda: player.at("Handover"))
            player.press(key)
        player.until(lambda: player.at("Handover"))
        assert reached(world.round)


def test_the_planning_clock_seals_the_orders():
    player = fighting(players=HUMANS, mode="sealed", clock=30)
    player.press("return")
    player.wait(29)
    assert player.scene.planning
    player.wait(2, 3)
    assert player.at("Handover") and player.scene.session.planner == "patrol"


def test_at_an_open_table_one_key_switches_sides():
    player = fighting(players=HUMANS, mode="open")
    player.press("k")
    screen = player.scene.screen
    assert screen.bridge.side == "patrol"
    assert screen.ship == player.scene.battle.world.ships("patrol")[0]


def test_a_duplicate_match_swaps_sides_keeps_the_opening_and_is_scored():
    player = fighting("duel", HUMANS, 100, SMALL, mode="open", duplicate=True, names=("Ann", "Bo"))
    sessions = []
    for leg in (1, 2):
        sessions.append(player.scene.session)
        player.press(*["c", "k", "c"][: 2 * leg - 1], "space")
        player.until(lambda: player.at("Debrief"))
        if leg == 1:
            player.press("return", "return")
    assert sessions[1].table.names == ("Bo", "Ann")
    assert sessions[0].match.opening == sessions[1].match.opening
    assert "duplicate match" in " ".join(player.texts())


def _what_the_second_side_gets(level, scheming):
    """Pixels, sounds and log, from the handover through planning."""
    session = Session.begin(load_level(level), Table(players=HUMANS, mode="sealed"), 5)
    battle, (first, second) = session.battle, session.humans
    if scheming:
        for ship in battle.world.ships(first):
            orders = [Aim(ship, None), Steer(ship, Coast())]
            for offer in battle.offers(ship):
                orders += [
                    Cancel(ship, offer.action),
                    act_of(ship, offer),
                    Stand(ship, offer.action),
                ]
            assert "" in [session.match.submit(first, order) for order in orders]
        for entity, hidden in battle.world.each(Hidden):
            if second in hidden.sides and (motion := battle.world.find(entity, Motion)):
                battle.world.put(entity, replace(motion, y=motion.y + 300))
    session.seal()
    player, seen, heard = Player((960, 540), lambda app: routes.fight(app, session)), [], []
    player.app.speaker.play = lambda *sound: heard.append(sound)
    for step in ("return", "n", "m", "goal:0", "l", "escape", "escape"):
        player.hover(step) if ":" in step else player.press(step)
        player.wait(0.5, 4)
        seen.append(pygame.image.tobytes(player.app.surface, "RGB"))
    return seen, heard, player.app.scenes[0].screen.chronicle.events


@pytest.mark.parametrize("level", [id for id in level_ids() if id != "fleet-action"])
def test_one_sides_secrets_change_nothing_for_the_other(level):
    plain, secret = (_what_the_second_side_gets(level, scheming) for scheming in (False, True))
    assert [a == b for a, b in zip(plain[0], secret[0], strict=True)] == [True] * 7
    assert plain[1:] == secret[1:]


def test_the_shared_playback_shows_only_what_both_know():
    def watch(shift):
        session = Session.begin(load_level("into-the-sun"), Table(players=HUMANS, mode="sealed"), 5)
        world = session.battle.world
        for ship in world.ships("pirates"):
            session.match.submit("pirates", Steer(ship, Coast()))
        ((dwolman, _),) = world.each(Hidden)
        world.change(dwolman, Motion, y=shift)
        session.seal()
        session.seal()
        player = Player((960, 540), lambda app: routes.fight(app, session))
        player.press("m")
        player.wait(6, 30)
        return pygame.image.tobytes(player.app.surface, "RGB"), player.scene.screen.chronicle.events

    assert watch(0.0) == watch(400.0)
