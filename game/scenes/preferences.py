"""The settings page."""

from functools import partial

from msgspec.structs import astuple

from game.scenes.menu import MARGIN, Menu, page
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import segments, slider

SIZE = (620, 470)
VOLUMES = {"effects": "Sound effects", "music": "Music"}
SWITCHES = {
    "fullscreen": "Fullscreen",
    "pause_on_moments": "Pause at big moments",
    "pause_each_round": "Pause as each round opens",
    "hints": "Hints",
    "shake": "Camera shake",
}
SCALES = [(0.75, "Small"), (1.0, "Normal"), (1.25, "Large")]


class Preferences(Menu):
    overlay = True

    def draw(self, ui: Interface) -> None:
        ui.panel("settings", ui.centred(*SIZE), astuple(self.app.settings), self._paint)

    def _paint(self, canvas: Canvas) -> None:
        page(canvas, "Settings", self.back)
        rows = VOLUMES | {"interface": "Interface size"} | SWITCHES
        for index, (name, label) in enumerate(rows.items()):
            box = (SIZE[0] - MARGIN - 270, 82 + index * 46, 270, 32)
            value, change = getattr(self.app.settings, name), partial(self.app.change_setting, name)
            canvas.text(label, MARGIN, box[1] + 16, 15)
            if name in VOLUMES:
                slider(canvas, name, box, value, change)
            elif name in SWITCHES:
                segments(canvas, name, box, [(False, "Off"), (True, "On")], value, change)
            else:
                segments(canvas, name, box, SCALES, value, change)
