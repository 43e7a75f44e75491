"""The tutorial: the real battle screen, with one instruction at a time."""

import math

import pygame

from game import routes
from game.app import App
from game.battle.strokes import ring
from game.hud import actions
from game.keys import COMMANDS, key_name, label_for
from game.scenes.combat import Combat
from game.theme import ACCENT, FAINT, GOOD
from game.tutorial.progress import Progress
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, pips
from levels.tutorial import lessons

SIZE = (780, 88)
SLOW_MOTION = 0.25


class Tutorial(Combat):
    def __init__(self, app: App, number: int = 0) -> None:
        self.number, self.progress = number, Progress(lessons()[number])
        super().__init__(app, self.progress.session)
        self.stored = self.coached = self.ends = False
        self.screen.covered = SIZE[1] + 8

    def update(self, dt: float) -> None:
        progress = self.progress
        super().update(dt)
        if progress.advance():
            self.app.speaker.play("select" if progress.task else "dock")
            self.clock.speed = progress.task.speed if progress.task else SLOW_MOTION
            if progress.task is None:
                self.screen.director.hold()
            elif progress.task.pauses:
                self.set_paused(True)
        elif progress.is_lost:
            self.app.start(Tutorial(self.app, self.number))
            self.app.notify("That went astray. Here is the lesson again.")

    def draw(self, ui: Interface) -> None:
        super().draw(ui)
        if not self.screen.unfolded:
            box = ((ui.width - SIZE[0]) / 2, ui.height - actions.HEIGHT - SIZE[1] - 16, *SIZE)
            ui.panel("task", box, (self.number, self.progress.index), self._paint)
        self._point(ui)

    def handle(self, event: pygame.Event) -> bool:
        onward = "shift+return" if self.progress.task else "return"
        if event.type == pygame.KEYDOWN and key_name(event) == onward and not self.screen.unfolded:
            self._next()
            return True
        return super().handle(event)

    def _menu(self) -> None:
        routes.title(self.app)

    def _next(self) -> None:
        if self.number + 1 < len(lessons()):
            self.app.start(Tutorial(self.app, self.number + 1))
        else:
            routes.first_game(self.app)

    def _point(self, ui: Interface) -> None:
        task, pulse = self.progress.task, 0.5 + 0.5 * math.sin(self.screen.chronicle.seconds * 5)
        if task is None or (task.points == "pause" and not self.clock.paused):
            return
        grow = (3 + 4 * pulse * (not self.app.settings.reduced_motion)) * ui.scale
        if found := ui.find(task.points):
            rect = found[1].inflate(2 * grow, 2 * grow)
            pygame.draw.rect(ui.surface, ACCENT, rect, round(2 * ui.scale), round(9 * ui.scale))
        elif actor := self.screen.theatre.actors.get(self.progress.names.get(task.points, 0)):
            camera = self.screen.camera
            radius = (actor.blip.identity.radius + 42) * camera.zoom + 2 * grow
            for wider in range(3):
                ring(ui.surface, ACCENT, camera.to_screen(actor.x, actor.y), radius + wider, 9)

    def _paint(self, canvas: Canvas) -> None:
        lesson, task = self.progress.lesson, self.progress.task
        canvas.backing(ACCENT if task else GOOD)
        title = f"LESSON {self.number + 1} OF {len(lessons())} · {lesson.stage.title.upper()}"
        used = canvas.text(title, 16, 17, 11, ACCENT if task else GOOD, bold=True)
        done = [GOOD if i < self.progress.index else None for i in range(len(lesson.task))]
        pips(canvas, used + 28, 17, done, 7)
        keys = {name: label_for(name) for name in COMMANDS}
        text = task.say.format_map(keys) if task else lesson.stage.step[0].say
        canvas.paragraph(text, 16, 31, SIZE[0] - 180, 14.5, most=3)
        box = (SIZE[0] - 152, 24, 138, 40)
        if task:
            button(canvas, "skip", box, "Skip lesson", self._next, size=13).focusable = False
            canvas.text("Shift+Enter · Esc leaves", SIZE[0] - 83, 76, 10.5, FAINT, align="centre")
        else:
            label = "Next" if self.number + 1 < len(lessons()) else "Play"
            button(canvas, "next", box, label, self._next, key="Enter", primary=True)
