"""What the map and the cards show of ships, ordnance and bodies."""

from collections.abc import Iterator
from functools import lru_cache

from components.motion import Motion
from components.orders import Orders
from components.sheet import Approach, Gauge, Link, Part, Ring, Sheet, Status, Threat, Tone
from components.ship import Fate, Hidden, People, Ship
from components.sun import (
    Boost,
    Breaches,
    Bulk,
    Cable,
    Capacity,
    Condition,
    Doctrine,
    Drone,
    Evacuation,
    Haven,
    Jammed,
    Lock,
    Matching,
    Mine,
    Obstruction,
    Pod,
    Roster,
    Salvo,
    Stores,
    Tactics,
    Vessel,
)
from systems.books.sun.chase import has_lost_beacon
from systems.books.sun.damage import leak
from systems.books.sun.hazards import aura_of
from systems.books.sun.navigation import haven_of, match_speed
from systems.books.sun.profile import Profile, profile, standing
from systems.books.sun.repair import SYSTEMS
from systems.books.sun.tables import (
    BANDS,
    CLOSE_RANGE,
    HOUSE,
    QUALITIES,
    SIZES,
    TABLES,
    WEAPONS,
    WRECKED,
    guns_of,
)
from systems.view import View

_ENGINES = ("", "Engines hit", "Engines failing", "Engines destroyed")
_TURRETS = ("", "Turrets hit", "Turrets disabled", "Turrets destroyed")


