"""The catalogue of hulls, weapons and fixtures, and the ships that can be built from it."""

from components.component import Component
from components.design import Build, Catalogue, Design, Fault, Fixture, Hull, Option
from components.example import Figure, Given, Working
from components.rolls import Lookup
from components.scenario import MOST_ROUNDS, Body
from components.ship import People, Targetable
from components.sun import Blueprint, Bulk, Haven, Obstruction, Stores
from systems.books.sun.mines import mine_parts
from systems.books.sun.tables import (
    HOUSE,
    QUALITIES,
    RED_HERRINGS,
    SIZE_NAMED,
    SIZES,
    SMALL,
    TABLES,
    WEAPONS,
    YARD,
    Size,
    entry_for,
    guns_of,
    mounted,
    rows_of,
)
from systems.dice import Roller
from systems.world import World

AUTO_SYSTEM = "Auto System"
DWOLMAN = "Dwolman"
STANDARD_FIT = ("Chemical Missile", "Rail Cannon", "Chemical Mine")
PATROLS = Lookup("sun.patrols", "2d6", (), rows_of(TABLES.patrols))

_QUALITY_NAMED = {quality.name: index for index, quality in enumerate(QUALITIES)}


def _hull(size: Size) -> Hull:
    guns = guns_of(SIZE_NAMED[size.name])
    stats: dict[str, str | int] = {
        "Length": size.length,
        "Hardness": size.hardness,
        "Def": size.bare,
        "Crew": size.crew,
        "Size modifier": size.modifier,
        "Targeting": size.targeting,
        "Auto system": size.auto,
        "Point defense": guns.dice + f"*{guns.times}" * (guns.times > 1),
        "Thrust": size.thrust,
    }
    look = f"sun.{size.name.lower()}"
    return Hull(size.name, look, stats, size.strength, note="Thrust is a house value.")


CATALOGUE = Catalogue(
    hulls=tuple(_hull(size) for size in SIZES),
    crews=tuple(_QUALITY_NAMED),
    default_crew="Trained",
    parts=(*(weapon.name for weapon in TABLES.weapons if not weapon.small), AUTO_SYSTEM),
    stats={
        "crew": (1, SIZES[-1].people[1]),
        "hardness": (0, 50),
        "thrust": (0, 200),
        "missiles": (0, 999),
        "mines": (0, 99),
        "burns": (0, 99),
        "hull_stress": (1 - len(SIZES), len(SIZES) - 1),
        **{post.name: (0, 1) for post in TABLES.posts if post.optional},
    },
    wares=YARD.wares,
    fixtures=(
        Fixture(
            DWOLMAN,
            "dwolman",
            HOUSE.dwolman_radius,
            {"surfaces": (1, MOST_ROUNDS), "vanishes": (1, MOST_ROUNDS)},
        ),
        *(
            Fixture(name, thing.kind.split()[0].lower(), thing.radius)
            for name, thing in RED_HERRINGS.items()
        ),
    ),
    options=(
        Option(
            "weapons",
            "Weapon rules",
            ("diverse", "simple"),
            "Simple gives every ship the light rails and missiles of small craft.",
        ),
        Option(
            "fifth_body",
            "Fifth body",
            ("none", *TABLES.fifth_bodies),
            "A cluster beside the route: cover, a hiding place and a hazard.",
        ),
    ),
    fates=("docked", "captured", "destroyed", "abandoned", "burned up", "slingshotted"),
    defeats=("captured", "destroyed", "abandoned", "burned up", "slingshotted"),
)


def crew_size(size: int, stress: int) -> Size:
    """A stressed hull holds the crew of the smaller of its two classes."""
    return SIZES[max(0, min(size, size + stress))]


def build(design: Design) -> Build:
    """People are counted at their fewest until deployment rolls them."""
    size = SIZE_NAMED.get(design.hull)
    quality = _QUALITY_NAMED.get(design.crew or CATALOGUE.default_crew)
    if size is None or quality is None:
        return Build((), (Fault("", f"there is no {design.hull} hull with a {design.crew} crew"),))
    faults = []
    for part in design.parts:
        if part not in CATALOGUE.parts:
            faults.append(Fault("", f"there is no part called {part}"))
        elif part in WEAPONS and size < WEAPONS[part].least:
            least = SIZES[WEAPONS[part].least].name
            faults.append(Fault(part, f"a {part} needs a {least} hull or larger"))
    stress = design.stats.get("hull_stress", 0)
    if not 0 <= size + stress < len(SIZES):
        faults.append(Fault("hull_stress", f"no hull class lies {stress:+} from {design.hull}"))
    fewest, most = crew_size(size, stress).people
    crew = design.stats.get("crew", fewest)
    if not fewest <= crew <= most:
        faults.append(Fault("crew", f"this hull takes a crew of {fewest} to {most}"))
    blueprint = Blueprint(size, quality, design.parts, design.stats)
    return Build((blueprint, People(crew)), tuple(faults))


def armament(blueprint: Blueprint, simple: bool) -> tuple[str, ...]:
    """Small Weapons on small craft or under the simple rules; otherwise the design's own.

    A design that names no weapon of a kind has the standard one that its hull can mount.
    """
    if simple or blueprint.size <= SMALL:
        return "Small Missile", "Small Rail"
    fitted = [name for name in WEAPONS if name in blueprint.parts]
    for name in (*STANDARD_FIT, "Small Rail"):
        weapon = WEAPONS[name]
        if weapon.least <= blueprint.size and all(WEAPONS[n].kind != weapon.kind for n in fitted):
            fitted.append(name)
    return tuple(fitted)


def stores(plan: Blueprint, weapons: tuple[str, ...]) -> Stores:
    named_mines = any(mine.name in plan.parts for mine in mounted(weapons, "mine"))
    return Stores(
        missiles=plan.stats.get("missiles", HOUSE.missiles),
        mines=plan.stats.get("mines", 2 * named_mines) if mounted(weapons, "mine") else 0,
        burns=plan.stats.get("burns", HOUSE.burns),
    )


def furnish(body: Body) -> tuple[Component, ...]:
    if body.kind == DWOLMAN:
        surfaces = body.stats.get("surfaces", HOUSE.surfaces)
        return (Haven(surfaces, max(surfaces, body.stats.get("vanishes", HOUSE.vanishes))),)
    thing = RED_HERRINGS[body.kind]
    if thing.kind == "Mine":
        return mine_parts("Chemical Mine", 0)
    bulk = Bulk(thing.defense, thing.hardness, thing.hp, thing.hp)
    return Obstruction(SIZE_NAMED[thing.size]), bulk, Targetable()


def encounter(world: World) -> tuple[str, tuple[Design, ...]]:
    return _patrol(world.roll(PATROLS).total)


def work_patrol(given: Given, dice: Roller) -> Working:
    """Reads the table at a `total`, or at the dice if that is "rolled"."""
    total = dice.roll(PATROLS).total if given["total"] == "rolled" else int(given["total"])
    name, fleet = _patrol(total)
    figures = {
        "total": Figure(PATROLS.dice, str(total)),
        "patrol": Figure("Who answers", name),
        "ships": Figure("Hulls", ", ".join(ship.hull for ship in fleet)),
        "crews": Figure("Crews", ", ".join(ship.crew for ship in fleet)),
    }
    return Working(figures, fleet[0])


def _patrol(total: int) -> tuple[str, tuple[Design, ...]]:
    patrol = entry_for(TABLES.patrols, total)
    return patrol.label, tuple(Design(hull=hull, crew=crew) for hull, crew in patrol.ships)
