"""Finds and reads the worked examples of rules that apply between battles."""

from functools import cache

from components.example import Example
from levels.demos import DEMOS, lessons, read_demo_file
from systems.books import BOOK_IDS

SUFFIX = ".example"


def example_ids(book: str) -> list[str]:
    paths = (DEMOS / book).glob(f"*{SUFFIX}.toml")
    return sorted(path.stem.removesuffix(SUFFIX) for path in paths)


@cache
def load_example(book: str, name: str) -> Example:
    return read_demo_file(book, name + SUFFIX, Example)


@cache
def example_lessons(book: str) -> dict[str, tuple[str, int]]:
    """For each rule's full id, the example and step that first teach it."""
    steps = [
        (f"{book}.{step.rule}", (name, index))
        for name in example_ids(book)
        for index, step in enumerate(load_example(book, name).step)
        if step.rule
    ]
    return dict(reversed(steps))


def demonstrated(book: str) -> set[str]:
    """Every rule that a battle or a worked example demonstrates."""
    return {*lessons(book), *example_lessons(book)}


def teacher_of(rule: str) -> str:
    """The book that demonstrates a rule, if any does. Its own is asked first, to load no other."""
    books = sorted(BOOK_IDS, key=lambda book: not rule.startswith(book))
    return next((book for book in books if rule in demonstrated(book)), "")
