"""Tries every knob of every demonstration, and every attack of the Odds lab.

`python -m tests.knobs` tries them all, which takes minutes. The test suite tries a sample.
"""

from functools import cache
from itertools import islice, product

from components.snapshot import DiceState
from game.hud.chart import inking_of, likely_span, spread_of
from game.learn import trial
from game.learn.ledger import columns_of
from game.learn.rehearsal import Rehearsal
from levels.demos import demo_ids, load_demo
from systems.books import BOOK_IDS
from systems.demos import play
from systems.dice import Roller


@cache
def lay_open(roll):
    """What a panel works out to show a roll."""
    spread = spread_of(roll)
    assert abs(spread.shares.sum() - 1) < 1e-9, roll
    assert columns_of(roll, Roller(DiceState(1)).roll(roll))
    inking_of(roll)(likely_span(spread)[0])


def settings(book):
    """Each choice of each knob, at each step in which something happens."""
    for name in demo_ids(book):
        demo = load_demo(book, name)
        takes = play(demo)
        for index in range(len(takes)):
            rehearsal = Rehearsal(demo, takes, index)
            for knob in rehearsal.knobs if rehearsal.source == index else ():
                for choice in (one for one in knob.choices if one != knob.scripted):
                    yield rehearsal, {knob.label: choice}


def try_knobs(book, every=1):
    """Every other try has fresh dice too. Returns how many there were."""
    tried = 0
    for tried, (rehearsal, setting) in enumerate(islice(settings(book), 0, None, every), 1):
        rehearsal.settings = setting
        try:
            rehearsal.rehearse(tried if tried % 2 else None)
            for exhibit in rehearsal.exhibits:
                if exhibit.roll:
                    lay_open(exhibit.roll)
        except Exception as error:
            error.add_note(f"{book}/{rehearsal.demo.id}, step {rehearsal.index + 1}: {setting}")
            raise
    return tried


def try_attacks(book, every=1):
    """Every pair of hulls at every range with every weapon, the crews taken in turn."""
    first, tried = trial.settled(trial.Attack(book)), 0
    hulls, crews = trial.choices(first, "attacker"), trial.choices(first, "crew")
    for number, (ours, theirs) in islice(enumerate(product(hulls, hulls)), 0, None, every):
        crew, their_crew = (crews[n % len(crews)] for n in (number, number // len(crews)))
        attack = trial.settled(trial.Attack(book, "", ours, crew, theirs, their_crew))
        for weapon, band in product(*(trial.choices(attack, one) for one in ("weapon", "range"))):
            if offer := trial.offer_at(attack._replace(weapon=weapon), band):
                spread, tried = trial.spread_for(offer), tried + 1
                assert abs(spread.shares.sum() - 1) < 1e-9, (attack, weapon, band)
                likely_span(spread)
    return tried


if __name__ == "__main__":
    for book in BOOK_IDS:
        print(book, try_knobs(book), "knob settings,", try_attacks(book), "attacks", flush=True)
