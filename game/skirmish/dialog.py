"""A page laid over the skirmish screen."""

from game.app import Scene
from game.scenes.menu import page
from game.skirmish.bench import Bench
from game.ui.canvas import Canvas
from game.ui.interface import Interface


class Dialog(Scene):
    overlay = True

    def __init__(self, bench: Bench, title: str, size: tuple[float, float]) -> None:
        super().__init__(bench.app)
        self.bench, self.draft, self.title, self.size = bench, bench.draft, title, size
        self._opener = bench.app.ui.focus

    def update(self, dt: float) -> None:
        self.bench.estimate(dt)

    def draw(self, ui: Interface) -> None:
        key = (self, self.draft.plan, self.state())
        ui.panel("dialog", ui.centred(*self.size), key, self._paint_page)

    def back(self) -> None:
        self.app.pop()
        self.app.ui.focus = self._opener

    def state(self) -> object:
        """Whatever `paint` reads, other than the draft."""
        return None

    def subtitle(self) -> str:
        return ""

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def _paint_page(self, canvas: Canvas) -> None:
        page(canvas, self.title, self.back, self.subtitle())
        self.paint(canvas)
