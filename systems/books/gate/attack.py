"""Describes a weapon's attack without rolling it, so that odds and outcome always agree."""

from components.gate import Battery, Cloak, Crew, DeadInSpace, Gripped, Vessel
from components.rolls import Amount, Check, Modifier, Strike
from systems.books.gate.condition import (
    band_between,
    incapacity,
    is_hulk,
    is_starfighter,
    shield_strength,
    skill,
)
from systems.books.gate.tables import BANDS, POINT_BLANK, SHORT, TABLES
from systems.view import View


def attack_refusal(view: View, ship: int, target: int, battery: Battery) -> str:
    if fault := incapacity(view, ship):
        return fault
    if not battery.mounts:
        return "No gunners"
    reach = TABLES.weapons[battery.weapon].reach
    if band_between(view, ship, target) > reach:
        return f"Needs {BANDS[reach].name} range"
    return ""


def against_armor(view: View, rule: str, target: int, modifiers: list[Modifier]) -> Check:
    """A d20 attack on a ship or planet. A starfighter's pilot adds DEX to its Armor Class."""
    vessel, cloak = view.find(target, Vessel), view.find(target, Cloak)
    armor_class = vessel.armor_class if vessel else TABLES.planetary.planet_armor_class
    dodge: tuple[Modifier, ...] = ()
    if is_starfighter(view, target) and not is_hulk(view, target):
        dodge = (Modifier("gate.fighter-armor", view.get(target, Crew).ability),)
    if cloak and cloak.on and not cloak.pinpointed:
        modifiers = [*modifiers, Modifier("gate.cloak", kind="disadvantage")]
    return Check(rule, "d20", tuple(modifiers), armor_class, dodge, naturals=True, critical=20)


def gunnery(view: View, ship: int, battery: Battery) -> list[Modifier]:
    """Whoever aims the mount, and the ship's Targeting while it has power."""
    to_hit = TABLES.weapons[battery.weapon].to_hit
    if to_hit is not None:
        return [Modifier(f"gate.{battery.weapon}", to_hit)]
    modifiers: list[Modifier] = []
    if battery.control != "automated":
        modifiers += skill(view, ship, _officer(battery))
    targeting = view.get(ship, Vessel).targeting
    if targeting and not view.has(ship, DeadInSpace):
        modifiers.append(Modifier("gate.targeting", targeting))
    return modifiers


def range_modifier(view: View, ship: int, target: int, band: int) -> Modifier | None:
    if band > SHORT:
        return Modifier("gate.distant", kind="disadvantage")
    if band > POINT_BLANK:
        return None
    if is_starfighter(view, target) and not is_starfighter(view, ship):
        return Modifier("gate.nimble", kind="disadvantage")
    return Modifier("gate.point-blank", kind="advantage")


def attack_check(view: View, ship: int, target: int, battery: Battery, *more: Modifier) -> Check:
    modifiers = [*gunnery(view, ship, battery), *more]
    ranged = not TABLES.weapons[battery.weapon].contact
    if ranged and (term := range_modifier(view, ship, target, band_between(view, ship, target))):
        modifiers.append(term)
    grip = view.find(target, Gripped)
    if grip and grip.by == ship:
        modifiers.append(Modifier("gate.tractor-beam", kind="advantage"))
    return against_armor(view, "gate.attack", target, modifiers)


def damage_bonus(view: View, ship: int, battery: Battery) -> tuple[Modifier, ...]:
    """The better of the gunner's ability and proficiency. Automated mounts add nothing."""
    weapon = TABLES.weapons[battery.weapon]
    if weapon.to_hit is not None:
        return (Modifier(f"gate.{battery.weapon}", weapon.bonus),) if weapon.bonus else ()
    if battery.control == "automated":
        return ()
    crew = view.get(ship, Crew)
    return (Modifier(_officer(battery), max(crew.ability, crew.proficiency)),)


def strike_of(view: View, ship: int, target: int, battery: Battery, *more: Modifier) -> Strike:
    """A battery's fire. The shield comes off each hit, and then halves what missiles have left."""
    shield = shield_strength(view, target)
    terms = damage_bonus(view, ship, battery)
    if shield:
        terms += (Modifier("gate.shield", -shield),)
    per = 2 if shield and battery.weapon == "proton-missile" else 1
    dice, doubled = f"{battery.dice}d6", Modifier("gate.critical", battery.dice, "dice")
    return Strike(
        attack_check(view, ship, target, battery, *more),
        Amount("gate.damage", dice, terms, floor=0, per=per),
        Amount("gate.damage", dice, (*terms, doubled), floor=0, per=per),
        shots=battery.mounts,
    )


def _officer(battery: Battery) -> str:
    return "gate.pilot" if battery.control == "pilot" else "gate.gunner"
