"""The dead drops from which the dispatches are gathered before the Gate."""

from components.voyage import Voyage
from systems.books.gate.voyage_tables import CHARTER, NUMBERS
from systems.voyage.chart import by_lane

DROPS = NUMBERS.drops


def _drops(voyage: Voyage) -> set[int]:
    return {at for at, place in enumerate(voyage.chart.places) if place.kind == DROPS.kind}


def gathered(voyage: Voyage) -> int:
    return min(DROPS.needed, len(_drops(voyage) & {*voyage.trail}))


def lacking(voyage: Voyage) -> int:
    return DROPS.needed - gathered(voyage)


def errand(voyage: Voyage) -> tuple[str, int]:
    if not lacking(voyage):
        return "Reach the Gate, and break its blockade", voyage.goal
    far = by_lane(voyage.chart, CHARTER, voyage.at)
    nearest = min(sorted(_drops(voyage) - {*voyage.trail}), key=far.__getitem__)
    return f"Gather the dispatches from {DROPS.needed} dead moons", nearest


def remark(voyage: Voyage, place: int) -> str:
    waiting = lacking(voyage) and place in _drops(voyage) - {*voyage.trail}
    return "A dispatch" if waiting else ""
