"""Where the player's own files live."""

import os
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

HOME_VARIABLE = "INTO_THE_SUN_HOME"


def user_folder(name: str) -> Path:
    """The folder for one kind of file, such as "levels". Whoever writes there creates it."""
    root = os.environ.get(HOME_VARIABLE) or user_data_path("into-the-sun", appauthor=False)
    return Path(root) / name


def write_atomically(path: Path, data: bytes) -> None:
    """Either the whole new file is there afterwards, or the old one still is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
