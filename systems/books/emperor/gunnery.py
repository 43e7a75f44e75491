"""Batteries fire pools of dice against Durability, or forgo the shot to aim."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from components.emperor import Armament, Battery, Boarded, Hulk, Jolted, Ratings, TakingAim
from components.events import StatusChanged, Struck
from components.orders import Offer, Spent
from components.rolls import Strike
from systems.books.emperor import pools, worth
from systems.books.emperor.hulks import take_damage
from systems.books.emperor.sensors import reveal
from systems.books.emperor.standing import NO_POWER, range_between
from systems.books.emperor.tables import BATTLE, LONG, WEAPONS
from systems.rulebook import Action
from systems.view import View
from systems.world import World

NO_TARGET = "No enemy detected"


def battery_action(weapon: str) -> Action:
    """The button that fires all of a ship's guns of one kind."""

    def offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
        if battery := _battery(view, ship, weapon):
            for target in targets or (None,):
                yield _offer(view, ship, battery, target)

    return Action(offers, _fire, WEAPONS[weapon].icon, at_once=False)


def label_of(battery: Battery) -> str:
    name = WEAPONS[battery.weapon].name
    return name if battery.guns == 1 else f"{name} ×{battery.guns}"


def finish_aiming(world: World, ship: int) -> None:
    """After a turn spent aiming, each battery that did not fire gains a die."""
    if not world.has(ship, TakingAim):
        return
    world.drop(ship, TakingAim)
    fired = world.get(ship, Spent).slots
    idle = [battery for battery in _can_aim(world, ship) if battery.weapon not in fired]
    for battery in idle:
        _refit(world, ship, replace(battery, aim=battery.aim + 1))
    if idle:
        best = max(battery.aim for battery in idle) + 1
        world.emit(StatusChanged("emperor.aim", "aimed", ship, value=best))


def _battery(view: View, ship: int, weapon: str) -> Battery | None:
    return next((b for b in view.get(ship, Armament).batteries if b.weapon == weapon), None)


def _refit(world: World, ship: int, battery: Battery) -> None:
    batteries = world.get(ship, Armament).batteries
    world.put(
        ship, Armament(tuple(battery if b.weapon == battery.weapon else b for b in batteries))
    )


def _offer(view: View, ship: int, battery: Battery, target: int | None) -> Offer:
    weapon = battery.weapon
    offer = Offer(action=weapon, rule=f"emperor.{weapon}", label=label_of(battery), target=target)
    if view.has(ship, Hulk):
        return replace(offer, refusal=NO_POWER)
    if battery.volleys == 0:
        return replace(offer, refusal="No missiles left")
    if target is None:
        return replace(offer, refusal=NO_TARGET)
    band = range_between(view, ship, target)
    if band > LONG:
        return replace(offer, refusal="Beyond Long range")
    shot = pools.shot(view, ship, battery, target, band)
    stopped = max(0, view.get(target, Ratings).durability - WEAPONS[weapon].penetration)
    armour = f"armour swallows {stopped} of the successes" if stopped else "every success is damage"
    return replace(
        offer,
        rolls=(shot,),
        strike=Strike(None, shot, shots=battery.guns),
        note=f"{pools.size(shot.modifiers)} dice a gun; {armour}.",
        warning=_warning(view, ship, target),
        worth=worth.fire(view, ship, battery, target, band),
    )


def _warning(view: View, ship: int, target: int) -> str:
    if worth.spares(view, target):
        return "The prize would break up"
    if view.has(target, Hulk):
        return "Already a hulk"
    if view.has(target, Boarded):
        return "Our boarders are aboard"
    if worth.is_stalking(view, ship):
        return "Would break cover before the range has closed"
    return "The gunners are aiming" if view.has(ship, TakingAim) else ""


def _fire(world: World, ship: int, offer: Offer) -> None:
    battery, target = _battery(world, ship, offer.action), offer.target
    assert battery and offer.strike and target is not None
    reveal(world, ship, "fired")
    outcomes = [
        pools.throw(world, ship, battery.weapon, offer.strike.damage, target)
        for _ in range(battery.guns)
    ]
    _refit(world, ship, replace(battery, aim=0, volleys=battery.volleys and battery.volleys - 1))
    points = sum(outcome.total for outcome in outcomes)
    best = max(outcome.natural for outcome in outcomes)
    cue = "hit" if points else "stopped" if best else "miss"
    world.emit(Struck(offer.rule, cue, ship, target, points, hit=best > 0, shots=battery.guns))
    if not points:
        return
    if max(outcome.total for outcome in outcomes) >= BATTLE.exceptional:
        world.emit(StatusChanged("emperor.exceptional", "hit", target))
    take_damage(world, target, points)
    jolt = WEAPONS[battery.weapon].jolt
    if jolt and not (world.has(target, Hulk) or world.has(target, Jolted)):
        world.put(target, Jolted(jolt))
        world.emit(StatusChanged("emperor.jolt", "jolted", target, value=jolt))


def _can_aim(view: View, ship: int) -> list[Battery]:
    batteries = view.get(ship, Armament).batteries
    return [b for b in batteries if b.aim < BATTLE.most_aim and b.volleys != 0]


def _aim_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    refusal = ""
    if view.has(ship, Hulk):
        refusal = NO_POWER
    elif not view.enemies(ship):
        refusal = NO_TARGET
    elif not _can_aim(view, ship):
        refusal = "Fully aimed"
    yield Offer(
        action="aim",
        rule="emperor.aim",
        label="Aim",
        note=f"Guns that hold their fire gain a die, up to {BATTLE.most_aim}.",
        refusal=refusal,
        worth=worth.ROUTINE,
    )


AIM = Action(
    _aim_offers, lambda world, ship, offer: world.put(ship, TakingAim()), "aim", at_once=False
)
