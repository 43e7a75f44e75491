"""The controls, on one page, where keys can also be changed."""

from functools import partial

import pygame

from game import keys
from game.app import App, Scene
from game.scenes.menu import MARGIN, page
from game.theme import ACCENT, MUTED, RAISED, TEXT
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, heading, keycap

SIZE = (1180, 640)
COLUMN = 372
MOUSE = (
    ("Click, or drag a box", "Select your ships. Shift adds to the selection."),
    ("Right-click an enemy", "Target it."),
    ("Right-click a friend or body", "Match its place and speed."),
    ("Right-click space", "Fly there, or pick which side of your mark to take."),
    ("Right-drag, or the Burn button", "Draw a burn, and watch the path bend."),
    ("Click an action", "Do it now, or when the pause ends."),
    ("Right-click an action", "Make it a standing order, done every round."),
    ("Wheel, or two fingers", "Zoom at the pointer."),
    ("Middle-drag, Alt-drag, minimap", "Move the view."),
    ("Hover over anything", "Its odds, modifiers or stat block."),
)
FIXED = (
    ("1–9", "Select a ship"),
    ("Arrows", "Move the view"),
    ("F1", "Look up the tooltip in the Codex"),
    ("F11", "Fullscreen"),
    ("Esc", "Menu, or back"),
)


class Help(Scene):
    overlay = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rebinding = ""

    def draw(self, ui: Interface) -> None:
        key = (self.rebinding, tuple(self.app.settings.keys.items()))
        ui.panel("help", ui.centred(*SIZE), key, self._paint)

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        key = keys.key_name(event).rpartition("+")[2] or "+"
        if self.rebinding:
            if keys.is_bindable(key):
                self.app.change_setting("keys", keys.rebound(self.rebinding, key))
            if keys.is_bindable(key) or key == "escape":
                self.rebinding = ""
            return True
        if keys.command_for(key) == "help":
            self.back()
        return keys.command_for(key) == "help"

    def _paint(self, canvas: Canvas) -> None:
        asked = f"Press a key for “{self.rebinding}”, or Esc to leave it" * bool(self.rebinding)
        page(canvas, "Controls", self.back, asked or "Choose any key to change it")
        heading(canvas, "Mouse and trackpad", MARGIN, 82)
        for index, (gesture, does) in enumerate(MOUSE):
            canvas.text(gesture, MARGIN, 108 + index * 51, 14, ACCENT, bold=True)
            canvas.text(does, MARGIN, 128 + index * 51, 13, MUTED)
        left = MARGIN + COLUMN
        heading(canvas, "Keyboard", left, 82)
        named = [name for name in keys.COMMANDS if name not in keys.ACTIONS]
        rows = -(-(len(named) + len(FIXED)) // 2)
        pitch = min(28, 390 / rows)
        places = [(left + i // rows * (COLUMN + 8), 96 + i % rows * pitch) for i in range(2 * rows)]
        for name, (x, y) in zip(named, places, strict=False):
            self._paint_key(canvas, name, (x, y, COLUMN, pitch - 2), x + 76)
            canvas.text(keys.COMMANDS[name].help, x + 86, y + pitch / 2 - 1, 12.5, room=COLUMN - 90)
        for (key, does), (x, y) in zip(FIXED, places[len(named) :], strict=False):
            keycap(canvas, key, x + 76, y + pitch / 2 - 1)
            canvas.text(does, x + 86, y + pitch / 2 - 1, 12.5, MUTED)
        heading(canvas, "Actions, from the left", left, 512)
        for index, name in enumerate(keys.ACTIONS):
            x = left + index * 50
            id, label = f"key:{name}", "?" if name == self.rebinding else keys.label_for(name)
            press = partial(setattr, self, "rebinding", name)
            button(
                canvas, id, (x, 524, 46, 32), label, press, chosen=name == self.rebinding, size=11
            )
        extras = "With Shift: make it a standing order. With Alt: list its choices and odds."
        canvas.text(extras, left, 574, 12.5, MUTED)
        reset = partial(self.app.change_setting, "keys", {}) if self.app.settings.keys else None
        button(
            canvas, "reset", (SIZE[0] - MARGIN - 150, 586, 150, 32), "Default keys", reset, size=13
        )

    def _paint_key(self, canvas: Canvas, name: str, box: Box, right: float) -> None:
        id, waiting = f"key:{name}", name == self.rebinding
        if id in canvas.lit or waiting:
            canvas.box(box, RAISED, ACCENT if waiting else TEXT)
        keycap(canvas, "?" if waiting else keys.label_for(name), right, box[1] + box[3] / 2, ACCENT)
        canvas.spot(id, box).press = partial(setattr, self, "rebinding", name)
