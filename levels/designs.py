"""The player's ship designs, as TOML files to edit and share."""

import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from components.design import NamedDesign
from levels.checks import design_spelled
from levels.folders import user_folder, write_atomically
from levels.loader import read_toml
from levels.mistakes import LevelError, Mistakes
from levels.names import folded
from levels.shape import shaped_as
from levels.writer import toml_text
from systems.books import BOOK_IDS, book_named

LONGEST_NAME = 40


class Filed(NamedTuple):
    """A design file, with its design or else the reason why it has none."""

    path: Path
    design: NamedDesign | None
    problem: str = ""


def checked_design(design: NamedDesign, source: str, *, legal: bool = True) -> NamedDesign:
    """With every name spelled as its book does. A draft need not be `legal` yet."""
    written = to_builtins(design)
    design, mistakes = shaped_as(NamedDesign, written, source), Mistakes(source, written)
    design = replace(design, book=mistakes.spelled(("book",), design.book, BOOK_IDS, "book"))
    mistakes.raise_any()
    book = book_named(design.book)
    design = design_spelled(book.catalogue, design, (), mistakes)
    if not folded(design.name):
        mistakes.add(("name",), "a name cannot be blank")
    mistakes.raise_any()
    for fault in book.build(design).faults * legal:
        if fault.about in design.stats:
            mistakes.add(("stats", fault.about), fault.text)
        else:
            mistakes.add(("parts",) * (fault.about in design.parts), fault.text)
    mistakes.raise_any()
    return design


def load_design(path: Path) -> NamedDesign:
    """Raises `LevelError`, naming the file, place and cause, if it is broken or illegal."""
    return checked_design(shaped_as(NamedDesign, read_toml(path, "design"), str(path)), str(path))


def is_design(path: Path) -> bool:
    """Whether a file is meant as a design and not a level, even if it has mistakes."""
    try:
        keys = set(map(folded, read_toml(path, "design")))
    except LevelError:
        return False
    return bool(keys & {"name", "hull"}) and not keys & {"sides", "title"}


def filed() -> list[Filed]:
    entries = []
    for path in sorted(user_folder("designs").glob("[!.]*.[tT][oO][mM][lL]")):
        try:
            entries.append(Filed(path, load_design(path)))
        except LevelError as error:
            entries.append(Filed(path, None, str(error)))
    return entries


def designs_for(book: str) -> list[NamedDesign]:
    return [entry.design for entry in filed() if entry.design and entry.design.book == book]


def file_stem(design: NamedDesign) -> str:
    """The book in front keeps it clear of the names that Windows reserves."""
    return "-".join([design.book, *re.findall(r"\w+", folded(design.name)[:LONGEST_NAME])])


def design_path(design: NamedDesign) -> Path:
    """The file that already holds a design of this book and name, or else one named after it."""
    for path, other, _ in filed():
        if other and (other.book, folded(other.name)) == (design.book, folded(design.name)):
            return path
    return user_folder("designs") / f"{file_stem(design)}.toml"


def under_free_name(design: NamedDesign) -> NamedDesign:
    stem = re.sub(r" \d+$", "", design.name)[: LONGEST_NAME - 5]
    numbered = (replace(design, name=f"{stem} {number}") for number in count(2))
    return next(one for one in numbered if not design_path(one).exists())


def design_text(design: NamedDesign) -> str:
    return toml_text({"book": design.book} | to_builtins(design))


def save_design(design: NamedDesign, *, overwrite: bool = False) -> Path:
    """Raises `LevelError` if it is illegal, and `FileExistsError` rather than lose a file."""
    design = checked_design(design, "")
    path, text = design_path(design), design_text(design).encode()
    if path.exists() and not overwrite and path.read_bytes() != text:
        raise FileExistsError(path)
    write_atomically(path, text)
    return path
