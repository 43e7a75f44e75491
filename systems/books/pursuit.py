"""Dice choose the destination; physics flies there.

Shared by the books whose range is won by piloting rolls. A round is an action phase, in
which ships keep station on the drifting engagement, and then a helm phase.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from math import fsum
from typing import NamedTuple

from components.motion import Engine, Facing, Helm, Motion, Point, Track
from components.orders import Offer, Orders, Turn
from components.pursuit import Engagement, Intent, Stance
from components.rolls import Roll
from components.scenario import Level
from components.sheet import Band
from components.ship import Hidden, Identity, Ship
from systems.deployment import named
from systems.geometry import band_at, length, turned, unit
from systems.rulebook import Action
from systems.view import View
from systems.world import World

TICKS_PER_ROUND = 36
HELM_MOMENT = 24
"""The helm phase starts here; turns are spread over the moments before it."""
NOMINAL_THRUST = 6_000.0
"""Only scales the drawn exhaust: a track takes whatever thrust it needs."""
ELBOW_ROOM = 70.0

_SHIFT: dict[Stance, int] = {"close": -1, "hold": 0, "open": 1}
_SIDESTEP = (0.96, 0.28)

Curve = Callable[[float], Point]
"""From progress, 0 to 1, to an offset from the straight path: (along it, across it)."""


class Demand(NamedTuple):
    """Where a ship must end the helm phase: `reach` from its mark's own destination.

    With no mark it ends where it began. With no bearing it takes its player's, or the one it has.
    """

    mark: int | None
    reach: float = 0.0
    bearing: Point | None = None
    curve: Curve | None = None
    or_more: bool = False
    """Whether it stays put if that leaves it farther off, as a runner at the last band would."""


class Award(NamedTuple):
    demands: dict[int, Demand]
    shifts: dict[int, int]
    """For each ship that has a mark, the bands gained (−1, closer) or lost."""
    escaping: list[int]


def engage(world: World, level: Level) -> None:
    """Put every ship on station, marking its level's target or the nearest enemy."""
    ships, names = world.ships(), named(world)
    motions = [world.get(ship, Motion) for ship in ships]
    centre = [
        fsum(getattr(m, axis) for m in motions) / len(ships) for axis in ("x", "y", "vx", "vy")
    ]
    anchor = world.spawn(Identity("", "anchor"), Engagement(), Motion(*centre))
    for placement in (ship for side in level.sides for ship in side.ships):
        ship = names[placement.name]
        mark = names.get(placement.target)
        if mark is None or not _sees(world, ship, mark):
            mark = nearest_enemy(world.view(world.side_of(ship)), ship)
        _take_station(world, ship, anchor, mark)


def admit(world: World) -> list[int]:
    """Put on station, and return, the ships placed in mid-battle. They have no turn this round."""
    newcomers = [ship for ship in world.ships() if not world.has(ship, Intent)]
    for ship in newcomers:
        mark = nearest_enemy(world.view(world.side_of(ship)), ship)
        _take_station(world, ship, world.each(Engagement)[0][0], mark)
        world.put(ship, Turn(0, len(world.ships())))
    renew_marks(world)
    return newcomers


def presume(world: World, side: str) -> None:
    """In a battle that a side imagines, its enemies keep station where they were seen."""
    anchor = world.each(Engagement)[0][0]
    centre = world.get(anchor, Motion)
    for ship in world.ships():
        if world.side_of(ship) != side:
            here = world.get(ship, Motion)
            world.put(ship, Helm(Track(anchor, 0, ((here.x - centre.x, here.y - centre.y),))))
    renew_marks(world)


def _take_station(world: World, ship: int, anchor: int, mark: int | None) -> None:
    centre = world.get(anchor, Motion)
    here = world.change(ship, Motion, vx=centre.vx, vy=centre.vy)
    there = world.get(mark or ship, Motion)
    world.put(
        ship,
        Intent(mark, "close"),
        Engine(NOMINAL_THRUST, NOMINAL_THRUST),
        Facing(*unit(there.x - here.x, there.y - here.y)),
        Helm(Track(anchor, 0, ((here.x - centre.x, here.y - centre.y),))),
    )


def nearest_enemy(view: View, ship: int) -> int | None:
    return min(view.enemies(ship), key=lambda enemy: view.distance(ship, enemy), default=None)


