"""The `replay` command."""

from pathlib import Path

from game.cli.output import show
from game.errors import UserError


def replay(file: Path, /, *, verify: bool = False, export: Path | None = None) -> None:
    """Watch a replay, or check or export it with no window.

    Args:
        file: A replay or a save.
        verify: Play it again from its seed and orders, and name the first round that differs.
        export: Write an animation (.gif) or a battle report (.md).
    """
    from levels.folders import write_atomically
    from levels.records import read_record, reading
    from systems.replay import Replay, first_difference

    kind = export.suffix.lower() if export else ""
    if export and kind not in (".gif", ".md"):
        raise UserError(f"--export must name a .gif or .md file, not {export}")
    record = read_record(file)
    with reading(file):
        played = Replay(record)
        differs = first_difference(record) if verify else None
    if differs:
        raise UserError(f"{file}: round {differs} is the first that plays out differently now")
    if verify:
        show(f"{file}: all {record.round} rounds play out as recorded", wrap=False)
    if export and kind == ".md":
        from game.report import Report

        write_atomically(export, Report(played).markdown().encode())
    elif export or not verify:
        from game import launch

        launch.export_replay(record, export) if export else launch.watch(record)
