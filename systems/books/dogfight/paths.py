"""The flight path of each manoeuvre."""

from components.dogfight import Pilot, Station
from components.motion import Facing, Helm, Point, Track
from systems.books.dogfight.craft import anchor, place
from systems.books.dogfight.tables import TABLES
from systems.books.pursuit import HELM_MOMENT, Curve
from systems.geometry import turned, unit
from systems.world import World

FLOURISH_TICKS = 8


def curve(name: str) -> Curve:
    """A path from the table, which starts and ends with no offset."""
    points = ((0.0, 0.0), *TABLES.paths[name], (0.0, 0.0))

    def offset(progress: float) -> Point:
        along = progress * (len(points) - 1)
        index = min(int(along), len(points) - 2)
        (x, y), (next_x, next_y), share = points[index], points[index + 1], along - index
        return x + (next_x - x) * share, y + (next_y - y) * share

    return offset


def flourish(world: World, ship: int, name: str, towards: int | None = None) -> None:
    """Fly a path now and come back to station, so that nobody's band changes.

    The helm phase repeats its shape on the way to wherever the manoeuvre has put the craft.
    """
    world.change(ship, Pilot, path=name)
    station, facing = world.get(ship, Station), world.get(ship, Facing)
    heading = facing.x, facing.y
    if towards is not None:
        x, y = place(world, towards)
        heading = unit(x - station.x, y - station.y)
        world.put(ship, Facing(*heading))
    steps = max(1, min(FLOURISH_TICKS, HELM_MOMENT - world.moment - 1))
    path = curve(name)
    offsets = (turned(path((step + 1) / steps), heading) for step in range(steps))
    points = tuple((station.x + x, station.y + y) for x, y in offsets)
    world.put(ship, Helm(Track(anchor(world), world.tick, points)))
