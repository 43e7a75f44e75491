"""Lists saves or replays, to open or delete."""

import io
import time
from functools import lru_cache, partial
from pathlib import Path

import pygame

from components.record import Record
from game import routes
from game.app import App
from game.archive import Stored, opened
from game.art.logo import emblem
from game.scenes.menu import MARGIN, Menu, page
from game.theme import BAD, FAINT, MUTED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, pager, plate
from levels.records import RecordError, reading

SIZE = (900, 660)
ROW = 96
SHOWN = 6
PICTURE = (144, 81)


class Files(Menu):
    overlay = True

    def __init__(self, app: App, folder: str) -> None:
        super().__init__(app)
        self.folder, self.paths = folder, app.archive.paths(folder)
        self.first = 0
        self.doomed: Path | None = None
        """The file whose Delete button has been pressed once."""
        self._opened = lru_cache(maxsize=2 * SHOWN)(opened)

    def draw(self, ui: Interface) -> None:
        ui.panel(
            "files",
            ui.centred(*SIZE),
            (self.first, len(self.paths), self.doomed, self),
            self._paint,
        )

    def _paint(self, canvas: Canvas) -> None:
        room = SIZE[0] - 2 * MARGIN
        page(canvas, self.folder.title(), self.back)
        if not self.paths:
            empty = (
                "Games save themselves every round."
                if self.folder == "saves"
                else "Every game is recorded as it is played."
            )
            canvas.text(f"Nothing here yet. {empty}", SIZE[0] / 2, 320, 16, MUTED, align="centre")
        for index, path in enumerate(self.paths[self.first : self.first + SHOWN]):
            self._paint_row(canvas, self._opened(path), index, 70 + index * ROW, room)
        pager(
            canvas,
            "files",
            (MARGIN, 70, room + 16, ROW * SHOWN - 6),
            self.first,
            SHOWN,
            len(self.paths),
            partial(setattr, self, "first"),
        )

    def _paint_row(self, canvas: Canvas, stored: Stored, index: int, y: float, room: float) -> None:
        record, left = stored.record, MARGIN + PICTURE[0] + 20
        spot = plate(canvas, f"file:{index}", (MARGIN, y, room - 104, ROW - 6))
        if record is None:
            canvas.icon("warning", MARGIN + 76, y + 45, 32, BAD)
            canvas.paragraph(stored.problem, left, y + 16, room - 290, 13, BAD, most=3)
        else:
            spot.press = partial(self._open, stored.path, record)
            canvas.image(
                _thumbnail(record.thumbnail, canvas.rect((0, 0, *PICTURE)).size),
                MARGIN + 77,
                y + 45,
            )
            canvas.text(
                " · ".join(filter(None, (record.name, record.level.title))),
                left,
                y + 22,
                16,
                bold=True,
                room=room - 290,
            )
            canvas.text(_summary(record), left, y + 46, 13, MUTED, room=room - 290)
            when = time.strftime(
                "%d %B %Y, %H:%M", time.localtime(min(max(0, record.written), 2**33))
            )
            canvas.text(when if record.written else "", left, y + 68, 12, FAINT)
        sure = self.doomed == stored.path
        button(
            canvas,
            f"delete:{index}",
            (MARGIN + room - 96, y + 28, 96, 34),
            "Sure?" if sure else "Delete",
            partial(self._delete, stored.path),
            icon="trash",
            chosen=sure,
            size=12,
        )

    def _open(self, path: Path, record: Record) -> None:
        if self.folder == "saves":
            routes.resume(self.app, path)
            return
        try:
            with reading(path):
                routes.watch(self.app, record)
        except RecordError as error:
            self.app.notify(str(error))

    def _delete(self, path: Path) -> None:
        if self.doomed == path:
            try:
                path.unlink(missing_ok=True)
                self.paths.remove(path)
            except OSError as error:
                self.app.notify(f"{path.name} was not deleted: {error.strerror}")
            self.first = max(0, min(self.first, len(self.paths) - SHOWN))
        self.doomed = path


def _summary(record: Record) -> str:
    sides, table = record.level.sides, record.table
    who = [
        f"{name or ('You' if player == 'human' else player.title())} ({side.name})"
        for side, player, name in zip(sides, table.players, table.names, strict=True)
    ]
    winners = [side.name for side in sides if record.result and side.id == record.result.winner]
    state = (
        f"round {record.round}"
        if record.result is None
        else f"won by {winners[0]}"
        if winners
        else "a draw"
    )
    return f"{' against '.join(who)} · {state}"


def _thumbnail(jpeg: bytes, size: tuple[int, int]) -> pygame.Surface:
    try:
        return pygame.transform.smoothscale(pygame.image.load(io.BytesIO(jpeg), "jpg"), size)
    except (pygame.error, ValueError):
        return emblem(size[1])
