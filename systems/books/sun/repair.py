"""Impromptu repair of breaches and damaged systems."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from components.events import GaugeChanged, StatusChanged
from components.orders import Offer
from components.rolls import Amount, Check
from components.sun import Breaches, Condition
from systems.books.sun import worth
from systems.books.sun.condition import update
from systems.books.sun.damage import heal
from systems.books.sun.profile import Profile, profile, terms
from systems.books.sun.tables import (
    COSTS,
    PRINTED,
    QUALITIES,
    TABLES,
    WRECKED,
    BreachSize,
    entry_for,
    mounted,
)
from systems.odds import chance, mean
from systems.view import View
from systems.world import World

HULL = "Hull"
SYSTEMS = ("engines", "defense", "sensors", "targeting", "weapon", "comms")

_REPAIR = Offer(
    action="repair",
    rule="sun.repair",
    label="Repair",
    cost=COSTS["repair"],
    note="Patch the largest breach, or mend a damaged system",
)
_NOTHING = replace(_REPAIR, refusal="Nothing to repair")


def repair_check(crew: Profile, dc: int) -> Check:
    """Skill, INT and DEX, for which an officer's own scores stand in."""
    led = "officer" in crew.posts
    modifiers = terms(
        skill=QUALITIES[crew.quality].skill,
        officer=PRINTED.officer * led,
        int_and_dex=2 * crew.attribute * (not led),
    )
    return Check("sun.repair", "d20", modifiers + crew.strain, dc)


def repair_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    crew, breaches = profile(view, ship), view.get(ship, Breaches).open
    mendable = _system_offers(crew)
    if not (breaches or mendable):
        yield _NOTHING
    yield from mendable
    if breaches:
        offer, odds, restored = _patch(crew, entry_for(TABLES.breaches, breaches[0].damage))
        gain = worth.patch(view, ship, min(restored, breaches[0].damage))
        yield replace(offer, worth=odds * gain)


def repair(world: World, ship: int, offer: Offer) -> None:
    checks = [roll for roll in offer.rolls if isinstance(roll, Check)]
    if checks and not world.roll(checks[0], ship).success:
        world.emit(StatusChanged("sun.repair", "fails", ship, detail=offer.variant.lower()))
    elif offer.variant == HULL:
        largest, *rest = world.get(ship, Breaches).open
        world.put(ship, Breaches(tuple(rest)))
        restored = heal(world, ship, min(world.roll(offer.rolls[-1], ship).total, largest.damage))
        world.emit(GaugeChanged("sun.repair", "patches", ship, value=restored))
    else:
        systems, name = world.get(ship, Condition).systems, offer.variant.lower()
        update(world, ship, systems=replace(systems, **{name: getattr(systems, name) - 1}))
        world.emit(StatusChanged("sun.repair", "mends", ship, detail=name))


@lru_cache(maxsize=2048)
def _patch(crew: Profile, size: BreachSize) -> tuple[Offer, float, float]:
    """The offer, its chance and what it restores. A breach too small to vent needs no check."""
    aid = terms(medic=crew.attribute * ("medic" in crew.posts))
    restores = Amount("sun.patch", size.restores, aid)
    checks = (repair_check(crew, TABLES.repairs["hull"]),) if size.vents else ()
    note = f"Patch a {size.label} breach and regain {size.restores} HP"
    offer = replace(_REPAIR, variant=HULL, rolls=(*checks, restores), note=note)
    return offer, chance(checks[0]) if checks else 1.0, mean(restores)


@lru_cache(maxsize=2048)
def _system_offers(crew: Profile) -> tuple[Offer, ...]:
    offers = []
    for name in SYSTEMS:
        hits = getattr(crew.systems, name)
        if not hits or (hits >= WRECKED and name in ("engines", "defense")):
            continue
        small = name == "weapon" and all(rail.small for rail in mounted(crew.weapons, "rail"))
        check = repair_check(crew, TABLES.repairs["small_weapon" if small else name])
        offers.append(
            replace(
                _REPAIR,
                variant=name.title(),
                rolls=(check,),
                note=f"Undo one hit on the {name}",
                worth=chance(check) * worth.mending(name, hits),
            )
        )
    return tuple(offers)
