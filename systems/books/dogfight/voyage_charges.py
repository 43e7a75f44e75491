"""The charges that energy weapons draw from their cells, from battle to battle."""

from collections.abc import Iterable, Iterator

from components.dogfight import Armament, Cells, Weapon
from components.sheet import Status, Tone
from components.voyage import Choice, Consort, Voyage
from systems.books.dogfight.prices import build
from systems.books.dogfight.tables import GUNS
from systems.books.dogfight.voyage_engines import DRAWN, WARES, fitted, open_cell
from systems.books.dogfight.voyage_tables import NUMBERS
from systems.voyage.passage import Carried, Passage

FEEDS = NUMBERS.charges
ON_CELLS = "on cells"
"""Mustered for every craft, so that even one with nothing else to carry counts its charges."""


def cells_of(weapons: Iterable[Weapon], carried: Carried) -> Cells:
    kinds = (weapon.kind for weapon in weapons if weapon.kind in FEEDS)
    return Cells({k: max(0, FEEDS[k].charges - carried.get(DRAWN[k], 0)) for k in kinds})


def drawn_from(cells: Cells) -> Carried:
    return {DRAWN[kind]: FEEDS[kind].charges - left for kind, left in cells.charges.items()}


def statuses(consort: Consort) -> Iterator[Status]:
    for kind, left in _charges(consort).items():
        tone: Tone = "warn" if _is_low(kind, left) else "plain"
        yield Status("dogfight.charges", f"{left:,} charges", GUNS[kind].icon, tone)


def loading_choices(voyage: Voyage) -> Iterator[Choice]:
    """For each kind of weapon, the craft whose cell is lowest, once that is worth changing."""
    fleet = [_charges(consort) for consort in voyage.fleet]
    for kind, feed in FEEDS.items():
        held = ((charges[kind], ship) for ship, charges in enumerate(fleet) if kind in charges)
        left, ship = min(held, default=(feed.charges, 0))
        if _is_low(kind, left):
            yield Choice(
                action="load",
                variant=kind,
                rule="dogfight.charges",
                label=f"Load: {GUNS[kind].name}",
                icon="charge",
                ship=ship,
                hours=-(-WARES[feed.cell].minutes // 60),
                note=f"{voyage.fleet[ship].name} has {left:,} of {feed.charges:,} charges",
                refusal=f"Needs a spare {feed.cell}" * (not fitted(voyage, feed.cell)),
                worth=4 if 10 * left < feed.charges else -1,
            )


def load(passage: Passage, choice: Choice) -> None:
    assert choice.ship is not None
    open_cell(passage, FEEDS[choice.variant].cell)
    passage.carry(choice.ship, {DRAWN[choice.variant]: 0})
    passage.wait(choice.hours)
    passage.tell("charges", f"The {GUNS[choice.variant].name} has a fresh cell.", "good")


def _charges(consort: Consort) -> dict[str, int]:
    return cells_of(build(consort.design).component(Armament).weapons, consort.carried).charges


def _is_low(kind: str, left: int) -> bool:
    return 2 * left <= FEEDS[kind].charges
