"""Salvos: launch, time to impact, jinking and interception."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import fsum

from msgspec.structs import replace

from components.events import Launched, Removed, StatusChanged
from components.motion import Engine, Motion
from components.orders import Offer, Spent
from components.rolls import Amount, Check, Strike
from components.ship import Identity, Ship
from components.sun import Doctrine, Salvo, Stores
from systems.books.sun import worth
from systems.books.sun.attacks import fire, no_target, shot, solutions
from systems.books.sun.condition import discard, reveal
from systems.books.sun.damage import is_intact
from systems.books.sun.obstructions import cover_between
from systems.books.sun.profile import Profile, crew_check, profile, terms
from systems.books.sun.tables import (
    BANDS,
    COSTS,
    HOUSE,
    LONG,
    LONG_RANGE,
    PRINTED,
    SIZES,
    TABLES,
    WEAPONS,
    Weapon,
    entry_for,
    mounted,
)
from systems.geometry import band_at
from systems.odds import DIGITS, chance, totals
from systems.view import View
from systems.world import World

STEERING = 4
"""A salvo corrects its course every this many ticks."""

_FLIGHT = tuple((Amount("sun.flight", dice),) if dice else () for dice in TABLES.flight)
_LANDS = ("at once", "at once", "in 1–2 rounds", "in 5–10 rounds")
_NO_TARGET = no_target("missiles", "sun.salvo", "Missiles", "A salvo, at a point a missile")
_EMPTY = replace(_NO_TARGET, refusal="No missiles left")
_JINK = Offer(
    action="jink",
    rule="sun.jink",
    label="Jink",
    cost=COSTS["jink"],
    note="Shake off half of an incoming salvo",
    refusal="No salvo is past halfway",
)


def salvo_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    ours, stock = profile(view, ship), view.get(ship, Stores).missiles
    choices = _choices(ours.weapons)
    if not (stock and targets):
        yield _NO_TARGET if stock else _EMPTY
        return
    for target, band, lock, exposure, refusal, appetite in solutions(view, ship, targets):
        band = min(band, LONG)
        each = _getting_through(view, ship, target)
        note = f"Lands {_LANDS[band]}; point defense should stop about {1 - each:.0%} first"
        patience = 0.0 if refusal else worth.patience(view, band)
        for weapon, sizes in choices:
            one = shot(ours, weapon, exposure, band, lock)
            rolls = _FLIGHT[band] + one.rolls
            for variant, count in sizes:
                if count > stock:
                    break
                gain = 0.0
                if not refusal:
                    gain = worth.salvo(appetite, one.expected * each, count, patience)
                yield Offer(
                    action="missiles",
                    rule="sun.salvo",
                    label="Missiles",
                    variant=variant,
                    target=target,
                    cost=count,
                    rolls=rolls,
                    strike=_volley(one.strike, count),
                    note=note,
                    refusal=refusal,
                    warning=appetite.warning or ("" if patience or refusal else "Too late to land"),
                    worth=gain,
                )


def launch(world: World, ship: int, offer: Offer) -> None:
    target, strike = offer.target, offer.strike
    assert target is not None and strike is not None
    reveal(world, ship)
    weapon = next(
        weapon
        for weapon, sizes in _choices(profile(world, ship).weapons)
        if (offer.variant, strike.shots) in sizes
    )
    world.change(ship, Stores, missiles=world.get(ship, Stores).missiles - strike.shots)
    band = band_at(BANDS, world.distance(ship, target))
    ticks = HOUSE.close_flight_ticks
    for flight in _FLIGHT[band]:
        ticks = world.roll(flight, ship, target).total * world.ticks_per_round
    threat = worth.threat(strike) * _getting_through(world, ship, target)
    salvo = Salvo(ship, target, weapon.name, strike, threat, band, world.tick, world.tick + ticks)
    identity = Identity(f"{weapon.name} salvo", "object", "missile", world.side_of(ship))
    _steer(world, world.spawn(identity, world.get(ship, Motion), salvo), salvo)
    world.emit(Launched("sun.salvo", "launched", ship, target, strike.shots, weapon.name))


def fly_salvos(world: World) -> None:
    for entity, salvo in world.each(Salvo):
        left = salvo.due - world.tick
        if left % STEERING:
            continue
        if not is_intact(world, salvo.target):
            go_inert(world, entity, "its target is gone")
        elif left > 0:
            _steer(world, entity, salvo)
        else:
            _arrive(world, entity, salvo)


def go_inert(world: World, salvo: int, reason: str) -> None:
    world.emit(Removed("sun.salvo", "inert", salvo, detail=reason))
    discard(world, salvo)


def jink_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    found = _jinkable(view, ship)
    if found is None:
        yield _JINK
        return
    ours, salvo = profile(view, ship), found[1]
    launcher = profile(view, salvo.launcher).exposure
    check = crew_check("sun.jink", ours, launcher.base, launcher.defense)
    yield replace(
        _JINK,
        rolls=(check,),
        refusal="" if view.get(ship, Engine).thrust else "No thrust",
        worth=worth.jink(view, ship, chance(check) * salvo.threat * (salvo.strike.shots // 2)),
    )


def jink(world: World, ship: int, offer: Offer) -> None:
    found = _jinkable(world, ship)
    assert found is not None
    entity, salvo = found
    shots = salvo.strike.shots
    lost = shots // 2 if world.roll(offer.rolls[0], ship, entity).success else 0
    world.change(entity, Salvo, jinked=True, strike=_volley(salvo.strike, shots - lost))
    world.emit(StatusChanged("sun.jink", "shakes" if lost else "fails", ship, value=lost))


@lru_cache(maxsize=2048)
def interception_check(defender: Profile, attacker: int, busy: bool, luck: int = 0) -> Check:
    """`attacker` is the launcher's attribute, and `luck` what a Long salvo's Fudge die gave."""
    guns = max(SIZES[defender.size].guns - defender.systems.lost_defense, 0)
    modifiers = terms(guns=guns, intercepting=PRINTED.intercepting, long_interception=luck)
    difficulty = terms(attacker=attacker, busy_guns=PRINTED.busy_guns * busy)
    return Check(
        "sun.interception", "d20", defender.checks + modifiers, PRINTED.interception, difficulty
    )


@cache
def _choices(weapons: tuple[str, ...]) -> tuple[tuple[Weapon, tuple[tuple[str, int], ...]], ...]:
    """Each type of missile with its salvo sizes. A ship with one type need not name it."""
    types = mounted(weapons, "missile")
    return tuple(
        (one, tuple((f"{one.short} " * (len(types) > 1) + f"×{n}", n) for n in TABLES.salvos))
        for one in types
    )


def _volley(strike: Strike, count: int) -> Strike:
    return strike if strike.shots == count else replace(strike, shots=count)


@cache
def _shoot_down(margin: int) -> Check:
    return Check("sun.missile_roll", "2d6", (), entry_for(TABLES.interception, margin).missile_roll)


def _defender(view: View, target: int) -> Profile | None:
    """The target's profile, if it can intercept."""
    if not view.has(target, Ship):
        return None
    theirs = profile(view, target)
    return None if theirs.evacuating or theirs.systems.defense >= 2 else theirs


