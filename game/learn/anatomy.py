"""One roll laid open: its faces, every modifier, the target, and the odds or the table."""

from typing import NamedTuple

from components.rolls import Amount, Contest, Lookup, Outcome, Roll
from game.app import App
from game.hud.chart import Tally, charted, inking_of, paint_chart, spread_of
from game.hud.rolls import paint_faces, paint_table
from game.learn.ledger import Column, Line, columns_of
from game.learn.trim import link
from game.narrate import verdict
from game.theme import ACCENT, BAD, EDGE, GOOD, MUTED, PANEL, RAISED, WARN, mix
from game.ui.canvas import Box, Canvas
from game.ui.widgets import heading
from systems import odds
from systems.data import rule
from systems.notation import NotationError

GUTTER = 18
LEAST_CHART = 78
CHART_SHARE = 0.3


class Anatomy(NamedTuple):
    roll: Roll
    outcome: Outcome | None = None
    lit: str = ""
    """The rule whose line stands out."""
    tumble: float = 0.0
    tally: Tally | None = None


def paint_anatomy(canvas: Canvas, app: App, box: Box, shown: Anatomy) -> float:
    """It tightens to fit the box, and returns where it ends."""
    (x, top, width, height), roll = box, shown.roll
    foot, outcome = top + height, None if shown.tumble else shown.outcome
    columns, roomy = columns_of(roll, outcome), height > 400
    needs = [max(_need(canvas, line) for line in (*one.lines, one.foot)) for one in columns]
    widths = [(width - GUTTER * (len(columns) - 1)) * need / sum(needs) for need in needs]
    lefts = (x, x + widths[0] + GUTTER)
    tray = 66 if roomy else 40
    for index, column in enumerate(columns_of(roll, shown.outcome)):
        room = widths[index] if isinstance(roll, Contest) else width
        if column.faces:
            tone = "good" if column.pool else "plain"
            paint_faces(canvas, (lefts[index], top, room, tray), column.faces, tone, shown.tumble)
    if not shown.outcome:
        canvas.box((x, top + 2, width, tray - 4), mix(PANEL, RAISED, 0.5), radius=8)
        canvas.text("Not yet thrown", x + width / 2, top + tray / 2, 13, MUTED, align="centre")
    top += tray + 6
    lines = max(len(column.lines) for column in columns)
    below = min(len(roll.rows), 7) * 15 + 10 if isinstance(roll, Lookup) else LEAST_CHART
    pitch = min(27 if height > 600 else 23, max(13, (foot - top - 58 - below) / lines))
    for index, column in enumerate(columns):
        place = (lefts[index], top, widths[index], lines * pitch)
        _paint_column(canvas, app, index, place, column, pitch, shown.lit)
    top += lines * pitch + 32
    _paint_verdict(canvas, x, top + 12, width, shown, outcome)
    box = (x, top + 26, width, foot - top - 26)
    if isinstance(roll, Lookup):
        return paint_table(canvas, box, roll, outcome, shown.tally)
    if box[3] > 44:
        mark = charted(roll, outcome) if outcome and not shown.tally else None
        try:
            spread, box = spread_of(roll), (*box[:3], min(box[3], max(190, height * CHART_SHARE)))
        except NotationError as error:
            return canvas.paragraph(f"No chart: {error}.", x, box[1], width, 12, MUTED)
        paint_chart(canvas, "bar", box, spread, inking_of(roll), mark=mark, tally=shown.tally)
        if isinstance(roll, Contest):
            canvas.text("margin", x + width, box[1] + 18, 11, MUTED, align="right")
    return box[1] + box[3]


def _need(canvas: Canvas, line: Line) -> float:
    """A line's width, taken so that it stays the same when the dice land."""
    return max(90, canvas.measure(line.label, 14) + max(44, canvas.measure(line.figure, 14, True)))


def _paint_column(
    canvas: Canvas, app: App, number: int, box: Box, column: Column, pitch: float, lit: str
) -> None:
    x, top, width, height = box
    size = min(pitch * 0.72, 14 if pitch < 25 or width < 180 else 16)
    for index, line in enumerate(column.lines):
        id, place = f"term:{number}:{index}", (x - 5, top + index * pitch, width + 10, pitch)
        taught, middle = bool(lit) and line.rule == lit, place[1] + pitch / 2
        if taught or id in canvas.lit:
            canvas.box(place, mix(PANEL, ACCENT, 0.16) if taught else RAISED, ACCENT, 4, 0.8)
        right = x + width
        cramped = _need(canvas, line) * size / 14 > width * 1.1
        figure = line.figure.replace("advantage", "adv.") if cramped else line.figure
        used = canvas.text(figure, right, middle, size, line.colour, bold=True, align="right")
        colour = ACCENT if taught else MUTED if line.rule else line.colour
        room = width - used - 6
        fitted = max(9.5, min(size, size * room / max(1, canvas.measure(line.label, size))))
        canvas.text(line.label, x, middle, fitted, colour, room=room)
        if line.rule:
            link(canvas.spot(id, place), app, line.rule)
    top += height + 3
    canvas.rule(x, top, width, EDGE)
    used = canvas.text(column.foot.figure, x + width, top + 15, 19, bold=True, align="right")
    canvas.text(column.foot.label, x, top + 15, 14, bold=True, room=width - used - 6)


def _paint_verdict(
    canvas: Canvas, x: float, y: float, width: float, shown: Anatomy, outcome: Outcome | None
) -> None:
    roll = shown.roll
    if shown.tally:
        canvas.text(shown.tally.summary(), x, y, 13.5, ACCENT, bold=True, room=width)
        return
    if isinstance(roll, Lookup):
        heading(canvas, "The table", x, y)
        return
    if isinstance(roll, Amount):
        chance = f"{odds.mean(roll):,.1f} on average"
    else:
        chance = f"{odds.percent(odds.chance(roll))} chance"
        if outcome is None:
            chance += f": {rule(roll.rule).success}"
        elif not outcome.success:
            # Beside "Miss", a bare figure would read as the chance of missing.
            chance = chance.replace("chance", "to succeed")
        elif canvas.measure(f"{verdict(roll, outcome)} {chance} beforehand", 16, True) < width:
            chance += " beforehand"
    right = x + width
    used = canvas.text(chance, right, y, 14, ACCENT, bold=True, align="right", room=width)
    if outcome and (word := verdict(roll, outcome)):
        colour = WARN if outcome.critical else GOOD if outcome.success else BAD
        canvas.icon("check" if outcome.success else "cross", x + 7, y, 14, colour)
        canvas.text(word.capitalize(), x + 20, y, 15, colour, bold=True, room=width - used - 28)
