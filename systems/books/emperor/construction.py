"""From a stock hull and its refit to a ship: spaces, mounts, crew and what will not fit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from components.component import Component
from components.design import Build, Design, Fault
from components.emperor import (
    Armament,
    Battery,
    Crew,
    DamageControl,
    DynamicDrive,
    Fumbled,
    Hangar,
    Pods,
    Ratings,
    Stakes,
    Structure,
    Trim,
)
from components.ship import People
from systems.books.emperor.tables import BATTLE, TABLES, WEAPONS, Fit, HullClass

WORKSHOP = "Workshop"
STOCK_WEAPONS = "stock_weapons"
PARTS = (*(weapon.name for weapon in WEAPONS.values()), WORKSHOP)

_COSTS = TABLES.construction


def class_of(spaces: int) -> HullClass:
    """A size on a boundary belongs to the smaller class."""
    return next(row for row in TABLES.classes if spaces <= row.spaces[1])


def structure_of(spaces: int) -> int:
    """Interpolated within the class, rounding down."""
    row = class_of(spaces)
    (least, most), (small, large) = row.structure, row.spaces
    return least + (most - least) * (spaces - small) // (large - small)


def minimum_crew(spaces: int) -> int:
    """Interpolated within the class, rounding up."""
    row = class_of(spaces)
    (least, most), (small, large) = row.crew, row.spaces
    return least + divided_up((most - least) * (spaces - small), large - small)


def divided_up(number: int, by: int) -> int:
    return -(-number // by)


@dataclass(frozen=True, slots=True)
class Plan:
    """A design with the stock hull's values filled in."""

    hull: str
    fit: Fit
    weapons: Mapping[str, int]
    workshop: bool

    @property
    def single_seat(self) -> bool:
        """The smallest class is flown for short spells, and its pilot works the guns."""
        return class_of(self.fit.spaces) is TABLES.classes[0]

    @property
    def people(self) -> int:
        fit = self.fit
        gunners = 0 if self.single_seat else sum(self.weapons.values())
        return minimum_crew(fit.spaces) + gunners + fit.teams * _COSTS.team_size + fit.troops

    @property
    def pods(self) -> int:
        enough = divided_up(self.people, _COSTS.people_per_pod)
        return enough if self.fit.pods is None else self.fit.pods

    @property
    def long_term(self) -> bool:
        return not self.single_seat if self.fit.long_term is None else bool(self.fit.long_term)

    @property
    def free_mounts(self) -> int:
        return self.fit.spaces // _COSTS.spaces_per_free_mount

    @property
    def bought_mounts(self) -> int:
        needed = sum(WEAPONS[weapon].mounts * guns for weapon, guns in self.weapons.items())
        return max(0, needed - self.free_mounts)

    @property
    def most_bought_mounts(self) -> int:
        share = self.fit.spaces * _COSTS.bought_mounts_percent // 100
        return max(_COSTS.least_bought_mounts, share)

    @property
    def items(self) -> dict[str, int]:
        """The spaces that each line of the design takes."""
        fit = self.fit

        def share(percent: int) -> int:
            return divided_up(fit.spaces * percent, 100)

        craft = TABLES.ships[BATTLE.hangar_craft].stats.spaces
        berth = _COSTS.long_term_crew_spaces if self.long_term else _COSTS.short_term_crew_spaces
        thrust = share(fit.acceleration * _COSTS.drive_percent)
        return {
            "armour": share(fit.armour * _COSTS.armour_percent),
            "acceleration": thrust,
            # One drive serves both, so it is rounded up only once.
            "handling": share((fit.acceleration + fit.handling) * _COSTS.drive_percent) - thrust,
            "dynamic": share(fit.dynamic * _COSTS.dynamic_percent),
            "stealth": share(fit.stealth * _COSTS.stealth_percent),
            "sensor": _COSTS.sensor_spaces[fit.sensor],
            "mounts": self.bought_mounts,
            "crew": self.people * berth,
            "seats": fit.seats * _COSTS.seat_spaces,
            "cabins": fit.cabins * _COSTS.cabin_spaces,
            "luxury": fit.luxury,
            "cargo": fit.cargo,
            "pods": self.pods,
            WORKSHOP: self.workshop * _COSTS.workshop_spaces,
            "hangar": fit.hangar * divided_up(craft * _COSTS.hangar_percent_of_craft, 100),
        }

    @property
    def spaces_used(self) -> int:
        return sum(self.items.values())


