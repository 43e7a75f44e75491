"""Shields wear under fire, and recover while they stand."""

from components.events import GaugeChanged, StatusChanged
from components.gate import Shields
from components.sheet import Mark
from systems.books.gate.condition import is_hulk
from systems.books.gate.tables import TABLES
from systems.view import View
from systems.world import World

RULES = TABLES.shields


def wear(world: World, ship: int, blows: list[int]) -> None:
    """Each blow takes a point for every full ten of its damage before the shield."""
    shields = world.get(ship, Shields)
    lost = min(shields.strength, sum(blow // RULES.damage_per_point for blow in blows))
    if not lost:
        return
    world.change(ship, Shields, strength=shields.strength - lost)
    if lost == shields.strength:
        world.emit(StatusChanged("gate.shield", "collapsed", ship))
    else:
        world.emit(GaugeChanged("gate.shield", "worn", ship, value=-lost))


def recharge_shields(world: World) -> None:
    """Every fifth round, a standing shield regains a tenth of its maximum, plus capacitors."""
    if world.round % RULES.recharge_rounds:
        return
    for ship in world.ships():
        shields = world.get(ship, Shields)
        if 0 < shields.strength < shields.maximum and not is_hulk(world, ship):
            rate = -(-shields.maximum // RULES.maximum_per_point) + shields.capacitors
            gain = min(rate, shields.maximum - shields.strength)
            world.change(ship, Shields, strength=shields.strength + gain)
            world.emit(GaugeChanged("gate.shield-recharge", "gained", ship, value=gain))


def next_recharge(view: View) -> Mark:
    return Mark(view.round + -view.round % RULES.recharge_rounds, "Shields recharge")
