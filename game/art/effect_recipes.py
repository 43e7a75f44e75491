"""The vocabulary of effects.toml.

Lengths are ship lengths, times are seconds and angles are whole turns, with 0 pointing from the
source to the target. A pair is a range to choose from, unless it is said to be a change.
"""

import msgspec

from assets import MEDIA
from game.theme import Colour

Pair = tuple[float, float]
SIDE = "side"


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Spray(Recipe, frozen=True):
    """Motes of one shape, thrown out from a point."""

    shape: str
    ink: str
    size: Pair  # A change, from birth to death.
    life: float = 0.4
    heat: float = 12
    n: int = 1
    delay: Pair = (0, 0)
    vary: float = 0.35  # How much size and life differ, when there are several.
    along: Pair = (1, 1)  # 0 is the source, 1 the target.
    ahead: float = 0
    ring: Pair = (0, 0)
    reach: Pair = (0, 0)  # Negative falls inwards.
    drift: Pair = (0, 0)  # A shared movement: forwards, and to the right.
    aim: float = 0
    cone: float = 1
    curl: float = 0
    ease: float = 2.5
    rise: float = 0  # The share of life spent brightening.
    hold: float = 0  # The share of life before it dims.
    even: bool = False  # Alike and evenly spaced, instead of scattered.
    aligned: bool = False  # Faces along `aim`, wherever it is thrown.


class Beam(Recipe, frozen=True):
    ink: str
    width: float
    life: float
    heat: float = 8
    delay: float = 0
    grow: float = 0.05  # Seconds to reach the target.
    jag: float = 0
    coil: float = 0
    sweep: float = 0


class Debris(Recipe, frozen=True):
    """Solid tumbling fragments."""

    n: int
    size: float
    reach: float
    life: float
    colour: Colour = (128, 132, 146)
    delay: float = 0


class Void(Recipe, frozen=True):
    """A black disc that swells and collapses."""

    size: float
    life: float
    delay: float = 0


class Part(Recipe, frozen=True):
    """Another effect, used within this one."""

    use: str
    scale: float = 1
    delay: float = 0
    along: float = 1
    n: int = 1
    over: float = 0
    scatter: float = 0


class Volley(Recipe, frozen=True):
    """Rounds that cross from source to target. A head lives for the flight; a tail is shed."""

    rounds: tuple[int, int] = (1, 4)  # For each shot, and the most that are drawn.
    over: float = 0.3
    delay: float = 0
    flight: float = 0.05
    path: Pair = (0, 1)
    ahead: Pair = (0, 0)  # Added to each end of the path.
    scatter: float = 0.2
    bow: float = 0
    head: tuple[Spray, ...] = ()
    tail: tuple[Spray, ...] = ()
    beams: tuple[Beam, ...] = ()
    muzzle: Part | None = None
    strike: Part | None = None


class Effect(Recipe, frozen=True):
    sprays: tuple[Spray, ...] = ()
    parts: tuple[Part, ...] = ()
    debris: tuple[Debris, ...] = ()
    voids: tuple[Void, ...] = ()
    volley: Volley | None = None
    shake: float = 0  # Pixels.


class Trail(Recipe, frozen=True):
    rate: float  # Motes a second at full strength, shared among the sprays by their `n`.
    sprays: tuple[Spray, ...]


class Halo(Recipe, frozen=True):
    """One layer of a halo, repeating `rate` times a second. Lengths are in halo radii."""

    shape: str
    ink: str
    size: Pair  # A change over each cycle, as is `ring`.
    heat: float
    n: int = 1
    rate: float = 1
    ring: Pair = (0, 0)
    pulse: float = 0  # How much dimmer the ends of a cycle are than its middle.
    spin: float = 0
    aim: float = 0
    scatter: float = 0


class Book(Recipe, frozen=True):
    inks: dict[str, Colour]
    pieces: dict[str, Effect]
    effects: dict[str, Effect]
    trails: dict[str, Trail]
    halos: dict[str, tuple[Halo, ...]]


BOOK = msgspec.toml.decode((MEDIA / "effects.toml").read_bytes(), type=Book)
