"""A level being put together, and every edit of it, with undo."""

import re
from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from components.design import Catalogue, Design, Hull, NamedDesign
from components.motion import Point
from components.record import Table
from components.scenario import MOST_ROUNDS, Body, Goal, Level, Placement, Side
from levels import formation
from levels.loader import LevelError, checked
from levels.missions import (
    Mission,
    Terms,
    missions_for,
    presets,
    terms_for,
    with_goals_kept,
    with_mission,
)
from levels.names import folded
from systems.books import book_named
from systems.bots import CREW
from systems.data import skies
from systems.match import HUMAN
from systems.world import World

BODIES = 2
"""The group that follows the two fleets."""
FIRST_MISSION = "fleet"
_LONGEST_STEM = 36
"""Leaves room in a name for a number."""
# Numbers help to find a place in a file. On screen, the name is enough.
_NUMBERING = re.compile(r"^(?:side \d .*?, ship|body) \d+ ", re.MULTILINE)


class Refused(ValueError):
    """An edit that was not made. The message says why."""


class Pick(NamedTuple):
    """One ship or body."""

    group: int
    at: int


class Plan(Struct, frozen=True):
    level: Level
    table: Table = Table(players=(HUMAN, CREW))
    mission: str = FIRST_MISSION
    """Empty while an opened level keeps its own goals."""
    lead: int = 0


def skies_for(catalogue: Catalogue) -> list[str]:
    """Those that the hulls name, the most widely flown first, or else all that are in space."""
    named = [sky for hull in catalogue.hulls for sky in hull.skies]
    offered = [sky for sky, entry in skies().items() if sky in named or entry.arena == "space"]
    return sorted(offered, key=lambda sky: (skies()[sky].arena != "space", -named.count(sky)))


def hulls_for(level: Level) -> list[Hull]:
    hulls = book_named(level.book).catalogue.hulls
    return [hull for hull in hulls if not hull.skies or level.sky in hull.skies]


def group_of(level: Level, group: int) -> tuple[Placement | Body, ...]:
    return level.bodies if group == BODIES else level.sides[group].ships


def picks(level: Level) -> list[Pick]:
    return [Pick(g, i) for g in (0, 1, BODIES) for i in range(len(group_of(level, g)))]


def fresh(book: str) -> Level:
    """Two equal fleets in orbit."""
    mission, unset = presets().missions[FIRST_MISSION], Goal(label="", whose="", fates=())
    first, second = (Side(id=f.id, name=f.name, goal=unset, ships=()) for f in presets().fleets)
    sky = skies_for(book_named(book).catalogue)[0]
    level = Level(
        format=1, title="Skirmish", book=book, sky=sky, rounds=mission.rounds, sides=(first, second)
    )
    return with_mission(_mustered(level, Terms(), 0), mission, 0)


