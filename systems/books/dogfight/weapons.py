"""Firing, recharging, cooling and powering up."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from components.dogfight import Aims, Armament, Cells, Decoy, Edge, HitPoints, Pilot, Raid, Weapon
from components.events import GaugeChanged, Launched, StatusChanged, Struck
from components.orders import Offer
from components.ship import Ship
from systems.books.dogfight import worth
from systems.books.dogfight.attack import (
    DECOY,
    attack_check,
    attack_rolls,
    greatest_hit,
    is_fixed,
    reach,
    recharge_check,
    volley,
    weapon_damage,
    why_no_lock,
    won_against,
)
from systems.books.dogfight.craft import (
    band,
    fitted,
    is_adrift,
    is_helmless,
    is_out,
    quarry_of,
    vehicle,
    weapon_of,
)
from systems.books.dogfight.damage import Blow, absorb, suffer
from systems.books.dogfight.stealth import reveal
from systems.books.dogfight.tables import GUNS, HOUSE, Gun
from systems.odds import chance
from systems.rulebook import Action
from systems.view import View
from systems.world import World

FIRE, POWER_UP = "Fire", "Power Up"


def weapon_action(kind: str) -> Action:
    """One button for all of a craft's weapons of a kind."""

    def offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
        weapon, quarry = weapon_of(view, ship, kind), quarry_of(view, ship)
        if weapon is None:
            return
        for target in dict.fromkeys([*targets, *([] if quarry is None else [quarry])]):
            yield _shot_offer(view, ship, weapon, target)
        if GUNS[kind].power_up:
            yield _power_up_offer(view, ship, weapon)

    def carry_out(world: World, ship: int, offer: Offer) -> None:
        weapon = weapon_of(world, ship, kind)
        assert weapon is not None
        if offer.target is not None:
            fire(world, ship, weapon, offer.target)
            return
        _change(world, ship, weapon, charge=weapon.charge + 1)
        name = GUNS[kind].name
        world.emit(GaugeChanged(offer.rule, "charged", ship, value=weapon.charge + 1, detail=name))

    return Action(offers, carry_out, GUNS[kind].icon, at_once=False)


