"""Keeps every test away from the screen, the speakers and the player's own files."""

import os
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from levels.folders import HOME_VARIABLE

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# Collection, and fixtures that outlast a test, run before `user_home` does.
_shared_home = TemporaryDirectory(prefix="into-the-sun-")
os.environ[HOME_VARIABLE] = _shared_home.name

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_unconfigure():
    _shared_home.cleanup()


@pytest.fixture(autouse=True)
def user_home(tmp_path_factory, monkeypatch):
    """An empty user folder for each test, under a name that is not ASCII."""
    home = tmp_path_factory.mktemp("home") / "Þórunn Coşmar"
    monkeypatch.setenv(HOME_VARIABLE, str(home))
    return home
