import math
import os

os.environ["SDL_VIDEODRIVER"] = "dummy"

import numpy as np
import pygame
import pytest

from game.art.hulls import HULL_LOOKS, hull_length, hull_portrait, hull_sprite, nozzles
from game.art.icons import ICONS, icon
from game.art.logo import emblem
from game.art.markers import marker
from game.art.shelf import Shelf
from game.theme import LIVERIES

CLASSES = ["tiny", "small", "medium", "large", "huge", "gigantic", "colossal", "pearl-built"]
SUN = [f"sun.{name}" for name in CLASSES]


def cover(surface):
    return pygame.surfarray.array_alpha(surface) / 255


def brightness(surface):
    return pygame.surfarray.array3d(surface).mean(axis=2) * cover(surface)


def centre_of(weights):
    """The centre of weight, in pixels from the middle of the surface."""
    x, y = np.indices(weights.shape) - (np.array(weights.shape)[:, None, None] - 1) / 2
    return complex((x * weights).sum(), (y * weights).sum()) / weights.sum()


def shape(surface):
    return (cover(surface) > 0.8).tobytes()


def test_every_look_has_its_own_silhouette_at_the_length_asked():
    silhouettes = set()
    for look in sorted(HULL_LOOKS):
        sprite = hull_sprite(look, "rust", 90, 0, 1, 0)
        assert 72 <= sprite.get_bounding_rect(200).width <= 96, look
        silhouettes.add(shape(sprite))
    assert len(silhouettes) == len(HULL_LOOKS)


@pytest.mark.parametrize("look", SUN)
def test_the_patrol_is_symmetrical_and_pirates_are_lopsided(look):
    def lopsidedness(livery):
        solid = cover(hull_portrait(look, livery, (200, 200)))
        return np.abs(solid - solid[:, ::-1]).sum() / solid.sum()

    assert lopsidedness("ivory") < 0.08 < lopsidedness("rust")


def test_size_classes_grow():
    lengths = [hull_length(look) for look in SUN]
    assert lengths == sorted(set(lengths))


@pytest.mark.parametrize("length", [20, 44, 90, 220])
def test_a_round_hull_stays_centred_as_it_turns(length):
    for degrees in range(0, 360, 10):
        sprite = hull_sprite("mine", "", length, math.radians(degrees), 0, 0)
        centre_pixel = complex(1 - sprite.width % 2, 1 - sprite.height % 2) / 2
        # Rotozoom pivots half a pixel off centre each way.
        assert abs(centre_of(cover(sprite)) - centre_pixel) < 0.75, degrees


@pytest.mark.parametrize("heading", [0, 1, -2, 9])
def test_the_heavy_stern_trails_the_heading(heading):
    nose = complex(math.cos(heading), math.sin(heading))
    for surface in (
        hull_sprite("sun.huge", "ivory", 90, heading, 0, 0),
        marker("sun.tiny", "ivory", 28, heading),
    ):
        weight = centre_of(cover(surface))
        assert (weight / nose).real < -0.95 * abs(weight)


@pytest.mark.parametrize("light", [0, 1.6, 3, -1.6])
def test_the_side_facing_the_star_is_brighter(light):
    towards, away = (
        centre_of(brightness(hull_sprite("sun.large", "ivory", 90, 0.7, angle, 0)))
        for angle in (light, light + math.pi)
    )
    assert ((towards - away) / complex(math.cos(light), math.sin(light))).real > 1


@pytest.mark.parametrize("livery", LIVERIES)
def test_damage_darkens_and_only_a_wreck_loses_pieces(livery):
    sprites = [hull_sprite("sun.large", livery, 90, 0, 1, harm) for harm in (0, 0.3, 0.99, 1)]
    light = [brightness(sprite).sum() for sprite in sprites]
    assert light[0] > light[1] > light[2] > light[3]
    whole, _, battered, wreck = (cover(sprite).sum() for sprite in sprites)
    assert wreck < 0.9 * whole < battered


def test_nozzles_sit_on_the_stern():
    for look in SUN:
        for livery in ("rust", "ivory"):
            sprite = hull_sprite(look, livery, 128, 0, 0, 0)
            assert nozzles(look, livery)
            for x, y in nozzles(look, livery):
                spot = (round(sprite.width / 2 + x * 128) + 2, round(sprite.height / 2 + y * 128))
                assert x < -0.35
                assert sprite.get_at(spot).a > 200, (look, livery)


@pytest.mark.parametrize("size", [(1, 1), (40, 200), (200, 40), (600, 400)])
def test_a_portrait_fills_its_box_one_way(size):
    portrait = hull_portrait("sun.huge", "ivory", size, 0.5)
    drawn = portrait.get_bounding_rect()
    assert portrait.size == size
    assert max(drawn.width / size[0], drawn.height / size[1]) > 0.85


def test_nearly_equal_requests_share_a_sprite():
    first = hull_sprite("sun.large", "rust", 64, 0, 0, 0)
    assert hull_sprite("sun.large", "rust", 64.1, math.tau + 0.001, -0.01, 0.01) is first


def test_a_full_shelf_drops_what_was_used_longest_ago():
    shelf = Shelf(1)
    shelf.keep("a", 1, 400_000)
    shelf.keep("b", 2, 400_000)
    shelf.get("a")
    shelf.keep("c", 3, 400_000)
    assert [shelf.get(key) for key in "abc"] == [1, None, 3]


def test_markers_tell_sides_sizes_and_ordnance_apart_by_shape():
    ships = ["sun.tiny", "sun.large", "sun.huge", "sun.colossal"]
    drawn = [marker(look, livery, 20, 0) for look in ships for livery in LIVERIES]
    drawn += [marker(look, "", 20, 0) for look in HULL_LOOKS if "." not in look]
    assert len({cover(surface).tobytes() for surface in drawn}) == len(drawn)
    assert all(cover(marker(look, "rust", 8, 1)).sum() > 8 for look in HULL_LOOKS)


def test_icons_are_distinct_and_bold_in_the_colour_asked():
    drawn = {name: icon(name, 14, (10, 200, 30)) for name in ICONS}
    assert len({cover(surface).tobytes() for surface in drawn.values()}) == len(ICONS)
    for name, surface in drawn.items():
        assert cover(surface).sum() > 14, name
        assert (pygame.surfarray.array3d(surface) == (10, 200, 30)).all()


def test_the_emblem_is_a_disc_of_the_size_asked():
    badge = emblem(64)
    assert badge.size == (64, 64)
    assert (badge.get_at((0, 0)).a, badge.get_at((32, 32)).a) == (0, 255)
