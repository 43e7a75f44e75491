"""Everything the rest of the game may know about one set of rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from components.component import Component
from components.design import Build, Catalogue, Design
from components.events import Removed
from components.example import Given, Working
from components.orders import Offer
from components.rolls import Amount
from components.scenario import Body, Level
from components.sheet import Band, Mark, Sheet
from systems.dice import Roller
from systems.view import View
from systems.voyage.passage import VoyageRules
from systems.world import World

System = Callable[[World], None]


@dataclass(frozen=True, slots=True)
class Action:
    """One button: what it offers, and what taking up an offer does.

    `offers` gets the ship's own side's view and the targets worth considering, which it may
    ignore. It yields refused offers too, and nothing if the ship could never do this.
    Points and slots are checked and spent by `systems.orders`, not here.
    """

    offers: Callable[[View, int, Sequence[int]], Iterable[Offer]]
    carry_out: Callable[[World, int, Offer], None]
    icon: str
    at_once: bool = True
    """Whether it is carried out when ordered, or waits for the ship's turn."""
    setting: bool = False
    """Whether it only changes a standing intention, and so can be repeated within a round."""


@dataclass(frozen=True, slots=True)
class Aid:
    """A shipyard button. `apply` gets a way to roll dice, and says in a line what it did."""

    label: str
    icon: str
    rule: str
    apply: Callable[[Design, Callable[[Amount], int]], tuple[Design, str]]


def _no_marks(view: View) -> tuple[Mark, ...]:
    return ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulebook:
    id: str
    title: str
    summary: str
    catalogue: Catalogue
    components: tuple[type[Component], ...]
    """The book's own components, which snapshots must be able to decode."""
    bands: tuple[Band, ...]
    ticks_per_round: int
    seconds_per_round: float
    free_flight: bool
    """Whether players steer, or piloting dice choose the range."""

    build: Callable[[Design], Build]
    aids: tuple[Aid, ...] = ()
    examples: Mapping[str, Callable[[Given, Roller], Working]] = field(default_factory=dict)
    """Calculations that worked examples may name, for the rules between battles."""
    voyage: VoyageRules
    furnish: Callable[[Body], tuple[Component, ...]]
    """The book's own components for one of its fixtures."""
    deploy: Callable[[World, Level], None]
    """Runs once, when everything in the level has been spawned."""
    settle: Callable[[World, Level], None] = lambda world, level: None
    """Runs after a game master's edit: readies any newcomer, and renews whatever is derived."""
    presume: Callable[[World, str], None] = lambda world, side: None
    """Mends a battle imagined by a side, whose enemies have their opening orders back."""
    dismiss: Callable[[World, str, Removed], None] = World.retire
    """Takes a ship out of play with a fate, and lets go of everything tied to it."""

    opening: tuple[System, ...]
    """Run as each round opens. They give every ship its `Turn`."""
    during: tuple[System, ...]
    """Run every tick, before anything moves. One of them calls `take_turn`."""
    closing: tuple[System, ...]
    aftermath: tuple[System, ...] = ()
    """Run every tick after the battle is decided, while the ending plays out."""

    actions: Mapping[str, Action]
    """In the order of their buttons."""
    sheet: Callable[[View, int], Sheet]
    """Describes anything on the map, to whichever side's view it is given."""
    marks: Callable[[View], tuple[Mark, ...]] = _no_marks
    encounter: Callable[[World], tuple[str, tuple[Design, ...]]] | None = None
    """Rolls a named opposing fleet on the book's encounter table, if it has one."""
