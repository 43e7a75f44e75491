"""Describes attacks without rolling them, so that odds and outcome always agree."""

from collections.abc import Iterable
from functools import cache
from math import fsum

from components.dogfight import Camouflaged, Decoy, Edge, Pilot, Weapon
from components.rolls import Amount, Check, Modifier, Strike
from systems.books.dogfight.craft import fitted, is_out, vehicle
from systems.books.dogfight.damage import threshold_of
from systems.books.dogfight.dexterity import advantage, disadvantage, skill
from systems.books.dogfight.tables import DOGFIGHT, GUNNERY, GUNS, HOUSE, TABLES, Gun
from systems.view import View

DECOY = Check("dogfight.decoy", "d20", (), TABLES.difficulty["decoy"])
"""Passed, the attack goes for the real craft."""


def reach(view: View, ship: int) -> int:
    """The farthest band into which a craft can fire."""
    return GUNNERY if vehicle(view, ship).size else DOGFIGHT


def is_fixed(view: View, ship: int, weapon: Weapon) -> bool:
    """Whether a weapon only fires ahead. Turrets, batteries and rigged guns fire all round."""
    gun = GUNS[weapon.kind]
    if gun.missile:
        return True
    return not (gun.all_round or weapon.linked > 1 or fitted(view, ship, "Gyroscopic rig"))


def won_against(view: View, ship: int, target: int) -> str:
    """The manoeuvre that the craft has brought off against a target this turn, if any."""
    edge = view.find(ship, Edge)
    return edge.maneuver if edge and edge.target == target else ""


def why_no_lock(view: View, ship: int, target: int) -> str:
    if is_out(view, ship, "sensors"):
        return "No Lock On without sensors"
    return "No Lock On against Stealth Camo" if view.has(target, Camouflaged) else ""


def attack_check(
    view: View, ship: int, target: int, gun: Gun | None = None, *, first: bool = True
) -> Check:
    """One attack with a weapon, or a ram if there is none. Some advantages serve only the `first`.

    A missile is described as locked on, since it fires in no other case.
    """
    terms, victim = skill(view, ship), vehicle(view, target)
    if victim.size:
        terms.append(Modifier("dogfight.large-target", HOUSE.large_target))
    if gun and gun.precise:
        terms.append(Modifier("dogfight.precision", HOUSE.precision))
    edge, won = view.find(ship, Edge), won_against(view, ship, target)
    locked = won == "pure" and not edge.attacked if edge else bool(gun and gun.missile)
    if won == "lead" and gun and not gun.missile:
        terms.append(advantage("dogfight.lead"))
    elif first and locked:
        terms.append(advantage("dogfight.pure"))
    if first and (view.has(ship, Camouflaged) or view.get(ship, Pilot).low):
        terms.append(advantage("dogfight.unseen"))
    if view.has(target, Camouflaged):
        terms.append(disadvantage("dogfight.camo"))
    if is_out(view, ship, "sensors"):
        terms.append(disadvantage("dogfight.sensor-damage"))
    rule = "dogfight.ram" if gun is None else f"dogfight.{'missile' if gun.missile else 'attack'}"
    return Check(rule, "d20", tuple(terms), victim.armor_class, naturals=True, critical=20)


def attack_rolls(view: View, ship: int, target: int, gun: Gun | None = None) -> tuple[Check, ...]:
    """What the next attack must pass: any decoy, and then the target's AC."""
    check = attack_check(view, ship, target, gun)
    return (DECOY, check) if view.has(target, Decoy) else (check,)


def weapon_damage(view: View, weapon: Weapon, target: int, *, critical: bool = False) -> Amount:
    """One hit. A battery sums its guns, Power Up adds dice, and a critical doubles them."""
    dice = _dice(weapon.kind, weapon.linked, weapon.charge, critical)
    return Amount(f"dogfight.{weapon.kind}", dice, threshold=threshold_of(view, target))


def volley(view: View, ship: int, weapon: Weapon, target: int) -> Strike:
    """Every shot of a weapon's working mounts, against the target's shield as it is now."""
    gun = GUNS[weapon.kind]
    shots = max(1, weapon.mounts - weapon.offline) * gun.shots
    return Strike(
        attack_check(view, ship, target, gun, first=shots == 1),
        weapon_damage(view, weapon, target),
        weapon_damage(view, weapon, target, critical=True),
        shots=shots,
    )


def recharge_check(gun: Gun) -> Check:
    return Check("dogfight.recharge", "d6", (), gun.recharge)


def greatest_hit(weapon: Weapon) -> int:
    """The most that a hit short of a critical can deal."""
    gun = GUNS[weapon.kind]
    most = sum(number * sides for number, sides in gun.dice) + gun.bonus
    return weapon.linked * (most + weapon.charge * gun.power_up)


def firepower(weapons: Iterable[Weapon]) -> float:
    """Damage a turn if every shot hits, allowing for the turns spent waiting."""
    return fsum(_average(one.kind) * (one.mounts - one.offline) * one.linked for one in weapons)


@cache
def _average(kind: str) -> float:
    gun = GUNS[kind]
    hit = gun.bonus + fsum(number * (sides + 1) / 2 for number, sides in gun.dice)
    turns = 6 / (7 - gun.recharge) if gun.recharge else 3 if gun.missile else 1 + gun.cooling
    return hit * gun.shots / turns


@cache
def _dice(kind: str, linked: int, charge: int, critical: bool) -> str:
    gun, times = GUNS[kind], linked * (2 if critical else 1)
    terms = [
        f"{(number + (charge if sides == gun.power_up else 0)) * times}d{sides}"
        for number, sides in gun.dice
    ]
    return "+".join(terms + [str(gun.bonus * linked)] * bool(gun.bonus))
