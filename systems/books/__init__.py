"""The rulebooks, which the rest of the game reaches only through here."""

from importlib import import_module

from systems.rulebook import Rulebook

BOOK_IDS = ("sun", "gate", "emperor", "dogfight")


def book_named(book_id: str) -> Rulebook:
    """Imported on first use, so that starting one game does not load four books."""
    if book_id not in BOOK_IDS:
        raise KeyError(book_id)
    book: Rulebook = import_module(f"systems.books.{book_id}.book").BOOK
    return book
