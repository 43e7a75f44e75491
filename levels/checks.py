"""Holds a level against its rulebook and sky, and spells every name as they do."""

from collections.abc import Collection, Iterable, Mapping
from itertools import combinations
from math import dist
from typing import TypeVar

from msgspec import to_builtins
from msgspec.structs import replace

from components.design import Catalogue, Design
from components.scenario import Body, Goal, Level, Placement, Side
from components.voyage import CASUALTIES, DAMAGE
from levels.mistakes import Mistakes, Place
from levels.names import UnknownName, folded, spelled
from levels.shape import shaped
from systems.books import BOOK_IDS, book_named
from systems.data import skies

D = TypeVar("D", bound=Design)

MOST_CARRIED = 100_000
ONE_SPOT = 1.0
"""Ships nearer than this have no direction from each other."""


def checked(level: Level, source: str) -> Level:
    """The level as a battle needs it. Raises `LevelError`, naming `source`, if it is unfit."""
    written = to_builtins(level)
    # A level made in memory has met none of the limits that decoding enforces.
    level = shaped(written, source)
    mistakes = Mistakes(source, written)
    level = replace(
        level,
        book=mistakes.spelled(("book",), level.book, BOOK_IDS, "book"),
        sky=mistakes.spelled(("sky",), level.sky, skies(), "sky"),
    )
    mistakes.raise_any()
    _check_names(level, mistakes)
    _check_positions(level, mistakes)
    level = _Speller(level, mistakes).level()
    mistakes.raise_any()
    return level


def option_spelled(catalogue: Catalogue, option: str, choice: str) -> tuple[str, str]:
    choices = {one.id: one.choices for one in catalogue.options}
    option = spelled(option, choices, "option")
    return option, spelled(choice, choices[option], f"{option} choice")


def _ships(level: Level) -> list[tuple[Place, Placement]]:
    return [
        (("sides", number, "ships", index), ship)
        for number, side in enumerate(level.sides)
        for index, ship in enumerate(side.ships)
    ]


def _check_names(level: Level, mistakes: Mistakes) -> None:
    def check_distinct(names: Iterable[tuple[Place, str]], taken: set[str]) -> None:
        for place, name in names:
            if not folded(name):
                mistakes.add(place, "a name cannot be blank")
            elif folded(name) in taken:
                mistakes.add(place, f"the name {name!r} is used twice")
            taken.add(folded(name))

    check_distinct([(("sides", i, "id"), side.id) for i, side in enumerate(level.sides)], set())
    check_distinct(
        [(place, ship.name) for place, ship in _ships(level)]
        + [(("bodies", index), body.name) for index, body in enumerate(level.bodies)],
        {folded(light.name) for light in skies()[level.sky].lights},
    )


def _check_positions(level: Level, mistakes: Mistakes) -> None:
    ships = _ships(level)
    for place, ship in ships:
        for light in skies()[level.sky].lights:
            reach = max(light.deadly, light.radius if light.gm else 0)
            if dist(ship.position, light.position) < reach:
                cause = f"inside a star: {light.name} reaches {reach:g} from {light.position}"
                mistakes.add((*place, "position"), cause)
                break
    for (_, first), (place, second) in combinations(ships, 2):
        if dist(first.position, second.position) < ONE_SPOT:
            mistakes.add((*place, "position"), f"in the same spot as {first.name!r}")


