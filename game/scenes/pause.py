"""The menu inside a game."""

import time
from collections.abc import Callable

import pygame

from game import routes
from game.app import App, Scene
from game.battle.session import Session
from game.keys import key_name
from game.scenes.files import Files
from game.scenes.help import Help
from game.scenes.preferences import Preferences
from game.theme import MUTED
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import button

SIZE = (400, 500)
ROOM = SIZE[0] - 56
ONE_TRY = "A voyage's battle is fought once. It saves itself, and the crews can finish it for you."


class Pause(Scene):
    overlay = True

    def __init__(self, app: App, session: Session, save: Callable[[str], None]) -> None:
        super().__init__(app)
        self.session, self._save = session, save
        self.name = Field()

    def draw(self, ui: Interface) -> None:
        ui.panel("pause", ui.centred(*SIZE), self.name.text, self._paint)

    def handle(self, event: pygame.Event) -> bool:
        entered = event.type == pygame.KEYDOWN and key_name(event) == "return"
        if entered and self.app.ui.focus == "save name":
            self._store()
            return True
        return False

    def _store(self) -> None:
        self._save(self.name.text.strip() or time.strftime("%d %B, %H:%M"))
        self.app.pop()

    def _restart(self) -> None:
        session = self.session
        routes.begin(self.app, session.level, session.table.reset(), session.match.seed)

    def _rejoin(self) -> None:
        # The battle saves itself as it is left, and the voyage then finds that save.
        self.app.quit()
        self.app.archive.finish()
        routes.leave_battle(self.app, self.session.table)

    def _paint(self, canvas: Canvas) -> None:
        app, session = self.app, self.session
        canvas.backing(radius=12)
        canvas.text("Paused", SIZE[0] / 2, 40, 26, bold=True, align="centre")
        where = (
            f"{session.level.title} · round {session.battle.world.round} · seed "
            f"{session.match.seed}"
        )
        canvas.text(where, SIZE[0] / 2, 70, 12.5, MUTED, align="centre", room=ROOM)
        button(
            canvas,
            "resume",
            (28, 94, ROOM, 46),
            "Resume",
            self.back,
            key="Esc",
            primary=True,
            size=16,
        )
        entries: list[tuple[str, str, Callable[[], object]]] = [
            ("Load", "folder", lambda: app.push(Files(app, "saves"))),
            ("Controls", "help", lambda: app.push(Help(app))),
            ("Settings", "menu", lambda: app.push(Preferences(app))),
            ("Restart", "replay", self._restart),
            ("Title screen", "left", lambda: routes.title(app)),
        ]
        if session.table.voyage:
            entries = [*entries[1:3], ("Back to the voyage", "right", self._rejoin), entries[-1]]
            canvas.paragraph(ONE_TRY, SIZE[0] / 2, 156, ROOM, 13, MUTED, align="centre")
        else:
            self.name.paint(canvas, "save name", (28, 150, ROOM - 108, 40), "Name for this save")
            button(canvas, "save", (ROOM - 72, 150, 100, 40), "Save", self._store, icon="save")
        # The list keeps to the foot of the page.
        for index, (label, icon, press) in enumerate(entries, 5 - len(entries)):
            button(canvas, label.lower(), (28, 200 + 50 * index, ROOM, 40), label, press, icon=icon)
        canvas.text(
            "Leaving keeps an autosave of this game.", SIZE[0] / 2, 468, 12, MUTED, align="centre"
        )
