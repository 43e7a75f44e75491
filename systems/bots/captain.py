"""A sound officer: spends each round on the offers that are worth most together."""

from random import Random

from components.orders import Order
from components.scenario import Level
from systems.bots.plans import menu_of
from systems.rulebook import Rulebook
from systems.view import View


def decide(view: View, book: Rulebook, level: Level, ship: int, whim: Random) -> list[Order]:
    menu = menu_of(view, book, ship)
    return menu.orders(menu.best(menu.worths))
