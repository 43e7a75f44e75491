"""How craft, wrecks, bodies and castaways are described on screen."""

from collections.abc import Iterator

from components.dogfight import (
    Armament,
    Berthed,
    Camouflaged,
    Castaway,
    Cells,
    Compartments,
    Craft,
    Decoy,
    Held,
    HitPoints,
    Officers,
    Pilot,
    Raid,
    Tail,
    Terrain,
    Weapon,
)
from components.motion import Motion
from components.sheet import Gauge, Link, Part, Ring, Sheet, Status, Tone
from components.ship import Fate, Identity, People
from systems.books.dogfight.control import can_hover, is_stalling
from systems.books.dogfight.craft import (
    arena,
    in_gravity,
    is_helmless,
    pursuers,
    vehicle,
    why_not_flying,
)
from systems.books.dogfight.tables import BANDS, DOCKING, FUNCTIONS, GUNS, HOUSE, PRINTED
from systems.data import rule
from systems.view import View

_PART_TONES: tuple[Tone, ...] = ("plain", "warn", "bad")
_LINKS = {"lag": "tail", "lead": "lead", "pure": "lock"}
_FAULTS = {
    "engine": Status("dogfight.engine-damage", "Engine damage", "engine", "warn", trail="smoke"),
    "sensors": Status("dogfight.sensor-damage", "No sensors", "sensors", "warn"),
    "power": Status("dogfight.part", "No power", "charge", "warn", trail="sparks"),
    "life-support": Status("dogfight.life-support", "Venting", "crew", "warn", trail="vent"),
}
_WHOLE_DIAGRAM = 20
"""A longer part table shows only the parts that do something or have been hit."""


