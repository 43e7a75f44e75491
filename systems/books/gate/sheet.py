"""What is shown of a ship or fixture."""

from collections.abc import Iterator

from components.gate import (
    Armament,
    Boarding,
    Cloak,
    Crew,
    DeadInSpace,
    Dormant,
    Dying,
    Gripped,
    Hull,
    Initiative,
    Ionised,
    Shields,
    ShutDown,
    Spooling,
    Terrain,
    Vessel,
)
from components.motion import Motion
from components.sheet import Gauge, Link, Mark, Part, Ring, Sheet, Status, Tone
from components.ship import Fate, Hidden, Identity, People
from systems.books.gate import hazards, warp
from systems.books.gate.condition import (
    band_between,
    battery_of,
    incapacity,
    is_hulk,
    is_starfighter,
    manned,
    movement,
    shield_strength,
)
from systems.books.gate.shields import next_recharge
from systems.books.gate.tables import ADJACENT, BANDS, FAST, LONG, TABLES
from systems.view import View

_HAZARDS = {
    "rocks": Status("gate.asteroids", "Among rocks", "hull", "warn"),
    "storm": Status("gate.ion-storm", "In an ion storm", "ion", "warn"),
}
_CONTROLS = {"gunner": "", "pilot": " (bridge)", "automated": " (auto)"}


def sheet(view: View, entity: int) -> Sheet:
    if terrain := view.find(entity, Terrain):
        return _fixture(view, entity, terrain)
    vessel, hull, crew = view.get(entity, Vessel), view.get(entity, Hull), view.get(entity, Crew)
    fitness = hull.points / hull.maximum
    if fate := view.find(entity, Fate):
        return Sheet(f"{vessel.hull} · {fate.kind}", fitness=fitness)
    dodge = crew.ability if is_starfighter(view, entity) and not is_hulk(view, entity) else 0
    around = hazards.hazards_around(view, entity)
    return Sheet(
        f"{vessel.hull} · {crew.grade}" if crew.minimum else vessel.hull,
        tuple(_gauges(view, entity)),
        (*_damage(view, entity), *_doings(view, entity), *(_HAZARDS[kind] for kind in around)),
        (
            ("Armor Class", str(vessel.armor_class + dodge)),
            ("Movement", TABLES.movement[min(FAST, movement(view, entity))]),
            ("Targeting", f"{vessel.targeting:+}"),
            ("Initiative", str(view.get(entity, Initiative).total)),
        ),
        tuple(_posts(view, entity)),
        (Ring("Wakes", BANDS[LONG].radius, "warn"),) if view.has(entity, Dormant) else (),
        tuple(_links(view, entity)),
        fitness=fitness,
        interference=0.5 if "storm" in around else 0.0,
    )


def marks(view: View) -> tuple[Mark, ...]:
    """The next shield recharge, every countdown to warp, and the planetary laser's charge."""
    found = [next_recharge(view)]
    for ship in view.ships():
        spooling, wait = view.find(ship, Spooling), TABLES.planetary.charge
        if spooling and spooling.rounds:
            name = view.get(ship, Identity).name
            found.append(Mark(view.round - 1 + spooling.rounds, f"{name} can jump"))
        if battery_of(view, ship, "planetary-laser"):
            wait -= view.get(ship, Armament).charge
            found += [Mark(view.round - 1 + wait, "Planetary laser")] if wait else []
    return tuple(found)


def _fixture(view: View, body: int, terrain: Terrain) -> Sheet:
    feature, rings = TABLES.fixtures[terrain.kind], []
    if feature.hazard:
        label = "Rocks" if feature.hazard == "rocks" else "Ion storm"
        rings.append(Ring(label, hazards.hazard_radius(view, body), "warn"))
    if feature.well:
        rings.append(Ring("No warp", warp.well_radius(view, body)))
    return Sheet(terrain.kind.replace("-", " ").capitalize(), rings=tuple(rings))


