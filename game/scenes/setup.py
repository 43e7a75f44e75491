"""Chooses the side, the opponent and the options, or sets up a hotseat game."""

from functools import partial

from msgspec.structs import replace

from components.orders import Delegate
from components.record import Mode, Table
from components.scenario import Level
from game import routes
from game.app import App
from game.battle.session import Session
from game.battle.theatre import SIDE_LIVERIES
from game.hud.cards import portrait
from game.scenes.menu import MARGIN, Menu, page
from game.theme import LIVERIES, MUTED
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import button, heading, plate, segments, stepper
from levels.loader import shelf
from systems.books import book_named
from systems.bots import NOVICE, OPPONENTS
from systems.match import HUMAN

SIZE = (980, 660)
COLUMN = (SIZE[0] - 2 * MARGIN - 16) / 2
HANDFUL = 8
"""A larger fleet starts in the hands of its crews."""
CLOCKS = [(0, "None"), (30, "30 s"), (60, "60 s"), (120, "2 min")]
MODES: list[tuple[Mode, str]] = [("sealed", "Sealed orders"), ("open", "Open table")]


class Setup(Menu):
    def __init__(self, app: App, level: Level, *, hotseat: bool = False) -> None:
        super().__init__(app)
        self.level, self.hotseat = level, hotseat
        settings = app.settings
        self.side, self.opponent = (
            0,
            settings.opponent if settings.opponent in OPPONENTS else NOVICE,
        )
        self.whole_fleet = settings.whole_fleet and len(level.sides[0].ships) <= HANDFUL
        self.table = Table(players=(HUMAN, HUMAN), mode="sealed")
        self.names = (Field(longest=20), Field(longest=20))
        self.seed = Field(longest=9, allows="0123456789".__contains__)

    def draw(self, ui: Interface) -> None:
        self.draw_behind(ui)
        texts = [field.text for field in (*self.names, self.seed)]
        key = (
            self.level,
            self.hotseat,
            self.side,
            self.opponent,
            self.whole_fleet,
            self.table,
            texts,
        )
        ui.panel("setup", ui.centred(*SIZE), key, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        level, book = self.level, book_named(self.level.book)
        # Painted first, so that Enter starts the game.
        page(canvas, level.title, self.back, book.title * (book.title != level.title))
        button(
            canvas,
            "start",
            (SIZE[0] - MARGIN - 240, SIZE[1] - 72, 240, 48),
            "Start",
            self._start,
            icon="play",
            key="Enter",
            primary=True,
            size=17,
        )
        canvas.paragraph(level.summary, MARGIN, 64, SIZE[0] - 2 * MARGIN, 14, MUTED, most=2)
        for index in (0, 1):
            self._paint_side(canvas, index, MARGIN + index * (COLUMN + 16), 110)
        places = iter([(MARGIN + i % 2 * (COLUMN + 16), 364 + i // 2 * 56) for i in range(8)])

        def row(label: str) -> tuple[float, float, float, float]:
            x, y = next(places)
            heading(canvas, label, x, y)
            return x, y + 10, COLUMN, 32

        rivals = [*((name, name.title()) for name in OPPONENTS), (HUMAN, "A friend (hotseat)")]
        segments(
            canvas,
            "opponent",
            row("Opponent"),
            rivals,
            HUMAN if self.hotseat else self.opponent,
            self._oppose,
            tip="The cadet makes mistakes, the captain is sound, and the admiral looks ahead. "
            "None sees your secrets or gets a bonus.",
        )
        if self.hotseat:
            stepper(canvas, "level", row("Battle"), level.title, self._next_level)
            tip = (
                "Sealed: each plans in secret, then both plans play out together. Open: no "
                "secrets, and one key switches sides."
            )
            segments(
                canvas,
                "mode",
                row("Sharing the screen"),
                MODES,
                self.table.mode,
                partial(self._set, "mode"),
                tip=tip,
            )
            legs = [(False, "One game"), (True, "Duplicate match")]
            tip = (
                "A duplicate match is two games from the same opening with sides swapped, scored "
                "on the difference."
            )
            segments(
                canvas,
                "legs",
                row("Match"),
                legs,
                self.table.duplicate,
                partial(self._set, "duplicate"),
                tip=tip,
            )
            if self.table.mode == "sealed":
                segments(
                    canvas,
                    "clock",
                    row("Planning clock"),
                    CLOCKS,
                    self.table.clock,
                    partial(self._set, "clock"),
                )
        else:
            fleets = [(True, "The whole fleet"), (False, "The flagship only")]
            tip = (
                "Crews fly the ships that you do not. Any ship can be handed over or taken back "
                "during the battle."
            )
            segments(
                canvas,
                "fleet",
                row("You command"),
                fleets,
                self.whole_fleet,
                partial(setattr, self, "whole_fleet"),
                tip=tip,
            )
        for option in book.catalogue.options[:3]:
            choices = [(choice, choice.capitalize()) for choice in option.choices]
            chosen = level.options.get(option.id, option.choices[0])
            segments(
                canvas,
                option.id,
                row(option.label),
                choices,
                chosen,
                partial(self._opt, option.id),
                tip=option.help,
            )
        heading(canvas, "Seed", MARGIN, SIZE[1] - 48)
        self.seed.paint(canvas, "seed", (MARGIN + 46, SIZE[1] - 64, 140, 32), "Random")
        canvas.text(
            "The same seed and orders give the same game.", MARGIN + 200, SIZE[1] - 48, 12, MUTED
        )

    def _paint_side(self, canvas: Canvas, index: int, x: float, y: float) -> None:
        side, livery = self.level.sides[index], SIDE_LIVERIES[index]
        chosen, colour = not self.hotseat and index == self.side, LIVERIES[livery]
        spot = plate(canvas, f"side:{side.id}", (x, y, COLUMN, 236), chosen=chosen, colour=colour)
        looks = {hull.name: hull.look for hull in book_named(self.level.book).catalogue.hulls}
        for (dx, dy, size), ship in reversed(
            list(zip(((0, 0, 1.0), (-150, 14, 0.55), (150, 14, 0.55)), side.ships, strict=False))
        ):
            canvas.image(
                portrait(canvas, looks[ship.hull], livery, (180 * size, 100 * size)),
                x + COLUMN / 2 + dx,
                y + 62 + dy,
            )
        canvas.text(side.name, x + 18, y + 134, 20, colour, bold=True, room=COLUMN - 220)
        canvas.paragraph(side.briefing, x + 18, y + 155, COLUMN - 36, 13, most=4)
        if self.hotseat:
            self.names[index].paint(
                canvas, f"name:{index}", (x + COLUMN - 188, y + 118, 170, 32), f"Player {index + 1}"
            )
        else:
            spot.press = partial(setattr, self, "side", index)
            canvas.text(
                "✓ You" if chosen else "Click to choose",
                x + COLUMN - 18,
                y + 135,
                13,
                colour if chosen else MUTED,
                bold=chosen,
                align="right",
            )

    def _oppose(self, player: str) -> None:
        self.hotseat = player == HUMAN
        self.opponent = self.opponent if self.hotseat else player

    def _set(self, name: str, value: object) -> None:
        self.table = replace(self.table, **{name: value})

    def _opt(self, option: str, choice: str) -> None:
        self.level = replace(self.level, options=self.level.options | {option: choice})

    def _next_level(self, way: int) -> None:
        levels = [entry.level for entry in shelf() if entry.level]
        at = next((i for i, level in enumerate(levels) if level.title == self.level.title), 0)
        self.level = levels[(at + way) % len(levels)]

    def _start(self) -> None:
        first, second = (
            field.text.strip() or f"Player {i + 1}" for i, field in enumerate(self.names)
        )
        table = replace(self.table, names=(first, second))
        if not self.hotseat:
            self.app.change_setting("opponent", self.opponent)
            if len(self.level.sides[0].ships) <= HANDFUL:
                self.app.change_setting("whole_fleet", self.whole_fleet)
            table = Table(players=(self.opponent, HUMAN) if self.side else (HUMAN, self.opponent))
        session = Session.begin(self.level, table, int(self.seed.text or routes.fresh_seed()))
        if not (self.hotseat or self.whole_fleet):
            side = session.humans[0]
            for ship in session.battle.world.ships(side)[1:]:
                session.match.submit(side, Delegate(ship))
        routes.brief(self.app, session)
