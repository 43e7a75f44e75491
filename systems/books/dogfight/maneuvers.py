"""The three pursuits, the five defences and Ready. A turn has one manoeuvre."""

from collections.abc import Iterable, Sequence

from components.dogfight import Berthed, Doctrine, Edge, Held, Pilot, Tail
from components.events import StatusChanged
from components.orders import Offer
from components.rolls import Check, Contest
from components.ship import Ship
from systems.books.dogfight import worth
from systems.books.dogfight.attack import why_no_lock
from systems.books.dogfight.control import attempt, can_fall, keep_control
from systems.books.dogfight.craft import (
    band,
    in_gravity,
    is_leaving,
    pursuers,
    quarry_of,
    terrain_near,
    vehicle,
    why_not_flying,
)
from systems.books.dogfight.dexterity import maneuver_roll
from systems.books.dogfight.paths import flourish
from systems.books.dogfight.stealth import conceal
from systems.books.dogfight.tables import DOGFIGHT
from systems.books.dogfight.tailing import lose_tail, outmaneuver, take_tail
from systems.data import rule
from systems.rulebook import Action
from systems.view import View
from systems.world import World

MANEUVER = "maneuver"
"""The slot that all manoeuvres share."""

PURSUITS = {
    "lag": "Get on its tail, or stay there.",
    "lead": "Guns have advantage this turn; failure loses the tail.",
    "pure": "Lock On for a missile or a ram; failure loses the tail.",
}
DEFENCES = {
    "spiral": "Dive: the attacker gives up or risks losing control.",
    "low-flight": "Vanish among the terrain and come out behind.",
    "scissors": "Swap places; you may ram, but not fire fixed weapons.",
    "j-turn": "Break the tail and fire straight back.",
    "evasive": "Its next pursuit has disadvantage.",
}
RISKY = ("spiral", "low-flight")


def pursuit_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if vehicle(view, ship).section == "land":
        return
    quarry = quarry_of(view, ship)
    for target in dict.fromkeys([*targets, *([] if quarry is None else [quarry])]):
        if not view.has(target, Ship):
            continue
        barred = why_not_flying(view, ship) or _why_no_tail(view, ship, target)
        leaving = is_leaving(view, ship)
        gains = {} if barred or leaving else worth.of_pursuits(view, ship, target)
        for name, note in PURSUITS.items():
            roll = maneuver_roll(view, ship, name, target, pursuing=True)
            premature = name != "lag" and target != quarry
            yield Offer(
                action="pursue",
                rule=roll.rule,
                label="Pursue",
                variant=rule(roll.rule).title,
                target=target,
                slot=MANEUVER,
                rolls=(roll,),
                note=note,
                refusal=barred or ("Needs a tail from Lag Pursuit" if premature else ""),
                warning="Your helm orders would give the tail up" if leaving else "",
                worth=worth.of_attempt(roll, gains.get(name, 0.0)),
            )


def pursue(world: World, ship: int, offer: Offer) -> None:
    name, target = _name(offer), offer.target
    assert target is not None
    readied = world.get(target, Pilot).ready
    margin = _contend(world, ship, offer)
    world.change(ship, Pilot, evaded=False)
    flourish(world, ship, name, target)
    if margin is None:
        take_tail(world, ship, target, name)
        world.change(ship, Edge, maneuver=name, target=target)
        blind = name == "pure" and why_no_lock(world, ship, target)
        world.emit(StatusChanged(offer.rule, "blind" if blind else "won", ship, target))
        return
    lose_tail(world, ship)
    if readied and margin < 0 and vehicle(world, target).section != "land":
        outmaneuver(world, target, ship)


def defence_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    attackers = pursuers(view, ship)
    for attacker in attackers or [one for one in targets if view.has(one, Ship)][:1]:
        barred = why_not_flying(view, ship) or ("" if attackers else "Nobody is on your tail")
        gains = {} if barred else worth.of_defences(view, ship, attacker)
        for name, note in DEFENCES.items():
            roll = maneuver_roll(view, ship, name, attacker)
            risk = (4.0 if can_fall(view, ship) else 2.0) if name in RISKY else 0.0
            yield Offer(
                action="defend",
                rule=roll.rule,
                label="Defend",
                variant=rule(roll.rule).title,
                target=attacker,
                slot=MANEUVER,
                rolls=(roll,),
                note=note,
                refusal=barred or _why_not_defence(view, ship, name),
                worth=worth.of_attempt(roll, gains.get(name, 0.0), risk),
            )


