"""Steps through a worked example of a rule that applies between battles."""

from functools import partial

import pygame

from components.demo import full_id
from components.example import Given, Working
from game import routes
from game.app import App, Scene
from game.keys import key_name
from game.learn.trim import paint_caption, paint_knob
from game.shipyard.berth import Berth
from game.shipyard.outfit import fittings_of
from game.theme import ACCENT, MUTED, RAISED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, pips
from levels.demos.examples import load_example
from levels.shipyard import hull_of
from systems.books import book_named
from systems.examples import given_at, worked

GAP = 8
BAR = 36
KNOBS = 56
CAPTION = 150
TALLEST_FIGURE = 84


class WorkedExample(Scene):
    def __init__(self, app: App, book: str, name: str, step: int = 0) -> None:
        super().__init__(app)
        self.book, self.example, self.berth = book_named(book), load_example(book, name), Berth(app)
        self.bare = False
        """Without buttons, for an animation."""
        self.go(step)

    def go(self, at: int) -> None:
        """To a step as its caption tells it."""
        self.at, self.seed = at, 0
        self.turned: Given = {}
        self._work()

    def step(self, way: int) -> None:
        if self.at + way == len(self.example.step):
            self.back()
        elif self.at + way >= 0:
            self.go(self.at + way)

    def turn(self, knob: str, way: int) -> None:
        values, now = self.example.knobs[knob], self._setting(knob)
        at = values.index(now) + way if now in values else 0
        self.turned = self.turned | {knob: values[at % len(values)]}
        self._work()

    def roll(self) -> None:
        self.seed = routes.fresh_seed() + 1
        self.app.speaker.play("dice")
        self._work()

    def back(self) -> None:
        self.app.pop() if len(self.app.scenes) > 1 else routes.title(self.app)

    def update(self, dt: float) -> None:
        self.berth.seconds += dt

    def handle(self, event: pygame.Event) -> bool:
        """With a control in focus, the arrows and Space work that instead."""
        ways = {"left": -1, "right": 1, "space": 1, "return": 1}
        if event.type != pygame.KEYDOWN or self.app.ui.focus or key_name(event) not in ways:
            return False
        self.step(ways[key_name(event)])
        return True

    def draw(self, ui: Interface) -> None:
        ui.enlarge()
        width, top, foot = ui.width - 2 * GAP, BAR + 2 * GAP, ui.height - CAPTION - GAP
        knobs = (KNOBS + GAP) * (not self.bare)
        high, wide = foot - knobs - GAP - top, min(560, width * 0.55)
        key, left = (self, self.at, self.turned, self.seed), (ui.width - wide) / 2
        self.berth.draw_sky(ui)
        if design := self.working.design:
            left, look = ui.width - GAP - wide, hull_of(self.book, design).look
            self.berth.draw(ui, (GAP, top, left - 2 * GAP, high), look, self._fittings)
        ui.panel("caption", (GAP, foot, width, CAPTION), key, self._paint_caption)
        if knobs:
            ui.panel("knobs", (GAP, foot - knobs, width, KNOBS), key, self._paint_knobs)
        ui.panel("figures", (left, top, wide, high), key, self._paint_figures)
        ui.panel("bar", (GAP, GAP, width, BAR), self, self._paint_bar)

    def _work(self) -> None:
        self.working: Working = worked(self.book, self.example, self.at, self.turned, self.seed)
        design = self.working.design
        self._fittings = fittings_of(self.book.build(design)) if design else ()

    def _setting(self, knob: str) -> int | str:
        return (given_at(self.example, self.at) | self.turned)[knob]

    def _paint_bar(self, canvas: Canvas) -> None:
        canvas.backing()
        used = canvas.text(self.example.title, PAD, 18, 16, bold=True)
        canvas.text(self.book.title, used + 24, 19, 12, MUTED)
        if not self.bare:
            box = (canvas.width - 88, 4, 84, 28)
            button(canvas, "back", box, "Back", self.back, key="Esc", size=12)

    def _paint_figures(self, canvas: Canvas) -> None:
        canvas.backing()
        figures = [self.working.figures[id] for id in self.example.step[self.at].shows]
        high, room = min(TALLEST_FIGURE, (canvas.height - 18) / len(figures)), canvas.width - 52
        for index, figure in enumerate(figures):
            y = (canvas.height - high * len(figures) + 6) / 2 + index * high
            canvas.box((PAD, y, canvas.width - 2 * PAD, high - 6), RAISED, radius=6)
            middle, size = y + (high - 6) * (0.36 if figure.note else 0.5), min(24, high * 0.4)
            used = canvas.text(figure.label, 26, middle, size * 0.72, bold=True, room=room / 2)
            value, right = figure.value.replace("\n", ", "), 26 + room
            canvas.text(
                value, right, middle, size, ACCENT, bold=True, align="right", room=room - used - 12
            )
            canvas.text(figure.note, 26, y + (high - 6) * 0.76, size * 0.56, MUTED, room=room)

    def _paint_knobs(self, canvas: Canvas) -> None:
        canvas.backing()
        names = {ware.id: ware.name for ware in self.book.catalogue.wares}
        wide = min(250, (canvas.width - 12) / len(self.example.knobs))
        for index, knob in enumerate(self.example.knobs):
            label = names.get(knob) or knob.replace("_", " ").capitalize()
            box, value = (8 + index * wide, 3, wide - 5, 46), str(self._setting(knob))
            turn, turned = partial(self.turn, knob), knob in self.turned
            paint_knob(canvas, f"knob:{knob}", box, label, value, turn, turned=turned)

    def _paint_caption(self, canvas: Canvas) -> None:
        steps, departed = self.example.step, bool(self.turned or self.seed)
        step, y = steps[self.at], canvas.height - 40
        taught = step.rule and full_id(self.book.id, step.rule)
        paint_caption(canvas, taught, step.say, y - 4, dimmed=departed)
        dots = [ACCENT if at <= self.at else None for at in range(len(steps))]
        pips(canvas, canvas.width / 2 - 5.4 * len(dots), y + 16, dots)
        if self.bare:
            return
        label, box = (
            "Next" if self.at + 1 < len(steps) else "Finish",
            (canvas.width - 122, y, 112, 32),
        )
        button(canvas, "next", box, label, partial(self.step, 1), key="→", primary=True)
        before = partial(self.step, -1) if self.at else None
        button(canvas, "previous", (10, y, 40, 32), "", before, icon="left")
        reset = partial(self.go, self.at) if departed else None
        button(canvas, "again", (54, y, 92, 32), "Reset", reset, chosen=departed)
        if step.dice:
            button(canvas, "roll", (150, y, 124, 32), "Roll again", self.roll, icon="dice")
