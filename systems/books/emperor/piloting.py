"""The helm: opposed piloting for the range, escape, and trimming a dynamic drive."""

import dataclasses
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from components.emperor import DynamicDrive, Escaping, Hulk, Jolted, Stakes, Trim, Undetected
from components.events import Removed, StatusChanged
from components.orders import Offer
from components.pursuit import Intent
from components.ship import Ship
from systems.books import pursuit
from systems.books.emperor import pools, worth
from systems.books.emperor.catalogue import ESCAPED
from systems.books.emperor.hulks import leave
from systems.books.emperor.standing import NO_POWER, can_manoeuvre, drive, range_between, working
from systems.books.emperor.tables import BANDS, LONG
from systems.geometry import band_at
from systems.rulebook import Action
from systems.view import View
from systems.world import World

RULE = "emperor.piloting"
GETAWAY = 1.4 * BANDS[LONG].radius
"""How far from the enemy an escaping ship is seen to fly before it is gone."""


def take_the_helm(world: World) -> None:
    """Settle every contest for the range, and lay the courses that follow from them."""
    if world.moment != pursuit.HELM_MOMENT:
        return
    _trim_drives(world)
    award = pursuit.award(
        world,
        BANDS,
        lambda ship: pools.throw(world, ship, pools.HELM, pools.piloting(world, ship)).total,
        lambda ship: can_manoeuvre(world, ship),
        lambda ship: _means_to_open(world, ship),
    )
    gone = award.escaping
    demands = {
        ship: demand
        for ship, demand in award.demands.items()
        if ship not in gone and demand.mark not in gone
    }
    for ship, demand in demands.items():
        assert demand.mark is not None
        before, after = range_between(world, ship, demand.mark), band_at(BANDS, demand.reach)
        if after != before:
            cue = "closer" if after < before else "farther"
            world.emit(StatusChanged(RULE, cue, ship, detail=BANDS[min(after, LONG)].name))
    for ship in gone:
        world.put(ship, Escaping())
        world.emit(StatusChanged("emperor.escape", "running", ship))
        left_behind = pursuit.nearest_enemy(world.view(world.side_of(ship)), ship)
        if left_behind is not None and left_behind not in gone:
            reach = max(GETAWAY, world.distance(ship, left_behind))
            demands[ship] = pursuit.Demand(left_behind, reach)
    pursuit.fly(world, demands)
    for ship, _ in world.each(Jolted):
        world.drop(ship, Jolted)


def escape(world: World) -> None:
    for ship in working(world, world.ships()):
        if world.has(ship, Escaping):
            leave(world, ESCAPED, Removed("emperor.escape", "escaped", ship))
    for ship, _ in world.each(Escaping):
        world.drop(ship, Escaping)


def pass_over_hulks(world: World) -> None:
    """Pilots whose mark has just become a hulk turn to a working enemy, unless it is a prize."""
    for ship in world.ships():
        view, mark = world.view(world.side_of(ship)), world.get(ship, Intent).mark
        if mark is None or not (hulk := view.find(mark, Hulk)):
            continue
        if hulk.since == world.round - 1 and not view.get(mark, Stakes).prize:
            others = working(view, view.enemies(ship))
            nearest = min(others, key=lambda enemy: world.distance(ship, enemy), default=mark)
            world.change(ship, Intent, mark=nearest)


def stop_at_long_range(world: World) -> None:
    """A ship that has opened to Long holds there. Leaving the battle takes a fresh order."""
    for ship in world.ships():
        intent = world.get(ship, Intent)
        if intent.stance != "open" or world.get(ship, Stakes).runner:
            continue
        if intent.mark is None or range_between(world, ship, intent.mark) >= LONG:
            world.change(ship, Intent, stance="hold")


def _means_to_open(world: World, ship: int) -> bool:
    """An order to draw away from a ship lapses with that ship, rather than become a flight."""
    mark = world.get(ship, Intent).mark
    return world.get(ship, Stakes).runner or (mark is not None and world.has(mark, Ship))


def _trim_drives(world: World) -> None:
    for ship in working(world, world.ships()):
        dynamic, trim = world.find(ship, DynamicDrive), world.find(ship, Trim)
        if dynamic and trim and dynamic.shifted != trim.shifted:
            world.change(ship, DynamicDrive, shifted=trim.shifted)
            detail = _setting(world, ship, trim.shifted)
            world.emit(StatusChanged("emperor.dynamic_drive", "trimmed", ship, detail=detail))


def _setting(view: View, ship: int, shifted: int) -> str:
    return "Acc {}, Hdl {:+}".format(*drive(view, ship, shifted))


def _explained(action: Action) -> Action:
    """A stance button that also says when it cannot be used, needs no roll, or means leaving."""

    def offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
        for offer in action.offers(view, ship, targets):
            mark = offer.target
            assert mark is not None
            if not can_manoeuvre(view, ship):
                offer = replace(offer, refusal=NO_POWER if view.has(ship, Hulk) else "Docked")
            elif view.has(ship, Undetected) or not can_manoeuvre(view, mark):
                offer = replace(offer, rolls=(), note="Needs no roll: the mark cannot resist.")
            leaving = offer.action == "open" and range_between(view, ship, mark) >= LONG
            if leaving and not view.get(ship, Stakes).runner:
                offer = replace(offer, warning="Going beyond Long range leaves the battle")
            if worth.frees_runner(view, ship, mark, offer.action):
                offer = replace(offer, warning="Nobody would be left to stop the runner escaping")
            yield offer

    return dataclasses.replace(action, offers=offers)


def _trim_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if dynamic := view.find(ship, DynamicDrive):
        for shifted in range(dynamic.least, dynamic.most + 1):
            yield Offer(
                action="trim",
                rule="emperor.dynamic_drive",
                label="Trim drive",
                variant=_setting(view, ship, shifted),
                note="From the next helm phase. Acceleration wins the range; Handling docks.",
                refusal=NO_POWER if view.has(ship, Hulk) else "",
                active=view.get(ship, Trim).shifted == shifted,
                worth=worth.trim(view, ship, shifted),
            )


def _trim(world: World, ship: int, offer: Offer) -> None:
    settings = range(world.get(ship, DynamicDrive).points + 1)
    world.put(ship, Trim(next(s for s in settings if _setting(world, ship, s) == offer.variant)))


STANCES = {
    stance: _explained(action)
    for stance, action in pursuit.stance_actions(RULE, pools.helm_contest, worth.helm).items()
}
TRIM = Action(_trim_offers, _trim, "engine", setting=True)
