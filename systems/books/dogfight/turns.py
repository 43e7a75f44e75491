"""A craft's turn: one manoeuvre and then, once its path has begun to show, every ready weapon."""

from msgspec.structs import replace

from components.dogfight import Edge, Pilot, Tail
from components.orders import Spent, Turn
from components.ship import Ship
from systems.books import pursuit
from systems.books.dogfight.boarding import press_raid
from systems.books.dogfight.control import fall, is_stalling, keep_control, regain_control
from systems.books.dogfight.craft import is_helmless
from systems.books.dogfight.landing import BERTH
from systems.books.dogfight.maneuvers import DEFEND, MANEUVER, PURSUE, READY
from systems.books.dogfight.officers import tend_wounded
from systems.books.dogfight.ramming import RAMMING
from systems.books.dogfight.stealth import conceal
from systems.books.dogfight.tailing import lose_tail
from systems.books.dogfight.upgrades import ABANDON, DISGUISE, TRACTOR, abandon, struggle
from systems.books.dogfight.weapons import GUNNERY, MISSILES, cool, recharge
from systems.orders import due, take_turn
from systems.world import World

MANEUVERS = {
    "pursue": PURSUE,
    "defend": DEFEND,
    "ready": READY,
    "berth": BERTH,
    "disguise": DISGUISE,
    "abandon": ABANDON,
}
ATTACKS = (MISSILES, GUNNERY, {"ram": RAMMING, "tractor": TRACTOR})
"""In this order, so that a missile has Pure Pursuit's advantage and a rammer fires first."""

LEAD_IN = 5
"""The most ticks between a manoeuvre and its shots."""
_KEEPS_TAIL = ("lag", "lead", "pure", "ready")


def schedule(world: World) -> None:
    """Initiative holds all battle. Turns come early enough for the last one's path to finish."""
    initiatives = {ship: world.get(ship, Pilot).initiative for ship in world.ships()}
    pursuit.schedule(world, initiatives, ties_together=False)
    for ship, turn in world.each(Turn):
        world.put(ship, replace(turn, moment=1 + (turn.moment - 2) * 5 // 6))


def take_turns(world: World) -> None:
    """No turn begins until the one before has fired."""
    for ship, edge in world.each(Edge):
        if edge.fires <= world.moment:
            _attack(world, ship)
    for ship in due(world):
        if world.has(ship, Ship):
            _maneuver(world, ship)
        if world.has(ship, Edge) and world.get(ship, Edge).fires <= world.moment:
            _attack(world, ship)


def recover_from_surprise(world: World) -> None:
    for ship in world.ships():
        if world.get(ship, Pilot).surprised:
            world.change(ship, Pilot, surprised=False)


def _maneuver(world: World, ship: int) -> None:
    if world.get(ship, Pilot).abandoning:
        abandon(world, ship)
        return
    pilot = world.change(ship, Pilot, ready=False, low=False)
    conceal(world, ship)
    rank = world.get(ship, Turn).rank
    later = [turn.moment - 1 for _, turn in world.each(Turn) if turn.rank > rank]
    world.put(ship, Edge(min([world.moment + LEAD_IN, *later])))
    recharge(world, ship)
    struggle(world, ship)
    if not pilot.tumbling and not is_helmless(world, ship) and is_stalling(world, ship):
        keep_control(world, ship, "momentum")
    tail = world.find(ship, Tail)
    take_turn(world, ship, MANEUVERS)
    if not world.has(ship, Ship):
        return
    if pilot.tumbling and MANEUVER not in world.get(ship, Spent).slots:
        if world.get(ship, Pilot).tumbling and not is_helmless(world, ship):
            regain_control(world, ship)
    elif tail is world.find(ship, Tail) and world.get(ship, Edge).maneuver not in _KEEPS_TAIL:
        lose_tail(world, ship)


def _attack(world: World, ship: int) -> None:
    for actions in ATTACKS:
        take_turn(world, ship, actions)
    for upkeep in (cool, press_raid, tend_wounded, fall):
        if world.has(ship, Ship):
            upkeep(world, ship)
    world.drop(ship, Edge)
