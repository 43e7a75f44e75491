"""The numbers on a stat block that a game master may set, read and written by their paths."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from assets import BOOKS
from components.edits import Dial
from components.ship import Fate
from systems.codec import SHARED
from systems.rulebook import Rulebook
from systems.view import View
from systems.world import World


class Reading(NamedTuple):
    """One dial of one entity."""

    path: str
    label: str
    value: int
    least: int
    most: int
    wears: bool


@cache
def dials_of(book: str) -> tuple[Dial, ...]:
    written = (BOOKS / book / "dials.toml").read_bytes()
    return msgspec.toml.decode(written, type=dict[str, tuple[Dial, ...]])["dials"]


def readings(view: View, book: Rulebook, entity: int) -> list[Reading]:
    if view.has(entity, Fate):
        return []
    kinds = SHARED + book.components
    held = {kind.__name__: one for kind in kinds if (one := view.find(entity, kind))}
    gauges = {gauge.label: gauge.maximum for gauge in book.sheet(view, entity).gauges}
    limits = {**held, "Gauges": gauges}

    def limit(given: int | str) -> int:
        return given if isinstance(given, int) else next(_found(limits, given.split(".")))[1]

    return [
        Reading(
            ".".join(path),
            re.sub("[-_]", " ", dial.label.format_map(beside)).capitalize(),
            value,
            limit(dial.least),
            limit(dial.most),
            dial.wears,
        )
        for dial in dials_of(book.id)
        for path, value, beside in _found(held, dial.path.split("."))
    ]


def turn_dial(world: World, book: Rulebook, entity: int, path: str, value: int) -> None:
    """Set a number, and bring down any that it is the limit of."""
    before = {one.path: one.most for one in readings(world, book, entity)}
    _write(world, book, entity, path, value)
    for one in readings(world, book, entity):
        if one.value > one.most != before.get(one.path):
            _write(world, book, entity, one.path, one.most)


def _write(world: World, book: Rulebook, entity: int, path: str, value: int) -> None:
    name, *steps = path.split(".")
    kind = next(kind for kind in SHARED + book.components if kind.__name__ == name)
    world.put(entity, _changed(world.get(entity, kind), steps, value))


def _found(
    holder: Any, steps: list[str], path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], int, dict[str, Any]]]:
    """Each number at a path, with its full path and the fields beside it."""
    fields = (
        {str(index): item for index, item in enumerate(holder)}
        if isinstance(holder, tuple)
        else holder
        if isinstance(holder, dict)
        else asdict(holder)
    )
    for name in fields if steps[0] == "*" else steps[:1]:
        if steps[1:] and name in fields:
            yield from _found(fields[name], steps[1:], (*path, name))
        elif fields.get(name) is not None:
            yield (*path, name), fields[name], fields


def _changed(holder: Any, steps: list[str], value: int) -> Any:
    if not steps:
        return value
    if isinstance(holder, tuple):
        at = int(steps[0])
        return (*holder[:at], _changed(holder[at], steps[1:], value), *holder[at + 1 :])
    return replace(holder, **{steps[0]: _changed(getattr(holder, steps[0]), steps[1:], value)})
