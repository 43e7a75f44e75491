"""The planetary laser: ten rounds to charge, and the end of whatever a full blast strikes."""

from collections.abc import Iterable, Sequence

from components.events import Removed, StatusChanged, Struck
from components.gate import Armament, Hull
from components.orders import Offer
from components.rolls import Amount, Modifier, Strike
from components.ship import Ship
from systems.books.gate import worth
from systems.books.gate.attack import attack_refusal, strike_of
from systems.books.gate.cloak import note_attack, reveal
from systems.books.gate.condition import battery_of, bridge_fault
from systems.books.gate.destruction import shatter
from systems.books.gate.firing import fire
from systems.books.gate.tables import TABLES
from systems.rulebook import Action
from systems.view import View
from systems.world import World

RULES = TABLES.planetary
RULE = "gate.planetary-laser"
FULL, LOW = "full blast", "low power"


def charge_planetary_lasers(world: World) -> None:
    for ship in world.ships():
        charge = world.get(ship, Armament).charge + 1
        armed = battery_of(world, ship, "planetary-laser") and not bridge_fault(world, ship)
        if armed and charge <= RULES.charge:
            world.change(ship, Armament, charge=charge)
            if charge == RULES.charge:
                world.emit(StatusChanged(RULE, "charged", ship))


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    battery = battery_of(view, ship, "planetary-laser")
    if battery is None:
        return
    wait = RULES.charge - view.get(ship, Armament).charge
    for target in targets:
        hull = view.find(target, Hull)
        penalty = [Modifier("gate.small-target", RULES.penalty)] if hull else []
        low = strike_of(view, ship, target, battery, *penalty)
        assert low.check
        refusal = bridge_fault(view, ship) or (f"Charging: {wait} more" if wait else "")
        refusal = refusal or attack_refusal(view, ship, target, battery)
        settings = (
            {FULL: Strike(low.check, Amount(RULE, str(hull.points))), LOW: low} if hull else {}
        )
        for variant, strike in settings.items() or [(FULL, None)]:
            warning, gain = "", 1.0
            if strike and not refusal:
                warning, gain = worth.of_fire(view, ship, target, battery, strike)
            yield Offer(
                action="planetary-laser",
                rule=RULE,
                label="Planetary laser",
                variant=variant,
                target=target,
                rolls=(low.check,),
                strike=strike,
                note="A hit destroys the target outright." if variant == FULL else "Deals 50d6.",
                refusal=refusal,
                warning=warning,
                worth=gain,
            )


def _carry_out(world: World, ship: int, offer: Offer) -> None:
    target = offer.target
    assert target
    world.change(ship, Armament, charge=0)
    if offer.variant == LOW:
        assert offer.strike
        fire(world, ship, target, RULE, offer.strike)
        return
    reveal(world, ship)
    hit = bool(world.roll(offer.rolls[0], ship, target).success)
    hull = world.find(target, Hull)
    points = hull.points if hull and hit else 0
    world.emit(Struck(RULE, "annihilated" if hit else "miss", ship, target, points, hit=hit))
    note_attack(world, target, hit=hit)
    if hit and world.has(target, Ship):
        shatter(world, target)
    elif hit:
        world.retire("destroyed", Removed("gate.destruction", "shattered", target))


ACTION = Action(_offers, _carry_out, TABLES.weapons["planetary-laser"].icon, at_once=False)
