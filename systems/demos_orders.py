"""Reads a demonstration's orders, such as "Wolf: missiles ×6 > Assessor", and its dice."""

import re

from components.demo import Offered
from components.edits import Move, Remove
from components.motion import Burn, Coast, FlyTo, MatchWith, Motion
from components.orders import Aim, Bear, Delegate, Order, Stand, Steer
from systems.battle import Battle
from systems.demos_state import DemoError, entity_named, one_of
from systems.geometry import unit
from systems.orders import preferred


def faces_from(text: str) -> list[int]:
    """As in "10 9 3x4", where the 3 is thrown four times."""
    words = [re.fullmatch(r"(-?\d+)(?:x(\d+))?", word) for word in text.split()]
    if not words or not all(words):
        raise DemoError(f'dice are written as in "10 9 3x4", not {text!r}')
    return [int(word[1]) for word in words if word for _ in range(int(word[2] or 1))]


def parsed(text: str) -> tuple[str, str, str]:
    """The ship, what it is to do, and its target."""
    found = re.fullmatch(r"([^:]+): *([^>]+?) *(?:> *(.+))?", text)
    if found is None:
        raise DemoError(f'orders are written "Ship: action variant > Target", not {text!r}')
    return found[1], found[2], found[3] or ""


def offer_from(battle: Battle, text: str, variant: str = "") -> Offered:
    """The offer that an order names. `variant` overrules the one that it gives."""
    who, what, whom = parsed(text)
    ship = entity_named(battle.world, who)
    if ship not in battle.world.ships():
        raise DemoError(f"{who} is out of play")
    offers = battle.offers(ship)
    action, named_variant = _action(what, {offer.action: offer for offer in offers}, who)
    choices = [offer for offer in offers if offer.action == action]
    if whom:
        target = entity_named(battle.world, whom)
        choices = [offer for offer in choices if offer.target == target]
    by_variant = {offer.variant: offer for offer in choices}
    if wanted := variant or named_variant:
        one_of(wanted, by_variant, f"variant of {action}")
        choices = [offer for offer in choices if offer.variant == wanted]
    offer = preferred(choices, None)
    if offer is None:
        raise DemoError(f"{who} is not offered {action} against {whom}")
    return Offered(ship, offer, tuple(filter(None, by_variant)))


def command_from(battle: Battle, text: str) -> tuple[int, Order] | None:
    """An order that takes up no offer, which is marked with an @."""
    who, what, whom = parsed(text)
    if not what.startswith("@"):
        return None
    world = battle.world
    ship, target = entity_named(world, who), entity_named(world, whom) if whom else None
    verb, _, rest = what.partition(" ")
    if verb in ("@stand", "@stop"):
        return ship, Stand(ship, *_action(rest, dict(battle.book.actions), who), verb == "@stand")
    try:
        numbers = [float(word) for word in rest.split()]
    except ValueError:
        raise DemoError(f"{verb} takes only numbers, not {rest!r}") from None
    order: Order
    match verb, numbers:
        case "@target", []:
            order = Aim(ship, target)
        case "@crew", []:
            order = Delegate(ship)
        case "@coast", []:
            order = Steer(ship, Coast())
        case "@match", [] | [_, _] if target:
            order = Steer(ship, MatchWith(target, *numbers))
        case "@fly", [x, y]:
            order = Steer(ship, FlyTo(x, y))
        case "@thrust", [x, y, rounds]:
            until = world.tick + round(rounds * world.ticks_per_round)
            order = Steer(ship, Burn(*unit(x, y), until))
        case "@bear", [x, y]:
            order = Bear(ship, unit(x, y))
        case "@move", [x, y]:
            here = world.get(ship, Motion)
            order = Move(ship, (here.x + x, here.y + y))
        case "@remove", []:
            order = Remove(ship)
        case _:
            raise DemoError(f"{what!r} is not one of the @ orders in docs/teaching.md")
    return ship, order


def _action(what: str, known: dict[str, object], who: str) -> tuple[str, str]:
    """Split an action, whose name may hold spaces, from its variant."""
    fitting = [name for name in known if f"{what} ".startswith(f"{name} ")]
    action = max(fitting, key=len, default=what)
    one_of(action, known, f"action for {who} called")
    return action, what.removeprefix(action).strip()
