"""What a sound officer thinks each choice gains, in about the worth of one hit point of damage.

Everything here reads only the view of the ship's own side.
"""

from math import fsum
from typing import NamedTuple

from components.motion import Burn, Engine, FlyTo, Helm, MatchWith, Motion
from components.orders import Orders
from components.rolls import Strike
from components.ship import Hidden, Identity, People
from components.sun import (
    Cable,
    Condition,
    Doctrine,
    Drone,
    Haven,
    Matching,
    Obstruction,
    Salvo,
    Vessel,
    Window,
)
from systems.books.sun.navigation import (
    haven_of,
    is_falling,
    passage,
    rounds_left,
    rounds_to_corona,
    slack,
)
from systems.books.sun.profile import free_ships, profile
from systems.books.sun.tables import (
    CLOSE,
    CLOSE_RANGE,
    HOUSE,
    LARGE,
    LONG,
    LONG_RANGE,
    MEDIUM_RANGE,
    WRECKED,
)
from systems.geometry import distance, length, relative_speed
from systems.odds import expected_damage
from systems.view import BATTLE, View

PERSON = 15.0
FREEDOM = 200.0
PRIZE = 160.0
POD_REACH = 350.0
MISSILE = 2.5
"""What a missile is worth if it is kept for a better shot."""
ENGINE_HIT = (45.0, 55.0, 15.0, 0.0)
"""By the hits that the engines already have."""
MENDING = {"engines": 22, "defense": 16, "sensors": 22, "targeting": 3, "weapon": 4, "comms": 12}


class Appetite(NamedTuple):
    """How much more damage to a target is of use, what each point is worth, and an engine hit."""

    useful: float
    weight: float = 1.0
    engines: float = 0.0
    warning: str = ""


NO_APPETITE = Appetite(0.0)
_DRONE = Appetite(45.0, 0.4)
_SCENERY = Appetite(0.0, warning="Not worth a shot")


def appetite(view: View, ship: int, target: int, band: int) -> Appetite:
    """A side that wants prisoners stops at crippling, and counts its missiles in flight."""
    now = view.find(target, Condition)
    if now is None:
        chosen = view.get(ship, Orders).target == target
        return _DRONE if view.has(target, Drone) else NO_APPETITE if chosen else _SCENERY
    if band == LONG and view.has(ship, Hidden):
        return Appetite(0.0, warning="It would give away the ambush")
    theirs, full = profile(view, target), view.get(target, Vessel).full_hp
    soon = view.tick + 2 * view.ticks_per_round
    inbound = fsum(
        [
            salvo.threat * salvo.strike.shots * (1.0 if salvo.due <= soon else 0.3)
            for _, salvo in view.each(Salvo)
            if salvo.target == target
        ]
    )
    engines = ENGINE_HIT[min(now.systems.engines, WRECKED)]
    if view.get(ship, Doctrine).spares:
        useful = now.hp - full / 3 - inbound
        if theirs.grappled or theirs.disabled:
            return Appetite(0.0, warning="Another hit could kill the prize")
        if useful <= 0:
            return Appetite(0.0, warning="Missiles in flight should cripple it")
        return Appetite(useful + 20, 1.6 - 0.6 * now.hp / full, engines)
    if theirs.evacuating:
        return Appetite(0.0, warning="Its crew is abandoning ship")
    if theirs.grappled and view.get(ship, Doctrine).boards:
        return Appetite(0.0, warning="Boarders are aboard")
    weight = 1.5 - 0.5 * now.hp / full
    if view.has(BATTLE, Window):
        weight *= 0.3 if theirs.disabled and not theirs.grappled else min(1.0, 250 / full)
        return Appetite(max(now.hp - inbound, 0.0), weight, engines * (not theirs.grappled))
    return Appetite(max(now.hp - inbound, 0.0) + 5, weight, engines * min(0.7, full / 400))


def threat(strike: Strike) -> float:
    return expected_damage(strike) / strike.shots


def gunfire(wanted: Appetite, odds: float, expected: float, aimed: bool) -> float:
    return min(expected, odds * wanted.useful) * wanted.weight + odds * wanted.engines * aimed


