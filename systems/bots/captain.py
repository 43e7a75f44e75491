"""A sound officer: spends each round on the offers that are worth most together."""

from collections.abc import Sequence
from random import Random

from components.orders import Offer, Order, Points
from systems.orders import act_of, offers, slot_of
from systems.rulebook import Rulebook
from systems.view import View


def decide(view: View, book: Rulebook, ship: int, whim: Random) -> list[Order]:
    points = view.find(ship, Points)
    plan = best_plan(offers(view, ship, book.actions), points.left if points else 0)
    return [act_of(ship, offer) for offer in plan if not offer.active]


def best_plan(choices: Sequence[Offer], budget: int) -> list[Offer]:
    """At most one offer a slot, within the budget, for the greatest worth, in button order."""
    slots: dict[str, list[tuple[int, Offer]]] = {}
    for index, offer in enumerate(choices):
        if offer.worth > 0 and not offer.refusal:
            slots.setdefault(slot_of(offer), []).append((index, offer))
    plans: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for rivals in slots.values():
        for spent, (worth, taken) in list(plans.items()):
            for index, offer in rivals:
                cost, gain = spent + offer.cost, worth + offer.worth
                if cost <= budget and (cost not in plans or gain > plans[cost][0]):
                    plans[cost] = (gain, (*taken, index))
    return [choices[index] for index in sorted(max(plans.values())[1])]