def renew_marks(world: World) -> None:
    """A ship whose mark is gone or unseen takes the nearest enemy that its side knows of."""
    for ship in world.ships():
        view, mark = world.view(world.side_of(ship)), world.get(ship, Intent).mark
        if mark is None or not view.has(mark, Motion) or _is_beaten(view, mark):
            world.change(ship, Intent, mark=nearest_enemy(view, ship))


def schedule(world: World, initiatives: Mapping[int, int], *, ties_together: bool) -> None:
    """Spread turns over the action phase, highest initiative first."""
    order = sorted(initiatives, key=lambda ship: (-initiatives[ship], ship))
    places = [-initiatives[ship] if ties_together else rank for rank, ship in enumerate(order)]
    slots = {place: index for index, place in enumerate(sorted(set(places)))}
    for rank, (ship, place) in enumerate(zip(order, places, strict=True)):
        world.put(ship, Turn(2 + slots[place] * (HELM_MOMENT - 3) // len(slots), rank))


def stance_actions(
    rule: str,
    contest: Callable[[View, int, int], Roll],
    worth: Callable[[View, int, int, Stance], float],
) -> dict[str, Action]:
    """The Close, Hold and Open buttons. `contest` gives the odds if the mark resists."""

    def action(stance: Stance) -> Action:
        def offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
            intent = view.get(ship, Intent)
            for mark in targets:
                if view.has(mark, Ship):
                    yield Offer(
                        action=stance,
                        rule=rule,
                        label=stance.title(),
                        target=mark,
                        slot="helm",
                        rolls=(contest(view, ship, mark),),
                        note="Rolled in the helm phase, if the mark wants otherwise.",
                        active=intent == Intent(mark, stance),
                        worth=worth(view, ship, mark, stance),
                    )

        def carry_out(world: World, ship: int, offer: Offer) -> None:
            world.put(ship, Intent(offer.target, stance))

        return Action(offers, carry_out, stance, setting=True)

    return {stance: action(stance) for stance in _SHIFT}


def award(
    world: World,
    bands: Sequence[Band],
    piloting: Callable[[int], int],
    powered: Callable[[int], bool],
    may_open: Callable[[int], bool] = lambda ship: True,
) -> Award:
    """Settle every ship's intent. `piloting` rolls, and is called at most once for a ship.

    A marked ship whose attention is elsewhere resists: it opens if it is running, else holds.
    Nobody follows or resists a ship that is hidden from them.
    """
    total = cache(piloting)
    ships = sorted(world.ships(), key=lambda ship: world.get(ship, Turn).rank)
    stances: dict[int, Stance] = {}
    marks: dict[int, int] = {}
    for ship in filter(powered, ships):
        intent = world.get(ship, Intent)
        stances[ship] = "hold" if intent.stance == "open" and not may_open(ship) else intent.stance
        if intent.mark is not None and _sees(world, ship, intent.mark):
            marks[ship] = intent.mark
    shifts: dict[int, int] = {}
    leads: dict[int, int] = {}
    for ship, mark in marks.items():
        ours = stances[ship]
        theirs = stances.get(mark, ours) if _opposes(world, mark, ship) else ours
        if theirs == "close" and marks.get(mark) != ship and ours != "close":
            theirs = "hold"
        lead = total(ship) - total(mark) if ours != theirs else 1
        shifts[ship] = _SHIFT[ours] if lead > 0 else _SHIFT[theirs] if lead < 0 else 0
        leads[ship] = lead if ours != theirs else 0
    escaping = [
        ship
        for ship, stance in stances.items()
        if stance == "open"
        and all(world.distance(ship, foe) > bands[-2].radius for foe in world.enemies(ship))
        and all(
            shifts[chaser] > 0
            for chaser, mark in marks.items()
            if mark == ship and _opposes(world, chaser, ship)
        )
    ]
    demands = {}
    for ship, mark in _without_loops(marks, leads).items():
        gap = world.distance(ship, mark)
        now = band_at(bands, gap)
        band = min(max(0, now + shifts[ship]), max(now, len(bands) - 1))
        reach = gap if band == now else middle(bands, band)
        running = band == now and shifts[ship] > 0 and stances[ship] == "open"
        demands[ship] = Demand(mark, reach, or_more=running)
    return Award(demands, shifts, escaping)


def middle(bands: Sequence[Band], band: int) -> float:
    """The middle of a ring. The innermost is held near its edge, so that hulls stay apart."""
    outer = bands[band].radius
    return (bands[band - 1].radius + outer) / 2 if band else 0.9 * outer


def impose(demands: dict[int, Demand], ship: int, demand: Demand) -> None:
    """Overrule where a ship goes, as a tractor beam does. Whoever would close a loop stays put."""
    demands[ship] = demand
    follower = demand.mark
    while follower is not None and follower in demands:
        if demands[follower].mark == ship:
            del demands[follower]
            return
        follower = demands[follower].mark


def fly(world: World, demands: Mapping[int, Demand]) -> None:
    """Lay each ship's track for the rest of the round. The demands must hold no loop."""
    anchor = world.each(Engagement)[0][0]
    origin = world.get(anchor, Motion)
    starts = {entity: (m.x - origin.x, m.y - origin.y) for entity, m in world.each(Motion)}
    ends = {ship: starts[ship] for ship in world.ships() if ship not in demands}

    def end_of(entity: int) -> Point:
        if entity not in ends and entity in demands:
            ends[entity] = _destination(world, entity, demands[entity], starts, ends, end_of)
        return ends.get(entity, starts[entity])

    steps = max(1, world.ticks_per_round - world.moment - 2)
    for ship, demand in demands.items():
        start, end = starts[ship], end_of(ship)
        points = tuple(_along(start, end, (i + 1) / steps, demand.curve) for i in range(steps))
        world.put(ship, Helm(Track(anchor, world.tick, points)))
    for ship in world.ships():
        intent = world.get(ship, Intent)
        mark = demands[ship].mark if ship in demands else intent.mark
        if mark is None or not _sees(world, ship, mark):
            continue
        # A ship that stays put turns only to a mark that has flown round it.
        if ship in demands or (mark in demands and demands[mark].mark == ship):
            (x, y), (mx, my) = end_of(ship), end_of(mark)
            away = -1 if intent.stance == "open" else 1
            world.put(ship, Facing(*unit((mx - x) * away, (my - y) * away)))


def _sees(world: World, ship: int, other: int) -> bool:
    hidden = world.find(other, Hidden)
    return world.has(other, Motion) and not (hidden and world.side_of(ship) in hidden.sides)


def _opposes(world: World, ship: int, other: int) -> bool:
    return world.side_of(ship) != world.side_of(other) and _sees(world, ship, other)


def _is_beaten(view: View, entity: int) -> bool:
    return view.get(entity, Identity).kind == "ship" and not view.has(entity, Ship)


def _without_loops(marks: Mapping[int, int], leads: Mapping[int, int]) -> dict[int, int]:
    """Of two that mark each other the winner moves; in a longer loop the slowest loses its mark."""
    kept = dict(marks)
    order = list(marks)
    for first in order:
        chain = [first]
        while chain[-1] in kept and kept[chain[-1]] not in chain:
            chain.append(kept[chain[-1]])
        if chain[-1] in kept:
            loop = chain[chain.index(kept[chain[-1]]) :]
            lead = leads if len(loop) == 2 else dict.fromkeys(loop, 0)
            del kept[max(loop, key=lambda ship: (-lead[ship], order.index(ship)))]
    return kept


def _destination(
    world: World,
    ship: int,
    demand: Demand,
    starts: Mapping[int, Point],
    ends: Mapping[int, Point],
    end_of: Callable[[int], Point],
) -> Point:
    if demand.mark is None:
        return starts[ship]
    (x, y), (mx, my) = starts[ship], end_of(demand.mark)
    orders = world.find(ship, Orders)
    chosen = demand.bearing or (orders and orders.bearing)
    if demand.or_more and not chosen and length(x - mx, y - my) >= demand.reach:
        return x, y
    bearing = chosen or unit(x - mx, y - my)
    taken = [at for other, at in ends.items() if other != demand.mark and _sees(world, ship, other)]
    left = right = bearing
    for _ in range(11):
        for bx, by in (left, right):
            x, y = mx + bx * demand.reach, my + by * demand.reach
            if all(length(x - ox, y - oy) >= min(ELBOW_ROOM, demand.reach) for ox, oy in taken):
                return x, y
        left, right = turned(left, _SIDESTEP), turned(right, (_SIDESTEP[0], -_SIDESTEP[1]))
    return x, y


def _along(start: Point, end: Point, progress: float, curve: Curve | None) -> Point:
    eased = progress * progress * (3 - 2 * progress)
    x, y = end[0] - start[0], end[1] - start[1]
    ox, oy = turned(curve(progress), unit(x, y)) if curve else (0.0, 0.0)
    return start[0] + x * eased + ox, start[1] + y * eased + oy
