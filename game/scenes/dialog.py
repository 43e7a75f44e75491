"""A page laid over another screen, and the one that asks before a file is deleted."""

from collections.abc import Callable
from pathlib import Path

from game.app import App, Scene
from game.scenes.menu import MARGIN, page
from game.theme import MUTED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button


class Dialog(Scene):
    overlay = True

    def __init__(self, app: App, title: str, size: tuple[float, float], subtitle: str = "") -> None:
        super().__init__(app)
        self.title, self.size, self.subtitle = title, size, subtitle
        self.meanwhile: Callable[[float], object] = lambda dt: None
        """Whatever the screen beneath must keep doing."""
        self._opener = app.ui.focus

    def update(self, dt: float) -> None:
        self.meanwhile(dt)

    def draw(self, ui: Interface) -> None:
        key = (self, self.subtitle, self.state())
        ui.panel("dialog", ui.centred(*self.size), key, self._paint_page)

    def back(self) -> None:
        self.app.pop()
        self.app.ui.focus = self._opener

    def then(self, action: Callable[[], object]) -> Callable[[], None]:
        """A press that closes the page first."""

        def press() -> None:
            self.back()
            action()

        return press

    def state(self) -> object:
        """Whatever `paint` reads that can change."""
        return None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def _paint_page(self, canvas: Canvas) -> None:
        page(canvas, self.title, self.back, self.subtitle)
        self.paint(canvas)


class Question(Dialog):
    """The first answer is the harmless one, which Enter gives."""

    def __init__(
        self, app: App, title: str, words: str, answers: dict[str, Callable[[], object]]
    ) -> None:
        super().__init__(app, title, (520, 200))
        self.words, self.answers = words, answers

    def paint(self, canvas: Canvas) -> None:
        canvas.paragraph(self.words, MARGIN, 78, canvas.width - 2 * MARGIN, 14, MUTED, most=2)
        for index, (label, answer) in enumerate(self.answers.items()):
            box = (canvas.width - MARGIN - 170 - 178 * index, 134, 170, 42)
            button(canvas, label.lower(), box, label, self.then(answer), primary=not index)


def ask_to_delete(app: App, path: Path, name: str, gone: Callable[[], object]) -> None:
    def delete() -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            app.notify(f"{path.name} was not deleted: {error.strerror}.")
        else:
            gone()

    answers: dict[str, Callable[[], object]] = {"Keep it": lambda: None, "Delete it": delete}
    app.push(Question(app, "Delete it?", f"{name} cannot be brought back.", answers))
