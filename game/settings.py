"""The player's preferences, remembered between runs."""

from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from game.theme import Palette
from levels.folders import user_folder, write_atomically

MOST_BYTES = 16 * 1024

Share = Annotated[float, Meta(ge=0, le=1)]


class Settings(Struct):
    format: Literal[1] = 1
    effects: Share = 0.7
    music: Share = 0.4
    fullscreen: bool = False
    interface: Annotated[float, Meta(ge=0, le=2)] = 0.0
    """0 means a scale that suits the window."""
    pace: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    """The length of a round, as a multiple of its book's."""
    palette: Palette = "standard"
    pause_on_moments: bool = False
    pause_each_round: bool = False
    reduced_motion: bool = False
    reduced_flashing: bool = False
    keys: dict[str, str] = field(default_factory=dict)
    hints: bool = True
    hinted: tuple[str, ...] = ()
    """The first-time hints that have been given."""
    tutored: bool = False
    opponent: str = ""
    whole_fleet: bool = False
    """Both as last chosen. At first the escorts are left to their crews."""
    large_type: bool = False


def load_settings() -> tuple[Settings, str]:
    """The settings, or the defaults and what was wrong. A broken file is set aside, not lost."""
    path = user_folder("") / "settings.toml"
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is larger than {MOST_BYTES // 1024} KiB")
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=Settings), ""
    except FileNotFoundError:
        return Settings(), ""
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        with suppress(OSError):
            path.replace(path.with_suffix(".broken.toml"))
        return Settings(), f"{path.name} could not be read, so the defaults apply: {error}"


def store_settings(settings: Settings) -> None:
    write_atomically(user_folder("") / "settings.toml", msgspec.toml.encode(settings))
