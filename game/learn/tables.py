"""A book's tables in readable form: the figures of tables.toml under the words of headings.toml."""

# msgspec copies empty defaults for each instance.
# ruff: noqa: RUF012

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec

from assets import BOOKS
from components.scenario import Written
from systems.data import read_tables

NOTHING = "—"


class Headings(Written, frozen=True, kw_only=True):
    title: str
    basis: Literal["printed", "ruling", "house"]
    rules: tuple[str, ...]
    """The rules that show it, without the book's prefix."""
    table: str = ""
    """A dotted path in the file. By default, this entry's own key."""
    file: str = "tables.toml"
    note: str = ""
    key: str = ""
    """The heading over the rows' own keys. Without one they are not shown."""
    columns: dict[str, str] = {}
    rows: dict[str, str] = {}
    """For a table of single values: those to show, and what to call them."""
    value: str = "Value"
    spans: tuple[str, ...] = ()
    """The columns whose pairs are a least and a greatest."""
    dice: tuple[str, ...] = ()
    """The columns whose pairs are a number of dice and their sides."""
    having: str = ""
    """Leaves out the rows that lack this column."""


class Grid(NamedTuple):
    id: str
    title: str
    basis: str
    note: str
    rules: tuple[str, ...]
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@cache
def headings_of(book: str) -> dict[str, Headings]:
    path = BOOKS / book / "headings.toml"
    written = path.read_bytes() if path.exists() else b""
    return msgspec.toml.decode(written, type=dict[str, Headings])


@cache
def grids_of(book: str) -> tuple[Grid, ...]:
    entries = headings_of(book)
    files = {one.file for one in entries.values()}
    tables = {file: read_tables(book, dict[str, Any], file) for file in files}
    return tuple(_grid(book, name, one, tables[one.file]) for name, one in entries.items())


def _grid(book: str, name: str, entry: Headings, table: Any) -> Grid:
    for step in (entry.table or name).split("."):
        table = table[step]
    table = table if isinstance(table, dict | list) else {name: table}
    keyed = table if isinstance(table, dict) else {str(i + 1): row for i, row in enumerate(table)}
    labels = entry.rows or {key: key[:1].upper() + key[1:].replace("_", " ") for key in keyed}
    columns = entry.columns or {"": entry.value}
    for column in columns:
        if all(_reached(keyed[key], column) is None for key in labels):
            raise KeyError(f"{book}/headings.toml: {name} has no column {column!r}")
    named = bool(entry.key or not entry.columns)
    rows = tuple(
        (label,) * named + tuple(_worded(entry, keyed[key], path) for path in columns)
        for key, label in labels.items()
        if _reached(keyed[key], entry.having) is not None
    )
    rules = tuple(f"{book}.{rule}" for rule in entry.rules)
    headings = (entry.key,) * named + tuple(columns.values())
    return Grid(f"{book}:{name}", entry.title, entry.basis, entry.note, rules, headings, rows)


def _worded(entry: Headings, row: Any, path: str) -> str:
    value = _reached(row, path)
    if path in entry.dice:
        return " + ".join(f"{number}d{sides}" for number, sides in value)
    return _cell(value, path in entry.spans)


def _reached(value: Any, path: str) -> Any:
    for step in filter(None, path.split(".")):
        if isinstance(value, list):
            value = dict(enumerate(value)).get(int(step))
        else:
            value = value.get(step) if isinstance(value, Mapping) else None
    return value


def _cell(value: Any, span: bool = False) -> str:
    match value:
        case None | "" | [] | False:
            return NOTHING
        case True:
            return "yes"
        case int() | float():
            return f"{value:,.10g}".replace("-", "−")
        case list() if span:
            return " to ".join(dict.fromkeys(map(_cell, value)))
        case list():
            return ("; " if isinstance(value[0], list | dict) else ", ").join(map(_cell, value))
        case dict():
            return ", ".join(
                f"{key.replace('_', ' ')} {_cell(item)}" for key, item in value.items()
            )
    return str(value).replace("*", "×")
