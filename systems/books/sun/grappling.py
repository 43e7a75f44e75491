"""Closing, grappling and breaking free."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod

from msgspec.structs import replace

from components.events import StatusChanged
from components.motion import Motion
from components.orders import Offer
from components.rolls import Amount, Check, Contest
from components.ship import Ship
from components.sun import Cable, Doctrine, Lock, Matching, Tactics
from systems.books.sun import worth
from systems.books.sun.collisions import target_condition
from systems.books.sun.condition import release, reveal, update
from systems.books.sun.helm import berth
from systems.books.sun.profile import Profile, profile, terms
from systems.books.sun.tables import BOARDING_RANGE, CLOSE_RANGE, COSTS, HOUSE, SIZES, WRECKED
from systems.geometry import distance, relative_speed, unit
from systems.odds import chance
from systems.view import View
from systems.world import World

CAST_OFF = "Cast off"

_GRAPPLE = Offer(
    action="grapple",
    rule="sun.grapple",
    label="Grapple",
    cost=COSTS["grapple"],
    note="Seize it with cables and claws; boarding starts next round",
)
_BREAK_FREE = Offer(
    action="break_free",
    rule="sun.break_free",
    label="Break free",
    cost=COSTS["break_free"],
    note="Tear loose from the cables and throw off the boarders",
    refusal="Not grappled",
)


@lru_cache(maxsize=2048)
def grapple_checks(
    ours: Profile, theirs: Profile, lock: int, tactics: int, alongside: bool
) -> tuple[Check, ...]:
    """Cables against its Defense, unless it is disabled or alongside, and then the claws."""
    modifiers, size = ours.checks + terms(lock=lock), SIZES[theirs.size]
    difficulty = (
        *terms(bare_hull=size.bare, disabled=HOUSE.disabled_grapple * theirs.disabled),
        *target_condition(ours, theirs, tactics),
    )
    claws = Check("sun.claws", "d20", modifiers, size.grapple, difficulty)
    if alongside or theirs.disabled:
        return (claws,)
    defense = theirs.exposure
    return Check("sun.closing", "d20", modifiers, defense.base, defense.defense), claws


@lru_cache(maxsize=1024)
def struggle(ours: Profile, theirs: Profile) -> Contest:
    """Opposed checks, which favour the larger ship. A tie holds."""
    step = HOUSE.break_free_step * (ours.size - theirs.size)
    return Contest(
        "sun.break_free",
        Amount("sun.break_free", "d20", ours.checks + terms(heavier=max(step, 0))),
        Amount("sun.break_free", "d20", theirs.checks + terms(heavier=max(-step, 0))),
    )


def grapple_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    if not view.get(ship, Doctrine).boards:
        return
    if cable := view.find(ship, Cable):
        yield _cast_off(view, ship, cable)
        return
    here, ours = view.get(ship, Motion), profile(view, ship)
    lock, tactics = view.get(ship, Lock).modifier, view.get(ship, Tactics).margin
    enemies = [target for target in targets if view.has(target, Ship)]
    if not enemies:
        yield replace(_GRAPPLE, refusal="No target")
    for target in enemies:
        there, theirs = view.get(target, Motion), profile(view, target)
        gap, refusal = distance(here, there), ""
        if gap > CLOSE_RANGE:
            refusal = "Beyond Close range"
        elif theirs.grappled:
            refusal = "Already grappled"
        elif relative_speed(here, there) > HOUSE.grapple_speed:
            refusal = "Passing too fast"
        checks = grapple_checks(ours, theirs, lock, tactics, gap <= BOARDING_RANGE)
        gain = 0.0
        if not refusal:
            gain = prod([chance(check) for check in checks]) * worth.grapple(view, ship, target)
        warning = "" if gain or refusal else "It could not be held"
        yield replace(
            _GRAPPLE, target=target, rolls=checks, refusal=refusal, warning=warning, worth=gain
        )


def grapple(world: World, ship: int, offer: Offer) -> None:
    target = offer.target
    assert target is not None
    if offer.variant == CAST_OFF:
        world.emit(StatusChanged("sun.break_free", "casts-off", ship, target))
        release(world, ship)
        return
    reveal(world, ship)
    if not all(world.roll(check, ship, target).success for check in offer.rolls):
        world.emit(StatusChanged("sun.claws", "miss", ship, target))
        return
    for end, other in ((ship, target), (target, ship)):
        world.put(end, Cable(other, world.round, holder=end == ship, boarder=end == ship))
        world.drop(end, Matching)
        update(world, end, grappled=True)
    _haul(world, ship, target)
    world.emit(StatusChanged("sun.grapple", "holds", ship, target))


def break_free_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    if not view.get(ship, Doctrine).boardable:
        return
    cable = view.find(ship, Cable)
    if cable is None or cable.holder:
        yield _BREAK_FREE
        return
    ours, refusal = profile(view, ship), ""
    if ours.systems.engines >= WRECKED:
        refusal = "Engines destroyed"
    elif cable.pinned:
        refusal = "Pinned down by boarders"
    contest = struggle(ours, profile(view, cable.other))
    yield replace(
        _BREAK_FREE,
        target=cable.other,
        rolls=(contest,),
        refusal=refusal,
        worth=chance(contest) * worth.FREEDOM,
    )


def break_free(world: World, ship: int, offer: Offer) -> None:
    freed = world.roll(offer.rolls[0], ship, offer.target).success
    world.emit(StatusChanged("sun.break_free", "snaps" if freed else "fails", ship, offer.target))
    if freed:
        release(world, ship)


def haul_cables(world: World) -> None:
    for ship, cable in world.each(Cable):
        if cable.holder:
            _haul(world, ship, cable.other)


def _cast_off(view: View, ship: int, cable: Cable) -> Offer:
    if not cable.holder:
        return replace(_GRAPPLE, refusal="Held by cables")
    gain = worth.casting_off(view, ship, cable.pacifying)
    return replace(
        _GRAPPLE,
        variant=CAST_OFF,
        target=cable.other,
        cost=0,
        note="Let the prize go and get under way again",
        refusal="" if cable.boarder else "Boarders hold the winches",
        warning="" if gain else "The prize would get away",
        worth=gain,
    )


def _haul(world: World, a: int, b: int) -> None:
    """The pair coasts at its mean velocity while the winches draw it side by side."""
    one, two = world.get(a, Motion), world.get(b, Motion)
    x, y = unit(two.x - one.x, two.y - one.y)
    pull = (distance(one, two) - berth(world, a, b)) / 2
    vx, vy = (one.vx + two.vx) / 2, (one.vy + two.vy) / 2
    world.put(a, Motion(one.x, one.y, vx + x * pull, vy + y * pull))
    world.put(b, Motion(two.x, two.y, vx - x * pull, vy - y * pull))
