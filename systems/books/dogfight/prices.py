"""Prices, installation times, wages and coin, and a craft's stat block once it is fitted out."""

from msgspec.structs import replace

from components.design import Allowance, Build, Design, Line, Ware
from components.dogfight import Armament, Craft, HitPoints, Officers
from components.example import Figure, Given, Working
from systems.books.dogfight import shipyard
from systems.books.dogfight.tables import GUNS, HOUSE, TABLES, YARD, Gun
from systems.dice import Roller
from systems.refit import counted, priced

_GUN_NAMED = {gun.name: gun for gun in GUNS.values()}


def coins(units: int) -> dict[str, int]:
    """A sum in the fewest coins, largest first."""
    purse = {}
    for coin, worth in sorted(YARD.coins.items(), key=lambda pair: -pair[1]):
        purse[coin], units = divmod(units, worth)
    return {coin: number for coin, number in purse.items() if number}


def exchange(given: Given, _: Roller) -> Working:
    """Changes a `number` of one `coin` into units, credits and the fewest coins."""
    number, worth = int(given["number"]), YARD.coins[str(given["coin"])]
    units = number * worth
    credits = f"{units / YARD.units_per_credit:,.2f}".removesuffix(".00")
    return Working(
        {
            "units": Figure("Units", f"{units:,}", f"{number:,} × {worth:,}"),
            "credits": Figure("Credits", credits, f"{YARD.units_per_credit} units each"),
            "coins": Figure("In the fewest coins", _purse(units)),
        }
    )


def _purse(units: int) -> str:
    return ", ".join(f"{number:,} {coin}" for coin, number in coins(units).items())


def weekly_wages(grade: str, officers: int, members: int) -> int:
    """In units, as the cheapest hands earn less than a credit."""
    officer, member = YARD.wages[grade]
    return officers * officer + members * member


def build(design: Design) -> Build:
    built, vehicle = shipyard.build(design), TABLES.vehicles[design.hull]
    lines = tuple(_line(ware, design, built) for ware in YARD.wares)
    officers = len(built.component(Officers).aboard)
    wages = weekly_wages(built.component(Craft).grade, officers, vehicle.crew - officers)
    return replace(
        built,
        cost=priced(vehicle.cost, lines),
        wages=wages / YARD.units_per_credit,
        lines=lines,
        block=_block(design, built, wages),
        allowances=(
            _room("Gun mounts", design, built, missile=False),
            _room("Missile racks", design, built, missile=True),
        ),
    )


def _room(label: str, design: Design, built: Build, *, missile: bool) -> Allowance:
    names = [gun.name for gun in GUNS.values() if gun.missile == missile]
    carried = sum(number for name, number in _weapons(built).items() if name in names)
    used = max(carried, sum(part in names for part in design.parts))
    return Allowance(label, used, shipyard.room_for(TABLES.vehicles[design.hull], missile))


def _weapons(built: Build) -> dict[str, int]:
    return {
        gun.name: weapon.ammo if gun.missile else weapon.mounts
        for weapon in built.component(Armament).weapons
        for gun in [GUNS[weapon.kind]]
    }


def _line(ware: Ware, design: Design, built: Build) -> Line:
    vehicle, count = TABLES.vehicles[design.hull], design.parts.count(ware.id)
    if ware.kind == "stat":
        officers = len(built.component(Officers).aboard)
        pay = (units / YARD.units_per_credit for units in YARD.wages[built.component(Craft).grade])
        note = "A week: {:g} each, and {:g} for other crew".format(*pay)
        return Line(ware, officers, min(len(HOUSE.posts), vehicle.crew), note=note)
    price = ware.price
    if gun := _GUN_NAMED.get(ware.id):
        own = max(0, _weapons(built).get(ware.id, 0) - count)
        most, note = shipyard.room_for(vehicle, gun.missile), _damage(gun)
        if gun.energy and vehicle.size:
            price, note = price * HOUSE.battery, f"{note}, battery of {HOUSE.battery}"
    else:
        own = vehicle.stock.count(ware.id)
        most, note = shipyard.most_of(ware.id) - own, _fuel(ware.id, design)
    return Line(ware, count, most, own=own, price=price, cost=price * count, note=note)


def _damage(gun: Gun) -> str:
    dice = "+".join(f"{number}d{sides}" for number, sides in gun.dice)
    return counted(dice + (f"+{gun.bonus}" if gun.bonus else ""), gun.shots)


def _fuel(part: str, design: Design) -> str:
    if (engine := YARD.engines.get(part)) is None:
        return ""
    fed = engine.cell in design.parts or engine.supply in design.parts
    return engine.reach if fed or part not in design.parts else f"Has no {engine.cell}"


def _block(design: Design, built: Build, wages: int) -> dict[str, str | int]:
    vehicle = TABLES.vehicles[design.hull]
    reaches = [engine.reach for name, engine in YARD.engines.items() if name in design.parts]
    weapons = [counted(name, number) for name, number in _weapons(built).items()]
    return {
        "AC": vehicle.armor_class,
        "HP": f"{vehicle.hit_points:,}",
        "Shield": built.component(HitPoints).shield,
        "Threshold": vehicle.threshold,
        "Speed, mph": f"{vehicle.speed:,}",
        "Maneuver": vehicle.maneuverability,
        "Crew": f"{vehicle.crew:,}",
        "Proficiency": f"{TABLES.grades[built.component(Craft).grade]:+}",
        "Passengers": f"{vehicle.passengers:,}",
        "Cargo, tons": f"{vehicle.cargo:,}",
        "Weapons": ", ".join(weapons) or "no weapons fitted",
        "Engine reach": reaches[-1] if reaches else "no engine fitted",
        "Weekly wages": _purse(wages) or "nobody to pay",
    }
