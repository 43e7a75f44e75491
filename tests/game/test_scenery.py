import math
import os

os.environ["SDL_VIDEODRIVER"] = "dummy"

import numpy as np
import pygame
import pytest

from game.art import aura, noise
from game.art.backdrop import Backdrop, Luminary
from game.art.bake.rocks import ROCKS
from game.art.bodies import BODY_LOOKS, body_portrait, draw_body
from game.art.relief import BODIES
from game.art.texels import Plate
from game.camera import Camera

SIZE = (640, 360)
UNPAINTED = (0, 255, 0)
SYSTEM = [
    Luminary("aura", 0, 0, 1400),
    Luminary("corona", 0, 0, 400),
    Luminary("cereasca", -63, 0, 190),
    Luminary("cosmar", 357, 0, 55),
]


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def frame(x, y, zoom, seconds=0.0, luminaries=SYSTEM, backdrop=None, size=SIZE, flags=0):
    surface = pygame.Surface(size, flags, 32)
    surface.fill(UNPAINTED)
    camera = Camera(x, y, zoom, (size[0] / 2, size[1] / 2))
    (backdrop or Backdrop()).draw(surface, camera, seconds, luminaries)
    return pixels(surface)


def all_painted(image):
    return not (image[..., 1] - image[..., 0] - image[..., 2] > 200).any()


def body(look, radius=60, light=0.0, at=(100, 100), **options):
    surface = pygame.Surface((200, 200), 0, 32)
    draw_body(surface, look, at, radius, light, 0.0, **options)
    return pixels(surface).sum(2)


@pytest.mark.parametrize("arena", ["space", "atmosphere", "underwater"])
def test_arenas_are_dim_but_not_flat(arena):
    image = frame(0, 0, 1, luminaries=[], backdrop=Backdrop(arena))
    assert all_painted(image)
    assert image.mean() < 50
    assert image.std((0, 1)).max() > 2


def test_every_pixel_is_painted_through_wild_moves_and_resizes():
    backdrop = Backdrop()
    for step in range(90):
        zoom = 0.49 * math.exp(1.8 * math.sin(step / 14))
        size = (SIZE, (333, 217), (1, 1))[step // 44]
        x = 1400 * math.sin(step / 20)
        assert all_painted(frame(x, 90, zoom, step / 60, backdrop=backdrop, size=size))


@pytest.mark.parametrize("pace", [0.001, -0.001, 0.02])
def test_a_moving_view_stays_close_to_a_fresh_one(pace):
    backdrop = Backdrop()
    for step in range(40):
        view = (300 + step * pace * 300, 0, 0.5 * (1 + pace) ** step, step / 60)
        moving = frame(*view, backdrop=backdrop)
    assert np.abs(moving - frame(*view)).mean() < 2


def test_a_surface_with_alpha_gets_the_same_picture():
    assert (frame(900, 0, 0.3, flags=pygame.SRCALPHA) == frame(900, 0, 0.3)).all()


@pytest.mark.parametrize("spin", [1, -1])
def test_the_aura_turns_clockwise_for_positive_spin(spin):
    storm = [Luminary("aura", 0, 0, 1400, spin)]
    quarter = math.pi / 2 / aura.TURN_RATE
    before, after = (
        frame(0, 0, 0.1, seconds, storm, size=(180, 180)).sum(2) for seconds in (0, quarter)
    )
    # Arrays are indexed [x, y], so numpy's anticlockwise is the screen's clockwise.
    right, wrong = (
        np.corrcoef(np.rot90(before, turn).ravel(), after.ravel())[0, 1] for turn in (spin, -spin)
    )
    assert right > wrong + 0.1


def test_the_aura_leaves_room_for_text():
    assert np.percentile(frame(950, 0, 0.6, luminaries=SYSTEM[:2]).mean(2), 99) < 90


@pytest.mark.parametrize("star", SYSTEM[2:])
def test_star_discs_are_bright_but_keep_their_detail(star):
    disc = frame(star.x, star.y, 100 / star.radius)[260:380, 120:240]
    assert disc.mean() > 150
    assert disc[..., 0].std() > 4
    assert (disc.min(2) >= 250).mean() < 0.01


def test_unseen_stars_light_their_side_of_the_window():
    glow = frame(4000, 0, 1) - frame(4000, 0, 1, luminaries=[])
    assert glow[:30, 150:210].mean() > 15
    assert not glow[320:].any()


def test_unknown_names_are_refused():
    with pytest.raises(ValueError, match="lava"):
        Backdrop("lava")
    with pytest.raises(ValueError, match="quasar"):
        frame(0, 0, 1, luminaries=[Luminary("quasar", 0, 0, 9)])
    with pytest.raises(ValueError, match="teapot"):
        body_portrait("teapot", 32)


@pytest.mark.parametrize("look", sorted(BODY_LOOKS))
def test_bodies_fill_their_radius_and_no_more(look):
    distance = np.hypot(*noise.square(200, 100))
    image = body(look)
    assert (image[(distance > 35) & (distance < 60)] > 30).mean() > 0.08
    assert image[distance > 60 * 1.35].max() < 20
    assert body(look, radius=4).any()
    portrait = body_portrait(look, 48)
    assert portrait.size == (48, 48)
    assert portrait.get_at((0, 0)).a < 8
    assert portrait.get_bounding_rect(64).width > 30


@pytest.mark.parametrize("look", ["dwolman", "planet", "moon"])
def test_the_lit_side_faces_the_star(look):
    east, south = body(look, light=0), body(look, light=math.pi / 2)
    assert east[100:].sum() > 1.3 * east[:100].sum()
    assert south[:, 100:].sum() > 1.3 * south[:, :100].sum()


def test_alpha_fades_a_body():
    assert body("dwolman", alpha=0.45).sum() / body("dwolman").sum() == pytest.approx(
        0.45, abs=0.05
    )
    assert not body("dwolman", alpha=0).any()


def test_a_seed_fixes_a_cluster():
    assert (body("asteroid", seed=1) == body("asteroid", seed=1)).all()
    assert (body("asteroid", seed=1) != body("asteroid", seed=2)).any()


def test_a_body_larger_than_the_window_covers_it():
    assert body("moon", radius=900, at=(-200, 300)).min() > 0


def test_a_plate_blends_its_two_fields_separately():
    rising = np.tile(np.arange(8, dtype=np.uint8) * 30, (8, 1))
    sampled = Plate(rising, 210 - rising, reach=4).sample(np.array([0j, 0.5]), np.array([0j]), 1)
    assert (sampled & 255).tolist() == [[105, 120]]
    assert (sampled >> 16).tolist() == [[105, 90]]


def test_noise_tiles():
    field = noise.fractal((64, 64), 1, 30, 8)
    assert np.abs(field[0] - field[-1]).mean() < 2 * np.abs(np.diff(field, axis=0)).mean()


def test_the_generator_still_makes_the_shipped_texture():
    made = np.vstack([piece.panels() for piece in ROCKS["iceball"]()]).clip(0, 255)
    shipped = pixels(pygame.image.load(BODIES / "iceball.jpg")).swapaxes(0, 1)
    assert np.abs(made - shipped).mean() < 2
