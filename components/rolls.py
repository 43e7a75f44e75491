"""Rolls as values. One description yields the result, the odds, the log line and the picture."""

from typing import Literal

from msgspec import Struct

ModifierKind = Literal["bonus", "dice", "advantage", "disadvantage"]


class Modifier(Struct, frozen=True, gc=False):
    """One named influence on a roll. In a pool, a bonus is automatic successes."""

    rule: str
    value: int = 0
    kind: ModifierKind = "bonus"


class Amount(Struct, frozen=True, tag=True, gc=False):
    """A quantity: max(dice + bonuses, floor) × times ÷ per, or nothing if under the threshold."""

    rule: str
    dice: str
    modifiers: tuple[Modifier, ...] = ()
    floor: int | None = None
    times: int = 1
    per: int = 1
    threshold: int | None = None


class Check(Struct, frozen=True, tag=True, gc=False):
    """Dice + bonuses, succeeding on `target` plus the `difficulty` modifiers, or more.

    With `naturals`, a 1 always fails and a 20 always succeeds. A success whose dice show
    `critical` or more is a critical.
    """

    rule: str
    dice: str
    modifiers: tuple[Modifier, ...]
    target: int
    difficulty: tuple[Modifier, ...] = ()
    naturals: bool = False
    critical: int | None = None

    @property
    def needed(self) -> int:
        return self.target + sum([term.value for term in self.difficulty])


class Contest(Struct, frozen=True, tag=True, gc=False):
    """Two totals compared. Ours succeeds only by being higher."""

    rule: str
    ours: Amount
    theirs: Amount


class Row(Struct, frozen=True, gc=False):
    """A table row for totals up to `upto`. The last row also takes everything higher."""

    upto: int
    label: str


class Lookup(Struct, frozen=True, tag=True, gc=False):
    """Dice + bonuses, read from a table."""

    rule: str
    dice: str
    modifiers: tuple[Modifier, ...]
    rows: tuple[Row, ...]


Roll = Amount | Check | Contest | Lookup


class Strike(Struct, frozen=True, gc=False):
    """What an attack would deal, for its odds: `shots` tries, each a check and then damage.

    `critical_share` of the criticals deal `critical`; the others deal plain damage. Each shot
    must first pass the `gate`, if there is one.
    """

    check: Check | None
    damage: Amount
    critical: Amount | None = None
    critical_share: float = 1.0
    shots: int = 1
    gate: Check | None = None
    before: str = ""
    """A defence that comes first and is not in these odds."""


class Face(Struct, frozen=True, array_like=True, gc=False):
    """One die as it fell. Fudge dice have 0 sides. Dropped dice and pool misses do not count."""

    sides: int
    value: int
    counts: bool = True


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a roll gave. `natural` is the dice alone; a contest carries the other side's too."""

    faces: tuple[Face, ...]
    natural: int
    total: int
    success: bool | None = None
    critical: bool = False
    margin: int = 0
    row: int = 0
    theirs: "Outcome | None" = None
