"""Docking at Boarding range, and the fight between the crews."""

from collections.abc import Iterable, Sequence

from components.emperor import Boarded, Docked, Hulk
from components.events import GaugeChanged, Removed, StatusChanged
from components.orders import Offer
from components.ship import People
from systems import odds
from systems.books.emperor import pools, worth
from systems.books.emperor.catalogue import CAPTURED
from systems.books.emperor.hazards import suffer_mishap
from systems.books.emperor.hulks import leave, undock
from systems.books.emperor.sensors import reveal
from systems.books.emperor.standing import NO_POWER, boarders_of, range_between
from systems.books.emperor.tables import BATTLE, BOARDING
from systems.rulebook import Action
from systems.view import View
from systems.world import World

DOCKING, FIGHT = "emperor.docking", "emperor.boarding"


def fight_aboard(world: World) -> None:
    """Both crews roll each turn. A lead of five successes captures the ship, or clears it."""
    for target, boarded in world.each(Boarded):
        if not (boarders := boarders_of(world, target)):
            continue
        margin = world.roll(pools.melee(world, boarders, target), boarders[0], target).margin
        lead = boarded.lead + margin
        world.put(target, Boarded(lead))
        if lead >= BATTLE.capture_lead:
            leave(world, CAPTURED, Removed(FIGHT, "captured", target), drifts=True)
        elif lead <= -BATTLE.capture_lead:
            world.emit(StatusChanged(FIGHT, "repelled", target, boarders[0]))
            for ship in boarders:
                undock(world, ship)
        else:
            cue = "gained" if margin > 0 else "lost" if margin else "held"
            world.emit(GaugeChanged(FIGHT, cue, boarders[0], target, margin, f"{lead:+}"))


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if view.get(ship, People).count < BATTLE.least_boarders:
        return
    if docked := view.find(ship, Docked):
        yield Offer(
            action="board",
            rule=DOCKING,
            label="Cast off",
            variant="Cast off",
            note="Recalls the boarders, and frees the ship to manoeuvre.",
            warning="The boarders would give up their fight",
            worth=worth.cast_off(view, ship, docked.target),
        )
        return
    check = pools.close_flying(view, ship, DOCKING)
    for target in targets:
        fight = pools.melee(view, [ship, *boarders_of(view, target)], target)
        ours, theirs = pools.size(fight.ours.modifiers), pools.size(fight.theirs.modifiers)
        yield Offer(
            action="board",
            rule=DOCKING,
            label="Board",
            target=target,
            rolls=(check, pools.mishap()),
            note=f"Once docked, {ours} dice fight {theirs} each turn; failing to dock hurts.",
            refusal=_refusal(view, ship, target),
            warning="Their crew is the stronger" if ours < theirs else "",
            worth=worth.board(view, ship, target, odds.chance(check)),
        )


def _refusal(view: View, ship: int, target: int) -> str:
    if view.has(ship, Hulk):
        return NO_POWER
    if view.has(ship, Boarded):
        return "The crew is fighting boarders"
    return "" if range_between(view, ship, target) == BOARDING else "Needs Boarding range"


def _board(world: World, ship: int, offer: Offer) -> None:
    target = offer.target
    if target is None:
        world.emit(StatusChanged(DOCKING, "cast_off", ship, world.get(ship, Docked).target))
        undock(world, ship)
        return
    reveal(world, ship, "fired")
    check = pools.close_flying(world, ship, DOCKING)
    if not pools.throw(world, ship, pools.HELM, check, target).success:
        suffer_mishap(world, ship, DOCKING)
        return
    world.put(ship, Docked(target))
    world.put(target, world.find(target, Boarded) or Boarded())
    world.emit(StatusChanged(DOCKING, "docked", ship, target))


BOARD = Action(_offers, _board, "board", at_once=False)
