"""Opens the window for each command that needs one."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from components.record import Record, Table
from components.scenario import Level
from game import routes
from game.app import App
from game.battle.session import Session
from game.crash import report_crash
from game.errors import UserError
from game.ui.interface import BASE
from levels.mistakes import LevelError
from systems.match import HUMAN

Size = tuple[int, int]

SETTLING_FRAMES = 30


def open_title() -> None:
    run(None, routes.title)


def play(
    level: Level, players: Sequence[str], seed: int | None, speed: float, size: Size | None
) -> None:
    session = Session.begin(level, _table(players), routes.fresh_seed() if seed is None else seed)
    run(size, lambda app: routes.fight(app, session, speed))


def watch(record: Record) -> None:
    run(None, lambda app: routes.watch(app, record))


def export_replay(record: Record, out: Path) -> None:
    from game.export import REPLAY_FRAME_SECONDS, REPLAY_SIZE, replay_frames, write_gif

    write_gif(out, replay_frames(offscreen(REPLAY_SIZE), record), REPLAY_FRAME_SECONDS)


def screenshot(
    level: Level, players: Sequence[str], seed: int, round: int, size: Size, out: Path
) -> None:
    """Half way through a round, from the bridge of the first person, or else of the first side."""
    from game.scenes.combat import Combat

    app, session = offscreen(size), Session.begin(level, _table(players, "open"), seed)
    book, world = session.battle.book, session.battle.world
    shown = (round - 1) * book.ticks_per_round + book.ticks_per_round // 2
    while world.tick < shown - book.ticks_per_round // 2 and not session.battle.result:
        session.tick()
    combat = Combat(app, session)
    side = (session.humans or [level.sides[0].id])[0]
    combat.stored = combat.coached = False
    combat.look(side, side, commands=True)
    combat.set_paused(False)
    app.push(combat)
    while world.tick < shown and not session.battle.result:
        app.frame(1 / 15)
    for _ in range(SETTLING_FRAMES):
        app.frame(1 / 120)
    try:
        pygame.image.save(app.surface, out)
    except pygame.error as error:
        raise UserError(f"cannot write {out}: {error}") from None


def offscreen(size: Size) -> App:
    """An app that draws to a surface and makes no sound."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    return App(size, windowed=False)


def _table(players: Sequence[str], shared: str = "sealed") -> Table:
    first, second = players
    if first == second == HUMAN:
        return Table(players=(first, second), mode="sealed" if shared == "sealed" else "open")
    return Table(players=(first, second))


def run(size: Size | None, start: Callable[[App], None]) -> None:
    try:
        pygame.display.init()
        # With no display SDL quietly picks a driver that shows nothing.
        unseen = pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
            "SDL_VIDEODRIVER"
        )
    except pygame.error:
        unseen = True
    if unseen:
        raise UserError(
            "there is no display to open a window on. These commands need none: "
            "levels, rules, simulate, screenshot, odds, ships, validate, demo --export, "
            "replay --verify, replay --export"
        )
    if pygame.display.get_driver() == "x11":
        # Frames are drawn in software; showing them through OpenGL can cost more than that.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    width, height = pygame.display.get_desktop_sizes()[0]
    fit = max(1.0, min(width / BASE[0], height / BASE[1]) * 0.82)
    app = App(size or (round(BASE[0] * fit), round(BASE[1] * fit)))
    try:
        start(app)
        app.run()
    except (UserError, LevelError):
        raise
    except Exception as error:
        raise UserError(report_crash(app, error)) from error
