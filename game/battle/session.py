"""A game in progress: its match, its record and who is at the table."""

from collections.abc import Sequence

import pygame
from msgspec.structs import replace

from components.events import Event, Struck
from components.record import Record, Table
from components.scenario import Level, Side
from game.counsel.thinking import Thinking
from systems.debrief import is_big
from systems.frames import seen
from systems.match import HUMAN, Match
from systems.recorder import Recorder
from systems.replay import rewound
from systems.view import ONLOOKER


class Session:
    def __init__(self, recorder: Recorder, table: Table) -> None:
        self.recorder, self.table = recorder, table
        self.match, self.battle, self.level = (
            recorder.match,
            recorder.match.battle,
            recorder.match.level,
        )
        self.battle.editable = table.master
        self.thinking = Thinking(self.match)
        self.torn = False
        """Whether an error or Ctrl-C stopped a tick half way."""
        self.picture: pygame.Surface | None = None
        """For thumbnails: the latest view that everyone at the table may see."""

    @classmethod
    def begin(cls, level: Level, table: Table, seed: int) -> "Session":
        return cls(Recorder(Match(level, table.players, seed)), table)

    @property
    def humans(self) -> list[str]:
        return [side for side, player in self.match.players.items() if player == HUMAN]

    def side(self, id: str) -> Side:
        return next(side for side in self.level.sides if side.id == id)

    def name_of(self, side: str) -> str:
        return self.table.names[self.level.sides.index(self.side(side))] or self.side(side).name

    def record(self) -> Record:
        """Half a tick is no state to resume from, so a torn game goes back to its round."""
        record = self.recorder.record(self.table)
        return rewound(record, len(record.chapters)) if self.torn else record

    @property
    def planner(self) -> str | None:
        """With sealed orders, the side that must plan before time can pass."""
        table, world = self.table, self.battle.world
        if (
            table.mode != "sealed"
            or world.moment
            or self.battle.result
            or len(table.running_on) == 2
        ):
            return None
        order = self.humans[:: 1 if world.round % 2 else -1]
        return next((side for side in order if side not in table.sealed), None)

    def seal(self, *, run_on: bool = False) -> None:
        side, table = self.planner, self.table
        if side is not None:
            running_on = (*table.running_on, *[side] * run_on)
            self.table = replace(table, sealed=(*table.sealed, side), running_on=running_on)

    def tick(self) -> Sequence[Event]:
        self.torn = True
        self.match.tick(self.thinking.take())
        events, table = self.recorder.capture(), self.table
        self.torn = False
        if table.sealed or table.running_on:
            # Only what both can see may end the running on, or stopping would itself tell.
            happened = any(
                is_big(e) or (isinstance(e, Struck) and e.value) for e in seen(events, ONLOOKER)
            )
            agreed = len(table.running_on) == 2 and not happened
            self.table = replace(table, sealed=(), running_on=table.running_on if agreed else ())
        return events

    def stop_running_on(self) -> None:
        self.table = replace(self.table, running_on=())