def sheet(view: View, entity: int) -> Sheet:
    if view.has(entity, Ship):
        return _ship(view, entity)
    if salvo := view.find(entity, Salvo):
        count, rounds = salvo.strike.shots, -((view.tick - salvo.due) // view.ticks_per_round)
        caption = f"×{count} · {_counted(max(rounds, 1), 'round')}"
        stats = ((salvo.weapon, WEAPONS[salvo.weapon].dice),)
        return Sheet(caption, stats=stats, count=count, bound_for=salvo.target)
    if fate := view.find(entity, Fate):
        return Sheet("Adrift" if fate.kind == "abandoned" else "Engines dead", fitness=0.2)
    if view.has(entity, Pod):
        beacon = Status("sun.rescue", "Adrift", "pod", "warn", halo="beacon")
        return Sheet(f"{view.get(entity, People).count} aboard", statuses=(beacon,))
    if haven := view.find(entity, Haven):
        return _haven(view, entity, haven)
    bulk = view.find(entity, Bulk)
    return _object(view, entity, bulk) if bulk else Sheet()


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _haven(view: View, entity: int, haven: Haven) -> Sheet:
    caption = f"Vanishes after round {haven.vanishes}"
    if view.has(entity, Hidden):
        caption = f"Surfaces in round {haven.surfaces}"
    stats = () if haven.drones is None else (("Drones in reserve", str(haven.drones)),)
    return Sheet(caption, stats=stats, rings=(Ring("Docking", CLOSE_RANGE, "good"),))


def _object(view: View, entity: int, bulk: Bulk) -> Sheet:
    stats = [("Defense", str(bulk.defense)), ("Hardness", str(bulk.hardness))]
    caption, drone, mine = "Kamikaze", view.find(entity, Drone), view.find(entity, Mine)
    if mine:
        caption = "Armed" if view.tick >= mine.armed else "Arming"
        stats.append(("Damage", WEAPONS[mine.weapon].dice))
    elif cluster := view.find(entity, Obstruction):
        size = SIZES[cluster.size].name
        caption = f"{size} · cover"
        stats.append(("Hazard DC", str(TABLES.hazards[size])))
    return Sheet(
        caption,
        (Gauge("HP", "hull", bulk.hp, bulk.full_hp, rule="sun.damage"),),
        stats=tuple(stats),
        rings=(Ring("Trigger", HOUSE.mine_trigger, "bad"),) if mine else (),
        fitness=bulk.hp / bulk.full_hp,
        bound_for=drone.target if drone else None,
    )


def _ship(view: View, ship: int) -> Sheet:
    vessel, now, crew = view.get(ship, Vessel), view.get(ship, Condition), profile(view, ship)
    lock, people, aura = view.get(ship, Lock), view.get(ship, People).count, aura_of(view)
    depth = aura.depth(view.get(ship, Motion)) if aura else 0.0
    block = _stat_block(crew, view.get(ship, Capacity).stores.mines > 0)
    stats = (
        ("Crew", f"{min(standing(now.hp), people)} of {people} standing"),
        ("Lock", f"{BANDS[lock.band].name} {_signed(lock.modifier)}"),
        ("Tactics", _signed(view.get(ship, Tactics).margin)),
    )
    return Sheet(
        caption=f"{SIZES[vessel.size].name} · {QUALITIES[vessel.quality].name}",
        gauges=tuple(_gauges(view, ship, now.hp, vessel.full_hp)),
        statuses=(*_statuses(view, ship, now, depth > 0), *_damage(crew)),
        stats=block[:2] + stats + block[2:],
        parts=_parts(crew, view.get(ship, Roster)),
        rings=(Ring("Lock", BANDS[lock.band].radius, "warn" if lock.jammed else "plain"),),
        links=tuple(_links(view, ship)),
        threats=_threats(lock.band, view.get(ship, Doctrine).boards and not now.grappled),
        approach=_approach(view, ship),
        fitness=now.hp / vessel.full_hp,
        interference=min(1.0, (0.25 + depth) * (depth > 0) + 0.3 * lock.jammed),
    )


def _gauges(view: View, ship: int, hp: int, full: int) -> Iterator[Gauge]:
    tone: Tone = "bad" if 3 * hp <= full else "warn" if 3 * hp <= 2 * full else "good"
    yield Gauge("HP", "crew", hp, full, tone, (full // 3, 2 * full // 3), rule="sun.complement")
    stores, capacity = view.get(ship, Stores), view.get(ship, Capacity).stores
    for label, icon, left, most, rule in (
        ("Missiles", "missile", stores.missiles, capacity.missiles, "sun.salvo"),
        ("Mines", "mine", stores.mines, capacity.mines, "sun.mine"),
        ("Burns", "burn", stores.burns, capacity.burns, "sun.hard_burn"),
    ):
        if most:
            yield Gauge(label, icon, left, most, rule=rule)
    if count := view.find(ship, Matching):
        yield Gauge("Docking", "dock", count.rounds, HOUSE.match_rounds, "good", rule="sun.docking")


def _statuses(view: View, ship: int, now: Condition, irradiated: bool) -> Iterator[Status]:
    if leaving := view.find(ship, Evacuation):
        label = f"Evacuating: {_counted(leaving.rounds, 'round')}"
        yield Status("sun.evacuation", label, "evacuate", "bad", halo="beacon")
    if cable := view.find(ship, Cable):
        yield _grappled(view, cable)
    if count := view.find(ship, Matching):
        label = f"Matched {count.rounds} of {HOUSE.match_rounds}"
        yield Status("sun.matching", label, "dock", "good")
    if view.has(ship, Hidden):
        yield Status("sun.hiding", "Hidden", "hidden", "good")
    if view.has(ship, Boost):
        yield Status("sun.hard_burn", "Hard burn", "burn", "good")
    if now.stall:
        label = "Stalled" if now.stall == 1 else "Stalls next round"
        yield Status("sun.systems", label, "engine", "bad")
    if has_lost_beacon(view, ship):
        yield Status("sun.jam", "Jammed: no lock", "jam", "bad", halo="static")
    elif view.has(ship, Jammed) or view.get(ship, Lock).jammed:
        yield Status("sun.jam", "Jammed", "jam", "warn", halo="static")
    if loss := leak(view, ship):
        label, strength = f"Venting {loss} HP a round", min(1.0, 0.3 + loss / 8)
        yield Status("sun.decompression", label, "breach", "bad", trail="vent", strength=strength)
    elif breaches := view.get(ship, Breaches).open:
        yield Status("sun.breach", f"Breaches: {len(breaches)}", "breach", "warn")
    if now.shaken:
        yield Status("sun.shaken", "Shaken", "crew", "warn")
    if now.weightless:
        yield Status("sun.weightless", "No gravity", "warning", "warn")
    if irradiated:
        yield Status("sun.radiation", "In the Aura", "radiation", "warn")
    if (tactics := view.find(ship, Tactics)) and tactics.margin:
        label = f"Tactics {tactics.margin:+d}".replace("-", "−")
        yield Status("sun.tactics", label, "points", "good" if tactics.margin > 0 else "plain")


def _grappled(view: View, cable: Cable) -> Status:
    if cable.boarder:
        return Status("sun.boarding", "Pacifying" if cable.pacifying else "Boarding", "board")
    overrun = view.get(cable.other, Cable).pacifying
    label = "Overrun" if overrun else "Pinned down" if cable.pinned else "Grappled"
    return Status("sun.grapple", label, "grapple", "bad")


@lru_cache(maxsize=512)
def _damage(crew: Profile) -> tuple[Status, ...]:
    hits = crew.systems
    found = [Status("sun.wounds", "Crippled", "hull", "bad", trail="smoke")] * crew.crippled
    for label, icon, trail in (
        (_ENGINES[hits.engines], "engine", "sparks"),
        (_TURRETS[hits.defense], "burst", ""),
        ("Blinded" * (hits.sensors > 0), "sensors", ""),
        ("Comms down" * (hits.comms > 0), "comms", ""),
        ("Targeting down" * (hits.targeting > 0), "aim", ""),
        ("Rail damaged" * (hits.weapon + hits.lost_weapon > 0), "rail", ""),
        ("Point defense damaged" * (hits.lost_defense > 0), "burst", ""),
    ):
        if label:
            found.append(Status("sun.systems", label, icon, "bad", trail=trail))
    return tuple(found)


@lru_cache(maxsize=512)
def _stat_block(crew: Profile, lays_mines: bool) -> tuple[tuple[str, str], ...]:
    target, guns = crew.exposure, guns_of(crew.size)
    carried = [name for name in crew.weapons if lays_mines or WEAPONS[name].kind != "mine"]
    return (
        ("Defense", str(target.base + sum(term.value for term in target.defense))),
        ("Hardness", str(target.hardness)),
        *((name, WEAPONS[name].dice) for name in carried),
        (guns.name, guns.dice + f" × {guns.times}" * (guns.times > 1)),
    )


@lru_cache(maxsize=512)
def _parts(crew: Profile, roster: Roster) -> tuple[Part, ...]:
    posts = [
        Part(f"{post.name.title()} ×{count}", "plain" if post.name in crew.posts else "bad")
        for post, count in zip(TABLES.posts, roster.counts, strict=True)
        if count
    ]
    systems = [
        Part(name.title(), "bad" if hits >= WRECKED else "warn")
        for name in SYSTEMS
        if (hits := getattr(crew.systems, name))
    ]
    return (*posts, *systems)


@lru_cache(maxsize=16)
def _threats(band: int, grapples: bool) -> tuple[Threat, ...]:
    claws = [Threat("Grapple", CLOSE_RANGE, seizes=True)] * grapples
    return (Threat("Lock", BANDS[band].radius), *claws)


def _links(view: View, ship: int) -> Iterator[Link]:
    if cable := view.find(ship, Cable):
        if cable.holder:
            yield Link("cable", cable.other)
        if cable.boarder and view.round > cable.since:
            yield Link("boarding", cable.other)
    for target, jammed in view.each(Jammed):
        if jammed.by == ship:
            yield Link("jam", target)


def _approach(view: View, ship: int) -> Approach | None:
    """Only a ship's own side can read its orders, and so only it is shown the gauge."""
    orders = view.find(ship, Orders)
    if orders is None or view.has(ship, Cable):
        return None
    if haven := haven_of(view, ship):
        return Approach("Dock", haven, CLOSE_RANGE, match_speed(view, ship))
    if view.get(ship, Doctrine).boards and orders.target and view.has(orders.target, Ship):
        return Approach("Grapple", orders.target, CLOSE_RANGE, HOUSE.grapple_speed)
    return None
