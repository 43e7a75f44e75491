"""The command line: which commands there are, and how a failure ends.

Commands import the engine and the window inside their bodies, so that each starts quickly.
"""

import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from game.cli import bench, dice, library, opponents, replays, simulate, teaching, window
from game.errors import UserError
from levels.mistakes import LevelError
from levels.names import UnknownName, spelled
from systems.notation import NotationError

COMMANDS = (
    window.play,
    window.screenshot,
    replays.replay,
    simulate.simulate,
    opponents.depth,
    opponents.calibrate,
    opponents.study,
    library.levels,
    library.ships,
    library.validate,
    dice.odds,
    teaching.rules,
    teaching.demo,
    bench.bench,
)


def _version() -> str:
    from importlib.metadata import version

    return version("into-the-sun")


app = App(
    name="into-the-sun",
    help="Real-time space tactics with tabletop dice rules. With no command, opens the game.",
    help_format="plaintext",
    version=_version,
    default_command=window.title,
    default_parameter=Parameter(negative=()),
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
for command in COMMANDS:
    app.command(command)


def run(words: Sequence[str]) -> int:
    """Carry out a command and return the exit status."""
    try:
        app(_with_command_spelled(words), print_error=False, exit_on_error=False)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again on exit, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (CycloptsError, UserError, LevelError, UnknownName, NotationError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _with_command_spelled(words: Sequence[str]) -> list[str]:
    if not words or words[0].startswith("-"):
        return list(words)
    names = [name for name in app if not name.startswith("-")]
    return [spelled(words[0], names, "command"), *words[1:]]
