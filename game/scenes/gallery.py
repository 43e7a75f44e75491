"""A page of pictured cards to choose from: hulls, designs, obstacles or levels."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import pygame

from game.app import App
from game.hud.cards import portrait
from game.keys import key_name
from game.scenes.dialog import Dialog
from game.scenes.menu import MARGIN
from game.theme import ACCENT, BAD, MUTED, SPACE
from game.ui.canvas import Canvas, Tip
from game.ui.widgets import button, pager, plate

CARD = (176, 132)
PICTURE = (150, 76)
GAP = 8
MOST_ROWS = 4

Picture = Callable[[Canvas], pygame.Surface]


class Card(NamedTuple):
    """Without a picture, it stands for a file that cannot be used."""

    id: str
    title: str
    line: str
    picture: Picture | None
    choose: Callable[[], object]
    tip: Tip | None = None
    chosen: bool = False
    tally: int = 0
    delete: Callable[[], object] | None = None


def pictured(look: str, livery: str, share: float = 1.0) -> Picture:
    return partial(
        portrait, look=look, livery=livery, size=(PICTURE[0] * share, PICTURE[1] * share)
    )


class Gallery(Dialog):
    """Choosing a card closes it, unless it `stays`. `empty` is said in place of no cards."""

    def __init__(
        self,
        app: App,
        title: str,
        cards: Sequence[Card],
        subtitle: str = "",
        *,
        stays: bool = False,
        empty: str = "",
    ) -> None:
        self.cards, self.first, self.stays, self.empty = cards, 0, stays, empty
        self.columns = 4 if len(cards) <= 16 else 6
        self.rows = max(1, ceil(len(cards) / self.columns))
        self.shown = min(MOST_ROWS, self.rows)
        width = self.columns * (CARD[0] + GAP) - GAP + 2 * MARGIN
        super().__init__(app, title, (width, 92 + self.shown * (CARD[1] + GAP)), subtitle)

    def state(self) -> object:
        return self.first, [card.tally for card in self.cards]

    def handle(self, event: pygame.Event) -> bool:
        """The up and down keys scroll when the focus is about to leave the page."""
        ids = [f"card:{card.id}" for card in self.cards]
        if event.type != pygame.KEYDOWN or self.app.ui.focus not in ids:
            return False
        at, name = ids.index(self.app.ui.focus), key_name(event)
        if name == "delete" and (delete := self.cards[at].delete):
            delete()
        elif way := {"up": -1, "down": 1}.get(name, 0):
            at = min(len(ids) - 1, max(0, at + way * self.columns))
            self.app.ui.focus, row = ids[at], at // self.columns
            self.first = min(row, max(self.first, row - self.shown + 1))
        else:
            return False
        return True

    def paint(self, canvas: Canvas) -> None:
        room = canvas.width - 2 * MARGIN
        if not self.cards:
            canvas.paragraph(self.empty, canvas.width / 2, 110, room, 14, MUTED, align="centre")
        area = (MARGIN, 72, room + 14, self.shown * (CARD[1] + GAP) - GAP)
        scroll = partial(setattr, self, "first")
        pager(canvas, "cards", area, self.first, self.shown, self.rows, scroll)
        if self.rows > self.shown:
            canvas.spots[-1].focusable = False
        cards = self.cards[self.first * self.columns :][: self.shown * self.columns]
        for index, card in enumerate(cards):
            row, column = divmod(index, self.columns)
            x, y = MARGIN + column * (CARD[0] + GAP), 72 + row * (CARD[1] + GAP)
            self._paint_card(canvas, card, x, y)

    def _paint_card(self, canvas: Canvas, card: Card, x: float, y: float) -> None:
        middle, room, corner = x + CARD[0] / 2, CARD[0] - 14, x + CARD[0] - 36
        spot = plate(canvas, f"card:{card.id}", (x, y, *CARD), chosen=card.chosen or card.tally > 0)
        spot.press = card.choose if self.stays or not card.picture else self.then(card.choose)
        spot.tip = card.tip
        if card.picture:
            canvas.image(card.picture(canvas), middle, y + 46)
        else:
            canvas.icon("warning", middle, y + 46, 36, BAD)
        canvas.text(card.title, middle, y + 99, 14, bold=True, align="centre", room=room)
        ink = MUTED if card.picture else BAD
        canvas.label(card.line, middle, y + 118, room, 11.5, ink, align="centre")
        if card.tally:
            canvas.box((corner, y + 6, 30, 18), ACCENT, radius=9)
            canvas.text(f"×{card.tally}", corner + 15, y + 15, 11, SPACE, bold=True, align="centre")
        if card.delete:
            box, id = (corner + 4, y + 6, 26, 26), f"delete:{card.id}"
            button(canvas, id, box, "", card.delete, icon="trash", tip="Delete").focusable = False
