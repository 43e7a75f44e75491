"""A finished game in words, for the debrief and for a Markdown report."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from components.events import Event
from components.record import Record
from game.narrate import cue_of, filled, line_of
from systems.debrief import (
    Luck,
    cast_of,
    check_luck,
    damage_luck,
    is_big,
    margin,
    reason_for,
    strength,
)
from systems.odds import percent
from systems.replay import Replay


class ShipFate(NamedTuple):
    name: str
    look: str
    fate: str
    fitness: float


class Report:
    def __init__(self, replay: Replay) -> None:
        self.replay, self.record, self.level = replay, replay.record, replay.record.level
        self.cast = cast_of(replay)
        self.frames = list(replay.rounds())
        self.moments = [event for event in replay.events if is_big(event)]
        sides, result = self.level.sides, self.record.result
        self.names = [
            name or side.name for name, side in zip(self.record.table.names, sides, strict=True)
        ]
        self.winner = next(
            (i for i, s in enumerate(sides) if result and s.id == result.winner), None
        )
        self.headline = (
            "Unfinished"
            if result is None
            else "A draw"
            if self.winner is None
            else f"Victory for {self.names[self.winner]}"
        )
        alone = [i for i, player in enumerate(self.record.table.players) if player == "human"]
        told = len(alone) == 1 and self.winner is not None
        self.greeting = (
            ("You won" if [self.winner] == alone else "You lost") if told else self.headline
        )
        self.reason = (
            reason_for(self.level, result) if result else f"Stopped in round {self.record.round}."
        )
        self.strengths = [[strength(f, s.id, len(s.ships)) for f in self.frames] for s in sides]
        self.scores = [[float(frame.scores[index]) for frame in self.frames] for index in (0, 1)]
        self.luck = [
            {
                "Checks passed": check_luck(replay.events, self.cast, side.id),
                "Damage dice": damage_luck(replay.events, self.cast, side.id),
            }
            for side in sides
        ]

    def fates(self, side: str) -> list[ShipFate]:
        last = self.frames[-1]
        counted = any(one.goal.count == "people" for one in self.level.sides)
        lost = {
            loss.id: loss.fate
            + f" with {loss.people} aboard" * (counted and loss.people > 0)
            + f", round {loss.round}"
            for loss in last.losses
        }
        fitness = {blip.id: blip.sheet.fitness for frame in self.frames for blip in frame.blips}
        return [
            ShipFate(
                who.name,
                who.look,
                lost.get(id) or _state(fitness.get(id, 1)),
                fitness.get(id, 1),
            )
            for id, who in self.cast.items()
            if who.kind == "ship" and who.side == side
        ]

    def moment_line(self, event: Event) -> str:
        return line_of(event, self.cast) or filled(cue_of(event).banner, event, self.cast)

    def markdown(self) -> str:
        return "\n".join(self._markdown()) + "\n"

    def _markdown(self) -> Iterator[str]:
        record, names = self.record, [_plain(name) for name in self.names]
        yield f"# {_plain(self.level.title)}: {_plain(self.headline)}\n"
        yield f"{_plain(self.reason)} Seed {record.seed}.\n"
        for index, side in enumerate(self.level.sides):
            yield f"## {names[index]} ({record.table.players[index]})\n"
            yield "| Ship | Fate |\n|---|---|"
            yield from (
                f"| {_plain(ship.name)} | {_plain(ship.fate)} |" for ship in self.fates(side.id)
            )
            yield ""
            yield from (
                f"- {label}: {luck_line(luck)}"
                for label, luck in self.luck[index].items()
                if luck.rolls
            )
            yield ""
        yield "## Big moments\n"
        yield from (
            f"- Round {event.round}: {_plain(self.moment_line(event))}" for event in self.moments
        )
        columns = [f"{name} {what}" for what in ("strength", "score") for name in names]
        yield "\n## Round by round\n"
        yield f"| After round | {' | '.join(columns)} |\n|---|---|---|---|---|"
        for index, (a, b, c, d) in enumerate(zip(*self.strengths, *self.scores, strict=True)):
            yield f"| {index} | {a:.0%} | {b:.0%} | {c:.0f} | {d:.0f} |"


def luck_line(luck: Luck) -> str:
    rank = min(99, max(1, round(luck.percentile * 100)))
    suffix = "th" if 10 < rank < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{luck.rolled} against {luck.expected:.1f} expected, {rank}{suffix} percentile"


def duplicate_verdict(record: Record) -> str:
    """Who did better with the same side: by wins, then by score, then by speed."""
    first, second, names = record.table.first_leg, record.result, record.table.names
    if first is None or second is None:
        return ""
    now, before = margin(record.level, second, 0), margin(record.level, first, 0)
    side = record.level.sides[0].name
    told = (
        f"As {side}, {names[1]} scored {before[1]:+d} in {first.rounds} rounds and {names[0]} "
        f"{now[1]:+d} in {second.rounds}."
    )
    if now == before:
        return f"The duplicate match is tied. {told}"
    lead = f" by {abs(now[1] - before[1])}" * (
        now[1] != before[1] and (now > before) == (now[1] > before[1])
    )
    return f"{names[now < before]} wins the duplicate match{lead}. {told}"


def _state(fitness: float) -> str:
    return f"in action, {percent(fitness)} fit" if fitness else "a hulk"


def _plain(text: str) -> str:
    """Players' names stay text, whatever Markdown or HTML they hold."""
    return re.sub(r"([\\`*_{}\[\]<>#|~&!@]|:(?=//))", r"\\\1", " ".join(text.split()))
