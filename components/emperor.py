"""The state of ships, hazards and contacts under Last Emperor."""

from typing import ClassVar

from msgspec import Struct

from components.component import Component


class Ratings(Component, frozen=True):
    """What a ship was built with. Acceleration and Handling leave out any dynamic drive."""

    hull: str
    spaces: int
    durability: int
    acceleration: int
    handling: int
    sensor: int
    stealth: int


class Structure(Component, frozen=True):
    left: int
    maximum: int


class Crew(Component, frozen=True):
    """`pool` is the dice of every station; `reflexes` the captain's Dexterity + Composure."""

    grade: str
    pool: int
    reflexes: int


class Initiative(Component, frozen=True):
    total: int


class Fumbled(Component, frozen=True):
    """The stations whose chance die showed a 1, and which lose their next roll."""

    stations: tuple[str, ...] = ()


class Battery(Struct, frozen=True):
    """Like guns, which fire together. `volleys` is None if they never run out."""

    weapon: str
    guns: int
    volleys: int | None = None
    aim: int = 0


class Armament(Component, frozen=True):
    batteries: tuple[Battery, ...]


class TakingAim(Component, frozen=True):
    """During a ship's turn: the batteries that do not fire will aim."""


class DynamicDrive(Component, frozen=True):
    """Drive points that serve Acceleration, except for those `shifted` to Handling."""

    points: int
    least: int
    most: int
    shifted: int


class Trim(Component, frozen=True):
    """The dynamic points that the pilot wants on Handling from the next helm phase."""

    private: ClassVar[bool] = True

    shifted: int


class Jolted(Component, frozen=True):
    """Lightning has taken Acceleration until this turn's helm phase is over."""

    points: int


class Escaping(Component, frozen=True):
    """Has won past Long range, and leaves as the turn ends."""


class DamageControl(Component, frozen=True):
    """`reserve` is the Structure that may still be repaired; `due` the round of the next rolls."""

    teams: int
    reserve: int
    workshop: bool
    due: int | None = None


class Hulk(Component, frozen=True):
    """At zero Structure since a round, and `battered` by this much damage since."""

    since: int
    battered: int = 0


class Docked(Component, frozen=True):
    """Clamped to an enemy, with boarders aboard it."""

    target: int


class Boarded(Component, frozen=True):
    """The successes by which the boarders lead, or trail if negative."""

    lead: int = 0


class Hangar(Component, frozen=True):
    craft: int
    launched: int = 0


class Pods(Component, frozen=True):
    """Escape pods, aboard a ship or adrift together."""

    count: int


class Undetected(Component, frozen=True):
    """The enemy knows this ship only as that contact."""

    contact: int


class Contact(Component, frozen=True):
    """An unresolved blip, which shows only how faint it is."""

    stealth: int


class Hazard(Component, frozen=True):
    """Ships that fly within this distance must pilot their way through."""

    reach: float


class Threaded(Component, frozen=True):
    """Has already rolled for hazards this turn."""


class Stakes(Component, frozen=True):
    """What the level's goals make of a ship."""

    hunted: bool = False
    """The enemy scores by shooting it down."""
    prize: bool = False
    """The enemy scores only by capturing it."""
    runner: bool = False
    """Its own side scores if it escapes."""
