import math
import os

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import numpy as np
import pygame
import pytest

from game.art.attachments import HALOS, LINKS, draw_exhaust, draw_link, halo
from game.art.dice import BODIES, die
from game.art.dice_solids import solid
from game.art.effect_plans import plan
from game.art.effect_recipes import BOOK
from game.art.effect_sprites import Shelf
from game.art.effects import EFFECTS, Effects
from game.art.particles import CAPACITY
from game.camera import Camera

AMBER = (255, 154, 64)
SIZE = (400, 200)
SOURCE, TARGET = (-150.0, 0.0), (50.0, 0.0)


def painted(draw):
    surface = pygame.Surface(SIZE, 0, 32)
    draw(surface)
    return pygame.surfarray.array3d(surface).max(axis=2)


def picture(effects, zoom=1.0):
    return painted(lambda surface: effects.draw(surface, Camera(0, 0, zoom, (200, 100))))


def playing(name, target=lambda: TARGET, **options):
    effects = Effects()
    effects.play(name, lambda: SOURCE, target, colour=AMBER, **options)
    return effects


def film(name, zoom=1.0, **options):
    effects, frames = playing(name, **options), []
    for dt in (0.08, 0.14, 0.25):
        effects.update(dt)
        frames.append(picture(effects, zoom))
    return np.array(frames)


def centre(light):
    return np.array([np.average(axis, weights=light) for axis in np.indices(light.shape)])


@pytest.mark.parametrize("name", sorted(EFFECTS))
def test_an_effect_shows_when_zoomed_out_and_leaves_nothing(name):
    assert (film(name, zoom=0.08) > 80).sum() > 15
    effects = playing(name, count=400, hit=False)
    effects.update(4)
    assert not picture(effects).any()


def test_no_two_effects_look_alike():
    assert len({film(name).tobytes() for name in EFFECTS}) == len(EFFECTS)


def test_the_same_calls_give_the_same_pixels():
    first = film("explosion")
    plan.cache_clear()
    assert np.array_equal(first, film("explosion"))


def test_a_pause_freezes_the_picture():
    effects = playing("lightning")
    effects.update(0.2)
    before = picture(effects)
    effects.update(0)
    assert before.any()
    assert np.array_equal(before, picture(effects))


def test_an_effect_moves_with_its_ship():
    place = [0.0, 0.0]
    effects = playing("shield-ripple", lambda: tuple(place))
    effects.update(0.1)
    before = centre(picture(effects))
    place[:] = 40, 20
    assert centre(picture(effects)) - before == pytest.approx((40, 20), abs=1)


@pytest.mark.parametrize("name", ["laser", "pulse"])
def test_a_miss_flies_past_and_a_hit_does_not(name):
    def beyond(hit):
        effects, light = playing(name, hit=hit), 0
        for _ in range(12):
            effects.update(0.04)
            light += picture(effects)[310:].sum()
        return light

    assert beyond(hit=False) > 0 == beyond(hit=True)


def test_more_shots_give_more_light():
    assert film("tracers", count=400).sum() > 1.5 * film("tracers").sum()


def test_shake_comes_with_the_impact_and_dies_away():
    effects = playing("torpedo")
    effects.update(0.3)
    assert effects.shake == 0
    effects.update(0.45)
    assert effects.shake > 1
    effects.update(1)
    assert effects.shake < 0.1


def test_a_flood_is_survived_and_can_be_cleared():
    effects = Effects()
    for _ in range(200):
        effects.play("cluster-blast", lambda: SOURCE, lambda: SOURCE, colour=AMBER)
    effects.update(0.05)
    assert picture(effects).any()
    assert effects.shake <= 14
    effects.clear()
    assert not picture(effects).any()
    assert effects.shake == 0


def test_the_largest_plan_fits_several_times_over():
    assert max(len(plan(name, 512, True, 0).motes) for name in EFFECTS) < CAPACITY / 4


@pytest.mark.parametrize("name", sorted(BOOK.trails))
def test_a_trail_is_shed_only_while_time_passes(name):
    effects = Effects()
    for dt, expected in ((0, False), (1 / 60, True)):
        for _ in range(40):
            effects.trail(name, (0, 0), 0, 1, AMBER, dt)
            effects.update(dt)
        assert picture(effects).any() == expected


def test_a_shelf_stays_within_its_limit_and_spares_light_things():
    shelf = Shelf(lambda key: key, lambda weight: weight, 40_000)
    assert [shelf[key] for key in (1, *range(1000, 1100))][-1] == 1099
    assert sum(shelf.values()) <= 40_000
    assert 1 in shelf


def test_exhaust_points_backwards_and_grows_with_throttle():
    def plume(throttle):
        return painted(lambda s: draw_exhaust(s, (200, 100), math.pi / 2, 60, throttle, AMBER, 0))

    off, low, full, hard = (plume(throttle).sum() for throttle in (0, 0.4, 1, 1.5))
    assert 0 == off < low < full < hard / 1.4
    x, y = centre(plume(1))
    assert x == pytest.approx(200, abs=1)
    assert y < 92


@pytest.mark.parametrize("look", sorted(LINKS))
def test_a_link_moves_and_copes_with_any_length(look):
    def link(b, seconds):
        return painted(lambda s: draw_link(s, look, (60, 100), b, AMBER, seconds))

    assert link((340, 100), 0)[150:250].any()
    assert not np.array_equal(link((340, 100), 0), link((340, 100), 0.2))
    assert link((9000, 100), 0).any()
    assert not link((60, 100), 0)[150:].any()


@pytest.mark.parametrize("look", sorted(HALOS))
def test_a_halo_thins_with_its_strength(look):
    none, weak, full = (
        sum(pygame.surfarray.array3d(glow).sum() for glow, *_ in halo(look, 40, k, AMBER, 0.3))
        for k in (0, 0.2, 1)
    )
    assert 0 == none < weak < full


@pytest.mark.parametrize("sides", [8, 10, 12, 20])
def test_a_polyhedral_die_has_as_many_faces_as_sides(sides):
    assert len(solid(sides).faces) == sides


@pytest.mark.parametrize("sides", [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 100, 1000])
def test_every_face_of_a_die_differs_even_when_small(sides):
    faces = range(1, min(sides, 100) + 1) if sides else (-1, 0, 1)
    assert len({pygame.image.tobytes(die(sides, f, 24), "RGBA") for f in faces}) == len(faces)
    for size, tumble in ((18, 0), (18, 0.5), (96, 1)):
        assert die(sides, 1, size, tumble=tumble).size == (size, size)


def test_a_die_keeps_its_result_until_it_lands():
    assert die(20, 1, 40, "bad", 0.01) is die(20, 20, 40, "warn", 0.01)
    landed = {pygame.image.tobytes(die(20, 7, 40, tone), "RGBA") for tone in BODIES}
    assert len(landed) == len(BODIES)
