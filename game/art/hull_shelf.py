"""A cache bounded by bytes, since a large sprite weighs as much as a hundred small ones."""

from collections import deque
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")
ENTRY_BYTES = 400  # the key, the object headers and the table slots


class Shelf(Generic[T]):
    """Drops the oldest entry first, so that a hit is one dictionary look-up."""

    def __init__(self, megabytes: float) -> None:
        self._items: dict[Hashable, T] = {}
        self._ages: deque[tuple[Hashable, int]] = deque()
        self._room = round(megabytes * 1_000_000)
        self.get = self._items.get

    def keep(self, key: Hashable, item: T, size: int) -> T:
        """Stores an item under a key that is not on the shelf, and returns it."""
        self._room -= size + ENTRY_BYTES
        while self._room < 0 and self._ages:
            oldest, freed = self._ages.popleft()
            del self._items[oldest]
            self._room += freed + ENTRY_BYTES
        self._items[key] = item
        self._ages.append((key, size))
        return item
