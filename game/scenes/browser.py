"""The level browser: each battle with a picture, its goals and its length."""

from collections.abc import Mapping
from functools import partial

import pygame

from components.scenario import Level, Result
from game.app import App
from game.archive import bests
from game.art.backdrop import Backdrop
from game.battle.director import Director
from game.battle.scenery import draw_actors, draw_sky
from game.battle.theatre import SIDE_LIVERIES, Theatre
from game.scenes.menu import MARGIN, Menu, page
from game.scenes.setup import Setup
from game.theme import ACCENT, BAD, FAINT, LIVERIES, MUTED, TEXT
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, pager, plate
from levels.loader import Shelved, shelf
from systems.battle import Battle
from systems.books import book_named
from systems.data import skies
from systems.frames import frame_of

SIZE = (1180, 670)
LIST = 380
ROW = 48
SHOWN = 12
PICTURE = (716, 280)


def best_line(results: Mapping[str, Result]) -> str:
    return "; ".join(
        f"{'drew' if result.winner is None else 'won' if result.winner == side else 'lost'} "
        f"{'–'.join(map(str, sorted(result.scores, reverse=result.winner == side)))} as {side}"
        for side, result in results.items()
    )


def level_picture(
    level: Level, size: tuple[int, int], scale: float, backdrop: Backdrop
) -> pygame.Surface:
    """The opening position, as the first side sees it."""
    book, surface = book_named(level.book), pygame.Surface(size)
    theatre = Theatre(
        level, book.ticks_per_round, frame_of(Battle(book, level, 0), level.sides[0].id)
    )
    director = Director(theatre)
    director.update(0.0, surface.get_rect().inflate(0, 70 * scale), scale, None)
    draw_sky(surface, backdrop, theatre, director.camera)
    draw_actors(surface, theatre, director.camera, scale * 0.9, 0.0)
    return surface


class Browser(Menu):
    title, verb = "Battles", "Play"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.shelf, self.bests = shelf(), bests()
        self.chosen = self.first = 0
        self._backdrops: dict[str, Backdrop] = {}
        self._picture: tuple[object, pygame.Surface] | None = None

    def draw(self, ui: Interface) -> None:
        self.draw_behind(ui)
        ui.panel("browser", ui.centred(*SIZE), (self.chosen, self.first, self), self._paint)

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key not in (pygame.K_UP, pygame.K_DOWN):
            return False
        self.chosen = (self.chosen + (1 if event.key == pygame.K_DOWN else -1)) % len(self.shelf)
        self.first = min(self.chosen, max(self.first, self.chosen - SHOWN + 1))
        return True

    def choose(self, level: Level) -> None:
        self.app.push(Setup(self.app, level))

    def _paint(self, canvas: Canvas) -> None:
        page(canvas, self.title, self.back)
        self._paint_chosen(canvas, self.shelf[self.chosen], MARGIN + LIST + 28)
        pager(
            canvas,
            "levels",
            (MARGIN, 70, LIST + 14, ROW * SHOWN - 4),
            self.first,
            SHOWN,
            len(self.shelf),
            partial(setattr, self, "first"),
        )
        for index, entry in list(enumerate(self.shelf))[self.first : self.first + SHOWN]:
            y, level = 70 + (index - self.first) * ROW, entry.level
            spot = plate(
                canvas, f"level:{entry.id}", (MARGIN, y, LIST, ROW - 4), chosen=index == self.chosen
            )
            spot.press, spot.focusable = partial(setattr, self, "chosen", index), False
            canvas.text(
                level.title if level else entry.path.name,
                MARGIN + 12,
                y + 14,
                14,
                TEXT if level else BAD,
                bold=True,
                room=LIST - 50,
            )
            aside = (
                f"{book_named(level.book).title} · {_length(level)}"
                if level
                else "This file has a mistake"
            )
            canvas.text(aside, MARGIN + 12, y + 32, 11.5, MUTED, room=LIST - 50)
            if level and any(
                side == best.winner for side, best in self.bests.get(level.title, {}).items()
            ):
                canvas.icon("star", MARGIN + LIST - 20, y + 22, 16, ACCENT)

    def _paint_chosen(self, canvas: Canvas, entry: Shelved, x: float) -> None:
        level, room = entry.level, PICTURE[0]
        if level is None:
            canvas.text("This level cannot be played yet", x, 90, 20, BAD, bold=True)
            canvas.paragraph(
                entry.problem.replace(str(entry.path), entry.path.name), x, 116, room, 14, most=22
            )
            canvas.text(str(entry.path), x, SIZE[1] - 48, 11, FAINT, room=room)
            return
        button(
            canvas,
            "choose",
            (x + room - 220, SIZE[1] - 72, 220, 46),
            self.verb,
            partial(self.choose, level),
            icon="play",
            key="Enter",
            primary=True,
            size=16,
        )
        if self._picture is None or self._picture[0] != (entry.id, canvas.scale):
            arena = skies()[level.sky].arena
            backdrop = self._backdrops.get(arena) or self._backdrops.setdefault(
                arena, Backdrop(arena)
            )
            self._picture = (
                (entry.id, canvas.scale),
                level_picture(level, canvas.rect((0, 0, *PICTURE)).size, canvas.scale, backdrop),
            )
        canvas.image(self._picture[1], x + room / 2, 70 + PICTURE[1] / 2)
        canvas.text(level.title, x, 376, 22, bold=True, room=room)
        top = canvas.paragraph(level.summary, x, 396, room, 13.5, MUTED, most=3) + 10
        for index, side in enumerate(level.sides):
            left, count = x + index * (room + 20) / 2, len(side.ships)
            canvas.text(
                f"{side.name} · {count} ship{'s' * (count != 1)}",
                left,
                top + 8,
                14,
                LIVERIES[SIDE_LIVERIES[index]],
                bold=True,
                room=room / 2 - 10,
            )
            canvas.paragraph(side.briefing, left, top + 21, room / 2 - 10, 12.5, most=6)
        if level.title in self.bests:
            canvas.text(
                f"Best: {best_line(self.bests[level.title])}",
                x,
                SIZE[1] - 48,
                13,
                ACCENT,
                room=room - 240,
            )


def _length(level: Level) -> str:
    rounds = level.length or level.rounds
    minutes = max(1, round(rounds * book_named(level.book).seconds_per_round / 60))
    return f"{'about' if level.length else 'up to'} {rounds} rounds, {minutes} min unpaused"
