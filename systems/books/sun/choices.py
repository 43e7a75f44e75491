"""The choices that make a ship: hull, people, posts and weapons, each chosen or left to dice."""

from collections.abc import Callable

from msgspec.structs import replace

from components.design import Allowance, Build, Design, Line, Ware
from components.rolls import Amount
from components.sun import Blueprint, Vessel
from systems.books.sun import shipyard
from systems.books.sun.profile import unharmed
from systems.books.sun.shipyard import AUTO_SYSTEM, CATALOGUE, armament, crew_size
from systems.books.sun.tables import (
    BANDS,
    HOUSE,
    PRINTED,
    QUALITIES,
    SIZES,
    SMALL,
    TABLES,
    WEAPONS,
    guns_of,
    mounted,
)
from systems.odds import totals

_POSTS = {post.name: (number, post) for number, post in enumerate(TABLES.posts, 1)}


def build(design: Design) -> Build:
    built = shipyard.build(design)
    if not built.components:
        return built
    plan = built.component(Blueprint)
    vessel = _typical(plan)
    manned = Allowance("Posts manned", len(unharmed(vessel).posts), len(_POSTS))
    lines = tuple(_line(ware, plan, vessel) for ware in CATALOGUE.wares)
    return replace(built, lines=lines, block=_block(plan, vessel), allowances=(manned,))


def roll_ship(design: Design, roll: Callable[[Amount], int]) -> tuple[Design, str]:
    """Roll hardness and crew now, and keep the results."""
    dice = _dice(shipyard.build(design).component(Blueprint))
    rolled = {stat: roll(amount) for stat, amount in dice.items()}
    told = (f"{stat} {dice[stat].dice} = {total:,}" for stat, total in rolled.items())
    return replace(design, stats=design.stats | rolled), f"Rolled {' and '.join(told)}."


def _dice(plan: Blueprint) -> dict[str, Amount]:
    people = crew_size(plan.size, plan.stats.get("hull_stress", 0))
    return {
        "hardness": Amount("sun.hardness", SIZES[plan.size].hardness),
        "crew": Amount("sun.complement", people.crew),
    }


def _number(plan: Blueprint, stat: str) -> int:
    """As chosen, or else the average roll."""
    return plan.stats.get(stat, round(totals(_dice(plan)[stat]).mean))


def _stressed(plan: Blueprint, hardness: int) -> int:
    return max(0, hardness + PRINTED.hull_stress * plan.stats.get("hull_stress", 0))


def _typical(plan: Blueprint) -> Vessel:
    return Vessel(
        plan.size,
        plan.quality,
        _number(plan, "crew") * HOUSE.hp_per_person,
        _stressed(plan, _number(plan, "hardness")),
        armament(plan, simple=False),
        tuple(name for name in _POSTS if plan.stats.get(name) == 0),
        AUTO_SYSTEM in plan.parts,
    )


def _line(ware: Ware, plan: Blueprint, vessel: Vessel) -> Line:
    name, count = ware.id, plan.parts.count(ware.id)
    if weapon := WEAPONS.get(name):
        least = SIZES[weapon.least].name
        if plan.size < weapon.least:
            return Line(ware, count, 0, note=f"Needs a {least} hull or larger")
        reach = f", {BANDS[weapon.reach].name}" if weapon.reach else ""
        stock = name in vessel.weapons and not count and weapon.kind != "mine"
        return Line(ware, count, 1, note=weapon.dice + reach, shown="standard" * stock)
    if name in _POSTS:
        number, post = _POSTS[name]
        share = [f"{post.percent}%"] * (post.percent != "0") + [post.heads] * (post.heads != "0")
        manned = _number(plan, "crew") >= number
        note = f"{' + '.join(share)} of the crew" if manned else f"Empty below a crew of {number}"
        shown = "" if post.optional else "always"
        return Line(ware, plan.stats.get(name, 1), 1, note=note, shown=shown)
    if amount := _dice(plan).get(name):
        spread, rolled = totals(amount), name not in plan.stats
        note, shown = f"{spread.low:,} to {spread.high:,}", amount.dice * rolled
        count = _number(plan, name)
        return Line(ware, count, spread.high, spread.low, note=note, shown=shown, automatic=rolled)
    if name == "hull_stress":
        stress = plan.stats.get(name, 0)
        frame = SIZES[min(max(plan.size + stress, 0), len(SIZES) - 1)].name
        note = f"{frame} class: {PRINTED.hull_stress * stress:+} hardness"
        return Line(ware, stress, len(SIZES) - 1 - plan.size, -plan.size, note=note)
    if name == "mines" and not mounted(vessel.weapons, "mine"):
        return Line(ware, 0, 0, note="This hull lays no mines")
    if ware.kind == "stat":
        least_stored, most = CATALOGUE.stats[name]
        return Line(ware, getattr(shipyard.stores(plan, vessel.weapons), name), most, least_stored)
    return Line(ware, count, 1, note=f"{SIZES[plan.size].auto:+} Defense in place of the pilot")


def _block(plan: Blueprint, vessel: Vessel) -> dict[str, str | int]:
    size, quality, crew = SIZES[plan.size], QUALITIES[plan.quality], unharmed(vessel)
    stores, guns = shipyard.stores(plan, vessel.weapons), guns_of(plan.size)
    spreads = {stat: totals(amount) for stat, amount in _dice(plan).items()}

    def span(stat: str, figure: Callable[[int], int]) -> str:
        ends = [plan.stats[stat]] if stat in plan.stats else [spreads[stat].low, spreads[stat].high]
        return "–".join(dict.fromkeys(str(figure(end)) for end in ends))

    carried = [WEAPONS[name] for name in vessel.weapons]
    weapons = [f"{one.name} ({one.dice})" for one in carried if one.kind != "mine" or stores.mines]
    burst = guns.dice + f"×{guns.times}" * (plan.size > SMALL)
    return {
        "Defense": crew.exposure.base + sum(term.value for term in crew.exposure.defense),
        "Attack": f"{quality.gunner[0] + sum(term.value for term in crew.aim):+}",
        "HP": span("crew", lambda people: people * HOUSE.hp_per_person),
        "Hardness": span("hardness", lambda hardness: _stressed(plan, hardness)),
        "Points": f"2d6{quality.attribute:+}",
        "Checks": f"{sum(term.value for term in crew.checks):+}",
        "Thrust": plan.stats.get("thrust", size.thrust),
        "Length": size.length,
        "Weapons": "\n".join([*weapons, f"{guns.name} ({burst})"]),
    }
