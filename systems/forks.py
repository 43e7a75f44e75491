"""Imagined battles, made from what one side knows and played with dice of their own.

A level's text is open to both sides, as a scenario sheet is. Whatever a side cannot see is
therefore stood in for from a fresh deployment of the level, never from the real battle.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import fsum
from zlib import crc32

import msgspec

from components.component import Component
from components.motion import Motion
from components.orders import Order, Orders
from components.rolls import Outcome, Roll
from components.scenario import Level, Result
from components.ship import Hidden, Identity, Ship
from components.snapshot import DiceState, Snapshot
from systems import codec
from systems.battle import Battle
from systems.books import book_named
from systems.dice import Roller
from systems.geometry import unit
from systems.orbit import Flight
from systems.orders import due, offers
from systems.rulebook import Rulebook
from systems.view import View

Known = Snapshot[Component]
Pilot = Callable[[Battle, int], Iterable[Order]]
"""Gives the orders of a ship whose turn it is."""

REHEARSALS = 12
SPARE_IDS = 8
"""Orders may still name something that is gone, and nothing new must take its id."""

_WORD = (1 << 64) - 1


class CommonDice(Roller):
    """Dice that depend on the tick and the rule, not on how many fell before.

    Two plans tried with one seed then meet the same luck, and differ mostly by their merits.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(DiceState(seed))
        self._random = self._draw
        self._tick = self._word = 0
        self._thrown: dict[str, int] = {}

    def turn_to(self, tick: int) -> None:
        self._tick, self._thrown = tick, {}

    def roll(self, roll: Roll) -> Outcome:
        count = self._thrown[roll.rule] = self._thrown.get(roll.rule, 0) + 1
        self._word = crc32(f"{self._tick} {roll.rule} {count}".encode()) + (self._seed << 32)
        return super().roll(roll)

    def _draw(self) -> float:
        """SplitMix64."""
        word = self._word = (self._word + 0x9E3779B97F4A7C15) & _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB & _WORD
        return ((word ^ word >> 31) >> 11) / (1 << 53)


class Fork(Battle):
    def __init__(self, level: Level, start: Snapshot[Component], seed: int) -> None:
        super().__init__(book_named(level.book), level, start)
        self.world.dice = self._dice = CommonDice(seed)
        self._dice.turn_to(start.tick)

    def step(self, pilot: Pilot) -> None:
        world = self.world
        self._dice.turn_to(world.tick)
        for ship in due(world):
            side = world.side_of(ship)
            for order in pilot(self, ship):
                self.submit(side, order)
        self.tick()
        world.events.clear()

    def finish(self, pilot: Pilot) -> Result:
        while self.result is None:
            self.step(pilot)
        return self.result

    def hand_over(self, ships: Iterable[int]) -> None:
        """Give ships to their crews, who pay no heed to standing orders."""
        for ship in ships:
            self.world.change(ship, Orders, delegated=True)


def share_of(result: Result, side: str) -> float:
    """A draw is half a win."""
    return 0.5 if result.winner is None else float(result.winner == side)


def known(view: View, book: Rulebook) -> Known:
    """All that a view shows and nothing else. It cannot be played until it is `imagined`."""
    entities: dict[int, list[Component]] = {}
    for kind in codec.SHARED + book.components:
        for entity, component in view.each(kind):
            entities.setdefault(entity, []).append(component)
    parts = tuple((entity, tuple(entities[entity])) for entity in sorted(entities))
    return Snapshot(view.tick, view.round, max(entities), DiceState(0), parts)


def imagined(seen: Known, level: Level, side: str) -> Snapshot[Component]:
    """A whole battle that agrees with what a side knows."""
    written = msgspec.json.encode(level)
    opening = _rehearsal(written, 0)
    last_id = max(seen.last_id, opening.last_id) + SPARE_IDS
    fork = Fork(level, msgspec.structs.replace(seen, last_id=last_id), 0)
    present = dict(seen.entities)
    for entity, parts in opening.entities:
        kinds = {type(part): part for part in parts}
        who = kinds.get(Identity)
        hiding = Ship in kinds or (Hidden in kinds and getattr(who, "kind", "") == "body")
        if hiding and entity not in present:
            present[entity] = _stand_in(fork.world, written, entity)
    whole = Snapshot(seen.tick, seen.round, last_id, seen.dice, tuple(sorted(present.items())))
    fork = Fork(level, whole, 0)
    world, first = fork.world, dict(opening.entities)
    for ship in world.ships():
        if (theirs := world.side_of(ship)) != side:
            # A ship placed in mid-battle is taken to have the aims of its side's flagship.
            fleet = [entity for entity, parts in opening.entities if Ship(theirs) in parts]
            model = first[ship if ship in fleet else fleet[0]]
            world.put(ship, *(part for part in model if part.private))
            world.put(ship, Orders(delegated=True))
    fork.book.presume(world, side)
    _steer_enemies(fork, side)
    return fork.snapshot()


def _steer_enemies(fork: Fork, side: str) -> None:
    """Put each enemy on the course that a sound officer would have chosen."""
    world = fork.world
    for ship in world.ships():
        if world.side_of(ship) != side:
            actions = {name: one for name, one in fork.book.actions.items() if one.setting}
            possible = offers(world.view(world.side_of(ship)), ship, actions)
            wise = [offer for offer in possible if offer.worth > 0 and not offer.refusal]
            if best := max(wise, key=lambda offer: offer.worth, default=None):
                actions[best.action].carry_out(world, ship, best)


def _stand_in(view: View, written: bytes, entity: int) -> tuple[Component, ...]:
    """An unseen entity as it might have been deployed, and left to drift until now.

    Of the places where the dice might have put it, the one that its friends are heading for.
    """
    guesses = [dict(_rehearsal(written, seed).entities)[entity] for seed in range(REHEARSALS)]
    side = next(part.side for part in guesses[0] if isinstance(part, Identity))
    friends = [view.get(ship, Motion) for ship in view.ships(side)]
    starts: dict[Component, int] = {}
    for seed, parts in enumerate(guesses):
        starts.setdefault(next(part for part in parts if isinstance(part, Motion)), seed)
    places = {seed: _drifted(written, seed, entity, view.tick) for seed in starts.values()}
    seed = min(places, key=lambda seed: fsum([_veer(one, places[seed]) for one in friends]))
    return tuple(places[seed] if isinstance(part, Motion) else part for part in guesses[seed])


def _veer(ship: Motion, goal: Motion) -> float:
    x, y = unit(goal.x - ship.x, goal.y - ship.y)
    return abs((ship.vx - goal.vx) * y - (ship.vy - goal.vy) * x)


def _drifted(written: bytes, seed: int, entity: int, tick: int) -> Motion:
    flight, track = _track(written, seed, entity)
    while len(track) <= tick:
        flight.step()
        track.append(flight.motions[entity])
    return track[tick]


@lru_cache(maxsize=256)
def _track(written: bytes, seed: int, entity: int) -> tuple[Flight, list[Motion]]:
    level = msgspec.json.decode(written, type=Level)
    flight = Flight(Fork(level, _rehearsal(written, seed), 0).world, [entity])
    return flight, [flight.motions[entity]]


@lru_cache(maxsize=4 * REHEARSALS)
def _rehearsal(written: bytes, seed: int) -> Snapshot[Component]:
    """A level is not hashable, so it comes encoded."""
    level = msgspec.json.decode(written, type=Level)
    return Battle(book_named(level.book), level, seed).snapshot()
