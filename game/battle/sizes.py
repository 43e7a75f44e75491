"""How large things are drawn. Hulls shrink more slowly than the map, so they are never specks."""

from game.art.effects import SHRINKING
from game.battle.theatre import Actor, Theatre

MARKER_ZOOM = 0.2
"""Below this many pixels a unit, at an interface scale of 1, ships are drawn as markers."""


def is_far(zoom: float, scale: float) -> bool:
    return zoom < MARKER_ZOOM * scale


def drawn_length(theatre: Theatre, actor: Actor, zoom: float, scale: float) -> float:
    """In pixels."""
    if actor.is_craft:
        return craft_length(actor.size, zoom, scale, theatre.crowded)
    return max(10 * scale, 2 * actor.blip.identity.radius * zoom)


def craft_length(size: float, zoom: float, scale: float, crowded: bool) -> float:
    if is_far(zoom, scale):
        return min(24.0, 9 + size / 7) * scale
    scale = enlargement(scale, crowded)
    return max(17 * scale, size * max(zoom, scale * (zoom / scale) ** SHRINKING))


def enlargement(scale: float, crowded: bool) -> float:
    """In a crowd, hulls and effects are drawn nearer their true size, to keep them apart."""
    return scale * (0.6 if crowded else 1.0)