def _gauges(view: View, ship: int) -> Iterator[Gauge]:
    hull, shields = view.get(ship, Hull), view.get(ship, Shields)
    armament, crew = view.get(ship, Armament), view.get(ship, Crew)
    tone: Tone = "good" if 2 * hull.points > hull.maximum else "warn" if hull.points else "bad"
    yield Gauge("Hull", "hull", hull.points, hull.maximum, tone, rule="gate.destruction")
    if dying := view.find(ship, Dying):
        yield Gauge(
            "Saves",
            "repair",
            dying.successes,
            TABLES.destruction.saves,
            "good",
            rule="gate.destruction-save",
        )
        yield Gauge(
            "Failures",
            "skull",
            dying.failures,
            TABLES.destruction.saves,
            "bad",
            rule="gate.destruction-save",
        )
    elif shields.maximum:
        yield Gauge(
            "Shield", "shield", shield_strength(view, ship), shields.maximum, rule="gate.shield"
        )
    for battery in armament.batteries:
        if battery.weapon == "proton-missile":
            store = max(armament.missiles, battery.mounts * TABLES.missiles.store)
            yield Gauge("Missiles", "missile", armament.missiles, store, rule="gate.proton-missile")
        elif battery.weapon == "planetary-laser":
            yield Gauge(
                "Charge",
                "charge",
                armament.charge,
                TABLES.planetary.charge,
                "warn",
                rule="gate.planetary-laser",
            )
    if spooling := view.find(ship, Spooling):
        yield Gauge(
            "Warp",
            "warp",
            TABLES.warp.spool - spooling.rounds,
            TABLES.warp.spool,
            "good",
            rule="gate.warp",
        )
    if boarding := view.find(ship, Boarding):
        fight = boarding.assault
        for label, party in (("Boarders", fight.attackers), ("Defenders", fight.defenders)):
            yield Gauge(
                label,
                "board",
                party.standing,
                party.strength,
                marks=(party.strength // 2,),
                rule="gate.boarding",
            )
    if (people := view.get(ship, People).count) > 1:
        yield Gauge("Hands", "crew", crew.hands, people, marks=(crew.minimum,), rule="gate.crew")


def _damage(view: View, ship: int) -> Iterator[Status]:
    if view.has(ship, Dying):
        yield Status("gate.destruction-save", "Breaking up", "skull", "bad", trail="vent")
    elif view.has(ship, DeadInSpace):
        yield Status("gate.dead-in-space", "Dead in space", "engine", "bad", trail="smoke")
    elif strength := shield_strength(view, ship):
        share = strength / view.get(ship, Shields).maximum
        yield Status("gate.shield", f"Shield {strength}", "shield", halo="shield", strength=share)
    if pulse := view.find(ship, ShutDown):
        yield Status("gate.shutdown", f"Shut down {pulse.rounds}", "grapple", "bad", halo="ion")
    if ionised := view.find(ship, Ionised):
        yield Status("gate.ion-charge", f"Ionised ×{ionised.hits}", "ion", "warn", "ion", "sparks")
    if view.has(ship, Gripped):
        yield Status("gate.tractor-beam", "Held", "tractor", "bad")
    if any(boarding.target == ship for _, boarding in view.each(Boarding)):
        yield Status("gate.boarding", "Boarded", "board", "bad")
    crew = view.get(ship, Crew)
    if crew.hands < crew.minimum:
        yield Status("gate.crew", "Too few hands", "crew", "bad")


def _doings(view: View, ship: int) -> Iterator[Status]:
    cloak, armament = view.find(ship, Cloak), view.get(ship, Armament)
    if cloak and cloak.on:
        if view.has(ship, Hidden):
            yield Status("gate.cloak", "Cloaked", "cloak", "good", "cloak")
        else:
            yield Status("gate.cloak", "Cloaked, but found", "cloak", "warn", "cloak", strength=0.5)
    if spooling := view.find(ship, Spooling):
        label = f"Warp in {spooling.rounds}" if spooling.rounds else "Warp ready"
        pin = None if spooling.rounds else warp.obstacle(view, ship)
        if pin:
            label = f"Pinned by {view.get(pin, Identity).name}"
        ready = 1 - spooling.rounds / (TABLES.warp.spool + 1)
        yield Status("gate.warp", label, "warp", "warn" if pin else "good", "warp", strength=ready)
    if view.has(ship, Dormant):
        yield Status("gate.mine", "Dormant", "mine")
    if armament.winded:
        yield Status("gate.breath-recharge", "Out of breath", "beam", "warn")
    if armament.charge == TABLES.planetary.charge and battery_of(view, ship, "planetary-laser"):
        yield Status("gate.planetary-laser", "Charged", "charge", "warn", "charge")


def _posts(view: View, ship: int) -> Iterator[Part]:
    silent = incapacity(view, ship)
    for fitted, worked in zip(view.get(ship, Armament).batteries, manned(view, ship), strict=True):
        short = worked.mounts < fitted.mounts
        count = f"{worked.mounts}/{fitted.mounts}" if short else f"×{fitted.mounts}"
        label = f"{TABLES.weapons[fitted.weapon].name} {count}{_CONTROLS[fitted.control]}"
        yield Part(label, "bad" if silent or not worked.mounts else "warn" if short else "plain")


def _links(view: View, ship: int) -> Iterator[Link]:
    for held, grip in view.each(Gripped):
        if grip.by == ship:
            yield Link("tractor", held)
    for other, pulse in view.each(ShutDown):
        if pulse.by == ship and band_between(view, ship, other) == ADJACENT:
            yield Link("cable", other)
    boarding = view.find(ship, Boarding)
    if boarding and view.has(boarding.target, Motion):
        yield Link("boarding", boarding.target)
