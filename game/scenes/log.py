"""The full log, newest first, with filters."""

from functools import partial

import pygame

from components.events import Event, Rolled
from game import routes
from game.app import App, Scene
from game.battle.screen import Screen
from game.hud.rolls import roll_tip, tone_of
from game.keys import command_for, key_name
from game.narrate import cue_of, line_of, name_of
from game.scenes.menu import MARGIN, page
from game.theme import ACCENT, FAINT, MUTED, RAISED, TEXT, TONES
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import note, pager, segments
from systems.data import rule
from systems.debrief import is_big

SIZE = (1180, 660)
ROW = 22
SHOWN = 24


class Log(Scene):
    overlay = True

    def __init__(self, app: App, screen: Screen) -> None:
        super().__init__(app)
        self.screen, self.filter, self.first = screen, "all", 0
        self.search = Field()
        cast = screen.theatre.cast
        self._lines = [
            (e, line) for e in reversed(screen.chronicle.events) if (line := line_of(e, cast))
        ]

    def draw(self, ui: Interface) -> None:
        ui.panel("log", ui.centred(*SIZE), (self.filter, self.first, self.search.text), self._paint)

    def handle(self, event: pygame.Event) -> bool:
        key = key_name(event) if event.type == pygame.KEYDOWN else ""
        steps = {"up": -1, "down": 1, "page up": -SHOWN, "page down": SHOWN}
        if command_for(key) == "log":
            self.back()
        elif key in steps:
            self.first = max(0, self.first + steps[key])
        return command_for(key) == "log" or key in steps

    def lines(self) -> list[tuple[Event, str]]:
        wanted = self.search.text.casefold()
        return [
            (e, line) for e, line in self._lines if self._passes(e) and wanted in line.casefold()
        ]

    def _passes(self, event: Event) -> bool:
        if self.filter == "ship":
            return self.screen.ship in (event.subject, event.target)
        if self.filter == "moments":
            return is_big(event)
        return self.filter == "all" or isinstance(event, Rolled) == (self.filter == "rolls")

    def _choose(self, filter: str) -> None:
        self.filter, self.first = filter, 0

    def _paint(self, canvas: Canvas) -> None:
        screen, lines, room = self.screen, self.lines(), SIZE[0] - 2 * MARGIN
        cast = screen.theatre.cast
        page(canvas, "Log", self.back, f"{len(lines)} lines, newest first. Choose one to see why.")
        filters = [
            ("all", "Everything"),
            ("results", "Results"),
            ("rolls", "Rolls"),
            ("moments", "Big moments"),
        ]
        filters += [("ship", name_of(screen.ship, cast))] * bool(screen.ship)
        segments(canvas, "filter", (MARGIN, 68, 760, 32), filters, self.filter, self._choose)
        self.search.paint(canvas, "search", (MARGIN + 776, 68, room - 776, 32), "Search")
        self.first = max(0, min(self.first, len(lines) - SHOWN))
        pager(
            canvas,
            "lines",
            (MARGIN, 112, room + 12, ROW * SHOWN),
            self.first,
            SHOWN,
            len(lines),
            partial(setattr, self, "first"),
        )
        for index, (event, line) in enumerate(lines[self.first : self.first + SHOWN]):
            id, box = f"line:{index}", (MARGIN, 112 + index * ROW, room, ROW)
            if id in canvas.lit:
                canvas.box(box, RAISED)
            spot, y, entry = canvas.spot(id, box), box[1] + ROW / 2, rule(event.rule)
            spot.press = partial(routes.why, screen, event)
            canvas.text(f"R{event.round}", MARGIN + 6, y, 11, FAINT)
            if isinstance(event, Rolled):
                tone, spot.tip = tone_of(event, cast, screen.side), roll_tip(event, cast)
                passed = event.outcome.success
                canvas.icon(
                    "dice" if passed is None else "check" if passed else "cross",
                    MARGIN + 50,
                    y,
                    12,
                    TONES[tone],
                )
                canvas.text(line, MARGIN + 66, y, 12.5, MUTED, room=room - 72)
            else:
                big, spot.tip = (
                    bool(cue_of(event).banner),
                    note(entry.text, entry.title, event.rule),
                )
                canvas.text(
                    line, MARGIN + 66, y, 12.5, ACCENT if big else TEXT, bold=big, room=room - 72
                )
