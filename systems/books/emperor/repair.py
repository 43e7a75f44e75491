"""Damage control: ten turns' work, a roll for each team, and a reserve that never refills."""

from collections.abc import Iterable, Sequence

from components.emperor import DamageControl, Hulk, Structure
from components.events import GaugeChanged, StatusChanged
from components.orders import Offer
from components.ship import Ship
from systems.books.emperor import pools, worth
from systems.books.emperor.tables import BATTLE
from systems.rulebook import Action
from systems.view import View
from systems.world import World


def finish_repairs(world: World) -> None:
    """Each success restores a point of Structure, and any revives a hulk."""
    for ship, control in world.each(DamageControl):
        if control.due != world.round or not world.has(ship, Ship):
            continue
        rolled = sum(
            pools.throw(world, ship, pools.REPAIRS, pools.repair(world, ship)).total
            for _ in range(control.teams)
        )
        structure = world.get(ship, Structure)
        mended = min(rolled, control.reserve, structure.maximum - structure.left)
        world.change(ship, Structure, left=structure.left + mended)
        world.change(ship, DamageControl, reserve=control.reserve - mended, due=None)
        cue = "repaired" if mended else "failed"
        world.emit(GaugeChanged("emperor.damage_control", cue, ship, value=mended))
        if mended and world.has(ship, Hulk):
            world.drop(ship, Hulk)
            world.emit(StatusChanged("emperor.hulk", "revived", ship))


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    control, structure = view.find(ship, DamageControl), view.get(ship, Structure)
    if control is None:
        return
    refusal = ""
    if control.due:
        refusal = f"At work until round {control.due}"
    elif not control.reserve:
        refusal = "Nothing left to repair with"
    elif structure.left == structure.maximum:
        refusal = "No damage"
    yield Offer(
        action="repair",
        rule="emperor.damage_control",
        label="Damage control",
        rolls=(pools.repair(view, ship),),
        note=f"After {BATTLE.repair_turns} turns' work, each team rolls; you have {control.teams}.",
        refusal=refusal,
        worth=worth.ROUTINE,
    )


def _send_teams(world: World, ship: int, offer: Offer) -> None:
    due = world.round + BATTLE.repair_turns - 1
    world.change(ship, DamageControl, due=due)
    world.emit(StatusChanged("emperor.damage_control", "started", ship, value=due))


REPAIR = Action(_offers, _send_teams, "repair", at_once=False)
