"""What the admiral has learnt of a level beforehand: how to weigh offers, and to judge a position.

Everything is in chances of winning. `systems.training` finds the numbers.
"""

import re
from functools import cache
from math import fsum, sqrt
from pathlib import Path

import msgspec

from assets import STUDIES
from components.scenario import Level
from systems.bots.plans import Menu
from systems.bots.signs import POOL, Reading, Signs
from systems.objectives import scores
from systems.orders import slot_of

ANY, HOSTILE = "any offer", "any offer at an enemy"
"""Weights that kinds of offer share."""
STARTING = {"worth": 0.01, "favoured": 0.005, "worthless": -0.005}
"""With these weights for any offer and no others, the admiral plays much as the captain does."""
MOST_WORTH = 6.0
LOYALTY = 0.015
"""What another course must gain over the captain's. A detour is learnt as lasting one round, so
small errors in its favour would add up to never arriving."""


class Lessons(msgspec.Struct):
    """For one side. `unit` is the usual worth of an offer that the captain takes."""

    unit: float = 1.0
    offers: dict[str, dict[str, float]] = {}
    hidden: dict[str, list[float]] = {}
    """For each sign of one of its pieces, the weight into each unit of a small network."""
    output: list[float] = []


Study = dict[str, Lessons]


def path_of(level: Level) -> Path:
    return STUDIES / f"{level.book}-{re.sub('[^a-z0-9]+', '-', level.title.lower())}.json"


def study_of(level: Level) -> Study | None:
    study = _read(path_of(level))
    return study if study and list(study) == [side.id for side in level.sides] else None


def written(study: Study) -> bytes:
    """JSON, with a line for each group of weights."""
    return re.sub(rb'([\]}],)"', rb'\1\n"', msgspec.json.encode(study)) + b"\n"


@cache
def _read(path: Path) -> Study | None:
    return msgspec.json.decode(path.read_bytes(), type=Study) if path.is_file() else None


class Weighing:
    """A menu's offers as a side's lessons value them."""

    def __init__(self, reading: Reading, menu: Menu, lessons: Lessons) -> None:
        self.reading, self.menu, self.lessons = reading, menu, lessons
        self.favoured = menu.best(menu.worths)
        self.kinds = [reading.kind(menu.ship, offer) for offer in menu.offers]
        self._settings: dict[int | None, Signs] = {}

    def terms(self, index: int) -> list[tuple[str, Signs]]:
        """Each group of weights that applies to an offer, with the signs that it multiplies."""
        own, setting = self._own(index), self._setting(self.menu.offers[index].target)
        groups = self._groups(index)
        return [(group, own) for group in (ANY, *groups)] + [(group, setting) for group in groups]

    def worths(self) -> list[float]:
        menu, weights, actions = self.menu, self.lessons.offers, self.reading.book.actions
        # A ship always has some course, so the choice is only between them.
        steered = {
            slot_of(offer)
            for index, offer in enumerate(menu.offers)
            if actions[offer.action].setting and (offer.active or index in self.favoured)
        }
        known: dict[tuple[str, int | None], float] = {}
        found = []
        for index, offer in enumerate(menu.offers):
            own = self._own(index)
            worth = _dot(weights.get(ANY), own) + (slot_of(offer) in steered)
            worth += LOYALTY * (index in self.favoured and actions[offer.action].setting)
            for group in self._groups(index):
                if (group, offer.target) not in known:
                    setting = self._setting(offer.target)
                    known[group, offer.target] = _dot(weights.get(group), setting)
                worth += known[group, offer.target] + _dot(weights.get(group), own)
            found.append(worth)
        return found

    def _groups(self, index: int) -> tuple[str, ...]:
        kind, offer = self.kinds[index], self.menu.offers[index]
        return (kind, HOSTILE) if offer.strike and kind.endswith(": ship") else (kind,)

    def _setting(self, target: int | None) -> Signs:
        if target not in self._settings:
            self._settings[target] = self.reading.setting(self.menu.ship, target)
        return self._settings[target]

    def _own(self, index: int) -> Signs:
        offer = self.menu.offers[index]
        signs = {"cost": offer.cost / POOL}
        if offer.worth > 0:
            signs["worth"] = min(offer.worth / self.lessons.unit, MOST_WORTH)
        else:
            signs["worthless"] = 1.0
        if index in self.favoured:
            signs["favoured"] = 1.0
        if offer.active:
            signs["in force"] = 1.0
        return signs


def judged(reading: Reading, study: Study | None) -> float:
    """The first side's chance of winning, as a round opens."""
    lead = _learnt_lead(reading, study) if study else _plain_lead(reading)
    return 0.5 + 0.5 * lead / sqrt(1 + lead * lead)


def _learnt_lead(reading: Reading, study: Study) -> float:
    terms: list[float] = []
    for side, signs in reading.pieces():
        if lessons := study.get(side):
            hidden = lessons.hidden
            rows = [[v * w for w in hidden[name]] for name, v in signs.items() if name in hidden]
            units = map(fsum, zip(*rows, strict=True))
            terms += [max(0.0, u) * out for u, out in zip(units, lessons.output, strict=False)]
    return fsum(terms)


def _plain_lead(reading: Reading) -> float:
    """In a level not studied: progress towards the goal, and what is left of each fleet."""
    view, level, standings = reading.view, reading.level, []
    points = scores(view, level)
    for side, score in zip(level.sides, points, strict=True):
        fitness = fsum([1 + reading.state(ship)["fitness"] for ship in view.ships(side.id)])
        progress = score / (side.goal.needed or max(*points, 1))
        standings.append(progress + fitness / len(side.ships))
    return standings[0] - standings[1]


def _dot(weights: dict[str, float] | None, signs: Signs) -> float:
    if not weights:
        return 0.0
    return fsum([weights[name] * value for name, value in signs.items() if name in weights])
