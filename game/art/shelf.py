"""A cache bounded by bytes, since a large sprite weighs as much as a hundred small ones."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

import pygame

T = TypeVar("T")
ENTRY_BYTES = 400  # the key, the object headers and the table slots


class Shelf(Generic[T]):
    """Drops whatever has gone unused for longest."""

    def __init__(self, megabytes: float) -> None:
        self._items: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._room = round(megabytes * 1_000_000)

    def get(self, key: Hashable) -> T | None:
        entry = self._items.get(key)
        if entry is None:
            return None
        self._items.move_to_end(key)
        return entry[0]

    def keep(self, key: Hashable, item: T, size: int) -> T:
        """Stores an item under a key that is not on the shelf, and returns it."""
        size += ENTRY_BYTES
        self._room -= size
        while self._room < 0 and self._items:
            _, (_, freed) = self._items.popitem(last=False)
            self._room += freed
        self._items[key] = (item, size)
        return item


def keep_surface(
    shelf: Shelf[pygame.Surface], key: Hashable, surface: pygame.Surface
) -> pygame.Surface:
    return shelf.keep(key, surface, surface.get_pitch() * surface.height)


def shelved(
    shelf: Shelf[pygame.Surface], key: Hashable, make: Callable[[], pygame.Surface]
) -> pygame.Surface:
    """The surface under a key, made first if it is not there."""
    surface = shelf.get(key)
    return keep_surface(shelf, key, make()) if surface is None else surface
