"""The catalogue, and how a design becomes a craft."""

import re
from collections import Counter
from math import sqrt

from components.component import Component
from components.design import Build, Catalogue, Design, Fault, Fixture, Hull, Option
from components.dogfight import (
    Armament,
    Berthed,
    Camouflaged,
    Castaway,
    Compartments,
    Craft,
    Doctrine,
    HitPoints,
    Officer,
    Officers,
    Pilot,
    Terrain,
    Weapon,
)
from components.scenario import Body
from components.ship import People
from systems.books.dogfight.attack import firepower
from systems.books.dogfight.tables import GUNS, HOUSE, PRINTED, TABLES, YARD, Vehicle
from systems.data import skies

DEFAULT_GRADE = "Trained"
SURPRISE = ("nobody", "first side", "second side")

_KINDS = {gun.name: kind for kind, gun in GUNS.items()}


def build(design: Design) -> Build:
    """Named weapons take mounts and racks first, and the stock loadout fills the rest."""
    vehicle = TABLES.vehicles[design.hull]
    weapons, faults = _armament(vehicle, design.parts)
    upgrades = [part for part in (*vehicle.stock, *design.parts) if part in TABLES.upgrades.names]
    for part, number in Counter(part for part in design.parts if part not in _KINDS).items():
        if number > (most := most_of(part)):
            times = "once" if most == 1 else f"{most} times"
            faults.append(Fault(part, f"{part} can be fitted {times}"))
    shield = vehicle.shield + PRINTED.shield_upgrade * upgrades.count("Shields")
    shield = min(shield, vehicle.hit_points)
    posts = design.stats.get("officers", TABLES.sections[vehicle.section].officers)
    officers = tuple(
        Officer(post.title, post.function, HOUSE.officer_health)
        for post in HOUSE.posts[: min(posts, vehicle.crew)]
    )
    components: list[Component] = [
        Craft(design.hull, design.crew or DEFAULT_GRADE, tuple(dict.fromkeys(upgrades))),
        People(vehicle.crew),
        HitPoints(vehicle.hit_points, shield, shield),
        Armament(weapons),
        Compartments((0,) * len(vehicle.parts)),
        Officers(officers),
        Pilot(),
        Doctrine(),
    ]
    if "Stealth Camo" in upgrades:
        components.append(Camouflaged())
    if design.stats.get("landed"):
        components.append(Berthed())
    return Build(tuple(components), tuple(faults))


def most_of(upgrade: str) -> int:
    if any(engine.cell == upgrade for engine in YARD.engines.values()):
        return YARD.most_cells
    return PRINTED.shield_upgrades if upgrade == "Shields" else 1


def room_for(vehicle: Vehicle, missile: bool) -> int:
    """Missile racks, or else gun mounts: as many as the stock loadout fills, and at least one."""
    guns = sum(not GUNS[_KINDS[part]].missile for part in vehicle.stock if part in _KINDS)
    return HOUSE.racks if missile else max(1, guns)


def furnish(body: Body) -> tuple[Component, ...]:
    scenery = TABLES.fixtures[body.kind]
    if scenery.person:
        return Castaway(HOUSE.officer_health, bool(body.stats.get("suit", 1))), People(1)
    large = (body.radius or scenery.radius) >= HOUSE.large_asteroid
    return (Terrain(scenery.pulls or (scenery.pulls_if_large and large), scenery.ground),)


def _armament(vehicle: Vehicle, parts: tuple[str, ...]) -> tuple[tuple[Weapon, ...], list[Fault]]:
    carried: list[str] = []
    faults = []
    for missile, what in ((False, "guns"), (True, "missiles")):
        named, stock = (
            [_KINDS[p] for p in source if p in _KINDS and GUNS[_KINDS[p]].missile == missile]
            for source in (parts, vehicle.stock)
        )
        room = room_for(vehicle, missile)
        if len(named) > room:
            cause = f"{len(named)} {what} are fitted, but there is room for {room}"
            faults.append(Fault("Weapons", cause))
        carried += (named + stock)[:room]
    weapons = tuple(
        Weapon(kind, 1, ammo=carried.count(kind))
        if gun.missile
        else Weapon(kind, carried.count(kind), HOUSE.battery if gun.energy and vehicle.size else 1)
        for kind, gun in GUNS.items()
        if kind in carried
    )
    return weapons, faults


def _hull(name: str, vehicle: Vehicle) -> Hull:
    weapons, _ = _armament(vehicle, ())
    fire = firepower(weapons)
    toughness = (vehicle.hit_points + vehicle.shield) * (1 + max(0, vehicle.threshold - 5) / 5)
    arenas = TABLES.sections[vehicle.section].arenas
    stats: dict[str, str | int] = {
        "Cost": vehicle.cost,
        "Speed": vehicle.speed,
        "Crew": vehicle.crew,
        "Passengers": vehicle.passengers,
        "Cargo": vehicle.cargo,
        "AC": vehicle.armor_class,
        "HP": vehicle.hit_points,
        "Shield": vehicle.shield,
        "Threshold": vehicle.threshold,
        "Maneuverability": vehicle.maneuverability,
    }
    return Hull(
        name,
        "dogfight." + re.sub("[^a-z]+", "-", name.lower()),
        stats,
        strength=round(sqrt(max(fire, 2.0) * toughness) / 80, 2),
        skies=tuple(sky for sky, entry in skies().items() if entry.arena in arenas),
    )


CATALOGUE = Catalogue(
    hulls=tuple(_hull(name, vehicle) for name, vehicle in TABLES.vehicles.items()),
    crews=tuple(TABLES.grades),
    default_crew=DEFAULT_GRADE,
    parts=tuple(ware.id for ware in YARD.wares if ware.kind == "part"),
    wares=YARD.wares,
    currency="credits",
    stats={"officers": (0, len(HOUSE.posts)), "landed": (0, 1)},
    fixtures=tuple(
        Fixture(name, one.look, one.radius, {"suit": (0, 1)} if one.person else {})
        for name, one in TABLES.fixtures.items()
    ),
    options=(
        Option("surprise", "Surprised", SURPRISE, "A surprised side loses its first turn."),
        Option("gravity", "Gravity", tuple(PRINTED.gravity), "Halves or doubles a crash."),
    ),
    fates=(
        *("wrecked", "destroyed", "captured", "abandoned"),
        *("escaped", "landed", "docked", "rescued", "lost"),
    ),
    defeats=("wrecked", "destroyed", "captured", "abandoned"),
)
