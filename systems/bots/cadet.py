"""A new officer: flies a sound course, but misjudges, overlooks things and shoots too eagerly."""

from random import Random

from components.orders import Order
from components.scenario import Level
from systems.bots.plans import menu_of
from systems.rulebook import Rulebook
from systems.view import View

OVERLOOKED = 0.55
"""The chance of not thinking of an action at all in a round."""
MISJUDGED = 0.9
"""The most, as a share, by which an offer's worth is mistaken."""
EAGER = 0.25
"""The chance in a round of taking shots that a captain would hold."""
SLOW = 0.3
"""The chance in a round of leaving the helm as it is."""


def decide(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
    menu = menu_of(view, book, ship)
    slow, eager = whim.random() < SLOW, whim.random() < EAGER
    noticed = {name: whim.random() >= OVERLOOKED for name in book.actions}
    worths = []
    for offer in menu.offers:
        if book.actions[offer.action].setting:
            worths.append(0.0 if slow else offer.worth)
            continue
        tempting = eager and offer.strike is not None and offer.target in view.ships()
        worth = max(offer.worth, 1e-3) if tempting and offer.warning else offer.worth
        worths.append(worth * noticed[offer.action] * (1 + MISJUDGED * (2 * whim.random() - 1)))
    return menu.orders(menu.best(worths))
