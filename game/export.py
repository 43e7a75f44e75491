"""Writes animations."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

import pygame
from PIL import Image

from components.record import Record
from game.app import App
from game.scenes.playback import Playback
from levels.folders import write_atomically
from systems.replay import Replay

REPLAY_FRAMES = 160
REPLAY_FRAME_SECONDS = 0.1
REPLAY_SIZE = (960, 540)


def write_gif(path: Path, frames: Iterable[pygame.Surface], seconds_per_frame: float) -> None:
    images = (
        Image.frombytes("RGB", frame.size, pygame.image.tobytes(frame, "RGB")).quantize(
            method=Image.Quantize.FASTOCTREE
        )
        for frame in frames
    )
    gif, duration = io.BytesIO(), round(1000 * seconds_per_frame)
    next(images).save(gif, "GIF", save_all=True, append_images=images, duration=duration, loop=0)
    write_atomically(path, gif.getvalue())


def replay_frames(app: App, record: Record) -> Iterator[pygame.Surface]:
    """The whole game in the replay viewer, at whatever speed fits it into a short animation."""
    playback = Playback(app, Replay(record))
    seconds = playback.replay.ticks[-1] * playback.clock.seconds_per_tick
    playback.clock.speed = max(1, round(seconds / REPLAY_FRAMES / REPLAY_FRAME_SECONDS))
    app.push(playback)
    while not playback.clock.paused:
        app.frame(REPLAY_FRAME_SECONDS)
        yield app.surface
