"""Checks a side's order against what that side knows, and records it on the ship."""

from math import isfinite

from components.motion import Burn, Course, FlyTo, Helm, MatchWith, Motion
from components.orders import Act, Aim, Bear, Cancel, Delegate, Orders, Stand, Steer, Waiting
from systems.geometry import length
from systems.orders import can_target, offer_for, slot_of
from systems.rulebook import Rulebook
from systems.view import View
from systems.world import World

ShipOrder = Act | Cancel | Stand | Aim | Steer | Bear | Delegate


def accept(world: World, book: Rulebook, side: str, order: ShipOrder) -> str:
    """Record an order and return nothing, or change nothing and return why not."""
    view, ship = world.view(side), order.ship
    orders = view.find(ship, Orders)
    if orders is None:
        return "That ship is not yours to command"
    match order:
        case Act():
            offer = offer_for(view, order, book.actions, orders.waiting)
            if offer is None or offer.refusal:
                return offer.refusal if offer else "That is not on offer"
            slot = slot_of(offer)
            others = [one for one in orders.waiting if one.slot != slot]
            world.change(ship, Orders, waiting=(*others, Waiting(order, slot, offer.cost)))
        case Cancel(action=action):
            kept = tuple(one for one in orders.waiting if one.act.action != action)
            world.change(ship, Orders, waiting=kept)
        case Stand(action=action, variant=variant, on=on):
            if action not in book.actions or book.actions[action].setting:
                return "That cannot be a standing order"
            standing = [entry for entry in orders.standing if entry[0] != action]
            world.change(ship, Orders, standing=(*standing, *[(action, variant)] * on))
        case Aim(target=target):
            if target is not None and not can_target(view, ship, target):
                return "That is not a target"
            world.change(ship, Orders, target=target)
        case Steer(course=course):
            if not book.free_flight:
                return "Piloting rolls choose the range in this book"
            if not _is_flyable(view, ship, course):
                return "That course cannot be flown"
            world.put(ship, Helm(course))
        case Bear(bearing=bearing):
            if bearing is not None and not _is_unit(*bearing):
                return "That is not a direction"
            world.change(ship, Orders, bearing=bearing)
        case Delegate(on=on):
            world.change(ship, Orders, delegated=on)
    return ""


def _is_unit(x: float, y: float) -> bool:
    return abs(length(x, y) - 1) < 1e-6


def _is_flyable(view: View, ship: int, course: Course) -> bool:
    if isinstance(course, Burn):
        return _is_unit(course.x, course.y)
    if isinstance(course, MatchWith) and (
        course.target == ship or not view.has(course.target, Motion)
    ):
        return False
    return not isinstance(course, FlyTo | MatchWith) or isfinite(length(course.x, course.y))
