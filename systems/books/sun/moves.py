"""The pool of moves, the Tactics roll and the order in which ships act."""

from functools import cache

from components.events import StatusChanged
from components.orders import Points, Turn
from components.rolls import Amount
from components.ship import Ship
from components.sun import Condition, Tactics, Vessel
from systems.books.sun.condition import update
from systems.books.sun.profile import profile, terms
from systems.books.sun.tables import HOUSE, PRINTED
from systems.world import World


@cache
def pool_roll(attribute: int, largest: bool) -> Amount:
    return Amount("sun.pool", "2d6", terms(attribute=attribute, largest=largest))


def count_down(world: World) -> None:
    """Passing ailments wear off, and every uncrippled ship has its last bulkhead again."""
    for ship in world.ships():
        now, crew = world.get(ship, Condition), profile(world, ship)
        lost = 0 if "navigator" in crew.posts else min(now.unnavigated + 1, PRINTED.grace + 1)
        ailing = now.shaken or now.composed or now.weightless or now.stall
        if ailing or now.braced == crew.crippled or lost != now.unnavigated:
            update(
                world,
                ship,
                shaken=max(now.shaken - 1, 0),
                composed=max(now.composed - 1, 0),
                weightless=max(now.weightless - 1, 0),
                stall=max(now.stall - 1, 0),
                unnavigated=lost,
                braced=not crew.crippled,
            )


def roll_pools(world: World) -> None:
    """Each ship rolls its points, shifted by the margin between the flagships' rolls."""
    fleets: dict[str, list[int]] = {}
    for ship, flag in world.each(Ship):
        fleets.setdefault(flag.side, []).append(ship)
    rolled = {}
    for side, fleet in fleets.items():
        seen = world.view(side).enemies(fleet[0])
        rival = max([world.get(enemy, Vessel).size for enemy in seen], default=None)
        for ship in fleet:
            crew = profile(world, ship)
            largest = rival is not None and crew.size > rival
            rolled[ship] = world.roll(pool_roll(crew.attribute, largest), ship).total
    pools = {}
    for fleet in fleets.values():
        rivals = [rolled[other[0]] for other in fleets.values() if other is not fleet]
        lead = rolled[fleet[0]] - rivals[0] if rivals else 0
        lead = max(-HOUSE.tactics_cap, min(HOUSE.tactics_cap, lead))
        if lead > 0:
            world.emit(StatusChanged("sun.tactics", "won", fleet[0], value=lead))
        for ship in fleet:
            now = world.get(ship, Condition)
            margin = min(lead, 0) if now.systems.comms else lead
            idle = now.stall == 1 or now.evacuating
            pools[ship] = pool = 0 if idle else max(rolled[ship] + margin, HOUSE.least_pool)
            world.put(ship, Tactics(margin), Points(pool, pool))
    # Spread over the first two thirds of the round, so that something is always happening.
    span = world.ticks_per_round * 2 // 3
    for rank, ship in enumerate(sorted(pools, key=lambda ship: (-pools[ship], ship))):
        world.put(ship, Turn(1 + rank * span // max(len(pools) - 1, 1), rank))
