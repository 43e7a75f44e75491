"""Where the player's own files live."""

import os
from pathlib import Path

from platformdirs import user_data_path

HOME_VARIABLE = "INTO_THE_SUN_HOME"


def user_folder(name: str) -> Path:
    """The folder for one kind of file, such as "levels". Whoever writes there creates it."""
    root = os.environ.get(HOME_VARIABLE) or user_data_path("into-the-sun", appauthor=False)
    return Path(root) / name