def patience(view: View, band: int) -> float:
    """The share of a salvo's worth that survives its time in flight."""
    left = rounds_left(view)
    if band == LONG:
        return 0.7 if left > 10 else 0.3 if left > 7 else 0.0
    return 1.0 if band <= CLOSE or left > 1 else 0.0


def salvo(wanted: Appetite, each: float, count: int, share: float) -> float:
    gain = min(each * count, wanted.useful) * wanted.weight * share
    return gain - min(MISSILE * (share < 1), 0.9 * each) * count - 0.1 * count


def jink(view: View, ship: int, spared: float) -> float:
    return spared * (1.5 if haven_of(view, ship) else 1.0)


def jam(view: View, ship: int, target: int, gap: float) -> float:
    """Most against a ship about to dock, or about to grapple."""
    theirs = profile(view, target)
    if theirs.evacuating or view.get(target, Condition).stall == 2:
        return 0.0
    haven = haven_of(view, target)
    if haven and not theirs.grappled and view.distance(target, haven) < 1.5 * CLOSE_RANGE:
        return 30.0 if view.has(target, Matching) else 20.0
    gain = (3.0 + 2.5 * theirs.quality) * (0.4 if theirs.crippled else 1.0)
    if view.get(target, Doctrine).spares and not theirs.grappled:
        gain *= 2.5 if gap < 1.5 * CLOSE_RANGE else 1.5
    return gain


def mine_finds_a_victim(view: View, ship: int) -> float:
    """The rough chance that a mine laid now hurts somebody."""
    here = view.get(ship, Motion)
    for enemy in view.enemies(ship):
        there = view.get(enemy, Motion)
        x, y, vx, vy = there.x - here.x, there.y - here.y, there.vx - here.vx, there.vy - here.vy
        when = min(2.0, max(0.5, -(x * vx + y * vy) / (vx * vx + vy * vy or 1.0)))
        if length(x + vx * when, y + vy * when) < HOUSE.mine_trigger:
            return 0.3
    return 0.0


def ram(view: View, ship: int, target: int, dealt: float | None, taken: float | None) -> float:
    """None is certain destruction."""
    ours, theirs = view.get(ship, Condition).hp, view.get(target, Condition).hp
    if taken is None or taken >= ours / 2:
        return 0.0
    if view.get(ship, Doctrine).spares and (dealt is None or profile(view, target).disabled):
        return 0.0
    gain = theirs + PERSON if dealt is None else min(dealt, theirs)
    return gain - taken * min(1.5, 1.5 * theirs / ours)


def patch(view: View, ship: int, restored: float) -> float:
    """Far more if it could lift the ship out of being crippled."""
    hp, full = view.get(ship, Condition).hp, view.get(ship, Vessel).full_hp
    lifts = 3 * hp <= full < 3 * (hp + 1.5 * restored)
    return min(restored, full - hp) * (3.0 if lifts else 1.0)


def mending(system: str, hits: int) -> float:
    return MENDING[system] * hits * hits


def grapple(view: View, ship: int, target: int) -> float:
    if casting_off(view, ship, pacifying=False):
        return 0.0
    if view.get(ship, Doctrine).spares:
        return PRIZE
    ours, theirs = profile(view, ship), profile(view, target)
    return PRIZE / 2 if theirs.disabled and not ours.disabled else 0.0


def casting_off(view: View, ship: int, pacifying: bool) -> float:
    """A prize is given up only if the pair would burn before it is taken or the chase ends."""
    soon = rounds_to_corona(view, ship) < min(4.0, rounds_left(view))
    return FREEDOM if soon and not pacifying and is_falling(view, ship) else 0.0


def evacuation(view: View, ship: int) -> tuple[float, str]:
    """The worth of abandoning ship, and the warning if it has none."""
    crew, haven = profile(view, ship), haven_of(view, ship)
    if haven is None:
        hopeless = view.get(ship, Condition).hp <= HOUSE.hp_per_person and crew.size >= LARGE
        return (1.0, "") if hopeless and crew.grappled else (0.0, "The ship can still fight")
    wrecked = crew.systems.engines >= WRECKED
    # Engines are far more likely to be repaired than a crippled hull.
    thrust = 0.0 if wrecked else view.get(ship, Engine).rated / (2 if crew.crippled else 1)
    if cable := view.find(ship, Cable):
        if not (wrecked or cable.pinned or crew.crippled):
            return 0.0, "It could still break free"
    elif slack(view, ship, haven, thrust) > 1:
        return 0.0, "The ship could still dock"
    refuges = [haven, *free_ships(view, view.ships(view.side_of(ship)))]
    if rounds_left(view) < 2 or all(view.distance(ship, one) > POD_REACH for one in refuges):
        return 0.0, "Nobody could pick up the pods in time"
    return PERSON, ""


