"""The settings page."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import astuple

from game.scenes.help import Help
from game.scenes.menu import MARGIN, Menu, page
from game.theme import BAD, GOOD, MUTED, WARN
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, heading, segments, slider

SIZE = (1060, 560)
COLUMN = (SIZE[0] - 2 * MARGIN - 40) / 2
SWITCH = [(False, "Off"), (True, "On")]
SCALES = [(0.0, "Auto"), *((scale, f"{scale:.0%}") for scale in (0.75, 1.0, 1.25, 1.5, 2.0))]
PACES = [(0.5, "Half"), (0.75, "Short"), (1.0, "Normal"), (1.5, "Long"), (2.0, "Double")]
PALETTES = [("standard", "Standard"), ("red-green", "Red–green"), ("blue-yellow", "Blue–yellow")]

Row = tuple[str, str, Sequence[tuple[object, str]]]
"""A setting, its label, and its choices, or none for a slider."""

GROUPS: tuple[dict[str, list[Row]], ...] = (
    {
        "Picture": [
            ("fullscreen", "Fullscreen", SWITCH),
            ("interface", "Interface scale", SCALES),
            ("palette", "Colour-blind palette", PALETTES),
            ("reduced_motion", "Reduced motion", SWITCH),
            ("reduced_flashing", "Reduced flashing", SWITCH),
        ],
        "Sound": [("effects", "Effects", ()), ("music", "Music", ())],
    },
    {
        "Play": [
            ("pace", "Round length", PACES),
            ("pause_on_moments", "Pause at big moments", SWITCH),
            ("pause_each_round", "Pause every round", SWITCH),
            ("hints", "Hints", SWITCH),
            ("large_type", "Large type, for a projector", SWITCH),
        ]
    },
)


class Preferences(Menu):
    overlay = True

    def draw(self, ui: Interface) -> None:
        ui.panel("settings", ui.centred(*SIZE), astuple(self.app.settings), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        app = self.app
        page(canvas, "Settings", self.back)
        for column, groups in enumerate(GROUPS):
            x, y = MARGIN + column * (COLUMN + 40), 86.0
            for title, rows in groups.items():
                heading(canvas, title, x, y)
                y += 16
                for name, label, choices in rows:
                    box, value = (x + 160, y, COLUMN - 160, 34), getattr(app.settings, name)
                    canvas.text(label, x, y + 17, 14, room=152)
                    if choices:
                        segments(
                            canvas, name, box, choices, value, partial(app.change_setting, name), 12
                        )
                    else:
                        slider(canvas, name, box, value, partial(app.change_setting, name))
                    y += 46
                y += 26
        button(
            canvas,
            "keys",
            (x, y - 20, COLUMN, 38),
            "Controls and keys",
            lambda: app.push(Help(app)),
            icon="edit",
        )
        for index, (icon, word, colour) in enumerate(
            (("check", "hit", GOOD), ("cross", "miss", BAD), ("star", "critical", WARN))
        ):
            canvas.icon(icon, MARGIN + 10 + index * 80, SIZE[1] - 36, 16, colour)
            canvas.text(word, MARGIN + 24 + index * 80, SIZE[1] - 36, 14, colour, bold=True)
        if app.settings.interface * app.ui.density > app.ui.scale + 0.01:
            fits = f"This window has room for a scale of {app.ui.scale / app.ui.density:.0%}."
            canvas.text(fits, SIZE[0] - MARGIN, SIZE[1] - 36, 13, MUTED, align="right")
