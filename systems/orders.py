"""From a book's actions to offers, and from accepted orders to deeds."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from components.motion import Motion
from components.orders import Act, Offer, Orders, Points, Spent, Turn, Waiting
from components.ship import Ship, Targetable
from systems.geometry import distance
from systems.rulebook import Action
from systems.view import View
from systems.world import World

Actions = Mapping[str, Action]

CONSIDERED = 4
"""Offers cover this many of the nearest enemies, so that a large battle stays linear."""


def can_target(view: View, ship: int, target: int | None) -> bool:
    return (
        target is not None
        and (view.has(target, Ship) or view.has(target, Targetable))
        and view.side_of(target) != view.side_of(ship)
    )


def candidates(view: View, ship: int) -> list[int]:
    """The ship's chosen target, the nearest enemy ships, and the nearest other target."""
    here, side = view.get(ship, Motion), view.side_of(ship)

    def away(entity: int) -> float:
        return distance(here, view.get(entity, Motion))

    others = [entity for entity, _ in view.each(Targetable) if view.side_of(entity) != side]
    found = sorted(view.enemies(ship), key=away)[:CONSIDERED] + sorted(others, key=away)[:1]
    chosen = view.get(ship, Orders).target
    if chosen is not None and chosen not in found and can_target(view, ship, chosen):
        found.append(chosen)
    return found


def offers(view: View, ship: int, actions: Actions) -> list[Offer]:
    """Everything a ship could be ordered to do, counting the points that waiting orders hold."""
    targets, waiting = candidates(view, ship), view.get(ship, Orders).waiting
    return [
        offer
        for action in actions.values()
        for offer in _offers(view, ship, action, targets, waiting)
    ]


def offer_for(
    view: View, act: Act, actions: Actions, waiting: Sequence[Waiting] | None
) -> Offer | None:
    """The offer that an order takes up. `waiting` is None when it is about to be carried out."""
    if act.action not in actions:
        return None
    targets = [act.target] if act.target and can_target(view, act.ship, act.target) else []
    for offer in _offers(view, act.ship, actions[act.action], targets, waiting):
        if offer.variant == act.variant and offer.target == act.target:
            return offer
    return None


def slot_of(offer: Offer) -> str:
    return offer.slot or offer.action


def act_of(ship: int, offer: Offer) -> Act:
    return Act(ship, offer.action, offer.variant, offer.target)


def preferred(choices: Sequence[Offer], target: int | None) -> Offer | None:
    """The best of one action's offers: on the chosen target if any are, and possible if any is."""
    aimed = [offer for offer in choices if offer.target == target and target is not None]
    return max(
        aimed or choices,
        key=lambda offer: (not offer.refusal, not offer.warning, offer.worth),
        default=None,
    )


def carry_out_waiting(world: World, actions: Actions, side: str | None = None) -> None:
    """Carry out the accepted orders that need not wait for a turn, best rank first."""
    ready = [
        (turn.rank if (turn := world.find(ship, Turn)) else 0, ship)
        for ship, orders in world.each(Orders)
        if orders.waiting and side in (None, world.side_of(ship))
    ]
    for _, ship in sorted(ready):
        _carry_out_waiting(world, ship, actions, in_turn=False)


def due(view: View) -> list[int]:
    """The ships whose turn is at this very moment, best rank first."""
    now = view.moment
    turns = [(turn.rank, ship) for ship, turn in view.each(Turn) if turn.moment == now]
    return [ship for _, ship in sorted(turns)]


def take_turn(world: World, ship: int, actions: Actions) -> None:
    """Carry out a ship's waiting orders, then whichever standing orders are possible and wise.

    Orders for actions that are not among `actions` are kept, so a turn can be taken in stages.
    """
    _carry_out_waiting(world, ship, actions, in_turn=True)
    orders = world.find(ship, Orders)
    for name, variant in () if orders is None or orders.delegated else orders.standing:
        if not world.has(ship, Orders):
            return
        if name not in actions:
            continue
        view = world.view(world.side_of(ship))
        choices = [
            offer
            for offer in _offers(view, ship, actions[name], candidates(view, ship), None)
            if variant in ("", offer.variant) and not (offer.refusal or offer.warning)
        ]
        if offer := preferred(choices, view.get(ship, Orders).target):
            _carry_out(world, ship, offer, actions[name])


def _offers(
    view: View, ship: int, action: Action, targets: Sequence[int], waiting: Sequence[Waiting] | None
) -> list[Offer]:
    """An action's offers, with those that the ship cannot pay for or repeat refused."""
    found = list(action.offers(view, ship, targets))
    if not found:
        return found
    points = view.find(ship, Points)
    # An order that waits for the ship's turn may be meant for the next round.
    spent = view.get(ship, Spent).slots if action.at_once or waiting is None else ()
    for index, offer in enumerate(found):
        slot = offer.slot or offer.action
        if slot in spent:
            found[index] = replace(offer, refusal="Already done this round")
        elif offer.cost and not offer.refusal:
            left = points.left if points else 0
            if waiting:
                left -= sum(other.cost for other in waiting if other.slot != slot)
            if offer.cost > left:
                found[index] = replace(offer, refusal=f"Needs {offer.cost} points; {left} left")
    return found


def _carry_out_waiting(world: World, ship: int, actions: Actions, *, in_turn: bool) -> None:
    orders = world.find(ship, Orders)
    if orders is None:
        return
    now = [
        one
        for one in orders.waiting
        if one.act.action in actions and (in_turn or actions[one.act.action].at_once)
    ]
    if not now:
        return
    world.change(ship, Orders, waiting=tuple(one for one in orders.waiting if one not in now))
    for one in now:
        if not world.has(ship, Orders):
            return
        offer = offer_for(world.view(world.side_of(ship)), one.act, actions, None)
        if offer and not offer.refusal:
            _carry_out(world, ship, offer, actions[offer.action])


def _carry_out(world: World, ship: int, offer: Offer, action: Action) -> None:
    if offer.cost:
        world.change(ship, Points, left=world.get(ship, Points).left - offer.cost)
    if not action.setting:
        world.put(ship, Spent((*world.get(ship, Spent).slots, slot_of(offer))))
    action.carry_out(world, ship, offer)
