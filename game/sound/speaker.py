"""Plays sounds and the score, keeping their sum below full scale."""

import threading
import time
from dataclasses import dataclass

import numpy as np
import pygame

from game import heap
from game.sound.recipes import BOOK
from game.sound.synthesis import RATE, Samples, forget, peaks, render, render_layer

SOUNDS: frozenset[str] = frozenset(BOOK.sounds)

VOICES = 8
MOST_ALIKE = 3
REPEAT_GAIN = 0.7  # For each copy of a sound that is still playing.
PAN_WIDTH = 0.75
CEILING = 0.97
PEAK_STEP = 0.05
LATENCY = 0.05  # The device may be this far behind the clock.
DUCKING = 0.6
EASE_SECONDS = 2.5
RECOVERY_SECONDS = 0.6
HEAD_START = 0.15  # Synthesis competes for the interpreter, so the first picture goes first.
_FORMAT = (RATE, -16, 2)
_LAYERS = BOOK.score.layers


@dataclass(frozen=True, slots=True)
class _Clip:
    sound: pygame.mixer.Sound
    to_come: list[float]  # For each PEAK_STEP, the highest sample not yet played.


@dataclass(frozen=True, slots=True)
class _Voice:
    name: str
    clip: _Clip
    began: float
    gain: float
    pan: float

    def height(self, now: float) -> float:
        step = int(max(0, now - self.began - LATENCY) / PEAK_STEP)
        return self.gain * self.clip.to_come[step] if step < len(self.clip.to_come) else 0


def _clip(samples: Samples) -> _Clip:
    sound = pygame.mixer.Sound(buffer=(samples * 32767).astype(np.int16, order="C").data)
    return _Clip(sound, np.maximum.accumulate(peaks(samples, PEAK_STEP)[::-1])[::-1].tolist())


def _share(value: float) -> float:
    return min(max(value, 0), 1)


class Speaker:
    """Silent without an audio device. A sound is skipped until its synthesis has finished."""

    def __init__(self, effects: float = 0.7, music: float = 0.4) -> None:
        self.effects = effects
        self.music = music
        self._clips: dict[str, _Clip] = {}
        self._loops: list[_Clip] = []
        self._voices: dict[int, _Voice] = {}
        self._channels: list[pygame.mixer.Channel] = []
        self._levels = [0.0] * len(_LAYERS)
        self._limit = 1.0
        self._score_began = False
        self._updated = time.monotonic()
        self._closing = threading.Event()
        self._synthesis = threading.Thread(target=self._synthesise, daemon=True)
        try:
            if pygame.mixer.get_init() != _FORMAT:
                pygame.mixer.quit()
                pygame.mixer.init(*_FORMAT, buffer=512, allowedchanges=0)
        except pygame.error:
            return
        pygame.mixer.set_num_channels(VOICES + len(_LAYERS))
        self._channels = [pygame.mixer.Channel(i) for i in range(VOICES + len(_LAYERS))]
        self._synthesis.start()

    @property
    def ready(self) -> bool:
        """Whether there is nothing left to synthesise."""
        return not self._synthesis.is_alive()

    def _synthesise(self) -> None:
        self._closing.wait(HEAD_START)
        try:
            for name, sound in BOOK.sounds.items():
                if self._closing.is_set():
                    return
                self._clips[name] = _clip(render(sound))
            for layer in _LAYERS:
                if self._closing.is_set():
                    return
                self._loops.append(_clip(render_layer(layer)))
                forget()
                heap.release()
        except pygame.error:
            return  # The mixer was shut down first.

    def play(self, name: str, pan: float = 0.0) -> None:
        rest, clip, now = BOOK.sounds[name].rest, self._clips.get(name), time.monotonic()
        if not clip or not self._channels or self.effects <= 0:
            return
        alike = [v for v in self._voices.values() if v.name == name and v.height(now) > 0.03]
        if any(now - voice.began < rest for voice in alike):
            return
        gain = REPEAT_GAIN ** min(len(alike), MOST_ALIKE)
        voice = _Voice(name, clip, now, gain, min(max(pan, -1), 1) * PAN_WIDTH)
        heights = [self._voices[i].height(now) if i in self._voices else 0 for i in range(VOICES)]
        index = heights.index(min(heights))
        if heights[index] >= voice.height(now):
            return
        self._voices[index] = voice
        self._channels[index].play(clip.sound)
        self._balance(now, 0)

    def update(self, dt: float, tension: float) -> None:
        """Fades follow the wall clock rather than `dt`, since sound goes on during a pause."""
        now = time.monotonic()
        passed, self._updated = min(now - self._updated, 0.25), now
        if not self._channels:
            return
        if not self._score_began and len(self._loops) == len(_LAYERS):
            self._score_began = True
            for channel, loop in zip(self._channels[VOICES:], self._loops, strict=True):
                loop.sound.set_volume(0)
                channel.play(loop.sound, -1)
        if self._score_began:
            for i, layer in enumerate(_LAYERS):
                silent, full = layer.enters
                wanted = _share((tension - silent) / (full - silent))
                self._levels[i] += (wanted - self._levels[i]) * passed / EASE_SECONDS
        self._balance(now, passed)

    def _balance(self, now: float, passed: float) -> None:
        """Turns everything down at once if the peaks could add up to clipping, then recovers."""
        effects = _share(self.effects)
        din = effects * sum(voice.height(now) for voice in self._voices.values())
        music = _share(self.music) * (1 - DUCKING * _share(din))
        layers = list(zip(self._loops, self._levels, strict=False))
        height = din + music * sum(loop.to_come[0] * level for loop, level in layers)
        self._limit = min(self._limit + passed / RECOVERY_SECONDS, CEILING / max(height, CEILING))
        for loop, level in layers:
            loop.sound.set_volume(music * level * self._limit)
        for index, voice in list(self._voices.items()):
            if voice.height(now):
                gain = voice.gain * effects * self._limit
                left, right = gain * _share(1 - voice.pan), gain * _share(1 + voice.pan)
                self._channels[index].set_volume(left, right)
            else:
                del self._voices[index]

    def close(self) -> None:
        self._closing.set()
        if self._channels:
            self._channels = []
            self._synthesis.join()
            self._clips, self._loops, self._voices = {}, [], {}
            pygame.mixer.quit()