def burn(view: View, ship: int) -> tuple[float, str]:
    """The worth of a hard burn, and the warning if it has none."""
    course, here = view.get(ship, Helm).course, view.get(ship, Motion)
    thrust = view.get(ship, Engine).thrust
    if is_falling(view, ship) and not isinstance(course, MatchWith):
        return FREEDOM, ""
    if isinstance(course, Burn) and course.until > view.tick:
        return 5.0, ""
    if isinstance(course, FlyTo) and length(course.x - here.x, course.y - here.y) > CLOSE_RANGE:
        return 1.0, ""
    there = view.find(course.target, Motion) if isinstance(course, MatchWith) else None
    if there is None or not isinstance(course, MatchWith):
        return 0.0, "The engines have nothing to do"
    if view.has(course.target, Haven) and course.target == haven_of(view, ship):
        if distance(here, there) <= CLOSE_RANGE and relative_speed(here, there) <= thrust:
            return 0.0, "Already matched"
        return (30.0 if slack(view, ship, course.target, thrust) < 1.5 else 9.0), ""
    if passage(here, there, thrust, CLOSE_RANGE) < 1.5:
        return 0.0, "Already matched"
    return 12.0, ""


def escape_from_star(view: View, ship: int) -> float:
    """A ship that can dock takes its chance with Dwolman instead."""
    return FREEDOM if is_falling(view, ship) and haven_of(view, ship) is None else 0.0


def making_for(view: View, ship: int, haven: int) -> float:
    return 10.0 if view.side_of(haven) == view.side_of(ship) else 1.0


def hunting(view: View, ship: int, enemy: int, chase: bool) -> tuple[float, float, float]:
    """The worth of flying alongside an enemy, of engaging it and of closing to ram it.

    Pursuers spread over separate prizes; other fleets take on what is nearest.
    """
    doctrine, theirs, gap = (
        view.get(ship, Doctrine),
        profile(view, enemy),
        view.distance(ship, enemy),
    )
    if haven_of(view, ship) or (view.has(ship, Hidden) and gap > MEDIUM_RANGE):
        return 0.0, 0.0, 0.0
    gain = 10 * LONG_RANGE / (LONG_RANGE + gap) + (view.get(ship, Orders).target == enemy)
    if chase or doctrine.spares:
        for friend, orders in view.each(Orders):
            gain *= 0.75 if friend != ship and orders.target == enemy else 1.0
        return gain * (0.4 if theirs.grappled else 1.2 if theirs.disabled else 1.0), 0.0, 0.0
    if theirs.evacuating or theirs.grappled:
        return 0.0, gain / 3, 0.0
    ours = profile(view, ship)
    seizing = doctrine.boards and theirs.disabled and not ours.disabled
    crushing = theirs.size < LARGE <= ours.size and gap < CLOSE_RANGE and theirs.disabled
    return 1.1 * gain * seizing, gain, 1.2 * gain * crushing


def fetching(view: View, ship: int, pod: int) -> float:
    """Only enemy pods are worth a detour: friendly ones come by themselves."""
    if view.side_of(pod) == view.side_of(ship) or not view.get(ship, Doctrine).spares:
        return 0.0
    here, there = view.get(ship, Motion), view.get(pod, Motion)
    trip = passage(here, there, view.get(ship, Engine).thrust, CLOSE_RANGE)
    return 1.4 * min(view.get(pod, People).count, 8) / (1 + trip / 3)


def searching(view: View, ship: int, cluster: int) -> float:
    """With no enemy in sight, look in the largest cluster."""
    if view.enemies(ship) or view.has(ship, Hidden):
        return 0.0
    size = view.get(cluster, Obstruction).size + view.get(cluster, Identity).radius / LONG_RANGE
    return size / 10
