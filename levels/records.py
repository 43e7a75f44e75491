"""Saves and replays as files: a format line, a checksum line, then the record."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import msgspec

from components.record import Record
from levels.folders import write_atomically
from levels.mistakes import LevelError
from systems.books import BOOK_IDS
from systems.data import skies
from systems.match import PLAYERS

FORMAT = 1
MOST_BYTES = 128 * 1024 * 1024
SAVE, REPLAY = ".itssave", ".itsreplay"

_HEAD = rb"into-the-sun %b ([0-9]{1,6})\n([0-9a-f]{64})\n"


class RecordError(LevelError):
    """A save or replay that cannot be opened. The message names the file and the cause."""


def write_record(path: Path, record: Record) -> None:
    write_sealed(path, "record", FORMAT, record)


def write_sealed(path: Path, kind: str, version: int, value: msgspec.Struct) -> None:
    body = msgspec.msgpack.encode(value)
    head = f"into-the-sun {kind} {version}\n{sha256(body).hexdigest()}\n"
    write_atomically(path, head.encode() + body)


def read_sealed(path: Path, kind: str, version: int, called: str) -> bytes:
    """The body of a file of this kind, if it is whole and of no later a version."""
    if path.stat().st_size > MOST_BYTES:
        raise RecordError(f"larger than the limit of {MOST_BYTES >> 20} MiB")
    with path.open("rb") as file:
        data = file.read(MOST_BYTES)
    head = re.match(_HEAD % kind.encode(), data)
    if head is None:
        raise RecordError(f"not {called}")
    if int(head[1]) > version:
        raise RecordError(f"written by a newer version of the game (format {int(head[1])})")
    body = data[head.end() :]
    if sha256(body).hexdigest().encode() != head[2]:
        raise RecordError("cut short or changed since it was written")
    return body


def read_record(path: Path) -> Record:
    with reading(path):
        body = read_sealed(path, "record", FORMAT, "a save or a replay")
        record = msgspec.msgpack.decode(body, type=Record)
        known = record.level.book in BOOK_IDS and record.level.sky in skies()
        if not known or not set(record.table.players) <= set(PLAYERS):
            raise RecordError("needs a book, sky or player that this version does not have")
        return record


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns whatever is wrong with a stored game into one message that names its file."""
    try:
        yield
    except OSError as error:
        raise RecordError(f"{path}: {error.strerror}") from None
    except RecordError as error:
        raise RecordError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None
    except (msgspec.MsgspecError, zlib.error, LookupError, RecursionError) as error:
        raise RecordError(f"{path}: its contents do not make a game ({error})") from None
