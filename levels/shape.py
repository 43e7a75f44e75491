"""Turns plain data into a level or design, checking keys, types and ranges but no rulebook."""

import re
from functools import cache
from math import isfinite
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from components.scenario import Level
from levels.mistakes import Mistakes, Place

T = TypeVar("T")

_shape_of = cache(inspect.type_info)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_PLAIN_WORDS = {
    "Object missing required field": "missing key",
    "Invalid enum value": "this version of the game does not know the value",
    "`str`": "text",
    "`int`": "a whole number",
    "`int | null`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "Expected": "expected",
}


def shaped(written: dict[str, Any], source: str) -> Level:
    return shaped_as(Level, written, source)


def shaped_as(kind: type[T], written: dict[str, Any], source: str) -> T:
    mistakes = Mistakes(source, written)
    shape: type = kind
    respelled = _respelled(written, _shape_of(shape), (), mistakes)
    mistakes.raise_any()
    try:
        value = msgspec.convert(respelled, kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        for term, plain in _PLAIN_WORDS.items():
            cause = cause.replace(term, plain)
        steps = re.findall(r"\w+", path)
        mistakes.add(tuple(int(step) if step.isdigit() else step for step in steps), cause)
        mistakes.raise_any()
    return value


def _respelled(value: Any, shape: inspect.Type, place: Place, mistakes: Mistakes) -> Any:
    """Spell keys and fixed words as the format does. Wrong types are left for msgspec to find."""
    match value, shape:
        case dict(), inspect.StructType(fields=fields):
            shapes = {field.name: field.type for field in fields}
            table = {}
            for written, item in value.items():
                key = mistakes.spelled(place, written, shapes, "key")
                if key in table:
                    mistakes.add(place, f"the key {key!r} is given twice")
                if key in shapes:
                    table[key] = _respelled(item, shapes[key], (*place, key), mistakes)
            return table
        case list() | tuple(), inspect.VarTupleType(item_type=inner) | inspect.TupleType(
            item_types=(inner, *_)
        ):
            return [_respelled(item, inner, (*place, i), mistakes) for i, item in enumerate(value)]
        case str(), inspect.LiteralType(values=words) if isinstance(words[0], str):
            return mistakes.spelled(place, value, [str(word) for word in words], "choice")
        case str(), _ if _CONTROL.search(value):
            mistakes.add(place, "text cannot hold control characters")
        case int(), _ if value.bit_length() > 64:
            mistakes.add(place, "the number is too large")
        case float(), _ if not isfinite(value):
            mistakes.add(place, f"expected a finite number, got {value}")
    return value
