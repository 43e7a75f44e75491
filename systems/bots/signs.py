"""Describes ships and offers as named numbers of about 0 to 1, in words that every book has."""

import re
from functools import cache

from components.motion import Motion
from components.orders import Offer, Orders, Points
from components.scenario import Level
from components.sheet import Sheet
from components.ship import Fate, Identity, People, Ship
from systems.geometry import distance, relative_speed, unit
from systems.objectives import scores
from systems.rulebook import Rulebook
from systems.view import View

Signs = dict[str, float]

BRISK = 60.0
"""A relative speed that reads as one half."""
CROWD = 20.0
SALVO = 10.0
POOL = 10.0


class Reading:
    """One moment of a battle. Sheets are dear, so each is read once."""

    def __init__(self, view: View, book: Rulebook, level: Level) -> None:
        self.view, self.book, self.level = view, book, level
        last = max([mark.time for mark in book.marks(view)], default=level.length or level.rounds)
        spent = min(view.round / max(last, 1), 1.5)
        self.time = {"time": spent - 0.5, "late": max(0.0, 4 * spent - 3)}
        self._near = book.bands[1].radius
        self._bases = [e for e, who in view.each(Identity) if who.kind == "body" and who.side]
        self._states: dict[int, Signs] = {}

    def state(self, entity: int) -> Signs:
        """What anyone can see of an entity on the map."""
        if entity not in self._states:
            found = self._states[entity] = _signs_of(self.book.sheet(self.view, entity))
            found[_bare(self.view.get(entity, Identity).name)] = 1.0
            for base in self._bases[:1]:
                found |= self._gap("base", entity, base)
        return self._states[entity]

    def setting(self, ship: int, target: int | None) -> Signs:
        """The circumstances of anything that a ship might do to a target."""
        view = self.view
        found = {"always": 1.0, **self.time, **self.state(ship)}
        if target is not None and view.has(target, Motion):
            found |= self._gap("target", ship, target)
            if view.has(target, Ship):
                found |= {f"their {name}": value for name, value in self.state(target).items()}
                found["chosen"] = view.get(ship, Orders).target == target
        return found

    def kind(self, ship: int, offer: Offer) -> str:
        """Offers of one kind differ only in their target and in numbers."""
        who = None if offer.target is None else self.view.find(offer.target, Identity)
        whom: str = "" if who is None else who.kind
        if who and who.side == self.view.side_of(ship):
            whom = f"own {whom}"
        return f"{offer.action}: {_bare(offer.variant)}: {whom}"

    def pieces(self) -> list[tuple[str, Signs]]:
        """The side and the standing of each ship, and of anything else with people in it."""
        view, found = self.view, []
        inbound: dict[int | None, float] = {}
        for entity, who in view.each(Identity):
            if who.kind == "object" and view.has(entity, Motion):
                sheet = self.book.sheet(view, entity)
                inbound[sheet.bound_for] = inbound.get(sheet.bound_for, 0.0) + sheet.count / SALVO
        first, second = scores(view, self.level)
        lead = (first - second) / (CROWD if self.level.sides[0].goal.count == "people" else 2)
        for entity, who in view.each(Identity):
            people, fate = view.find(entity, People), view.find(entity, Fate)
            if who.kind != "ship" and people is None:
                continue
            signs = {"always": 1.0, who.kind: 1.0, "lead": lead, **self.time}
            signs["ahead"] = (first > second) - (first < second)
            signs["people"] = min(2.0, people.count / CROWD) if people else 0.0
            if fate:
                signs |= {fate.kind: 1.0, f"people {fate.kind}": signs["people"]}
            elif view.has(entity, Motion):
                signs |= self.state(entity) | self._company(entity)
                signs["inbound"] = inbound.get(entity, 0.0)
            found.append((who.side, signs))
        return found

    def _company(self, entity: int) -> Signs:
        view = self.view
        points = view.find(entity, Points)
        found = {"points": points.left / POOL if points else 0.0}
        foes = sorted(view.enemies(entity), key=lambda foe: view.distance(entity, foe))
        for name, foe in zip(("foe", "second foe"), foes, strict=False):
            found |= self._gap(name, entity, foe)
            found[f"{name} fitness"] = self.state(foe)["fitness"]
        return found

    def _gap(self, name: str, a: int, b: int) -> Signs:
        here, there = self.view.get(a, Motion), self.view.get(b, Motion)
        gap, speed = distance(here, there) / self._near, relative_speed(here, there) / BRISK
        x, y = unit(there.x - here.x, there.y - here.y)
        closing = ((here.vx - there.vx) * x + (here.vy - there.vy) * y) / BRISK
        return {
            f"{name} closing": closing / (abs(closing) + 1),
            f"{name} near": 1 / (1 + gap * gap),
            f"{name} far": gap / (gap + 4) - 0.5,
            f"{name} speed": speed / (speed + 1) - 0.5,
        }


def _signs_of(sheet: Sheet) -> Signs:
    found = {"fitness": sheet.fitness - 0.5}
    for gauge in sheet.gauges[1:]:
        found[_bare(gauge.label)] = gauge.value / max(1, gauge.maximum)
    for status in sheet.statuses:
        found[_bare(status.label)] = 1.0
    return found


@cache
def _bare(label: str) -> str:
    """Without its numbers, so that "Venting 3 HP" and "Venting 4 HP" are one sign."""
    return re.sub(r"[\d×]+", "", label).strip()
