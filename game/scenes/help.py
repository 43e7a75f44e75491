"""The controls, on one page."""

import pygame

from game.app import Scene
from game.keys import ACTION_KEYS, COMMANDS, command_for, key_name, label_for
from game.scenes.menu import MARGIN, page
from game.theme import ACCENT, MUTED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import heading, keycap

SIZE = (960, 600)
MOUSE = (
    ("Click, or drag a box", "Select your ships. Shift adds to the selection."),
    ("Right-click an enemy", "Target it."),
    ("Right-click a friend or body", "Match its place and speed."),
    ("Right-click space", "Fly there, or choose which side of your mark to take."),
    ("Right-drag", "Draw a burn, and watch the path bend."),
    ("Click an action", "Do it now, or when the pause ends."),
    ("Right-click an action", "Make it a standing order, done every round."),
    ("Wheel, middle-drag, minimap", "Zoom and move the view."),
    ("Hover over anything", "Its odds, modifiers or stat block."),
)


class Help(Scene):
    overlay = True

    def draw(self, ui: Interface) -> None:
        ui.panel("help", ui.centred(*SIZE), None, self._paint)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and command_for(key_name(event)) == "help":
            self.back()
            return True
        return False

    def _paint(self, canvas: Canvas) -> None:
        page(canvas, "Controls", self.back)
        heading(canvas, "Mouse", MARGIN, 82)
        for index, (gesture, does) in enumerate(MOUSE):
            canvas.text(gesture, MARGIN, 108 + index * 52, 14, ACCENT, bold=True)
            canvas.text(does, MARGIN, 128 + index * 52, 13, MUTED)
        keys = [
            (
                " ".join(ACTION_KEYS[:3].upper()) + " …",
                "Actions. Shift: standing order. Alt: other choices",
            ),
            ("1–9", "Select a ship"),
            ("Arrows", "Move the view"),
            *((label_for(name), command.help) for name, command in COMMANDS.items()),
            ("F11", "Fullscreen"),
            ("Esc", "Menu, or back"),
        ]
        heading(canvas, "Keyboard", 470, 82)
        pitch = min(24, 480 / len(keys))
        for index, (key, does) in enumerate(keys):
            keycap(canvas, key, 540, 106 + index * pitch, ACCENT)
            canvas.text(does, 552, 106 + index * pitch, 12.5, room=380)
