"""Voyages as files, in the container that saves use."""

from contextlib import suppress
from pathlib import Path

import msgspec

from components.voyage import Voyage
from levels.folders import user_folder
from levels.records import RecordError, read_sealed, reading, write_sealed
from levels.voyage_battles import level_of
from systems.books import BOOK_IDS, book_named
from systems.data import rule
from systems.voyage import loop

FORMAT = 1
VOYAGE = ".itsvoyage"


def voyage_path(id: str) -> Path:
    return user_folder("voyages") / f"{''.join(filter(str.isalnum, id))[:32]}{VOYAGE}"


def voyage_paths() -> list[Path]:
    """Newest first."""
    dated = []
    for path in user_folder("voyages").glob(f"*{VOYAGE}"):
        with suppress(OSError):
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def write_voyage(path: Path, voyage: Voyage) -> None:
    write_sealed(path, "voyage", FORMAT, voyage)


def read_voyage(path: Path) -> Voyage:
    with reading(path):
        body = read_sealed(path, "voyage", FORMAT, "a voyage")
        voyage = msgspec.msgpack.decode(body, type=Voyage)
        if voyage.book not in BOOK_IDS:
            raise RecordError("needs a book that this version does not have")
        try:
            _try_out(voyage)
        except (ValueError, StopIteration, ArithmeticError) as error:
            raise RecordError(f"its contents do not make a voyage ({error})") from None
        return voyage


def battle_token(voyage: Voyage) -> str:
    """Names the battle that a voyage is waiting for, among all others."""
    return f"{voyage.id} {voyage.battles}"


def path_for_token(token: str) -> Path:
    return voyage_path(token.partition(" ")[0])


def _try_out(voyage: Voyage) -> None:
    """Look up everything that it names, so that nothing fails later, on screen."""
    book, places = book_named(voyage.book), voyage.chart.places
    if not (voyage.fleet or voyage.ending) or (voyage.battle and not voyage.meeting):
        raise ValueError("it has no fleet, or a battle with nobody")
    for index in (*voyage.trail, *sum(voyage.chart.lanes, ()), *range(len(places))):
        book.voyage.charter.kinds[places[index].kind]
    for consort in voyage.fleet:
        book.voyage.grades[consort.design.crew]
        book.voyage.sheet(consort)
    for entry in voyage.log:
        rule(entry.rule)
    loop.choices(book, voyage)
    if voyage.battle:
        level_of(voyage)
