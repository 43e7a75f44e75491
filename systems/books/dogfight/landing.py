"""Landing, Takeoff, Docking and rescue. Each takes the turn's manoeuvre."""

from collections.abc import Iterable, Sequence

from components.dogfight import Berthed, Castaway, Doctrine, Held, Pilot, Raid, Terrain
from components.events import Removed, StatusChanged
from components.orders import Offer
from components.pursuit import Intent
from components.rolls import Check, Modifier
from components.ship import People, Ship
from systems.books.dogfight import worth
from systems.books.dogfight.berths import ERRAND, berths, of_berth, shelters
from systems.books.dogfight.boarding import board, boarders, why_not_board
from systems.books.dogfight.control import attempt, can_fall, crash, regain_control, set_down
from systems.books.dogfight.craft import (
    attractor,
    band,
    errand_of,
    fitted,
    has_working,
    in_gravity,
    is_helmless,
    is_out,
    name_of,
    why_not_flying,
)
from systems.books.dogfight.damage import leave
from systems.books.dogfight.dexterity import maneuver_check, save
from systems.books.dogfight.maneuvers import MANEUVER
from systems.books.dogfight.stealth import reveal
from systems.books.dogfight.tables import DOCKING, PRINTED
from systems.books.dogfight.vacuum import DEATH_SAVE, die, is_dying
from systems.rulebook import Action
from systems.view import View
from systems.world import World


def berth_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if view.has(ship, Berthed):
        yield _takeoff_offer(view, ship)
        return
    for place in berths(view, ship):
        yield _arrival_offer(view, ship, place)
    if in_gravity(view, ship):
        yield _emergency_offer(view, ship)


def carry_out(world: World, ship: int, offer: Offer) -> None:
    place = offer.target
    if offer.rule == "dogfight.emergency-landing":
        _come_down(world, ship, offer)
    elif offer.rule == "dogfight.rescue":
        assert place is not None
        _rescue(world, ship, place, offer)
    elif offer.rolls and not _flown(world, ship, offer):
        world.emit(StatusChanged(offer.rule, "failed", ship))
    elif place is None:
        world.drop(ship, Berthed, Raid)
        world.emit(StatusChanged(offer.rule, "away", ship))
    elif shelters(world, ship, place):
        fate = "landed" if world.has(place, Terrain) else "docked"
        leave(world, fate, Removed(offer.rule, "safe", ship, detail=name_of(world, place)))
    elif world.has(place, Terrain):
        set_down(world, ship, place)
        world.emit(StatusChanged(offer.rule, "down", ship))
    else:
        _dock(world, ship, place)


def _flown(world: World, ship: int, offer: Offer) -> bool:
    check = offer.rolls[-1]
    assert isinstance(check, Check)
    return bool(attempt(world, ship, check, offer.target).success)


def _dock(world: World, ship: int, host: int) -> None:
    """Docking with an enemy boards it, or takes its wreck. A friend's wreck gives up its crew."""
    friendly = world.side_of(host) == world.side_of(ship)
    reveal(world, ship)
    world.emit(StatusChanged("dogfight.docking", "docked", ship, host))
    if world.has(host, Ship):
        (set_down if friendly else board)(world, ship, host)
    elif friendly:
        survivors = world.get(host, People).count
        world.put(host, People(0))
        world.put(ship, People(world.get(ship, People).count + survivors))
        world.emit(StatusChanged("dogfight.rescue", "survivors", ship, host, survivors))
    else:
        leave(world, "captured", Removed("dogfight.boarding", "captured", host), hulk=True)


def _rescue(world: World, ship: int, person: int, offer: Offer) -> None:
    """Take someone in. A craft that was sent for them goes on to its next errand, or holds."""
    if offer.rolls and not world.roll(offer.rolls[0], person).success:
        die(world, person)
        return
    world.put(ship, People(world.get(ship, People).count + 1))
    world.emit(StatusChanged(offer.rule, "recovered", ship, person))
    world.retire("rescued", Removed(offer.rule, "safe", person))
    if errand_of(world, ship) == person:
        view = world.view(world.side_of(ship))
        onward = [place for place in berths(view, ship) if of_berth(view, ship, place) >= ERRAND]
        errand = onward[0] if onward else None
        world.change(ship, Doctrine, errand=errand)
        world.put(ship, Intent(errand, "close" if onward else "hold"))


