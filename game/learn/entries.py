"""What the Codex holds: every rule, table and stat block, and the search through them."""

from functools import cache
from typing import Literal, NamedTuple

from components.demo import full_id
from components.design import Hull
from components.wording import Rule
from game.learn.tables import Grid, grids_of
from levels.demos import lessons, script_of
from levels.names import folded
from systems.books import BOOK_IDS, book_named
from systems.data import TABLE, rules_of

Kind = Literal["rule", "table", "ship"]

BASES = {"printed": "Printed", "ruling": "Ruling", "house": "House value"}


class Entry(NamedTuple):
    id: str
    book: str
    kind: Kind
    title: str
    basis: str
    words: str
    content: Rule | Grid | Hull


@cache
def entries_of(book: str) -> tuple[Entry, ...]:
    def entry(
        id: str, kind: Kind, title: str, basis: str, content: Rule | Grid | Hull, *words: object
    ) -> Entry:
        text = " ".join(map(str, (title, BASES[basis], *words)))
        return Entry(id, book, kind, title, basis, folded(text), content)

    rules = [
        entry(id, "rule", rule.title, rule.basis, rule, id, rule.term, rule.text, rule.ruling)
        for id, rule in (rules_of(book) | rules_of(TABLE)).items()
    ]
    tables = [
        entry(grid.id, "table", grid.title, grid.basis, grid, grid.note, grid.headings, grid.rows)
        for grid in grids_of(book)
    ]
    ships = [
        entry(f"{book}/{hull.name}", "ship", hull.name, hull.basis, hull, hull.stats)
        for hull in book_named(book).catalogue.hulls
    ]
    return (*rules, *tables, *ships)


def entry_for(id: str) -> Entry | None:
    """By a rule's or table's id, or by the look of a hull."""
    for book in sorted(BOOK_IDS, key=lambda book: not id.startswith(book)):
        for entry in entries_of(book):
            if id == entry.id or (isinstance(entry.content, Hull) and id == entry.content.look):
                return entry
    return None


def search(book: str, kind: str, query: str) -> list[Entry]:
    """A book's entries; or those of any book with every word, matches in the title first."""
    words = folded(query).split()
    others = [one for one in BOOK_IDS if words and one != book]
    found = [
        entry
        for one in (book, *others)
        for entry in entries_of(one)
        if kind in ("", entry.kind) and all(word in entry.words for word in words)
        if one == book or entry.id not in rules_of(TABLE)
    ]
    return sorted(found, key=lambda entry: -sum(word in folded(entry.title) for word in words))


def tables_for(entry: Entry) -> list[Grid]:
    return [grid for grid in grids_of(entry.book) if entry.id in grid.rules]


def neighbours(entry: Entry) -> list[str]:
    """The rules that show a table, or that are taught in the same scene as a rule."""
    if isinstance(entry.content, Grid):
        return list(entry.content.rules)
    if entry.id not in lessons(entry.book):
        return []
    steps = script_of(entry.book, lessons(entry.book)[entry.id][0]).step
    taught = dict.fromkeys(full_id(entry.book, step.rule) for step in steps)
    return [rule for rule in taught if rule != entry.id and rule in rules_of(entry.book)]
