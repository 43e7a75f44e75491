"""Sets and checks components by name, as a demonstration's `set` and `expect` do."""

from collections.abc import Iterator, Mapping
from math import isclose
from typing import Any

import msgspec

from components.component import Component
from components.demo import State
from systems.battle import Battle
from systems.codec import SHARED
from systems.deployment import named
from systems.view import BATTLE, View


class DemoError(ValueError):
    """A demonstration that cannot be read or played as written."""


def one_of(name: str, known: Mapping[str, Any], what: str) -> Any:
    if name not in known:
        raise DemoError(f"no {what} {name!r}; there are: {', '.join(filter(None, known))}")
    return known[name]


def entity_named(view: View, name: str) -> int:
    entity: int = one_of(name, named(view) | {"battle": BATTLE}, "entity")
    return entity


def set_state(battle: Battle, state: State) -> None:
    world = battle.world
    for _, entity, kind, fields in _parts(battle, state):
        if fields is False:
            world.drop(entity, kind)
            continue
        now = world.find(entity, kind)
        given = {} if fields is True else fields
        for field in given:
            one_of(field, dict.fromkeys(kind.__struct_fields__), f"field of {kind.__name__}")
        try:
            merged = _merged(msgspec.to_builtins(now), given) if now else given
            world.put(entity, msgspec.convert(merged, kind))
        except msgspec.ValidationError as error:
            raise DemoError(f"{kind.__name__}: {error}") from None


def unmet(battle: Battle, state: State) -> Iterator[str]:
    """How the battle differs from what was expected."""
    for name, entity, kind, fields in _parts(battle, state):
        now = battle.world.find(entity, kind)
        if fields is False and now is None:
            continue
        if not (now and (fields is True or _agrees(msgspec.to_builtins(now), fields))):
            yield f"expected {name}.{kind.__name__} = {fields}, but it is {now}"


def _parts(battle: Battle, state: State) -> Iterator[tuple[str, int, type[Component], Any]]:
    kinds = {kind.__name__: kind for kind in SHARED + battle.book.components}
    for name, components in state.items():
        entity = entity_named(battle.world, name)
        for kind, fields in components.items():
            yield name, entity, one_of(kind, kinds, "component"), _resolved(battle.world, fields)


def _resolved(view: View, value: Any) -> Any:
    """Replace each "@Name" with that entity's id."""
    if isinstance(value, dict):
        return {key: _resolved(view, item) for key, item in value.items()}
    if isinstance(value, list):
        return [_resolved(view, item) for item in value]
    return entity_named(view, value[1:]) if isinstance(value, str) and value[:1] == "@" else value


def _merged(now: Any, given: Any) -> Any:
    """A table of numbered keys reaches into a list."""
    if isinstance(given, dict) and isinstance(now, list | tuple):
        return list(_merged(_numbered(now), given).values())
    if isinstance(given, dict) and isinstance(now, dict):
        return now | {key: _merged(now.get(key), item) for key, item in given.items()}
    return given


def _agrees(now: Any, wanted: Any) -> bool:
    if isinstance(now, list | tuple):
        if isinstance(wanted, list):
            return len(now) == len(wanted) and all(map(_agrees, now, wanted))
        now = _numbered(now)
    if isinstance(wanted, dict):
        return isinstance(now, dict) and all(
            key in now and _agrees(now[key], item) for key, item in wanted.items()
        )
    if isinstance(now, float) and isinstance(wanted, int | float):
        return isclose(now, wanted, rel_tol=0.01, abs_tol=0.01)
    return bool(now == wanted)


def _numbered(items: list[Any] | tuple[Any, ...]) -> dict[str, Any]:
    return {str(index): item for index, item in enumerate(items)}
