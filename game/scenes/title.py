"""The title screen."""

from collections.abc import Callable

import pygame

from game import routes
from game.app import App
from game.archive import bests, opened
from game.art.logo import emblem
from game.scenes.browser import Browser, best_line
from game.scenes.files import Files
from game.scenes.live_battle import live_battle
from game.scenes.menu import Menu
from game.scenes.preferences import Preferences
from game.scenes.setup import Setup
from game.theme import ACCENT, FAINT, MUTED, SPACE
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button

LEFT = 64
WIDTH = 340


class Title(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        saves = map(opened, app.archive.paths("saves"))
        self.latest = next((stored for stored in saves if stored.record), None)
        self.bests = bests()

    def draw(self, ui: Interface) -> None:
        self.draw_behind(ui)
        ui.panel("title", (0, 0, 560, ui.height), self, self._paint)

    def back(self) -> None:
        self.app.ui.focus = "quit"

    def _paint(self, canvas: Canvas) -> None:
        app, live = self.app, live_battle(self.app)
        row = pygame.Surface((canvas.surface.width, 1), pygame.SRCALPHA)
        for x in range(row.width):
            shade = min(1.0, 2.6 * (1 - x / row.width))
            row.set_at((x, 0), (*SPACE, round(205 * shade * shade * (3 - 2 * shade))))
        pygame.transform.scale(row, canvas.surface.size, canvas.surface)
        top = (canvas.height - 690) / 2
        canvas.image(emblem(canvas.px(108)), LEFT + 50, top + 60)
        canvas.text("INTO THE", LEFT + 118, top + 26, 30, bold=True)
        canvas.text("SUN", LEFT + 115, top + 80, 76, ACCENT, bold=True)
        canvas.text(
            "Space tactics in real time, with the dice on the table.", LEFT, top + 140, 14, MUTED
        )
        top += 176
        button(
            canvas,
            "play",
            (LEFT, top, WIDTH, 54),
            "Play Into the Sun",
            lambda: app.push(Setup(app, live.level)),
            icon="play",
            primary=True,
            size=18,
        )
        top += 62
        if (latest := self.latest) and latest.record:
            label = f"Continue: {latest.record.level.title}, round {latest.record.round}"
            button(
                canvas,
                "continue",
                (LEFT, top, WIDTH, 42),
                label,
                lambda: routes.resume(app, latest.path),
            )
            top += 50
        new = not (app.settings.tutored or self.bests or latest)
        if new:
            label = "New here? Learn to fly in five minutes"
            button(
                canvas,
                "tutorial",
                (LEFT, top, WIDTH, 42),
                label,
                lambda: routes.tutorial(app),
                chosen=True,
            )
            top += 50
        entries: list[tuple[str, str, str, Callable[[], object]]] = [
            ("voyage", "Voyage", "star", lambda: routes.voyages(app)),
            ("battles", "Battles", "flag", lambda: app.push(Browser(app))),
            ("skirmish", "Skirmish", "edit", lambda: routes.skirmish(app)),
            ("hotseat", "Hotseat", "swap", lambda: app.push(Setup(app, live.level, hotseat=True))),
            *[("tutorial", "Tutorial", "fly-to", lambda: routes.tutorial(app))] * (not new),
            ("learn", "Learn", "help", lambda: routes.learn(app)),
            ("shipyard", "Shipyard", "repair", lambda: routes.shipyard(app)),
            ("saves", "Saves", "folder", lambda: app.push(Files(app, "saves"))),
            ("replays", "Replays", "replay", lambda: app.push(Files(app, "replays"))),
            ("settings", "Settings", "menu", lambda: app.push(Preferences(app))),
            ("quit", "Quit", "cross", app.quit),
        ]
        for index, (id, label, icon, press) in enumerate(entries):
            box = (LEFT + index % 2 * (WIDTH + 8) / 2, top + index // 2 * 50, (WIDTH - 8) / 2, 42)
            button(canvas, id, box, label, press, icon=icon)
        top += (len(entries) + 1) // 2 * 50 + 14
        lines = [(title, best_line(results)) for title, results in self.bests.items()][-3:]
        canvas.text("BEST RESULTS" * bool(lines), LEFT, top, 10.5, FAINT, bold=True)
        for index, (title, line) in enumerate(lines):
            canvas.text(f"{title}: {line}", LEFT, top + 20 + 18 * index, 12, MUTED, room=440)
