"""The window, the stack of scenes and the frame loop."""

import sys
from functools import cache

import pygame

from game import heap
from game.archive import Archive
from game.art.backdrop import Backdrop
from game.art.effect_sprites import soften
from game.art.logo import emblem
from game.keys import bind, key_name
from game.settings import load_settings, store_settings
from game.sound.speaker import Speaker
from game.theme import ACCENT, SPACE, use_palette
from game.ui.canvas import Canvas
from game.ui.interface import Interface

FRAME_RATE = 60
HIDDEN_FRAME_RATE = 5
LONGEST_FRAME = 0.25
FADE_SECONDS = 0.25
NOTICE_SECONDS = 5.0
KEY_REPEAT = (350, 35)
SMALLEST = (960, 540)

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


def _consults(event: pygame.Event) -> bool:
    return bool(
        (event.type == pygame.KEYDOWN and event.key == pygame.K_F1)
        or (event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_MIDDLE)
    )


class Scene:
    """One screen. An overlay is drawn over the scene beneath it, which stands still."""

    overlay = False
    tension = 0.0

    def __init__(self, app: "App") -> None:
        self.app = app

    def update(self, dt: float) -> None:
        """Let `dt` seconds pass."""

    def draw(self, ui: Interface) -> None:
        raise NotImplementedError

    def handle(self, event: pygame.Event) -> bool:
        """Take an event that no panel wanted, and say whether it was used."""
        return False

    def back(self) -> None:
        """What Escape does."""
        self.app.pop()

    def leave(self) -> None:
        """Called once, as the scene leaves the stack or the program ends."""


