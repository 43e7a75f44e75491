"""What the admiral would order a player's ship to do, and why."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from components.orders import Cancel, Offer, Order, Orders
from components.rolls import Check, Contest
from components.scenario import Level
from components.ship import Identity
from systems.books import book_named
from systems.bots.admiral import BUDGET, Verdict, deliberate
from systems.forks import Known
from systems.odds import chance, percent
from systems.view import View
from systems.world import World


class Advice(NamedTuple):
    """`orders` replace any that the ship has waiting."""

    orders: tuple[Order, ...]
    what: str
    why: str


def advise(level: Level, seen: Known, ship: int) -> Advice:
    book = book_named(level.book)
    world = World.restored(book.ticks_per_round, seen)
    waiting = world.get(ship, Orders).waiting
    world.change(ship, Orders, waiting=())
    view = world.view(world.side_of(ship))
    verdict = deliberate(view, book, level, ship, seen.tick << 10, BUDGET)
    menu = verdict.menu
    orders = (*(Cancel(ship, one.act.action) for one in waiting), *menu.orders(verdict.plan))
    fresh = [menu.offers[index] for index in verdict.plan if not menu.offers[index].active]
    return Advice(orders, _listed(view, fresh) or "Carry on as you are", _why(view, verdict, fresh))


def _why(view: View, verdict: Verdict, fresh: Sequence[Offer]) -> str:
    offers, rival = verdict.menu.offers, verdict.rival
    if rival is None:
        return "There is nothing else that it can do now."
    ours = [offers[index] for index in verdict.plan if index not in rival]
    theirs = [offers[index] for index in rival if index not in verdict.plan]
    other = _listed(view, [one for one in theirs if not one.active])
    other = other or ("the present course" if theirs else "going without")
    games = round(100 * verdict.gain)
    margin = f"about {games} more game{'s' * (games > 1)} in 100"
    edge = f"should win {margin} than {other}" if games else f"is a close call against {other}"
    telling = max([one for one in ours if not one.active], key=lambda one: one.cost, default=None)
    if telling is None:
        warning = next((one.warning for one in theirs if one.warning), "")
        return f"{'This' if fresh else 'Waiting'} {edge}{_aside(warning)}."
    checks = [roll for roll in telling.rolls if isinstance(roll, Check | Contest)]
    odds = f"{percent(prod(map(chance, checks)))} chance" * bool(checks)
    return f"{_named(view, telling)}{_aside(odds, telling.note)} {edge}."


def _aside(*remarks: str) -> str:
    firsts = [remark.partition(". ")[0].rstrip(".") for remark in remarks if remark]
    return f" ({'; '.join(one[0].lower() + one[1:] for one in firsts)})" if firsts else ""


def _listed(view: View, offers: Sequence[Offer]) -> str:
    return " + ".join(_named(view, offer) for offer in offers)


def _named(view: View, offer: Offer) -> str:
    target = None if offer.target is None else view.find(offer.target, Identity)
    words = f"{offer.label} {offer.variant[:1].lower()}{offer.variant[1:]}".strip()
    return f"{words} → {target.name}" if target else words
