"""Ramming, and every other collision between structures."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from components.events import StatusChanged, Struck
from components.orders import Offer
from components.rolls import Amount, Check, Strike
from components.ship import Ship
from components.sun import Obstruction, Tactics, Vessel
from systems.books.sun import worth
from systems.books.sun.damage import destroy, hit, through_armour
from systems.books.sun.profile import Profile, Terms, crew_check, exposure, profile, terms
from systems.books.sun.tables import BOARDING_RANGE, COSTS, LARGE, PRINTED, SIZES, TABLES
from systems.odds import chance, mean
from systems.view import View
from systems.world import World

_TOO_FAR = Offer(
    action="ram",
    rule="sun.ramming",
    label="Ram",
    cost=COSTS["ram"],
    note="Collide on purpose: both ships take damage set by the smaller",
    refusal="No enemy at Boarding range",
)


def target_condition(ours: Profile, theirs: Profile, tactics: int) -> Terms:
    """Smaller targets are harder to catch, and the better tactician finds it easier."""
    return terms(
        size_difference=PRINTED.size_step * (ours.size - theirs.size),
        tactics=-PRINTED.tactics_step * tactics,
    )


@lru_cache(maxsize=256)
def collision_damage(size: int, other: int, hardness: int) -> Amount | None:
    """What something takes from hitting something of the other size, or None if it is crushed."""
    smaller = min(size, other)
    if smaller >= LARGE:
        return through_armour("sun.collision", f"{SIZES[smaller].collision}*10", hardness)
    if size == smaller:
        return None
    meteor = next(row for row in TABLES.meteors if row.label == SIZES[smaller].name)
    return through_armour("sun.collision", meteor.dice, hardness)


def collide(world: World, a: int, b: int) -> None:
    sizes = {party: _size(world, party) for party in (a, b)}
    for party, other in ((b, a), (a, b)):
        amount = collision_damage(sizes[party], sizes[other], exposure(world, party).hardness)
        if amount is None:
            world.emit(StatusChanged("sun.collision", "crushed", party))
            destroy(world, party)
        else:
            damage = world.roll(amount, other, party).total
            world.emit(Struck("sun.collision", "strikes", other, party, damage))
            hit(world, party, damage)


def ram_check(ours: Profile, theirs: Profile, tactics: int) -> Check:
    difficulty = theirs.exposure.defense + target_condition(ours, theirs, tactics)
    return crew_check("sun.ramming", ours, theirs.exposure.base, difficulty)


def ram_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    near = [t for t in targets if view.distance(ship, t) <= BOARDING_RANGE and view.has(t, Ship)]
    if not near:
        yield _TOO_FAR
    for target in near:
        ours, theirs = profile(view, ship), profile(view, target)
        check = ram_check(ours, theirs, view.get(ship, Tactics).margin)
        dealt = collision_damage(theirs.size, ours.size, theirs.exposure.hardness)
        taken = collision_damage(ours.size, theirs.size, ours.exposure.hardness)
        harms = [mean(amount) if amount else None for amount in (dealt, taken)]
        gain = chance(check) * worth.ram(view, ship, target, *harms)
        yield Offer(
            action="ram",
            rule="sun.ramming",
            label="Ram",
            target=target,
            cost=COSTS["ram"],
            rolls=(check,),
            strike=Strike(check, dealt) if dealt else None,
            note=_TOO_FAR.note if dealt else "Collide on purpose: so small a ship is destroyed",
            refusal="Held by cables" if ours.grappled else "",
            warning="" if gain > 0 else "It would cost us more than it gains",
            worth=gain,
        )


def ram(world: World, ship: int, offer: Offer) -> None:
    assert offer.target is not None
    if world.roll(offer.rolls[0], ship, offer.target).success:
        collide(world, ship, offer.target)
    else:
        world.emit(StatusChanged("sun.ramming", "misses", ship, offer.target))


def _size(view: View, thing: int) -> int:
    return (view.find(thing, Vessel) or view.get(thing, Obstruction)).size
