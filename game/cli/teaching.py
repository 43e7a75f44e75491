"""The `rules` and `demo` commands."""

from pathlib import Path

from game.cli.output import Json, print_json, show, table
from game.errors import UserError
from levels.folders import write_atomically
from levels.names import spelled


def rules(book: str | None = None, /, *, json: Json = False, export: Path | None = None) -> None:
    """List the rules of one book, or of all.

    Args:
        book: The rulebook's id, as the levels command shows it.
        export: Write each book's rules, tables and ships as Markdown, into this folder.
    """
    from game.learn.reference import reference
    from levels.demos.examples import demonstrated
    from systems.books import BOOK_IDS
    from systems.data import rules_of

    books = BOOK_IDS if book is None else (spelled(book, BOOK_IDS, "book"),)
    for one in books if export else ():
        write_atomically(Path(str(export), f"{one}.md"), reference(one).encode())
    listed = [(id, one, rule) for one in books for id, rule in rules_of(one).items()]
    if json:
        print_json(
            [
                {
                    "id": id,
                    "book": of,
                    "title": r.title,
                    "basis": r.basis,
                    "demo": id in demonstrated(of),
                }
                for id, of, r in listed
            ]
        )
    elif not export:
        rows = table("Rule", "Title", "Basis")
        for id, _, rule in listed:
            rows.add_row(id, rule.title, rule.basis)
        show(rows)


def demo(rule: str, /, *, export: Path | None = None) -> None:
    """Play a rule's demonstration.

    Args:
        rule: A rule's id, as the rules command shows it; a book's id, for its tour; or BOOK/SCENE.
        export: Write it as an animation (.gif), with no window.
    """
    from levels.demos import demo_ids, lessons, tour_of
    from levels.demos.examples import example_lessons
    from systems.books import BOOK_IDS

    if export and (export.suffix.lower() != ".gif" or export.is_dir()):
        raise UserError(f"--export must name a .gif file, not {export}")
    known: dict[str, tuple[str, tuple[str, ...], int]] = {}
    for book in [one for one in BOOK_IDS if rule.startswith(one)] or BOOK_IDS:
        places = example_lessons(book) | lessons(book)
        known |= {id: (book, (scene,), step) for id, (scene, step) in places.items()}
        known |= {f"{book}/{scene}": (book, (scene,), 0) for scene in demo_ids(book)}
        if tour := tour_of(book):
            known[book] = (book, tour.scenes, 0)
    book, scenes, step = known[spelled(rule, known, "rule")]

    from game.learn import opening

    opening.export(book, scenes, export) if export else opening.watch(book, scenes, step)
