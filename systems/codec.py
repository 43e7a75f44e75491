"""Snapshots to and from bytes."""

import operator
from functools import reduce
from hashlib import sha256
from typing import Any

import msgspec

from components import edits, motion, orders, pursuit, ship
from components.component import Component
from components.snapshot import Snapshot
from systems.rulebook import Rulebook


def components_in(*modules: object) -> tuple[type[Component], ...]:
    """The components that those modules define."""
    return tuple(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type)
        and issubclass(kind, Component)
        and kind.__module__ == vars(module)["__name__"]
    )


SHARED = components_in(edits, motion, orders, pursuit, ship)

_encoder = msgspec.json.Encoder(order="deterministic")


def encode(snapshot: Snapshot[Component]) -> bytes:
    return _encoder.encode(snapshot)


def decode(data: bytes | msgspec.Raw, book: Rulebook) -> Snapshot[Component]:
    shape: Any = Snapshot
    snapshot: Snapshot[Component] = msgspec.json.decode(
        data, type=shape[reduce(operator.or_, SHARED + book.components)]
    )
    return snapshot


def digest(snapshot: Snapshot[Component]) -> str:
    return sha256(encode(snapshot)).hexdigest()
