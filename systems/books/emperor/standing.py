"""How a ship stands at this moment: its range, power, drive and who is clamped to it."""

from components.emperor import Boarded, Docked, DynamicDrive, Hulk, Jolted, Ratings, Trim
from components.motion import Motion
from components.pursuit import Engagement
from systems.books.emperor.tables import BANDS
from systems.geometry import band_at
from systems.view import View

NO_POWER = "No power"


def range_between(view: View, ship: int, other: int) -> int:
    """The index of the range, which is past `LONG` if they are out of range."""
    return band_at(BANDS, view.distance(ship, other))


def working(view: View, ships: list[int]) -> list[int]:
    """Those that are not hulks."""
    return [ship for ship in ships if not view.has(ship, Hulk)]


def can_manoeuvre(view: View, ship: int) -> bool:
    """Hulks only drift, and ships clamped together hold each other still."""
    return not (view.has(ship, Hulk) or view.has(ship, Docked) or view.has(ship, Boarded))


def boarders_of(view: View, target: int) -> list[int]:
    return [ship for ship, docked in view.each(Docked) if docked.target == target]


def drive(view: View, ship: int, shifted: int | None = None) -> tuple[int, int]:
    """Acceleration and Handling, with the dynamic points as they are or as `shifted`."""
    ratings, dynamic = view.get(ship, Ratings), view.find(ship, DynamicDrive)
    if dynamic is None:
        return ratings.acceleration, ratings.handling
    shifted = dynamic.shifted if shifted is None else shifted
    return ratings.acceleration + dynamic.points - shifted, ratings.handling + shifted


def coming_trim(view: View, ship: int) -> int | None:
    """The dynamic points that will be on Handling in the helm phase, if the viewer knows."""
    trim = view.find(ship, Trim)
    return trim.shifted if trim else None


def jolt_on(view: View, ship: int) -> int:
    jolted = view.find(ship, Jolted)
    return jolted.points if jolted else 0


def engagement(view: View) -> tuple[int, Motion]:
    """The drifting point on which every ship keeps station."""
    anchor = view.each(Engagement)[0][0]
    return anchor, view.get(anchor, Motion)
