"""The Codex of one book as Markdown, for docs/rules."""

from collections.abc import Iterator, Sequence

from game.learn.entries import BASES
from game.learn.tables import grids_of
from systems.books import book_named
from systems.data import TABLE, rules_of


def reference(book: str) -> str:
    return "\n\n".join(filter(None, _blocks(book))) + "\n"


def _blocks(id: str) -> Iterator[str]:
    book = book_named(id)
    yield f"# {book.title}: rules reference"
    yield book.summary
    yield (
        "Each entry is marked as printed in the rulebook, as a ruling where the book is unclear, "
        "or as a house value where it is silent. `into-the-sun demo RULE` plays a rule, and "
        "`into-the-sun rules --export docs/rules` writes this page from the game's data."
    )
    yield "## Rules"
    for rule_id, rule in (rules_of(id) | rules_of(TABLE)).items():
        yield f"### {rule.title}"
        yield " · ".join(filter(None, (f"`{rule_id}`", BASES[rule.basis], rule.source)))
        yield rule.text
        yield rule.ruling and f"> {rule.ruling}"
        titles = [grid.title for grid in grids_of(id) if rule_id in grid.rules]
        yield f"Tables: {'; '.join(titles)}." * bool(titles)
    yield "## Tables"
    for grid in grids_of(id):
        yield f"### {grid.title}"
        yield f"{BASES[grid.basis]}. {grid.note}".strip()
        yield _table(grid.headings, grid.rows)
    yield "## Stat blocks"
    hulls = book.catalogue.hulls
    labels = list(dict.fromkeys(label for hull in hulls for label in hull.stats))
    rows = [
        [hull.name, BASES[hull.basis], *(str(hull.stats.get(label, "")) for label in labels)]
        for hull in hulls
    ]
    yield " ".join(dict.fromkeys(hull.note for hull in hulls)).strip()
    yield _table(["Ship", "Basis", *labels], rows)


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = (headings, ["---"] * len(headings), *rows)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
