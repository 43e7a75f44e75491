"""The teaching screens, through real input events."""

import pygame
import pytest

from components.events import Rolled, Struck
from components.record import Table
from components.rolls import Lookup
from game import routes
from game.battle.captions import floater_centre
from game.battle.session import Session
from game.learn.lesson import Lesson
from game.learn.why import Why
from levels.demos import tour_of
from levels.loader import load_level
from systems import odds
from systems.books import BOOK_IDS
from tests.game.player import Player, fighting

WOLVES = "wolves-at-the-customs-line"


def shown(rule):
    return Player(start=lambda app: routes.demo(app, rule))


def played(level, ticks):
    session = Session.begin(load_level(level), Table(players=("captain", "captain")), 3)
    for _ in range(ticks):
        session.tick()
    return session


def structure(player, name):
    blip = next(b for b in player.scene.screen.frame.blips if b.identity.name == name)
    return blip.sheet.gauges[0].value


def assert_legible(player):
    """No text is cut short, leaves its panel, or lies on other text."""
    for panel in player.app.ui.shown:
        bounds, texts = panel.canvas.surface.get_rect(), panel.canvas.texts
        for index, (text, rect) in enumerate(texts):
            assert bounds.contains(rect) and not text.endswith("…"), text
            assert not [other for other, at in texts[:index] if at.colliderect(rect)], text


def test_learn_is_reached_and_left_by_mouse_and_by_keys():
    player = Player()
    player.click("learn")
    for button, scene in (("Codex", "Codex"), ("Odds lab", "Lab"), ("tour:emperor", "Lesson")):
        player.click(button)
        assert player.at(scene)
        player.click("back")
        while player.app.ui.focus != button:
            player.press("tab")
        player.press("return")
        assert player.at(scene)
        player.press("escape")
        assert player.at("Hub")


@pytest.mark.parametrize(("book", "large"), [("emperor", False), *((b, True) for b in BOOK_IDS)])
def test_a_tour_is_legible_from_first_step_to_last(book, large):
    def start(app):
        app.settings.large_type = large
        app.push(Lesson(app, book, tour_of(book).scenes))

    player = Player((960, 540), start)
    lesson = player.scene
    for at in range(len(lesson.places)):
        assert lesson.at == at
        lesson.screen.skip()
        player.wait(0.7)
        assert_legible(player)
        assert " ".join(lesson.rehearsal.step.say.split()) in " ".join(player.texts())
        if at + 1 < len(lesson.places):
            player.press("right")


def test_stepping_back_restores_the_ships():
    player = shown("emperor.heavy_laser")
    player.until(lambda: player.scene.screen.finished)
    assert structure(player, "Fat Goose") == 65
    player.click("previous")
    assert structure(player, "Fat Goose") == 71
    player.until(lambda: player.scene.screen.finished)
    assert structure(player, "Fat Goose") == 69


def test_knobs_move_the_odds_and_reset_brings_the_script_back():
    player = shown("emperor.range")
    # Each die of a pool is worth a third of a success, and this armour is all pierced.
    assert "3.3 on average" in player.texts()
    player.click("knob:Starting range:right")
    assert {"Long", "−4 dice", "2.7 on average", "Not yet thrown"} <= set(player.texts())
    player.click("knob:Wolf: crew:right")
    assert {"Veteran", "+8 dice", "3.3 on average"} <= set(player.texts())
    player.press("a")
    assert {"Medium", "Regular"} <= set(player.texts()) and not player.scene.rehearsal.departed


def test_a_knob_that_makes_the_order_impossible_says_why():
    player = shown("emperor.docking")
    player.click("knob:Starting range:right")
    assert "Needs Boarding range" in player.texts()


def test_two_pilots_rolls_are_shown_as_one_contest():
    player = shown("emperor.handling")
    player.wait(0.7)
    assert {"−3 dice", "−5 dice", "Against", "Wins the helm"} <= set(player.texts())


def test_roll_it_throws_fresh_dice_that_the_battle_obeys(monkeypatch):
    seeds = iter(range(100, 200))
    monkeypatch.setattr(routes, "fresh_seed", lambda: next(seeds))
    player, faces = shown("emperor.range"), set()
    for _ in range(3):
        player.click("roll")
        player.until(lambda: player.scene.screen.finished)
        outcome = player.scene.rehearsal.exhibit.event.outcome
        faces.add(outcome.faces)
        assert structure(player, "Assessor") == 71 - outcome.total
    assert len(faces) == 3


def test_a_thousand_throws_grow_towards_the_exact_odds(monkeypatch):
    monkeypatch.setattr(routes, "fresh_seed", lambda: 7)
    player = shown("emperor.docking")
    player.press("t")
    player.wait(1)
    tally = player.scene.tally
    assert 0 < tally.thrown < 1000
    player.wait(3)
    assert tally.thrown == tally.counts.total() == 1000
    assert tally.successes / 1000 == pytest.approx(1 - 0.7**5, abs=0.04)
    assert tally.summary().endswith("exactly 83.2%") and tally.summary() in player.texts()


