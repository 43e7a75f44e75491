"""Prints how even each one-sided goal is as it opens: `python -m levels.skirmish_shares`."""

from levels.missions import missions_for
from levels.skirmish import Draft, Plan, fresh
from systems.books import BOOK_IDS, book_named
from systems.bots import CREW
from systems.match import Match

SEEDS = range(100, 140)


def report(book: str, mission: str) -> str:
    draft = Draft(Plan(fresh(book)))
    draft.choose_mission(mission, 0)
    results = [Match(draft.level, (CREW, CREW), seed).play_out() for seed in SEEDS]
    won = [result.rounds for result in results if result.winner == draft.level.sides[0].id]
    soonest = f", the soonest in round {min(won)}" if won else ""
    return f"{book} {mission}: the leading side won {len(won)} of {len(results)}{soonest}"


if __name__ == "__main__":
    for book in BOOK_IDS:
        for name, mission in missions_for(book_named(book).catalogue).items():
            if mission.role:
                print(report(book, name), flush=True)
