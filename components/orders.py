"""What a player can ask of a ship, what a book offers, and the orders that a ship holds."""

from typing import ClassVar

from msgspec import Struct

from components.component import Component
from components.edits import Edit
from components.motion import Burn, Coast, FlyTo, MatchWith, Point
from components.rolls import Roll, Strike


class Offer(Struct, frozen=True, kw_only=True, gc=False):
    """One thing a ship could do. It supplies the button, the odds, the bot's move and the check.

    Offers with one `action` share a button; `variant` tells them apart, and is shown.
    """

    action: str
    rule: str
    label: str
    variant: str = ""
    target: int | None = None
    slot: str = ""
    """Offers that share a slot exclude each other in a round. Empty means the action's own."""
    cost: int = 0
    rolls: tuple[Roll, ...] = ()
    """The offer's chance is that of passing every check and contest here."""
    strike: Strike | None = None
    note: str = ""
    refusal: str = ""
    """Why it cannot be done now."""
    warning: str = ""
    """Why it would be unwise. Standing orders pass over it."""
    active: bool = False
    """A setting that is already in force."""
    worth: float = 0.0
    """What a sound officer thinks it gains. Bots take only positive worth."""


class Act(Struct, frozen=True, tag=True):
    """Take up an offer."""

    ship: int
    action: str
    variant: str = ""
    target: int | None = None


class Cancel(Struct, frozen=True, tag=True):
    """Withdraw an action that has not been carried out."""

    ship: int
    action: str


class Stand(Struct, frozen=True, tag=True):
    """Add an action to the end of the standing orders, or take it off. No variant means any."""

    ship: int
    action: str
    variant: str = ""
    on: bool = True


class Aim(Struct, frozen=True, tag=True):
    """Choose the target that standing orders prefer."""

    ship: int
    target: int | None


class Steer(Struct, frozen=True, tag=True):
    """Set the course, in a book where ships fly freely."""

    ship: int
    course: Coast | Burn | FlyTo | MatchWith


class Bear(Struct, frozen=True, tag=True):
    """Choose the direction from its mark in which to end up, where dice choose the range."""

    ship: int
    bearing: Point | None


class Delegate(Struct, frozen=True, tag=True):
    """Hand a ship to its crew, or take it back."""

    ship: int
    on: bool = True


class Go(Struct, frozen=True, tag=True):
    """Carry out the side's waiting orders now instead of at the next tick."""


Order = Act | Cancel | Stand | Aim | Steer | Bear | Delegate | Go | Edit


class Waiting(Struct, frozen=True):
    """An accepted action, with the slot and points that it holds until it is carried out."""

    act: Act
    slot: str
    cost: int


class Orders(Component, frozen=True):
    private: ClassVar[bool] = True

    target: int | None = None
    waiting: tuple[Waiting, ...] = ()
    standing: tuple[tuple[str, str], ...] = ()
    """(action, variant), in order of priority."""
    bearing: Point | None = None
    delegated: bool = False


class Turn(Component, frozen=True):
    """The moment of this round (from 1) at which the ship acts; lower `rank` goes first."""

    moment: int
    rank: int = 0


class Points(Component, frozen=True):
    """The budget for offers that cost something."""

    left: int
    pool: int


class Spent(Component, frozen=True):
    """The slots used this round."""

    slots: tuple[str, ...] = ()