def test_the_codex_searches_follows_links_and_shows_a_rule():
    player = shown("emperor.range")
    player.post(pygame.KEYDOWN, key=pygame.K_c, scancode=pygame.KSCAN_C, mod=0)
    player.type("c")
    assert player.scene.entry.id == "emperor.range" and "Ranges" in player.texts()
    player.click("rule:emperor.durability")
    assert player.scene.entry.id == "emperor.durability"
    player.press("escape")
    assert player.scene.entry.id == "emperor.range"
    player.type("no such words")
    assert player.scene.entry is None
    player.press("delete", "down")
    player.type("JOLTED drive")
    player.press("return")
    assert player.scene.rehearsal.rule == "emperor.jolt"


def test_why_opens_from_the_tray_the_log_and_the_keyboard():
    player = Player(start=lambda app: routes.fight(app, played(WOLVES, 60)))
    player.press("space")
    screen = player.scene.screen
    event = screen.chronicle.latest(screen.ship, 1)[0].event
    for gesture in (lambda: player.click("throw:0"), lambda: player.press("f2")):
        gesture()
        assert player.at("Why") and player.scene.thrown is event
        player.press("escape")
    player.press("l")
    wanted = player.scene.lines()[2][0]
    player.click("line:2")
    assert player.scene.chain[player.scene.chosen] is wanted


@pytest.mark.parametrize("gesture", ["f1", "middle"])
def test_a_tooltip_leads_to_its_rule(gesture):
    player = shown("emperor.range")
    player.hover("term:0:1")
    player.press("f1") if gesture == "f1" else player.click("term:0:1", pygame.BUTTON_MIDDLE)
    assert player.scene.entry.id == "emperor.plasma_cannon"


def test_a_floating_number_and_its_explosion_explain_themselves_in_a_replay():
    player = Player(start=lambda app: routes.watch(app, played(WOLVES, 40).record()))
    screen = player.scene.screen

    def wounds():
        floaters = screen.theatre.floaters
        return [f for f in floaters if isinstance(f.event, Struck) and f.event.value and f.age > 0]

    player.until(wounds)
    player.press("space")
    floater = wounds()[0]
    player.click(tuple(map(round, floater_centre(floater, screen.camera, screen.director.scale))))
    why = player.scene
    assert why.chain[why.chosen] is floater.event
    assert (why.thrown.rule, why.thrown.target) == ("emperor.gunnery", floater.event.target)
    assert {"Durability", "Penetration"} <= set(player.texts())
    player.press("escape")
    screen.select([floater.event.target])
    player.click(floater.event.target)
    assert player.scene.chain[player.scene.chosen].tick == floater.event.tick


def test_why_shows_the_whole_table_with_its_chances():
    player = Player(start=lambda app: routes.fight(app, played("into-the-sun", 5)))
    screen = player.scene.screen
    rolls = [event for event in screen.chronicle.events if isinstance(event, Rolled)]
    event = next(e for e in rolls if isinstance(e.roll, Lookup) and e.rule == "sun.sensors")
    player.app.push(Why(player.app, screen, event))
    player.wait()
    assert {row.label for row in event.roll.rows} <= set(player.texts())
    assert odds.percent(odds.row_chances(event.roll)[event.outcome.row]) in player.texts()
    assert_legible(player)


def test_the_lab_takes_dice_from_the_keypad_or_the_keys_and_names_a_mistake():
    player = Player(start=routes.learn)
    player.click("Odds lab")
    for spot in ("mode:dice", "key:Clear", "key:d6", "key:d6", "key:+1", "key:+1", "key:-1"):
        player.click(f"0:{spot}")
    assert {"2d6+1", "8.00"} <= set(player.texts())
    player.click("0:dice")
    player.type("+(")
    assert isinstance(player.scene.questions[0].answer(), str) and "8.00" not in player.texts()
    player.click("1:book")
    player.click("1:book")
    assert {"Plasma cannon", "4.0", "3.3", "2.7"} <= set(player.texts())
    player.click("1:band:Long")
    assert "2.67" in player.texts()


@pytest.mark.parametrize("large", [False, True])
def test_every_ship_of_a_demonstration_has_a_card_or_a_chip(large):
    player = shown("gate.light-laser")
    player.app.change_setting("large_type", large)
    player.wait(0.3)
    ships = [ship.name for side in player.scene.screen.level.sides for ship in side.ships]
    assert len(ships) == 4 and set(ships) <= set(player.texts())


def test_the_game_masters_edit_has_an_entry_that_leads_to_its_demonstration():
    player = Player()
    routes.codex(player.app, "table.edit")
    player.wait()
    player.click("show me")
    assert player.scene.rehearsal.rule == "table.edit"


@pytest.mark.parametrize(
    ("spot", "entry"), [("gauge:HP", "sun.complement"), ("bands", "sun:bands")]
)
def test_a_gauge_and_the_range_lead_to_the_codex(spot, entry):
    player = fighting("into-the-sun")
    player.hover(next(one.id for one, _ in player.app.ui.spots() if one.id.startswith(spot)))
    player.press("f1")
    assert player.scene.entry.id == entry
