"""Cloaking devices, and the search for those who use them."""

from collections.abc import Iterable, Sequence

from components.events import StatusChanged
from components.gate import Boarding, Cloak, Crew, Gripped, Mission
from components.orders import Offer, Orders
from components.rolls import Check
from components.ship import Hidden, Ship
from systems.books.gate import worth
from systems.books.gate.condition import (
    band_between,
    bridge_fault,
    engine_fault,
    is_cloaked,
    is_flaring,
    skill,
)
from systems.books.gate.tables import SHORT, TABLES
from systems.rulebook import Action
from systems.view import View
from systems.world import World


def search_check(view: View, ship: int) -> Check:
    return Check("gate.search", "d20", skill(view, ship, "gate.lookout"), TABLES.cloak.search)


def reveal(world: World, ship: int) -> None:
    """Firing, or raising shields, ends a cloak at once."""
    if is_cloaked(world, ship):
        world.put(ship, Cloak(on=False))
        world.drop(ship, Hidden)
        world.emit(StatusChanged("gate.cloak", "off", ship))


def note_attack(world: World, ship: int, *, hit: bool) -> None:
    """A hit gives a cloaked ship away for a round, and exactly so if it cannot move."""
    if not is_cloaked(world, ship):
        return
    world.change(ship, Cloak, pinpointed=hit and bool(engine_fault(world, ship)))
    if hit:
        _locate(world, ship)


def veil(world: World) -> None:
    """Hide the cloaked ships that the enemy has lost. A cloak needs a working bridge."""
    for ship, cloak in world.each(Cloak):
        if not (cloak.on and world.has(ship, Ship)):
            continue
        if bridge_fault(world, ship):
            reveal(world, ship)
        elif is_flaring(world, ship):
            _find(world, ship, "gate.warp")
        elif _is_tethered(world, ship):
            _locate(world, ship)
        elif world.tick > cloak.located_until and not world.has(ship, Hidden):
            _vanish(world, ship, announced=cloak.located_until >= 0)


def _is_tethered(view: View, ship: int) -> bool:
    """A tractor beam or a boarding tube shows where both of its ends are."""
    beams = [(held, grip.by) for held, grip in view.each(Gripped)]
    tubes = [(boarder, party.target) for boarder, party in view.each(Boarding)]
    return any(ship in ends for ends in beams + tubes)


def _vanish(world: World, ship: int, *, announced: bool) -> None:
    if announced:
        world.emit(StatusChanged("gate.cloak", "lost", ship))
    own = world.side_of(ship)
    sides = dict.fromkeys(world.side_of(other) for other, _ in world.each(Crew))
    world.put(ship, Hidden(tuple(side for side in sides if side != own)))
    for hunter, orders in world.each(Orders):
        if orders.target == ship:
            world.change(hunter, Orders, target=None)


def _locate(world: World, ship: int) -> None:
    world.change(ship, Cloak, located_until=world.tick + world.ticks_per_round)
    world.drop(ship, Hidden)


def _find(world: World, ship: int, rule: str) -> None:
    was_hidden = world.has(ship, Hidden)
    _locate(world, ship)
    if was_hidden:
        world.emit(StatusChanged(rule, "found", ship))


def _cloak_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if cloak := view.find(ship, Cloak):
        gain = worth.of_cloaking(view, ship)
        yield Offer(
            action="cloak",
            rule="gate.cloak",
            label="Cloak",
            variant="off" if cloak.on else "on",
            note="Show yourself and raise shields."
            if cloak.on
            else "Drop shields, be shot at with disadvantage, and vanish after a round.",
            refusal=bridge_fault(view, ship),
            worth=-gain if cloak.on else gain,
        )


def _switch(world: World, ship: int, offer: Offer) -> None:
    if offer.variant == "off":
        reveal(world, ship)
    else:
        world.put(ship, Cloak())
        _locate(world, ship)
        world.emit(StatusChanged("gate.cloak", "on", ship))


def _search_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if view.get(ship, Mission).wary and view.get(ship, Crew).minimum:
        yield Offer(
            action="search",
            rule="gate.search",
            label="Search",
            rolls=(search_check(view, ship),),
            note="Finds every cloaked ship within Short range, for one round.",
            refusal=bridge_fault(view, ship),
            worth=1.0,
        )


def _search(world: World, ship: int, offer: Offer) -> None:
    success = world.roll(offer.rolls[0], ship).success
    world.emit(StatusChanged("gate.search", "swept", ship))
    for enemy in world.enemies(ship) if success else ():
        if is_cloaked(world, enemy) and band_between(world, ship, enemy) <= SHORT:
            _find(world, enemy, "gate.search")


CLOAK = Action(_cloak_offers, _switch, "cloak", at_once=False)
SEARCH = Action(_search_offers, _search, "scan", at_once=False)
