"""A panel being painted, in layout units that do not depend on the window's size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import pygame

from game.art.icons import icon
from game.theme import EDGE, PANEL, TEXT, Colour, shown
from game.ui.paint import Ink, fitted, lettering, rounded_box, small_box, width_of, wrapped

Box = tuple[float, float, float, float]
Align = Literal["left", "centre", "right"]
Tip = Callable[["Canvas"], float]
"""Paints a tooltip from the top of a canvas and returns the height that it used."""

LEADING = 1.36
_ALIGNED = {"left": 0.0, "centre": 0.5, "right": 1.0}


@dataclass(slots=True)
class Spot:
    """A part of a panel that answers to the mouse and, if it can be pressed, the keyboard."""

    id: str
    rect: pygame.Rect
    press: Callable[[], object] | None = None
    other: Callable[[], object] | None = None
    """What the right button does."""
    tip: Tip | None = None
    step: Callable[[int], object] | None = None
    """What the left and right arrow keys do."""
    wheel: Callable[[int], object] | None = None
    drag: Callable[[float, float], object] | None = None
    """Gets the pointer as shares of the spot's width and height while the button is held."""
    typed: Callable[[pygame.Event], bool] | None = None
    """Gets key and text events while in focus, and says whether it used them."""
    focusable: bool = True


class Canvas:
    def __init__(self, size: tuple[float, float], scale: float, lit: tuple[str, ...] = ()) -> None:
        self.width, self.height = size
        self.scale = scale
        self.lit = lit
        """The ids of the spots under the pointer or in keyboard focus."""
        self.surface = pygame.Surface(self.rect((0, 0, *size)).size, pygame.SRCALPHA)
        self.spots: list[Spot] = []
        self.texts: list[tuple[str, pygame.Rect]] = []
        self.cut: list[str] = []
        """The texts that had to be shortened."""
        self.cites = ""
        """The Codex entry that a tooltip leads to."""

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def rect(self, box: Box) -> pygame.Rect:
        x, y, width, height = box
        left, top = self.px(x), self.px(y)
        return pygame.Rect(left, top, self.px(x + width) - left, self.px(y + height) - top)

    def backing(self, edge: Ink = EDGE, radius: float = 8, alpha: int = 240) -> None:
        """Make the whole canvas a panel. Call it before anything else."""
        size, line = self.surface.size, max(1, self.px(0.8))
        self.surface = rounded_box(size, (*PANEL, alpha), edge, self.px(radius), line)

    def back_to(self, height: float, edge: Ink = EDGE) -> None:
        """Cut the canvas to the height that its content took, and put a panel behind it."""
        content, self.height = self.surface, min(height, self.height)
        self.surface = content.subsurface(self.rect((0, 0, self.width, self.height)))
        self.backing(edge)
        self.surface.blit(content)

    def box(
        self, box: Box, fill: Ink, edge: Ink | None = None, radius: float = 5, line: float = 1
    ) -> None:
        rect = self.rect(box)
        fill, edge = _shown(fill), edge and _shown(edge)
        make = small_box if rect.width * rect.height < 30_000 else rounded_box
        self.surface.blit(make(rect.size, fill, edge, self.px(radius), max(1, self.px(line))), rect)

    def rule(self, x: float, y: float, width: float, colour: Colour = EDGE) -> None:
        self.surface.fill(colour, (self.px(x), self.px(y), self.px(width), max(1, self.px(0.8))))

    def line(
        self, points: Sequence[tuple[float, float]], colour: Colour, width: float = 1.5
    ) -> None:
        pixels = [(x * self.scale, y * self.scale) for x, y in points]
        for start, end in pairwise(pixels):
            pygame.draw.aaline(self.surface, shown(colour), start, end, max(1, self.px(width)))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 13,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
        room: float | None = None,
    ) -> float:
        """Write one line with its middle at height y, and return its width."""
        if not text:
            return 0.0
        pixels = self.px(size)
        if room is not None:
            whole, (text, pixels) = text, fitted(text, pixels, bold, self.px(room))
            self.cut += [whole] * (text != whole)
        image = lettering(text, pixels, shown(colour), bold)
        left = self.px(x) - round(image.width * _ALIGNED[align])
        rect = image.get_rect(midleft=(left, self.px(y)))
        self.surface.blit(image, rect)
        self.texts.append((text, rect.inflate(0, -round(0.4 * pixels))))
        return image.width / self.scale

    def measure(self, text: str, size: float = 13, bold: bool = False) -> float:
        return width_of(text, self.px(size), bold) / self.scale

    def lines(
        self, text: str, room: float, size: float = 13, bold: bool = False
    ) -> tuple[str, ...]:
        return wrapped(text, self.px(size), bold, self.px(room)) if text else ()

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        room: float,
        size: float = 13,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
        most: int = 99,
    ) -> float:
        """Write wrapped text in at most `most` lines, and return the height of its foot."""
        lines = list(self.lines(text, room, size, bold))
        lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
        for line in lines:
            middle = top + size * LEADING / 2
            self.text(line, x, middle, size, colour, bold=bold, align=align, room=room)
            top += size * LEADING
        return top

    def label(
        self,
        text: str,
        x: float,
        y: float,
        room: float,
        size: float,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """One line with its middle at y, or two smaller ones where one would not fit."""
        if self.measure(text, size * 0.88, bold) <= room:
            self.text(text, x, y, size, colour, bold=bold, align=align, room=room)
            return
        size *= 0.88
        first, *rest = (
            line.replace("/ ", "/")
            for line in self.lines(text.replace("/", "/ "), room, size, bold)
        )
        for line, down in ((first, -0.55 * bool(rest)), (" ".join(rest), 0.55)):
            self.text(line, x, y + down * size, size, colour, bold=bold, align=align, room=room)

    def icon(self, name: str, x: float, y: float, size: float, colour: Colour = TEXT) -> None:
        self.image(icon(name, self.px(size), shown(colour)), x, y)

    def image(self, image: pygame.Surface, x: float, y: float) -> None:
        """Centre a picture on (x, y)."""
        self.surface.blit(image, image.get_rect(center=(self.px(x), self.px(y))))

    def spot(self, id: str, box: Box) -> Spot:
        """Register a spot, whose behaviour the caller then fills in."""
        self.spots.append(Spot(id, self.rect(box)))
        return self.spots[-1]


def _shown(ink: Ink) -> Ink:
    red, green, blue = shown(ink[:3])
    return (red, green, blue, ink[3]) if len(ink) == 4 else (red, green, blue)
