"""No text is clipped or overlaps, at any size and scale, and nothing relies on colour alone."""

import numpy as np
import pygame
import pytest

from game.art.icons import icon
from game.art.markers import marker
from game.battle.theatre import SIDE_LIVERIES
from game.theme import BAD, GOOD, SPACE
from systems.books import BOOK_IDS, book_named
from tests.game.player import fighting
from tests.game.screens import battles, deeper, faults, menus

SCALES = [
    *(((1280, 720), scale) for scale in (0.75, 1.0)),
    *(((1920, 1080), scale) for scale in (0.0, 0.75, 1.0, 1.25, 1.5)),
    *(((3840, 2160), scale) for scale in (0.0, 2.0)),
]


@pytest.mark.parametrize("walk", [menus, deeper, battles])
@pytest.mark.parametrize(("size", "scale"), SCALES)
def test_no_text_is_clipped_or_overlaps(walk, size, scale):
    def prepare(player):
        player.app.settings.interface = scale
        player.wait()

    found = {name: problems for name, player in walk(size, prepare) if (problems := faults(player))}
    assert found == {}


def test_the_check_finds_faults():
    player = fighting()
    canvas = player.app.ui.shown[0].canvas
    canvas.text("Round", 220, 47)
    canvas.text("Far too long for its room", -50, 20, room=40)
    assert {fault.split()[0] for fault in faults(player)} >= {"cut", "clipped:"}
    canvas.text("Again", 220, 47)
    assert "Round overlaps Again" in faults(player)


def grey(image):
    ground = pygame.Surface((40, 40))
    ground.fill(SPACE)
    ground.blit(image, image.get_rect(center=(20, 20)))
    return pygame.surfarray.array3d(pygame.transform.grayscale(ground))[..., 0] > 70


def differing(a, b):
    return np.logical_xor(grey(a), grey(b)).sum() / np.logical_or(grey(a), grey(b)).sum()


@pytest.mark.parametrize("book", BOOK_IDS)
def test_sides_differ_in_shape(book):
    for hull in book_named(book).catalogue.hulls:
        assert differing(*(marker(hull.look, livery, 20, 0.0) for livery in SIDE_LIVERIES)) > 0.2


def test_outcomes_and_bands_are_told_by_shape_and_words():
    assert differing(icon("check", 14, GOOD), icon("cross", 14, BAD)) > 0.4
    player = fighting("under-the-guns", speed=16)
    player.press("space")
    player.until(lambda: any(text[0] in "✓✗" for text in player.texts()))
    bands = {band.name.upper() for band in player.scene.battle.book.bands}
    assert len(bands & set(player.scene.screen.labels.written)) >= 2
