"""Shields, damage thresholds, wrecks, and leaving the battle."""

from collections.abc import Sequence
from typing import NamedTuple

from components.dogfight import (
    Berthed,
    Camouflaged,
    Decoy,
    Edge,
    Held,
    HitPoints,
    Raid,
    Station,
)
from components.events import GaugeChanged, Removed, StatusChanged
from components.motion import Motion
from components.orders import Orders
from components.ship import Hidden, Ship, Targetable
from systems.books.dogfight.compartments import strike_part
from systems.books.dogfight.craft import anchor, vehicle
from systems.books.dogfight.officers import endanger
from systems.books.dogfight.tailing import disentangle
from systems.view import View
from systems.world import World


class Blow(NamedTuple):
    """One hit as the shield and the hull shared it. `mount` tells a volley's weapons apart."""

    shield: int
    hull: int
    critical: bool = False
    mount: int = 0


def threshold_of(view: View, target: int) -> int | None:
    """The least hit that does anything. A standing shield takes hits of any size."""
    return None if view.get(target, HitPoints).shield else vehicle(view, target).threshold or None


def absorb(world: World, target: int, damage: int, critical: bool = False, mount: int = 0) -> Blow:
    """The shield takes what it can; the rest counts only if the whole hit meets the threshold."""
    points = world.get(target, HitPoints)
    soaked = min(points.shield, damage)
    hull = damage - soaked if damage >= vehicle(world, target).threshold else 0
    world.change(target, HitPoints, hull=points.hull - hull, shield=points.shield - soaked)
    return Blow(soaked, hull, critical, mount)


def suffer(world: World, target: int, blows: Sequence[Blow]) -> None:
    """What follows from absorbed hits: parts for criticals and for half HP, or a wreck."""
    points, full = world.get(target, HitPoints), vehicle(world, target).hit_points
    if soaked := sum(blow.shield for blow in blows):
        cue = "absorbed" if points.shield else "collapsed"
        world.emit(GaugeChanged("dogfight.shield", cue, target, value=soaked))
    wounds = [blow for blow in blows if blow.hull]
    if not wounds:
        return
    if points.hull <= -full:
        leave(world, "destroyed", Removed("dogfight.wreck", "destroyed", target))
    elif not world.has(target, Ship):
        return
    elif points.hull <= 0:
        leave(world, "wrecked", Removed("dogfight.wreck", "wrecked", target), hulk=True)
        endanger(world, target, wounds[-1].hull)
    else:
        for blow in {blow.mount: blow for blow in wounds if blow.critical}.values():
            world.emit(StatusChanged("dogfight.attack", "critical", target))
            strike_part(world, target, blow.hull)
        if not points.halved and 2 * points.hull <= full:
            world.change(target, HitPoints, halved=True)
            strike_part(world, target, wounds[-1].hull)


def leave(world: World, fate: str, event: Removed, *, hulk: bool = False) -> None:
    """Take a craft out of the battle, and let go of everything tied to it."""
    ship = event.subject
    assert ship is not None
    disentangle(world, ship)
    world.drop(ship, Hidden, Camouflaged, Decoy, Edge, Held, Berthed, Raid, Station)
    for other, held in world.each(Held):
        if held.by == ship:
            world.drop(other, Held)
    for other, berth in world.each(Berthed):
        if berth.host == ship:
            world.drop(other, Berthed, Raid)
    for other, orders in world.each(Orders):
        if orders.target == ship:
            world.change(other, Orders, target=None)
    world.retire(fate, event, drifts=hulk)
    if hulk:
        # A craft caught in mid-manoeuvre would otherwise be flung off the map.
        origin = world.get(anchor(world), Motion)
        world.change(ship, Motion, vx=origin.vx, vy=origin.vy, ax=0.0, ay=0.0)
        if fate != "captured":
            world.put(ship, Targetable())
