"""What a sound officer thinks each order gains, from what their own side can see.

Worth is in ships' strength. Where an order can be unwise, the warning comes first.
"""

from math import fsum

from components.gate import (
    Armament,
    Battery,
    Boarding,
    Crew,
    DeadInSpace,
    Dormant,
    Gripped,
    Hull,
    Mission,
    ShutDown,
    Vessel,
)
from components.pursuit import Stance
from components.rolls import Strike
from components.ship import Hidden
from systems.books.gate.attack import range_modifier
from systems.books.gate.condition import (
    band_between,
    incapacity,
    is_cloaked,
    is_flaring,
    is_hulk,
    manned,
    movement,
)
from systems.books.gate.destruction import is_armed
from systems.books.gate.tables import ADJACENT, BANDS, EXTREME, POINT_BLANK, TABLES
from systems.odds import chance, expected_damage, mean
from systems.view import View

Verdict = tuple[str, float]

QUARRY = 3.0
"""How much more a ship that decides the battle matters."""
HIT_RATES = {"advantage": 0.85, "disadvantage": 0.35, "": 0.6}
D6 = 3.5


def value_of(view: View, ship: int, target: int) -> float:
    decisive = target in view.get(ship, Mission).quarry
    return view.get(target, Vessel).strength * (QUARRY if decisive else 1.0)


def of_fire(view: View, ship: int, target: int, battery: Battery, strike: Strike) -> Verdict:
    mission, hull = view.get(ship, Mission), view.get(target, Hull)
    damage, value = expected_damage(strike), value_of(view, ship, target)
    if any(boarding.target == target for _, boarding in view.each(Boarding)):
        return "Our boarders are aboard", 0.0
    if target in mission.prizes and (_is_helpless(view, target) or 2 * damage > hull.points):
        return "It is wanted whole", 0.0
    if not hull.points:
        if view.has(target, DeadInSpace) and is_armed(view, target):
            return "", value * min(damage, 1.0) / hull.maximum
        return "It is already a hulk", 0.0
    if mission.exits and is_cloaked(view, ship) and not is_flaring(view, ship):
        return "Firing drops the cloak", 0.0
    if view.has(target, Dormant):
        value /= 2
    # A shot that the shield soaks still wears it.
    gain = value * min(1.0, (damage + strike.shots / 2) / hull.points)
    if battery.weapon == "ion-charge" and target in mission.runners + mission.prizes:
        gain += value / 4 * min(strike.shots, movement(view, target))
    return "", gain


def of_ramming(view: View, ship: int, target: int, strike: Strike, cost: int) -> float:
    """Worth it when it takes more from the enemy than it loses, and never with our last ship."""
    mission, ours, theirs = view.get(ship, Mission), view.get(ship, Hull), view.get(target, Hull)
    fit = [one for one in view.ships(view.side_of(ship)) if not is_hulk(view, one)]
    fatal = cost >= ours.points
    if target in mission.prizes or mission.exits or (fatal and len(fit) < 2):
        return 0.0
    gain = value_of(view, ship, target) * min(1.0, mean(strike.damage) / theirs.points)
    loss = QUARRY * view.get(ship, Vessel).strength * min(1.0, cost / max(1, ours.points))
    assert strike.check
    return chance(strike.check) * (gain - loss)


def of_gripping(view: View, ship: int, target: int) -> Verdict:
    mission = view.get(ship, Mission)
    if view.get(target, Vessel).nature in ("mine", "monster") or mission.exits:
        return "It would be drawn closer", 0.0
    if is_hulk(view, target) and target not in mission.prizes:
        return "It is already a hulk", 0.0
    return "", value_of(view, ship, target) / 2


def of_grappling(view: View, ship: int, target: int) -> Verdict:
    if _is_helpless(view, target):
        return "It is already helpless", 0.0
    return "", value_of(view, ship, target)


def of_boarding(view: View, ship: int, target: int, party: int) -> Verdict:
    wanted = target in view.get(ship, Mission).prizes
    if party < view.get(target, Crew).hands * (0.5 if wanted else 1.0):
        return "Our party is outnumbered", 0.0
    if is_hulk(view, target) and not wanted:
        return "It is already a hulk", 0.0
    return "", value_of(view, ship, target)


def of_cloaking(view: View, ship: int) -> float:
    """Runners stay cloaked while it can hide them. Others want their shields once found."""
    if view.get(ship, Mission).exits and not is_flaring(view, ship):
        return 1.0
    return 0.0 if view.has(ship, Hidden) else -1.0


def of_warping(view: View, ship: int) -> Verdict:
    if "warped" in view.get(ship, Mission).exits:
        return "", 1.0
    return "It would leave the battle", 0.0


def of_stance(view: View, ship: int, mark: int, stance: Stance) -> float:
    """Only the right stance for each mark is worth anything; the marks compete by importance."""
    if stance != best_stance(view, ship, mark):
        return 0.0
    mission, band = view.get(ship, Mission), band_between(view, ship, mark)
    if mission.exits:
        threat = 0.1 if incapacity(view, mark) else 1 + firepower(view, mark, ship, band) / 10
        return threat / (1 + band)
    value = value_of(view, ship, mark)
    if mark in mission.prizes:
        value *= QUARRY * (2 if _is_helpless(view, mark) else 1)
    elif is_hulk(view, mark):
        value /= 100
    return value / (1 + band)


def best_stance(view: View, ship: int, mark: int) -> Stance:
    mission, band = view.get(ship, Mission), band_between(view, ship, mark)
    if mission.exits:
        return "open"
    if mark in mission.prizes or mark in mission.runners:
        return "close"
    wanted = _best_band(view, ship, mark)
    return "close" if band > wanted else "open" if band < wanted else "hold"


def firepower(view: View, ship: int, target: int, band: int) -> float:
    """Roughly the damage that a ship would deal in a round at that band."""
    term = range_modifier(view, ship, target, band)
    loaded = view.get(ship, Armament).missiles >= TABLES.missiles.volley
    dice = [
        one.mounts * one.dice
        for one in manned(view, ship)
        if band <= TABLES.weapons[one.weapon].reach and (loaded or one.weapon != "proton-missile")
    ]
    return D6 * HIT_RATES[term.kind if term else ""] * fsum(dice)


def _best_band(view: View, ship: int, mark: int) -> int:
    """The band that best combines hurting them with being spared, the farther of two alike."""
    if any(one.weapon == "ion-grappler" for one in view.get(ship, Armament).batteries):
        return ADJACENT

    def edge(band: int) -> float:
        ours = firepower(view, ship, mark, band)
        return ours * ours / (1 + firepower(view, mark, ship, band))

    band = max(range(EXTREME, -1, -1), key=edge)
    if not edge(band):
        return len(BANDS)
    # Nothing is gained by backing out of Adjacent to Point Blank.
    return min(band, band_between(view, ship, mark)) if band == POINT_BLANK else band


def _is_helpless(view: View, ship: int) -> bool:
    return view.has(ship, ShutDown) or view.has(ship, Gripped) or not view.get(ship, Hull).points
