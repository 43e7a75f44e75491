"""Drives a game: the clock, whose view is on screen, saving, and the staged ending."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from components.events import Event
from game import routes
from game.app import App, Scene
from game.archive import AUTOSAVE, QUICK_SAVE, THUMBNAIL
from game.battle.bridge import Bridge
from game.battle.clock import Clock
from game.battle.controls import Controls
from game.battle.ending import Ending
from game.battle.hints import Coach
from game.battle.screen import Screen
from game.battle.session import Session
from game.counsel.panels import draw_staff, room_for
from game.counsel.staff import Staff
from game.hud.layout import Tool, draw_battle, draw_call, screen_tools
from game.keys import COMMANDS, command_for, key_name, label_for
from game.scenes.debrief import Debrief
from game.scenes.handover import Handover
from game.scenes.help import Help
from game.scenes.log import Log
from game.scenes.pause import ONE_TRY, Pause
from game.ui.interface import Interface
from systems.debrief import is_big
from systems.frames import Projector, seen
from systems.view import ONLOOKER

LATE_KEY_SECONDS = 1.2
"""An Enter meant for the ending must not also dismiss the debrief."""

BRIEF_FRAME = 1 / 40


class Combat(Scene):
    def __init__(self, app: App, session: Session, speed: float = 1.0) -> None:
        super().__init__(app)
        self.session, self.battle = session, session.battle
        book, humans = self.battle.book, session.humans
        self.clock = Clock(
            book.seconds_per_round / book.ticks_per_round, speed, paused=bool(humans)
        )
        self.coach = Coach(app)
        self.staff = Staff(forecasts=app.window is not None)
        self.coached = self.ends = True
        """Whether it gives hints, and stages an ending. A lesson does neither."""
        self.ending: Ending | None = None
        self.time_left = 0.0
        self.stored = True
        """Whether the game keeps saves and a replay. A screenshot's does not."""
        if session.table.mode == "sealed":
            self._watch_together()
        elif len(humans) == 1:
            self.look(humans[0], humans[0], commands=True)
        else:
            self.look(None, session.level.sides[0].id, commands=bool(humans))

    @property
    def planning(self) -> bool:
        return self.session.table.mode == "sealed" and self.screen.bridge is not None

    def look(self, viewer: str | None, side: str, *, commands: bool) -> None:
        """Start afresh with what `viewer` may know, listing or commanding `side`."""
        self._projector = Projector(self.battle, viewer)
        past = seen(self.session.recorder.events, viewer)
        self.screen = Screen(self.app, self.session.level, self._projector.frame(), side, past)
        self.controls = Controls(self.screen)
        self.coach.hush()
        self.staff.forget()
        if commands:
            self.screen.bridge = Bridge(self.session.match, side, self._ordered)

    def update(self, dt: float) -> None:
        session, clock = self.session, self.clock
        clock.pace = 1.0 if self.ending else self.app.settings.pace
        if self.planning and session.table.clock:
            self.time_left -= dt
            if self.time_left <= 0:
                self._seal()
        for _ in clock.ticks(dt, lambda: session.planner is None and session.thinking.is_ready()):
            ships = self.screen.theatre.ships
            self.step()
            # A panel may be a frame late, unless it offers a ship that has just gone.
            if dt < BRIEF_FRAME and self.screen.theatre.ships == ships:
                self.app.ui.hold()
        # The admiral starts on the next tick while this one is still being shown.
        session.thinking.is_ready()
        self.staff.update(self.screen, clock.paused and not self.screen.covered, dt)
        if session.planner and not self.planning and clock.alpha >= 1:
            self.app.push(Handover(self.app, session, self._plan, self._seal, self._menu))
            return
        self.controls.update(dt)
        self.screen.update(dt, clock.rate, clock.alpha)
        self.tension = self.screen.tension
        self.coach.update(dt)
        if self.battle.result and self.ends:
            self.ending = self.ending or Ending(self.screen, clock, self.battle.result, session)
            if self.ending.is_over(dt):
                self._debrief()
                self.app.ignore_keys(LATE_KEY_SECONDS)

    def step(self) -> None:
        round = self.battle.world.round
        events = self._show(self.session.tick())
        opened, settings = self.battle.world.round != round, self.app.settings
        if opened:
            self.app.speaker.play("round")
            self._snap()
            self.save(AUTOSAVE)
        if (opened and settings.pause_each_round) or (
            settings.pause_on_moments and any(map(is_big, events))
        ):
            self.set_paused(self.screen.bridge is not None)

    def draw(self, ui: Interface) -> None:
        table, tools = self.session.table, screen_tools(self.controls, self._commands())
        clock = self.clock.tools(self._toggle)
        if self.planning:
            left = f" {self.time_left:.0f} s" if table.clock else ""
            clock = [
                Tool(
                    "seal",
                    "check",
                    f"Seal{left}",
                    self._seal,
                    f"Finish planning ({label_for('seal')})",
                    True,
                ),
                Tool(
                    "run on",
                    "fast",
                    "",
                    partial(self._seal, run_on=True),
                    "Seal, and skip planning until something happens, if both agree (Shift+Enter)",
                ),
                Tool(
                    "undo",
                    "undo",
                    "",
                    self.controls.commands().get("undo"),
                    f"Undo ({label_for('undo')})",
                ),
            ]
        elif table.mode == "open":
            tools.insert(
                0,
                Tool(
                    "switch side",
                    "swap",
                    "",
                    self._switch,
                    f"Command the other side ({label_for('switch side')})",
                ),
            )
        if self.screen.bridge and not self.screen.covered:
            tip = f"{COMMANDS['advice'].help} ({label_for('advice')})"
            tools.insert(0, Tool("advice", "flag", "", self._consult, tip, self.staff.asking))
        if self.ending:
            self.ending.draw(ui, self._debrief)
            return
        hint = self.coach.hint(self.screen, self.session, self.clock.paused) * self.coached
        self.screen.reserved = room_for(self.staff)
        draw_battle(ui, self.controls, clock, tools, hint * (not self.staff.asking))
        draw_staff(ui, self.screen, self.staff)
        if self.coach.call and not (self.screen.covered or self.screen.reserved):
            draw_call(ui, self.screen, *self.coach.call)

    def handle(self, event: pygame.Event) -> bool:
        if self.ending:
            return False
        if event.type == pygame.WINDOWFOCUSLOST and self.session.humans:
            self.controls.release()
            self.set_paused(True)
        if self.controls.handle(event):
            return True
        if event.type != pygame.KEYDOWN or self.screen.unfolded:
            return False
        if key_name(event) == "shift+return" and self.planning:
            self._seal(run_on=True)
        elif action := self._commands().get(command_for(key_name(event))):
            action()
        return key_name(event) not in ("escape", "f11")

    def back(self) -> None:
        if self.staff.asking:
            self.staff.dismiss()
        else:
            self._debrief() if self.ending else self._menu()

    def leave(self) -> None:
        """Leaving never loses a game."""
        session = self.session
        self.staff.close()
        session.thinking.runner.close()
        if not self.stored:
            return
        if self.coach.hinted != list(self.app.settings.hinted):
            self.app.change_setting("hinted", tuple(self.coach.hinted))
        if not self.battle.result:
            self.save(AUTOSAVE)
        elif session.table.voyage:
            routes.count_battle(self.app, session.record())
        # A replay of an unfinished game would unseal it.
        if self.battle.result or (self.battle.world.tick and session.table.mode != "sealed"):
            self.app.archive.keep_replay(session.record(), session.picture)

    def save(self, name: str) -> None:
        if self.session.table.voyage and name != AUTOSAVE:
            self.app.notify(ONE_TRY)
        elif self.stored and (self.session.humans or name != AUTOSAVE) and not self.battle.result:
            self.app.archive.save(self.session.record(), name, self.session.picture)

    def set_paused(self, paused: bool) -> None:
        bridge = self.screen.bridge
        if not self.planning:
            self.clock.paused = paused
            if bridge:
                bridge.live = not paused

    def _commands(self) -> dict[str, Callable[[], object]]:
        return {
            "pause": self._toggle,
            "faster": self.clock.faster,
            "slower": self.clock.slower,
            "switch side": self._switch,
            "seal": self._seal if self.planning else int,
            "advice": self._consult,
            "quick save": self._quick_save,
            "log": lambda: self._open(Log(self.app, self.screen)),
            "help": lambda: self._open(Help(self.app)),
            "menu": self._menu,
        }

    def _consult(self) -> None:
        if self.screen.bridge and not self.screen.covered:
            self.set_paused(True)
            self.staff.consult(self.screen)

    def _toggle(self) -> None:
        if not (self.planning or self.clock.paused):
            self.session.stop_running_on()
        self.set_paused(not self.clock.paused)

    def _switch(self) -> None:
        screen, sides = self.screen, [side.id for side in self.session.level.sides]
        if self._projector.side is None:
            screen.side = sides[1 - sides.index(screen.side)]
            screen.select(screen.fleet()[:1])
            if screen.bridge:
                screen.bridge = Bridge(self.session.match, screen.side, self._ordered)
                self.set_paused(self.clock.paused)

    def _ordered(self, refusal: str) -> None:
        self.app.speaker.play("refuse" if refusal else "order")
        if refusal:
            self.app.notify(refusal, seconds=2)
        else:
            self.coach.ordered()
        self._show(self.session.recorder.capture(), eventful=True)

    def _show(self, events: Sequence[Event], *, eventful: bool = False) -> list[Event]:
        visible = seen(events, self._projector.side)
        projector = self._projector
        self.screen.show(projector.frame() if eventful else projector.after(visible), visible)
        self.coach.hear(self.screen, visible)
        return visible

    def _plan(self) -> None:
        side = self.session.planner
        if side is not None:
            self.clock.paused, self.time_left = True, self.session.table.clock
            self.look(side, side, commands=True)

    def _seal(self, *, run_on: bool = False) -> None:
        self.session.seal(run_on=run_on)
        self._watch_together()

    def _watch_together(self) -> None:
        self.look(ONLOOKER, ONLOOKER, commands=False)
        self.clock.paused = False
        self.app.notify("")

    def _snap(self) -> None:
        if not self.planning and self.app.scenes[-1:] == [self]:
            self.session.picture = pygame.transform.scale(
                self.app.surface, (2 * THUMBNAIL[0], 2 * THUMBNAIL[1])
            )

    def _quick_save(self) -> None:
        self._snap()
        self.save(QUICK_SAVE)

    def _open(self, scene: Scene) -> None:
        self._snap()
        self.controls.release()
        self.app.push(scene)

    def _menu(self) -> None:
        self._open(Pause(self.app, self.session, self.save))

    def _debrief(self) -> None:
        self._snap()
        self.app.start(Debrief(self.app, self.session.record()))
