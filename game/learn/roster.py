"""The ships of a lesson: cards for those that a step is about, and a chip for every other."""

from collections.abc import Sequence
from functools import partial

from components.sheet import Blip
from game.battle.screen import Screen
from game.hud.cards import card_tip, paint_card
from game.theme import BAD, MUTED
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import bar

GAP = 8
CHIP = (170, 32)
LEAST_CARD = 90


def draw_cards(ui: Interface, screen: Screen, blips: Sequence[Blip], box: Box) -> list[Blip]:
    """Returns the ships that there was no room for."""
    x, top, width, height = box
    foot = top + height
    for index, blip in enumerate(blips):
        if foot - top < LEAST_CARD:
            return list(blips[index:])
        key, paint = (blip.identity, blip.sheet, blip.fate), partial(_paint_card, screen, blip)
        top += ui.panel(f"card:{blip.id}", (x, top, width, foot - top), key, paint) + GAP
    return []


def draw_chips(
    ui: Interface, screen: Screen, blips: Sequence[Blip], x: float, top: float, room: float
) -> None:
    for index, blip in enumerate(blips):
        pitch = min(CHIP[0], (room + 4) / len(blips))
        key, box = (
            (blip.identity, blip.sheet, blip.fate),
            (x + index * pitch, top, pitch - 4, CHIP[1]),
        )
        ui.panel(f"chip:{blip.id}", box, key, partial(_paint_chip, screen, blip))


def _paint_card(screen: Screen, blip: Blip, canvas: Canvas) -> None:
    canvas.back_to(paint_card(canvas, screen, blip))
    for spot in canvas.spots:
        spot.id += f":{blip.id}"


def _paint_chip(screen: Screen, blip: Blip, canvas: Canvas) -> None:
    canvas.backing(radius=6)
    name, figure, room = blip.identity.name, blip.fate, canvas.width - 16
    colour = MUTED if blip.fate else screen.theatre.colour(blip.identity.side)
    used = canvas.text(name, 8, 13, 12, colour, bold=True, room=room)
    for gauge in blip.sheet.gauges[:1]:
        share = gauge.value / max(1, gauge.maximum)
        bar(canvas, (8, 23, room, 4), share, BAD if gauge.tone == "bad" else colour)
        figure = figure or f"{gauge.value}/{gauge.maximum}"
    if used + canvas.measure(figure, 11) + 6 < room:
        canvas.text(figure, 8 + room, 13, 11, align="right")
    canvas.spot(f"chip:{blip.id}", (0, 0, canvas.width, canvas.height)).tip = card_tip(screen, blip)
