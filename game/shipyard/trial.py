"""A design's trial against a stock ship: simulated many times, or flown once."""

from functools import partial

from components.design import NamedDesign
from components.record import Table
from components.scenario import Level
from game import routes
from game.app import App
from game.estimates import Estimate, Estimator, paint_estimate
from game.theme import BAD, MUTED
from game.ui.canvas import Canvas
from game.ui.widgets import PAD, button, heading, stepper
from levels.loader import LevelError
from levels.shipyard import Slipway, rivals, trial
from systems.bots import CREW
from systems.match import HUMAN

HEIGHT = 186


class Trial:
    def __init__(self, app: App, slipway: Slipway) -> None:
        self.app, self.slipway, self.estimator = app, slipway, Estimator()
        self.running, self.rival, self.estimate = False, "", Estimate()
        self.level: Level | None = None
        self._chosen = ""
        self._staged: tuple[NamedDesign, str] | None = None

    @property
    def key(self) -> object:
        return self.running, self.rival, self.estimate, self.level

    def update(self, dt: float) -> None:
        """A running trial starts again whenever the design changes."""
        design = self.slipway.design
        if (design, self._chosen) != self._staged:
            self._staged = design, self._chosen
            self.rival = self._chosen if self._chosen in rivals(design) else design.hull
            try:
                self.level = trial(design, self.rival)
            except LevelError:
                self.level = None
        self.estimate = self.estimator.poll(self.level if self.running else None, (CREW,) * 2, dt)

    def paint(self, canvas: Canvas) -> None:
        canvas.backing()
        room, level = canvas.width - 2 * PAD, self.level
        heading(canvas, "Trial against a stock ship", PAD, 18)
        stepper(canvas, "rival", (PAD, 32, room, 30), self.rival, self._step)
        if level and self.running:
            paint_estimate(canvas, (PAD, 70, room, 66), self.estimate, ("yours", "stock"))
        else:
            words = f"The computer flies both ships in up to {self.estimator.games} duels."
            words, ink = (words, MUTED) if level else ("Only a legal ship can be tried.", BAD)
            canvas.paragraph(words, canvas.width / 2, 84, room - 30, 12.5, ink, align="centre")
        half, foot = (room - 6) / 2, HEIGHT - PAD - 32
        label, icon = ("Stop", "pause") if self.running else ("Simulate", "chart")
        run = partial(setattr, self, "running", not self.running) if level else None
        button(canvas, "trial", (PAD, foot, half, 32), label, run, icon=icon, size=13)
        table = Table(players=(HUMAN, CREW))
        fly = partial(routes.begin, self.app, level, table) if level else None
        button(canvas, "fly", (PAD + half + 6, foot, half, 32), "Fly it", fly, icon="play", size=13)

    def _step(self, way: int) -> None:
        hulls = list(rivals(self.slipway.design))
        self._chosen = hulls[(hulls.index(self.rival) + way) % len(hulls)]
