"""The player's saves, replays and best results. Writing happens off the frame loop."""

import io
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import msgspec
import pygame
from msgspec.structs import replace

from components.record import Record
from components.scenario import Result
from levels.folders import user_folder, write_atomically
from levels.records import REPLAY, SAVE, RecordError, read_record, write_record
from systems.debrief import margin

THUMBNAIL = (320, 180)
AUTOSAVE, QUICK_SAVE = "Autosave", "Quick save"

Bests = dict[str, dict[str, Result]]
"""By level title, then by side."""


class Stored(NamedTuple):
    """A file, with its record or else the reason why it has none."""

    path: Path
    record: Record | None
    problem: str = ""


class Archive:
    def __init__(self) -> None:
        # One thread keeps writes in order. It is handed only frozen values, never the world.
        self._writer = ThreadPoolExecutor(1)
        self._pending: list[tuple[Future[None], str, str]] = []

    def save(self, record: Record, name: str, picture: pygame.Surface | None) -> None:
        """A game has one autosave and one quick save. A name is never part of a path."""
        slot = {AUTOSAVE: "auto", QUICK_SAVE: "quick"}.get(name, uuid4().hex[:8])
        done = "" if name == AUTOSAVE else f"Saved: {name}"
        path = _path("saves", record, slot, SAVE)
        self._later(
            lambda: _write(path, replace(record, name=name), picture),
            "The game was not saved",
            done,
        )

    def keep_replay(self, record: Record, picture: pygame.Surface | None) -> None:
        def write() -> None:
            _write(
                _path("replays", record, str(record.tick if record.result else 0), REPLAY),
                record,
                picture,
            )
            if record.result:
                _path("saves", record, "auto", SAVE).unlink(missing_ok=True)
                _path("replays", record, "0", REPLAY).unlink(missing_ok=True)
                _keep_best(record, record.result)

        self._later(write, "The replay was not stored")

    def news(self) -> list[str]:
        """What the player should be told of the writes that have finished."""
        finished = [job for job in self._pending if job[0].done()]
        self._pending = [job for job in self._pending if job not in finished]
        told = []
        for future, failure, success in finished:
            try:
                future.result()
                told += [success] * bool(success)
            except OSError as error:
                told.append(f"{failure}: {error.strerror}. Earlier files are unharmed.")
        return told

    def finish(self) -> None:
        """Wait for every write so far."""
        self._writer.submit(int).result()

    def paths(self, folder: str) -> list[Path]:
        """The files in "saves" or "replays", newest first."""
        self.finish()
        dated = []
        for path in user_folder(folder).glob(f"*{SAVE if folder == 'saves' else REPLAY}"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]

    def _later(self, work: Callable[[], None], failure: str, success: str = "") -> None:
        self._pending.append((self._writer.submit(work), failure, success))


def opened(path: Path) -> Stored:
    try:
        return Stored(path, read_record(path))
    except RecordError as error:
        return Stored(path, None, str(error).replace(str(path), path.name))


def bests() -> Bests:
    try:
        return msgspec.json.decode((user_folder("") / "best.json").read_bytes(), type=Bests)
    except (OSError, msgspec.MsgspecError):
        return {}


def _path(folder: str, record: Record, slot: str, suffix: str) -> Path:
    game = "".join(filter(str.isalnum, record.game))[:32]
    return user_folder(folder) / f"{game}-{slot}{suffix}"


def _write(path: Path, record: Record, picture: pygame.Surface | None) -> None:
    jpeg = io.BytesIO()
    if picture is not None:
        pygame.image.save(pygame.transform.smoothscale(picture, THUMBNAIL), jpeg, "jpg")
    write_record(path, replace(record, written=time.time(), thumbnail=jpeg.getvalue()))


def _keep_best(record: Record, result: Result) -> None:
    if record.table.players.count("human") != 1 or record.table.master or record.table.voyage:
        return
    level, index, known = record.level, record.table.players.index("human"), bests()
    by_side = known.setdefault(level.title, {})
    rivals = (by_side.get(level.sides[index].id, result), result)
    by_side[level.sides[index].id] = max(rivals, key=lambda one: margin(level, one, index))
    write_atomically(user_folder("") / "best.json", msgspec.json.encode(known))
