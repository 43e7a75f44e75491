"""What a sound officer thinks each order gains, from what its own side can see."""

from functools import cache
from math import fsum

from components.emperor import (
    Armament,
    Battery,
    Crew,
    Docked,
    Hazard,
    Hulk,
    Ratings,
    Stakes,
    Structure,
    Undetected,
)
from components.pursuit import Intent, Stance
from components.ship import People
from systems import odds
from systems.books.emperor import pools
from systems.books.emperor.standing import (
    boarders_of,
    can_manoeuvre,
    drive,
    range_between,
    working,
)
from systems.books.emperor.tables import BATTLE, BOARDING, LONG, MEDIUM, SHORT
from systems.view import View

ROUTINE = 1.0
"""The worth of an order that costs nothing and competes with nothing."""
GOAL = 6.0
"""What a ship named by a goal, or one with boarders away, is worth, as damage a turn."""
URGENT = 100.0
IMPATIENCE = 1.06
"""How much better an exchange must be for each range farther out, since it is also slower."""
SCRAPS = 0.02
"""The worth of a point of damage to a hulk, against one to a working ship."""


def fire(view: View, ship: int, battery: Battery, target: int, band: int) -> float:
    """The damage, less what aiming would add to the next volley, by the target's value."""
    if spares(view, target) or is_stalking(view, ship):
        return -ROUTINE
    pool, durability = view.get(ship, Crew).pool, view.get(target, Ratings).durability

    def volley(band: int, aim: int) -> float:
        return battery.guns * _mean_shot(pool, battery.weapon, band, durability, aim)

    closing = view.get(ship, Intent) == Intent(target, "close")
    later = max(BOARDING, band - closing)
    aimed = volley(later, min(battery.aim + 1, BATTLE.most_aim)) - volley(later, 0)
    return (volley(band, battery.aim) - aimed) * _value(view, target, ship)


def spares(view: View, target: int) -> bool:
    """A prize is worth nothing destroyed, so it is left alone once it is a hulk."""
    return view.get(target, Stakes).prize and view.has(target, Hulk)


def is_stalking(view: View, ship: int) -> bool:
    """An undetected ship that is still closing does better to aim than to show itself."""
    if not view.has(ship, Undetected):
        return False
    intent = view.get(ship, Intent)
    if intent.stance != "close" or intent.mark is None or intent.mark not in view.ships():
        return False
    return range_between(view, ship, intent.mark) > SHORT


def helm(view: View, ship: int, mark: int, stance: Stance) -> float:
    """The mark's importance, for the one stance that leads to the best range."""
    if view.get(ship, Stakes).runner:
        return URGENT / (1 + view.distance(ship, mark)) if stance == "open" else 0.0
    now, best = range_between(view, ship, mark), _best_range(view, ship, mark)
    wanted = "close" if best < now else "open" if best > now else "hold"
    if stance != wanted:
        return 0.0
    worth = (SCRAPS + _broadside(view, ship, mark, min(now, LONG))) * _value(view, mark, ship)
    stakes = view.get(mark, Stakes)
    if stakes.runner and can_manoeuvre(view, mark) and not _is_chased(view, ship, mark):
        return worth + URGENT
    return worth + URGENT * (_covets(view, ship, mark) and _is_ripe(view, ship, mark))


def frees_runner(view: View, ship: int, mark: int, stance: str) -> bool:
    """Whether a new helm order would end the only pursuit of a ship that means to escape."""
    chased = view.get(ship, Intent).mark
    if chased is None or chased not in working(view, view.enemies(ship)):
        return False
    keeps_after = mark == chased and stance != "open"
    return view.get(chased, Stakes).runner and not (keeps_after or _is_chased(view, ship, chased))


def board(view: View, ship: int, target: int, chance: float) -> float:
    """Board a prize unless outmatched, and anything else only with the better dice."""
    edge = _edge(view, ship, target)
    if view.get(target, Stakes).prize:
        return URGENT * (edge >= 0 or view.has(target, Hulk))
    return edge * (chance - 0.5) if edge > 0 else 0.0


