"""The closed vocabulary of things that happen. Events are output only: no rule listens."""

from msgspec import Struct

from components.rolls import Outcome, Roll


class Happening(Struct, tag=True, omit_defaults=True, gc=False):
    """`cue` picks the words, picture and sound among those of the rule's entry in rules.toml.

    The world stamps `tick`, `round` and `unseen_by` on emitting.
    """

    rule: str
    cue: str = ""
    subject: int | None = None
    target: int | None = None
    value: int = 0
    detail: str = ""
    tick: int = 0
    round: int = 1
    unseen_by: tuple[str, ...] = ()


class Rolled(Happening, kw_only=True):
    roll: Roll
    outcome: Outcome


class Launched(Happening):
    """The subject sent `value` things on their way to the target."""


class Struck(Happening, kw_only=True):
    """`shots` from the subject reached the target, or missed it, for `value` damage."""

    hit: bool = True
    shots: int = 1


class GaugeChanged(Happening):
    """A quantity of the subject changed by `value`."""


class StatusChanged(Happening):
    """The subject entered or left a state."""


class Removed(Happening):
    """The subject left play."""


Event = Rolled | Launched | Struck | GaugeChanged | StatusChanged | Removed
