"""The FTL drive: five rounds to spool outside any gravity well, then a jump when there is room."""

from collections.abc import Iterable, Sequence

from components.events import Removed, StatusChanged
from components.gate import Gripped, Hull, Spooling, Terrain, Vessel
from components.motion import Gravity, Motion
from components.orders import Offer
from components.ship import Identity
from systems.books.gate import worth
from systems.books.gate.condition import band_between, bridge_fault, is_starfighter
from systems.books.gate.destruction import leave
from systems.books.gate.tables import BANDS, LONG, POINT_BLANK, SHORT, TABLES
from systems.rulebook import Action
from systems.view import View
from systems.world import World

RULES = TABLES.warp


def well_radius(view: View, body: int) -> float:
    """A gravity well ends at Extreme range from the surface."""
    return view.get(body, Identity).radius + BANDS[LONG].radius


def well_around(view: View, ship: int) -> int | None:
    """The star, planet or moon whose gravity keeps the ship's drive from spooling."""
    bodies = [star for star, _ in view.each(Gravity)] + [
        body
        for body, terrain in view.each(Terrain)
        if TABLES.fixtures[terrain.kind].well and view.has(body, Motion)
    ]
    return next((one for one in bodies if view.distance(ship, one) <= well_radius(view, one)), None)


def obstacle(view: View, ship: int) -> int | None:
    """What keeps a ready drive from jumping. Friendly ships are taken to make room."""
    if grip := view.find(ship, Gripped):
        return grip.by
    for enemy in view.enemies(ship):
        small = is_starfighter(view, enemy) or view.get(enemy, Hull).maximum <= RULES.small_hull
        if band_between(view, ship, enemy) <= (POINT_BLANK if small else SHORT):
            return enemy
    for body, terrain in view.each(Terrain):
        if TABLES.fixtures[terrain.kind].bulky and band_between(view, ship, body) <= SHORT:
            return body
    return well_around(view, ship)


def spool_and_jump(world: World) -> None:
    for ship, spooling in world.each(Spooling):
        if spooling.rounds and well_around(world, ship) is None:
            spooling = world.change(ship, Spooling, rounds=spooling.rounds - 1)
        if spooling.rounds:
            continue
        if obstacle(world, ship) is None:
            leave(world, "warped", Removed("gate.warp", "jumped", ship))
        else:
            world.emit(StatusChanged("gate.warp", "pinned", ship))


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if not view.get(ship, Vessel).ftl:
        return
    warning, gain = worth.of_warping(view, ship)
    if view.has(ship, Spooling):
        yield Offer(
            action="warp",
            rule="gate.warp",
            label="Warp",
            variant="abort",
            note="Spins the drive down and stays in the battle.",
            warning="The count would start again",
        )
        return
    well = well_around(view, ship)
    too_near = f"Too near {view.get(well, Identity).name}" if well else ""
    yield Offer(
        action="warp",
        rule="gate.warp",
        label="Warp",
        note=f"Spools for {RULES.spool} rounds, then jumps as soon as no enemy is close.",
        refusal=bridge_fault(view, ship) or too_near,
        warning=warning,
        worth=gain,
    )


def _carry_out(world: World, ship: int, offer: Offer) -> None:
    if offer.variant:
        world.drop(ship, Spooling)
        world.emit(StatusChanged("gate.warp", "aborted", ship))
    else:
        world.put(ship, Spooling(RULES.spool))
        world.emit(StatusChanged("gate.warp", "spooling", ship, value=RULES.spool))


ACTION = Action(_offers, _carry_out, "warp", at_once=False)
