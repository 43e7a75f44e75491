"""What the benchmarks and the shortcuts that they led to must get right. Nothing here is timed."""

import json

import numpy as np
import pygame
import pytest

from game.art.rings import draw_ring
from game.bench.figures import Figure, percentile
from game.bench.suite import BENCHMARKS
from game.cli import run
from game.cli.bench import bench
from game.ui.interface import Interface
from levels.loader import load_level
from systems.frames import FRESH_SHEETS, MANY, Projector, frame_of
from systems.match import Match


def test_a_figure_meets_its_target_or_has_none():
    assert [Figure("", value, most=8).met for value in (8, 8.1, None)] == [True, False, None]
    assert [Figure("", value, least=20).met for value in (19, 20)] == [False, True]
    assert Figure("", -1, most=5).met
    assert Figure("", 3).met is None
    assert percentile(range(1, 201), 0.99) == 198


def test_the_command_prints_figures_and_refuses_an_unknown_name(capsys):
    assert run(["bench", "odds", "--json"]) == 0
    names = [figure["name"] for figure in json.loads(capsys.readouterr().out)["odds"]]
    assert names == ["ours", "icepool", "faster by"]
    assert run(["bench", "ods"]) == 1
    assert "odds" in capsys.readouterr().err
    assert all(name in bench.__doc__ for name in BENCHMARKS)


@pytest.mark.parametrize("centre", [(100, 80), (-30, 20), (190, 170)])
def test_a_ring_lies_on_its_circle_and_inside_its_surface(centre):
    whole = pygame.Surface((300, 260))
    draw_ring(whole.subsurface(50, 50, 200, 160), (255, 255, 255), centre, 60, 0)
    xs, ys = (axis - 50 for axis in pygame.surfarray.array_red(whole).nonzero())
    assert len(xs) > 50
    assert np.abs(np.hypot(xs - centre[0], ys - centre[1]) - 60).max() <= 1
    assert xs.min() >= 0 and xs.max() < 200 and ys.min() >= 0 and ys.max() < 160


def test_a_panel_is_never_held_back_for_two_frames():
    ui, surface, painted = Interface(print), pygame.Surface((1280, 720)), []
    for number in range(6):
        if number:
            ui.hold()
        ui.begin(surface, 0, 1 / 60)

        def lay(number=number):
            ui.panel("panel", (0, 0, 9, 9), number, lambda canvas: painted.append(number))

        ui.group("group", number, lay)
    assert painted == [0, 2, 4]


def test_in_a_crowd_no_sheet_is_more_than_a_few_ticks_old():
    match = Match(load_level("fleet-action"), ("captain", "captain"), 1)
    projector, exact = Projector(match.battle, None), []
    for _ in range(30):
        match.tick()
        exact.append({blip.id: blip.sheet for blip in frame_of(match.battle, None).blips})
        blips = projector.after(match.battle.take_events()).blips
        assert len(blips) > MANY
        for blip in blips:
            assert blip.sheet in [sheets.get(blip.id) for sheets in exact[-FRESH_SHEETS:]]
