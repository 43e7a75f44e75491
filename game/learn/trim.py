"""The fittings that the teaching screens share: large type, badges and links to rules."""

from collections.abc import Sequence
from functools import partial

from game import routes
from game.app import App
from game.hud.cards import flow
from game.learn.entries import BASES
from game.scenes.menu import page
from game.theme import GOOD, LIVERIES, PANEL, WARN, mix
from game.ui.canvas import Box, Canvas, Spot, Tip
from game.ui.interface import Interface
from game.ui.paint import rounded_box
from game.ui.widgets import button, note
from systems.data import rule

LARGE = (896, 504)
"""In large type, the window holds only this many layout units."""
MARKS = {"printed": ("check", GOOD), "ruling": ("flag", WARN), "house": ("edit", LIVERIES["ivory"])}


def size_type(app: App, ui: Interface) -> None:
    """Call before laying anything out."""
    if app.settings.large_type:
        ui.scale = min(ui.surface.width / LARGE[0], ui.surface.height / LARGE[1])
        ui.width, ui.height = ui.surface.width / ui.scale, ui.surface.height / ui.scale


def solid_page(canvas: Canvas, title: str, back: object, subtitle: str = "") -> None:
    """A page through which the text of the screen beneath does not show."""
    page(canvas, title, back, subtitle)
    heading = canvas.surface
    canvas.surface = rounded_box(heading.size, PANEL, None, canvas.px(12), 1)
    canvas.surface.blit(heading)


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


def rule_tip(id: str) -> Tip:
    return note(rule(id).text, rule(id).title, id)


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