def sheet(view: View, entity: int) -> Sheet:
    if person := view.find(entity, Castaway):
        return _castaway(person)
    if terrain := view.find(entity, Terrain):
        return _body(view, entity, terrain)
    craft, design = view.get(entity, Craft), vehicle(view, entity)
    points = view.get(entity, HitPoints)
    hull = max(0, points.hull)
    gauges = [
        Gauge(
            "Hull",
            "hull",
            hull,
            design.hit_points,
            marks=(design.hit_points // 2,),
            rule="dogfight.wreck",
        )
    ]
    if fate := view.find(entity, Fate):
        badge = Status("dogfight.wreck", fate.kind.title(), "skull", "bad", trail="smoke")
        return Sheet(f"{craft.vehicle} · {fate.kind}", tuple(gauges), (badge,), fitness=0.0)
    if points.full_shield:
        gauges.append(
            Gauge("Shield", "shield", points.shield, points.full_shield, rule="dogfight.shield")
        )
    if design.crew:
        people = view.get(entity, People).count
        gauges.append(
            Gauge("Crew", "crew", people, max(people, design.crew), rule="dogfight.officers")
        )
    weapons, cells = view.get(entity, Armament).weapons, view.find(entity, Cells) or Cells({})
    gauges += [gauge for weapon in weapons if (gauge := _weapon_gauge(weapon))]
    return Sheet(
        f"{craft.vehicle} · {craft.grade}",
        tuple(gauges),
        tuple(_statuses(view, entity)),
        (
            ("AC", str(design.armor_class)),
            ("Threshold", str(design.threshold or "none")),
            ("Maneuverability", design.maneuverability),
            ("Speed", f"{design.speed:,} mph"),
            ("Initiative", str(view.get(entity, Pilot).initiative)),
            *((GUNS[weapon.kind].name, _mounts(weapon)) for weapon in weapons),
            *((f"{GUNS[kind].name} cell", f"{left:,}") for kind, left in cells.charges.items()),
            *((upgrade, "fitted") for upgrade in craft.upgrades),
            *((one.title, f"{one.health} HP") for one in view.get(entity, Officers).aboard),
        ),
        tuple(
            Part(name, _PART_TONES[hits])
            for name, hits in zip(design.parts, view.get(entity, Compartments).hits, strict=True)
            if hits or name in FUNCTIONS or len(design.parts) <= _WHOLE_DIAGRAM
        ),
        links=tuple(link for link in _links(view, entity) if view.has(link.target, Motion)),
        fitness=hull / design.hit_points,
    )


def _mounts(weapon: Weapon) -> str:
    working = weapon.mounts - weapon.offline
    if not working:
        return "knocked out"
    if GUNS[weapon.kind].missile:
        return f"{weapon.ammo} left"
    return f"{working} × battery of {weapon.linked}" if weapon.linked > 1 else f"× {working}"


def _weapon_gauge(weapon: Weapon) -> Gauge | None:
    gun = GUNS[weapon.kind]
    if gun.missile:
        return Gauge(gun.name, gun.icon, weapon.ammo, HOUSE.racks, rule="dogfight.missile")
    if weapon.cooling:
        return Gauge(
            f"{gun.name} heat",
            "cool",
            min(weapon.cooling, gun.cooling),
            gun.cooling,
            "warn",
            rule="dogfight.cooling",
        )
    if gun.power_up and not weapon.spent:
        return Gauge(
            f"{gun.name} power",
            "charge",
            weapon.charge,
            HOUSE.power_up_turns,
            "good",
            rule="dogfight.power-up",
        )
    if gun.recharge:
        return Gauge(
            gun.name,
            gun.icon,
            int(not weapon.spent),
            1,
            "warn" if weapon.spent else "good",
            rule="dogfight.recharge",
        )
    return None


def _statuses(view: View, ship: int) -> Iterator[Status]:
    pilot, points = view.get(ship, Pilot), view.get(ship, HitPoints)
    if tail := view.find(ship, Tail):
        name = f"dogfight.{tail.pursuit}"
        yield Status(name, rule(name).title, _LINKS[tail.pursuit], "good")
    left = HOUSE.falling_turns - pilot.falling
    flags: tuple[tuple[object, str, str, str, Tone, str, str], ...] = (
        (pursuers(view, ship), "tail", "Tailed", "tail", "bad", "", ""),
        (pilot.surprised, "surprise", "Surprised", "crew", "bad", "", ""),
        (pilot.tumbling, "control", "Out of control", "spiral", "bad", "", "sparks"),
        (pilot.falling, "crash", f"Crashes in {left}", "land", "bad", "", "smoke"),
        (is_stalling(view, ship), "momentum", "Stall warning", "engine", "warn", "", ""),
        (is_helmless(view, ship), "part", "No helm", "skull", "bad", "", "vent"),
        (pilot.abandoning, "eva", "Abandoning", "rescue", "bad", "beacon", ""),
        (view.has(ship, Held), "tractor", "Held", "tractor", "bad", "", ""),
        (view.has(ship, Berthed), "landing", "Made fast", "land", "plain", "", ""),
        (pilot.ready, "ready", "Ready", "ready", "good", "", ""),
        (pilot.fumbled, "fumble", "Fumbled", "evade", "warn", "", ""),
        (pilot.evaded, "evasive", "Thrown off", "evade", "warn", "", ""),
        (pilot.low, "low-flight", "Among the terrain", "low-flight", "good", "cloak", ""),
        (view.has(ship, Camouflaged), "camo", "Stealth Camo", "cloak", "good", "cloak", ""),
        (view.has(ship, Decoy), "decoy", "Decoy", "decoy", "good", "decoy", ""),
    )
    for holds, name, label, icon, tone, halo, trail in flags:
        if holds:
            yield Status(f"dogfight.{name}", label, icon, tone, halo, trail)
    if raid := view.find(ship, Raid):
        odds = f"Boarding, {raid.assault.attackers.standing} v {raid.assault.defenders.standing}"
        yield Status("dogfight.boarding", odds, "board")
    yield from (_FAULTS[out] for out in view.get(ship, Compartments).out if out in _FAULTS)
    if charge := max((one.charge for one in view.get(ship, Armament).weapons), default=0):
        glow = charge / HOUSE.power_up_turns
        yield Status("dogfight.power-up", "Powered up", "charge", "good", "charge", strength=glow)
    if points.shield:
        glow = points.shield / points.full_shield
        yield Status("dogfight.shield", "Shielded", "shield", halo="shield", strength=glow)
    if not why_not_flying(view, ship):
        if arena(view) == "underwater":
            yield Status("dogfight.underwater", "Submerged", "engine", trail="wake")
        elif in_gravity(view, ship):
            aloft = "Hover" if can_hover(view, ship) else "Momentum"
            yield Status("dogfight.gravity", "Orbit" if arena(view) == "space" else aloft, "engine")


def _links(view: View, ship: int) -> Iterator[Link]:
    if tail := view.find(ship, Tail):
        yield Link(_LINKS[tail.pursuit], tail.quarry)
    yield from (Link("tractor", other) for other, held in view.each(Held) if held.by == ship)
    berth = view.find(ship, Berthed)
    if berth and berth.host is not None and view.has(berth.host, Craft):
        yield Link("boarding" if view.has(ship, Raid) else "cable", berth.host)


def _body(view: View, body: int, terrain: Terrain) -> Sheet:
    identity = view.get(body, Identity)
    rings = []
    if terrain.pulls and arena(view) == "space":
        rings.append(Ring("Gravity", identity.radius + HOUSE.terrain_reach, "warn"))
    port = bool(identity.side) and terrain.ground
    if port:
        rings.append(Ring("Landing", identity.radius + BANDS[DOCKING].radius, "good"))
    return Sheet("Port" if port else "Terrain for Low flight", rings=tuple(rings))


def _castaway(person: Castaway) -> Sheet:
    gauges = [Gauge("Health", "crew", person.health, HOUSE.officer_health, rule="dogfight.eva")]
    if person.protected:
        state = Status("dogfight.eva", "Awaiting rescue", "rescue", halo="beacon")
        caption = "In a suit" if person.health else "In a suit · unconscious"
    else:
        left = PRINTED.death_turn - person.turns
        gauges.insert(
            0,
            Gauge("Turns left", "rescue", left, PRINTED.death_turn, "bad", rule="dogfight.vacuum"),
        )
        state = Status("dogfight.vacuum", "Exposed", "skull", "bad", "beacon", "vent")
        caption = "Exposed" if person.health else "Exposed · unconscious"
    if not person.health:
        gauges.append(
            Gauge(
                "Failed saves",
                "skull",
                person.failures,
                PRINTED.death_saves,
                "bad",
                rule="dogfight.death-save",
            )
        )
    return Sheet(caption, tuple(gauges), (state,), fitness=person.health / HOUSE.officer_health)
