"""Turns what a player means into one side's orders."""

import math
from collections.abc import Callable, Iterable, Sequence

from components.motion import Burn, Coast, Engine, FlyTo, Helm, MatchWith, Motion
from components.orders import Aim, Bear, Cancel, Delegate, Go, Offer, Order, Orders, Stand, Steer
from components.pursuit import Intent
from components.ship import Identity
from game.camera import Point
from game.keys import ACTIONS
from systems.geometry import length, unit
from systems.match import Match
from systems.orders import act_of, can_target, preferred
from systems.view import View

BERTH = 44.0
"""How far apart ships sent to one place end up."""
LONGEST_BURN = 12


class Bridge:
    """`changed` is told of every gesture, with the reason if it was refused."""

    def __init__(self, match: Match, side: str, changed: Callable[[str], None]) -> None:
        self.match, self.side, self.book = match, side, match.battle.book
        self.live = False
        """Whether the clock is running, so that orders are carried out as they are given."""
        self._changed = changed
        self._offers: dict[int, dict[str, list[Offer]]] = {}

    @property
    def view(self) -> View:
        return self.match.battle.view(self.side)

    def refresh(self) -> None:
        self._offers.clear()

    def ships(self) -> list[int]:
        return self.view.ships(self.side)

    def orders(self, ship: int | None) -> Orders | None:
        return None if ship is None else self.view.find(ship, Orders)

    def offers(self, ship: int) -> dict[str, list[Offer]]:
        """A ship's offers by action, in button order."""
        if ship not in self._offers:
            self._offers[ship] = {}
            for offer in self.match.battle.offers(ship):
                self._offers[ship].setdefault(offer.action, []).append(offer)
        return self._offers[ship]

    def hotkeys(self, ship: int) -> dict[str, str]:
        """Each action's command. It is the same on every ship, as far as there are keys."""
        own, fixed = self.offers(ship), dict(zip(self.book.actions, ACTIONS, strict=False))
        spare = [command for action, command in fixed.items() if action not in own]
        others = [action for action in own if action not in fixed]
        return {a: c for a, c in fixed.items() if a in own} | dict(
            zip(reversed(others), reversed(spare), strict=False)
        )

    def shown(self, ship: int, action: str, variant: str | None = None) -> Offer | None:
        """The offer that pressing a button takes up."""
        orders = self.orders(ship)
        if orders is None:
            return None
        choices = [o for o in self.offers(ship).get(action, ()) if variant in (None, o.variant)]
        waiting = [one.act for one in orders.waiting]
        for offer in choices:
            if act_of(ship, offer) in waiting:
                return offer
        aimed = preferred(choices, orders.target)
        if (
            aimed
            and self.book.free_flight
            and self.book.actions[action].setting
            and (
                aimed.worth <= 0 or any(o.target is None and o.worth > aimed.worth for o in choices)
            )
        ):
            # Having a ship in one's sights is no reason to fly at it.
            return preferred(choices, None)
        return aimed

    def press(self, ships: Sequence[int], action: str) -> None:
        """Order an action, or withdraw it if the first ship is already waiting to do it."""
        first = self.orders(ships[0])
        if first and any(one.act.action == action for one in first.waiting):
            self.give(Cancel(ship, action) for ship in ships)
        else:
            self.give(act_of(s, offer) for s in ships if (offer := self.shown(s, action)))

    def choose(self, ships: Sequence[int], offer: Offer) -> None:
        self.give(act_of(ship, offer) for ship in ships)

    def stand(self, ships: Sequence[int], action: str, variant: str = "") -> None:
        first = self.orders(ships[0])
        standing = dict(first.standing if first else ())
        on = action not in standing or variant not in ("", standing[action])
        self.give(Stand(ship, action, variant, on) for ship in ships)

    def delegate(self, ships: Sequence[int]) -> None:
        first = self.orders(ships[0])
        self.give(Delegate(ship, not (first and first.delegated)) for ship in ships)

    def coast(self, ships: Sequence[int]) -> None:
        self.give(Steer(s, Coast()) if self.book.free_flight else Bear(s, None) for s in ships)

    def burn(self, ships: Sequence[int], heading: Point, rounds: float) -> None:
        """Thrust along a heading; where dice choose the range, make for that side of the mark."""
        course = self.burn_course(heading, rounds)
        self.give(
            Steer(s, course) if self.book.free_flight else Bear(s, unit(*heading)) for s in ships
        )

    def burn_course(self, heading: Point, rounds: float) -> Burn:
        view = self.view
        ticks = max(1, round(min(rounds, LONGEST_BURN) * view.ticks_per_round))
        return Burn(*unit(*heading), view.tick + ticks)

    def obvious(self, ships: Sequence[int], entity: int | None, point: Point) -> None:
        """What a right-click means: target an enemy, match anything else, or fly to a place."""
        view = self.view
        if can_target(view, ships[0], entity) and self._is_foe(entity):
            self.give(Aim(ship, entity) for ship in ships)
        elif self.book.free_flight:
            movers = [ship for ship in ships if ship != entity]
            self.give(Steer(ship, self._course(ship, entity, point)) for ship in movers)
        else:
            marks = [(ship, view.get(ship, Intent).mark) for ship in ships]
            self.give(
                Bear(ship, unit(point[0] - there.x, point[1] - there.y))
                for ship, mark in marks
                if mark and (there := view.find(mark, Motion))
            )

    def next_target(self, ships: Sequence[int]) -> None:
        view, orders = self.view, self.orders(ships[0])
        foes = [e for e, _ in view.each(Motion) if can_target(view, ships[0], e)]
        if orders and foes:
            later = [foe for foe in foes if foe > (orders.target or 0)]
            self.give(Aim(ship, (later or foes)[0]) for ship in ships)

    def undo(self) -> None:
        self._changed("" if self.match.undo(self.side) else "Nothing to undo")

    def give(self, orders: Iterable[Order]) -> None:
        """One gesture's orders. It counts as refused only if every one of them is."""
        self.match.checkpoint(self.side)
        refusals = [self.match.submit(self.side, order) for order in list(orders)]
        if self.live:
            self.match.submit(self.side, Go())
        self._changed(refusals[0] if refusals and all(refusals) else "")

    def object_of(self, ship: int) -> int | None:
        """What a ship is flying to or by."""
        helm, intent = self.view.find(ship, Helm), self.view.find(ship, Intent)
        if helm and isinstance(helm.course, MatchWith):
            return helm.course.target
        return intent.mark if intent else None

    def course_note(self, ship: int) -> str:
        view = self.view
        helm, engine, intent = (
            view.find(ship, Helm),
            view.find(ship, Engine),
            view.find(ship, Intent),
        )
        other = view.find(self.object_of(ship) or 0, Identity)
        if intent:
            return f"{intent.stance.title()}: {other.name}" if other else "No mark"
        if not (helm and engine and engine.thrust):
            return "Adrift"
        if isinstance(helm.course, Burn) and helm.course.until > view.tick:
            return (
                f"Burning for {(helm.course.until - view.tick) / view.ticks_per_round:.1f} rounds"
            )
        if isinstance(helm.course, FlyTo):
            return "Flying to a point"
        return f"Matching {other.name}" if other else "Coasting"

    def _is_foe(self, entity: int | None) -> bool:
        """A rock can be shot at, but flying to it is the likelier wish where ships are steered."""
        return not self.book.free_flight or self.view.get(entity or 0, Identity).kind != "body"

    def _course(self, ship: int, entity: int | None, point: Point) -> FlyTo | MatchWith:
        view = self.view
        turn = 2.4 * view.ships(self.side).index(ship)
        x, y = round(BERTH * math.cos(turn), 3), round(BERTH * math.sin(turn), 3)
        if entity is None:
            return FlyTo(point[0] + x * bool(turn), point[1] + y * bool(turn))
        spread = 1 + view.get(entity, Identity).radius / length(x, y)
        return MatchWith(entity, x * spread, y * spread)
