"""What a sound officer makes of shots and tails. Beating one of the level's targets is worth 100.

Everything here reads only a side's own view.
"""

from math import fsum

from components.dogfight import Aims, Armament, HitPoints, Weapon
from components.rolls import Check, Contest, Strike
from components.ship import Ship
from systems.books.dogfight.attack import firepower, greatest_hit, is_fixed, volley, why_no_lock
from systems.books.dogfight.craft import is_helmless, pursuers, quarry_of, vehicle
from systems.books.dogfight.tables import GUNS
from systems.odds import chance, expected_damage
from systems.view import View

GOAL = 100.0
BYSTANDER = 4.0
ARMED = 45.0
"""The most that silencing a craft's weapons adds to its value."""
PER_FIREPOWER = 0.4
FROM_ADVANTAGE = 0.3
"""Roughly the share of damage that advantage adds."""
NEXT_TURN = 0.6
"""How much of next turn's prospects a tail still has after the quarry has defended."""


def working(view: View, ship: int) -> list[Weapon]:
    return [
        weapon
        for weapon in view.get(ship, Armament).weapons
        if weapon.mounts > weapon.offline and (weapon.ammo or not GUNS[weapon.kind].missile)
    ]


def is_armed(view: View, ship: int) -> bool:
    mute = is_helmless(view, ship) and not vehicle(view, ship).size
    return not mute and bool(working(view, ship))


def value(view: View, ship: int, target: int) -> float:
    """What beating a craft is worth to another. An enemy is taken to want us beaten."""
    if not view.has(target, Ship):
        return 0.0
    aims = view.find(ship, Aims)
    wanted = aims is None or target in aims.prey
    menace = PER_FIREPOWER * firepower(working(view, target)) if is_armed(view, target) else 0.0
    return (GOAL if wanted else BYSTANDER) + min(ARMED, menace)


def of_damage(view: View, ship: int, target: int, damage: float) -> float:
    """Damage counts by the share that it takes of what is left, which concentrates fire."""
    points = view.get(target, HitPoints)
    return value(view, ship, target) * min(1.0, damage / max(1, points.hull + points.shield))


def of_volley(view: View, ship: int, weapon: Weapon, target: int, strike: Strike) -> float:
    damage = expected_damage(strike)
    shield = view.get(target, HitPoints).shield
    if shield and greatest_hit(weapon) < vehicle(view, target).threshold:
        damage = min(damage, shield)
    return of_damage(view, ship, target, damage)


class Prospects:
    """What one craft's weapons could do to another in a turn."""

    def __init__(self, view: View, ship: int, target: int) -> None:
        self.guns = self.fixed = self.missile = 0.0
        for weapon in working(view, ship) if is_armed(view, ship) else ():
            worth = of_volley(view, ship, weapon, target, volley(view, ship, weapon, target))
            if not GUNS[weapon.kind].missile:
                worth *= 0.3 if weapon.spent or weapon.cooling else 1.0
                self.guns += worth
                self.fixed += worth * is_fixed(view, ship, weapon)
            elif not why_no_lock(view, ship, target):
                self.missile = max(self.missile, worth)

    @property
    def from_behind(self) -> float:
        """What a tail adds, allowing for the pursuit that must still be rolled."""
        return max(0.55 * FROM_ADVANTAGE * self.guns, 0.45 * self.missile)


def of_tail(view: View, ship: int, quarry: int) -> float:
    """Being behind a craft: better shots next turn, and its fixed guns masked."""
    ours, theirs = Prospects(view, ship, quarry), Prospects(view, quarry, ship)
    denied = 0.5 * (theirs.fixed + theirs.from_behind)
    return NEXT_TURN * (ours.from_behind + denied) + 0.01 * value(view, ship, quarry)


def of_pursuits(view: View, ship: int, quarry: int) -> dict[str, float]:
    """What each pursuit gains if it succeeds."""
    ours, tail = Prospects(view, ship, quarry), of_tail(view, ship, quarry)
    return {
        "lag": tail,
        "lead": tail + FROM_ADVANTAGE * ours.guns,
        "pure": tail + max(ours.missile, 0.1 * ours.guns),
    }


def of_defences(view: View, ship: int, attacker: int) -> dict[str, float]:
    """What each defence, or a readied counter, gains if it succeeds."""
    ours, theirs = Prospects(view, ship, attacker), Prospects(view, attacker, ship)
    freed = theirs.from_behind + 0.5 * ours.fixed + 0.1
    reversed_ = freed + of_tail(view, ship, attacker)
    unseen = fsum(Prospects(view, other, ship).guns for other in pursuers(view, ship))
    return {
        "spiral": 0.25 * reversed_,
        "low-flight": reversed_ + unseen,
        "scissors": reversed_,
        "j-turn": freed + ours.fixed,
        "evasive": 0.45 * freed,
        "ready": 0.6 * reversed_,
    }


def of_attempt(roll: Check | Contest, gain: float, risk: float = 0.0) -> float:
    odds = chance(roll)
    return odds * gain - (1 - odds) * risk


def of_mark(view: View, ship: int, mark: int) -> float:
    """How good an enemy is to fly by."""
    ours = Prospects(view, ship, mark)
    return (ours.guns + 0.5 * ours.missile) * (1.5 if quarry_of(view, ship) == mark else 1.0)
