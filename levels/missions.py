"""The goals that a skirmish offers, and how each is written into a level."""

from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from assets import ASSETS
from components.design import Catalogue, Fixture
from components.scenario import Goal, Level, Side
from systems.books import book_named
from systems.data import read_tables


class Aim(Struct, frozen=True, forbid_unknown_fields=True):
    """One side's goal, before it is known which book and ships it is about."""

    label: str
    briefing: str
    own: bool = False
    flagship: bool = False
    people: bool = False
    defeats: bool = False
    fates: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    def fates_in(self, catalogue: Catalogue) -> tuple[str, ...]:
        wanted = {*self.fates, *catalogue.defeats * self.defeats} - {*self.unless}
        return tuple(fate for fate in catalogue.fates if fate in wanted)


class Mission(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    summary: str
    rounds: int
    lead: Aim
    rival: Aim | None = None
    role: str = ""
    holder: Literal["", "lead", "rival"] = ""
    haven: str = ""
    run: float = 0.0
    """How far the leading side starts from its haven."""

    def haven_in(self, catalogue: Catalogue) -> Fixture | None:
        return next((one for one in catalogue.fixtures if one.look == self.haven), None)


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    """What makes a one-sided mission a contest in one book. Pairs put the leading side first."""

    ships: tuple[int, int] = (3, 3)
    hulls: tuple[str, str] = ("", "")
    crews: tuple[str, str] = ("", "")
    rounds: int = 0
    """In place of the mission's."""
    band: str = ""
    """The range at which the fleets start, if it is not the usual one."""


class Fleet(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    ships: tuple[str, ...]


class Presets(Struct, frozen=True, forbid_unknown_fields=True):
    most_ships: int
    most_bodies: int
    orbit: float
    gap: float
    spacing: float
    abreast: int
    sweep: float
    strength: float
    fleets: tuple[Fleet, Fleet]
    missions: dict[str, Mission]


@cache
def presets() -> Presets:
    return msgspec.toml.decode((ASSETS / "skirmish.toml").read_bytes(), type=Presets)


@cache
def terms_for(book: str, mission: str) -> Terms:
    return read_tables(book, dict[str, Terms], "skirmish.toml").get(mission, Terms())


def missions_for(catalogue: Catalogue) -> dict[str, Mission]:
    return {
        name: mission
        for name, mission in presets().missions.items()
        if all(aim.fates_in(catalogue) for aim in (mission.lead, mission.rival) if aim)
        and (not mission.haven or mission.haven_in(catalogue))
    }


def with_mission(level: Level, mission: Mission, lead: int) -> Level:
    """The level with its goals, briefings and first targets written for its present fleets."""
    catalogue, sides = book_named(level.book).catalogue, []
    haven = mission.haven_in(catalogue)
    havens = [body.name for body in level.bodies if haven and body.kind == haven.name]
    for index, side in enumerate(level.sides):
        enemy, leads = level.sides[1 - index], index == lead
        aim = mission.lead if leads else mission.rival or mission.lead
        marks = havens[:1] * leads or [ship.name for ship in enemy.ships] or [""]
        sides.append(
            Side(
                id=side.id,
                name=side.name,
                briefing=_worded(aim.briefing, level, index),
                goal=_goal(aim, side if aim.own else enemy, catalogue),
                holds=mission.holder == ("lead" if leads else "rival"),
                ships=tuple(
                    replace(ship, target=marks[i % len(marks)]) for i, ship in enumerate(side.ships)
                ),
            )
        )
    return replace(level, sides=tuple(sides), summary=_worded(mission.summary, level, lead))


def with_goals_kept(before: Level, after: Level) -> Level:
    """Keep a level's own goals and targets within reach as its ships come and go."""
    names = {ship.name for side in after.sides for ship in side.ships}
    gone = {ship.name for side in before.sides for ship in side.ships} - names
    gone |= {body.name for body in before.bodies} - {body.name for body in after.bodies}
    sides = []
    for side in after.sides:
        goal = replace(side.goal, ships=tuple(name for name in side.goal.ships if name in names))
        if goal.needed and goal.count == "ships":
            had, has = _counted(before, side.goal), _counted(after, goal)
            goal = replace(goal, needed=has if goal.needed == had else min(goal.needed, has))
        ships = tuple(replace(s, target="") if s.target in gone else s for s in side.ships)
        sides.append(replace(side, goal=goal, ships=ships))
    return replace(after, sides=tuple(sides))


def _counted(level: Level, goal: Goal) -> int:
    fleet = next(side.ships for side in level.sides if side.id == goal.whose)
    return max(1, len(goal.ships or fleet))


def _goal(aim: Aim, whose: Side, catalogue: Catalogue) -> Goal:
    return Goal(
        label=aim.label,
        whose=whose.id,
        fates=aim.fates_in(catalogue),
        count="people" if aim.people else "ships",
        ships=tuple(ship.name for ship in whose.ships[: aim.flagship]),
        needed=None if aim.people else 1 if aim.flagship else max(1, len(whose.ships)),
    )


def _worded(text: str, level: Level, index: int) -> str:
    ours, theirs = (
        side.ships[0].name if side.ships else "the flagship"
        for side in (level.sides[index], level.sides[1 - index])
    )
    return text.format(lead=level.sides[index].name, ours=ours, theirs=theirs, rounds=level.rounds)
