"""Sensors against Stealth. A ship that has not been found is only a contact."""

from collections.abc import Iterable, Sequence

from components.emperor import Contact, Crew, Ratings, Undetected
from components.events import StatusChanged
from components.motion import Motion
from components.orders import Offer
from components.rolls import Check
from components.ship import Hidden, Identity
from systems.books.emperor import pools, worth
from systems.books.emperor.standing import NO_POWER, engagement, working
from systems.books.emperor.tables import BATTLE
from systems.rulebook import Action
from systems.view import View
from systems.world import World


def first_scans(world: World, sides: Sequence[str]) -> None:
    """Hide every ship, then let each side scan once before the battle."""
    for ship in world.ships():
        side = world.side_of(ship)
        contact = world.spawn(
            Identity("Contact", "object", "contact", side),
            Contact(world.get(ship, Ratings).stealth),
            Hidden((side,)),
        )
        world.put(ship, Undetected(contact), Hidden(tuple(s for s in sides if s != side)))
    for side in sides:
        view = world.view(side)
        scanner = _best_scanner(view, side)
        assert scanner is not None
        _sweep(world, scanner, _scans(view, scanner))


def plot_contacts(world: World) -> None:
    """Each turn a contact is plotted afresh, on a coarse grid."""
    (_, origin), blur = engagement(world), BATTLE.contact_blur
    for ship, undetected in world.each(Undetected):
        here = world.get(ship, Motion)
        x, y = (round(gap / blur) * blur for gap in (here.x - origin.x, here.y - origin.y))
        world.put(undetected.contact, Motion(origin.x + x, origin.y + y, origin.vx, origin.vy))


def reveal(world: World, ship: int, cue: str) -> None:
    """From now on the enemy sees the ship, if it did not."""
    if undetected := world.find(ship, Undetected):
        world.remove(undetected.contact)
        world.drop(ship, Undetected, Hidden)
        world.emit(StatusChanged("emperor.stealth", cue, ship))


def _contacts(view: View, ship: int) -> list[int]:
    side = view.side_of(ship)
    return [contact for contact, _ in view.each(Contact) if view.side_of(contact) != side]


def _scans(view: View, ship: int) -> tuple[Check, ...]:
    return tuple(pools.scan(view, ship, contact) for contact in _contacts(view, ship))


def _best_scanner(view: View, side: str) -> int | None:
    return max(
        working(view, view.ships(side)),
        key=lambda ship: view.get(ship, Crew).pool + view.get(ship, Ratings).sensor,
        default=None,
    )


def _sweep(world: World, ship: int, scans: Sequence[Check]) -> None:
    sought = {undetected.contact: found for found, undetected in world.each(Undetected)}
    for contact, scan in zip(_contacts(world, ship), scans, strict=True):
        if pools.throw(world, ship, pools.SENSORS, scan).success:
            reveal(world, sought[contact], "found")


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if not (scans := _scans(view, ship)):
        return
    best = _best_scanner(view, view.side_of(ship))
    refusal = ""
    if best is None or not working(view, [ship]):
        refusal = NO_POWER
    elif best != ship:
        refusal = f"{view.get(best, Identity).name} scans for the fleet"
    yield Offer(
        action="scan",
        rule="emperor.scan",
        label="Scan",
        rolls=scans,
        note="One roll for each contact. A success shows the ship.",
        refusal=refusal,
        worth=worth.ROUTINE,
    )


def _scan(world: World, ship: int, offer: Offer) -> None:
    world.emit(StatusChanged("emperor.scan", "sweep", ship))
    _sweep(world, ship, _scans(world, ship))


SCAN = Action(_offers, _scan, "scan", at_once=False)
