"""What all books agree an entity is: a name, a side, who knows of it and how it ended."""

from typing import Literal

from components.component import Component

Kind = Literal["ship", "object", "body", "light", "anchor"]
"""Objects are ordnance, pods and drones; lights are stars and their glows; anchors are unseen."""


class Identity(Component, frozen=True):
    name: str
    kind: Kind
    look: str = ""
    side: str = ""
    radius: float = 0.0
    spin: int = 1


class Ship(Component, frozen=True):
    """Marks a ship that is still in play."""

    side: str


class Targetable(Component, frozen=True):
    """Marks something other than a ship that sides other than its own may aim at."""


class People(Component, frozen=True):
    """Everyone aboard, wounded included. A side is in play while any have no fate."""

    count: int


class Hidden(Component, frozen=True):
    """The sides that may not know of this entity, nor of any event that involves it."""

    sides: tuple[str, ...]


class Fate(Component, frozen=True):
    """How an entity left play: one of its book's fates, such as "docked" or "destroyed"."""

    kind: str
    round: int


class Options(Component, frozen=True):
    """The choices made at setup, kept on the battle's own entity."""

    chosen: dict[str, str]
