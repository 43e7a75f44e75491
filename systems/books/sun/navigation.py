"""A navigator's estimates: how long a passage takes, and how near the corona is."""

from math import sqrt

from components.motion import Deadly, Engine, Fixed, FlyTo, Gravity, Motion
from components.sun import Haven, Heading, Matching, Window
from systems.autopilot import BRAKING
from systems.books.sun.tables import CLOSE_RANGE, HOUSE
from systems.geometry import distance, length, relative_speed, turned, unit
from systems.view import BATTLE, View

NEVER = 99.0
HARBOUR = 4.0
"""A ship that climbs away makes for this many times the corona's radius."""


def haven_of(view: View, ship: int) -> int | None:
    """The base at which a ship may dock, if the view knows of one."""
    for haven, _ in view.each(Haven):
        if view.side_of(haven) == view.side_of(ship):
            return haven
    return None


def match_speed(view: View, ship: int) -> int:
    return HOUSE.match_speed + view.get(ship, Heading).tolerance


def is_matched(view: View, ship: int, haven: int) -> bool:
    here, there = view.get(ship, Motion), view.get(haven, Motion)
    near = distance(here, there) <= CLOSE_RANGE
    return near and relative_speed(here, there) <= match_speed(view, ship)


def rounds_left(view: View) -> float:
    """Until the window closes."""
    window = view.find(BATTLE, Window)
    return window.vanishes - view.tick / view.ticks_per_round if window else NEVER


def passage(here: Motion, there: Motion, thrust: float, short: float) -> float:
    """Roughly how many rounds the autopilot needs to come to rest `short` of something."""
    if thrust <= 0:
        return NEVER
    x, y = unit(there.x - here.x, there.y - here.y)
    vx, vy = here.vx - there.vx, here.vy - there.vy
    closing, sideways = vx * x + vy * y, abs(vx * y - vy * x)
    gap, brake = max(distance(here, there) - short, 0.0), thrust * BRAKING / 2
    overshoot = closing * closing / (2 * thrust) - gap - 2 * short
    if closing > 0 and overshoot > 0:
        return length(closing, sideways) / thrust + 2.3 * sqrt(overshoot / thrust)
    peak = sqrt((2 * thrust * gap + closing * closing) * brake / (thrust + brake))
    if closing > peak:
        return length(max(2 * gap / closing, closing / thrust), sideways / thrust)
    return length((peak - closing) / thrust + peak / brake, sideways / thrust)


def slack(view: View, ship: int, haven: int, thrust: float) -> float:
    """The rounds that a ship would have to spare in docking with that much thrust."""
    if is_matched(view, ship, haven):
        count = view.find(ship, Matching)
        return rounds_left(view) - (HOUSE.match_rounds - 1 - (count.rounds if count else 0))
    trip = passage(view.get(ship, Motion), view.get(haven, Motion), thrust, 0.6 * CLOSE_RANGE)
    return rounds_left(view) - trip - (HOUSE.match_rounds - 1)


def corona_of(view: View) -> tuple[Motion, float] | None:
    for body, zone in view.each(Deadly):
        if view.has(body, Fixed):
            return view.get(body, Motion), zone.radius
    return None


def safe_harbour(view: View, ship: int) -> FlyTo | None:
    """A point well clear of the corona, ahead of the ship's swing round it."""
    corona = corona_of(view)
    if corona is None:
        return None
    (centre, radius), here = corona, view.get(ship, Motion)
    x, y = unit(here.x - centre.x, here.y - centre.y)
    reach = max(HARBOUR * radius, distance(here, centre) + radius)
    x, y = turned((x * reach, y * reach), (0.8, 0.6 if x * here.vy > y * here.vx else -0.6))
    return FlyTo(centre.x + x, centre.y + y)


def rounds_to_corona(view: View, ship: int) -> float:
    """At the rate at which the ship is sinking now."""
    corona = corona_of(view)
    if corona is None:
        return NEVER
    (centre, radius), here = corona, view.get(ship, Motion)
    sinking = _sinking(here, centre)
    return (distance(here, centre) - radius) / sinking if sinking > 0 else NEVER


def _sinking(here: Motion, centre: Motion) -> float:
    x, y = unit(centre.x - here.x, centre.y - here.y)
    return x * here.vx + y * here.vy


def is_falling(view: View, ship: int) -> bool:
    """Whether one more round on this course would leave too little room to pull out."""
    corona = corona_of(view)
    if corona is None:
        return False
    (centre, radius), here = corona, view.get(ship, Motion)
    height, sinking = distance(here, centre) or 1.0, _sinking(here, centre)
    thrust = view.get(ship, Engine).rated
    if sinking <= 0 or thrust <= 0:
        return False
    gm = sum([gravity.gm for _, gravity in view.each(Gravity)])
    # The companion star sweeps a little beyond the corona, and deep down gravity beats thrust.
    floor = max(1.25 * radius, sqrt(gm / thrust))
    swing = ((here.x - centre.x) * here.vy - (here.y - centre.y) * here.vx) / floor
    speed = length(here.vx, here.vy)
    energy = (speed * speed - swing * swing / 2) / 2 + gm / floor - gm / height
    return energy > thrust * (height - sinking - floor)
