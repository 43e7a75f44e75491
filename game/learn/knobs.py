"""What a viewer can vary in a demonstration, and the level that each setting gives."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from components.demo import Demo
from components.scenario import Level, Placement
from systems.books import book_named
from systems.books.pursuit import middle
from systems.geometry import band_at, unit

MOST_SETTINGS = 12
VARIANT = "Variant"


class Knob(NamedTuple):
    label: str
    choices: tuple[str, ...]
    scripted: str
    """The choice that the script makes."""
    turn: Callable[[Level, str], Level]


def knobs_of(demo: Demo, variants: tuple[str, ...] = (), variant: str = "") -> list[Knob]:
    """`variants` are those of the step's first offer. A whole level has no other knobs."""
    knobs = [] if demo.script.level else list(_stage_knobs(demo))
    knobs.insert(1, Knob(VARIANT, variants, variant, lambda level, choice: level))
    return [knob for knob in knobs if len(knob.choices) > 1 and knob.scripted in knob.choices]


def turned(demo: Demo, knobs: list[Knob], settings: Mapping[str, str]) -> Demo:
    level = demo.level
    for knob in knobs:
        if knob.label in settings:
            level = knob.turn(level, settings[knob.label])
    return replace(demo, level=level)


def _stage_knobs(demo: Demo) -> Iterator[Knob]:
    level, book = demo.level, book_named(demo.level.book)
    catalogue, leads = book.catalogue, [side.ships[0] for side in level.sides]
    names = tuple(band.name for band in book.bands)
    band = band_at(book.bands, dist(leads[0].position, leads[1].position))
    yield Knob("Starting range", names, names[band] if band < len(names) else "", _moved)
    ships = {ship.name: ship for side in level.sides for ship in side.ships}
    for name, _, stat in (text.rpartition(".") for text in demo.script.knobs):
        least, most = catalogue.stats[stat]
        given = ships[name].stats.get(stat)
        values = {*range(least, most + 1, 1 + (most - least) // MOST_SETTINGS)}
        tried = {str(value) for value in values | ({given} if given is not None else set())}
        turn = partial(_refitted, name, stat)
        legal = [value for value in sorted(tried, key=int) if turn(level, value) is not level]
        scripted = "stock" if given is None else str(given)
        label = f"{name}: {stat.replace('_', ' ')}"
        yield Knob(label, ("stock",) * (given is None) + tuple(legal), scripted, turn)
    hulls = tuple(h.name for h in catalogue.hulls if not h.skies or level.sky in h.skies)
    for ship in leads:
        yield Knob(f"{ship.name}: hull", hulls, ship.hull, partial(_refitted, ship.name, "hull"))
        crew = partial(_refitted, ship.name, "crew")
        yield Knob(f"{ship.name}: crew", catalogue.crews, ship.crew, crew)


def _moved(level: Level, band: str) -> Level:
    """The second side, moved as one until its first ship is in that band of the first side's."""
    bands = book_named(level.book).bands
    (x, y), (tx, ty) = (side.ships[0].position for side in level.sides)
    reach = middle(bands, [one.name for one in bands].index(band))
    ux, uy = unit(tx - x, ty - y)
    dx, dy = x + ux * reach - tx, y + uy * reach - ty
    ours, theirs = level.sides
    ships = [replace(s, position=(s.position[0] + dx, s.position[1] + dy)) for s in theirs.ships]
    return replace(level, sides=(ours, replace(theirs, ships=tuple(ships))))


def _refitted(name: str, what: str, level: Level, choice: str) -> Level:
    """The same level if the book allows no such ship. A new hull sheds a refit that misfits."""
    ship = next(ship for side in level.sides for ship in side.ships if ship.name == name)
    tries: list[Placement]
    if what == "hull":
        tries = [replace(ship, hull=choice), replace(ship, hull=choice, parts=(), stats={})]
    elif what == "crew":
        tries = [replace(ship, crew=choice)]
    else:
        tries = [replace(ship, stats=ship.stats | {what: int(choice)})]
    new = next((one for one in tries if not book_named(level.book).build(one).problems), None)
    if new is None:
        return level
    sides = [
        replace(side, ships=tuple(new if one is ship else one for one in side.ships))
        for side in level.sides
    ]
    return replace(level, sides=tuple(sides))
