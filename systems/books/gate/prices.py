"""What a ship and its modifications cost, and its stat block once they are fitted."""

from msgspec.structs import replace

from components.design import Allowance, Build, Design, Line, Ware
from components.gate import Armament, Crew, Shields, Vessel
from systems.books.gate import refit
from systems.books.gate.tables import FAST, TABLES, YARD
from systems.refit import counted, priced


def hull_price(hull: str) -> int | None:
    """None for what is priceless, or not a ship."""
    return YARD.prices.get(hull)


def build(plan: Design) -> Build:
    built = refit.build(plan)
    lines = tuple(_line(ware, plan, built) for ware in YARD.wares)
    guns = sum(one.mounts for one in built.component(Armament).batteries if one.control == "gunner")
    crew = built.component(Crew)
    manned = min(guns, max(0, crew.hands - crew.minimum))
    sold = [line for line in lines if line.price]
    bought = Allowance("Modifications", sum(o.count for o in sold), sum(o.most for o in sold))
    return replace(
        built,
        cost=priced(hull_price(plan.hull), lines),
        lines=lines,
        block=_block(plan, built),
        allowances=(bought, *[Allowance("Guns manned", manned, guns)] * bool(guns)),
    )


def _line(ware: Ware, plan: Design, built: Build) -> Line:
    block, count = TABLES.hulls[plan.hull], plan.parts.count(ware.id)
    if ware.kind == "stat":
        most = refit.MOST_HANDS if block.crew else 0
        hands, note = built.component(Crew).hands, f"At least {block.crew:,}, and the gunners"
        return Line(ware, hands, most, block.crew, note=note, automatic=ware.id not in plan.stats)
    if ware.kind == "fixed":
        own = sum(one.mounts for one in block.attack if one.weapon == ware.id)
        return Line(ware, 0, 0, own=own, shown="priceless")
    if not block.crew:
        return Line(ware, count, 0, note="This hull takes no modifications")
    if ware.id in TABLES.sidearms:
        return Line(ware, count, 1, note=f"{TABLES.sidearms[ware.id].dice} a shot")
    own, price = block.fitted.get(ware.id, 0), ware.price * block.hit_points
    refusal = refit.refusal(plan.hull, ware.id)
    most = 0 if refusal else max(0, refit.purchase_limit(block, ware.id) - own)
    note = refusal or (f"{ware.price} × {block.hit_points} hit points" if price else "")
    return Line(ware, count, most, own=own, price=price, cost=price * count, note=note)


def _block(plan: Design, built: Build) -> dict[str, str | int]:
    vessel, shields, crew = built.component(Vessel), built.component(Shields), built.component(Crew)
    workers = {"gunner": "", "pilot": ", pilot-linked", "automated": ", automated"}
    attacks = [
        counted(TABLES.weapons[one.weapon].name, one.mounts)
        + (f" ({one.dice}d6{workers[one.control]})" if one.dice else "")
        for one in built.component(Armament).batteries
    ]
    return {
        "Armor Class": vessel.armor_class,
        "Hit Points": TABLES.hulls[plan.hull].hit_points,
        "Shield": shields.maximum,
        "Targeting": f"{vessel.targeting:+}",
        "Movement": TABLES.movement[min(vessel.movement, FAST)] + "+" * (vessel.movement > FAST),
        "Hands": f"{crew.hands:,}",
        "Crew bonus": f"{crew.ability + crew.proficiency:+}",
        "Warp": "yes" if vessel.ftl else "no",
        "Attack": "\n".join(attacks),
    }
