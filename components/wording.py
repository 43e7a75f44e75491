"""A rule in our own words, and how each thing that it causes is told, drawn and heard."""

from typing import Literal

from msgspec import Struct

from components.sheet import Tone


class Cue(Struct, frozen=True, forbid_unknown_fields=True):
    """Texts may hold {subject}, {target}, {value}, {detail} and {shots}."""

    log: str = ""
    floats: str = ""
    """Rises from the target, or from the subject if there is none."""
    banner: str = ""
    """Makes it a big moment."""
    effect: str = ""
    sound: str = ""
    """By default, the effect's own."""
    tone: Tone = "plain"
    """How it is for whoever the text floats from."""


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    term: str = ""
    """Its short name as a modifier, as in "+ 4 gunner". By default, the title in lower case."""
    basis: Literal["printed", "ruling", "house"]
    source: str = ""
    """The heading in the rulebook."""
    text: str
    ruling: str = ""
    """What the book says, and why we read it as we do."""
    against: str = "DC"
    success: str = "success"
    failure: str = "failure"
    shown: Literal["routine", "decisive", "opening"] = "routine"
    """Decisive rolls always reach the dice tray; opening rolls are thrown in the briefing."""
    cues: dict[str, Cue] = {}


class Remark(Struct, frozen=True, forbid_unknown_fields=True):
    """What the crews of an event's subject and target may call out, and a first-time hint."""

    subject: tuple[str, ...] = ()
    target: tuple[str, ...] = ()
    hint: str = ""
