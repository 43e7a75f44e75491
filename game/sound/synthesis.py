"""Turns recipes into stereo samples in −1..1."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.sound.recipes import BOOK, Layer, Sound, Voice

Samples = NDArray[np.floating]

RATE = 44100
ROOM_SECONDS = 1.6
LOUDEST_RMS = 0.3
PEAK = 0.9
_NOISE_SAMPLES = 1 << 17
_NOISE_CYCLE = 32  # Samples of stored noise to one cycle of its nominal pitch.


@lru_cache(maxsize=2)
def _noise(wave: str) -> Samples:
    """Filtered noise. Reading it faster or slower sweeps the filter."""
    ratio = np.fft.rfftfreq(_NOISE_SAMPLES) * _NOISE_CYCLE + 1e-9
    if wave == "hiss":
        response = np.exp(-(np.log2(ratio) ** 2) * 1.6)
    else:
        response = ratio / (ratio + 0.12) / (1 + ratio**2)
    white = np.random.default_rng(1).standard_normal(_NOISE_SAMPLES)
    noise = np.fft.irfft(np.fft.rfft(white) * response)
    return np.asarray(noise / noise.std() * 0.45)


def _note(voice: Voice, semitones: float, rng: np.random.Generator) -> Samples:
    t = np.arange(int(voice.length * RATE)) / RATE
    left = 1 - t / voice.length
    start, end = voice.pitch
    hertz = end * (start / end) ** (left * left) * 2 ** (semitones / 12)
    if voice.vibrato[1]:
        hertz *= 1 + voice.vibrato[1] * np.sin(math.tau * voice.vibrato[0] * t)
    cycles = np.cumsum(hertz) / RATE
    if voice.wave in ("hiss", "rumble"):
        noise, place = _noise(voice.wave), cycles * _NOISE_CYCLE + rng.integers(_NOISE_SAMPLES)
        index = place.astype(np.intp)
        wave = noise.take(index, mode="wrap")
        wave += (noise.take(index + 1, mode="wrap") - wave) * (place - index)
    else:
        wave = np.zeros(len(t), np.float32)
        phase, dull = (cycles * math.tau).astype(np.float32), left.astype(np.float32)
        for ratio, strength in BOOK.timbres[voice.wave]:
            if ratio * hertz.max() < RATE * 0.3:
                # Higher partials die sooner, as they do in anything struck.
                wave += strength * np.sin(phase * ratio) * dull ** (0.3 * max(0, ratio - 1))
    if voice.tremolo[1]:
        wave *= 1 - voice.tremolo[1] * (0.5 - 0.5 * np.cos(math.tau * voice.tremolo[0] * t))
    rising = np.minimum(t / voice.attack, 1)
    falling = np.minimum(left / (1 - voice.attack / voice.length), 1)
    return np.asarray(wave * rising**2 * falling**voice.decay * voice.gain)


def _perform(voices: tuple[Voice, ...], semitones: float) -> Samples:
    rng = np.random.default_rng(2)
    strikes = []
    for voice in voices:
        for i, note in enumerate(voice.notes * voice.times):
            slip = voice.loose * rng.random() * (i > 0)
            start = int((voice.at + voice.gap * (i + slip)) * RATE)
            force = voice.fade**i * (1 - slip / 2)
            strikes.append((start, _note(voice, note + semitones, rng) * force))
    mixed = np.zeros(max(start + len(samples) for start, samples in strikes))
    for start, samples in strikes:
        mixed[start : start + len(samples)] += samples
    return mixed


@lru_cache(maxsize=2)
def _room(length: int) -> NDArray[np.complexfloating]:
    """The spectrum of a dark hall's echo, different for each ear."""
    t = np.arange(min(length, int(ROOM_SECONDS * RATE))) / RATE
    echo = np.random.default_rng(3).standard_normal((2, len(t)))
    echo *= np.exp(-t * 7 / ROOM_SECONDS) * np.minimum(t / 0.03, 1)
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    tone = hertz / (hertz + 140) / (1 + (hertz / 3500) ** 2)
    return np.asarray(np.fft.rfft(echo, length) * tone / np.linalg.norm(echo[0]), np.complex64)


def _reverberate(dry: Samples, room: float, length: int) -> Samples:
    """Adds echo and removes what is too low to hear. The echo wraps round at `length`."""
    hertz = np.fft.rfftfreq(length, 1 / RATE).astype(np.float32)
    spectrum = np.fft.rfft(dry.astype(np.float32), length) * (1j * hertz / (1j * hertz + 35))
    return np.fft.irfft(spectrum * (1 + room * _room(length)), length).T


def peaks(samples: Samples, seconds: float) -> Samples:
    """The highest sample in each stretch of so many seconds."""
    step = round(seconds * RATE) * 2
    return np.maximum.reduceat(np.abs(samples).ravel(), np.arange(0, samples.size, step))


def render(sound: Sound) -> Samples:
    dry = _perform(sound.voices, 0)
    if sound.drive:
        dry = np.tanh(dry / np.abs(dry).max() * sound.drive)
    wet = _reverberate(dry, sound.room, 1 << (len(dry) + RATE).bit_length())
    heights = peaks(wet, 0.01)
    end = (np.flatnonzero(heights > heights.max() / 400)[-1] + 2) * RATE // 100
    wet = wet[:end] * np.minimum(np.arange(end)[::-1] / 400, 1)[:, None]
    # Levels are set by the loudest tenth of a second, which is nearer to hearing than the peak.
    energy = np.cumsum(np.pad(wet[:, 0] ** 2, (RATE // 10, 0)))
    rms = math.sqrt((energy[RATE // 10 :] - energy[: -RATE // 10]).max() / (RATE // 10))
    return np.asarray(wet * sound.level * min(LOUDEST_RMS / rms, PEAK / heights.max()))


def render_layer(layer: Layer) -> Samples:
    """A seamless loop: notes and echoes that run off its end come back at its start."""
    bar = round(BOOK.score.bar * RATE)
    loop = np.zeros((bar * len(BOOK.score.roots), 2), np.float32)
    roots = [root * layer.tuned for root in BOOK.score.roots]
    # Bar by bar, as the echo of a whole loop takes eighty megabytes to work out.
    for root in set(roots):
        dry = _perform(layer.voices, root)
        wet = _reverberate(dry, layer.room, 1 << (len(dry) + int(ROOM_SECONDS * RATE)).bit_length())
        for start in [i * bar for i, other in enumerate(roots) if other == root]:
            fits, over = np.split(wet, [len(loop) - start])
            loop[start : start + len(fits)] += fits
            loop[: len(over)] += over
    loop *= layer.level / max(loop.max(), -loop.min())
    return loop


def forget() -> None:
    """Free the working tables, once everything has been rendered."""
    _noise.cache_clear()
    _room.cache_clear()
