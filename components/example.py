"""A worked example of a rule that applies between battles, and what working it gives."""

# msgspec copies empty defaults for each instance.
# ruff: noqa: RUF012

from typing import Annotated

from msgspec import Meta, Struct

from components.demo import Caption
from components.design import Design, Name
from components.scenario import Written

Given = dict[str, int | str]
"""The inputs of a calculation, by name."""


class Figure(Struct, frozen=True):
    """One result. `note` shows how it came about."""

    label: str
    value: str
    note: str = ""


class Working(Struct, frozen=True):
    """The results by id, and any ship to draw beside them."""

    figures: dict[str, Figure]
    design: Design | None = None


class Stage(Written, frozen=True, kw_only=True):
    """One caption. `given` changes the inputs from here on, and `shows` is checked by the tests."""

    rule: str = ""
    say: Caption
    given: Given = {}
    dice: dict[str, tuple[int, ...]] = {}
    shows: Annotated[dict[str, str], Meta(min_length=1, max_length=7)]


class Example(Written, frozen=True, kw_only=True):
    title: Name
    worker: str = "design"
    knobs: Annotated[dict[str, tuple[int | str, ...]], Meta(min_length=1, max_length=5)]
    step: Annotated[tuple[Stage, ...], Meta(min_length=1)]
