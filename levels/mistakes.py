"""Gathers a level's mistakes, and words each by file, place and cause."""

from collections.abc import Collection
from typing import Any

from levels.names import UnknownName, quoted, spelled

MOST_REPORTED = 10

Place = tuple[str | int, ...]
"""The keys and indices that lead to a value."""

_ONE_OF = {"sides": "side", "ships": "ship", "bodies": "body", "parts": "part", "fates": "fate"}


class LevelError(ValueError):
    """A level that cannot be found or read. The message names the file, place and cause."""


class Mistakes:
    """`written` is the level as plain data, from which places take their names."""

    def __init__(self, source: str, written: dict[str, Any]) -> None:
        self._source, self._written = source, written
        self._lines: list[str] = []

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, place: Place, cause: str) -> None:
        if len(self._lines) == MOST_REPORTED:
            self._lines.append(f"{self._source}: and more")
            self.raise_any()
        self._lines.append(": ".join(filter(None, (self._source, self._worded(place), cause))))

    def spelled(self, place: Place, name: str, known: Collection[str], what: str) -> str:
        """The known spelling of a name. An unknown one is noted and returned as it is."""
        try:
            return spelled(name, known, what)
        except UnknownName as error:
            self.add(place, str(error))
            return name

    def raise_any(self) -> None:
        if self._lines:
            raise LevelError("\n".join(self._lines)) from None

    def _worded(self, place: Place) -> str:
        """As in: side 1 'Pirates', ship 2 'Magpie', hull."""
        words: list[str] = []
        value: Any = self._written
        for step in place:
            if isinstance(step, str):
                value = value.get(step) if isinstance(value, dict) else None
                words.append(step)
                continue
            value = value[step] if isinstance(value, list | tuple) else None
            words[-1] = f"{_ONE_OF.get(words[-1], words[-1] + ' item')} {step + 1}"
            if isinstance(value, dict) and isinstance(value.get("name"), str):
                words[-1] += f" {quoted(value['name'])}"
        return ", ".join(words)
