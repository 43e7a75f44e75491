"""What every shot has in common: the firing solution, the attack roll and its damage."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from components.events import StatusChanged, Struck
from components.motion import Motion
from components.orders import Offer
from components.rolls import Amount, Check, Modifier, Roll, Strike
from components.ship import Ship
from components.sun import Cable, Condition, Lock, Obstruction
from systems.books.sun import worth
from systems.books.sun.criticals import CRITICAL, DOUBLING_SHARE, suffer
from systems.books.sun.damage import hit
from systems.books.sun.obstructions import cover_between
from systems.books.sun.profile import Exposure, Profile, exposure, terms
from systems.books.sun.tables import (
    BANDS,
    CLOSE,
    HOUSE,
    LONG,
    QUALITIES,
    TABLES,
    Critical,
    Weapon,
)
from systems.geometry import band_at, distance
from systems.notation import Dice, parse
from systems.odds import chance, expected_damage
from systems.view import View
from systems.world import World

BLIND = Check("sun.blinded", "d%", (), 51)


class Solution(NamedTuple):
    """How a ship stands to one target, whatever the weapon."""

    target: int
    band: int
    lock: int
    exposure: Exposure
    refusal: str
    appetite: worth.Appetite


class Shot(NamedTuple):
    """One attack, with the rolls that decide it, its chance and its mean damage."""

    strike: Strike
    rolls: tuple[Roll, ...]
    chance: float
    expected: float


@cache
def no_target(action: str, rule: str, label: str, note: str, cost: int = 0) -> Offer:
    """Keeps an action's button in place, and open to standing orders, with no enemy in sight."""
    return Offer(action=action, rule=rule, label=label, cost=cost, note=note, refusal="No target")


def solutions(view: View, ship: int, targets: Sequence[int]) -> list[Solution]:
    here, lock, cable = view.get(ship, Motion), view.get(ship, Lock), view.find(ship, Cable)
    now, cluttered = view.get(ship, Condition), bool(view.each(Obstruction))
    found = []
    for target in targets:
        band = band_at(BANDS, distance(here, view.get(target, Motion)))
        refusal = ""
        if now.evacuating or now.stall == 1:
            refusal = "Abandoning ship" if now.evacuating else "Stalled this round"
        elif band > LONG:
            refusal = "Out of range"
        elif band > lock.band:
            refusal = f"No lock beyond {BANDS[lock.band].name} range"
        elif cable and cable.other == target:
            refusal = "Grappled to it"
        elif cluttered and cover_between(view, ship, target):
            refusal = "Behind cover"
        appetite = worth.NO_APPETITE if refusal else worth.appetite(view, ship, target, band)
        found.append(
            Solution(target, band, lock.modifier, exposure(view, target), refusal, appetite)
        )
    return found


@lru_cache(maxsize=4096)
def shot(
    ours: Profile,
    weapon: Weapon,
    target: Exposure,
    band: int,
    lock: int,
    aimed: bool = False,
    attack: int = 0,
) -> Shot:
    """`attack` is 1 for an Ace's second shot. A blinded ship also has an even chance to miss."""
    modifiers = (
        *terms(gunner=QUALITIES[ours.quality].gunner[attack]),
        *ours.aim,
        *terms(range=TABLES.range[weapon.kind][band], lock=lock, aimed=HOUSE.aimed * aimed),
    )
    check = Check(
        "sun.attack", "d20", modifiers, target.base, target.defense, True, weapon.critical
    )
    damage, critical = _damage(weapon, lost_dice(ours, weapon), target.hardness, aimed)
    gate = BLIND if ours.systems.sensors else None
    strike = Strike(
        check,
        damage,
        critical,
        DOUBLING_SHARE,
        gate=gate,
        before="interception" * (weapon.kind == "missile"),
    )
    odds = chance(check) * (chance(gate) if gate else 1.0)
    return Shot(strike, (gate, check) if gate else (check,), odds, expected_damage(strike))


def lost_dice(ours: Profile, weapon: Weapon) -> int:
    """Weapon hits come off the rails, and defensive ones off point defense."""
    if weapon.kind == "rail":
        return ours.systems.weapon + ours.systems.lost_weapon
    return ours.systems.lost_defense if weapon.kind == "guns" else 0


def gun_refusal(ours: Profile, weapon: Weapon, band: int) -> str:
    """Guns are turreted, and reach one band past their listed range."""
    if ours.systems.defense >= 2:
        return "Turrets are out of action"
    if lost_dice(ours, weapon) >= _dice_in(weapon):
        return "Shot away"
    return "Out of range" if band > max(weapon.reach, CLOSE) + 1 else ""


def fire(world: World, ship: int, target: int, weapon: Weapon, strike: Strike) -> bool:
    """Roll a strike's attacks and damage, and return whether any hit."""
    assert strike.check is not None
    hits: list[tuple[int, Critical | None]] = []
    for _ in range(strike.shots):
        if strike.gate and not world.roll(strike.gate, ship, target).success:
            continue
        outcome = world.roll(strike.check, ship, target)
        if outcome.success:
            row = None
            if outcome.critical:
                row = TABLES.criticals[world.roll(CRITICAL, ship, target).row]
            amount = (strike.critical if row and row.doubles else None) or strike.damage
            hits.append((world.roll(amount, ship, target).total, row))
    rule, total = "sun.hit" if hits else "sun.miss", sum([damage for damage, _ in hits])
    shots = len(hits) or strike.shots
    world.emit(
        Struck(rule, weapon.effect, ship, target, total, weapon.name, hit=bool(hits), shots=shots)
    )
    for damage, row in hits:
        hit(world, target, damage)
        if row and world.has(target, Ship):
            world.emit(StatusChanged("sun.critical", "lands", target, detail=row.label))
            suffer(world, target, row)
    return bool(hits)


@lru_cache(maxsize=1024)
def _damage(weapon: Weapon, lost: int, hardness: int, aimed: bool) -> tuple[Amount, Amount | None]:
    """Plain damage, and that of a critical, which throws the dice twice."""
    missing = (Modifier("sun.lost_dice", -lost, "dice"),) if lost else ()
    modifiers = missing + terms(hardness=-hardness)
    plain = Amount("sun.damage", weapon.dice, modifiers, 0, weapon.times, 2 if aimed else 1)
    if weapon.critical is None:
        return plain, None
    again = Modifier("sun.double_damage", max(_dice_in(weapon) - lost, 0), "dice")
    return plain, replace(plain, modifiers=(again, *modifiers))


def _dice_in(weapon: Weapon) -> int:
    dice = parse(weapon.dice)
    assert isinstance(dice, Dice)
    return dice.number
