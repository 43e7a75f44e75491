"""Initiative, and what a ship does on its turn."""

from components.gate import Boarding, Dying, Initiative
from components.orders import Orders
from components.rolls import Amount
from components.ship import Ship
from systems.books import pursuit
from systems.books.gate import batteries, boarding, cloak, helm, planetary, ramming, seizure, warp
from systems.books.gate.condition import is_starfighter, skill
from systems.books.gate.destruction import save, settle
from systems.orders import can_target, due, take_turn
from systems.view import View
from systems.world import World

# The computer's orders are carried out in this order too.
ACTIONS = {
    **helm.ACTIONS,
    "search": cloak.SEARCH,
    "tractor-beam": seizure.TRACTOR,
    "planetary-laser": planetary.ACTION,
    **batteries.ACTIONS,
    "ion-grappler": seizure.GRAPPLER,
    "board": boarding.ACTION,
    "ram": ramming.ACTION,
    "cloak": cloak.CLOAK,
    "warp": warp.ACTION,
}


def initiative_roll(view: View, ship: int) -> Amount:
    officer = "gate.pilot" if is_starfighter(view, ship) else "gate.commander"
    return Amount("gate.initiative", "d20", skill(view, ship, officer))


def roll_initiative(world: World) -> None:
    """Once for each ship, for the whole battle."""
    for ship in world.ships():
        if not world.has(ship, Initiative):
            world.put(ship, Initiative(world.roll(initiative_roll(world, ship), ship).total))


def order_turns(world: World) -> None:
    totals = {ship: world.get(ship, Initiative).total for ship in world.ships()}
    pursuit.schedule(world, totals, ties_together=True)


def forget_lost_targets(world: World) -> None:
    for ship, orders in world.each(Orders):
        if orders.target is not None and not can_target(world, ship, orders.target):
            world.change(ship, Orders, target=None)


def take_turns(world: World) -> None:
    """Ships tied on initiative share a moment, and all act before any of the damage tells."""
    ships = due(world)
    for ship in ships:
        if world.has(ship, Dying):
            save(world, ship)
        if world.has(ship, Boarding):
            boarding.fight_on(world, ship)
        if world.has(ship, Ship):
            seizure.keep_grip(world, ship)
            batteries.recharge_breath(world, ship)
            take_turn(world, ship, ACTIONS)
    if ships:
        settle(world)
