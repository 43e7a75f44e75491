"""The game master's row of tools, and the line of advice above it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game.theme import ACCENT, FAINT, MUTED, SPACE, TEXT
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import note, plate

HEIGHT = 56
PITCH = 76
BREAK = 10
ADVICE = 26
_KEY_LABELS = {"return": "Enter", "delete": "Del"}


class Implement(NamedTuple):
    key: str
    icon: str
    label: str
    tip: str
    press: Callable[[], object] | None
    chosen: bool = False


def draw_toolbar(
    ui: Interface, groups: Sequence[Sequence[Implement]], middle: float, foot: float, advice: str
) -> None:
    width = PITCH * sum(map(len, groups)) + BREAK * (len(groups) - 1) + 6
    key = [tool._replace(press=tool.press and int) for group in groups for tool in group]
    box = (middle - width / 2, foot - HEIGHT, width, HEIGHT)
    ui.panel("table tools", box, key, partial(_paint, groups))
    if advice:
        box = (middle - width / 2, foot - HEIGHT - ADVICE - 4, width, ADVICE)
        ui.panel("table advice", box, advice, partial(_paint_advice, advice), solid=False)


def _paint(groups: Sequence[Sequence[Implement]], canvas: Canvas) -> None:
    canvas.backing()
    x = 5.0
    for group in groups:
        for tool in group:
            box, middle = (x, 5, PITCH - 4, HEIGHT - 10), x + PITCH / 2 - 2
            spot = plate(canvas, f"table:{tool.label.lower()}", box, chosen=tool.chosen)
            spot.press, spot.tip, spot.focusable = tool.press, note(tool.tip, tool.label), False
            ink = FAINT if tool.press is None else ACCENT if tool.chosen else TEXT
            canvas.text(_KEY_LABELS.get(tool.key, tool.key.upper()), x + 5, 14, 8.5, MUTED)
            canvas.icon(tool.icon, middle + 3, 21, 18, ink)
            canvas.text(tool.label, middle, 41, 11, ink, bold=True, align="centre", room=PITCH - 10)
            x += PITCH
        x += BREAK


def _paint_advice(advice: str, canvas: Canvas) -> None:
    middle, width = canvas.width / 2, min(canvas.width, canvas.measure(advice, 12.5) + 28)
    canvas.box((middle - width / 2, 0, width, ADVICE), (*SPACE, 225), ACCENT, ADVICE / 2)
    canvas.text(advice, middle, ADVICE / 2, 12.5, align="centre", room=width - 20)
