"""The helm orders of the books in which piloting dice choose the range."""

from typing import ClassVar, Literal

from components.component import Component

Stance = Literal["close", "hold", "open"]


class Intent(Component, frozen=True):
    """Whom a ship flies by and what it wants of the range. It stands until changed."""

    private: ClassVar[bool] = True

    mark: int | None = None
    stance: Stance = "hold"


class Engagement(Component, frozen=True):
    """Marks the unseen, freely drifting point on which every ship keeps station."""
