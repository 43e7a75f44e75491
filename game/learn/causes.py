"""Finds the event behind something on the map, and the events that belong with it."""

import math
from collections.abc import Sequence

from components.events import Event
from game.battle.captions import floater_centre
from game.battle.screen import Screen
from game.camera import Point

BLAST = 40
"""How near to an effect a click must be, in layout units."""
BLAST_SECONDS = 2.0


def event_at(screen: Screen, pixel: Point) -> Event | None:
    """Whatever raised the floating words or the explosion under the pointer."""
    theatre, camera, scale = screen.theatre, screen.camera, screen.director.scale
    for floater in theatre.floaters:
        x, y = floater_centre(floater, camera, scale)
        across, down = abs(pixel[0] - x) / scale, abs(pixel[1] - y) / scale
        if floater.age >= 0 and across < 10 + 4 * len(floater.text) and down < 10:
            return floater.event
    entity = screen.entity_at(pixel)
    # A ship under fire must still be selectable.
    if entity in screen.fleet() and entity != screen.ship:
        return None
    for event, actor, seconds in reversed(theatre.blasts):
        away = math.dist(pixel, camera.to_screen(actor.x, actor.y))
        if theatre.seconds - seconds < BLAST_SECONDS and away < BLAST * scale:
            return event
    return None


def chain_of(event: Event, events: Sequence[Event]) -> list[Event]:
    """The unbroken run of events, at one instant, that concern the same ships."""
    at = next((i for i in reversed(range(len(events))) if events[i] is event), None)
    if at is None:
        return [event]
    ships = {event.subject, event.target} - {None} or {None}

    def belongs(index: int) -> bool:
        other = events[index] if 0 <= index < len(events) else None
        return bool(other and other.tick == event.tick and ships & {other.subject, other.target})

    first = last = at
    while belongs(first - 1):
        first -= 1
    while belongs(last + 1):
        last += 1
    return list(events[first : last + 1])