def defend(world: World, ship: int, offer: Offer) -> None:
    name, attacker = _name(offer), offer.target
    assert attacker is not None
    failed = _contend(world, ship, offer) is not None
    flourish(world, ship, name)
    if failed:
        if name in RISKY:
            keep_control(world, ship)
        return
    world.change(ship, Edge, maneuver=name, target=attacker)
    world.emit(StatusChanged(offer.rule, "won", ship))
    if name == "evasive":
        world.change(attacker, Pilot, evaded=True)
    elif name == "j-turn":
        lose_tail(world, attacker)
    elif name == "spiral":
        _follow_dive(world, attacker, ship)
    else:
        outmaneuver(world, ship, attacker)
    if name == "low-flight":
        world.change(ship, Pilot, low=True)
        conceal(world, ship)


def ready_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    barred = why_not_flying(view, ship)
    gains = [
        0.5 * worth.of_defences(view, ship, attacker)["ready"]
        for attacker in ([] if barred else pursuers(view, ship))
    ]
    threatened = any(band(view, ship, target) <= DOGFIGHT for target in targets)
    yield Offer(
        action="ready",
        rule="dogfight.ready",
        label="Ready",
        slot=MANEUVER,
        note="Keep any tail, and contest the next manoeuvre made against you.",
        refusal=barred,
        worth=max(gains, default=0.01 * threatened),
    )


def make_ready(world: World, ship: int, offer: Offer) -> None:
    world.change(ship, Pilot, ready=True)
    world.change(ship, Edge, maneuver="ready")
    world.emit(StatusChanged(offer.rule, "set", ship))


def dive_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if not in_gravity(view, ship):
        return
    follows = view.get(ship, Doctrine).follows_dives
    for variant, note, choice in (
        ("Follow", "Stay behind a spiralling quarry, at the risk of losing control.", True),
        ("Let go", "Give up the tail when a quarry spirals.", False),
    ):
        yield Offer(
            action="dives",
            rule="dogfight.spiral",
            label="Dives",
            variant=variant,
            note=note,
            active=follows == choice,
            worth=float(choice),
        )


def set_dives(world: World, ship: int, offer: Offer) -> None:
    world.change(ship, Doctrine, follows_dives=offer.variant == "Follow")


def _name(offer: Offer) -> str:
    return offer.rule.partition(".")[2]


def _contend(world: World, ship: int, offer: Offer) -> int | None:
    """Throw the offer's roll, using up any Ready. Gives the margin of a failure, or None."""
    roll = offer.rolls[0]
    assert isinstance(roll, Check | Contest) and offer.target is not None
    outcome = attempt(world, ship, roll, offer.target)
    world.change(offer.target, Pilot, ready=False)
    return None if outcome.success else outcome.margin


def _follow_dive(world: World, attacker: int, defender: int) -> None:
    if not world.get(attacker, Doctrine).follows_dives:
        lose_tail(world, attacker)
    elif keep_control(world, attacker):
        flourish(world, attacker, "spiral")
    else:
        outmaneuver(world, defender, attacker)


def _why_no_tail(view: View, ship: int, target: int) -> str:
    tail = view.find(ship, Tail)
    if tail and tail.quarry == target:
        return ""
    if pursuers(view, ship):
        return "Shake off your own tail first"
    if view.find(target, Berthed) == Berthed(ship) or view.find(target, Held) == Held(ship):
        return "It is made fast to you"
    return "Needs Dogfight range" if band(view, ship, target) > DOGFIGHT else ""


def _why_not_defence(view: View, ship: int, name: str) -> str:
    craft = vehicle(view, ship)
    if craft.section == "land" and name != "evasive":
        return "Not on wheels"
    if name == "spiral" and not in_gravity(view, ship):
        return "Needs gravity"
    if name == "low-flight" and not terrain_near(view, ship):
        return "Needs terrain nearby"
    if name == "j-turn" and craft.maneuverability != "high":
        return "Needs high maneuverability"
    return ""


PURSUE = Action(pursuit_offers, pursue, "tail", at_once=False)
DEFEND = Action(defence_offers, defend, "evade", at_once=False)
READY = Action(ready_offers, make_ready, "ready", at_once=False)
DIVES = Action(dive_offers, set_dives, "spiral", setting=True)