def _come_down(world: World, ship: int, offer: Offer) -> None:
    if len(offer.rolls) > 1 and not regain_control(world, ship):
        return
    if _flown(world, ship, offer):
        set_down(world, ship, attractor(world, ship))
        world.emit(StatusChanged(offer.rule, "down", ship))
    else:
        crash(world, ship)


def _landing_check(view: View, ship: int, name: str) -> Check:
    aided = fitted(view, ship, "Thrusters")
    extra = [Modifier("dogfight.thrusters", PRINTED.thrusters)] if aided else []
    return maneuver_check(view, ship, name, None, *extra)


def _arrival_offer(view: View, ship: int, place: int) -> Offer:
    refusal = why_not_flying(view, ship)
    if not refusal and band(view, ship, place) > DOCKING:
        refusal = "Close to Docking range first"
    gain = of_berth(view, ship, place)
    rolls: tuple[Check, ...]
    if person := view.find(place, Castaway):
        name, label, note = "rescue", "Rescue", "Bring them in and recompress them."
        untended = is_dying(person) and not has_working(view, ship, "sick-bay")
        rolls, gain = (DEATH_SAVE,) if untended else (), max(gain, 2.0)
        if is_out(view, ship, "airlock") or is_out(view, ship, "chambers"):
            refusal = "No way to recompress them"
    elif view.has(place, Terrain):
        name, label, note = "landing", "Land", "Set down, out of any tail."
        rolls = (_landing_check(view, ship, name),)
    else:
        name, label, note = "docking", "Dock", "Make fast alongside."
        rolls = (maneuver_check(view, ship, name),)
        hostile = view.side_of(place) != view.side_of(ship)
        if not view.has(place, Ship):
            note = "Take the wreck as a prize." if hostile else "Take off the survivors."
        elif hostile:
            note = f"Board with {boarders(view, ship)} against {view.get(place, People).count}."
            refusal = refusal or why_not_board(view, ship, place)
        if is_out(view, ship, "airlock"):
            refusal = "The airlock is out"
    sent = gain >= ERRAND or place == errand_of(view, ship)
    leaves = person is None and shelters(view, ship, place)
    return Offer(
        action="berth",
        rule=f"dogfight.{name}",
        label=label,
        variant=name_of(view, place),
        target=place,
        slot=MANEUVER,
        rolls=rolls,
        note="Leave the battle, safe." if leaves else note,
        refusal=refusal,
        warning="" if sent else "Leaves the battle" if leaves else "Takes the turn's manoeuvre",
        worth=gain,
    )


def _takeoff_offer(view: View, ship: int) -> Offer:
    assisted = fitted(view, ship, "Thrusters") or fitted(view, ship, "Gravitic Rings")
    refusal = "Surprised" if view.get(ship, Pilot).surprised else ""
    if is_helmless(view, ship) or view.has(ship, Held):
        refusal = why_not_flying(view, ship)
    raiding, host = view.has(ship, Raid), view.get(ship, Berthed).host
    staying = "It was sent here" if host is not None and host == errand_of(view, ship) else ""
    return Offer(
        action="berth",
        rule="dogfight.takeoff",
        label="Take off",
        slot=MANEUVER,
        rolls=() if assisted else (maneuver_check(view, ship, "takeoff"),),
        note="Get under way.",
        refusal=refusal,
        warning="Calls off the raid" if raiding else staying,
        worth=0.0 if raiding else worth.GOAL,
    )


def _emergency_offer(view: View, ship: int) -> Offer:
    pilot, helmless = view.get(ship, Pilot), is_helmless(view, ship)
    rolls = (_landing_check(view, ship, "emergency-landing"),)
    stricken = pilot.tumbling or helmless
    refusal = "" if stricken or is_out(view, ship, "engine") else "Nothing is wrong yet"
    return Offer(
        action="berth",
        rule="dogfight.emergency-landing",
        label="Land",
        variant="Emergency Landing",
        slot=MANEUVER,
        rolls=(save(view, ship), *rolls) if stricken else rolls,
        note="Come down anywhere; a failed landing is a crash.",
        refusal="Surprised" if pilot.surprised else refusal,
        warning="" if helmless else "The craft can still fly",
        worth=ERRAND if helmless and can_fall(view, ship) else 0.0,
    )


BERTH = Action(berth_offers, carry_out, "dock", at_once=False)
