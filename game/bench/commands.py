"""Commands run as a player runs them, each in a process of its own, by the wall clock."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from game.bench.figures import Figure

ROOT = Path(__file__).parents[2]
PACKAGES = ("game", "levels", "systems", "components", "assets")
STARTS = 7
GAMES = 200
QUICK_COMMANDS = (("--help",), ("levels",), ("odds", "6d12"), ("rules", "sun"), ("ships", "sun"))


def start() -> list[Figure]:
    with TemporaryDirectory() as folder:
        # A copy with no bytecode, as an installer may leave it.
        fresh = Path(folder)
        shutil.copy(ROOT / "main.py", fresh)
        for package in PACKAGES:
            shutil.copytree(
                ROOT / package, fresh / package, ignore=shutil.ignore_patterns("__pycache__")
            )
        first, *later = (_first_output(fresh, "game.bench.first_frame") for _ in range(STARTS + 1))
        figures = [
            Figure("to the title screen", median(later), "s", most=0.6),
            Figure("to the title screen, the first time", first, "s", most=1.5),
        ]
        for words in QUICK_COMMANDS:
            took = median(_first_output(fresh, "main", *words) for _ in range(STARTS))
            figures.append(Figure(f"first output of {' '.join(words)}", took, "s", most=0.3))
    return figures


def simulate() -> list[Figure]:
    one, two = (_games_a_second(jobs) for jobs in (1, 2))
    return [
        Figure("one core", one, "games/s"),
        Figure("two cores", two, "games/s", least=20),
        Figure("two cores against one", two / one, "times", least=1.8),
    ]


def _games_a_second(jobs: int) -> float:
    words = ("simulate", "into-the-sun", "--json", f"--games={GAMES}", f"--jobs={jobs}")
    printed = subprocess.check_output([sys.executable, "-m", "main", *words], cwd=ROOT)
    return GAMES / float(json.loads(printed)["seconds"])


def _first_output(folder: Path, module: str, *words: str) -> float:
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command, started = [sys.executable, "-m", module, *words], perf_counter()
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as child:
        assert child.stdout is not None
        child.stdout.read(1)
        took = perf_counter() - started
        child.stdout.read()
    if child.returncode:
        raise ChildProcessError(f"{' '.join(command)} failed")
    return took
