"""Everything that one viewer has seen happen, for the log and the dice tray."""

from collections.abc import Iterable
from typing import NamedTuple

from components.events import Event, Rolled
from systems.data import rule

LOOK_BACK = 600


class Throw(NamedTuple):
    number: int
    event: Rolled
    seconds: float
    """When it landed, on the chronicle's clock."""


class Chronicle:
    def __init__(self, past: Iterable[Event] = ()) -> None:
        self.events: list[Event] = []
        self.throws: list[Throw] = []
        self.seconds = -60.0
        self.add(past)
        self.seconds = 0.0
        self._asked: tuple[object, list[Throw]] = (None, [])

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self.events.append(event)
            if isinstance(event, Rolled):
                self.throws.append(Throw(len(self.throws), event, self.seconds))

    def latest(self, ship: int | None, count: int) -> list[Throw]:
        """The newest rolls that concern a ship or decide something, newest first."""
        question = (ship, count, len(self.throws))
        if self._asked[0] != question:
            found = []
            for throw in reversed(self.throws[-LOOK_BACK:]):
                event = throw.event
                concerns, shown = (
                    ship in (None, event.subject, event.target),
                    rule(event.rule).shown,
                )
                if shown == "decisive" or (shown == "routine" and concerns):
                    found.append(throw)
                    if len(found) == count:
                        break
            self._asked = (question, found)
        return self._asked[1]
