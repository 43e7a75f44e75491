"""The four direction dice, which lay out a chase.

A level gives the opening in which both fleets roll 0 and Dwolman rolls +1.
"""

from collections.abc import Sequence

from components.motion import Engine, Motion, Point
from components.rolls import Lookup, Row
from components.ship import Identity
from components.sun import Haven, Heading, Window
from systems.books.sun.hazards import aura_of
from systems.books.sun.tables import HOUSE
from systems.geometry import length, turned, unit
from systems.view import BATTLE
from systems.world import World

AURA = Lookup(
    "sun.aura_direction", "d2*2-3", (), (Row(-1, "turns retrograde"), Row(1, "turns prograde"))
)

_DWOLMAN = {1: "with the Aura: vanishes early", 0: "head on", -1: "against the Aura: lingers"}
_PIRATES = {1: "behind Dwolman: slower", 0: "crossing: easier match", -1: "meeting Dwolman: faster"}
_PATROL = {1: "on their tail: faster", 0: "crossing: better sensors", -1: "against them: slower"}


def direction_roll(rule: str, meanings: dict[int, str], compared: int) -> Lookup:
    """A Fudge die, read by whether it agrees with the die before it."""
    flanks = {-1: "retrograde: no bonus", 1: "prograde: no bonus"}
    labels = {
        face: flanks[face] if face and not compared else meanings[face * compared]
        for face in (-1, 0, 1)
    }
    return Lookup(rule, "dF", (), tuple(Row(face, label) for face, label in labels.items()))


def roll_directions(world: World, haven: int) -> None:
    pirates = world.ships(world.side_of(haven))
    patrol = world.enemies(haven)
    light = aura_of(world)
    aura = world.roll(AURA, light.entity if light else None).total
    if light:
        world.change(light.entity, Identity, spin=aura)
    # The patrol sees this die too, so it must not point at the rock.
    lean = world.roll(direction_roll("sun.dwolman_direction", _DWOLMAN, aura)).total
    ours = world.roll(direction_roll("sun.pirate_direction", _PIRATES, lean), pirates[0]).total
    theirs = world.roll(direction_roll("sun.patrol_direction", _PATROL, ours), patrol[0]).total

    window = world.get(haven, Haven)
    vanishes = max(window.vanishes - lean * aura, window.surfaces)
    world.change(haven, Haven, vanishes=vanishes)
    world.put(BATTLE, Window(window.surfaces, vanishes))
    _favour(world, pirates, -ours * lean, Heading(tolerance=HOUSE.crossing_tolerance * (not ours)))
    _favour(world, patrol, theirs * ours, Heading(sensors=HOUSE.crossing_sensors * (not theirs)))

    _swing(world, patrol, world.get(pirates[0], Motion), HOUSE.patrol_bearing, theirs)
    rock = world.get(haven, Motion)
    _swing(world, pirates + patrol, rock, HOUSE.pirate_bearing, ours)
    vx, vy = rock.vx * lean, rock.vy * lean
    if not lean:
        # With no swing to hold it up, it needs a push outward to last as long.
        x, y = unit(rock.x, rock.y)
        drift = length(rock.vx, rock.vy) * HOUSE.head_on_drift
        vx, vy = x * drift, y * drift
    # The fleets keep their speed relative to the rock, which keeps the openings fair.
    for thing in (haven, *pirates, *patrol):
        now = world.get(thing, Motion)
        world.put(thing, Motion(now.x, now.y, now.vx + vx - rock.vx, now.vy + vy - rock.vy))


def _favour(world: World, fleet: Sequence[int], bonus: int, heading: Heading) -> None:
    for ship in fleet:
        thrust = world.get(ship, Engine).rated * (1 + HOUSE.speed_bonus * bonus)
        world.put(ship, Engine(thrust, thrust), heading)


def _swing(world: World, fleet: Sequence[int], pivot: Motion, bearing: Point, way: int) -> None:
    """Turn a fleet about a moving pivot, so that it comes in travelling the way that it rolled."""
    by = unit(bearing[0], -way * bearing[1])
    for ship in fleet if way else ():
        now = world.get(ship, Motion)
        x, y = turned((now.x - pivot.x, now.y - pivot.y), by)
        vx, vy = turned((now.vx - pivot.vx, now.vy - pivot.vy), by)
        world.put(ship, Motion(pivot.x + x, pivot.y + y, pivot.vx + vx, pivot.vy + vy))