def _getting_through(view: View, ship: int, target: int) -> float:
    defender = _defender(view, target)
    return _surviving(defender, profile(view, ship).attribute) if defender else 1.0


@lru_cache(maxsize=2048)
def _surviving(defender: Profile, attacker: int) -> float:
    check = interception_check(defender, attacker, False)
    needed = check.needed
    downed = [share * chance(_shoot_down(total - needed)) for total, share in totals(check).items()]
    return round(1 - fsum(downed), DIGITS - 3)


def _steer(world: World, entity: int, salvo: Salvo) -> None:
    """Keep the target's pace, and close the gap evenly over the time that is left."""
    here, there = world.get(entity, Motion), world.get(salvo.target, Motion)
    rate = world.ticks_per_round / (salvo.due - world.tick)
    vx, vy = there.vx + (there.x - here.x) * rate, there.vy + (there.y - here.y) * rate
    world.put(entity, Motion(here.x, here.y, vx, vy))


def _jinkable(view: View, ship: int) -> tuple[int, Salvo] | None:
    """The most dangerous salvo with half its flight behind it that has not been jinked."""
    found = [
        (entity, salvo)
        for entity, salvo in view.each(Salvo)
        if salvo.target == ship
        and not salvo.jinked
        and salvo.strike.shots > 1
        and 2 * view.tick >= salvo.launched + salvo.due
    ]
    return max(found, key=lambda pair: pair[1].threat * pair[1].strike.shots) if found else None


def _dud(view: View, salvo: Salvo) -> str:
    """Why a salvo that is due does not go off."""
    if view.has(salvo.launcher, Ship):
        if view.distance(salvo.launcher, salvo.target) > LONG_RANGE:
            return "its target is beyond guidance"
        if cover_between(view, salvo.launcher, salvo.target):
            return "its target is behind cover"
    if view.get(salvo.launcher, Doctrine).spares and view.has(salvo.target, Ship):
        prize = profile(view, salvo.target)
        if prize.crippled or prize.grappled:
            return "disarmed to spare the prize"
    return ""


def _arrive(world: World, entity: int, salvo: Salvo) -> None:
    if reason := _dud(world, salvo):
        go_inert(world, entity, reason)
        return
    target, count = salvo.target, salvo.strike.shots
    if defender := _defender(world, target):
        luck = 0
        if salvo.band == LONG:
            fudge = Amount("sun.long_interception", PRINTED.long_interception)
            luck = world.roll(fudge, target, entity).total
        busy = "burst" in world.get(target, Spent).slots
        check = interception_check(defender, profile(world, salvo.launcher).attribute, busy, luck)
        each = _shoot_down(world.roll(check, target, entity).margin)
        downed = sum([bool(world.roll(each, target, entity).success) for _ in range(count)])
        cue = "downs" if downed else "fails"
        world.emit(StatusChanged("sun.interception", cue, target, entity, downed, str(count)))
        count -= downed
    if count:
        fire(world, salvo.launcher, target, WEAPONS[salvo.weapon], _volley(salvo.strike, count))
    discard(world, entity)
