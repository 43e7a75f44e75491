"""Changes to a ship's state, which keep its thrust and its cables in step."""

from typing import Any

from components.events import Removed, StatusChanged
from components.motion import Engine, Helm, Motion
from components.orders import Points
from components.ship import Hidden, People, Targetable
from components.sun import (
    Boost,
    Bulk,
    Cable,
    Condition,
    Drone,
    Evacuation,
    Haven,
    Jammed,
    Lock,
    Matching,
    Mine,
    Obstruction,
    Pod,
    Salvo,
)
from systems.books.sun.profile import profile
from systems.books.sun.tables import HOUSE, WRECKED
from systems.world import World

_IN_PLAY = (Boost, Evacuation, Jammed, Lock, Matching, Pod, Points)
_ON_THE_MAP = (Motion, Helm, Targetable, People, Bulk, Salvo, Mine, Drone, Obstruction, Pod, Haven)


def update(world: World, ship: int, **fields: Any) -> None:
    world.change(ship, Condition, **fields)
    set_thrust(world, ship)


def set_thrust(world: World, ship: int) -> None:
    """None while held, stalled or abandoning ship; half when disabled; more in a hard burn."""
    engine = world.find(ship, Engine)
    if engine is None:
        return
    state = profile(world, ship)
    thrust = engine.rated / 2 if state.disabled else engine.rated
    stalled = world.get(ship, Condition).stall == 1
    if stalled or state.grappled or state.evacuating or state.systems.engines >= WRECKED:
        thrust = 0.0
    elif world.has(ship, Boost):
        thrust *= HOUSE.burn_thrust
    if thrust != engine.thrust:
        world.put(ship, Engine(thrust, engine.rated))


def release(world: World, ship: int) -> None:
    """End the ship's grapple, if it is in one."""
    if cable := world.find(ship, Cable):
        for end in (ship, cable.other):
            world.drop(end, Cable)
            update(world, end, grappled=False)


def reveal(world: World, ship: int) -> None:
    """Bring a ship out of hiding."""
    if world.has(ship, Hidden):
        world.drop(ship, Hidden)
        world.emit(StatusChanged("sun.hiding", "revealed", ship))


def leave_play(world: World, fate: str, event: Removed, *, drifts: bool = False) -> None:
    """Give a ship or pod its fate."""
    assert event.subject is not None
    world.drop(event.subject, Hidden, *_IN_PLAY)
    release(world, event.subject)
    world.retire(fate, event, drifts=drifts)


def discard(world: World, thing: int) -> None:
    """Take an object off the map. It keeps its name, which events already told still need."""
    world.drop(thing, *_ON_THE_MAP)
