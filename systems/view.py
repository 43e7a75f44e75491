"""Reading a battle's entities: all of them, or those that one side may know of."""

from abc import ABC, abstractmethod
from typing import TypeVar

from components.component import Component
from components.motion import Motion
from components.ship import Hidden, Identity, Options, Ship
from systems.geometry import distance

C = TypeVar("C", bound=Component)

BATTLE = 1
"""The entity that holds components of the whole battle."""
ONLOOKER = ""
"""The side of someone who may know only what every side knows."""


class View(ABC):
    """Rules describe rolls from a view, so an offer and its resolution share that code."""

    tick: int
    round: int
    ticks_per_round: int

    @abstractmethod
    def get(self, entity: int, kind: type[C]) -> C:
        """An entity's component. Raises KeyError if it has none that can be seen."""

    @abstractmethod
    def find(self, entity: int, kind: type[C]) -> C | None:
        """An entity's component, or None."""

    @abstractmethod
    def each(self, kind: type[C]) -> list[tuple[int, C]]:
        """Every entity with such a component, in order of id."""

    @property
    def moment(self) -> int:
        """Ticks since the round opened."""
        return self.tick - (self.round - 1) * self.ticks_per_round

    def has(self, entity: int, kind: type[Component]) -> bool:
        return self.find(entity, kind) is not None

    def option(self, name: str) -> str:
        return self.get(BATTLE, Options).chosen[name]

    def side_of(self, entity: int) -> str:
        return self.get(entity, Identity).side

    def ships(self, side: str | None = None) -> list[int]:
        """The ships in play, in the level's order."""
        return [ship for ship, flag in self.each(Ship) if side is None or flag.side == side]

    def enemies(self, entity: int) -> list[int]:
        side = self.side_of(entity)
        return [ship for ship, flag in self.each(Ship) if flag.side != side]

    def distance(self, a: int, b: int) -> float:
        return distance(self.get(a, Motion), self.get(b, Motion))


class SideView(View):
    """One side's window on the world. What is hidden is fixed when it is made: do not keep it."""

    def __init__(self, world: View, side: str) -> None:
        self.side = side
        self.tick, self.round, self.ticks_per_round = world.tick, world.round, world.ticks_per_round
        self._world = world
        self._hidden = {
            entity for entity, hidden in world.each(Hidden) if unseen(hidden.sides, side)
        }

    def get(self, entity: int, kind: type[C]) -> C:
        if entity in self._hidden or (kind.private and not self._owns(entity)):
            raise KeyError(entity)
        return self._world.get(entity, kind)

    def find(self, entity: int, kind: type[C]) -> C | None:
        if entity in self._hidden or (kind.private and not self._owns(entity)):
            return None
        return self._world.find(entity, kind)

    def each(self, kind: type[C]) -> list[tuple[int, C]]:
        found = self._world.each(kind)
        if kind.private:
            return [pair for pair in found if self._owns(pair[0])]
        hidden = self._hidden
        return [pair for pair in found if pair[0] not in hidden] if hidden else found

    def _owns(self, entity: int) -> bool:
        identity = self._world.find(entity, Identity)
        return identity is not None and identity.side == self.side != ONLOOKER


def unseen(hidden_from: tuple[str, ...], side: str) -> bool:
    """Whether something hidden from those sides is hidden from this one."""
    return bool(hidden_from) if side == ONLOOKER else side in hidden_from
