"""What is kept, and what the player is told, when something goes wrong that should not."""

import platform
import time
import traceback
from importlib.metadata import version

from msgspec.structs import replace

from game.app import App
from game.battle.session import Session
from levels.folders import user_folder, write_atomically
from levels.records import REPLAY, write_record


def report_crash(app: App, error: Exception) -> str:
    """Write a report, and return the message. The game itself is saved as its scene leaves."""
    path = user_folder("reports") / time.strftime("error-%Y%m%d-%H%M%S.txt")
    scenes = app.crashed_in
    lines = [
        f"Into the Sun {version('into-the-sun')}, Python {platform.python_version()}",
        f"{platform.platform()}, window {app.ui.surface.width}x{app.ui.surface.height}",
        " > ".join(type(scene).__name__ for scene in scenes),
        "".join(traceback.format_exception(error)),
    ]
    told = f"Sorry: the game met an unexpected error ({type(error).__name__}: {error})."
    sessions = [s for scene in scenes if isinstance(s := getattr(scene, "session", None), Session)]
    try:
        for session in sessions[:1]:
            record = session.recorder.record(session.table)
            # One tick further, so that verifying runs the tick that failed.
            write_record(path.with_suffix(REPLAY), replace(record, tick=record.tick + session.torn))
            lines.append(f"To reproduce: into-the-sun replay {path.stem}{REPLAY} --verify")
            told += f"\nYour game is saved in {user_folder('saves')}; Continue resumes it."
        write_atomically(path, "\n".join(lines).encode())
    except OSError as failure:
        return f"{told}\nNo report could be written: {failure.strerror}."
    return f"{told}\nA report is in {path}"
