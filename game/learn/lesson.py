"""Plays one demonstration, or a tour of them, a caption at a time."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame

from components.snapshot import DiceState
from game import routes
from game.app import App, Scene
from game.battle.controls import Controls
from game.hud.chart import Tally
from game.keys import key_name
from game.learn.gif import Export
from game.learn.knobs import Knob
from game.learn.lesson_panels import draw_lesson
from game.learn.rehearsal import Rehearsal
from game.learn.stage import Stage
from game.learn.trim import toggle_type
from game.ui.interface import Interface
from levels.demos import load_demo, script_of
from systems.demos import play
from systems.dice import Roller

TUMBLE_SECONDS = 0.6


class Lesson(Scene):
    tension = 0.2
    rehearsal: Rehearsal
    screen: Stage

    def __init__(self, app: App, book: str, scenes: Sequence[str], step: int = 0) -> None:
        super().__init__(app)
        self.book, self.scenes = book, scenes
        self.places = [
            (name, index) for name in scenes for index in range(len(script_of(book, name).step))
        ]
        self.at, self.knobs_out = step, not app.settings.large_type
        self.bare = False
        """Without buttons, for an animation."""
        self.export: Export | None = None
        self.tally: Tally | None = None
        self.tumble, self._playing = 0.0, ""
        self.go(step)

    @property
    def landed(self) -> bool:
        """Whether the roll on show has been thrown yet."""
        event = self.rehearsal.exhibit.event
        return event is not None and self.screen.wait < math.inf and self.screen.has_shown(event)

    def go(self, at: int) -> None:
        name, index = self.places[at]
        same, self.tally = name == self._playing, None
        flows = same and at == self.at + 1 and not self.rehearsal.departed
        flows = flows and self.screen.finished and self.screen.wait < math.inf
        if not same:
            self._playing, self._takes = name, play(load_demo(self.book, name))
        self.at, self.rehearsal = at, Rehearsal(load_demo(self.book, name), self._takes, index)
        if not flows:
            self._restage(keep_view=same)
            if self.rehearsal.source != index:
                self.screen.skip()
        elif self.rehearsal.source == index:
            self.screen.cue(self.rehearsal.take)
        self.tumble = float(not (same and self.rehearsal.source != index))
        self._point()

    def step(self, way: int) -> None:
        if self.at + way == len(self.places):
            self.back()
        elif self.at + way >= 0:
            self.go(self.at + way)

    def again(self) -> None:
        """As the script has it."""
        self.rehearsal.settings.clear()
        self.rehearsal.rehearse()
        self._restage()

    def turn(self, knob: Knob, way: int) -> None:
        self.rehearsal.turn(knob, way)
        self._restage(held=self.rehearsal.departed)

    def browse(self, way: int) -> None:
        self.rehearsal.browse(way)
        self.tally = None
        self._point()

    def roll(self) -> None:
        self.rehearsal.rehearse(routes.fresh_seed())
        self._restage()
        self.screen.wait = 0.0

    def roll_many(self) -> None:
        if roll := self.rehearsal.exhibit.roll:
            self.tally = Tally(roll, Roller(DiceState(routes.fresh_seed())))
            self.app.speaker.play("dice")

    def commands(self) -> dict[str, Callable[[], object]]:
        rule = self.rehearsal.rule or self._taught()
        return {
            "left": partial(self.step, -1),
            "page up": partial(self.step, -1),
            "right": partial(self.step, 1),
            "page down": partial(self.step, 1),
            "space": partial(self.step, 1),
            "a": self.again,
            "r": self.roll,
            "t": self.roll_many,
            "k": lambda: setattr(self, "knobs_out", not self.knobs_out),
            "c": partial(routes.codex, self.app, rule),
            "l": self._toggle_type,
            "g": self._export,
        }

    def update(self, dt: float) -> None:
        self.screen.play(dt)
        self.controls.update(dt)
        self.tumble = max(0.0, self.tumble - dt / TUMBLE_SECONDS) if self.landed else 1.0
        if self.tally:
            self.tally.update(dt)
        if self.export and (news := self.export.news()):
            self.export = None
            self.app.notify(news)

    def draw(self, ui: Interface) -> None:
        ui.enlarge()
        draw_lesson(ui, self)

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return self.controls.handle(event)
        key, ui = key_name(event), self.app.ui
        # Once Tab has put a control in focus, the arrows and Space work that control.
        if key in ("left", "right", "space") and ui.find(ui.focus):
            return False
        if key == "return" and not ui.find(ui.focus):
            key = "space"
        if action := self.commands().get(key):
            action()
        return action is not None

    def back(self) -> None:
        self.app.pop() if len(self.app.scenes) > 1 else routes.title(self.app)

    def _taught(self) -> str:
        demo = self.rehearsal.demo
        return next((demo.rule_id(step.rule) for step in demo.script.step if step.rule), "")

    def _toggle_type(self) -> None:
        toggle_type(self.app)
        self.knobs_out = not self.app.settings.large_type

    def _export(self) -> None:
        self.export = self.export or Export(self.book, self._playing)
        self.app.notify(f"Writing {self.export.path.name}…")

    def _restage(self, *, keep_view: bool = True, held: bool = False) -> None:
        """A stage that is `held` waits for Roll it."""
        stage = Stage(self.app, self.rehearsal.level, self.rehearsal.take)
        if keep_view:
            stage.director.adopt(self.screen.director)
            stage.theatre.cast = self.screen.theatre.cast | stage.theatre.cast
        for frame, _ in self.rehearsal.take.ticks:
            stage.theatre.cast |= {blip.id: blip.identity for blip in frame.blips}
        stage.wait = math.inf if held else stage.wait
        self.screen = stage
        self.controls, self.tally, self.tumble = Controls(stage), None, 1.0
        self._point()

    def _point(self) -> None:
        """Ring the ship that acts, and draw the line to its target."""
        screen, (subject, target) = self.screen, self.rehearsal.exhibit.parties
        fleet = screen.fleet()
        screen.select([subject] if subject in fleet else fleet[:1])
        screen.aimed_at = target if target != screen.ship else None