def cast_off(view: View, ship: int, target: int) -> float:
    return ROUTINE * (_edge(view, ship, target) < 0 and not view.has(target, Hulk))


def trim(view: View, ship: int, shifted: int) -> float:
    """Acceleration wins the helm; Handling is for docking, and for hazards with nobody to race."""
    mark = view.get(ship, Intent).mark
    racing = mark is not None and view.has(mark, Ratings) and can_manoeuvre(view, mark)
    docking = (
        mark is not None
        and view.has(mark, Ratings)
        and _covets(view, ship, mark)
        and range_between(view, ship, mark) <= SHORT
    )
    threading = any(view.distance(ship, body) < zone.reach for body, zone in view.each(Hazard))
    if docking or (threading and not racing):
        return ROUTINE + shifted
    return ROUTINE + drive(view, ship, shifted)[0]


@cache
def _mean_shot(pool: int, weapon: str, band: int, durability: int, aim: int) -> float:
    terms = (*pools.dice("crew", pool), *pools.gunnery(weapon, band, durability, aim))
    return odds.mean(pools.damage(pools.POOL, terms))


def _broadside(view: View, ship: int, target: int, band: int) -> float:
    """The damage that a ship would do in a turn at a range."""
    if view.has(ship, Hulk):
        return 0.0
    pool, durability = view.get(ship, Crew).pool, view.get(target, Ratings).durability
    return fsum(
        battery.guns * _mean_shot(pool, battery.weapon, band, durability, 0)
        for battery in view.get(ship, Armament).batteries
        if battery.volleys != 0
    )


def _value(view: View, target: int, ship: int) -> float:
    """The worth of one point of damage: the threat and the score that it goes towards ending."""
    structure, stakes = view.get(target, Structure), view.get(target, Stakes)
    if view.has(target, Hulk):
        return SCRAPS * (1 + stakes.hunted) / structure.maximum
    threat = _broadside(view, target, ship, MEDIUM) + GOAL * view.has(target, Docked)
    return (SCRAPS + threat + GOAL * stakes.hunted + ROUTINE * stakes.prize) / structure.left


def _best_range(view: View, ship: int, mark: int) -> int:
    if _covets(view, ship, mark):
        return BOARDING
    if view.has(ship, Undetected):
        return SHORT

    def exchange(band: int) -> float:
        ratio = _broadside(view, ship, mark, band) / (SCRAPS + _broadside(view, mark, ship, band))
        for _ in range(band):
            ratio /= IMPATIENCE
        return ratio

    # A runner held at Long is one lost roll from gone.
    ranges = (SHORT, MEDIUM) if view.get(mark, Stakes).runner else (SHORT, MEDIUM, LONG)
    return max(ranges, key=exchange)


def _covets(view: View, ship: int, target: int) -> bool:
    return view.get(target, Stakes).prize and view.get(ship, People).count >= BATTLE.least_boarders


def _is_ripe(view: View, ship: int, prize: int) -> bool:
    """Whether boarding could succeed now, or there is nothing else left to fight."""
    return _edge(view, ship, prize) > 0 or working(view, view.enemies(ship)) in ([], [prize])


def _is_chased(view: View, ship: int, runner: int) -> bool:
    """Whether a friend at least as fast already has the runner marked."""
    return any(
        friend != ship
        and intent.mark == runner
        and intent.stance != "open"
        and friend in view.ships()
        and can_manoeuvre(view, friend)
        and drive(view, friend)[0] >= drive(view, ship)[0]
        for friend, intent in view.each(Intent)
    )


def _edge(view: View, ship: int, target: int) -> int:
    """The dice by which the boarders would outroll the defenders, with this ship among them."""
    others = [other for other in boarders_of(view, target) if other != ship]
    contest = pools.melee(view, [ship, *others], target)
    return pools.size(contest.ours.modifiers) - pools.size(contest.theirs.modifiers)