class App:
    def __init__(self, size: tuple[int, int], *, windowed: bool = True) -> None:
        """Without a window it draws to a surface, for screenshots."""
        pygame.display.init()
        heap.settle()
        self.settings, problem = load_settings()
        self.window: pygame.Window | None = None
        self.offscreen = pygame.Surface((1, 1) if windowed else size)
        if windowed:
            self.window = pygame.Window("Into the Sun", size, resizable=True, allow_high_dpi=True)
            self.window.minimum_size = SMALLEST
            self.window.set_icon(emblem(64))
        self.speaker = Speaker()
        self.ui = Interface(self.speaker.play)
        self.backdrop = cache(Backdrop)
        self.archive = Archive()
        self.scenes: list[Scene] = []
        self.crashed_in: list[Scene] = []
        """The scenes that were open when `run` was cut short."""
        self._fade = self._deaf_for = 0.0
        self._notice, self._notice_left = "", 0.0
        self._hidden = self._fullscreen = False
        self._apply_settings()
        self.notify(problem)

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface() if self.window else self.offscreen

    def push(self, scene: Scene, *, fade: bool = False) -> None:
        self.scenes.append(scene)
        self._changed(fade)

    def pop(self) -> None:
        self.scenes.pop().leave()
        self._changed(fade=False)

    def start(self, scene: Scene, *, fade: bool = True) -> None:
        """Replace every scene."""
        self.quit()
        self.push(scene, fade=fade)

    def quit(self) -> None:
        while self.scenes:
            self.pop()

    def notify(self, text: str, seconds: float = NOTICE_SECONDS) -> None:
        """Show a line at the top of the window for a few seconds."""
        self._notice, self._notice_left = text, seconds * bool(text)

    def ignore_keys(self, seconds: float) -> None:
        self._deaf_for = seconds * bool(self.window)

    def change_setting(self, name: str, value: object) -> None:
        setattr(self.settings, name, value)
        self._apply_settings()
        try:
            store_settings(self.settings)
        except OSError as error:
            self.notify(f"The settings could not be stored: {error.strerror}")

    def run(self) -> None:
        clock = pygame.Clock()
        try:
            while self.scenes:
                rate = HIDDEN_FRAME_RATE if self._hidden else FRAME_RATE
                self.frame(min(LONGEST_FRAME, clock.tick(rate) / 1000))
        finally:
            self.crashed_in = list(self.scenes)
            self.quit()
            self.speaker.close()
            self.archive.finish()
            for line in self.archive.news():
                print(line, file=sys.stderr)

    def frame(self, dt: float) -> None:
        """Take input, let `dt` seconds pass and draw."""
        self._deaf_for -= dt
        for event in pygame.event.get():
            if self.scenes and not (self._deaf_for > 0 and event.type == pygame.KEYDOWN):
                self._handle(event)
        for line in self.archive.news():
            self.notify(line)
        if not self.scenes or self._hidden:
            return
        self.scenes[-1].update(dt)
        if self.scenes:
            self.speaker.update(dt, self.scenes[-1].tension)
            self._draw(dt)

    def _draw(self, dt: float) -> None:
        ui, surface = self.ui, self.surface
        ui.density = surface.width / self.window.size[0] if self.window else 1.0
        ui.large = self.settings.large_type
        ui.begin(surface, self.settings.interface, dt)
        first = max(i for i, scene in enumerate(self.scenes) if i == 0 or not scene.overlay)
        self.scenes[first].draw(ui)
        if first < len(self.scenes) - 1:
            ui.veil()
            self.scenes[-1].draw(ui)
        if self._notice_left > 0:
            self._notice_left -= dt
            box, alpha = (ui.width / 2 - 330, 74, 660, 80), min(1, max(0, self._notice_left * 3))
            ui.panel("notice", box, self._notice, self._paint_notice, solid=False, alpha=alpha)
        ui.finish()
        pygame.key.set_repeat(*KEY_REPEAT if ui.in_field else (0,))
        if self._fade > 0:
            self._fade -= dt / FADE_SECONDS
            level = round(255 * min(1, 1 - self._fade))
            surface.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)
        if self.window:
            self.window.flip()

    def _paint_notice(self, canvas: Canvas) -> None:
        room, middle = canvas.width - 28, canvas.width / 2
        lines = min(3, len(canvas.lines(self._notice, room)))
        width = min(room, canvas.measure(self._notice)) + 28
        canvas.box((middle - width / 2, 0, width, 14 + 18 * lines), SPACE, ACCENT, 7)
        canvas.paragraph(self._notice, middle, 7, room, align="centre", most=3)

    def _handle(self, event: pygame.Event) -> None:
        scene = self.scenes[-1]
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED):
            self._hidden = event.type == pygame.WINDOWMINIMIZED
        elif self.ui.cited and _consults(event):
            from game.routes import codex

            codex(self, self.ui.cited)
        elif event.type in _MOUSE:
            if event.type != pygame.MOUSEWHEEL:
                density = self.ui.density
                event.pos = (round(event.pos[0] * density), round(event.pos[1] * density))
            if not self.ui.mouse(event):
                scene.handle(event)
        elif event.type in (pygame.KEYDOWN, pygame.TEXTINPUT) and self.ui.typing(event):
            return
        elif not scene.handle(event) and event.type == pygame.KEYDOWN:
            if key_name(event) == "escape":
                scene.back()
            elif key_name(event) == "f11":
                self.change_setting("fullscreen", not self.settings.fullscreen)
            else:
                self.ui.navigate(event)

    def _changed(self, fade: bool) -> None:
        self.ui.forget()
        self._fade = max(self._fade, float(fade and not self.settings.reduced_motion))

    def _apply_settings(self) -> None:
        self.speaker.effects, self.speaker.music = self.settings.effects, self.settings.music
        bind(self.settings.keys)
        use_palette(self.settings.palette)
        soften(self.settings.reduced_flashing)
        self.ui.repaint()
        if self.window and self.settings.fullscreen != self._fullscreen:
            self._fullscreen = self.settings.fullscreen
            self.window.set_fullscreen(True) if self._fullscreen else self.window.set_windowed()
