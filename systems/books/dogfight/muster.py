"""Sets a battle up: the arena, surprise, initiative, standing orders and what each craft is for."""

from components.dogfight import (
    Aims,
    Arena,
    Armament,
    Berthed,
    Camouflaged,
    Castaway,
    Doctrine,
    Pilot,
)
from components.events import StatusChanged
from components.motion import Motion
from components.orders import Orders
from components.pursuit import Intent
from components.scenario import Level, Side
from components.ship import Identity
from systems.books import pursuit
from systems.books.dogfight.craft import name_of, vehicle
from systems.books.dogfight.dexterity import initiative
from systems.books.dogfight.helm import take_stations
from systems.books.dogfight.shipyard import CATALOGUE, SURPRISE
from systems.books.dogfight.stealth import conceal_all, hide
from systems.books.dogfight.turns import schedule
from systems.data import skies
from systems.orders import can_target
from systems.view import BATTLE, View
from systems.world import World


def deploy(world: World, level: Level) -> None:
    sky = skies()[level.sky]
    world.put(BATTLE, Arena(sky.arena, bool(sky.lights), tuple(side.id for side in level.sides)))
    _cast_away(world)
    # Hidden before anyone picks a mark, so that no craft starts out pointing at one.
    for ship, _ in world.each(Camouflaged):
        hide(world, ship)
    pursuit.engage(world, level)
    take_stations(world)
    conceal_all(world)
    for number, side in enumerate(level.sides):
        surprised = world.option("surprise") == SURPRISE[number + 1]
        for ship in world.ships(side.id):
            world.put(ship, _aims(world, ship, side, level))
            _ready(world, ship, surprised)


def settle(world: World, level: Level) -> None:
    """After an edit: ready any newcomer, renew aims and stations, and lift off vanished ground."""
    _cast_away(world)
    newcomers = pursuit.admit(world)
    take_stations(world)
    for side in level.sides:
        for ship in world.ships(side.id):
            world.put(ship, _aims(world, ship, side, level))
    for ship in newcomers:
        _ready(world, ship, surprised=False)
    for ship, berth in world.each(Berthed):
        if berth.host is not None and not world.has(berth.host, Motion):
            world.drop(ship, Berthed)
    if not world.moment:
        schedule(world)


def _cast_away(world: World) -> None:
    for person, _ in world.each(Castaway):
        world.change(person, Identity, kind="object")
        if world.get(BATTLE, Arena).kind == "atmosphere":
            world.change(person, Castaway, protected=True)


def _ready(world: World, ship: int, surprised: bool) -> None:
    if vehicle(world, ship).section == "land":
        world.drop(ship, Berthed)
        world.change(ship, Intent, stance="hold")
    world.put(ship, Pilot(world.roll(initiative(world, ship), ship).total, surprised))
    _give_orders(world, ship)
    if surprised:
        world.emit(StatusChanged("dogfight.surprise", "caught", ship))


def _give_orders(world: World, ship: int) -> None:
    """Left alone, a craft sees its errand through, or else defends or pursues, and fires."""
    mark, view = world.get(ship, Intent).mark, world.view(world.side_of(ship))
    hostile = can_target(view, ship, mark)
    if mark is not None and view.has(mark, Identity) and not hostile:
        world.change(ship, Doctrine, errand=mark)
    standing = [("berth", ""), ("defend", ""), ("pursue", "")]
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
        goal,
        prey=(*ours, *theirs),
        prizes=ours if only_captures else (),
        ends=goal.fates if ship in counted(side) else (),
    )
