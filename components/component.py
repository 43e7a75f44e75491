"""What every component is: a frozen value that snapshots can name and views can hide."""

from typing import ClassVar

from msgspec import Struct


class Component(Struct, frozen=True, tag=True, gc=False):
    """Frozen, so that views, snapshots and forks share components without copying."""

    private: ClassVar[bool] = False
    """Whether only the entity's own side may read it."""
