"""The Codex: a list to search, and the page of whatever is chosen in it."""

from functools import partial

import pygame

from game import routes
from game.app import App, Scene
from game.keys import key_name
from game.learn.codex_page import paint_entry
from game.learn.entries import BASES, Entry, entry_for, search
from game.learn.trim import MARKS, type_button
from game.scenes.menu import MARGIN, page
from game.theme import ACCENT, FAINT, MUTED, PANEL, RAISED, TEXT, mix
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import pager, segments, stepper
from levels.demos.examples import teacher_of
from systems.books import BOOK_IDS, book_named

LIST = 264
HEAD = 72
ROW = 25
KINDS = (("", "All"), ("rule", "Rules"), ("table", "Tables"), ("ship", "Ships"))
ICONS = {"rule": "dice", "table": "log", "ship": "hull"}


class Codex(Scene):
    overlay = True

    def __init__(self, app: App, id: str = "") -> None:
        super().__init__(app)
        self.field, self.book, self.kind = Field(), BOOK_IDS[0], ""
        self.found: list[Entry] = []
        self.chosen = self.first = self.scrolled = 0
        self._rows, self._asked = 12, ("", "", "")
        self.trail: list[str] = []
        """The entries left by a link, which Escape returns to."""
        self._turn_to(id)

    @property
    def entry(self) -> Entry | None:
        return self.found[self.chosen] if self.found else None

    def follow(self, id: str) -> None:
        self.trail += [self.entry.id] if self.entry else []
        self._turn_to(id)

    def back(self) -> None:
        self._turn_to(self.trail.pop()) if self.trail else self.app.pop()

    def draw(self, ui: Interface) -> None:
        ui.enlarge()
        self._search()
        ui.focus = ui.focus or "search"
        x, y, width, height = box = ui.centred(min(1320, ui.width - 20), ui.height - 20)
        ui.panel("codex", box, (self._asked, self.chosen, self.first), self._paint)
        left = 2 * MARGIN + LIST
        box = (x + left, y + HEAD, width - left - MARGIN + 12, height - HEAD - 14)
        ui.panel("entry", box, (self._asked, self.chosen, self.scrolled), self._paint_entry)

    def handle(self, event: pygame.Event) -> bool:
        # Until it is on screen, any text is from the key that opened it.
        if event.type == pygame.TEXTINPUT and event.text.strip() and self.app.ui.find("search"):
            self.app.ui.focus = "search"
            return self.field.typed(event)
        key, entry = key_name(event) if event.type == pygame.KEYDOWN else "", self.entry
        if key in ("up", "down"):
            self._choose(self.chosen + (1 if key == "down" else -1))
        elif key in ("page up", "page down"):
            if (found := self.app.ui.find("page")) and found[0].wheel:
                found[0].wheel(3 if key == "page down" else -3)
        elif key == "return" and self.app.ui.focus == "search":
            if entry and entry.kind == "rule" and teacher_of(entry.id):
                routes.demo(self.app, entry.id)
        else:
            return False
        return True

    def _turn_to(self, id: str) -> None:
        entry = entry_for(id) if id else None
        self.field.text, self.kind = "", ""
        self.book = entry.book if entry else self.book
        self._search()
        self._choose(self.found.index(entry) if entry else 0)
        self.first = max(0, self.chosen - 4)
        if id and not entry:
            self.app.notify("That is no longer in the Codex.")

    def _search(self) -> None:
        asked = (self.book, self.kind, self.field.text)
        if asked != self._asked:
            self._asked, self.found = asked, search(*asked)
            self._choose(0)

    def _choose(self, index: int) -> None:
        self.chosen, self.scrolled = max(0, min(index, len(self.found) - 1)), 0
        self.first = min(self.chosen, max(self.first, self.chosen - self._rows + 1))

    def _turn_book(self, way: int) -> None:
        self.book = BOOK_IDS[(BOOK_IDS.index(self.book) + way) % len(BOOK_IDS)]

    def _typed(self, event: pygame.Event) -> bool:
        paging = event.type == pygame.KEYDOWN and key_name(event).startswith("page")
        return not paging and self.field.typed(event)

    def _paint(self, canvas: Canvas) -> None:
        page(canvas, "Codex", self.back)
        right = canvas.width - MARGIN - 112
        self.field.paint(canvas, "search", (150, 22, right - 202, 32), "Search all four books")
        canvas.spots[-1].typed = self._typed
        searching = bool(self.field.text.strip())
        title = book_named(self.book).title + " first" * searching
        stepper(canvas, "book", (MARGIN, HEAD, LIST, 30), title, self._turn_book)
        choose = partial(setattr, self, "kind")
        segments(canvas, "kind", (MARGIN, HEAD + 36, LIST, 26), KINDS, self.kind, choose, 12)
        type_button(canvas, self.app, (right - 44, 22, 44, 32))
        top = HEAD + 70
        self._rows = rows = int((canvas.height - top - 36) // ROW)
        self.first = max(0, min(self.first, len(self.found) - rows))
        box, move = (MARGIN, top, LIST + 10, rows * ROW), partial(setattr, self, "first")
        pager(canvas, "list", box, self.first, rows, len(self.found), move)
        for row, entry in enumerate(self.found[self.first : self.first + rows]):
            self._paint_row(canvas, entry, self.first + row, top + row * ROW)
        x, y = MARGIN + 2.0, canvas.height - 20
        for basis, (icon, colour) in MARKS.items():
            canvas.icon(icon, x + 6, y, 11, colour)
            x += canvas.text(BASES[basis], x + 16, y, 11, FAINT) + 32

    def _paint_row(self, canvas: Canvas, entry: Entry, index: int, top: float) -> None:
        id, box, chosen = f"entry:{entry.id}", (MARGIN, top, LIST, ROW - 1), index == self.chosen
        if chosen or id in canvas.lit:
            canvas.box(box, mix(PANEL, ACCENT, 0.18) if chosen else RAISED)
        middle, right = top + ROW / 2, MARGIN + LIST - 26.0
        canvas.icon(ICONS[entry.kind], MARGIN + 13, middle, 12, FAINT)
        if entry.book != self.book:
            right -= canvas.text(entry.book.title(), right, middle, 10, FAINT, align="right") + 6
        colour = ACCENT if chosen else TEXT
        canvas.text(entry.title, MARGIN + 27, middle, 13, colour, room=right - MARGIN - 27)
        icon, colour = MARKS[entry.basis]
        canvas.icon(icon, MARGIN + LIST - 13, middle, 11, colour)
        spot = canvas.spot(id, box)
        spot.press, spot.focusable = partial(self._choose, index), False

    def _paint_entry(self, canvas: Canvas) -> None:
        if self.entry is None:
            canvas.text(f"Nothing in any book matches “{self.field.text}”.", 0, 18, 16, MUTED)
            return
        length = paint_entry(canvas, self.app, self.entry, -self.scrolled) + self.scrolled
        bounds = canvas.surface.get_rect()
        canvas.spots = [spot for spot in canvas.spots if bounds.contains(spot.rect)]
        box, move = (0, 0, canvas.width, canvas.height), partial(setattr, self, "scrolled")
        pager(canvas, "page", box, self.scrolled, int(canvas.height), int(length), move)
