"""People outside a craft: suits, exposure and death saves."""

from components.dogfight import Castaway, Officer
from components.events import GaugeChanged, Removed, StatusChanged
from components.motion import Facing, Motion
from components.rolls import Amount, Check
from components.ship import Fate, Identity, People
from systems.books.dogfight.craft import anchor, arena, name_of
from systems.books.dogfight.tables import HOUSE, PRINTED, TABLES
from systems.geometry import turned
from systems.view import View
from systems.world import World

DEATH_SAVE = Check("dogfight.death-save", "d20", (), TABLES.difficulty["death-save"])

_CLEARANCE = 26.0
_DRIFT = 5.0
_EXITS = ((0.0, 1.0), (-0.6, -0.8), (0.8, -0.6))


def castaways(view: View) -> list[int]:
    """Everyone who is still out there, alive."""
    return [one for one, _ in view.each(Castaway) if not view.has(one, Fate)]


def cast_out(world: World, ship: int, officer: Officer, *, suited: bool) -> None:
    """Put an officer outside. In an atmosphere they need no suit; under water they do not drift."""
    here, facing = world.get(ship, Motion), world.get(ship, Facing)
    origin = world.get(anchor(world), Motion)
    post = [post.function for post in HOUSE.posts].index(officer.post)
    x, y = turned(_EXITS[post % len(_EXITS)], (facing.x, facing.y))
    drift = _DRIFT if arena(world) == "space" else 0.0
    name = f"{name_of(world, ship)}'s {officer.title}"
    person = world.spawn(
        Identity(name, "object", "astronaut", world.side_of(ship)),
        Motion(
            here.x + x * _CLEARANCE,
            here.y + y * _CLEARANCE,
            origin.vx + x * drift,
            origin.vy + y * drift,
        ),
        Castaway(max(0, officer.health), suited or arena(world) == "atmosphere"),
        People(1),
    )
    world.change(ship, People, count=max(0, world.get(ship, People).count - 1))
    world.emit(StatusChanged("dogfight.officer-save", "ejected", person))


def expose(world: World) -> None:
    """A turn outside: two of damage, then unconsciousness, lasting injury and at last death."""
    for person in castaways(world):
        state = world.get(person, Castaway)
        state = world.change(person, Castaway, turns=state.turns + 1)
        if state.protected:
            if state.health == 0:
                _save_against_death(world, person)
        elif state.turns >= PRINTED.death_turn:
            die(world, person)
        elif state.turns <= len(PRINTED.vacuum) and state.health > 0:
            harm = Amount("dogfight.vacuum", PRINTED.vacuum[state.turns - 1])
            lost = min(state.health, world.roll(harm, person).total)
            world.change(person, Castaway, health=state.health - lost)
            world.emit(GaugeChanged("dogfight.vacuum", "harmed", person, value=lost))
        else:
            if state.health > 0:
                world.change(person, Castaway, health=0)
                world.emit(StatusChanged("dogfight.vacuum", "unconscious", person))
            if state.turns == PRINTED.injury_turn:
                world.emit(StatusChanged("dogfight.vacuum", "injured", person))
            _save_against_death(world, person)


def die(world: World, person: int) -> None:
    world.retire("lost", Removed("dogfight.vacuum", "died", person))


def is_dying(state: Castaway) -> bool:
    return state.health == 0 and state.successes < PRINTED.death_saves


def _save_against_death(world: World, person: int) -> None:
    """Three successes stabilise and three failures kill. A 1 counts twice; a 20 stabilises."""
    state = world.get(person, Castaway)
    if not is_dying(state):
        return
    outcome = world.roll(DEATH_SAVE, person)
    if outcome.success:
        successes = PRINTED.death_saves if outcome.natural == 20 else state.successes + 1
        world.change(person, Castaway, successes=successes)
        return
    state = world.change(person, Castaway, failures=state.failures + 1 + (outcome.natural == 1))
    if state.failures >= PRINTED.death_saves:
        die(world, person)
