"""Ramming, which shields do nothing to stop and which very often ends both ships."""

from collections.abc import Iterable, Sequence

from components.events import GaugeChanged, Struck
from components.gate import Crew, Hull, Mission, Stricken
from components.orders import Offer
from components.rolls import Amount, Modifier, Strike
from components.ship import Ship
from systems.books.gate import worth
from systems.books.gate.attack import against_armor
from systems.books.gate.cloak import note_attack, reveal
from systems.books.gate.condition import band_between, engine_fault, is_starfighter, skill
from systems.books.gate.destruction import harm
from systems.books.gate.tables import POINT_BLANK, TABLES
from systems.rulebook import Action
from systems.view import View
from systems.world import World

RULES = TABLES.ram


def ram_strike(view: View, ship: int, target: int) -> Strike:
    """Three times the rammer's hit points, as they stood before any tied ship's fire."""
    modifiers = list(skill(view, ship, "gate.pilot"))
    if not is_starfighter(view, ship):
        modifiers.append(Modifier("gate.unwieldy", kind="disadvantage"))
    stricken = view.find(ship, Stricken)
    points = str(stricken.points_before if stricken else view.get(ship, Hull).points)
    return Strike(
        against_armor(view, "gate.ram", target, modifiers),
        Amount("gate.damage", points, times=RULES.times),
        Amount("gate.damage", points, times=RULES.critical_times),
    )


def ram_cost(view: View, target: int) -> int:
    return RULES.cost_times * view.get(target, Hull).maximum


def _refusal(view: View, ship: int, target: int, *, fatal: bool) -> str:
    if band_between(view, ship, target) > POINT_BLANK:
        return "Needs Point Blank range"
    if not view.get(target, Hull).points:
        return "Already a hulk"
    return "Its orders are to get away" if fatal and view.get(ship, Mission).exits else ""


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    for target in targets if view.get(ship, Crew).minimum else ():
        if not view.has(target, Ship):
            continue
        strike, cost = ram_strike(view, ship, target), ram_cost(view, target)
        assert strike.check
        fatal = cost >= view.get(ship, Hull).points
        refusal = engine_fault(view, ship) or _refusal(view, ship, target, fatal=fatal)
        yield Offer(
            action="ram",
            rule="gate.ram",
            label="Ram",
            target=target,
            rolls=(strike.check,),
            strike=strike,
            note=f"Ignores shields. A hit costs you {cost} hit points.",
            refusal=refusal,
            warning="You would not survive" if fatal else "",
            worth=0.0 if refusal else worth.of_ramming(view, ship, target, strike, cost),
        )


def _carry_out(world: World, ship: int, offer: Offer) -> None:
    target, strike = offer.target, offer.strike
    assert target and strike and strike.check and strike.critical
    reveal(world, ship)
    outcome = world.roll(strike.check, ship, target)
    if outcome.success:
        damage = world.dice.roll(strike.critical if outcome.critical else strike.damage).total
        cost = ram_cost(world, target)
        world.emit(Struck("gate.ram", "hit", ship, target, damage))
        world.emit(GaugeChanged("gate.ram", "cost", ship, value=-cost))
        harm(world, target, damage, ship)
        harm(world, ship, cost, target)
    else:
        world.emit(Struck("gate.ram", "miss", ship, target, hit=False))
    note_attack(world, target, hit=bool(outcome.success))


ACTION = Action(_offers, _carry_out, "ram", at_once=False)
