"""What levels and the skirmish may build with."""

from components.design import Catalogue, Design, Fixture, Hull, Option
from components.emperor import Ratings, Structure
from systems.books.emperor.construction import PARTS, build, plan_of
from systems.books.emperor.tables import BATTLE, TABLES, WEAPONS, YARD

DISABLED, DESTROYED, CAPTURED = DEFEATS = ("disabled", "destroyed", "captured")
ESCAPED, SURVIVED = "escaped", "survived"
SENSORS = Option(
    "sensors",
    "First contact",
    ("scan", "detected"),
    "Whether each side must first find the other's ships, or already has.",
)


def _hull(name: str) -> Hull:
    design = Design(hull=name)
    plan, components = plan_of(design), build(design).components
    ratings = next(part for part in components if isinstance(part, Ratings))
    structure = next(part for part in components if isinstance(part, Structure))
    guns = (f"{guns} × {WEAPONS[weapon].name.lower()}" for weapon, guns in plan.weapons.items())
    stats: dict[str, str | int] = {
        "Spaces": ratings.spaces,
        "Structure": structure.maximum,
        "Durability": ratings.durability,
        "Acceleration": ratings.acceleration,
        "Handling": ratings.handling,
        "Sensor": ratings.sensor,
        "Teams": plan.fit.teams,
        "Crew": plan.people,
        "Weapons": ", ".join(guns),
    }
    look, note = f"emperor.{name.lower()}", "Our own design, within the printed class."
    return Hull(name, look, stats, TABLES.ships[name].strength, basis="house", note=note)


HULLS = {name: _hull(name) for name in TABLES.ships}

CATALOGUE = Catalogue(
    hulls=tuple(HULLS.values()),
    crews=tuple(TABLES.crews),
    default_crew=BATTLE.default_crew,
    parts=PARTS,
    stats=TABLES.limits,
    wares=YARD.wares,
    currency="spaces",
    fixtures=tuple(Fixture(name, body.look, body.radius) for name, body in TABLES.fixtures.items()),
    options=(SENSORS,),
    fates=(*DEFEATS, ESCAPED, SURVIVED),
    defeats=DEFEATS,
)
