import os
import time
from types import SimpleNamespace

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import numpy as np
import pygame
import pytest

from game.art.effects import EFFECTS
from game.sound import speaker as speaker_module
from game.sound.recipes import BOOK, Sound, Voice
from game.sound.speaker import SOUNDS, VOICES, Speaker
from game.sound.synthesis import RATE, render, render_layer


class Channel:
    """Stands in for a mixer channel, whose stereo volume cannot be read back."""

    def __init__(self, _):
        self.sound, self.volume = None, (1, 1)

    def play(self, sound, loops=0):
        self.sound = sound

    def set_volume(self, left, right):
        self.volume = left, right


@pytest.fixture(scope="module")
def rig():
    clock, channels = SimpleNamespace(now=0.0), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(speaker_module, "time", SimpleNamespace(monotonic=lambda: clock.now))
        patch.setattr(pygame.mixer, "Channel", lambda i: channels.append(Channel(i)) or channels[i])
        speaker = Speaker()
        while not speaker.ready:
            time.sleep(0.02)

        def wait(seconds, tension=0):
            for _ in range(round(seconds * 10)):
                clock.now += 0.1
                speaker.update(0.1, tension)

        yield SimpleNamespace(speaker=speaker, channels=channels, wait=wait)
        speaker.close()


@pytest.fixture
def quiet(rig):
    rig.speaker.effects = rig.speaker.music = 1
    rig.wait(20)
    for channel in rig.channels[:VOICES]:
        channel.sound = None
    return rig


def sounding(rig):
    return [channel for channel in rig.channels[:VOICES] if channel.sound]


def samples(channel):
    return pygame.sndarray.array(channel.sound) / 32768


def test_every_effect_has_a_sound():
    assert EFFECTS | {"dice", "click", "victory", "defeat"} <= SOUNDS


def test_every_sound_is_audible_distinct_and_free_of_clicks(quiet):
    heard = set()
    for name in SOUNDS:
        quiet.speaker.play(name)
        wave = samples(quiet.channels[0])
        assert 0.03 < np.abs(wave).max() < 0.91, name
        assert np.abs(wave[[0, -1]]).max() < 0.005, name
        heard.add(wave[:4000].tobytes())
        quiet.wait(5)
    assert len(heard) == len(SOUNDS)


def test_a_note_has_its_pitch():
    wave = render(Sound((Voice("sine", (220, 220), 0.5, notes=(12,)),), room=0))[:, 0]
    assert np.abs(np.fft.rfft(wave, RATE)).argmax() == pytest.approx(440, abs=2)


def test_the_score_loops_without_a_seam():
    loop = render_layer(BOOK.score.layers[0])
    assert len(loop) == BOOK.score.bar * len(BOOK.score.roots) * RATE
    assert np.abs(loop[0] - loop[-1]).max() <= np.abs(np.diff(loop, axis=0)).max()


def test_fifty_of_one_sound_play_as_one(quiet):
    for _ in range(50):
        quiet.speaker.play("blast")
    assert len(sounding(quiet)) == 1


def test_everything_at_once_does_not_clip(quiet):
    quiet.wait(20, tension=1)
    for name in sorted(SOUNDS):
        quiet.speaker.play(name)
    effects = sum(np.abs(samples(c)).max() * max(c.volume) for c in sounding(quiet))
    music = sum(np.abs(samples(c)).max() * c.sound.get_volume() for c in quiet.channels[VOICES:])
    assert len(sounding(quiet)) == VOICES
    assert 0.5 < effects + music < 1


def test_pan_and_volume_reach_the_channel(quiet):
    quiet.speaker.effects = 0.5
    quiet.speaker.play("laser", pan=-1)
    left, right = sounding(quiet)[0].volume
    assert left == pytest.approx(0.5)
    assert 0 < right < left / 2


def test_tension_brings_in_the_layers_and_a_blast_ducks_them(quiet):
    def volumes():
        return [channel.sound.get_volume() for channel in quiet.channels[VOICES:]]

    assert [volume > 0.1 for volume in volumes()] == [True, False, False, False]
    quiet.wait(20, tension=1)
    full = volumes()
    assert min(full) > 0.5
    quiet.speaker.play("explosion")
    assert max(volumes()) < min(full)


def test_without_a_device_the_speaker_is_silent(monkeypatch):
    def refuse(*_, **__):
        raise pygame.error("no audio device")

    monkeypatch.setattr(pygame.mixer, "get_init", lambda: None)
    monkeypatch.setattr(pygame.mixer, "quit", lambda: None)
    monkeypatch.setattr(pygame.mixer, "init", refuse)
    monkeypatch.setattr(pygame.mixer, "Channel", refuse)
    speaker = Speaker()
    speaker.play("click")
    speaker.update(0.1, 1)
    speaker.close()
    assert speaker.ready
