"""The whole state of a battle at one tick."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from components.scenario import Result

C = TypeVar("C")


class DiceState(Struct, frozen=True):
    """A seed and how far along its stream the dice are, with any faces chosen in advance."""

    seed: int
    drawn: Annotated[int, Meta(ge=0, le=20_000_000)] = 0
    forced: dict[str, tuple[int, ...]] = {}
    fixed: tuple[tuple[int, int, int], ...] = ()
    """(place in the stream, sides, face). It lapses if another kind of die falls there."""


class Snapshot(Struct, Generic[C], frozen=True):
    """`C` is the union of the components that the battle's book uses."""

    tick: Annotated[int, Meta(ge=0)]
    round: Annotated[int, Meta(ge=1)]
    last_id: Annotated[int, Meta(ge=0, le=100_000)]
    dice: DiceState
    entities: tuple[tuple[int, tuple[C, ...]], ...]
    result: Result | None = None
