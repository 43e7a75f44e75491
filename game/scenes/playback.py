"""The replay viewer."""

import dataclasses
from collections.abc import Callable
from functools import partial

import pygame

from components.record import Table
from game import routes
from game.app import App, Scene
from game.battle.clock import Clock
from game.battle.controls import Controls
from game.battle.screen import Screen
from game.battle.session import Session
from game.hud import actions
from game.hud.layout import GAP, MINIMAP, draw_battle, screen_tools
from game.keys import command_for, key_name
from game.narrate import cue_of, filled
from game.scenes.help import Help
from game.scenes.log import Log
from game.theme import ACCENT, FAINT, MUTED, PANEL, TEXT, TONES
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import bar, button, note, segments
from systems.books import book_named
from systems.bots import CREW
from systems.debrief import cast_of, is_big
from systems.frames import seen
from systems.match import HUMAN
from systems.replay import Replay, taken_over

LEAD_IN = 4
"""Ticks shown before a big moment that is jumped to."""


class Playback(Scene):
    def __init__(self, app: App, replay: Replay, tick: int = 0) -> None:
        super().__init__(app)
        self.replay, self.record = replay, replay.record
        self.level, self.cast = self.record.level, cast_of(replay)
        ticks = self.record.ticks_per_round
        self.book = dataclasses.replace(
            book_named(self.level.book), ticks_per_round=ticks, bands=self.record.bands
        )
        self.clock = Clock(self.book.seconds_per_round / ticks, paused=False)
        self.viewer: str | None = None
        self.position = 0
        self.screen = self._screen()
        self.seek(max(0, tick - LEAD_IN))

    def seek(self, tick: int) -> None:
        old, self.position = self.screen, self.replay.position_at(tick)
        self.screen, self.clock.alpha = self._screen(), 1.0
        self.screen.select(
            [ship for ship in old.selected if ship in self.screen.fleet()] or self.screen.selected
        )
        if old.director.mode != "action":
            self.screen.director.adopt(old.director)
        self.controls = Controls(self.screen)

    def step(self) -> None:
        """Show the next tick, with any orders carried out before it."""
        replay = self.replay
        target = replay.position_at(replay.ticks[self.position] + 1)
        events = seen(replay.events_between(self.position, target), self.viewer)
        self.position = target
        self.screen.show(replay.frame(target, self.viewer), events)

    def update(self, dt: float) -> None:
        for _ in self.clock.ticks(dt, lambda: self.position < self.replay.last):
            self.step()
        if self.position == self.replay.last:
            self.clock.paused = True
        self.controls.update(dt)
        self.screen.update(dt, self.clock.rate, self.clock.alpha)
        self.tension = self.screen.tension

    def draw(self, ui: Interface) -> None:
        draw_battle(
            ui,
            self.controls,
            self.clock.tools(self._toggle),
            screen_tools(self.controls, self._commands()),
        )
        left = MINIMAP[0] + 2 * GAP
        box = (left, ui.height - actions.HEIGHT - GAP, ui.width - left - GAP, actions.HEIGHT)
        ui.panel("scrubber", box, (self.position, self.viewer, self), self._paint)

    def handle(self, event: pygame.Event) -> bool:
        if self.controls.handle(event):
            return True
        if event.type != pygame.KEYDOWN:
            return False
        key, commands = key_name(event), self._commands()
        if action := commands.get(key) or commands.get(command_for(key)):
            action()
        return key not in ("escape", "f11")

    def back(self) -> None:
        self.app.pop() if len(self.app.scenes) > 1 else routes.title(self.app)

    def _commands(self) -> dict[str, Callable[[], object]]:
        sides = self.level.sides
        viewers = [None, sides[0].id, sides[1].id]
        return {
            "pause": self._toggle,
            "faster": self.clock.faster,
            "slower": self.clock.slower,
            "switch side": lambda: self._view(viewers[(viewers.index(self.viewer) + 1) % 3]),
            "log": lambda: self.app.push(Log(self.app, self.screen)),
            "help": lambda: self.app.push(Help(self.app)),
            "menu": self.back,
            "q": partial(self._skip, -1),
            "w": partial(self._nudge, -1),
            "e": partial(self._nudge, 1),
            "r": partial(self._skip, 1),
            "t": partial(self._take_over, 0),
            "y": partial(self._take_over, 1),
            "u": lambda: routes.what_if(self.app, self.replay, self.screen.frame.tick),
        }

    def _screen(self) -> Screen:
        past = seen(self.replay.events_between(-1, self.position), self.viewer)
        frame = self.replay.frame(self.position, self.viewer)
        screen = Screen(self.app, self.level, frame, self.viewer or "", past, self.book)
        screen.theatre.cast = self.cast | screen.theatre.cast
        return screen

    def _toggle(self) -> None:
        if self.position == self.replay.last:
            self.seek(0)
        self.clock.paused = not self.clock.paused

    def _view(self, viewer: str | None) -> None:
        self.viewer = viewer
        self.seek(self.screen.frame.tick)

    def _nudge(self, way: int) -> None:
        self.clock.paused = True
        if way > 0:
            self.step()
            self.clock.alpha = 0.0
        else:
            self.seek(self.screen.frame.tick - 1)

    def _skip(self, way: int) -> None:
        ticks = self.record.ticks_per_round
        self.seek(((self.screen.frame.tick - (way < 0) * 3) // ticks + (way > 0)) * ticks)

    def _take_over(self, index: int) -> None:
        players = (CREW, HUMAN) if index else (HUMAN, CREW)
        table = Table(players=players, master=self.record.table.master)
        routes.fight(
            self.app, Session(taken_over(self.replay, self.screen.frame.round, table), table)
        )

    def _paint(self, canvas: Canvas) -> None:
        canvas.backing()
        self._paint_scrubber(canvas, 20, canvas.width - 40)
        box: Box
        commands, x = self._commands(), 12.0
        for key, icon, label, tip in (
            ("q", "step-back", "Round", "Back to the opening of a round"),
            ("w", "left", "Tick", "One tick back"),
            ("e", "right", "Tick", "One tick on"),
            ("r", "step-forward", "Round", "On to the next round"),
        ):
            button(
                canvas,
                f"step:{key}",
                (x, 70, 88, 32),
                label,
                commands[key],
                icon=icon,
                key=key.upper(),
                size=11,
                tip=tip,
            )
            x += 92
        tip = "Change one die, and watch both games side by side"
        box = (x + 8, 70, 108, 32)
        button(
            canvas,
            "what if",
            box,
            "What if?",
            commands["u"],
            icon="dice",
            key="U",
            size=11,
            tip=tip,
        )
        x += 116
        views = [(None, "Both"), *((side.id, side.name) for side in self.level.sides)]
        segments(
            canvas,
            "view",
            (x + 8, 70, 236, 32),
            views,
            self.viewer,
            self._view,
            11,
            "Whose view to show (K)",
        )
        x += 252
        width = min(230, (canvas.width - x - 16) / 2)
        for index, (side, key) in enumerate(zip(self.level.sides, "ty", strict=True)):
            box = (canvas.width - 8 - (2 - index) * (width + 4), 70, width, 32)
            tip = (
                f"Take over from here: a new game as {side.name}, from the opening of round "
                f"{self.screen.frame.round}."
            )
            button(
                canvas,
                f"take over:{side.id}",
                box,
                f"Take over: {side.name}",
                commands[key],
                key=key.upper(),
                size=11,
                tip=tip,
            )

    def _paint_scrubber(self, canvas: Canvas, left: float, width: float) -> None:
        replay, ticks = self.replay, self.record.ticks_per_round
        span = max(1, replay.ticks[-1])
        now = replay.ticks[self.position] / span
        bar(canvas, (left, 33, width, 6), now, MUTED)
        canvas.spot("scrubber", (left, 26, width, 36)).drag = lambda across, _: self.seek(
            round(across * span)
        )
        every = 1 + 26 * span // ticks // int(width)
        for index in range(0, len(replay.starts), every):
            canvas.text(
                str(index + 1), left + width * index * ticks / span, 52, 10, FAINT, align="centre"
            )
        for index, event in enumerate(e for e in seen(replay.events, self.viewer) if is_big(e)):
            cue, x, id = cue_of(event), left + width * event.tick / span, f"moment:{index}"
            canvas.box(
                (x - 3, 11, 6, 14),
                TEXT if id in canvas.lit else ACCENT if cue.tone == "plain" else TONES[cue.tone],
                PANEL,
                2,
            )
            spot = canvas.spot(id, (x - 4, 6, 8, 20))
            spot.press, spot.tip = (
                partial(self.seek, event.tick - LEAD_IN),
                note(filled(cue.log, event, self.cast), filled(cue.banner, event, self.cast)),
            )
        canvas.box((left + width * now - 7, 29, 14, 14), TEXT, PANEL, 7, 2)
