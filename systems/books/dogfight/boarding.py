"""Raids on another craft, through a Ram or a docking tube."""

from components.assault import Party, Sidearm
from components.dogfight import Berthed, Raid
from components.events import GaugeChanged, Removed, StatusChanged
from components.ship import People
from systems.books import assault
from systems.books.dogfight.control import set_down
from systems.books.dogfight.damage import leave
from systems.books.dogfight.tables import TABLES
from systems.view import View
from systems.world import World

_HOUSE = TABLES.boarding
_SIDEARM = Sidearm(_HOUSE.sidearm)
_TERMS = assault.Terms(
    "dogfight.sidearm",
    "dogfight.sidearm",
    "dogfight.trooper",
    _HOUSE.hit_points,
    _HOUSE.to_hit,
    _HOUSE.defence,
    _HOUSE.abreast,
    _HOUSE.exchanges,
)


def boarders(view: View, ship: int) -> int:
    """A raid takes half the crew."""
    return view.get(ship, People).count // 2


def why_not_board(view: View, ship: int, target: int) -> str:
    if not boarders(view, ship):
        return "Too few crew to board"
    return "Already boarded" if any(raid.target == target for _, raid in view.each(Raid)) else ""


def prospect(view: View, ship: int, target: int) -> float:
    """Roughly how likely a raid is to carry a craft. Equal numbers slightly favour defenders."""
    ours, theirs = boarders(view, ship), view.get(target, People).count
    return min(1.0, max(0.0, 1.5 * ours / max(1, theirs) - 1.05))


def board(world: World, ship: int, target: int) -> None:
    """Make fast and send the boarders across. They fight as each of the craft's turns ends."""
    set_down(world, ship, target)
    attackers = Party(boarders(world, ship), _SIDEARM)
    defenders = Party(world.get(target, People).count, _SIDEARM)
    world.put(ship, Raid(target, assault.begin(_TERMS, attackers, defenders)))
    world.emit(StatusChanged("dogfight.boarding", "begun", ship, target, attackers.strength))


def press_raid(world: World, ship: int) -> None:
    raid = world.find(ship, Raid)
    if raid is None:
        return
    before, target = raid.assault, raid.target
    after = assault.fight(world, _TERMS, before, ship, target)
    for craft, lost in (
        (ship, after.attackers.lost - before.attackers.lost),
        (target, after.defenders.lost - before.defenders.lost),
    ):
        if lost:
            world.put(craft, People(max(0, world.get(craft, People).count - lost)))
            world.emit(GaugeChanged("dogfight.boarding", "fallen", craft, value=lost))
    if after.carried:
        leave(world, "captured", Removed("dogfight.boarding", "captured", target), hulk=True)
    elif after.over:
        world.drop(ship, Raid, Berthed)
        world.emit(StatusChanged("dogfight.boarding", "repelled", ship, target))
    else:
        world.change(ship, Raid, assault=after)
