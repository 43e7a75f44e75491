"""Puts the battle screen together: the map, and the panels round its edge."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from game.battle.controls import Controls
from game.battle.screen import Screen
from game.hud import actions, timeline
from game.hud.cards import draw_card
from game.hud.fleet import draw_fleet
from game.hud.minimap import draw_minimap
from game.hud.tray import draw_tray
from game.keys import COMMANDS, label_for
from game.theme import ACCENT, SPACE
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button

GAP = 8
LEFT = 216
RIGHT = 240
TOOLS = 34
CALL = 54
MINIMAP = (168, actions.HEIGHT)


class Tool(NamedTuple):
    """A small button in a top corner."""

    id: str
    icon: str
    label: str
    press: Callable[[], object] | None
    tip: str
    chosen: bool = False


def screen_tools(controls: Controls, commands: Mapping[str, Callable[[], object]]) -> list[Tool]:
    """The buttons that every battle screen has at its top right."""
    commands, mode = {**controls.commands(), **commands}, controls.screen.director.mode
    icons = {"camera": "camera", "overview": "star", "log": "log", "help": "help"}
    lit = {"action": "camera", "overview": "overview"}.get(mode)
    return [
        Tool(
            name,
            icon,
            "",
            commands[name],
            f"{COMMANDS[name].help} ({label_for(name)})",
            name == lit,
        )
        for name, icon in icons.items()
    ] + [Tool("menu", "menu", "", commands["menu"], "Menu (Esc)")]


def draw_battle(
    ui: Interface, controls: Controls, clock: Sequence[Tool], tools: Sequence[Tool], hint: str = ""
) -> None:
    screen = controls.screen
    top, foot = timeline.HEIGHT + 2 * GAP, actions.HEIGHT + 2 * GAP
    clear = foot + max(screen.covered, 30 * bool(hint))
    width, height, scale = ui.width, ui.height, ui.scale
    with ui.enlarged() as growth:
        margins = (LEFT + GAP, top, width - LEFT - RIGHT * growth - 2 * GAP, height - top - clear)
        screen.draw_map(ui, pygame.Rect([round(length * scale) for length in margins]))
    controls.draw()
    timeline.draw_timeline(ui, screen)
    right, below = ui.width - RIGHT - GAP, TOOLS + 2.0 * GAP
    for name, x, width, row in (("clock", GAP, LEFT, clock), ("tools", right, RIGHT, tools)):
        key = [(*tool[:3], tool.press is None, *tool[4:]) for tool in row], screen
        ui.panel(name, (x, GAP, width, TOOLS), key, partial(paint_tools, row))
    column = (GAP, below, LEFT, ui.height - below - foot - screen.reserved)
    ui.group("fleet", (screen.state, column), partial(draw_fleet, ui, screen, column))
    draw_minimap(ui, screen, (GAP, ui.height - foot + GAP, *MINIMAP))
    with ui.enlarged():
        # A wider column must start below the timeline.
        right, below = ui.width - RIGHT - GAP / growth, (top if ui.large else below) / growth
        below = draw_card(ui, screen, right, below, RIGHT)
        draw_tray(ui, screen, (right, below, RIGHT, ui.height - below - foot / growth))
    if hint and not screen.unfolded:
        box = (ui.width / 2 - 370, ui.height - foot - 50, 740, 50)
        ui.panel("hint", box, hint, partial(_paint_hint, hint), solid=False)
    span = MINIMAP[0] + 2 * GAP, ui.width - GAP
    ui.group(
        "actions",
        screen.state,
        lambda: actions.draw_actions(ui, screen, *span, controls.commands()),
    )
    timeline.draw_banner(ui, screen, top + 6)


def draw_call(ui: Interface, screen: Screen, side: str, ship: str, words: str) -> None:
    """A crew's call, over the minimap."""

    def paint(canvas: Canvas) -> None:
        canvas.backing(colour := screen.theatre.colour(side))
        canvas.icon("comms", 15, 14, 12, colour)
        canvas.text(ship, 26, 14, 11, colour, bold=True, room=LEFT - 34)
        canvas.label(words, 9, 35, LEFT - 18, 13)

    ui.panel(
        "call", (GAP, ui.height - actions.HEIGHT - 2 * GAP - CALL, LEFT, CALL), (ship, words), paint
    )


def paint_tools(tools: Sequence[Tool], canvas: Canvas) -> None:
    needs = [
        24 + 14 * bool(tool.icon) + canvas.measure(tool.label, 12, bold=True) for tool in tools
    ]
    x, stretch = 0.0, (canvas.width - 4 * (len(tools) - 1)) / max(1, sum(needs))
    for tool, need in zip(tools, needs, strict=True):
        box = (x, 0, need * stretch, TOOLS)
        spot = button(
            canvas,
            tool.id,
            box,
            tool.label,
            tool.press,
            icon=tool.icon,
            chosen=tool.chosen,
            size=12 if tool.label else 15,
            tip=tool.tip,
        )
        spot.focusable = False
        x += need * stretch + 4


def _paint_hint(hint: str, canvas: Canvas) -> None:
    room, middle = canvas.width - 32, canvas.width / 2
    lines = canvas.lines(hint, room, 13)[:2]
    width, height = max(canvas.measure(line, 13) for line in lines) + 32, 12 + 18 * len(lines)
    canvas.box((middle - width / 2, 50 - height, width, height), (*SPACE, 225), ACCENT, 15)
    canvas.paragraph(hint, middle, 56 - height, room, 13, align="centre", most=2)
