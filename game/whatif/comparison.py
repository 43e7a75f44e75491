"""Two timelines of one game, side by side on one clock."""

from collections.abc import Callable
from functools import partial

import pygame

from components.events import Event
from game.app import App, Scene
from game.battle.clock import Clock
from game.hud.layout import GAP, LEFT, TOOLS, paint_tools
from game.keys import key_name
from game.theme import ACCENT, FAINT, MUTED, PANEL, SPACE, TEXT
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, bar, button, heading, note
from game.whatif.lane import Lane
from systems.foresight import Thrown
from systems.replay import Replay
from systems.whatif import Branch, consequence

DESK = 150
LEAD_IN = 4
"""Ticks shown before a moment that is jumped to."""


class Comparison(Scene):
    def __init__(self, app: App, replay: Replay, roll: Thrown, other: Branch, die: int) -> None:
        super().__init__(app)
        self.roll, self.lapsed = roll, other.lapsed
        self.lanes = (
            Lane(app, replay, "As it happened", roll, die, changed=False),
            Lane(app, other.replay, "What if", other.changed, die, changed=True),
        )
        self.per_round = replay.record.ticks_per_round
        self.last = max(1, *(lane.replay.ticks[lane.replay.decided] for lane in self.lanes))
        was, now = (self._told(lane) for lane in self.lanes)
        self.difference = consequence(was, now)
        events = [event for event in self.difference or () if event]
        self.parting = min((event.tick for event in events), default=None)
        seconds = self.lanes[0].screen.book.seconds_per_round
        self.clock = Clock(seconds / self.per_round, paused=False)
        self.seek(roll.event.tick - LEAD_IN)

    def seek(self, tick: int) -> None:
        self.tick, self.clock.alpha = max(0, min(self.last, tick)), 1.0
        for lane in self.lanes:
            lane.seek(self.tick)

    def update(self, dt: float) -> None:
        for _ in self.clock.ticks(dt, lambda: self.tick < self.last):
            self.tick += 1
            for lane in self.lanes:
                lane.show(self.tick)
        self.clock.paused |= self.tick == self.last
        for lane in self.lanes:
            lane.update(dt, self.tick, self.clock.rate, self.clock.alpha)

    def draw(self, ui: Interface) -> None:
        ui.surface.fill(SPACE)
        width, height = (ui.width - 3 * GAP) / 2, ui.height - DESK - 3 * GAP
        for index, lane in enumerate(self.lanes):
            lane.draw(ui, (GAP + index * (width + GAP), GAP, width, height))
        key = (self, self.tick, self.clock.paused, self.clock.speed)
        ui.panel("desk", (GAP, height + 2 * GAP, ui.width - 2 * GAP, DESK), key, self._paint)
        box = (GAP + PAD, ui.height - GAP - 41, LEFT, TOOLS)
        ui.panel("clock", box, key, partial(paint_tools, self.clock.tools(self._toggle)))

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and (command := self._commands().get(key_name(event))):
            command()
            return True
        return False

    @staticmethod
    def _told(lane: Lane) -> list[Event]:
        return [e for e in lane.replay.events_between(-1, lane.replay.decided) if lane.tell(e)]

    def _commands(self) -> dict[str, Callable[[], object]]:
        commands: dict[str, Callable[[], object]] = {
            "space": self._toggle,
            "+": self.clock.faster,
            "-": self.clock.slower,
            "q": partial(self._skip, -1),
            "r": partial(self._skip, 1),
            "d": partial(self.seek, self.roll.event.tick - LEAD_IN),
            "e": partial(self.seek, self.last),
        }
        if self.parting is not None:
            commands["f"] = partial(self.seek, self.parting - LEAD_IN)
        return commands

    def _toggle(self) -> None:
        if self.tick == self.last:
            self.seek(self.roll.event.tick - LEAD_IN)
        self.clock.paused = not self.clock.paused

    def _skip(self, way: int) -> None:
        self.seek(((self.tick - 3 * (way < 0)) // self.per_round + (way > 0)) * self.per_round)

    def _paint(self, canvas: Canvas) -> None:
        canvas.backing()
        self._paint_difference(canvas)
        self._paint_scrubber(canvas, 20, canvas.width - 40)
        x, y, commands = PAD + LEFT + 16.0, DESK - 40, self._commands()
        for key, icon, label, width in (
            ("q", "step-back", "Round", 96),
            ("r", "step-forward", "Round", 96),
            ("d", "dice", "The die", 108),
            ("f", "swap", "First difference", 156),
            ("e", "flag", "The end", 108),
        ):
            box = (x, y, width, 32)
            button(
                canvas,
                f"go:{key}",
                box,
                label,
                commands.get(key),
                icon=icon,
                key=key.upper(),
                size=12,
            )
            x += width + 4
        round = min(self.tick, self.last - 1) // self.per_round + 1
        canvas.text(f"Round {round}", x + 14, y + 16, 15, bold=True)
        box = (canvas.width - PAD - 150, y, 150, 32)
        button(canvas, "back", box, "Another die", self.back, key="Esc", size=12)

    def _paint_difference(self, canvas: Canvas) -> None:
        half = canvas.width / 2 + GAP / 2
        if self.lapsed:
            lapsed = f"Players' orders that were no longer legal: {self.lapsed}"
            canvas.text(lapsed, canvas.width - PAD, 16, 11.5, FAINT, align="right")
        if self.difference is None or self.parting is None:
            heading(canvas, "No difference", PAD, 16, ACCENT)
            canvas.text("Everything after that roll happens just as it did.", PAD, 36, 13)
            return
        round = self.parting // self.per_round + 1
        heading(canvas, f"First difference · round {round}", PAD, 16, ACCENT)
        heading(canvas, "Instead", PAD + half, 16, ACCENT)
        for index, (lane, one) in enumerate(zip(self.lanes, self.difference, strict=True)):
            line = lane.tell(one) if one and one.tick == self.parting else ""
            words, ink = (line, TEXT) if line else ("Nothing more happens at that moment.", MUTED)
            canvas.paragraph(words, PAD + index * half, 26, half - 3 * PAD, 13, ink, most=2)

    def _paint_scrubber(self, canvas: Canvas, left: float, width: float) -> None:
        def x_of(tick: int) -> float:
            return left + width * min(1.0, tick / self.last)

        bar(canvas, (left, 79, width, 6), self.tick / self.last, MUTED)
        spot = canvas.spot("scrubber", (left, 70, width, 34))
        spot.drag = lambda across, _: self.seek(round(across * self.last))
        every = 1 + 26 * self.last // self.per_round // int(width)
        for tick in range(0, self.last, every * self.per_round):
            canvas.text(str(tick // self.per_round + 1), x_of(tick), 96, 10, FAINT, align="centre")
        marks = [(self.roll.event.tick, "dice", ACCENT, "The changed die")] + [
            (lane.replay.ticks[lane.replay.decided], "flag", ink, f"{lane.title}: the end")
            for lane, ink in zip(self.lanes, (TEXT, ACCENT), strict=True)
        ]
        for index, (tick, icon, ink, tip) in enumerate(marks):
            canvas.icon(icon, x_of(tick), 69, 14, ink)
            spot = canvas.spot(f"mark:{index}", (x_of(tick) - 8, 61, 16, 16))
            spot.press, spot.tip, spot.focusable = partial(self.seek, tick), note(tip), False
        canvas.box((x_of(self.tick) - 7, 75, 14, 14), TEXT, PANEL, 7, 2)
