"""Gauges, badges and the card that describes one ship or body."""

import math
from collections.abc import Sequence
from functools import partial

import pygame

from components.sheet import Blip, Gauge, Sheet, Status
from game.art.bodies import BODY_LOOKS, body_portrait
from game.art.hulls import HULL_LOOKS, hull_portrait
from game.art.icons import icon
from game.battle.overlays import range_note
from game.battle.screen import Screen
from game.theme import FAINT, MUTED, PANEL, TEXT, TONES, Colour, mix
from game.ui.canvas import Canvas, Tip
from game.ui.interface import Interface
from game.ui.widgets import PAD, bar, note, pips
from systems.data import rule
from systems.rulebook import Rulebook

MOST_PIPS = 6
GAUGE = 17
BADGE = 20


def portrait(
    canvas: Canvas, look: str, livery: str, size: tuple[float, float], damage: float = 0.0
) -> pygame.Surface:
    width, height = canvas.px(size[0]), canvas.px(size[1])
    if look in HULL_LOOKS:
        return hull_portrait(look, livery, (width, height), round(damage * 4) / 4)
    return body_portrait(look, height) if look in BODY_LOOKS else icon("hidden", height // 2, MUTED)


def rule_tip(id: str) -> Tip:
    return note(rule(id).text, rule(id).title, id)


def bands_tip(book: Rulebook) -> Tip:
    lines = (f"{band.name}, to {band.radius:,.0f}: {band.note}" for band in book.bands)
    return note("\n".join(lines), "Range bands", f"{book.id}:bands")


def paint_gauge(
    canvas: Canvas,
    gauge: Gauge,
    x: float,
    y: float,
    width: float,
    colour: Colour,
    *,
    named: bool = False,
) -> None:
    colour = colour if gauge.tone == "plain" else TONES[gauge.tone]
    canvas.icon(gauge.icon, x + 6, y, 12, colour)
    if gauge.rule:
        # Two cards can be on show at once, and differ in width.
        spot = canvas.spot(f"gauge:{gauge.label}:{width:.0f}", (x, y - GAUGE / 2, width, GAUGE))
        spot.tip = rule_tip(gauge.rule)
    left = x + 17
    if named:
        # Few pips leave room for a long name.
        spare = width - 50 - 11 * gauge.maximum if gauge.maximum <= MOST_PIPS else 0
        room = max(68, min(spare, canvas.measure(gauge.label, 11) + 2))
        canvas.label(gauge.label, left, y, room, 11, MUTED)
        left += room + 2
    figure = f"{gauge.value}/{gauge.maximum}" if gauge.maximum < 1000 else f"{gauge.value:,}"
    canvas.text(figure, x + width, y, 11, align="right", room=48)
    if 0 < gauge.maximum <= MOST_PIPS:
        pips(canvas, left, y, [colour if i < gauge.value else None for i in range(gauge.maximum)])
    else:
        top = max(1, gauge.maximum)
        marks = [mark / top for mark in gauge.marks]
        bar(canvas, (left, y - 2.5, x + width - left - 52, 5), gauge.value / top, colour, marks)


def flow(canvas: Canvas, widths: Sequence[float], room: float) -> list[tuple[float, int]]:
    """The x and row of each of some badges, laid out in rows."""
    places, x, row = [], 0.0, 0
    for width in widths:
        if x and x + width > room:
            x, row = 0.0, row + 1
        places.append((x, row))
        x += width + 4
    return places


def paint_badges(
    canvas: Canvas, id: str, statuses: Sequence[Status], x: float, top: float, room: float
) -> float:
    widths = [min(room, canvas.measure(status.label, 10.5, bold=True) + 25) for status in statuses]
    places = flow(canvas, widths, room)
    for index, (status, width, (left, row)) in enumerate(
        zip(statuses, widths, places, strict=True)
    ):
        colour, box = TONES[status.tone], (x + left, top + row * BADGE, width, BADGE - 3)
        canvas.box(box, mix(PANEL, colour, 0.18), radius=4)
        canvas.icon(status.icon, box[0] + 10, box[1] + 8.5, 11, colour)
        canvas.text(
            status.label, box[0] + 19, box[1] + 8.5, 10.5, colour, bold=True, room=width - 21
        )
        canvas.spot(f"{id}:{index}", box).tip = rule_tip(status.rule)
    return top + BADGE * (places[-1][1] + 1 if places else 0)


def paint_details(canvas: Canvas, sheet: Sheet, top: float) -> float:
    """The stat block, and the diagram of posts or compartments."""
    room = canvas.width - 2 * PAD
    for label, value in sheet.stats:
        used = canvas.text(label, PAD, top + 8, 11.5, MUTED, room=room / 2)
        top = (
            canvas.paragraph(
                value, canvas.width - PAD, top, room - used - 12, 11.5, align="right", most=3
            )
            + 1
        )
    widths = [min(room, canvas.measure(part.label, 10) + 10) for part in sheet.parts]
    places = flow(canvas, widths, room)
    for part, width, (left, row) in zip(sheet.parts, widths, places, strict=True):
        colour, box = TONES[part.tone], (PAD + left, top + 5 + row * 18, width, 15)
        canvas.box(box, mix(PANEL, colour, 0.12), mix(PANEL, colour, 0.6), 2, 0.8)
        canvas.text(part.label, box[0] + 5, box[1] + 7.5, 10, colour, room=width - 8)
        if part.tone == "bad":
            canvas.rule(box[0] + 3, box[1] + 7.5, width - 6, colour)
    return top + (18 * (places[-1][1] + 1) + 5 if places else 0)


def paint_card(
    canvas: Canvas, screen: Screen, blip: Blip, footer: str = "", *, whole: bool = False
) -> float:
    identity, sheet, room = blip.identity, blip.sheet, canvas.width - 2 * PAD
    colour = screen.theatre.colour(identity.side)
    canvas.cites = identity.look if identity.kind == "ship" else ""
    livery = screen.theatre.livery(identity.side)
    canvas.image(
        portrait(canvas, identity.look, livery, (66, 42), 1 - sheet.fitness), canvas.width - 42, 27
    )
    canvas.text(
        identity.name,
        PAD,
        18,
        15 if len(identity.name) < 20 else 13,
        colour,
        bold=True,
        room=room - 60,
    )
    canvas.label(blip.fate.capitalize() or sheet.caption, PAD, 38, room - 68, 11.5, MUTED)
    top = 51.0
    for gauge in sheet.gauges[: None if whole else 4]:
        paint_gauge(canvas, gauge, PAD, top + 8, room, colour, named=True)
        top += GAUGE
    top = paint_badges(canvas, "badge", sheet.statuses[: None if whole else 6], PAD, top + 3, room)
    if whole:
        top = paint_details(canvas, sheet, top + 2)
    if footer:
        canvas.rule(PAD, top + 3, room)
        foot = canvas.paragraph(footer, PAD, top + 8, room, 11.5, TEXT, most=3)
        canvas.spot("bands", (PAD, top + 4, room, foot - top)).tip = bands_tip(screen.book)
        top = foot
    return top + 8


def card_tip(screen: Screen, blip: Blip) -> Tip:
    return lambda canvas: paint_card(canvas, screen, blip, whole=True)


def draw_card(ui: Interface, screen: Screen, x: float, y: float, width: float) -> float:
    """The card of whatever is pointed at, or else of the target. Returns where it ends."""
    actors = screen.theatre.actors
    wanted = (screen.hovered, screen.inspected, screen.target)
    actor = next((actors[e] for e in wanted if e in actors and e != screen.ship), None)
    if actor is None:
        return y
    ship, blip, footer = actors.get(screen.ship or 0), actor.blip, ""
    if ship:
        a, b = ship.blip.motion, blip.motion
        away = math.hypot(a.x - b.x, a.y - b.y)
        footer = f"{range_note(ship, actor, screen.book.bands)}\n{away:.0f} away"
        if screen.book.free_flight:
            footer += f", relative speed {math.hypot(a.vx - b.vx, a.vy - b.vy):.0f}"
    key = (blip.identity, blip.sheet, blip.fate, footer)
    height = ui.panel("card", (x, y, width, 330), key, partial(_paint_panel, screen, blip, footer))
    return y + height + 8


def _paint_panel(screen: Screen, blip: Blip, footer: str, canvas: Canvas) -> None:
    whole = canvas.spot("card", (0, 0, canvas.width, 50))
    whole.tip = card_tip(screen, blip)
    canvas.back_to(paint_card(canvas, screen, blip, footer), mix(FAINT, PANEL, 0.5))
