"""Reads a record back: any moment of it, whether today's rules reproduce it, and forks from it."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from uuid import uuid4

from msgspec.structs import replace

from components.events import Event
from components.motion import Motion
from components.record import Chapter, Record, Still, Table
from components.sheet import Blip, Frame
from systems import codec
from systems.battle import Battle
from systems.books import book_named
from systems.data import remember
from systems.recorder import Recorder, pack, resumed, unpack
from systems.view import unseen


class Replay:
    """A position is an index into the stills, which are one a tick and one after each order."""

    def __init__(self, record: Record) -> None:
        self.record = record
        remember(record.wording)
        self.chapters = [unpack(packed) for packed in record.chapters]
        self.events: list[Event] = []
        self.stills: list[Still] = []
        self.starts: list[int] = []
        """The position at which each round opens."""
        self._told: list[int] = []
        for chapter in self.chapters:
            self.starts.append(len(self.stills))
            self.stills += chapter.stills
            self._told += [len(self.events) + still.events for still in chapter.stills]
            self.events += chapter.events
        self.ticks = [still.frame.tick for still in self.stills]
        self._cursor: tuple[int, dict[int, Blip]] = (-2, {})

    @property
    def last(self) -> int:
        return len(self.stills) - 1

    def position_at(self, tick: int) -> int:
        return max(0, bisect_right(self.ticks, tick) - 1)

    def events_between(self, after: int, upto: int) -> list[Event]:
        """What happened from one position to another. From −1, everything."""
        return self.events[self._told[after] if after >= 0 else 0 : self._told[upto]]

    def frame(self, position: int, side: str | None = None) -> Frame:
        at, blips = self._cursor
        start = self.starts[bisect_right(self.starts, position) - 1]
        for still in self.stills[at + 1 if start <= at <= position else start : position + 1]:
            blips.update({blip.id: blip for blip in still.frame.blips})
        self._cursor = (position, blips)
        still = self.stills[position]
        shown = tuple(
            replace(blips[id], motion=Motion(*motion), throttle=throttle)
            for id, *motion, throttle in still.motions
            if side is None or not unseen(blips[id].hidden, side)
        )
        return replace(still.frame, blips=shown)

    @cached_property
    def decided(self) -> int:
        """The position at which the battle was decided, or else the last."""
        return next((i for i, still in enumerate(self.stills) if still.frame.result), self.last)

    def rounds(self) -> Iterator[Frame]:
        """The frame as each round opened, and then the deciding one."""
        return (self.frame(position) for position in dict.fromkeys((*self.starts, self.decided)))


def first_difference(record: Record) -> int | None:
    """Re-simulate from the seed and orders. The first round that ends differently, if any does."""
    book = book_named(record.level.book)
    battle = Battle(book, record.level, record.seed)
    battle.editable = record.table.master
    chapters = [unpack(packed) for packed in record.chapters]
    endings = [chapter.opening for chapter in chapters[1:]] + [record.state]
    for number, (chapter, ending) in enumerate(zip(chapters, endings, strict=True), start=1):
        until = min(number * record.ticks_per_round, record.tick)
        for tick, side, order in ((g.tick, g.side, g.order) for g in chapter.orders):
            _run_to(battle, min(tick, until))
            battle.submit(side, order)
        _run_to(battle, until)
        if codec.encode(battle.snapshot()) != codec.encode(codec.decode(ending, book)):
            return number
    return None


def rewound(record: Record, round: int) -> Record:
    """A record as it stood when one of its rounds opened."""
    chapter = unpack(record.chapters[round - 1])
    first = chapter.stills[0]
    opened = Chapter(chapter.opening, [], chapter.events[: first.events], [first])
    return replace(
        record,
        round=round,
        tick=first.frame.tick,
        result=None,
        state=chapter.opening,
        chapters=(*record.chapters[: round - 1], pack(opened)),
    )


def taken_over(replay: Replay, round: int, table: Table) -> Recorder:
    """A new game that shares a replay's past up to the opening of a round."""
    recorder = resumed(replace(rewound(replay.record, round), game=uuid4().hex, table=table))
    recorder.match.seat_players()
    return recorder


def _run_to(battle: Battle, tick: int) -> None:
    while battle.world.tick < tick and not battle.result:
        battle.tick()
        battle.take_events()
