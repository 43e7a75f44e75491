import pytest

SAMPLE = """\
format = 1
title = "Þorn's Errand"
book = "emperor"
sky = "theodcwene"
options = { sensors = "detected" }

[[sides]]
id = "red"
name = "Raiders"
goal = { label = "Stop it", whose = "blue", fates = ["destroyed"], ships = ["Tithe"], needed = 1 }

[[sides.ships]]
name = "Café"
hull = "Corvette"
crew = "Veteran"
position = [0, 2000]
target = "Tithe"

[[sides]]
id = "blue"
name = "Customs"
goal = { label = "Hold", whose = "red", fates = ["captured"], count = "people" }

[[sides.ships]]
name = "Tithe"
hull = "Destroyer"
parts = ["Light laser"]
stats = { armour = 2 }
position = [500, 2000]
velocity = [88.5, 0]

[[bodies]]
name = "Rock"
kind = "Asteroid"
side = "blue"
position = [900, 2000]
"""


@pytest.fixture
def sample():
    """The text of a sound level that names one of everything."""
    return SAMPLE


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes as a level file, and gives its path."""

    def save(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
