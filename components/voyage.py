"""A voyage as values: its chart, its fleet, its log, and the choices that move it on."""

# msgspec copies empty defaults for each instance.
# ruff: noqa: RUF012

from typing import Annotated

from msgspec import Meta, Struct

from components.design import Design, Name
from components.rolls import Outcome, Roll
from components.scenario import Written
from components.sheet import Tone
from components.snapshot import DiceState

DAY = 24
DAMAGE, CASUALTIES = "damage", "casualties"
"""What any book's ships may carry from one battle to the next."""

Count = Annotated[int, Meta(ge=0)]


class Place(Struct, frozen=True):
    """`kind` is one of the charter's. The chart is two units wide and one high."""

    name: str
    kind: str
    x: float
    y: float


class Chart(Struct, frozen=True):
    """A voyage starts at the first place. The last is the farthest from it."""

    places: Annotated[tuple[Place, ...], Meta(min_length=2)]
    lanes: tuple[tuple[Count, Count], ...]


class Consort(Written, frozen=True):
    """A ship of the fleet."""

    name: Name
    design: Design
    carried: dict[str, int] = {}
    experience: Count = 0

    @property
    def damage(self) -> int:
        return self.carried.get(DAMAGE, 0)


class Meeting(Written, frozen=True, kw_only=True):
    """Ships that bar the way. A `cornered` fleet cannot slip off, and a `final` win ends it all."""

    label: str
    ships: tuple[Design, ...]
    missions: tuple[str, ...] = ("fleet", "escape")
    level: str = ""
    """A shipped level to stage it in, in place of the skirmish's mission."""
    options: dict[str, str] = {}
    cornered: bool = False
    final: bool = False


class Engagement(Struct, frozen=True):
    """A battle that has been joined and not yet counted."""

    mission: str
    seed: int


class Aftermath(Struct, frozen=True):
    """How a meeting ended, with the enemy's ships sorted by what became of them."""

    won: bool
    beaten: tuple[Design, ...]
    standing: tuple[Design, ...]
    fought: bool = True


class Entry(Struct, frozen=True, omit_defaults=True):
    """A line of the log, which may be a roll."""

    hours: int
    rule: str
    text: str
    tone: Tone = "plain"
    roll: Roll | None = None
    outcome: Outcome | None = None


class Ending(Struct, frozen=True):
    won: bool
    text: str


class Voyage(Struct, frozen=True, kw_only=True):
    id: str
    book: str
    dice: DiceState
    chart: Chart
    trail: Annotated[tuple[Count, ...], Meta(min_length=1)] = (0,)
    """Every place reached, in order."""
    hours: Count = 0
    purse: int = 0
    fleet: tuple[Consort, ...] = ()
    tally: dict[str, int] = {}
    """Whatever else the book keeps count of."""
    meeting: Meeting | None = None
    battle: Engagement | None = None
    battles: Count = 0
    victories: Count = 0
    rounds: Count = 0
    """Of all its battles together."""
    log: tuple[Entry, ...] = ()
    news: Count = 0
    """Where the entries of the latest step begin."""
    ending: Ending | None = None

    @property
    def at(self) -> int:
        return self.trail[-1]

    @property
    def place(self) -> Place:
        return self.chart.places[self.at]

    @property
    def goal(self) -> int:
        return len(self.chart.places) - 1

    def count(self, name: str) -> int:
        return self.tally.get(name, 0)


class Choice(Struct, frozen=True, kw_only=True):
    """One thing the fleet could do. Like an offer, it supplies the button, odds and check."""

    action: str
    rule: str
    label: str
    icon: str
    variant: str = ""
    place: int | None = None
    """Where it leads, if it is a way to travel."""
    ship: int | None = None
    design: Design | None = None
    cost: int = 0
    hours: int = 0
    """If all goes well."""
    rolls: tuple[Roll, ...] = ()
    note: str = ""
    refusal: str = ""
    warning: str = ""
    worth: float = 0.0
    """What a sound officer thinks of it. The scripted player takes the greatest."""


class Kind(Written, frozen=True, kw_only=True):
    """A kind of place, and how many the chart has between its two ends."""

    label: str
    look: str
    note: str
    number: int = 0
    name: str = ""
    port: bool = False
    well: bool = False
    riches: int = 0


class Berth(Written, frozen=True):
    """A ship for sale. Without a `price` it costs what its book says."""

    design: Design
    price: int = 0


class Charter(Written, frozen=True, kw_only=True):
    """A book's voyage as its voyage.toml sets it out."""

    title: str
    pitch: str
    victory: str
    late: str
    lost: str
    side: Name
    enemy: Name
    sky: str
    lights: tuple[tuple[str, float, float, float], ...] = ()
    """The look, x, y and radius of anything that shines on the chart."""
    haze: tuple[tuple[int, int, int], tuple[int, int, int]]
    currency: str
    purse: int
    thrifty: bool = False
    """Whether money is the goal, so that a sound officer buys only what was lost."""
    days: int
    span: int
    unit: str
    """The chart is `span` of these high."""
    rings: int = 0
    """Where travel ignores the lanes, the chart has rings this far apart in their place."""
    places: tuple[str, ...]
    start: str
    end: str
    kinds: dict[str, Kind]
    fleet: tuple[Consort, ...]
    most_ships: int
    names: tuple[Name, ...]
    enemy_names: tuple[Name, ...]
    for_sale: tuple[Berth, ...] = ()
    prices: dict[str, int] = {}
    """For each one added of a ware that the book does not price."""
    hand_price: int
    refit_hours: int = 0
    safe: tuple[str, ...]
    """The fates that a ship comes back from."""
    salvable: tuple[str, ...] = ()
    """Those that it comes back from if the battle was won."""
    caught: dict[str, str] = {}
    """The battle's options after a failure to slip away."""
    foes: tuple[Meeting, ...] = ()
    guard: Meeting
