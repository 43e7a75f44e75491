"""The vocabulary of sounds.toml. Times are seconds and pitches are hertz."""

import msgspec

from assets import MEDIA


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Voice(Recipe, frozen=True):
    """One note, struck once for each of `notes`."""

    wave: str  # A timbre, or "hiss" (noise round the pitch) or "rumble" (noise below it).
    pitch: tuple[float, float]  # A glide.
    length: float
    gain: float = 1
    at: float = 0
    attack: float = 0.003
    decay: float = 3  # 1 fades evenly; more is sharper.
    notes: tuple[float, ...] = (0,)  # Semitones.
    times: int = 1
    gap: float = 0.1
    loose: float = 0  # Unevenness of timing, in gaps, and of force.
    fade: float = 1  # Each strike's force, relative to the one before.
    vibrato: tuple[float, float] = (0, 0)  # Rate and depth.
    tremolo: tuple[float, float] = (0, 0)


class Sound(Recipe, frozen=True):
    voices: tuple[Voice, ...]
    level: float = 0.5  # Loudness, relative to the biggest explosion.
    room: float = 0.25
    drive: float = 0
    rest: float = 0.09  # The least time before it may sound again.


class Layer(Recipe, frozen=True):
    """One bar of music, repeated on each of the score's roots."""

    voices: tuple[Voice, ...]
    level: float
    enters: tuple[float, float]  # The tensions at which it is silent and at which it is full.
    room: float = 0.5
    tuned: bool = True


class Score(Recipe, frozen=True):
    bar: float
    roots: tuple[float, ...]
    layers: tuple[Layer, ...]


class Book(Recipe, frozen=True):
    timbres: dict[str, tuple[tuple[float, float], ...]]  # Each partial's ratio and strength.
    sounds: dict[str, Sound]
    score: Score


BOOK = msgspec.toml.decode((MEDIA / "sounds.toml").read_bytes(), type=Book)
