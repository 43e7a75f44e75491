"""Pursuit: opposed piloting rolls move a pair one band, and break contact from Extreme."""

from collections.abc import Iterable, Sequence
from dataclasses import replace as replace_action
from functools import partial

from msgspec.structs import replace

from components.events import Removed, StatusChanged
from components.gate import Ionised, Mission, Spooling, Vessel
from components.motion import Motion
from components.orders import Offer, Orders
from components.pursuit import Intent
from components.rolls import Amount, Contest, Modifier
from systems.books import pursuit
from systems.books.gate import worth
from systems.books.gate.condition import bridge_fault, engine_fault, movement, skill
from systems.books.gate.destruction import leave
from systems.books.gate.seizure import haul
from systems.books.gate.tables import BANDS, FAST, SLOW, TABLES
from systems.books.gate.warp import well_around
from systems.geometry import band_at, unit
from systems.rulebook import Action
from systems.view import View
from systems.world import World


def piloting_terms(view: View, ship: int) -> tuple[Modifier, ...]:
    """Slow ships pilot at disadvantage, and Fast ones at advantage."""
    terms: tuple[Modifier, ...] = skill(view, ship, "gate.pilot")
    if view.get(ship, Vessel).nature == "mine":
        terms = (Modifier("gate.mine", TABLES.hazards.mine_piloting),)
    return terms + pace_terms(movement(view, ship))


def pace_terms(speed: int) -> tuple[Modifier, ...]:
    if speed <= SLOW:
        return (Modifier("gate.slow", kind="disadvantage"),)
    return (Modifier("gate.fast", kind="advantage"),) if speed >= FAST else ()


def piloting(view: View, ship: int) -> Amount:
    """A ship that cannot move rolls nothing, and so loses to any that can."""
    if engine_fault(view, ship):
        return Amount("gate.piloting", "0")
    return Amount("gate.piloting", "d20", piloting_terms(view, ship))


def pursuit_contest(view: View, ship: int, mark: int) -> Contest:
    return Contest("gate.piloting", piloting(view, ship), piloting(view, mark))


def helm_phase(world: World) -> None:
    if world.moment != pursuit.HELM_MOMENT:
        return
    award = pursuit.award(
        world,
        BANDS,
        lambda ship: world.roll(piloting(world, ship), ship).total,
        lambda ship: not engine_fault(world, ship),
    )
    for ship, demand in award.demands.items():
        if award.shifts[ship] and demand.mark:
            band = band_at(BANDS, demand.reach)
            if band != band_at(BANDS, world.distance(ship, demand.mark)):
                cue = "closed" if award.shifts[ship] < 0 else "opened"
                name = BANDS[band].name
                world.emit(StatusChanged("gate.piloting", cue, ship, demand.mark, detail=name))
    _steer_out_of_wells(world, award.demands)
    haul(world, award.demands)
    pursuit.fly(world, award.demands)
    for ship in award.escaping:
        if _means_to_break_contact(world, ship):
            leave(world, "escaped", Removed("gate.break-contact", "escaped", ship))


def clear_ions(world: World) -> None:
    for ship, _ in world.each(Ionised):
        world.drop(ship, Ionised)


def _steer_out_of_wells(world: World, demands: dict[int, pursuit.Demand]) -> None:
    """Given no bearing, a ship that must warp picks one that leads away from the planet."""
    for ship, demand in demands.items():
        bound = "warped" in world.get(ship, Mission).exits and not world.get(ship, Orders).bearing
        if bound and demand.mark and (well := well_around(world, ship)):
            here, *others = (world.get(one, Motion) for one in (ship, demand.mark, well))
            (ax, ay), (bx, by) = (unit(here.x - other.x, here.y - other.y) for other in others)
            demands[ship] = demand._replace(bearing=unit(ax + bx, ay + by))


def _means_to_break_contact(world: World, ship: int) -> bool:
    """A ship that is waiting to jump, or has nobody in sight to run from, stays on the map."""
    exits = world.get(ship, Mission).exits
    waits = "escaped" not in exits and (bool(exits) or world.has(ship, Spooling))
    alone = not exits and world.get(ship, Intent).mark is None
    return world.option("escape") == "open" and not (waits or alone)


def _offers(action: Action, view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    fault = bridge_fault(view, ship)
    for offer in action.offers(view, ship, targets):
        yield replace(offer, refusal=fault) if fault else offer


ACTIONS = {
    stance: replace_action(action, offers=partial(_offers, action))
    for stance, action in pursuit.stance_actions(
        "gate.piloting", pursuit_contest, worth.of_stance
    ).items()
}
