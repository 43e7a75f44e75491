"""The shipyard and its worked examples, through real input."""

import pygame
import pytest
from PIL import Image

from components.design import NamedDesign
from game import routes
from game.art.hull_plans import DESIGNS
from game.art.icons import ICONS
from game.shipyard.outfit import COATS, fittings_of, outfitted
from levels.designs import filed, save_design
from systems.books import BOOK_IDS, book_named
from systems.edits import design_of
from tests.game.player import Player
from tests.game.test_table import seated

JAY = NamedDesign(format=1, name="Jay", book="sun", hull="Huge", crew="Ace")


@pytest.fixture
def player():
    player = Player(start=routes.shipyard)
    yield player
    player.app.quit()


def design(player):
    return player.scene.slipway.design


def said(player):
    return " ".join(player.texts())


def test_a_ship_is_built_named_and_saved_by_mouse(player):
    for id in ("book:gate", "crew:Ace", "ware:Reinforced Hull:plus", "name"):
        player.click(id)
    player.type("Wasp")
    player.hover("ware:Reinforced Hull:plus")
    assert {"15,050 credits", "17 → 18"} <= set(player.texts())

    player.click("save")
    ((_, saved, _),) = filed()
    assert (saved.name, saved.crew, saved.parts) == ("Wasp", "Ace", ("Reinforced Hull",))


def test_a_ship_is_built_and_saved_by_keyboard(player):
    def tab_to(id):
        player.until(lambda: player.press("tab") or player.app.ui.focus == id, 0.01, 60)

    tab_to("book:emperor")
    player.press("return")
    tab_to("ware:spaces")
    for digit in "420":
        player.type(digit)
    player.press("down", "right", "ctrl+s")

    assert filed()[0].design.stats == {"spaces": 420, "armour": 3}
    player.press("ctrl+z", "ctrl+z")
    assert design(player).stats == {}
    player.press("ctrl+y")
    assert design(player).stats == {"spaces": 420}


def test_a_broken_limit_is_explained_in_place_and_a_larger_hull_mends_it(player):
    for id in ("book:emperor", "ware:sensor:plus", "ware:sensor:plus", "save"):
        player.click(id)
    assert player.texts().count("Sensor: the refit needs 2, and this Corvette allows 1") == 2
    assert filed() == []

    player.click("aid:0")
    assert "Fit to launch" in player.texts() and design(player).hull == "Destroyer"


def test_a_drag_is_undone_in_one_step_and_a_number_can_go_back_to_the_dice(player):
    player.click("tab:Crew")
    track = player.app.ui.find("ware:crew:slider")[1]
    player.drag(track.midleft, (track.right + 50, track.centery))
    assert design(player).stats == {"crew": 20}
    player.click("undo")
    assert design(player).stats == {}

    player.click("aid:0")
    player.click("ware:crew:auto")
    assert list(design(player).stats) == ["hardness"]


def test_escape_loses_nothing():
    player = Player()
    for id in ("shipyard", "book:dogfight", "ware:Turret:plus", "hulls"):
        player.click(id)
    player.press("escape", "escape")
    assert player.at("Title")
    player.click("shipyard")
    assert design(player).parts == ("Turret",)


def test_a_clash_of_names_keeps_both_and_a_broken_file_shows_its_cause(player, user_home):
    for id in ("save", "crew:Ace", "save", "keep both"):
        player.click(id)
    (user_home / "designs" / "z.toml").write_text("format = 1\nhul = 3")
    player.click("open")
    player.click("card:2")
    assert "did you mean 'hull'?" in said(player)

    player.click("card:1")
    assert (design(player).name, design(player).crew) == ("New design", "Trained")


def test_a_card_is_a_png_of_print_size_and_replaces_no_other(player, user_home):
    for id in ("card", "export") * 2:
        player.click(id)
    cards = [Image.open(path) for path in (user_home / "cards").iterdir()]
    assert [(card.size, round(card.info["dpi"][0])) for card in cards] == [((1800, 1200), 300)] * 2


def test_the_trial_simulates_the_design_and_it_can_be_flown(player):
    for id in ("book:gate", "ware:Reinforced Hull:plus", "trial"):
        player.click(id)
    player.until(lambda: pygame.time.wait(30) and player.scene.trial.estimate.games)
    player.click("fly")
    assert player.scene.session.level.sides[0].ships[0].parts == ("Reinforced Hull",)


def test_a_saved_design_is_offered_in_the_skirmish():
    save_design(JAY)
    player = Player(start=routes.skirmish)
    player.click(next(id for id in player.ids() if id.startswith("add")))
    player.click("card:design:0")
    ship = player.scene.bench.draft.level.sides[0].ships[-1]
    player.app.quit()
    assert (ship.name, ship.hull, ship.crew) == (JAY.name, "Huge", "Ace")


@pytest.mark.parametrize("book", BOOK_IDS)
def test_every_fitting_changes_the_picture_and_no_text_is_cut(player, book):
    def pixels(*fittings):
        return pygame.image.tobytes(outfitted("sun.large", fittings, (200, 140)).picture, "RGBA")

    for ware in book_named(book).catalogue.wares:
        assert ware.icon in ICONS
        if ware.fitting:
            assert ware.fitting in COATS or f"outfit.{ware.fitting}" in DESIGNS
            assert pixels((ware.id, ware.fitting, 1)) != pixels()
    player.click(f"book:{book}")
    for tab in [id for id in player.ids() if id.startswith("tab:")]:
        player.click(tab)
        assert "…" not in said(player)


def test_a_worked_example_steps_and_follows_its_knobs():
    player = Player(start=lambda app: routes.demo(app, "gate.modification-prices"))
    assert "750 credits" in player.texts()
    player.click("knob:hull:right")
    assert f"{30 * 65:,} credits" in player.texts()
    assert fittings_of(player.scene.book.build(player.scene.working.design))

    player.press("right")
    assert "8,500 credits" in player.texts()


def test_the_game_master_places_a_saved_design():
    save_design(JAY)
    player, world = seated()
    player.click("table:ship")
    player.click("card:design:0")
    player.click((320, 100))
    table = player.scene
    placed = design_of(world, table.battle.book, table.match.level, world.ships()[-1])
    assert (placed.hull, placed.crew) == ("Huge", "Ace")


def test_a_design_is_deleted_by_keyboard_once_that_is_confirmed(player, user_home):
    player.click("save")
    player.click("open")
    player.press("tab", "delete", "escape")
    assert len(list((user_home / "designs").iterdir())) == 1
    player.press("delete", "tab", "tab", "return")
    assert list((user_home / "designs").iterdir()) == []
    assert player.at("Gallery") and "card:0" not in player.ids()
