"""Electronic warfare: the Sensors roll that sets a ship's lock, and jamming."""

from collections.abc import Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from components.events import StatusChanged
from components.motion import Motion
from components.orders import Offer
from components.rolls import Amount, Lookup
from components.ship import Hidden, Ship
from components.sun import Condition, Heading, Jammed, Lock
from systems.books.sun import worth
from systems.books.sun.attacks import no_target
from systems.books.sun.condition import reveal
from systems.books.sun.hazards import aura_of
from systems.books.sun.obstructions import cover_between
from systems.books.sun.profile import profile, terms
from systems.books.sun.tables import BANDS, COSTS, HOUSE, MEDIUM_RANGE, PRINTED, TABLES, rows_of
from systems.geometry import band_at, distance
from systems.view import View
from systems.world import World

_JAM = no_target(
    "jam",
    "sun.jam",
    "Jam",
    f"−{-HOUSE.jam} on its next Sensors roll: spoils its aim, claws and docking",
    COSTS["jam"],
)


@cache
def sensors_roll(
    attribute: int, band: int, navigator: bool, comms: bool, jammed: bool, crossing: int
) -> Lookup:
    """`band` is that of the nearest enemy."""
    modifiers = terms(
        attribute=attribute,
        nearby_enemy=HOUSE.nearby_enemy[band] if band < len(HOUSE.nearby_enemy) else 0,
        no_navigator=PRINTED.vacant_post * (not navigator),
        comms_hit=PRINTED.damaged_system * comms,
        jam=HOUSE.jam * jammed,
        line_of_sight=crossing,
    )
    return Lookup("sun.sensors", "2d6", modifiers, rows_of(TABLES.sensors))


def roll_sensors(world: World, only: int | None = None) -> None:
    """A Medium lock wavers when the ship is jammed or inside the Aura."""
    aura = aura_of(world)
    ships = [(ship, flag.side, world.get(ship, Motion)) for ship, flag in world.each(Ship)]
    seen = [(side, place) for ship, side, place in ships if not world.has(ship, Hidden)]
    for ship, side, here in (one for one in ships if only in (None, one[0])):
        gaps = [distance(here, there) for other, there in seen if other != side]
        crew, jammed = profile(world, ship), world.has(ship, Jammed)
        roll = sensors_roll(
            crew.attribute * (world.get(ship, Condition).unnavigated <= PRINTED.grace),
            band_at(BANDS, min(gaps)) if gaps else len(BANDS),
            "navigator" in crew.posts,
            crew.systems.comms > 0,
            jammed,
            world.get(ship, Heading).sensors,
        )
        result = TABLES.sensors[world.roll(roll, ship).row]
        modifier = result.modifier
        if result.scrambled and (jammed or (aura and aura.depth(here) > 0)):
            modifier = world.roll(Amount("sun.scrambled", result.scrambled), ship).total
        world.put(ship, Lock(result.band, modifier, jammed))
        if jammed:
            world.drop(ship, Jammed)


def jam_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    enemies = [target for target in targets if view.has(target, Ship)]
    if not enemies:
        yield _JAM
    for target in enemies:
        gap, refusal = view.distance(ship, target), ""
        if gap > MEDIUM_RANGE:
            refusal = "Beyond Medium range"
        elif view.has(target, Jammed):
            refusal = "Already jammed"
        elif cover_between(view, ship, target):
            refusal = "Behind cover"
        gain = 0.0 if refusal else worth.jam(view, ship, target, gap)
        warning = "" if gain or refusal else "It has no use for a lock"
        yield replace(_JAM, target=target, refusal=refusal, warning=warning, worth=gain)


def jam(world: World, ship: int, offer: Offer) -> None:
    assert offer.target is not None
    reveal(world, ship)
    world.put(offer.target, Jammed(ship))
    world.emit(StatusChanged("sun.jam", "jams", ship, offer.target))
