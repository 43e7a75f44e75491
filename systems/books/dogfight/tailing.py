"""Who is behind whom. A tail is won only by dice, and each craft tails at most one other."""

from components.dogfight import Tail
from components.events import StatusChanged
from systems.books.dogfight.craft import pursuers, quarry_of
from systems.world import World


def take_tail(world: World, ship: int, quarry: int, pursuit: str = "lag") -> None:
    """Get behind a craft. Whoever would close a ring of tails loses theirs."""
    ahead: int | None = quarry
    while ahead is not None:
        if quarry_of(world, ahead) == ship:
            world.drop(ahead, Tail)
        ahead = quarry_of(world, ahead)
    world.put(ship, Tail(quarry, pursuit))


def lose_tail(world: World, ship: int) -> None:
    if (quarry := quarry_of(world, ship)) is not None:
        world.drop(ship, Tail)
        world.emit(StatusChanged("dogfight.tail", "lost", ship, quarry))


def outmaneuver(world: World, defender: int, attacker: int) -> None:
    """The defender becomes the attacker."""
    take_tail(world, defender, attacker)
    world.emit(StatusChanged("dogfight.tail", "reversed", defender, attacker))


def disentangle(world: World, ship: int) -> None:
    """End every tail that a craft is part of."""
    for other in (ship, *pursuers(world, ship)):
        world.drop(other, Tail)
