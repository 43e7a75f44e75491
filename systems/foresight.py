"""Finds out which rolls are coming, and where in the stream their dice are, without waiting."""

from typing import NamedTuple

from msgspec.structs import replace

from components.events import Event, Rolled
from components.rolls import Face, Outcome, Roll
from components.snapshot import DiceState
from systems.dice import Roller
from systems.match import Match


class Thrown(NamedTuple):
    """A roll whose first die is at `place` in the stream."""

    place: int
    event: Rolled

    @property
    def faces(self) -> tuple[Face, ...]:
        """In the order of their places."""
        outcome = self.event.outcome
        return outcome.faces + (outcome.theirs.faces if outcome.theirs else ())

    @property
    def end(self) -> int:
        return self.place + len(self.faces)


class Watcher(Roller):
    """Notes every roll, including those that a book throws without announcing them."""

    def __init__(self, state: DiceState) -> None:
        super().__init__(state)
        self._noted: list[tuple[int, Roll, Outcome]] = []

    def roll(self, roll: Roll) -> Outcome:
        place, outcome = self.drawn, super().roll(roll)
        if self.drawn > place:
            self._noted.append((place, roll, outcome))
        return outcome

    def take(self, events: list[Event], tick: int) -> list[Thrown]:
        """The rolls since this was last called, each with its event if `events` has one.

        A volley announces only its first shot, so the rest borrow the parties of that one.
        """
        told = [event for event in events if isinstance(event, Rolled)]
        own, alike = {id(e.outcome): e for e in told}, {id(e.roll): e for e in told}
        noted, self._noted, thrown = self._noted, [], []
        for place, roll, outcome in noted:
            event = own.get(id(outcome)) or alike.get(id(roll))
            event = event or Rolled(roll.rule, tick=tick, roll=roll, outcome=outcome)
            thrown.append(Thrown(place, replace(event, outcome=outcome)))
        return thrown


def fork(match: Match) -> Match:
    """A copy that can be run or edited while the match itself stands still."""
    players, battle = list(match.players.values()), match.battle
    copy = Match(match.level, players, match.seed, battle.snapshot())
    copy.battle.editable = battle.editable
    return copy


def coming(match: Match) -> list[Thrown]:
    """The rolls that the next tick will make, if no order is given first."""
    copy = fork(match)
    world = copy.battle.world
    world.dice = watcher = Watcher(world.dice.state)
    copy.tick()
    return watcher.take(copy.battle.take_events(), match.battle.world.tick)
