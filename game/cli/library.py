"""The commands that list and check levels and ships."""

import sys
from pathlib import Path

from game.cli.output import Json, print_json, show, table
from game.errors import UserError
from levels.mistakes import LevelError
from levels.names import spelled


def levels(*, json: Json = False) -> None:
    """List the levels, your own included."""
    from levels.loader import shelf

    listed = []
    for entry in shelf(trusting=True):
        if entry.level is None:
            print(entry.problem, file=sys.stderr)
        else:
            listed.append((entry.id, entry.level, [side.id for side in entry.level.sides]))
    if json:
        print_json(
            [
                {"id": name, "title": level.title, "book": level.book, "sides": sides}
                for name, level, sides in listed
            ]
        )
        return
    rows = table("Level", "Title", "Book", "Sides")
    rows.columns[0].no_wrap = True
    for name, level, sides in listed:
        rows.add_row(name, level.title, level.book, ", ".join(sides))
    show(rows)


def ships(book: str, /, *, json: Json = False) -> None:
    """List a rulebook's stat blocks.

    Args:
        book: The rulebook's id, as the levels command shows it.
    """
    from systems.books import BOOK_IDS, book_named

    hulls = book_named(spelled(book, BOOK_IDS, "book")).catalogue.hulls
    if json:
        print_json([{"name": hull.name, "stats": hull.stats} for hull in hulls])
        return
    rows = table("Ship", "Stats")
    for hull in hulls:
        rows.add_row(hull.name, " · ".join(f"{key} {value}" for key, value in hull.stats.items()))
    show(rows)


def validate(*files: str) -> None:
    """Check levels, designs, saves, replays and voyages, and report each mistake and its place.

    Args:
        files: The files to check.
    """
    if not files:
        raise UserError("validate needs at least one file")
    problems = []
    for file in files:
        try:
            show(f"{file}: OK ({_validated(file)})", wrap=False)
        except LevelError as error:
            problems.append(str(error))
    if problems:
        raise UserError("\n".join(problems))


def _validated(file: str) -> str:
    """What a file holds, in a few words."""
    from levels.designs import is_design, load_design
    from levels.loader import load_level
    from levels.records import REPLAY, SAVE, read_record, reading
    from levels.voyage_files import VOYAGE, read_voyage
    from systems.recorder import resumed
    from systems.replay import Replay

    path = Path(file)
    if path.suffix.lower() in (SAVE, REPLAY):
        record = read_record(path)
        with reading(path):
            resumed(record) if path.suffix.lower() == SAVE else Replay(record)
        return f"{record.level.title}, round {record.round}"
    if path.suffix.lower() == VOYAGE:
        voyage = read_voyage(path)
        return f"a voyage at {voyage.place.name}, after {voyage.battles} of its battles"
    if is_design(path):
        design = load_design(path)
        return f"{design.name}, a design on the {design.hull} hull"
    level = load_level(file)
    return f"{level.title}, {' against '.join(str(len(side.ships)) for side in level.sides)}"
