"""Close, Hold and Open. Close also makes for a friend, a wreck, a landing place or a castaway."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from components.dogfight import Aims, Doctrine
from components.orders import Offer
from components.pursuit import Intent, Stance
from components.ship import Ship
from systems.books import pursuit
from systems.books.dogfight import worth
from systems.books.dogfight.attack import reach
from systems.books.dogfight.berths import ERRAND, berths, of_berth
from systems.books.dogfight.craft import band, gap, name_of, vehicle
from systems.books.dogfight.dexterity import range_contest
from systems.books.dogfight.tables import DOGFIGHT, GUNNERY
from systems.books.dogfight.upgrades import has_tractor
from systems.view import View
from systems.world import World


def of_stance(view: View, ship: int, mark: int, stance: Stance) -> float:
    """Fight the best target at the range that suits; with nothing to fight with, keep clear."""
    near = 1 / (100 + gap(view, ship, mark))
    if "escaped" in view.get(ship, Aims).ends:
        return ERRAND + near if stance == "open" else 0.0
    now = band(view, ship, mark)
    if not (worth.is_armed(view, ship) or has_tractor(view, ship)):
        flees = now <= GUNNERY and vehicle(view, ship).section != "land"
        return near if stance == ("open" if flees else "hold") else 0.0
    outranges = reach(view, ship) > reach(view, mark) and worth.is_armed(view, mark)
    best = GUNNERY if outranges else DOGFIGHT
    if has_tractor(view, ship) or of_berth(view, ship, mark) > 0.2 * worth.GOAL:
        best = 0
    wanted = "close" if now > best else "open" if outranges and now < best else "hold"
    if stance != wanted:
        return 0.0
    return near + worth.of_mark(view, ship, mark) / (1 + max(0, now - reach(view, ship)))


_STANCES = pursuit.stance_actions("dogfight.range", range_contest, of_stance)


def _close_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    yield from _STANCES["close"].offers(view, ship, targets)
    for place in berths(view, ship):
        if not (view.has(place, Ship) and view.side_of(place) != view.side_of(ship)):
            yield Offer(
                action="close",
                rule="dogfight.range",
                label="Close",
                variant=f"On {name_of(view, place)}",
                target=place,
                slot="helm",
                note="One band nearer each round, down to Docking range.",
                active=view.get(ship, Intent) == Intent(place, "close"),
                worth=of_berth(view, ship, place),
            )


def _close(world: World, ship: int, offer: Offer) -> None:
    world.change(ship, Doctrine, errand=offer.target if offer.variant else None)
    _STANCES["close"].carry_out(world, ship, offer)


STANCES = _STANCES | {"close": replace(_STANCES["close"], offers=_close_offers, carry_out=_close)}