class _Speller:
    """Rebuilds each part of a level with its names looked up."""

    def __init__(self, level: Level, mistakes: Mistakes) -> None:
        self._level, self._mistakes, self._spelled = level, mistakes, mistakes.spelled
        self._book = book_named(level.book)
        self._catalogue = self._book.catalogue
        self._hulls = {hull.name: hull for hull in self._catalogue.hulls}
        self._fleets = {side.id: [ship.name for ship in side.ships] for side in level.sides}
        self._targets = [
            *(ship.name for _, ship in _ships(level)),
            *(thing.name for thing in level.bodies),
            *(light.name for light in skies()[level.sky].lights),
        ]

    def level(self) -> Level:
        level = self._level
        return replace(
            level,
            options=self._options(),
            sides=tuple(self._side(("sides", i), side) for i, side in enumerate(level.sides)),
            bodies=tuple(self._body(("bodies", i), body) for i, body in enumerate(level.bodies)),
        )

    def _options(self) -> dict[str, str]:
        chosen = {}
        for written in self._level.options.items():
            try:
                option, choice = option_spelled(self._catalogue, *written)
            except UnknownName as error:
                self._mistakes.add(("options",), str(error))
                continue
            if option in chosen:
                self._mistakes.add(("options",), f"{option!r} is given twice")
            chosen[option] = choice
        return chosen

    def _side(self, place: Place, side: Side) -> Side:
        return replace(
            side,
            goal=self._goal((*place, "goal"), side.goal),
            ships=tuple(self._ship((*place, "ships", i), one) for i, one in enumerate(side.ships)),
        )

    def _goal(self, place: Place, goal: Goal) -> Goal:
        whose = self._spelled((*place, "whose"), goal.whose, self._fleets, "side")
        fleet = self._fleets.get(whose, self._targets)
        return replace(
            goal,
            whose=whose,
            fates=_each(
                self._mistakes, (*place, "fates"), goal.fates, self._catalogue.fates, "fate"
            ),
            ships=_each(self._mistakes, (*place, "ships"), goal.ships, fleet, f"{whose} ship"),
        )

    def _ship(self, place: Place, ship: Placement) -> Placement:
        mistakes, before = self._mistakes, len(self._mistakes)
        ship = design_spelled(self._catalogue, ship, place, mistakes)
        # A book may take it that every name in a design is its own.
        if len(mistakes) == before:
            for problem in self._book.build(ship).problems:
                mistakes.add(place, problem)
            fit_for, sky = self._hulls[ship.hull].skies, self._level.sky
            if fit_for and sky not in fit_for:
                cause = f"{ship.hull} cannot fight under the sky {sky}, only {', '.join(fit_for)}"
                mistakes.add((*place, "hull"), cause)
        limits = dict.fromkeys((DAMAGE, CASUALTIES, *self._book.voyage.carries), (0, MOST_CARRIED))
        ship = replace(ship, carried=_stats(mistakes, (*place, "carried"), ship.carried, limits))
        if not ship.target:
            return ship
        target = self._spelled((*place, "target"), ship.target, self._targets, "target")
        if target == ship.name:
            mistakes.add((*place, "target"), "a ship cannot be its own target")
        return replace(ship, target=target)

    def _body(self, place: Place, body: Body) -> Body:
        limits = {fixture.name: fixture.stats for fixture in self._catalogue.fixtures}
        kind = self._spelled((*place, "kind"), body.kind, limits, "kind")
        return replace(
            body,
            kind=kind,
            side=body.side and self._spelled((*place, "side"), body.side, self._fleets, "side"),
            stats=_stats(self._mistakes, (*place, "stats"), body.stats, limits[kind])
            if kind in limits
            else {},
        )


def design_spelled(catalogue: Catalogue, design: D, place: Place, mistakes: Mistakes) -> D:
    hulls, crew = [hull.name for hull in catalogue.hulls], design.crew or catalogue.default_crew
    return replace(
        design,
        hull=mistakes.spelled((*place, "hull"), design.hull, hulls, "hull"),
        crew=mistakes.spelled((*place, "crew"), crew, catalogue.crews, "crew"),
        parts=_each(mistakes, (*place, "parts"), design.parts, catalogue.parts, "part"),
        stats=_stats(mistakes, (*place, "stats"), design.stats, catalogue.stats),
    )


def _each(
    mistakes: Mistakes, place: Place, names: Iterable[str], known: Collection[str], what: str
) -> tuple[str, ...]:
    return tuple(mistakes.spelled(place, name, known, what) for name in names)


def _stats(
    mistakes: Mistakes,
    place: Place,
    stats: Mapping[str, int],
    limits: Mapping[str, tuple[int, int]],
) -> dict[str, int]:
    found = {}
    for written, value in stats.items():
        name = mistakes.spelled(place, written, limits, "stat")
        if name in found:
            mistakes.add(place, f"{name!r} is given twice")
        elif name in limits and not limits[name][0] <= value <= limits[name][1]:
            mistakes.add(place, "{} must be from {} to {}".format(name, *limits[name]))
        found[name] = value
    return found
