"""The commands that draw the game."""

from pathlib import Path
from typing import Annotated

from game.cli.arguments import (
    SEED,
    SIZE,
    LevelName,
    Options,
    Players,
    level_from,
    players_from,
    size_from,
)
from game.errors import UserError

SLOWEST, FASTEST = 0.1, 100


def title() -> None:
    from game import launch

    launch.open_title()


def play(
    level: LevelName,
    /,
    *,
    players: Players = "human,captain",
    seed: Annotated[int | None, SEED] = None,
    speed: float = 1.0,
    size: Annotated[str | None, SIZE] = None,
    option: Options = (),
) -> None:
    """Open a level. With no human player it starts running at once.

    Args:
        speed: How fast time runs, as a multiple of the usual pace.
    """
    if not SLOWEST <= speed <= FASTEST:
        raise UserError(f"--speed must be from {SLOWEST} to {FASTEST}")
    loaded = level_from(level, option)
    playing = players_from(players, loaded)
    pixels = None if size is None else size_from(size)

    from game import launch

    launch.play(loaded, playing, seed, speed, pixels)


def screenshot(
    level: LevelName,
    /,
    *,
    out: Path,
    round: int = 1,
    players: Players = "captain,captain",
    seed: Annotated[int, SEED] = 0,
    size: Annotated[str, SIZE] = "1920x1080",
    option: Options = (),
) -> None:
    """Save the battle screen as a player sees it, with no window.

    Args:
        out: The PNG file to write.
        round: The round to show.
    """
    loaded = level_from(level, option)
    playing, pixels = players_from(players, loaded), size_from(size)
    if not 1 <= round <= loaded.rounds:
        raise UserError(f"--round must be from 1 to {loaded.rounds} in this level")
    if out.suffix.lower() != ".png" or out.is_dir():
        raise UserError(f"--out must name a .png file, not {out}")
    if not out.parent.is_dir():
        raise UserError(f"cannot write {out}: there is no folder {out.parent}")

    from game import launch

    launch.screenshot(loaded, playing, seed, round, pixels, out)
