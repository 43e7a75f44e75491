"""Records a match as it is played."""

import zlib
from uuid import uuid4

import msgspec
from msgspec.structs import replace

from components.events import Event
from components.motion import Motion
from components.record import Chapter, Record, Still, Table
from components.sheet import Blip
from systems import codec
from systems.books import book_named
from systems.data import rules_of
from systems.frames import Projector
from systems.match import Match

LARGEST_CHAPTER = 64 * 1024 * 1024
_NOWHERE = Motion(0.0, 0.0)


class Recorder:
    def __init__(self, match: Match, earlier: Record | None = None) -> None:
        """`earlier` is the record that the match was resumed from."""
        self.match = match
        self.game = earlier.game if earlier else uuid4().hex
        self.events: list[Event] = []
        """The whole game's, secrets included."""
        self._projector = Projector(match.battle, None)
        self._round = match.battle.world.round
        self._last: dict[int, Blip] = {}
        self._decided = earlier.state if earlier and earlier.result else b""
        self._packed = list(earlier.chapters[:-1]) if earlier else []
        self._chapter = Chapter(codec.encode(match.opening))
        for packed in earlier.chapters if earlier else ():
            self._chapter = unpack(packed)
            self.events += self._chapter.events
        if earlier is None:
            self.capture()

    def capture(self) -> list[Event]:
        """Call after every tick and every order. Returns what has happened since the last call."""
        battle = self.match.battle
        if battle.world.round != self._round:
            self._chapter.orders += self.match.take_orders()
            self._packed.append(pack(self._chapter))
            self._chapter, self._last = Chapter(codec.encode(battle.snapshot())), {}
            self._round = battle.world.round
        if battle.result and not self._decided:
            self._decided = codec.encode(battle.snapshot())
        events, stills = battle.take_events(), self._chapter.stills
        self.events += events
        self._chapter.events += events
        if events or not self._last or stills[-1].frame.tick != battle.world.tick:
            stills.append(self._still(events))
        return events

    def record(self, table: Table) -> Record:
        match, battle = self.match, self.match.battle
        chapter = replace(self._chapter, orders=self._chapter.orders + match.orders)
        return Record(
            game=self.game,
            level=match.level,
            seed=match.seed,
            table=table,
            round=battle.world.round,
            tick=battle.world.tick,
            result=battle.result,
            ticks_per_round=battle.book.ticks_per_round,
            bands=battle.book.bands,
            wording=rules_of(battle.book.id),
            state=self._decided or codec.encode(battle.snapshot()),
            chapters=(*self._packed, pack(chapter)),
        )

    def _still(self, events: list[Event]) -> Still:
        frame, before = self._projector.after(events), self._last
        self._last = {b.id: replace(b, motion=_NOWHERE, throttle=0.0) for b in frame.blips}
        changed = tuple(blip for id, blip in self._last.items() if before.get(id) != blip)
        motions = [
            (blip.id, m.x, m.y, m.vx, m.vy, m.ax, m.ay, blip.throttle)
            for blip in frame.blips
            for m in (blip.motion,)
        ]
        return Still(replace(frame, blips=changed), motions, len(self._chapter.events))


def resumed(record: Record) -> Recorder:
    """The recorder, and with it the match, of a stored game."""
    snapshot = codec.decode(record.state, book_named(record.level.book))
    match = Match(record.level, record.table.players, record.seed, snapshot)
    match.battle.editable = record.table.master
    return Recorder(match, record)


def pack(chapter: Chapter) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(chapter), 1)


def unpack(packed: bytes) -> Chapter:
    data = zlib.decompressobj().decompress(packed, LARGEST_CHAPTER)
    return msgspec.msgpack.decode(data, type=Chapter)
