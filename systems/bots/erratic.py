"""The `random` player: any legal orders, as a floor to measure the others against."""

from random import Random

from components.motion import Burn
from components.orders import Order, Steer
from systems.geometry import unit
from systems.orders import act_of, offers
from systems.rulebook import Rulebook
from systems.view import View


def decide(view: View, book: Rulebook, ship: int, whim: Random) -> list[Order]:
    """Half the actions, each with any of its offers. Those past the budget are refused."""
    possible = [offer for offer in offers(view, ship, book.actions) if not offer.refusal]
    by_action = {offer.action: offer for offer in sorted(possible, key=lambda _: whim.random())}
    chosen: list[Order] = [act_of(ship, o) for o in by_action.values() if whim.random() < 0.5]
    if book.free_flight and whim.random() < 0.5:
        heading = unit(whim.random() - 0.5, whim.random() - 0.5)
        chosen.append(Steer(ship, Burn(*heading, view.tick + view.ticks_per_round)))
    return chosen
