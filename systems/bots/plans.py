"""A ship's plan for a round: which of its offers to take, and the nearest other plans."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from components.orders import Offer, Order, Points
from systems.orders import act_of, offers, slot_of
from systems.rulebook import Rulebook
from systems.view import View

Plan = tuple[int, ...]
"""Places in a menu's offers, in button order."""

INSISTED = 1e9


class Menu(NamedTuple):
    """What a ship can do now, and the points that it has to do it with."""

    ship: int
    offers: list[Offer]
    budget: int

    @property
    def worths(self) -> list[float]:
        return [offer.worth for offer in self.offers]

    def best(self, worths: Sequence[float]) -> Plan:
        """At most one offer a slot, within the budget, for the greatest total."""
        slots: dict[str, list[tuple[int, int, float]]] = {}
        for index, (offer, worth) in enumerate(zip(self.offers, worths, strict=True)):
            if worth > 0:
                slots.setdefault(slot_of(offer), []).append((index, offer.cost, worth))
        plans: dict[int, tuple[float, Plan]] = {0: (0.0, ())}
        for rivals in slots.values():
            for spent, (total, taken) in list(plans.items()):
                for index, price, worth in rivals:
                    cost, gain = spent + price, total + worth
                    if cost <= self.budget and (cost not in plans or gain > plans[cost][0]):
                        plans[cost] = (gain, (*taken, index))
        return tuple(sorted(max(plans.values())[1]))

    def including(self, worths: Sequence[float], index: int) -> Plan:
        return self.best([INSISTED if at == index else worth for at, worth in enumerate(worths)])

    def without(self, worths: Sequence[float], action: str) -> Plan:
        pairs = zip(self.offers, worths, strict=True)
        return self.best([worth * (offer.action != action) for offer, worth in pairs])

    def turned(self, worths: Sequence[float], plan: Plan, index: int) -> Plan:
        """The best plan that differs from this one about an offer."""
        if index in plan:
            return self.without(worths, self.offers[index].action)
        return self.including(worths, index)

    def orders(self, plan: Plan) -> list[Order]:
        return [act_of(self.ship, self.offers[at]) for at in plan if not self.offers[at].active]


def menu_of(view: View, book: Rulebook, ship: int) -> Menu:
    points = view.find(ship, Points)
    possible = [offer for offer in offers(view, ship, book.actions) if not offer.refusal]
    return Menu(ship, possible, points.left if points else 0)


def total(worths: Sequence[float], plan: Plan) -> float:
    return fsum([worths[index] for index in plan])
