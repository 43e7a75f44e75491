"""A design's spaces line by line, its mass, and the smallest hull that will hold it."""

from collections.abc import Callable

from msgspec import structs
from msgspec.structs import replace

from components.design import Allowance, Build, Design, Line, Ware
from components.emperor import Crew, Ratings
from components.rolls import Amount
from systems.books.emperor import construction
from systems.books.emperor.construction import (
    STOCK_WEAPONS,
    WORKSHOP,
    Plan,
    class_of,
    divided_up,
    faults_of,
    minimum_crew,
    plan_of,
    structure_of,
)
from systems.books.emperor.tables import TABLES, WEAPONS, YARD, HullClass
from systems.refit import counted

_KEYS = {weapon.name: key for key, weapon in WEAPONS.items()}


def airlocks(plan: Plan) -> int:
    """They take no room of their own, and short-term seats have hatches instead."""
    return divided_up(plan.people, YARD.crew_per_airlock) if plan.long_term else 0


def tonnage(plan: Plan) -> int:
    """Living space counts as empty, as do hangars."""
    items, tons = plan.items, YARD.tons
    cargo, equipment = items["cargo"], sum(items[name] for name in YARD.equipment)
    empty = max(0, plan.fit.spaces - cargo - equipment)
    return empty * tons["empty"] + cargo * tons["cargo"] + equipment * tons["equipment"]


def build(design: Design) -> Build:
    """The cost of a ship is its hull's spaces."""
    built = construction.build(design)
    if not built.components:
        return built
    plan = plan_of(design)
    items, row = plan.items, class_of(plan.fit.spaces)
    return replace(
        built,
        cost=plan.fit.spaces,
        lines=tuple(_line(ware, design, plan, items.get(ware.id, 0)) for ware in YARD.wares),
        block=_block(plan, built),
        allowances=(
            Allowance("Spaces", sum(items.values()), plan.fit.spaces),
            Allowance("Weapons", sum(plan.weapons.values()), row.weapons),
            Allowance("Bought mounts", plan.bought_mounts, plan.most_bought_mounts),
        ),
        explicit=_explicit(design, plan),
    )


def fit_hull(design: Design, _: Callable[[Amount], int]) -> tuple[Design, str]:
    """Equipment first: wrap the smallest legal hull round what has been chosen."""
    plan = plan_of(design)
    for row in TABLES.classes:
        same = class_of(TABLES.ships[design.hull].stats.spaces) is row
        hull = design.hull if same else row.name
        if spaces := _smallest(Plan(hull, plan.fit, plan.weapons, plan.workshop), row):
            stock = structs.asdict(TABLES.ships[hull].stats)
            numbers = structs.asdict(replace(plan.fit, spaces=spaces))
            stats = {name: value for name, value in numbers.items() if value != stock[name]}
            fitted = _explicit(replace(design, hull=hull, stats=stats), plan)
            return fitted, f"The smallest hull that holds it all: {hull}, {spaces:,} spaces."
    return design, "No hull holds all this. Armour, drives and stealth grow with the hull."


def _smallest(plan: Plan, row: HullClass) -> int | None:
    spaces = row.spaces[0]
    while spaces <= row.spaces[1]:
        sized = Plan(plan.hull, replace(plan.fit, spaces=spaces), plan.weapons, plan.workshop)
        broken = {fault.about for fault in faults_of(sized)}
        if not broken:
            return spaces
        if class_of(spaces) is row and broken - {"spaces", "mounts"}:
            return None
        # Only bought mounts shrink as the hull grows, so no size below the rest can do.
        spaces = max(spaces + 1, sized.spaces_used - sized.bought_mounts)
    return None


def _explicit(design: Design, plan: Plan) -> Design:
    weapons = [WEAPONS[key].name for key, guns in plan.weapons.items() for _ in range(guns)]
    parts = (*weapons, *[WORKSHOP] * plan.workshop)
    return replace(design, parts=parts, stats=design.stats | {STOCK_WEAPONS: 0})


def _line(ware: Ware, design: Design, plan: Plan, spaces: int) -> Line:
    fit, stock = plan.fit, class_of(TABLES.ships[plan.hull].stats.spaces)
    if key := _KEYS.get(ware.id):
        gun, most = WEAPONS[key], TABLES.classes[-1].weapons
        note = f"{gun.dice} dice, penetration {gun.penetration}, {counted('mount', gun.mounts)}"
        return Line(ware, plan.weapons.get(key, 0), most, note=note)
    if ware.id == WORKSHOP:
        return Line(ware, int(plan.workshop), 1, cost=spaces)
    if ware.id == "spaces":
        least = stock.spaces[0] + (stock is not TABLES.classes[0])
        note = f"{stock.name} or {YARD.civilian_names[stock.name]}"
        return Line(ware, fit.spaces, stock.spaces[1], least, note=note)
    if ware.kind == "fixed":
        count, note = {
            "mounts": (plan.bought_mounts, f"Beyond the {plan.free_mounts} that are free"),
            "crew": (plan.people, f"The hull needs {minimum_crew(fit.spaces)}"),
            "airlocks": (airlocks(plan), "Part of long-term crew space"),
        }[ware.id]
        return Line(ware, count, count, count, cost=spaces, note=note)
    derived = {"pods": plan.pods, "long_term": int(plan.long_term)}
    count = derived[ware.id] if ware.id in derived else getattr(fit, ware.id)
    least, most = TABLES.limits[ware.id]
    if ware.id in YARD.within_hull:
        most = min(most, max(fit.spaces, count + 1))
    automatic = bool(ware.unset) and ware.id not in design.stats
    return Line(ware, count, most, least, cost=spaces, automatic=automatic)


def _block(plan: Plan, built: Build) -> dict[str, str | int]:
    fit, ratings = plan.fit, built.component(Ratings)
    weapons = [counted(WEAPONS[key].name, guns) for key, guns in plan.weapons.items()]
    return {
        "Structure": structure_of(fit.spaces),
        "Durability": ratings.durability,
        "Acceleration": ratings.acceleration,
        "Handling": f"{ratings.handling:+}",
        "Sensor": f"{ratings.sensor:+}",
        "Stealth": ratings.stealth,
        "Crew": plan.people,
        "Crew dice": built.component(Crew).pool,
        "Passengers": f"{fit.seats + fit.cabins:,}",
        "Tons": f"{tonnage(plan):,}",
        "Weapons": ", ".join(weapons) or "no weapons fitted",
    }
