"""The state of ships and places in Through the Gate."""

from typing import ClassVar, Literal

from msgspec import Struct

from components.assault import Assault, Sidearm
from components.component import Component

Control = Literal["gunner", "pilot", "automated"]
Nature = Literal["starship", "starfighter", "mine", "monster"]


class Vessel(Component, frozen=True):
    """The numbers of a stat block that battle does not change. Movement 0 is Stopped, 3 Fast."""

    hull: str
    nature: Nature
    armor_class: int
    movement: int
    targeting: int
    strength: float
    ftl: bool = False


class Hull(Component, frozen=True):
    points: int
    maximum: int


class Shields(Component, frozen=True):
    """A field that soaks damage and wears down as it does. At zero it no longer recovers."""

    strength: int
    maximum: int
    capacitors: int = 0


class Crew(Component, frozen=True):
    """`hands` are those fit and aboard. All beyond the `minimum` can man a gun."""

    grade: str
    ability: int
    proficiency: int
    hands: int
    minimum: int
    sidearm: Sidearm
    unschooled: tuple[str, ...] = ()
    """The rules of the posts for which nobody has the background."""


class Battery(Struct, frozen=True):
    """Like mounts under like control, each dealing `dice` d6."""

    weapon: str
    mounts: int
    control: Control
    dice: int


class Armament(Component, frozen=True):
    batteries: tuple[Battery, ...]
    missiles: int = 0
    charge: int = 0
    """Rounds that the planetary laser has charged."""
    winded: bool = False
    """Whether a monster's breath is spent."""


class Initiative(Component, frozen=True):
    total: int


class Mission(Component, frozen=True):
    """What the level's goals mean for a ship."""

    private: ClassVar[bool] = True

    quarry: tuple[int, ...] = ()
    """The enemies whose defeat or flight decides the battle."""
    prizes: tuple[int, ...] = ()
    """The enemies that count only if captured."""
    runners: tuple[int, ...] = ()
    """The enemies that count for their own side by getting away."""
    exits: tuple[str, ...] = ()
    """The fates by which this ship scores by getting away."""
    wary: bool = False
    """Whether the briefing tells of an enemy that can cloak."""


class Stricken(Component, frozen=True):
    """Damage taken at this moment, whose consequences wait until tied ships have fired."""

    points_before: int
    shattered: bool = False
    attackers: tuple[int, ...] = ()
    """Those that hit it when it had no hit points left."""


class Dying(Component, frozen=True):
    """At 0 hit points and making destruction saves."""

    successes: int = 0
    failures: int = 0
    blows: tuple[tuple[int, int], ...] = ()
    """(round, attacker) of the hits that have lately cost it a failure."""


class DeadInSpace(Component, frozen=True):
    """Stabilised at 0 hit points since that round."""

    since: int


class Ionised(Component, frozen=True):
    """Movement classes lost for the next helm phase."""

    hits: int


class ShutDown(Component, frozen=True):
    """Engines and weapons are out from after the tick `since`, by that ship's grappler."""

    rounds: int
    since: int
    by: int


class Gripped(Component, frozen=True):
    """Held in that ship's tractor beam."""

    by: int


class Boarding(Component, frozen=True):
    """The ship's party is fighting aboard another."""

    target: int
    assault: Assault


class Cloak(Component, frozen=True):
    """While `on`, the enemy knows where the ship is only up to the tick `located_until`."""

    on: bool = True
    located_until: int = -1
    pinpointed: bool = False
    """Hit while unable to move, so that the next attack is not at disadvantage."""


class Spooling(Component, frozen=True):
    """Rounds until the FTL drive is ready."""

    rounds: int


class Dormant(Component, frozen=True):
    """A mine that has not yet detected a ship."""


class Terrain(Component, frozen=True):
    """A fixture, by its name in the tables."""

    kind: str
