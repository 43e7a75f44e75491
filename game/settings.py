"""The player's preferences, remembered between runs."""

from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from levels.folders import user_folder, write_atomically

Share = Annotated[float, Meta(ge=0, le=1)]


class Settings(Struct):
    format: Literal[1] = 1
    effects: Share = 0.7
    music: Share = 0.4
    fullscreen: bool = False
    interface: Annotated[float, Meta(ge=0.75, le=2)] = 1.0
    pause_on_moments: bool = False
    pause_each_round: bool = False
    shake: bool = True
    hints: bool = True
    large_type: bool = False


def load_settings() -> tuple[Settings, str]:
    """The settings, or the defaults and what was wrong. A broken file is set aside, not lost."""
    path = user_folder("") / "settings.toml"
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=Settings), ""
    except FileNotFoundError:
        return Settings(), ""
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        with suppress(OSError):
            path.replace(path.with_suffix(".broken.toml"))
        return Settings(), f"{path.name} could not be read, so the defaults apply: {error}"


def store_settings(settings: Settings) -> None:
    write_atomically(user_folder("") / "settings.toml", msgspec.toml.encode(settings))
