"""The fittings that the teaching screens share: captions, knobs, badges and links to rules."""

from collections.abc import Callable, Sequence
from functools import partial

from game import routes
from game.app import App
from game.hud.cards import flow, rule_tip
from game.learn.entries import BASES
from game.theme import ACCENT, FAINT, GOOD, LIVERIES, MUTED, PANEL, TEXT, WARN, mix
from game.ui.canvas import LEADING, Box, Canvas, Spot
from game.ui.widgets import button, stepper
from systems.data import rule

SAY_SIZES = range(21, 12, -1)
MARKS = {"printed": ("check", GOOD), "ruling": ("flag", WARN), "house": ("edit", LIVERIES["ivory"])}

Turn = Callable[[int], object]


def toggle_type(app: App) -> None:
    app.change_setting("large_type", not app.settings.large_type)


def type_button(canvas: Canvas, app: App, box: Box, label: str = "Aa") -> None:
    press, large = partial(toggle_type, app), app.settings.large_type
    tip = "Large type, for reading across a room"
    button(canvas, "large type", box, label, press, chosen=large, size=13, tip=tip)


def badge(canvas: Canvas, basis: str, x: float, y: float) -> float:
    """Printed, ruling or house value. Returns its width."""
    (icon, colour), label = MARKS[basis], BASES[basis]
    width = canvas.measure(label, 11, bold=True) + 30
    canvas.box((x, y - 10, width, 20), mix(PANEL, colour, 0.18), radius=10)
    canvas.icon(icon, x + 13, y, 11, colour)
    canvas.text(label, x + 22, y, 11, colour, bold=True)
    return width


def paint_caption(canvas: Canvas, id: str, say: str, foot: float, *, dimmed: bool) -> None:
    """A step's rule, if it has one, and its words as large as will fit above `foot`."""
    canvas.backing()
    room, top = canvas.width - 36, 14.0
    if id:
        used = canvas.text(rule(id).title, 18, 22, 15, ACCENT, bold=True, room=room / 2)
        badge(canvas, rule(id).basis, used + 28, 22)
        top = 37
    fitting = (s for s in SAY_SIZES if top + len(canvas.lines(say, room, s)) * s * LEADING <= foot)
    canvas.paragraph(say, 18, top, room, next(fitting, 12), FAINT if dimmed else TEXT)


def paint_knob(
    canvas: Canvas, id: str, box: Box, label: str, value: str, turn: Turn, *, turned: bool
) -> None:
    x, y, width, height = box
    ink = ACCENT if turned else MUTED
    canvas.text(label, x + 3, y + 11, 10.5, ink, bold=True, room=width - 5)
    stepper(canvas, id, (x, y + height - 26, width, 26), value, turn, 12)


def link(spot: Spot, app: App, id: str) -> None:
    spot.press, spot.tip = partial(routes.codex, app, id), rule_tip(id)


def rule_chips(
    canvas: Canvas, app: App, rules: Sequence[str], x: float, top: float, room: float
) -> float:
    widths = [min(room, canvas.measure(rule(id).title, 12, bold=True) + 22) for id in rules]
    places = flow(canvas, widths, room)
    for id, width, (left, row) in zip(rules, widths, places, strict=True):
        box = (x + left, top + row * 30, width, 26)
        link(button(canvas, f"rule:{id}", box, rule(id).title, lambda: None, size=12), app, id)
    return top + 30 * (places[-1][1] + 1 if places else 0)
