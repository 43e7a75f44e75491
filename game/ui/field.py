"""A one-line text field."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.keys import key_name
from game.theme import ACCENT, EDGE, FAINT, SPACE, TEXT
from game.ui.canvas import Box, Canvas

_PASSED_ON = ("tab", "shift+tab", "up", "down", "return", "escape")


@dataclass(slots=True)
class Field:
    text: str = ""
    longest: int = 40
    allows: Callable[[str], bool] = str.isprintable

    def typed(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._append(event.text)
            return True
        name = key_name(event)
        if name == "backspace":
            self.text = self.text[:-1]
        elif name in ("ctrl+backspace", "delete"):
            self.text = ""
        elif name == "ctrl+v":
            self._append(pygame.scrap.get_text())
        return name not in _PASSED_ON

    def paint(self, canvas: Canvas, id: str, box: Box, placeholder: str = "") -> None:
        x, y, width, height = box
        focused = canvas.lit[1:] == (id,)
        canvas.box(box, SPACE, ACCENT if focused else TEXT if id in canvas.lit else EDGE, 6)
        shown, colour = (self.text, TEXT) if self.text else (placeholder, FAINT)
        used = canvas.text(shown, x + 10, y + height / 2, 14, colour, room=width - 22)
        if focused:
            canvas.box(
                (x + 9 + (used + 2) * bool(self.text), y + 8, 1.5, height - 16), ACCENT, radius=0
            )
        canvas.spot(id, box).typed = self.typed

    def _append(self, more: str) -> None:
        self.text = (self.text + "".join(filter(self.allows, more[:1000])))[: self.longest]
