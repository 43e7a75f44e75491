"""The game master's row of tools, and the line of advice above it."""

from collections.abc import Callable, Mapping, Sequence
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
    press: Callable[[], object] | None = None
    chosen: bool = False


IMPLEMENTS = (
    Implement("f3", "plus", "Ship", "Place a ship for {side}. K changes sides."),
    Implement("f4", "meteor", "Hazard", "Place a rock, a cloud or the like."),
    Implement("f6", "target", "Select", "The next thing on the map."),
    Implement("f7", "edit", "Edit", "Change the name, design or numbers of {piece}."),
    Implement("f8", "fly-to", "Move", "Pick up {piece}. Dragging does too."),
    Implement("delete", "trash", "Remove", "Take {piece} off the table."),
    Implement("z", "undo", "Undo", "Go back to before the last edit, roll or run of time."),
    Implement("f9", "computer", "Computer", "Hand {side} to the computer, or take them back."),
    Implement("f10", "step-forward", "Round", "Run to the end of this round."),
    Implement("return", "dice", "Next roll", "Stop before each roll, to type in real dice."),
)
BREAK_AFTER = ("Hazard", "Undo")
SPARE = BREAK * len(BREAK_AFTER) + 6
WIDTH = PITCH * len(IMPLEMENTS) + SPARE


def implements(
    presses: Mapping[str, Callable[[], object]], lit: Sequence[str], **names: str
) -> list[Implement]:
    """The tools by label. One with no press is shown but unavailable."""
    return [
        tool._replace(
            tip=tool.tip.format(**names), press=presses.get(tool.label), chosen=tool.label in lit
        )
        for tool in IMPLEMENTS
    ]


def draw_toolbar(
    ui: Interface, tools: Sequence[Implement], span: tuple[float, float], foot: float, advice: str
) -> None:
    middle, width = sum(span) / 2, min(WIDTH, span[1] - span[0])
    key = [(tool.tip, tool.press is None, tool.chosen) for tool in tools]
    box = (middle - width / 2, foot - HEIGHT, width, HEIGHT)
    ui.panel("table tools", box, key, partial(_paint, tools))
    if advice:
        box = (middle - width / 2, foot - HEIGHT - ADVICE - 4, width, ADVICE)
        ui.panel("table advice", box, advice, partial(_paint_advice, advice), solid=False)


def _paint(tools: Sequence[Implement], canvas: Canvas) -> None:
    canvas.backing()
    x, pitch = 5.0, (canvas.width - SPARE) / len(tools)
    for tool in tools:
        box, middle = (x, 5, pitch - 4, HEIGHT - 10), x + pitch / 2 - 2
        spot = plate(canvas, f"table:{tool.label.lower()}", box, chosen=tool.chosen)
        spot.press, spot.tip, spot.focusable = tool.press, note(tool.tip, tool.label), False
        ink = FAINT if tool.press is None else ACCENT if tool.chosen else TEXT
        canvas.text(_KEY_LABELS.get(tool.key, tool.key.upper()), x + 5, 14, 8.5, MUTED)
        canvas.icon(tool.icon, middle + 3, 21, 18, ink)
        canvas.text(tool.label, middle, 41, 11, ink, bold=True, align="centre", room=pitch - 8)
        x += pitch + BREAK * (tool.label in BREAK_AFTER)


def _paint_advice(advice: str, canvas: Canvas) -> None:
    middle, width = canvas.width / 2, min(canvas.width, canvas.measure(advice, 12.5) + 28)
    canvas.box((middle - width / 2, 0, width, ADVICE), (*SPACE, 225), ACCENT, ADVICE / 2)
    canvas.text(advice, middle, ADVICE / 2, 12.5, align="centre", room=width - 20)
