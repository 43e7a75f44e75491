"""The fleet's cards, down the left of the battle screen."""

import math
from functools import partial

from components.sheet import Approach, Blip, Loss
from game.battle.screen import Screen
from game.hud.cards import GAUGE, card_tip, paint_badges, paint_gauge, portrait
from game.theme import ACCENT, EDGE, FAINT, GOOD, MUTED, TEXT, TONES
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import bar, keycap

ROW = 46
SLIM_ROW = 24
OPEN_ROW = 190
"""Room kept for the selected ship, whose card is open."""


def draw_fleet(ui: Interface, screen: Screen, box: Box) -> None:
    x, y, width, room = box
    bottom, actors, fleet = y + room, screen.theatre.actors, screen.fleet()
    lost = [
        loss
        for loss in screen.frame.losses
        if loss.identity.kind == "ship" and screen.side in ("", loss.identity.side)
    ]
    row = ROW if OPEN_ROW + (len(fleet) - 1) * (ROW + 4) <= room else SLIM_ROW
    most = 1 + max(0, int((room - OPEN_ROW) // (row + 4)))
    at = fleet.index(screen.ship) if screen.ship in fleet else 0
    first = max(0, min(at - most // 2, len(fleet) - most))
    for index, ship in list(enumerate(fleet))[first : first + most]:
        blip = actors[ship].blip
        orders = screen.bridge.orders(ship) if screen.bridge else None
        held = sum(one.cost for one in orders.waiting) if orders else 0
        state = (index, ship in screen.selected, bool(orders and orders.delegated), held)
        key = (blip.identity, blip.sheet, blip.points, state, screen)
        if ship == screen.ship:
            gaps = _gaps(screen, blip)
            paint = partial(_paint_open, screen, blip, state, gaps)
            y += ui.panel(f"ship:{ship}", (x, y, width, 300), (key, gaps), paint) + 4
        elif y + row <= bottom:
            y += (
                ui.panel(
                    f"ship:{ship}",
                    (x, y, width, row),
                    key,
                    partial(_paint_row, screen, blip, state),
                )
                + 4
            )
    for loss in lost:
        if y + SLIM_ROW <= bottom:
            y += (
                ui.panel(
                    f"lost:{loss.id}", (x, y, width, SLIM_ROW), loss, partial(_paint_loss, loss)
                )
                + 4
            )


State = tuple[int, bool, bool, int]


def _gaps(screen: Screen, blip: Blip) -> tuple[int, int] | None:
    approach = blip.sheet.approach
    other = screen.theatre.actors.get(approach.target) if approach else None
    if other is None:
        return None
    a, b = blip.motion, other.blip.motion
    return math.ceil(math.hypot(a.x - b.x, a.y - b.y)), math.ceil(
        math.hypot(a.vx - b.vx, a.vy - b.vy)
    )


def _paint_head(
    canvas: Canvas, screen: Screen, blip: Blip, state: State, left: float, y: float
) -> None:
    index, _, delegated, held = state
    right = canvas.width - 7
    if index < 9:
        right -= keycap(canvas, str(index + 1), right, y) + 5
    if delegated:
        canvas.icon("computer", right - 7, y, 13, MUTED)
        right -= 18
    elif blip.points:
        right -= (
            canvas.text(str(blip.points[0] - held), right, y, 12, ACCENT, bold=True, align="right")
            + 2
        )
        canvas.icon("points", right - 5, y, 10, ACCENT)
        right -= 14
    colour = screen.theatre.colour(blip.identity.side)
    canvas.text(blip.identity.name, left, y, 12.5, colour, bold=True, room=right - left)
    spot = canvas.spot(f"ship:{blip.id}", (0, 0, canvas.width, min(canvas.height, ROW)))
    spot.press, spot.tip, spot.focusable = (
        partial(screen.select, [blip.id]),
        card_tip(screen, blip),
        False,
    )
    spot.wheel = partial(_step, screen)
    if bridge := screen.bridge:
        spot.other = lambda: bridge.delegate([blip.id])


def _step(screen: Screen, way: int) -> None:
    if fleet := screen.fleet():
        at = fleet.index(screen.ship) if screen.ship in fleet else 0
        screen.select([fleet[(at + way) % len(fleet)]])


def _paint_portrait(canvas: Canvas, screen: Screen, blip: Blip) -> None:
    livery = screen.theatre.livery(blip.identity.side)
    canvas.image(
        portrait(canvas, blip.identity.look, livery, (44, 34), 1 - blip.sheet.fitness), 27, 23
    )


def _paint_row(screen: Screen, blip: Blip, state: State, canvas: Canvas) -> None:
    canvas.backing(ACCENT if state[1] else TEXT if f"ship:{blip.id}" in canvas.lit else EDGE)
    slim, sheet = canvas.height < ROW, blip.sheet
    left = 8 if slim else 54
    _paint_head(canvas, screen, blip, state, left, 11 if slim else 14)
    statuses = () if slim else sheet.statuses[:3]
    for index, status in enumerate(statuses):
        canvas.icon(status.icon, canvas.width - 14 - 15 * index, 33, 12, TONES[status.tone])
    if not slim:
        _paint_portrait(canvas, screen, blip)
    for gauge in sheet.gauges[:1]:
        colour = (
            screen.theatre.colour(blip.identity.side)
            if gauge.tone == "plain"
            else TONES[gauge.tone]
        )
        box = (
            (left, 20, canvas.width - 16, 2)
            if slim
            else (left, 31, canvas.width - left - 10 - 16 * len(statuses), 5)
        )
        bar(canvas, box, gauge.value / max(1, gauge.maximum), colour)


def _paint_open(
    screen: Screen, blip: Blip, state: State, gaps: tuple[int, int] | None, canvas: Canvas
) -> None:
    sheet, room = blip.sheet, canvas.width - 18
    _paint_head(canvas, screen, blip, state, 54, 14)
    _paint_portrait(canvas, screen, blip)
    canvas.label(sheet.caption, 54, 33, canvas.width - 62, 11, MUTED)
    top = 45.0
    for gauge in sheet.gauges[:5]:
        paint_gauge(
            canvas, gauge, 9, top + 8, room, screen.theatre.colour(blip.identity.side), named=True
        )
        top += GAUGE
    top = paint_badges(canvas, "status", sheet.statuses[:6], 9, top + 3, room)
    if sheet.approach and gaps:
        top = _paint_approach(canvas, sheet.approach, gaps, top)
    canvas.back_to(top + 5, ACCENT)


def _paint_approach(canvas: Canvas, approach: Approach, gaps: tuple[int, int], top: float) -> float:
    """Each bar fills as its figure comes down to what is needed."""
    right = canvas.width - 9
    canvas.rule(9, top + 1, right - 9)
    canvas.text(approach.label, 9, top + 12, 11, TEXT, bold=True, room=right - 9)
    top += 20
    for label, now, needed in zip(
        ("Distance", "Speed"), gaps, (approach.distance, approach.speed), strict=True
    ):
        colour = GOOD if now <= needed else MUTED
        canvas.text(label, 9, top + 8, 11, MUTED)
        bar(canvas, (66, top + 5.5, right - 140, 5), min(1.0, needed / max(1, now)), colour)
        sign = "≤" if now <= needed else ">"
        canvas.text(
            f"{now} {sign} {needed:.0f}", right, top + 8, 11, colour, align="right", room=70
        )
        top += 16
    return top


def _paint_loss(loss: Loss, canvas: Canvas) -> None:
    canvas.backing()
    used = canvas.text(loss.fate, canvas.width - 8, 12, 11, MUTED, align="right", room=84)
    canvas.text(loss.identity.name, 8, 12, 11.5, FAINT, bold=True, room=canvas.width - used - 22)
