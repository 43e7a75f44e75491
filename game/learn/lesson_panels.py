"""Lays a lesson out: the map, the caption and knobs below it, and the roll beside it."""

import math
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

import pygame

from game.hud.timeline import draw_banner
from game.learn.exhibit_panel import cards_of, paint_exhibit
from game.learn.roster import CHIP, draw_cards, draw_chips
from game.learn.trim import paint_caption, paint_knob, type_button
from game.theme import ACCENT, EDGE, MUTED, SPACE, TEXT, mix
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, note
from levels.demos import script_of

if TYPE_CHECKING:
    from game.learn.lesson import Lesson

GAP = 8
BAR = 36
CAPTION = 158
KNOB = (132, 46)
CARD = 214
INSET = 24


def draw_lesson(ui: Interface, lesson: "Lesson") -> None:
    screen, rehearsal, roomy = lesson.screen, lesson.rehearsal, ui.width > 1100
    side = min(430, max(318, ui.width * 0.3))
    width, top = ui.width - side - 3 * GAP, BAR + 2.0 * GAP
    caption = CAPTION - 30 * lesson.bare
    foot = ui.height - caption - GAP
    knobs = rehearsal.knobs if lesson.knobs_out and not lesson.bare else []
    rows = math.ceil(len(knobs) / int(width // KNOB[0] + 0.4))
    edge = foot - (rows * KNOB[1] + 10) * bool(rows)
    carded = roomy and rehearsal.exhibit.roll is not None
    left = GAP + CARD * carded
    blips, others = cards_of(lesson)
    # Without room for cards beside a roll, every ship makes do with a chip.
    chips = others if carded or not rehearsal.exhibit.roll else blips + others
    under = top + (CHIP[1] + GAP) * bool(chips)
    stage = (left + INSET, under, width + GAP - left - 2 * INSET, edge - under)
    screen.draw_map(ui, pygame.Rect([round(length * ui.scale) for length in stage]))
    if carded:
        chips = draw_cards(ui, screen, blips, (GAP, top, CARD, edge - top - GAP)) + chips
        left += GAP
    draw_chips(ui, screen, chips, left, top, width + GAP - left)
    draw_banner(ui, screen, under, stage[0] + stage[2] / 2)
    settings = tuple(rehearsal.settings.items())
    key = (lesson, lesson.at, settings, rehearsal.departed, lesson.knobs_out)
    ui.panel("caption", (GAP, foot, width, caption), key, partial(_paint_caption, lesson))
    if knobs:
        box: Box = (GAP, edge, width, rows * KNOB[1] + 6)
        ui.panel("knobs", box, key, partial(_paint_knobs, lesson, rows))
    cards = [(blip.identity, blip.sheet, blip.fate) for blip in blips]
    thrown = lesson.tally.thrown if lesson.tally else None
    dice = (lesson.landed, math.ceil(lesson.tumble * 12), thrown)
    shown = (key, id(rehearsal.exhibit), screen, dice, not rehearsal.exhibit.roll and cards)
    box = (width + 2 * GAP, GAP, side, ui.height - 2 * GAP)
    ui.panel("exhibit", box, shown, partial(paint_exhibit, lesson))
    bar = (key, screen.frame.round)
    ui.panel("bar", (GAP, GAP, width, BAR), bar, partial(_paint_bar, lesson), solid=False)


def _paint_bar(lesson: "Lesson", canvas: Canvas) -> None:
    canvas.backing()
    commands, right = lesson.commands(), canvas.width - 4
    tools = [
        ("c", "log", "This rule in the Codex (C)"),
        ("k", "edit", "Show or hide the knobs (K)"),
        ("g", "camera", "Save this demonstration as a GIF (G)"),
    ]
    if not lesson.bare:
        left = right - 4 * 38 - 84
        for index, (key, icon, tip) in enumerate(tools):
            box, chosen = (left + index * 38, 4, 34, 28), key == "k" and lesson.knobs_out
            button(canvas, f"tool:{key}", box, "", commands[key], icon=icon, chosen=chosen, tip=tip)
        type_button(canvas, lesson.app, (right - 122, 4, 34, 28))
        canvas.spots[-1].press = commands["l"]
        button(canvas, "back", (right - 84, 4, 84, 28), "Back", lesson.back, key="Esc", size=12)
        right = left
    right -= canvas.text(f"Round {lesson.screen.frame.round}", right - 10, 18, 13, align="right")
    used = canvas.text(lesson.rehearsal.demo.script.title, 12, 18, 16, bold=True, room=right - 34)
    if canvas.measure(book := lesson.screen.book.title, 12) < right - used - 44:
        canvas.text(book, used + 24, 19, 12, MUTED)


def _paint_caption(lesson: "Lesson", canvas: Canvas) -> None:
    rehearsal, room = lesson.rehearsal, canvas.width - 36
    foot = canvas.height - (14 if lesson.bare else 44)
    paint_caption(canvas, rehearsal.rule, rehearsal.step.say, foot, dimmed=rehearsal.departed)
    if lesson.bare:
        _paint_progress(lesson, canvas, 18, canvas.height - 9, room)
        return
    y, commands, last = canvas.height - 40, lesson.commands(), lesson.at + 1 == len(lesson.places)
    box, label = (canvas.width - 122, y, 112, 32), "Finish" if last else "Next"
    button(canvas, "next", box, label, commands["right"], key="→", primary=True)
    back = commands["left"] if lesson.at else None
    button(canvas, "previous", (10, y, 40, 32), "", back, icon="left", tip="The step before (←)")
    label, lit = ("Reset", True) if rehearsal.departed else ("Again", False)
    tip = "Play this step again, as its caption tells it"
    button(canvas, "again", (54, y, 92, 32), label, lesson.again, key="A", chosen=lit, tip=tip)
    count, right = f"{lesson.at + 1} / {len(lesson.places)}", canvas.width - 134
    right -= canvas.text(count, right, y + 16, 12, MUTED, align="right") + 10
    _paint_progress(lesson, canvas, 160, y + 16, right - 160)


def _paint_progress(lesson: "Lesson", canvas: Canvas, x: float, y: float, width: float) -> None:
    """A dash for each step, and a wider gap between scenes."""
    gap = min(5, width / 4 / len(lesson.scenes))
    pitch = (width - gap * (len(lesson.scenes) - 1)) / len(lesson.places)
    for _, places in groupby(enumerate(lesson.places), key=lambda place: place[1][0]):
        for at, (name, index) in places:
            id, tall = f"place:{at}", 8 if at == lesson.at else 4
            colour = ACCENT if at == lesson.at else mix(SPACE, ACCENT, 0.55)
            colour = TEXT if id in canvas.lit else colour if at <= lesson.at else EDGE
            canvas.box((x, y - tall / 2, pitch - min(3, pitch / 6), tall), colour, radius=1.5)
            spot, script = canvas.spot(id, (x, y - 12, pitch, 24)), script_of(lesson.book, name)
            spot.press, spot.focusable = partial(lesson.go, at), False
            spot.tip = note(script.step[index].say, script.title)
            x += pitch
        x += gap


def _paint_knobs(lesson: "Lesson", rows: int, canvas: Canvas) -> None:
    canvas.backing()
    knobs, settings = lesson.rehearsal.knobs, lesson.rehearsal.settings
    across = math.ceil(len(knobs) / rows)
    pitch = min(220, (canvas.width - 12) / across)
    for index, knob in enumerate(knobs):
        x, y = 8 + index % across * pitch, index // across * KNOB[1]
        label, box, turn = knob.label, (x, y, pitch - 5, KNOB[1]), partial(lesson.turn, knob)
        choice = settings.get(label, knob.scripted)
        paint_knob(canvas, f"knob:{label}", box, label, choice, turn, turned=label in settings)
