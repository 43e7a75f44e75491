"""Lasers, ion charges, proton missiles, a mine's charge and a monster's jaws and breath."""

from collections.abc import Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from components.events import Removed, StatusChanged
from components.gate import Armament, Battery, Hull
from components.orders import Offer
from components.rolls import Check, Modifier
from components.ship import Ship
from systems.books.gate import worth
from systems.books.gate.attack import attack_refusal, strike_of
from systems.books.gate.condition import band_between, battery_of, is_hulk, manned
from systems.books.gate.destruction import leave
from systems.books.gate.firing import fire, ionise
from systems.books.gate.tables import SHORT, TABLES
from systems.orders import candidates, preferred
from systems.rulebook import Action
from systems.view import View
from systems.world import World

MISSILES = TABLES.missiles
AUTOMATED = "automated"
FINISH = "finish off"
"""Fire on a hulk is a variant of its own, so that an order given earlier lapses instead."""

BREATH_RETURNS = Check("gate.breath-recharge", "d6", (), TABLES.hazards.breath_recharge)

_NOTES = {
    AUTOMATED: "No gunners: only Targeting to hit, and no damage bonus.",
    "ion-charge": "Each hit costs the target a movement class this round.",
    "proton-missile": "Reaches Extreme range. A standing shield halves it.",
    "self-destruct": "A hit destroys the mine; a miss can be tried again.",
    "bite": "Ignores the range band's modifier.",
    "breath": "Returns on a 5 or 6 each round.",
}
_LASER_NOTE = "Guns left over when the target falls turn on the next."


def recharge_breath(world: World, ship: int) -> None:
    if world.get(ship, Armament).winded and world.roll(BREATH_RETURNS, ship).success:
        world.change(ship, Armament, winded=False)
        world.emit(StatusChanged("gate.breath-recharge", "returned", ship))


def _battery(view: View, ship: int, action: str) -> Battery | None:
    if action == AUTOMATED:
        return next((one for one in manned(view, ship) if one.control == AUTOMATED), None)
    return battery_of(view, ship, action)


def _offers(action: str, view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    battery = _battery(view, ship, action)
    if battery is None:
        return
    # A bomber's heavier missiles fly only in volleys.
    splits = action == "proton-missile" and battery.dice == TABLES.weapons[action].dice
    for target in targets:
        if view.has(target, Ship):
            yield _offer(view, ship, target, action, battery)
            if splits and not is_hulk(view, target) and band_between(view, ship, target) == SHORT:
                for loose in range(1, MISSILES.volley):
                    yield _offer(view, ship, target, action, battery, loose)


def _offer(
    view: View, ship: int, target: int, action: str, battery: Battery, loose: int = 0
) -> Offer:
    armament, refusal = view.get(ship, Armament), attack_refusal(view, ship, target, battery)
    weapon = TABLES.weapons[battery.weapon]
    name = "Auto" if action == AUTOMATED else weapon.button or weapon.name
    label = f"{name} ×{battery.mounts}" if battery.mounts > 1 else name
    note, penalties = _NOTES.get(action, _LASER_NOTE), []
    if action == "proton-missile":
        launches = min(battery.mounts, armament.missiles // (loose or MISSILES.volley))
        refusal = refusal or ("" if launches else "Too few missiles")
        battery = replace(battery, mounts=launches)
    if loose:
        battery = replace(battery, dice=MISSILES.loose_dice + loose)
        note = f"Spends {loose} from each launcher instead of {MISSILES.volley}."
        penalties = [Modifier("gate.loose-missiles", kind="disadvantage")]
    if action == "breath" and armament.winded:
        refusal = refusal or "Out of breath"
    strike = strike_of(view, ship, target, replace(battery, mounts=battery.mounts or 1), *penalties)
    assert strike.check
    warning, gain = ("", 0.0) if refusal else worth.of_fire(view, ship, target, battery, strike)
    return Offer(
        action=action,
        rule="gate.loose-missiles" if loose else f"gate.{battery.weapon}",
        label=label,
        variant=f"{loose} loose" if loose else FINISH if is_hulk(view, target) else "",
        target=target,
        rolls=(strike.check,),
        strike=strike,
        note=note,
        refusal=refusal,
        warning=warning,
        worth=gain,
    )


def _carry_out(world: World, ship: int, offer: Offer) -> None:
    """Mounts that the target's fall leaves unfired turn on the best target left."""
    battery, action = _battery(world, ship, offer.action), offer.action
    assert battery and offer.target
    fallen = not world.get(offer.target, Hull).points and offer.variant != FINISH
    aimed = _next_target(world, ship, action, battery) if fallen else offer
    while aimed:
        assert aimed.target and aimed.strike
        fired, hits = fire(world, ship, aimed.target, f"gate.{battery.weapon}", aimed.strike)
        if action == "ion-charge" and hits:
            ionise(world, aimed.target, hits)
        elif action == "proton-missile":
            each = int(aimed.variant[0]) if aimed.rule == "gate.loose-missiles" else MISSILES.volley
            world.change(ship, Armament, missiles=world.get(ship, Armament).missiles - fired * each)
        elif action == "breath":
            world.change(ship, Armament, winded=True)
        elif action == "self-destruct" and hits:
            leave(world, "destroyed", Removed("gate.self-destruct", "spent", ship))
        battery = replace(battery, mounts=aimed.strike.shots - fired)
        aimed = _next_target(world, ship, action, battery) if battery.mounts else None


def _next_target(world: World, ship: int, action: str, battery: Battery) -> Offer | None:
    view = world.view(world.side_of(ship))
    offers = [
        _offer(view, ship, target, action, battery)
        for target in candidates(view, ship)
        if view.has(target, Ship) and view.get(target, Hull).points
    ]
    return preferred([offer for offer in offers if not (offer.refusal or offer.warning)], None)


def _action(name: str) -> Action:
    icon = "laser" if name == AUTOMATED else TABLES.weapons[name].icon
    return Action(partial(_offers, name), _carry_out, icon, at_once=False)


# Missiles come after the guns, which may first bring down the shield that would halve them.
ACTIONS = {
    name: _action(name)
    for name in (
        "heavy-laser",
        AUTOMATED,
        "medium-laser",
        "light-laser",
        "ion-charge",
        "proton-missile",
        "breath",
        "bite",
        "self-destruct",
    )
}
