"""What a book has to build with, a ship as a value, and what building it gives."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from components.component import Component

Name = Annotated[str, Meta(min_length=1, max_length=40)]
C = TypeVar("C", bound=Component)

MOST_PARTS = 64
MINUTES = {"month": 43_200, "week": 10_080, "day": 1_440, "hour": 60, "minute": 1}


class Design(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A hull, a crew quality, parts and numbers, all named from a book's catalogue."""

    hull: Name
    crew: str = ""
    parts: Annotated[tuple[Name, ...], Meta(max_length=MOST_PARTS)] = ()
    stats: dict[str, int] = {}


class NamedDesign(Design, frozen=True, kw_only=True):
    """A design as its own file gives it. A `budget` of 0 is none."""

    format: Literal[1]
    name: Name
    book: str
    budget: Annotated[int, Meta(ge=0, le=10**16)] = 0


class Ware(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Something on the shipyard's list: a part, a stat, or a line that the book works out."""

    id: str
    kind: Literal["part", "stat", "fixed"] = "part"
    label: str = ""
    group: str
    text: str
    rule: str
    """Its entry in the book's rules.toml."""
    price: int = 0
    """As the book lists it. `Line.price` is what it comes to on a given hull."""
    takes: str = ""
    """The time to install one, as in "3 weeks"."""
    fitting: str = ""
    """How it is drawn on the hull."""
    icon: str = "crew"
    """Stands for it in the list, if no piece is drawn."""
    unset: str = ""
    """What leaving a stat out of the design means, if that is a choice."""
    by_hull: bool = False
    """Whether its value only makes sense on the hull that it was set for."""

    @property
    def name(self) -> str:
        return self.label or self.id

    @property
    def minutes(self) -> int:
        number, _, unit = self.takes.partition(" ")
        return int(number) * MINUTES[unit.removesuffix("s")] if unit else 0


class Line(Struct, frozen=True):
    """A ware as it stands on one design. `own` more come with the hull, and cost nothing."""

    ware: Ware
    count: int
    most: int
    least: int = 0
    own: int = 0
    price: int = 0
    cost: int = 0
    note: str = ""
    shown: str = ""
    """Stands in for the count, as dice do for a number that is still to be rolled."""
    automatic: bool = False
    """Whether the design leaves it unset."""


class Allowance(Struct, frozen=True):
    label: str
    used: int
    most: int


class Fault(Struct, frozen=True):
    """A broken constraint. `about` is the id or the group of the wares to blame, if any."""

    about: str
    text: str


class Build(Struct, frozen=True):
    """A design's components, which include `People`, its bill, and what makes it illegal."""

    components: tuple[Component, ...]
    faults: tuple[Fault, ...] = ()
    cost: int | None = None
    """The whole ship in the catalogue's currency, or None if it has no price."""
    wages: float = 0.0
    """For a week."""
    lines: tuple[Line, ...] = ()
    block: dict[str, str | int] = {}
    """The stat block, as labels and figures."""
    allowances: tuple[Allowance, ...] = ()
    explicit: Design | None = None
    """The design with its hull's parts written out, where naming one would displace them all."""

    @property
    def problems(self) -> tuple[str, ...]:
        return tuple(fault.text for fault in self.faults)

    @property
    def minutes(self) -> int:
        """The time to install every part, one after another."""
        return sum(line.count * line.ware.minutes for line in self.lines)

    def line(self, ware: str) -> Line:
        return {line.ware.id: line for line in self.lines}[ware]

    def component(self, kind: type[C]) -> C:
        return next(one for one in self.components if isinstance(one, kind))


class Hull(Struct, frozen=True):
    """A stat block. `strength` is a rough fighting value, for comparing fleets of one book."""

    name: str
    look: str
    stats: dict[str, str | int]
    strength: float = 1.0
    skies: tuple[str, ...] = ()
    """The skies that it can fight under, if not all."""
    basis: Literal["printed", "house"] = "printed"
    note: str = ""
    """Which of its figures are not of that basis."""


class Fixture(Struct, frozen=True):
    """A kind of body that levels may place, with the limits of any numbers that it takes."""

    name: str
    look: str
    radius: float
    stats: dict[str, tuple[int, int]] = {}


class Option(Struct, frozen=True):
    """A choice made at setup. The first is the default."""

    id: str
    label: str
    choices: tuple[str, ...]
    help: str = ""


class Catalogue(Struct, frozen=True, kw_only=True):
    hulls: tuple[Hull, ...]
    crews: tuple[str, ...]
    default_crew: str
    parts: tuple[str, ...] = ()
    stats: dict[str, tuple[int, int]] = {}
    """The numbers that a design may set, with their least and greatest values."""
    wares: tuple[Ware, ...] = ()
    currency: str = ""
    """What costs are counted in, if anything has a price."""
    fixtures: tuple[Fixture, ...] = ()
    options: tuple[Option, ...] = ()
    fates: tuple[str, ...]
    """Every way of leaving play, as the debrief words it: "destroyed", "docked"."""
    defeats: tuple[str, ...]
    """The fates that count as a ship beaten."""
