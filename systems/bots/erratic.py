"""Players who choose at random, as floors to measure the others against."""

from random import Random

from components.motion import Burn
from components.orders import Order, Steer
from components.scenario import Level
from systems.bots.plans import menu_of
from systems.geometry import unit
from systems.orders import act_of
from systems.rulebook import Rulebook
from systems.view import View


def decide(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
    """Half the actions, each with any of its offers. Those past the budget are refused."""
    possible = menu_of(view, book, ship).offers
    by_action = {offer.action: offer for offer in sorted(possible, key=lambda _: whim.random())}
    chosen: list[Order] = [act_of(ship, o) for o in by_action.values() if whim.random() < 0.5]
    if book.free_flight and whim.random() < 0.5:
        heading = unit(whim.random() - 0.5, whim.random() - 0.5)
        chosen.append(Steer(ship, Burn(*heading, view.tick + view.ticks_per_round)))
    return chosen


def squander(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
    """The captain's course and free actions, with all its points spent at random."""
    menu = menu_of(view, book, ship)
    worths = [offer.cost * whim.random() if offer.cost else offer.worth for offer in menu.offers]
    return menu.orders(menu.best(worths))
