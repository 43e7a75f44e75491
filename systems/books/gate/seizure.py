"""Taking hold of a ship: the tractor beam and the ion grappler."""

from collections.abc import Iterable, Sequence

from components.events import StatusChanged, Struck
from components.gate import Gripped, Hull, ShutDown, Spooling, Vessel
from components.orders import Offer
from components.rolls import Amount, Contest
from components.ship import Ship
from systems.books import pursuit
from systems.books.gate import worth
from systems.books.gate.attack import attack_check, attack_refusal, strike_of
from systems.books.gate.cloak import note_attack, reveal
from systems.books.gate.condition import (
    band_between,
    battery_of,
    bridge_fault,
    shield_strength,
    skill,
)
from systems.books.gate.firing import fire
from systems.books.gate.tables import ADJACENT, BANDS, TABLES
from systems.rulebook import Action
from systems.view import View
from systems.world import World

RULES = TABLES.seizure
SHUTDOWN = Amount("gate.shutdown", RULES.shutdown)


def failed_save(view: View, rule: str, target: int, officer: str) -> Contest:
    """The target's save as the attacker sees it: the DC wins by being higher than the roll."""
    save = Amount(rule, "d20", skill(view, target, officer))
    return Contest(rule, Amount(rule, str(RULES.save)), save)


def keep_grip(world: World, ship: int) -> None:
    """On the holder's turn, each ship in its beams saves again."""
    for held in _held_by(world, ship):
        save = failed_save(world, "gate.tractor-save", held, "gate.pilot")
        if bridge_fault(world, ship) or not world.roll(save, ship, held).success:
            world.drop(held, Gripped)
            world.emit(StatusChanged("gate.tractor-beam", "freed", held))


def haul(world: World, demands: dict[int, pursuit.Demand]) -> None:
    """A beam closes one band a round. It is the ship with fewer maximum hit points that moves."""
    for held, grip in world.each(Gripped):
        heavier = world.get(held, Hull).maximum > world.get(grip.by, Hull).maximum
        mover, mark = (grip.by, held) if heavier else (held, grip.by)
        band = max(ADJACENT, band_between(world, held, grip.by) - 1)
        pursuit.impose(demands, mover, pursuit.Demand(mark, pursuit.middle(BANDS, band)))


def restart_systems(world: World) -> None:
    for ship, pulse in world.each(ShutDown):
        if pulse.rounds > 1:
            world.change(ship, ShutDown, rounds=pulse.rounds - 1)
        else:
            world.drop(ship, ShutDown)
            world.emit(StatusChanged("gate.shutdown", "ended", ship))


def _held_by(view: View, ship: int) -> list[int]:
    return [held for held, grip in view.each(Gripped) if grip.by == ship]


def _tractor_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    beams = battery_of(view, ship, "tractor-beam")
    if beams is None:
        return
    busy = "Every beam is in use" if len(_held_by(view, ship)) >= beams.mounts else ""
    for target in targets:
        if view.has(target, Ship):
            taken = "Already held" if view.has(target, Gripped) else ""
            warning, gain = worth.of_gripping(view, ship, target)
            yield Offer(
                action="tractor-beam",
                rule="gate.tractor-beam",
                label="Tractor beam",
                target=target,
                rolls=(
                    attack_check(view, ship, target, beams),
                    failed_save(view, "gate.tractor-save", target, "gate.pilot"),
                ),
                note="Hauls it a band closer each round; your shots at it have advantage.",
                refusal=taken or busy or attack_refusal(view, ship, target, beams),
                warning=warning,
                worth=gain,
            )


def _grip(world: World, ship: int, offer: Offer) -> None:
    target, (attack, save) = offer.target, offer.rolls
    assert target
    reveal(world, ship)
    hit = bool(world.roll(attack, ship, target).success)
    held = hit and world.roll(save, ship, target).success
    cue = "held" if held else "slipped" if hit else "miss"
    world.emit(Struck("gate.tractor-beam", cue, ship, target, hit=hit))
    if held:
        world.put(target, Gripped(ship))
    note_attack(world, target, hit=hit)


def _grappler_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    grappler = battery_of(view, ship, "ion-grappler")
    for target in targets if grappler else ():
        if not (grappler and view.has(target, Ship)):
            continue
        strike = strike_of(view, ship, target, grappler)
        assert strike.check
        refusal = attack_refusal(view, ship, target, grappler)
        if view.get(target, Vessel).nature == "monster":
            refusal = "It has no systems to short"
        warning, gain = worth.of_grappling(view, ship, target)
        yield Offer(
            action="ion-grappler",
            rule="gate.ion-grappler",
            label="Ion grappler",
            target=target,
            rolls=(strike.check, failed_save(view, "gate.grappler-save", target, "gate.commander")),
            strike=strike if grappler.mounts else None,
            note=f"Shuts down its engines and weapons for {RULES.shutdown} rounds.",
            refusal=refusal or ("Its shield is up" if shield_strength(view, target) else ""),
            warning=warning,
            worth=gain,
        )


def _grapple(world: World, ship: int, offer: Offer) -> None:
    target = offer.target
    assert target and offer.strike
    if not fire(world, ship, target, "gate.ion-grappler", offer.strike).hits:
        return
    if world.roll(offer.rolls[1], ship, target).success:
        rounds = world.roll(SHUTDOWN, ship, target).total
        earlier = world.find(target, ShutDown)
        world.put(target, ShutDown(rounds, earlier.since if earlier else world.tick, ship))
        world.drop(target, Spooling)
        world.emit(StatusChanged("gate.shutdown", "began", target, value=rounds))
    else:
        world.emit(StatusChanged("gate.ion-grappler", "resisted", ship, target))


TRACTOR = Action(_tractor_offers, _grip, TABLES.weapons["tractor-beam"].icon, at_once=False)
GRAPPLER = Action(_grappler_offers, _grapple, TABLES.weapons["ion-grappler"].icon, at_once=False)
