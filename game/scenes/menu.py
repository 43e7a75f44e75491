"""What the menus share: a live battle behind them, and a framed page."""

import pygame

from game.app import Scene
from game.scenes.live_battle import live_battle
from game.theme import MUTED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button

MARGIN = 28


class Menu(Scene):
    def update(self, dt: float) -> None:
        live_battle(self.app).update(dt)

    def draw_behind(self, ui: Interface) -> None:
        width, height = ui.surface.size
        stage = pygame.Rect(width * 0.42, height * 0.12, width * 0.52, height * 0.76)
        live_battle(self.app).draw(ui, stage)


def page(canvas: Canvas, title: str, back: object, subtitle: str = "") -> None:
    """A panel with a title and, last in the order of focus, a way back."""
    # Opaque, or the text of the screen beneath would show through.
    canvas.backing(radius=12, alpha=255)
    used = canvas.text(title, MARGIN, 38, 26, bold=True, room=canvas.width - 180)
    canvas.text(
        subtitle, MARGIN + used + 14, 42, 14, MUTED, room=max(20, canvas.width - used - 190)
    )
    if callable(back):
        button(
            canvas,
            "back",
            (canvas.width - MARGIN - 104, 22, 104, 32),
            "Back",
            back,
            key="Esc",
            size=13,
        ).focusable = False
