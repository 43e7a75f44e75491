"""Writes a level as TOML that people can edit."""

from collections.abc import Iterator
from typing import Any

import tomli_w
from msgspec import to_builtins

from components.scenario import Level

_LEADING = ("format", "id", "name")


def level_text(level: Level) -> str:
    """Defaults are left out. Each side, ship and body has its own heading."""
    return toml_text(to_builtins(level))


def toml_text(table: dict[str, Any]) -> str:
    return "\n".join(_table(table, "")) + "\n"


def _table(table: dict[str, Any], path: str) -> Iterator[str]:
    """tomli-w alone would give each coordinate a line, and put ships before their side's goal."""
    keys = sorted(table, key=lambda key: key not in _LEADING)
    sections = [key for key in keys if _is_section(table[key])]
    for key in keys:
        if key not in sections:
            yield _assignment(key, table[key])
    for key in sections:
        if isinstance(table[key], dict):
            yield f"\n[{path}{key}]"
            yield from _table(table[key], f"{path}{key}.")
        else:
            for item in table[key]:
                yield f"\n[[{path}{key}]]"
                yield from _table(item, f"{path}{key}.")


def _is_section(value: object) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list | tuple) and any(isinstance(item, dict) for item in value)
    )


def _assignment(key: str, value: object) -> str:
    first, *rest = tomli_w.dumps({key: value}, indent=0).rstrip("\n").split("\n")
    return first + " ".join(rest[:-1]).removesuffix(",") + "".join(rest[-1:])
