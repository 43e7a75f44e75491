"""Prints how the scripted player fares in each book: `python -m levels.voyage_shares`."""

from statistics import fmean

from components.voyage import DAY
from levels.voyage_battles import scripted
from systems.books import BOOK_IDS, book_named
from systems.voyage.loop import begin

SEEDS = range(1, 61)


def report(book_id: str) -> str:
    book = book_named(book_id)
    voyages = [list(scripted(begin(book, seed)))[-1] for seed in SEEDS]
    endings = [voyage.ending for voyage in voyages if voyage.ending]
    won = sum(ending.won for ending in endings)
    late = sum(ending.text == book.voyage.charter.late for ending in endings)
    return (
        f"{book.title}: won {won}, out of time {late}, otherwise lost {len(endings) - won - late}; "
        f"{fmean(one.battles for one in voyages):.1f} battles and "
        f"{fmean(one.hours / DAY for one in voyages):.0f} days on average"
    )


if __name__ == "__main__":
    for book_id in BOOK_IDS:
        print(report(book_id), flush=True)