class Draft:
    """Edits that share a `gesture`, as those of one drag do, are undone together."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.past: list[Plan] = []
        self.future: list[Plan] = []
        self._gesture: object = None
        self._verdict: tuple[Level | None, list[str]] = None, []

    @property
    def level(self) -> Level:
        return self.plan.level

    @property
    def catalogue(self) -> Catalogue:
        return book_named(self.level.book).catalogue

    @property
    def mission(self) -> Mission | None:
        return presets().missions.get(self.plan.mission)

    @property
    def terms(self) -> Terms:
        return terms_for(self.level.book, self.plan.mission)

    def piece(self, pick: Pick) -> Placement | Body:
        return group_of(self.level, pick.group)[pick.at]

    def problems(self) -> list[str]:
        """Why the level cannot be fought or saved yet."""
        level = self.level
        if self._verdict[0] is not level:
            found = [
                f"{side.name}: add at least one ship" for side in level.sides if not side.ships
            ]
            try:
                checked(level, "")
            except LevelError as error:
                found = found or _NUMBERING.sub("", str(error)).splitlines()
            self._verdict = level, found
        return self._verdict[1]

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def end_gesture(self) -> None:
        self._gesture = None

    def choose_book(self, book: str) -> None:
        if book != self.level.book:
            self._keep(Plan(fresh(book), self.plan.table))

    def open(self, level: Level) -> None:
        self._keep(Plan(level, self.plan.table, mission=""))

    def choose_sky(self, sky: str) -> None:
        """A hull that cannot fight there gives way to the nearest in strength that can."""
        level = replace(self.level, sky=sky)
        fit = {hull.name for hull in hulls_for(level)}
        strengths = {hull.name: hull.strength for hull in self.catalogue.hulls}
        for index, side in enumerate(level.sides):
            ships = (
                ship
                if ship.hull in fit
                else replace(ship, hull=_nearest(level, strengths[ship.hull]), parts=(), stats={})
                for ship in side.ships
            )
            level = _with_group(level, index, ships)
        self._edit(formation.lined_up(level, self.terms.band))

    def choose_mission(self, name: str, lead: int) -> None:
        """Fleets and places that the player has not touched give way to the mission's own."""
        mission, level = missions_for(self.catalogue)[name], self.level
        terms, stock = terms_for(level.book, name), _mustered(level, self.terms, self.plan.lead)
        if self.mission and _aimless(level) == _aimless(stock):
            level = _mustered(level, terms, lead)
        elif self.mission and _aimless(level) == _aimless(
            formation.lined_up(level, self.terms.band)
        ):
            level = formation.lined_up(level, terms.band)
        havens = (one.haven_in(self.catalogue) for one in (mission, self.mission) if one)
        kinds = {haven.name for haven in havens if haven}
        level = replace(
            level,
            length=0,
            rounds=level.rounds if name == self.plan.mission else terms.rounds or mission.rounds,
            bodies=tuple(body for body in level.bodies if body.kind not in kinds),
        )
        if haven := mission.haven_in(self.catalogue):
            at = formation.beyond(level, lead, mission.run)
            level = _furnished(level, haven.name, at, level.sides[lead].id)
        self._keep(Plan(with_mission(level, mission, lead), self.plan.table, name, lead))

    def set_rounds(self, rounds: int) -> None:
        self._edit(replace(self.level, rounds=min(MOST_ROUNDS, max(1, rounds)), length=0), "rounds")

    def set_option(self, option: str, choice: str) -> None:
        self._edit(replace(self.level, options=self.level.options | {option: choice}))

    def set_title(self, title: str) -> None:
        self._edit(replace(self.level, title=title))

    def seat(self, side: int, player: str) -> None:
        first, second = (player if i == side else p for i, p in enumerate(self.plan.table.players))
        table = Table(
            players=(first, second), mode="sealed" if first == second == HUMAN else "solo"
        )
        self._keep(replace(self.plan, table=table))

    def change_table(self, **changes: object) -> None:
        self._keep(replace(self.plan, table=replace(self.plan.table, **changes)))

    def line_up(self) -> None:
        self._edit(formation.lined_up(self.level, self.terms.band))

    def add_ship(self, side: int, design: Design) -> Pick:
        """One built to a named design takes its name."""
        fleet = self.level.sides[side].ships
        if len(fleet) >= presets().most_ships:
            raise Refused(f"A skirmish fleet has at most {presets().most_ships} ships.")
        self._edit(_enlisted(self.level, side, [design]))
        return Pick(side, len(fleet))

    def add_body(self, kind: str) -> Pick:
        level = self.level
        if len(level.bodies) >= presets().most_bodies:
            raise Refused(f"A skirmish map has at most {presets().most_bodies} obstacles.")
        radius = next(one.radius for one in self.catalogue.fixtures if one.name == kind)
        self._edit(_furnished(level, kind, formation.clearing(level, radius)))
        return Pick(BODIES, len(level.bodies))

    def roll_fleet(self, side: int, seed: int) -> str:
        """Replace a fleet with one from the encounter table, and say what was rolled."""
        book = book_named(self.level.book)
        if book.encounter is None:
            raise Refused(f"{book.title} has no encounter table.")
        label, designs = book.encounter(World(book.ticks_per_round, seed))
        self._edit(_enlisted(_with_group(self.level, side, ()), side, designs))
        return label

    def duplicate(self, pick: Pick) -> Pick:
        piece = self.piece(pick)
        return (
            self.add_body(piece.kind) if isinstance(piece, Body) else self.add_ship(pick[0], piece)
        )

    def remove(self, pick: Pick) -> None:
        name = self.piece(pick).name
        haven = self.mission and self.mission.haven_in(self.catalogue)
        havens = [body.name for body in self.level.bodies if haven and body.kind == haven.name]
        if havens == [name] or (
            not self.mission and any(side.goal.ships == (name,) for side in self.level.sides)
        ):
            raise Refused(f"The goal is about {name}. Choose another goal first.")
        others = (one for one in group_of(self.level, pick.group) if one.name != name)
        self._edit(_with_group(self.level, pick.group, others))

    def promote(self, pick: Pick) -> Pick:
        """Make a ship the flagship, which is the first of its fleet."""
        ships = list(group_of(self.level, pick.group))
        self._edit(_with_group(self.level, pick.group, [ships.pop(pick.at), *ships]))
        return Pick(pick.group, 0)

    def change(self, pick: Pick, **changes: object) -> None:
        """Set a ship's crew, parts or stats, or a body's stats."""
        self._edit(self._with(pick, replace(self.piece(pick), **changes)))

    def move(self, pick: Pick, to: Point) -> None:
        piece, sky = self.piece(pick), self.level.sky
        self._edit(self._with(pick, formation.moved(piece, sky, to)), ("move", pick))

    def rename(self, pick: Pick, name: str) -> None:
        """Goals and targets follow the name."""
        old, name = self.piece(pick).name, name.strip()
        if not folded(name):
            raise Refused("A name cannot be blank.")
        if folded(name) in _names(self.level) - {folded(old)}:
            raise Refused(f"The name {name} is taken.")
        level, sides = self._with(pick, replace(self.piece(pick), name=name)), []
        for side in level.sides:
            goal = replace(side.goal, ships=tuple(name if s == old else s for s in side.goal.ships))
            ships = tuple(replace(s, target=name) if s.target == old else s for s in side.ships)
            sides.append(replace(side, goal=goal, ships=ships))
        self._edit(replace(level, sides=tuple(sides)), ("name", pick))

    def next_name(self, pick: Pick) -> str:
        """The free name that follows a ship's own in its side's list."""
        names, own = presets().fleets[pick.group].ships, self.piece(pick).name
        at = names.index(own) if own in names else 0
        return _free_name(self.level, (*names[at:], *names[:at]))

    def _with(self, pick: Pick, piece: Placement | Body) -> Level:
        pieces = list(group_of(self.level, pick.group))
        pieces[pick.at] = piece
        return _with_group(self.level, pick.group, pieces)

    def _edit(self, level: Level, gesture: object = None) -> None:
        if self.mission:
            level = with_mission(level, self.mission, self.plan.lead)
        else:
            level = with_goals_kept(self.level, level)
        self._keep(replace(self.plan, level=level), gesture)

    def _keep(self, plan: Plan, gesture: object = None) -> None:
        if plan != self.plan:
            if gesture is None or gesture != self._gesture:
                self.past.append(self.plan)
            self.plan, self.future, self._gesture = plan, [], gesture

    def _travel(self, source: list[Plan], sink: list[Plan]) -> None:
        if source:
            sink.append(self.plan)
            self.plan, self._gesture = source.pop(), None


