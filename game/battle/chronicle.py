"""Everything that one viewer has seen happen, for the log and the dice tray."""

from collections.abc import Iterable
from typing import NamedTuple

from components.events import Event, Rolled
from game.narrate import verdict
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
        self._answers: dict[tuple[int | None, int], list[Throw]] = {}
        self.add(past)
        self.seconds = 0.0

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            self.events.append(event)
            if isinstance(event, Rolled):
                self.throws.append(Throw(len(self.throws), event, self.seconds))
                self._answers.clear()

    def latest(self, ship: int | None, count: int) -> list[Throw]:
        """The newest rolls that concern a ship or decide something, newest first."""
        if (ship, count) not in self._answers:
            found: list[Throw] = []
            for throw in reversed(self.throws[-LOOK_BACK:]):
                event = throw.event
                concerns, shown = (
                    ship in (None, event.subject, event.target),
                    rule(event.rule).shown,
                )
                # Of the rolls that a ship makes every round, only the latest is worth the room.
                stale = event.target is None and any(
                    (one.event.rule, one.event.subject) == (event.rule, event.subject)
                    for one in found
                )
                if stale or verdict(event.roll, event.outcome) == "none":
                    continue
                if shown == "decisive" or (shown == "routine" and concerns):
                    found.append(throw)
                    if len(found) == count:
                        break
            self._answers[ship, count] = found
        return self._answers[ship, count]
