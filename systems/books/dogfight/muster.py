"""Sets a battle up: the arena, surprise, initiative, standing orders and what each craft is for."""

from components.dogfight import Aims, Arena, Armament, Berthed, Castaway, Doctrine, Pilot
from components.events import StatusChanged
from components.orders import Orders
from components.pursuit import Intent
from components.scenario import Level, Side
from components.ship import Identity
from systems.books import pursuit
from systems.books.dogfight.craft import name_of, vehicle
from systems.books.dogfight.dexterity import initiative
from systems.books.dogfight.helm import take_stations
from systems.books.dogfight.shipyard import CATALOGUE, SURPRISE
from systems.books.dogfight.stealth import conceal_all
from systems.data import skies
from systems.orders import can_target
from systems.view import BATTLE, View
from systems.world import World


def deploy(world: World, level: Level) -> None:
    sky = skies()[level.sky]
    world.put(BATTLE, Arena(sky.arena, bool(sky.lights), tuple(side.id for side in level.sides)))
    for person, _ in world.each(Castaway):
        world.change(person, Identity, kind="object")
        if sky.arena == "atmosphere":
            world.change(person, Castaway, protected=True)
    pursuit.engage(world, level)
    take_stations(world)
    conceal_all(world)
    for number, side in enumerate(level.sides):
        surprised = world.option("surprise") == SURPRISE[number + 1]
        for ship in world.ships(side.id):
            if vehicle(world, ship).section == "land":
                world.drop(ship, Berthed)
                world.change(ship, Intent, stance="hold")
            total = world.roll(initiative(world, ship), ship).total
            world.put(ship, Pilot(total, surprised), _aims(world, ship, side, level))
            _give_orders(world, ship)
            if surprised:
                world.emit(StatusChanged("dogfight.surprise", "caught", ship))


def _give_orders(world: World, ship: int) -> None:
    """Left alone, a craft takes off, defends or pursues, and fires whatever bears."""
    mark, view = world.get(ship, Intent).mark, world.view(world.side_of(ship))
    hostile = can_target(view, ship, mark)
    if mark is not None and view.has(mark, Identity) and not hostile:
        world.change(ship, Doctrine, errand=mark)
    standing = [("defend", ""), ("pursue", "")]
    if world.has(ship, Berthed):
        standing.insert(0, ("berth", "Take off"))
    elif world.get(ship, Doctrine).errand is not None:
        standing.insert(0, ("berth", ""))
    standing += [(weapon.kind, "") for weapon in world.get(ship, Armament).weapons]
    world.change(ship, Orders, target=mark if hostile else None, standing=tuple(standing))


def _aims(view: View, ship: int, side: Side, level: Level) -> Aims:
    """Prey are those that our goal counts, and those that the enemy's goal must keep safe."""
    goal, foe = side.goal, next(other for other in level.sides if other is not side)

    def counted(whose: Side) -> tuple[int, ...]:
        names = whose.goal.ships
        fleet = view.ships(whose.goal.whose)
        return tuple(one for one in fleet if not names or name_of(view, one) in names)

    ours = counted(side) if goal.whose == foe.id else ()
    theirs = counted(foe) if foe.goal.whose == foe.id else ()
    if "docked" in foe.goal.fates and not foe.goal.ships:
        theirs = tuple(one for one in theirs if not vehicle(view, one).size)
    only_captures = [fate for fate in goal.fates if fate in CATALOGUE.defeats] == ["captured"]
    return Aims(
        prey=(*ours, *theirs),
        prizes=ours if only_captures else (),
        rescues=goal.whose if goal.count == "people" and goal.whose == side.id else "",
        ends=goal.fates if ship in counted(side) else (),
    )
