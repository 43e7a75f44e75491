"""Readies ships for battle: the stakes, the first scans, initiative and standing orders."""

from components.emperor import (
    Armament,
    Contact,
    DamageControl,
    Hangar,
    Hulk,
    Initiative,
    Stakes,
    Structure,
    Threaded,
    Undetected,
)
from components.orders import Orders
from components.pursuit import Intent
from components.scenario import Goal, Level
from components.ship import Hidden, Identity
from systems.books import pursuit
from systems.books.emperor import pools
from systems.books.emperor.catalogue import CAPTURED, DISABLED, ESCAPED, SENSORS
from systems.books.emperor.sensors import first_scans, reveal
from systems.view import View
from systems.world import World


def deploy(world: World, level: Level) -> None:
    if world.option(SENSORS.id) == "scan":
        first_scans(world, [side.id for side in level.sides])
    pursuit.engage(world, level)
    for ship in world.ships():
        world.put(ship, _stakes(world, ship, level))
    for ship in world.ships():
        ready(world, ship)


def settle(world: World, level: Level) -> None:
    """After an edit: ready newcomers, revive a mended hulk, show a ship whose contact is gone."""
    for ship, undetected in world.each(Undetected):
        if not world.has(undetected.contact, Contact):
            reveal(world, ship, "found")
    for ship in world.ships():
        world.put(ship, _stakes(world, ship, level))
        if world.get(ship, Structure).left > 0:
            world.drop(ship, Hulk)
    for ship in pursuit.admit(world):
        ready(world, ship)
    if not world.moment:
        open_turn(world)


def presume(world: World, side: str) -> None:
    """Nobody knows where their own contact is plotted, so an imagined battle has none."""
    for contact, _ in world.each(Contact):
        world.remove(contact)
    for ship, _ in world.each(Undetected):
        world.drop(ship, Undetected, Hidden)
    pursuit.presume(world, side)


def ready(world: World, ship: int) -> None:
    """Roll the captain's initiative, once, and leave orders that fight the ship unattended."""
    world.put(ship, Initiative(world.roll(pools.initiative(world, ship), ship).total))
    if world.get(ship, Stakes).runner:
        world.change(ship, Intent, stance="open")
    mark = world.get(ship, Intent).mark
    actions = (
        *["board"] * (mark is not None and world.get(mark, Stakes).prize),
        *["scan"] * (world.option(SENSORS.id) == "scan"),
        *(battery.weapon for battery in world.get(ship, Armament).batteries),
        "aim",
        *["repair"] * world.has(ship, DamageControl),
        *["launch"] * world.has(ship, Hangar),
    )
    standing = tuple((action, "") for action in actions)
    world.change(ship, Orders, target=mark, standing=standing)


def open_turn(world: World) -> None:
    for ship, _ in world.each(Threaded):
        world.drop(ship, Threaded)
    initiatives = {ship: world.get(ship, Initiative).total for ship in world.ships()}
    pursuit.schedule(world, initiatives, ties_together=False)


def _stakes(view: View, ship: int, level: Level) -> Stakes:
    who = view.get(ship, Identity)

    def fates(goal: Goal) -> tuple[str, ...]:
        counted = goal.whose == who.side and (not goal.ships or who.name in goal.ships)
        return goal.fates if counted else ()

    ours, theirs = sorted(level.sides, key=lambda side: side.id != who.side)
    hunted = DISABLED in fates(theirs.goal)
    prize = CAPTURED in fates(theirs.goal) and not hunted
    return Stakes(hunted, prize, ESCAPED in fates(ours.goal))
