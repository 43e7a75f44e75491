"""A game as it is stored. A save and a replay are the same record, one still unfinished."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from components.events import Event
from components.orders import Order
from components.scenario import Level, Result
from components.sheet import Band, Frame
from components.wording import Rule

Mode = Literal["solo", "sealed", "open"]


class Table(Struct, frozen=True, kw_only=True):
    """Who is playing, in the level's order of sides, and how two people share the screen."""

    players: tuple[str, str]
    names: tuple[str, str] = ("", "")
    mode: Mode = "solo"
    clock: Annotated[int, Meta(ge=0)] = 0
    """Seconds allowed for planning sealed orders; 0 for no limit."""
    duplicate: bool = False
    first_leg: Result | None = None
    """In the return leg of a duplicate match, how the first went, with the names swapped."""
    sealed: tuple[str, ...] = ()
    """The sides that have finished planning this round."""
    running_on: tuple[str, ...] = ()
    """The sides that are content to skip planning until something happens."""
    master: bool = False
    """Whether this is a game master's table, the only kind at which edits are accepted."""
    voyage: str = ""
    """Which battle of which voyage this is, if it is one."""

    def reset(self) -> "Table":
        """The same table, for a new game."""
        return replace(self, sealed=(), running_on=())


class Given(Struct, frozen=True, array_like=True):
    tick: int
    side: str
    order: Order


class Still(Struct, frozen=True, array_like=True):
    """One tick. `frame` holds only the blips that changed in more than their motion."""

    frame: Frame
    motions: list[tuple[int, float, float, float, float, float, float, float]]
    """For everything on the map: id, the six numbers of its motion, and its throttle."""
    events: int
    """How many of the chapter's events have happened by now."""


class Chapter(Struct):
    """One round: the state as it opened, the orders, and all that could be seen."""

    opening: bytes
    orders: list[Given] = []
    events: list[Event] = []
    stills: list[Still] = []


class Record(Struct, frozen=True, kw_only=True):
    """The pace, bands and wording are copied in, so that watching needs none of today's rules."""

    game: str
    """Tells this game from all others, across its saves."""
    name: str = ""
    written: float = 0.0
    """Seconds since 1970."""
    level: Level
    seed: int
    table: Table
    round: int
    tick: int
    result: Result | None
    ticks_per_round: Annotated[int, Meta(ge=1)]
    bands: tuple[Band, ...]
    wording: dict[str, Rule]
    state: bytes
    """The snapshot to resume from, or the one in which the battle was decided."""
    chapters: Annotated[tuple[bytes, ...], Meta(min_length=1)]
    """Each compressed as its round ends, so that saving costs the same in any round."""
    thumbnail: bytes = b""
