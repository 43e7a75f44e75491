"""Into the Sun's voyage: run after run for Dwolman, where alone a ship can be made whole."""

from collections.abc import Iterator

from msgspec import structs

from components.sheet import Gauge, Sheet, Status
from components.ship import People
from components.sun import Blueprint, Capacity, Condition, Stores, Systems, Vessel
from components.voyage import DAMAGE, DAY, Choice, Consort, Voyage
from systems.books.sun import voyage_raids as raids
from systems.books.sun.condition import update
from systems.books.sun.shipyard import armament, build, stores
from systems.books.sun.tables import HOUSE, WRECKED
from systems.books.sun.voyage_raids import CHARTER, HOME, NUMBERS, RAIDING
from systems.view import View
from systems.voyage.passage import Carried, Deed, Passage, VoyageRules, hull_gauge, plural
from systems.world import World

BASE = NUMBERS.base
SYSTEMS = Systems.__struct_fields__
DESTROYED = tuple(name for name in SYSTEMS if name.startswith("lost_"))
DAMAGED = tuple(name for name in SYSTEMS if name not in DESTROYED)
SPENT = {name: f"{name} spent" for name in Stores.__struct_fields__}


def _base_choices(voyage: Voyage) -> Iterator[Choice]:
    fleet, away = voyage.fleet, "Only at Dwolman" * (voyage.at != HOME)
    damage = [consort.damage for consort in fleet]
    if any(damage) or _hits(voyage, DAMAGED):
        yield Choice(
            action="base",
            variant="repair",
            rule="sun.base",
            label="Lasting repairs",
            icon="repair",
            cost=max(1, -(-sum(damage) // BASE.hp_a_share)),
            hours=DAY * max(1, -(-max(damage) // BASE.hp_a_day)),
            note="All hit points, and every damaged system",
            refusal=away,
            worth=9 if sum(damage) > BASE.hp_a_share or _hits(voyage, DAMAGED) else -1,
        )
    if lost := _hits(voyage, DESTROYED):
        yield Choice(
            action="base",
            variant="replace",
            rule="sun.base",
            label="Replacements",
            icon="swap",
            cost=lost * BASE.replacement,
            hours=DAY * BASE.replacement_days,
            note=f"{plural(lost, 'destroyed system')}",
            refusal=away,
            worth=5,
        )


def _work(passage: Passage, choice: Choice) -> None:
    mended = (DAMAGE, *DAMAGED) if choice.variant == "repair" else DESTROYED
    for ship in range(len(passage.voyage.fleet)):
        passage.carry(ship, dict.fromkeys(mended, 0))
    passage.wait(choice.hours)
    passage.tell("base", f"{choice.label} are made.", "good")


def _hits(voyage: Voyage, systems: tuple[str, ...]) -> int:
    return sum(consort.carried.get(name, 0) for consort in voyage.fleet for name in systems)


def _restock(passage: Passage) -> None:
    if passage.voyage.at == HOME and not passage.voyage.meeting:
        for ship in range(len(passage.voyage.fleet)):
            passage.carry(ship, dict.fromkeys(SPENT.values(), 0))


def _gauges(voyage: Voyage) -> tuple[Gauge, ...]:
    step, heat = raids.patrol_step(voyage) + 1, voyage.count(raids.HEAT)
    hold = raids.hold(voyage)
    return (
        Gauge("In the holds", "grapple", min(voyage.count(raids.CARGO), hold), hold),
        Gauge("Heat", "radiation", heat, RAIDING.most_heat, "warn" if heat else "plain"),
        Gauge("Patrol", "warning", step, len(raids.PATROLS), "bad"),
    )


def _remark(voyage: Voyage, place: int) -> str:
    riches = raids.riches(voyage, place)
    return "" if place == HOME else f"plunder ×{riches}" if riches else "picked clean"


def _sheet(consort: Consort) -> Sheet:
    built, carried = build(consort.design), consort.carried
    plan = built.component(Blueprint)
    hull = hull_gauge("HP", built.component(People).count * HOUSE.hp_per_person, consort)
    stowed = stores(plan, armament(plan, simple=False)).missiles
    left = f"{max(0, stowed - carried.get(SPENT['missiles'], 0))} of {stowed}"
    hits = (
        Status("sun.base", name.replace("_", " "), "breach", "warn" if name in DAMAGED else "bad")
        for name in SYSTEMS
        if carried.get(name)
    )
    statuses = (Status("sun.salvo", left, "missile"), *hits)
    return Sheet(gauges=(hull,), statuses=statuses, fitness=hull.value / hull.maximum)


def _embark(world: World, ship: int, carried: Carried) -> None:
    """Breaches have been sealed, and wrecked engines coaxed back to half power."""
    hits = {name: min(WRECKED, carried.get(name, 0)) for name in SYSTEMS}
    hits["engines"] = min(hits["engines"], WRECKED - 1)
    hp = max(1, world.get(ship, Vessel).full_hp - carried.get(DAMAGE, 0))
    update(world, ship, hp=hp, systems=Systems(**hits))
    full = structs.asdict(world.get(ship, Stores))
    world.put(ship, Stores(*(max(0, full[name] - carried.get(SPENT[name], 0)) for name in full)))


def _disembark(view: View, ship: int, consort: Consort) -> Carried:
    now, left = view.get(ship, Condition), structs.asdict(view.get(ship, Stores))
    full = structs.asdict(view.get(ship, Capacity).stores)
    spent = {SPENT[name]: full[name] - left[name] for name in full}
    return {DAMAGE: view.get(ship, Vessel).full_hp - now.hp, **structs.asdict(now.systems), **spent}


RULES = VoyageRules(
    charter=CHARTER,
    grades=NUMBERS.grades,
    deeds={
        "raid": Deed(raids.raid_choices, raids.raid),
        "base": Deed(_base_choices, _work),
        "course": Deed(raids.course_choices, raids.follow_course),
    },
    upkeep=_restock,
    errand=raids.errand,
    gauges=_gauges,
    remark=_remark,
    sheet=_sheet,
    slip=lambda voyage, meeting: raids.crew_check(voyage, "sun.slipping"),
    settle=raids.settle,
    carries=(*SYSTEMS, *SPENT.values()),
    embark=_embark,
    disembark=_disembark,
)
