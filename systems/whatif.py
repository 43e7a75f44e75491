"""Plays a recorded game again with one die changed.

The long jobs are generators of their progress, from 0 to 1, so that a window can go on drawing.
"""

from collections.abc import Generator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from components.edits import Fix
from components.events import Event, Rolled
from components.orders import Act, Order, Orders, Steer
from components.record import Given, Record
from components.ship import Identity
from components.snapshot import DiceState, Snapshot
from systems import codec
from systems.foresight import Thrown, Watcher
from systems.match import Match
from systems.orders import due
from systems.recorder import Recorder, unpack
from systems.replay import Replay
from systems.view import View


class Unrepeatable(ValueError):
    """Today's rules do not reproduce the record, so nothing can be compared with it."""


class Survey(NamedTuple):
    """Every roll of a game, and its orders by tick, told apart by who gave them."""

    record: Record
    rolls: list[Thrown]
    people: dict[int, list[Given]]
    computer: dict[int, list[Given]]
    cast: dict[int, Identity]


class Branch(NamedTuple):
    """The other timeline, and the changed roll as it fell there."""

    replay: Replay
    changed: Thrown
    lapsed: int
    """How many of people's orders were no longer legal."""


def survey(record: Record) -> Generator[float, None, Survey]:
    found = Survey(record, [], {}, {}, {})
    for packed in record.chapters:
        for given in unpack(packed).orders:
            found.people.setdefault(given.tick, []).append(given)
    watcher = Watcher(DiceState(record.seed))
    battle = _begun(record, watcher).battle
    world = battle.world
    while True:
        tick, orders = world.tick, found.people.get(world.tick, [])
        for given in orders:
            battle.submit(given.side, given.order)
        # The computer decides last, and only for the ships that it flies whose turn it is.
        flown = [ship for ship in due(world) if world.get(ship, Orders).delegated]
        while orders and isinstance(last := orders[-1].order, Act | Steer) and last.ship in flown:
            found.computer.setdefault(tick, []).insert(0, orders.pop())
        over = tick >= record.tick or battle.result is not None
        if not over:
            battle.tick()
        found.rolls.extend(watcher.take(battle.take_events(), tick))
        found.cast.update(world.each(Identity))
        if over:
            break
        yield tick / record.tick
    if codec.encode(battle.snapshot()) != codec.encode(codec.decode(record.state, battle.book)):
        raise Unrepeatable("The rules have changed since this game, so it cannot be played again")
    return found


def branch(past: Survey, change: Fix) -> Generator[float, None, Branch]:
    """Once the die has fallen, people's orders are repeated and the computer decides afresh.

    A finished game is played to its own end, and an unfinished one as far as it had got.
    """
    record, watcher = past.record, Watcher(DiceState(past.record.seed))
    watcher.fix(change.place, change.sides, change.face)
    match = _begun(record, watcher)
    battle, recorder, lapsed = match.battle, Recorder(match), 0
    world = battle.world
    while not battle.result:
        for given in past.people.get(world.tick, ()):
            if isinstance(given.order, Fix):
                if given.order.place != change.place:
                    match.submit(given.side, given.order)
            else:
                lapsed += bool(match.submit(given.side, _recast(given.order, past.cast, world)))
        recorder.capture()
        if world.tick >= record.tick and not record.result:
            break
        if watcher.drawn > change.place:
            match.tick()
        else:
            for given in past.computer.get(world.tick, ()):
                match.submit(given.side, given.order)
            battle.tick()
        recorder.capture()
        yield min(1.0, world.tick / record.tick)
    was = next(one for one in past.rolls if one.place <= change.place < one.end)
    now = next(one for one in watcher.take([], 0) if one.place == was.place)
    changed = Thrown(was.place, replace(was.event, outcome=now.event.outcome))
    return Branch(Replay(recorder.record(record.table)), changed, lapsed)


def consequence(was: list[Event], now: list[Event]) -> tuple[Event | None, Event | None] | None:
    """The first events to differ, apart from the faces of a roll that comes out the same way."""
    for index in range(max(len(was), len(now))):
        old, new = (events[index] if index < len(events) else None for events in (was, now))
        rethrown = (
            isinstance(old, Rolled)
            and isinstance(new, Rolled)
            and replace(old, outcome=new.outcome) == new
        )
        if old != new and not rethrown:
            return old, new
    return None


def _begun(record: Record, dice: Watcher) -> Match:
    """The record's match at its opening, with even the dice of deployment thrown by `dice`."""
    match = Match(
        record.level, record.table.players, record.seed, Snapshot(0, 1, 0, dice.state, ())
    )
    match.battle.world.dice, match.battle.editable = dice, record.table.master
    match.battle.begin()
    match.opening = match.battle.snapshot()
    return match


def _recast(order: Order, cast: Mapping[int, Identity], view: View) -> Order:
    """Whatever is launched or placed after the change may have another id, so go by its name."""
    present = {entity: (who.name, who.side) for entity, who in view.each(Identity)}
    for field in ("ship", "target", "entity"):
        entity: int = getattr(order, field, 0)
        if entity in cast and present.get(entity) != (
            name := (cast[entity].name, cast[entity].side)
        ):
            same = [other for other, theirs in present.items() if theirs == name]
            order = replace(order, **{field: same[-1] if same else entity})
    return order