def fire(world: World, ship: int, weapon: Weapon, target: int) -> None:
    """Each shot is its own attack. The volley stops once it has wrecked its target."""
    gun, name = GUNS[weapon.kind], f"dogfight.{weapon.kind}"
    floor = 0 if world.has(target, Ship) else -vehicle(world, target).hit_points
    blows: list[Blow] = []
    shots, most = 0, _shots_in_hand(world, ship, weapon)
    while shots < most:
        if world.get(target, HitPoints).hull <= floor:
            break
        hit, critical = make_attack(world, ship, target, gun)
        if hit:
            damage = weapon_damage(world, weapon, target, critical=critical)
            total = world.roll(damage, ship, target).total
            blows.append(absorb(world, target, total, critical, shots // gun.shots))
        shots += 1
    if (cells := world.find(ship, Cells)) and weapon.kind in cells.charges:
        left = cells.charges[weapon.kind] - shots * weapon.linked
        world.put(ship, Cells(cells.charges | {weapon.kind: left}))
    if gun.missile:
        world.emit(Launched(name, "launched", ship, target, value=1))
    dealt = sum(blow.shield + blow.hull for blow in blows)
    cue = "hit" if dealt else "glanced" if blows else "missed"
    world.emit(Struck(name, cue, ship, target, dealt, hit=bool(blows), shots=shots))
    _change(
        world,
        ship,
        weapon,
        ammo=weapon.ammo - gun.missile,
        spent=bool(gun.recharge),
        # One more, because cooling is counted down as this same turn ends.
        cooling=gun.cooling and gun.cooling + 1,
        charge=0,
    )
    suffer(world, target, blows)


def make_attack(world: World, ship: int, target: int, gun: Gun | None) -> tuple[bool, bool]:
    """Roll one attack, past any decoy. Gives whether it hit, and whether critically."""
    check = attack_check(world, ship, target, gun)
    reveal(world, ship)
    if not world.get(ship, Edge).attacked:
        world.change(ship, Edge, attacked=True)
    if world.has(target, Decoy) and not world.roll(DECOY, ship, target).success:
        world.drop(target, Decoy)
        world.emit(StatusChanged("dogfight.decoy", "taken", target))
        return False, False
    outcome = world.roll(check, ship, target)
    return bool(outcome.success), outcome.critical


def recharge(world: World, ship: int) -> None:
    """As a turn opens, each spent weapon rolls to be ready again."""
    for weapon in world.get(ship, Armament).weapons:
        gun = GUNS[weapon.kind]
        powered = weapon.spent and not is_out(world, ship, "power")
        if powered and world.roll(recharge_check(gun), ship).success:
            _change(world, ship, weapon, spent=False)
            world.emit(StatusChanged("dogfight.recharge", "ready", ship, detail=gun.name))


def cool(world: World, ship: int) -> None:
    """As a turn ends, hot weapons cool by one, given power and a Cooling System."""
    for weapon in world.get(ship, Armament).weapons:
        if weapon.cooling and can_cool(world, ship, weapon):
            _change(world, ship, weapon, cooling=weapon.cooling - 1)
            if weapon.cooling == 1:
                name = GUNS[weapon.kind].name
                world.emit(StatusChanged("dogfight.cooling", "cooled", ship, detail=name))


def can_cool(view: View, ship: int, weapon: Weapon) -> bool:
    plumbed = weapon.linked > 1 or fitted(view, ship, "Cooling System")
    return plumbed and not is_out(view, ship, "power")


def why_spare(view: View, ship: int, target: int) -> str:
    """Why it would be unwise to attack a craft at all."""
    if not view.has(target, Ship):
        return "Already a wreck"
    if any(raid.target == target for _, raid in view.each(Raid)):
        return "Our boarders are aboard"
    prize = target in view.get(ship, Aims).prizes and is_adrift(view, target)
    return "Wanted as a prize" if prize else ""


def _shots_in_hand(view: View, ship: int, weapon: Weapon) -> int:
    """A whole volley, or as much as its cell can power. Each gun of a battery draws a charge."""
    volley, cells = (
        (weapon.mounts - weapon.offline) * GUNS[weapon.kind].shots,
        view.find(ship, Cells),
    )
    if cells is None or weapon.kind not in cells.charges:
        return volley
    return min(volley, cells.charges[weapon.kind] // weapon.linked)


def _change(world: World, ship: int, weapon: Weapon, **fields: Any) -> None:
    weapons = world.get(ship, Armament).weapons
    changed = (replace(one, **fields) if one.kind == weapon.kind else one for one in weapons)
    world.put(ship, Armament(tuple(changed)))


def _shot_offer(view: View, ship: int, weapon: Weapon, target: int) -> Offer:
    gun, strike = GUNS[weapon.kind], volley(view, ship, weapon, target)
    rolls = attack_rolls(view, ship, target, gun)
    refusal, proviso, likelihood = _why_unready(view, ship, weapon), "", 1.0
    if not refusal:
        refusal, proviso, likelihood = _bearing(view, ship, weapon, target)
    if weapon.spent and not refusal:
        rolls = (recharge_check(gun), *rolls)
        proviso, likelihood = "Fires only if it recharges.", likelihood * chance(rolls[0])
    warning = why_spare(view, ship, target)
    gain = 0.0 if refusal or warning else worth.of_volley(view, ship, weapon, target, strike)
    threshold = vehicle(view, target).threshold
    if not (refusal or warning or gain):
        warning = f"Cannot beat its threshold of {threshold}"
    shots = f"{strike.shots} shots of " if strike.shots > 1 else ""
    limit = f"; under {threshold} only hurts shields" if threshold else ""
    return Offer(
        action=weapon.kind,
        rule=f"dogfight.{weapon.kind}",
        label=gun.name,
        variant=FIRE if gun.power_up else "",
        target=target,
        slot="missile" if gun.missile else "",
        rolls=rolls,
        strike=strike,
        note=proviso or f"{shots}{strike.damage.dice}{limit}.",
        refusal=refusal,
        warning=warning,
        worth=gain * likelihood,
    )


def _power_up_offer(view: View, ship: int, weapon: Weapon) -> Offer:
    gun = GUNS[weapon.kind]
    refusal = _why_unready(view, ship, weapon)
    if not refusal and is_out(view, ship, "power"):
        refusal = "No power"
    elif not refusal and weapon.charge >= HOUSE.power_up_turns:
        refusal = "Fully powered up"
    # Worth waiting for only while the weapon would mostly glance off whatever is in range.
    blunt = all(
        3 * vehicle(view, enemy).threshold > 2 * greatest_hit(weapon)
        for enemy in view.enemies(ship)
        if band(view, ship, enemy) <= reach(view, ship)
    )
    return Offer(
        action=weapon.kind,
        rule="dogfight.power-up",
        label=gun.name,
        variant=POWER_UP,
        note=f"Hold fire to add {weapon.linked}d{gun.power_up} to the next hit.",
        refusal=refusal,
        worth=worth.GOAL if blunt else 1e-6,
    )


def _why_unready(view: View, ship: int, weapon: Weapon) -> str:
    if view.get(ship, Pilot).surprised:
        return "Surprised"
    if weapon.offline >= weapon.mounts:
        return "Knocked out"
    if is_helmless(view, ship) and not vehicle(view, ship).size:
        return "Nobody at the controls"
    if GUNS[weapon.kind].missile and not weapon.ammo:
        return "None left"
    if not _shots_in_hand(view, ship, weapon):
        return "Its cell is empty"
    if weapon.cooling:
        return "Cooling" if can_cool(view, ship, weapon) else "Cannot cool"
    if weapon.spent and (view.has(ship, Edge) or is_out(view, ship, "power")):
        return "Not recharged"
    return ""


def _bearing(view: View, ship: int, weapon: Weapon, target: int) -> tuple[str, str, float]:
    """A refusal; or what the coming manoeuvre must first achieve, and roughly how likely that is.

    Until the ship's turn is under way, a shot that its manoeuvre could open up may be ordered.
    """
    if band(view, ship, target) > reach(view, ship):
        return "Out of range", "", 0.0
    if not is_fixed(view, ship, weapon):
        return "", "", 1.0
    ahead, won, edge = (
        not view.has(ship, Edge),
        won_against(view, ship, target),
        view.find(ship, Edge),
    )
    if GUNS[weapon.kind].missile:
        if blind := why_no_lock(view, ship, target):
            return blind, "", 0.0
        if ahead and quarry_of(view, ship) == target:
            return "", "Fires only if Pure Pursuit locks on.", 0.5
        return ("", "", 1.0) if won == "pure" else ("Needs a tail, then Pure Pursuit", "", 0.0)
    if view.get(ship, Pilot).tumbling:
        return ("", "Fires only if control is regained.", 0.8) if ahead else ("Tumbling", "", 0.0)
    if edge and edge.maneuver == "scissors":
        return "No fixed fire after Scissors", "", 0.0
    if quarry_of(view, target) == ship:
        if ahead:
            return "", "Fires only if a defence gets it off your tail.", 0.3
        return "It is on your tail", "", 0.0
    return "", "", 1.0


MISSILES = {kind: weapon_action(kind) for kind, gun in reversed(GUNS.items()) if gun.missile}
GUNNERY = {kind: weapon_action(kind) for kind, gun in GUNS.items() if not gun.missile}
