"""Learn: a tour of each book, and the ways into the Codex, the Odds lab and the table."""

from collections.abc import Callable
from functools import partial

from game import routes
from game.hud.cards import portrait
from game.learn.lab import Lab
from game.learn.lesson import Lesson
from game.learn.trim import type_button
from game.scenes.menu import MARGIN, Menu, page
from game.theme import ACCENT, FAINT, MUTED, TEXT
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import heading, plate
from levels.demos import proving_ground, script_of, tour_of
from systems.books import BOOK_IDS, book_named
from systems.data import rules_of

SIZE = (1120, 590)
GAP = 12


class Hub(Menu):
    def draw(self, ui: Interface) -> None:
        self.draw_behind(ui)
        ui.enlarge()
        box = ui.centred(min(SIZE[0], ui.width - 20), min(SIZE[1], ui.height - 20))
        ui.panel("hub", box, self, self._paint)

    def _tour(self, book: str) -> None:
        if tour := tour_of(book):
            self.app.push(Lesson(self.app, book, tour.scenes), fade=True)

    def _paint(self, canvas: Canvas) -> None:
        app, room = self.app, canvas.width - 2 * MARGIN + GAP
        page(canvas, "Learn", self.back, "Every rule, played out by the game itself")
        heading(canvas, "Guided tours", MARGIN, 80)
        pitch, foot = room / len(BOOK_IDS), canvas.height - 150
        for index, book in enumerate(BOOK_IDS):
            self._paint_tour(canvas, book, (MARGIN + index * pitch, 94, pitch - GAP, foot - 104))
        rules = sum(len(rules_of(book)) for book in BOOK_IDS)
        tools: list[tuple[str, str, str, Callable[[], object]]] = [
            (
                "Codex",
                "log",
                f"Search {rules} rules with their tables and ships, and have any of them shown.",
                partial(routes.codex, app),
            ),
            (
                "Odds lab",
                "chart",
                "The exact odds of any dice or any attack, two side by side.",
                lambda: app.push(Lab(app)),
            ),
            (
                "Game master's table",
                "edit",
                "Place and edit ships, step a roll at a time, and type in real dice.",
                partial(routes.table, app),
            ),
        ]
        heading(canvas, "Look it up, or try it", MARGIN, foot + 8)
        pitch = room / len(tools)
        for index, (title, icon, text, press) in enumerate(tools):
            x, y = MARGIN + index * pitch, foot + 22
            plate(canvas, title, (x, y, pitch - GAP, 104)).press = press
            canvas.icon(icon, x + 28, y + 26, 22, ACCENT)
            canvas.text(title, x + 50, y + 26, 17, bold=True, room=pitch - GAP - 60)
            canvas.paragraph(text, x + 16, y + 46, pitch - GAP - 32, 13, MUTED, most=3)
        type_button(canvas, app, (canvas.width - MARGIN - 222, 22, 110, 32), "Large type")

    def _paint_tour(self, canvas: Canvas, id: str, box: Box) -> None:
        (x, y, width, height), book, tour = box, book_named(id), tour_of(id)
        plate(canvas, f"tour:{id}", box).press = partial(self._tour, id) if tour else None
        ground, art = proving_ground(id), height - 168
        looks = {hull.name: hull.look for hull in book.catalogue.hulls}
        for ship, livery, share, at in (
            (ground.theirs[0], "ivory", 0.5, (0.68, 0.32)),
            (ground.ours[0], "rust", 0.66, (0.42, 0.68)),
        ):
            image = portrait(canvas, looks[ship.hull], livery, (width * share, art * share))
            canvas.image(image, x + width * at[0], y + 6 + art * at[1])
        top, room = y + art + 24, width - 32
        canvas.label(book.title, x + 16, top - 2, room, 16, bold=True)
        top = canvas.paragraph(tour.title if tour else "", x + 16, top + 13, room, 13, TEXT, most=2)
        most = int((y + height - 34 - top) // 17)
        canvas.paragraph((tour or book).summary, x + 16, top + 3, room, 12.5, MUTED, most=most)
        if tour:
            steps, y = sum(len(script_of(id, name).step) for name in tour.scenes), y + height - 18
            canvas.icon("play", x + 23, y, 14, ACCENT)
            canvas.text("Start", x + 36, y, 13, ACCENT, bold=True)
            canvas.text(f"{steps} steps", x + width - 16, y, 12, FAINT, align="right")