def _with_group(level: Level, group: int, pieces: Iterable[Placement | Body]) -> Level:
    if group == BODIES:
        return replace(level, bodies=tuple(pieces))
    sides = list(level.sides)
    sides[group] = replace(sides[group], ships=tuple(pieces))
    return replace(level, sides=tuple(sides))


def _mustered(level: Level, terms: Terms, lead: int) -> Level:
    """With the fleets that a mission opens with, in formation."""
    hull, mustered = _nearest(level, presets().strength), level
    fit = {one.name for one in hulls_for(level)}
    for side in (0, 1):
        named = terms.hulls[side != lead]
        design = Design(hull=named if named in fit else hull, crew=terms.crews[side != lead])
        mustered = _with_group(mustered, side, ())
        mustered = _enlisted(mustered, side, [design] * terms.ships[side != lead])
    return formation.lined_up(mustered, terms.band)


def _aimless(level: Level) -> list[list[Placement]]:
    """The fleets without their targets, which the goal writes."""
    return [[replace(ship, target="") for ship in side.ships] for side in level.sides]


def _enlisted(level: Level, side: int, designs: Iterable[Design]) -> Level:
    for design in designs:
        names = [design.name] if isinstance(design, NamedDesign) else presets().fleets[side].ships
        ship = Placement(
            name=_free_name(level, names),
            hull=design.hull,
            crew=design.crew or book_named(level.book).catalogue.default_crew,
            parts=design.parts,
            stats=design.stats,
            position=(0, 0),
        )
        ship = formation.in_orbit(ship, level.sky, formation.berth(level, side))
        level = _with_group(level, side, (*level.sides[side].ships, ship))
    return level


def _furnished(level: Level, kind: str, at: Point, side: str = "") -> Level:
    name = _free_name(level, [kind[0].upper() + kind[1:].replace("-", " ")])
    body = formation.in_orbit(Body(name=name, kind=kind, position=at, side=side), level.sky, at)
    return replace(level, bodies=(*level.bodies, body))


def _nearest(level: Level, strength: float) -> str:
    return min(hulls_for(level), key=lambda hull: abs(hull.strength - strength)).name


def _names(level: Level) -> set[str]:
    names = [one.name for group in (0, 1, BODIES) for one in group_of(level, group)]
    return {*map(folded, names), *(folded(light.name) for light in skies()[level.sky].lights)}


def _free_name(level: Level, names: Iterable[str]) -> str:
    taken, names = _names(level), list(names)
    numbered = (f"{name[:_LONGEST_STEM]} {number}" for number in count(2) for name in names)
    return next(name for name in chain(names, numbered) if folded(name) not in taken)
