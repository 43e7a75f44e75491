"""Where voyages are begun and taken up again."""

from functools import partial
from pathlib import Path
from uuid import uuid4

from components.voyage import DAY, Voyage
from game import routes
from game.app import App
from game.battle.theatre import SIDE_LIVERIES
from game.hud.cards import portrait
from game.scenes.dialog import ask_to_delete
from game.scenes.menu import MARGIN, Menu, page
from game.theme import ACCENT, BAD, GOOD, MUTED
from game.ui.canvas import Box, Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import button, heading, note, pager, plate
from game.voyage import art
from game.voyage.battles import keep
from game.voyage.screen import VoyageScreen
from levels.records import RecordError
from levels.shipyard import hull_of
from levels.voyage_files import read_voyage, voyage_paths
from systems.books import BOOK_IDS, book_named
from systems.voyage import loop
from systems.voyage.passage import plural

SIZE = (1180, 660)
CARD = 330
LISTED = 4


def take_up(app: App, path: Path) -> bool:
    """Whether it could be opened."""
    try:
        app.start(VoyageScreen(app, read_voyage(path)))
    except RecordError as error:
        app.notify(str(error))
        return False
    return True


class Office(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.paths, self.first = voyage_paths(), 0
        self.seed = Field("", 9, "0123456789".__contains__)
        self._read: dict[Path, Voyage | str] = {}

    def draw(self, ui: Interface) -> None:
        self.draw_behind(ui)
        box = ui.centred(SIZE[0], SIZE[1] - 48 * max(0, LISTED - len(self.paths)))
        ui.panel("office", box, (self, self.first, len(self.paths), self.seed.text), self._paint)

    def _begin(self, book: str) -> None:
        seed = int(self.seed.text or routes.fresh_seed())
        voyage = loop.begin(book_named(book), seed, uuid4().hex)
        keep(self.app, voyage)
        self.app.start(VoyageScreen(self.app, voyage))

    def _relist(self) -> None:
        self.paths = voyage_paths()
        self.first = max(0, min(self.first, len(self.paths) - LISTED))

    def _paint(self, canvas: Canvas) -> None:
        page(canvas, "Voyage", self.back, "A campaign on a new star chart, saved at every step")
        room, top = SIZE[0] - 2 * MARGIN, 74 + CARD + 24
        # The list is painted first, so that Enter takes up the latest voyage.
        heading(canvas, "Your voyages" if self.paths else "No voyage is under way", MARGIN, top)
        move = partial(setattr, self, "first")
        for row, path in enumerate(self.paths[self.first : self.first + LISTED]):
            y = top + 22 + 48 * row
            self._paint_row(canvas, path, f"voyage:{row}", (MARGIN, y, room - 48, 44))
            delete = partial(ask_to_delete, self.app, path, "A deleted voyage", self._relist)
            box = (MARGIN + room - 44, y, 44, 44)
            button(canvas, f"delete:{row}", box, "", delete, icon="trash", tip="Delete this voyage")
        pager(
            canvas,
            "list",
            (MARGIN, top + 22, room + 12, 188),
            self.first,
            LISTED,
            len(self.paths),
            move,
        )
        wide = (room + 12) / len(BOOK_IDS)
        for index, book in enumerate(BOOK_IDS):
            self._paint_card(canvas, book, (MARGIN + index * wide, 74, wide - 12, CARD))
        self.seed.paint(canvas, "seed", (SIZE[0] - MARGIN - 264, 22, 150, 32), "Seed: any")

    def _paint_card(self, canvas: Canvas, id: str, box: Box) -> None:
        (x, y, width, height), book = box, book_named(id)
        charter, room = book.voyage.charter, width - 28
        plate(canvas, f"begin:{id}", box).press = partial(self._begin, id)
        window = canvas.rect((x + 6, y + 6, width - 12, 124))
        canvas.surface.blit(art.haze(window.size, charter.haze, BOOK_IDS.index(id)), window)
        for index, consort in reversed(list(enumerate(charter.fleet))):
            size, look = (62, 36) if index else (150, 84), hull_of(book, consort.design).look
            at = (x + 48, y + 68 + 32 * (-1) ** index) if index else (x + width / 2 + 34, y + 68)
            canvas.image(portrait(canvas, look, SIDE_LIVERIES[0], size), *at)
        heading(canvas, book.title, x + 14, y + 146)
        canvas.text(charter.title, x + 14, y + 168, 18, bold=True, room=room)
        canvas.paragraph(charter.pitch, x + 14, y + 186, room, 12.5, MUTED, most=6)
        used = canvas.text("Set out", x + 14, y + height - 20, 14, ACCENT, bold=True)
        canvas.icon("right", x + 26 + used, y + height - 20, 13, ACCENT)

    def _paint_row(self, canvas: Canvas, path: Path, id: str, box: Box) -> None:
        (x, y, width, height), voyage = box, self._opened(path)
        spot, middle = plate(canvas, id, box), y + height / 2
        spot.press = partial(take_up, self.app, path)
        if isinstance(voyage, str):
            canvas.icon("warning", x + 22, middle, 18, BAD)
            canvas.text(voyage, x + 44, middle, 13, BAD, room=width - 56)
            spot.tip = note("The file has been left as it is.", "This voyage cannot be opened")
            return
        ending, title = voyage.ending, book_named(voyage.book).voyage.charter.title
        icon, state, ink = "play", "In battle" if voyage.battle else "Under way", ACCENT
        if ending:
            icon, state, ink = ("flag", "Won", GOOD) if ending.won else ("skull", "Lost", BAD)
        canvas.icon(icon, x + 22, middle, 18, ink)
        canvas.text(title, x + 44, middle, 15, bold=True)
        facts = (
            f"Day {voyage.hours // DAY + 1} at {voyage.place.name}",
            plural(len(voyage.fleet), "ship"),
            plural(voyage.battles, "battle"),
            f"seed {voyage.dice.seed}",
        )
        canvas.text(" · ".join(facts), x + 290, middle, 13, MUTED, room=width - 420)
        canvas.text(state, x + width - 16, middle, 13.5, ink, bold=True, align="right")

    def _opened(self, path: Path) -> Voyage | str:
        if path not in self._read:
            try:
                self._read[path] = read_voyage(path)
            except RecordError as error:
                self._read[path] = str(error).replace(str(path), path.name)
        return self._read[path]
