"""Who can be seen: Low flight hides a craft, and Stealth Camo does beyond Dogfight range."""

from components.dogfight import Arena, Camouflaged, Pilot
from components.events import StatusChanged
from components.ship import Hidden
from systems.books.dogfight.craft import band, pursuers
from systems.books.dogfight.tables import DOGFIGHT
from systems.books.dogfight.tailing import lose_tail
from systems.view import BATTLE
from systems.world import World


def conceal(world: World, ship: int) -> None:
    """Hide or show one craft, as it now stands. Nobody keeps a tail on what they cannot see."""
    hides = world.get(ship, Pilot).low or (
        world.has(ship, Camouflaged)
        and all(band(world, ship, enemy) > DOGFIGHT for enemy in world.enemies(ship))
    )
    if not hides:
        world.drop(ship, Hidden)
        return
    for pursuer in pursuers(world, ship):
        lose_tail(world, pursuer)
    hide(world, ship)


def hide(world: World, ship: int) -> None:
    ours = world.side_of(ship)
    world.put(ship, Hidden(tuple(side for side in world.get(BATTLE, Arena).sides if side != ours)))


def conceal_all(world: World) -> None:
    for ship in world.ships():
        conceal(world, ship)


def reveal(world: World, ship: int) -> None:
    """Attacking gives a craft away, and switches off its Stealth Camo."""
    world.drop(ship, Hidden)
    if world.get(ship, Pilot).low:
        world.change(ship, Pilot, low=False)
    if world.has(ship, Camouflaged):
        world.drop(ship, Camouflaged)
        world.emit(StatusChanged("dogfight.camo", "off", ship))
