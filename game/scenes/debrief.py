"""After a battle: who won and why, each ship's fate, the paths flown, charts and luck."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from msgspec.structs import replace

from components.record import Record
from game import routes
from game.app import App
from game.battle.theatre import SIDE_LIVERIES
from game.counsel.hindsight import Hindsight
from game.hud.cards import portrait
from game.report import Report, duplicate_verdict, luck_line
from game.scenes.menu import MARGIN, Menu
from game.theme import ACCENT, BAD, EDGE, FAINT, LIVERIES, MUTED, PANEL, RAISED, SPACE, TEXT, mix
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import bar, button, heading, pager, plate, segments
from systems.replay import Replay

SIZE = (1240, 696)
COLOURS = [LIVERIES[livery] for livery in SIDE_LIVERIES]
FATES = 12
MOMENTS = 10
TOP = 140
VIEWS = [("chances", "Chance of winning"), ("paths", "Paths flown")]


class Debrief(Menu):
    def __init__(self, app: App, record: Record) -> None:
        super().__init__(app)
        self.record, self.report = record, Report(Replay(record))
        self.first_fate = self.first_moment = 0
        self.hindsight = Hindsight(self.report, partial(routes.watch, app, record))
        # With no window there is nobody to watch the chart fill in.
        self.view = "chances" if app.window else "paths"

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.view == "chances":
            self.hindsight.update()

    def leave(self) -> None:
        self.hindsight.close()

    def draw(self, ui: Interface) -> None:
        self.draw_behind(ui)
        x, y, width, height = ui.centred(*SIZE)
        ui.panel("debrief", (x, y, width, height), self, self._paint)
        ui.panel(
            "ways on",
            (x + MARGIN, y + height - 66, width - 2 * MARGIN, 44),
            self,
            self._paint_buttons,
        )
        ui.panel(
            "fates", (x + MARGIN, y + TOP, 340, 470), (self.first_fate, self), self._paint_fates
        )
        middle, paint = (x + 388, y + TOP - 8, 450, 302), self._paint_middle
        ui.panel("middle", middle, (self.view, self.hindsight.key), paint)
        ui.panel(
            "moments",
            (x + 862, y + TOP, 362, 290),
            (self.first_moment, self),
            self._paint_moments,
        )

    def back(self) -> None:
        routes.leave_battle(self.app, self.record.table)

    def _paint(self, canvas: Canvas) -> None:
        report, record, room = self.report, self.record, SIZE[0] - 2 * MARGIN
        canvas.backing(radius=12)
        used = canvas.text(
            report.greeting,
            MARGIN,
            42,
            32,
            TEXT if report.winner is None else COLOURS[report.winner],
            bold=True,
            room=room / 2,
        )
        canvas.text(report.reason, MARGIN + used + 18, 47, 15, MUTED, room=room - used - 18)
        players = record.table.players
        index = players.index("human") if players.count("human") == 1 else report.winner or 0
        side = record.level.sides[index]
        verdict = duplicate_verdict(record)
        epilogue = verdict or (side.victory if index == report.winner else side.defeat)
        canvas.paragraph(epilogue, MARGIN, 74, room, 14.5, ACCENT if verdict else TEXT, most=3)
        self._paint_chart(
            canvas, (388, TOP + 306, 215, 160), "Fleet strength", report.strengths, 1.0, "100%"
        )
        most = max(1.0, *report.scores[0], *report.scores[1])
        self._paint_chart(
            canvas, (623, TOP + 306, 215, 160), "Score", report.scores, most, f"{most:.0f}"
        )
        self._paint_luck(canvas, 862, TOP + 312, 350)

    def _paint_middle(self, canvas: Canvas) -> None:
        choose = partial(setattr, self, "view")
        segments(canvas, "view", (0, 0, 260, 24), VIEWS, self.view, choose, 11.5)
        if self.view == "chances":
            self.hindsight.paint(canvas)
        else:
            self._paint_paths(canvas, (0, 28, canvas.width, 270))

    def _paint_buttons(self, canvas: Canvas) -> None:
        app, record, table = self.app, self.record, self.record.table.reset()
        again: Callable[[], None]
        if table.voyage:
            label, again = "Back to the voyage", self.back
        elif table.duplicate and table.first_leg is None:
            swapped = replace(table, names=table.names[::-1], first_leg=record.result)
            label, again = (
                "Play the return leg",
                partial(routes.begin, app, record.level, swapped, record.seed),
            )
        else:
            label, again = (
                "Play again",
                partial(routes.begin, app, record.level, replace(table, first_leg=None)),
            )
        button(
            canvas,
            "again",
            (canvas.width - 250, 0, 250, 44),
            label,
            again,
            key="Enter",
            primary=True,
            size=16,
        )
        button(
            canvas,
            "replay",
            (canvas.width - 470, 0, 210, 44),
            "Watch the replay",
            partial(routes.watch, app, record),
            icon="replay",
        )
        if table.voyage:
            return
        edit = partial(routes.rearrange, app, record.level)
        button(
            canvas, "edit", (canvas.width - 690, 0, 210, 44), "Edit in Skirmish", edit, icon="edit"
        )
        button(canvas, "title screen", (0, 0, 180, 44), "Title screen", self.back, key="Esc")

    def _paint_fates(self, canvas: Canvas) -> None:
        rows = [
            (index, ship)
            for index, side in enumerate(self.record.level.sides)
            for ship in self.report.fates(side.id)
        ]
        pitch = min(62, 450 / min(FATES, len(rows)))
        heading(canvas, "The ships", 0, 6)
        pager(
            canvas,
            "fates",
            (0, 20, 340, 450),
            self.first_fate,
            FATES,
            len(rows),
            partial(setattr, self, "first_fate"),
        )
        for place, (index, ship) in enumerate(rows[self.first_fate : self.first_fate + FATES]):
            y = 20 + (place + 0.5) * pitch
            canvas.box((0, y - pitch / 2, 330, pitch - 3), RAISED)
            canvas.image(
                portrait(
                    canvas, ship.look, SIDE_LIVERIES[index], (72, pitch - 12), 1 - ship.fitness
                ),
                44,
                y - 1,
            )
            canvas.text(ship.name, 90, y - 9, 13.5, COLOURS[index], bold=True, room=230)
            canvas.text(ship.fate.capitalize(), 90, y + 7, 12, MUTED, room=230)

    def _paint_moments(self, canvas: Canvas) -> None:
        report = self.report
        heading(
            canvas, "Big moments · click to watch" if report.moments else "No big moments", 0, 6
        )
        for place, event in enumerate(
            report.moments[self.first_moment : self.first_moment + MOMENTS]
        ):
            y = 20 + place * 27
            plate(canvas, f"moment:{place}", (0, y, 350, 24)).press = partial(
                routes.watch, self.app, self.record, event.tick
            )
            canvas.text(f"R{event.round}", 8, y + 12, 11, ACCENT, bold=True)
            canvas.text(report.moment_line(event), 40, y + 12, 11.5, room=304)
        pager(
            canvas,
            "moments",
            (0, 20, 360, 267),
            self.first_moment,
            MOMENTS,
            len(report.moments),
            partial(setattr, self, "first_moment"),
        )

    def _paint_luck(self, canvas: Canvas, x: float, y: float, width: float) -> None:
        heading(canvas, "Luck", x, y)
        y += 20
        for index, kinds in enumerate(self.report.luck):
            for label, luck in kinds.items():
                if luck.rolls:
                    canvas.text(
                        f"{self.report.names[index]}: {label.lower()}",
                        x,
                        y,
                        11.5,
                        COLOURS[index],
                        bold=True,
                        room=width - 130,
                    )
                    canvas.text(luck_line(luck), x, y + 15, 11.5, MUTED, room=width)
                    bar(canvas, (x + width - 120, y - 2, 120, 4), 0, FAINT, [0.5])
                    canvas.box(
                        (x + width - 124 + 120 * luck.percentile, y - 4, 8, 8),
                        COLOURS[index],
                        radius=4,
                    )
                    y += 36

    def _paint_chart(
        self,
        canvas: Canvas,
        box: Box,
        title: str,
        series: Sequence[Sequence[float]],
        most: float,
        label: str,
    ) -> None:
        x, y, width, height = box
        heading(canvas, title, x, y + 6)
        canvas.text(label, x + width, y + 6, 10.5, FAINT, align="right")
        top, tall, last = y + 20, height - 38, max(1, len(series[0]) - 1)
        canvas.box((x, top - 4, width, tall + 8), SPACE, EDGE)
        for index, values in enumerate(series):
            points = [
                (x + 6 + (width - 12) * i / last, top + 2 + (tall - 4) * (1 - v / most))
                for i, v in enumerate(values)
            ]
            canvas.line(points, COLOURS[index], 1.6)
            for px, py in points[:: 1 + last // 20]:
                canvas.box((px - 2.5, py - 2.5, 5, 5), COLOURS[index], radius=2.5 * index)
        canvas.text("start", x, y + height - 4, 10.5, FAINT)
        canvas.text(
            f"round {self.record.round}", x + width, y + height - 4, 10.5, FAINT, align="right"
        )

    def _paint_paths(self, canvas: Canvas, box: Box) -> None:
        report, (x, y, width, height) = self.report, box
        stills = report.replay.stills[report.replay.decided :: -1 - report.replay.decided // 240][
            ::-1
        ]
        trails: dict[int, list[tuple[float, float]]] = {}
        anchored = any(who.kind == "anchor" for who in report.cast.values())
        for still in stills:
            # Where ships keep station on a drifting point, the drift is not what anyone flew.
            ox, oy = next(
                (m[1:3] for m in still.motions if report.cast[m[0]].kind == "anchor"), (0.0, 0.0)
            )
            for id, px, py, *_ in still.motions:
                if report.cast[id].kind in ("ship", "body") or (
                    report.cast[id].kind == "light" and not anchored
                ):
                    trails.setdefault(id, []).append((px - ox, py - oy))
        flown = [
            point
            for id, trail in trails.items()
            if report.cast[id].kind == "ship"
            for point in trail
        ]
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*flown, strict=True))
        zoom = min((width - 40) / (right - left + 1), (height - 40) / (bottom - top + 1), 1.0)
        canvas.box(box, SPACE, EDGE)
        canvas.surface.set_clip(canvas.rect(box).inflate(-4, -4))
        sides = [side.id for side in self.record.level.sides]
        for id, trail in trails.items():
            who = report.cast[id]
            points = [
                (
                    x + width / 2 + (px - (left + right) / 2) * zoom,
                    y + height / 2 + (py - (top + bottom) / 2) * zoom,
                )
                for px, py in trail
            ]
            end = (points[-1][0] * canvas.scale, points[-1][1] * canvas.scale)
            if who.kind == "ship":
                index = sides.index(who.side)
                canvas.line(points, mix(SPACE, COLOURS[index], 0.85), 1)
                canvas.box(
                    (points[-1][0] - 3.5, points[-1][1] - 3.5, 7, 7),
                    COLOURS[index],
                    radius=3.5 * index,
                )
            else:
                shade = {
                    "aura": mix(SPACE, (140, 90, 220), 0.16),
                    "corona": mix(PANEL, BAD, 0.25),
                }.get(who.look, FAINT if who.kind == "body" else (200, 205, 255))
                pygame.draw.aacircle(
                    canvas.surface, shade, end, max(2, who.radius * zoom) * canvas.scale
                )
        canvas.surface.set_clip(None)
