"""The entities, dice and event outbox of one battle. The only module that knows esper."""

import weakref
from itertools import count
from typing import Any

import esper
from msgspec.structs import replace

from components.component import Component
from components.events import Event, Removed, Rolled
from components.motion import Engine, Helm, Motion
from components.orders import Orders, Turn
from components.rolls import Outcome, Roll
from components.ship import Fate, Hidden, Ship, Targetable
from components.snapshot import DiceState, Snapshot
from systems.dice import Roller
from systems.view import C, SideView, View

_names = (f"battle {number}" for number in count())
_abandoned: list[str] = []


class World(View):
    """esper keeps its current world in globals, so every access selects ours first.

    That also rules out threads. Ids are never reused, and removal is immediate.
    """

    def __init__(self, ticks_per_round: int, seed: int = 0) -> None:
        self.tick, self.round, self.ticks_per_round = 0, 1, ticks_per_round
        self.dice = Roller(DiceState(seed))
        self.events: list[Event] = []
        self._last_id = 0
        self._sorted: dict[type[Component], list[tuple[int, Any]]] = {}
        self._name = next(_names)
        esper.switch_world(self._name)
        # Freed here, not in the finaliser, which could run in the middle of another's access.
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)

    def get(self, entity: int, kind: type[C]) -> C:
        if esper.current_world is not self._name:
            esper.switch_world(self._name)
        return esper.component_for_entity(entity, kind)

    def find(self, entity: int, kind: type[C]) -> C | None:
        if esper.current_world is not self._name:
            esper.switch_world(self._name)
        return esper.try_component(entity, kind)

    def each(self, kind: type[C]) -> list[tuple[int, C]]:
        # esper forgets every query at any change, and some component changes at every step.
        found = self._sorted.get(kind)
        if found is None:
            esper.switch_world(self._name)
            # esper's order depends on history, which would reassign dice after a restore.
            found = self._sorted[kind] = sorted(esper.get_component(kind))
        return found.copy()

    def put(self, entity: int, *components: Component) -> None:
        if esper.current_world is not self._name:
            esper.switch_world(self._name)
        for component in components:
            esper.add_component(entity, component)
            self._sorted.pop(type(component), None)

    def change(self, entity: int, kind: type[C], /, **fields: Any) -> C:
        """Replace some fields of a component."""
        changed = replace(self.get(entity, kind), **fields)
        self.put(entity, changed)
        return changed

    def drop(self, entity: int, *kinds: type[Component]) -> None:
        """Take components off an entity, if it has them."""
        for kind in kinds:
            if self.has(entity, kind):
                esper.remove_component(entity, kind)
                self._sorted.pop(kind, None)

    def spawn(self, *components: Component) -> int:
        esper.switch_world(self._name)
        self._last_id = esper.create_entity(*components)
        self._sorted.clear()
        return self._last_id

    def remove(self, entity: int) -> None:
        """Delete an entity outright. Anything with people aboard is retired instead."""
        esper.switch_world(self._name)
        esper.delete_entity(entity, immediate=True)
        self._sorted.clear()

    def retire(self, fate: str, event: Removed, *, drifts: bool = False) -> None:
        """Take the event's subject out of play. A wreck that `drifts` stays on the map."""
        entity = event.subject
        assert entity is not None
        self.emit(event)
        self.drop(entity, Ship, Targetable, Orders, Turn, Helm, Engine)
        self.put(entity, Fate(fate, self.round))
        if not drifts:
            self.drop(entity, Motion)

    def emit(self, event: Event) -> None:
        """Report something. It is kept from every side that a party to it is hidden from."""
        event.tick, event.round = self.tick, self.round
        for party in (event.subject, event.target):
            if party is not None and (hidden := self.find(party, Hidden)):
                event.unseen_by += hidden.sides
        self.events.append(event)

    def roll(self, roll: Roll, subject: int | None = None, target: int | None = None) -> Outcome:
        """Throw the dice in the open."""
        outcome = self.dice.roll(roll)
        self.emit(Rolled(roll.rule, "", subject, target, roll=roll, outcome=outcome))
        return outcome

    def view(self, side: str) -> SideView:
        return SideView(self, side)

    def snapshot(self) -> Snapshot[Component]:
        esper.switch_world(self._name)
        entities: tuple[tuple[int, tuple[Component, ...]], ...] = tuple(
            (entity, tuple(sorted(esper.components_for_entity(entity), key=_kind_name)))
            for entity in sorted(esper.get_entities())
        )
        return Snapshot(self.tick, self.round, self._last_id, self.dice.state, entities)

    @classmethod
    def restored(cls, ticks_per_round: int, snapshot: Snapshot[Component]) -> "World":
        world = cls(ticks_per_round)
        world.tick, world.round, world.dice = snapshot.tick, snapshot.round, Roller(snapshot.dice)
        kept = dict(snapshot.entities)
        # esper cannot be told an id, so the gaps are created and deleted again.
        for entity in range(1, snapshot.last_id + 1):
            world.spawn(*kept.get(entity, ()))
            if entity not in kept:
                world.remove(entity)
        return world


def _kind_name(component: Component) -> str:
    return type(component).__name__
