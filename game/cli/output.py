"""Prints for people and for scripts."""

import json
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.table import Table

Json = Annotated[bool, Parameter(help="Print JSON, and nothing else.")]


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def console(*, stderr: bool = False) -> "Console":
    """Names come from people's files, so no text is read as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(*parts: "RenderableType", wrap: bool = True) -> None:
    out = console()
    with out.capture() as capture:
        for part in parts:
            out.print(part, soft_wrap=not wrap)
    # A terminal that lacks a letter of some ship's name still gets the rest.
    print(capture.get().encode(out.encoding, "replace").decode(out.encoding), end="")


def table(*headings: str, figures: tuple[str, ...] = ()) -> "Table":
    """The columns headed by `figures` are set to the right."""
    from rich.table import Table

    made = Table(box=None, pad_edge=False)
    for heading in headings:
        made.add_column(heading, justify="right" if heading in figures else "left", overflow="fold")
    return made