def plan_of(design: Design) -> Plan:
    """Stats replace the stock numbers. Naming any weapon replaces the whole armament."""
    stock, stats = TABLES.ships[design.hull], dict(design.stats)
    named = {key: design.parts.count(weapon.name) for key, weapon in WEAPONS.items()}
    unnamed = stock.weapons if stats.pop(STOCK_WEAPONS, 1) else {}
    weapons = {key: guns for key, guns in named.items() if guns} or unnamed
    return Plan(design.hull, replace(stock.stats, **stats), weapons, WORKSHOP in design.parts)


def build(design: Design) -> Build:
    if unknown := tuple(Fault("", text) for text in _unknown(design)):
        return Build((), unknown)
    plan, grade = plan_of(design), design.crew or BATTLE.default_crew
    fit, structure = plan.fit, structure_of(plan.fit.spaces)
    batteries = (Battery(key, guns, WEAPONS[key].volleys) for key, guns in plan.weapons.items())
    components: list[Component] = [
        Ratings(
            plan.hull,
            fit.spaces,
            _COSTS.durability + fit.armour,
            fit.acceleration,
            class_of(fit.spaces).handling + fit.handling,
            fit.sensor,
            fit.stealth,
        ),
        Structure(structure, structure),
        Crew(grade, TABLES.crews[grade], fit.reflexes or BATTLE.reflexes),
        People(plan.people),
        Armament(tuple(batteries)),
        Pods(plan.pods),
        Fumbled(),
        Stakes(),
    ]
    if fit.teams:
        components.append(DamageControl(fit.teams, structure, plan.workshop))
    if fit.hangar:
        components.append(Hangar(fit.hangar))
    if fit.dynamic:
        least = max(0, fit.acceleration + fit.dynamic - _COSTS.most_points)
        most = min(fit.dynamic, _COSTS.most_points - fit.handling)
        components += [DynamicDrive(fit.dynamic, least, most, least), Trim(least)]
    return Build(tuple(components), tuple(faults_of(plan)))


def _unknown(design: Design) -> Iterator[str]:
    if design.hull not in TABLES.ships:
        yield f"there is no hull called {design.hull}"
    if design.crew and design.crew not in TABLES.crews:
        yield f"there is no crew called {design.crew}"
    yield from (f"there is no part called {part}" for part in design.parts if part not in PARTS)
    for stat, value in design.stats.items():
        if stat not in TABLES.limits:
            yield f"there is no stat called {stat}"
        elif not TABLES.limits[stat][0] <= value <= TABLES.limits[stat][1]:
            yield "{} must be from {} to {}".format(stat, *TABLES.limits[stat])


def faults_of(plan: Plan) -> Iterator[Fault]:
    fit, row = plan.fit, class_of(TABLES.ships[plan.hull].stats.spaces)
    if class_of(fit.spaces) is not row:
        yield Fault("spaces", f"{fit.spaces} spaces is outside the {row.name} class")
    for about, what, has, most in (
        ("armour", "armour layers", fit.armour, row.layers),
        ("sensor", "Sensor", fit.sensor, row.sensor),
        ("Weapons", "weapons", sum(plan.weapons.values()), row.weapons),
        ("mounts", "bought mounts", plan.bought_mounts, plan.most_bought_mounts),
        ("spaces", "spaces", plan.spaces_used, fit.spaces),
    ):
        if has > most:
            yield Fault(about, f"{what}: the refit needs {has}, and this {plan.hull} allows {most}")
