"""Prints how the scripted player fares, and for how long: `python -m levels.voyage_shares`."""

import sys
from statistics import fmean

from components.voyage import DAY
from levels.voyage_battles import scripted
from systems.books import BOOK_IDS, book_named
from systems.voyage.loop import begin

SEEDS = range(1, 61)
STEP_SECONDS, ORDER_SECONDS, BATTLE_SECONDS = 15, 30, 60
"""What a person is assumed to take over a choice, a round's orders, and a briefing and debrief."""


def report(book_id: str) -> str:
    book = book_named(book_id)
    played = [list(scripted(begin(book, seed))) for seed in SEEDS]
    voyages = [steps[-1] for steps in played]
    endings = [voyage.ending for voyage in voyages if voyage.ending]
    won = sum(ending.won for ending in endings)
    late = sum(ending.text == book.voyage.charter.late for ending in endings)
    battles, rounds = fmean(one.battles for one in voyages), fmean(one.rounds for one in voyages)
    choices = fmean(map(len, played)) - battles
    seconds = choices * STEP_SECONDS + battles * BATTLE_SECONDS
    seconds += rounds * (book.seconds_per_round + ORDER_SECONDS)
    return (
        f"{book.title}: won {won}, out of time {late}, otherwise lost {len(endings) - won - late}; "
        f"on average {fmean(one.hours / DAY for one in voyages):.0f} days, {choices:.0f} choices, "
        f"{battles:.1f} battles, {rounds:.0f} rounds and so {seconds / 60:.0f} minutes"
    )


if __name__ == "__main__":
    for book_id in sys.argv[1:] or BOOK_IDS:
        print(report(book_id), flush=True)
