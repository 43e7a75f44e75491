"""The fittings that a crew works by order: Tractor Beam, Stealth Camo, Holo Projector and suits."""

from collections.abc import Iterable, Sequence

from components.dogfight import Berthed, Camouflaged, Decoy, Held, HitPoints, Officers, Pilot
from components.events import Removed, StatusChanged
from components.orders import Offer
from components.rolls import Amount, Contest
from components.ship import Ship
from systems.books.dogfight import worth
from systems.books.dogfight.control import steady
from systems.books.dogfight.craft import (
    band,
    fitted,
    is_adrift,
    is_helmless,
    is_out,
    quarry_of,
    vehicle,
)
from systems.books.dogfight.damage import leave
from systems.books.dogfight.dexterity import skill
from systems.books.dogfight.maneuvers import MANEUVER
from systems.books.dogfight.stealth import conceal, reveal
from systems.books.dogfight.tables import DOCKING, DOGFIGHT, TABLES
from systems.books.dogfight.tailing import lose_tail
from systems.books.dogfight.vacuum import cast_out
from systems.rulebook import Action
from systems.view import View
from systems.world import World


def has_tractor(view: View, ship: int) -> bool:
    return fitted(view, ship, "Tractor Beam") and not is_out(view, ship, "tractor")


def grip(view: View, target: int) -> Contest:
    """A target's save, seen from the beam's side: it holds unless the save meets the DC."""
    name = "dogfight.tractor"
    resistance = Amount(name, "d20", tuple(skill(view, target)))
    return Contest(name, Amount(name, str(TABLES.difficulty["tractor"])), resistance)


def tractor_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if not fitted(view, ship, "Tractor Beam"):
        return
    friends = [one for one in view.ships(view.side_of(ship)) if view.get(one, Pilot).tumbling]
    for target in (*targets, *friends):
        if target == ship or not view.has(target, Ship):
            continue
        refusal = _why_idle(view, ship) or ("" if has_tractor(view, ship) else "Knocked out")
        if not refusal and band(view, ship, target) > DOCKING:
            refusal = "Needs Docking range"
        elif not refusal and any(view.has(target, kind) for kind in (Held, Berthed)):
            refusal = "Already made fast"
        elif not refusal and view.has(ship, Held):
            refusal = "Held in a tractor beam"
        yield Offer(
            action="tractor",
            rule="dogfight.tractor",
            label="Tractor Beam",
            variant="Steady a friend" if target in friends else "Seize",
            target=target,
            rolls=() if is_adrift(view, target) else (grip(view, target),),
            note="Stop it tumbling." if target in friends else "Hold it until it saves.",
            refusal=refusal,
            worth=0.2 * worth.value(view, ship, target),
        )


def tractor(world: World, ship: int, offer: Offer) -> None:
    target = offer.target
    assert target is not None
    reveal(world, ship)
    if offer.rolls and not world.roll(offer.rolls[0], ship, target).success:
        world.emit(StatusChanged(offer.rule, "slipped", ship, target))
        return
    world.emit(StatusChanged(offer.rule, "held", ship, target))
    steady(world, target)
    if world.side_of(target) != world.side_of(ship):
        lose_tail(world, target)
        if quarry_of(world, ship) == target:
            lose_tail(world, ship)
        world.change(target, Pilot, ready=False)
        world.put(target, Held(ship))


def struggle(world: World, ship: int) -> None:
    """As its turn opens, a held craft saves again, if anyone is flying it."""
    held = world.find(ship, Held)
    if held is None:
        return
    if not has_tractor(world, held.by) or not (
        is_helmless(world, ship) or world.roll(grip(world, ship), held.by, ship).success
    ):
        world.drop(ship, Held)
        world.emit(StatusChanged("dogfight.tractor", "slipped", held.by, ship))


def disguise_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    """Switching on Stealth Camo or a decoy takes the turn's manoeuvre."""
    clear = all(band(view, ship, enemy) > DOGFIGHT for enemy in view.enemies(ship))
    for upgrade, name, state, note in (
        ("Stealth Camo", "camo", Camouflaged, "Fade from sight and Lock On until you attack."),
        ("Holo Projector", "decoy", Decoy, "A double may draw the next attack."),
    ):
        if fitted(view, ship, upgrade):
            yield Offer(
                action="disguise",
                rule=f"dogfight.{name}",
                label="Disguise",
                variant=upgrade,
                slot=MANEUVER,
                note=note,
                refusal=_why_idle(view, ship) or ("Already on" if view.has(ship, state) else ""),
                worth=3.0 if clear or name == "decoy" else 0.0,
            )


def disguise(world: World, ship: int, offer: Offer) -> None:
    world.emit(StatusChanged(offer.rule, "on", ship))
    world.put(ship, Decoy() if offer.rule == "dogfight.decoy" else Camouflaged())
    conceal(world, ship)


def abandon_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    """Offered only once a craft is crippled: without a helm, and down to half its hit points."""
    crippled = is_helmless(view, ship) and view.get(ship, HitPoints).halved
    if not (crippled and view.get(ship, Officers).aboard):
        return
    refusal = "Already suiting up" if view.get(ship, Pilot).abandoning else ""
    exits = ("airlock", "pods") if vehicle(view, ship).size else ("airlock",)
    if all(is_out(view, ship, way) for way in exits):
        refusal = "No way out"
    yield Offer(
        action="abandon",
        rule="dogfight.eva",
        label="Abandon ship",
        slot=MANEUVER,
        note="A turn in the chamber, then the officers leave in suits.",
        refusal=refusal,
        warning="Gives up the craft",
    )


def suit_up(world: World, ship: int, offer: Offer) -> None:
    world.change(ship, Pilot, abandoning=True)
    world.emit(StatusChanged(offer.rule, "cycling", ship))


def abandon(world: World, ship: int) -> None:
    for officer in world.get(ship, Officers).aboard:
        cast_out(world, ship, officer, suited=True)
    world.put(ship, Officers(()))
    leave(world, "abandoned", Removed("dogfight.eva", "abandoned", ship), hulk=True)


def _why_idle(view: View, ship: int) -> str:
    if view.get(ship, Pilot).surprised:
        return "Surprised"
    return "Nobody at the helm" if is_helmless(view, ship) else ""


TRACTOR = Action(tractor_offers, tractor, "tractor", at_once=False)
DISGUISE = Action(disguise_offers, disguise, "cloak", at_once=False)
ABANDON = Action(abandon_offers, suit_up, "rescue", at_once=False)
