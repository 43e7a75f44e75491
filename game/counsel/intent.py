"""Draws what the enemy can be seen to be about to do. It reads only the viewer's frame."""

import math
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from components.motion import Motion
from game.battle.sizes import drawn_length
from game.battle.strokes import Labels, arrowhead, dashes
from game.battle.theatre import Actor, Theatre
from game.camera import Camera, Point
from game.theme import BAD, SPACE, WARN, Colour, mix

WARNING_ROUNDS = 3.0

Menaces = tuple[list[Actor], tuple[float, str, Actor] | None, list[Actor]]
"""What is bound for a ship, the soonest grappler, and who has a lock."""

_known: WeakKeyDictionary[Theatre, tuple[int, dict[int, Menaces]]] = WeakKeyDictionary()


def draw_intent(labels: Labels, theatre: Theatre, camera: Camera, ships: Sequence[int]) -> None:
    """Salvos and grapplers bound for those ships, and who has a lock on the first of them."""
    actors = theatre.actors
    for ship in [actors[one] for one in ships if one in actors]:
        at = camera.to_screen(ship.x, ship.y)
        rim = drawn_length(theatre, ship, camera.zoom, labels.scale) / 2 + 9 * labels.scale
        inbound, grappler, locks = _menaces(theatre, ship)
        for foe in inbound:
            _point(labels, theatre, camera.to_screen(foe.x, foe.y), at, rim, BAD)
        notes = [(f"{sum(foe.blip.sheet.count for foe in inbound)} incoming", BAD)] * bool(inbound)
        if grappler:
            rounds, label, foe = grappler
            _point(labels, theatre, camera.to_screen(foe.x, foe.y), at, rim, WARN)
            notes.append((f"{label} range" + f" in {rounds:.1f} rounds" * bool(rounds), WARN))
        if ship.blip.id == ships[0]:
            for foe in locks[:8]:
                _chevron(labels, camera.to_screen(foe.x, foe.y), at, rim, mix(SPACE, BAD, 0.8), 7)
            notes += [(f"Locked by {len(locks)}", mix(SPACE, BAD, 0.9))] * bool(locks)
        # Beside other ships only a grappler is worth words: the chevrons tell the rest.
        for words, colour in notes if ship.blip.id == ships[0] else notes[-1:] * bool(grappler):
            aside = rim + (17 + 2.8 * len(words)) * labels.scale
            rows = [at[1] + row * labels.scale for row in (0, -15, 15)]
            places = [(at[0] + way * aside, y) for way in (-1, 1) for y in rows]
            labels.write(words, colour, *places, size=10)


def _menaces(theatre: Theatre, ship: Actor) -> Menaces:
    """They change only when the theatre is shown another frame."""
    if _known.get(theatre, (None,))[0] != theatre.shown:
        _known[theatre] = theatre.shown, {}
    known, entity, sides = _known[theatre][1], ship.blip.id, ("", ship.blip.identity.side)
    if entity not in known:
        foes = [one for one in theatre.actors.values() if one.blip.identity.side not in sides]
        inbound = [foe for foe in foes if foe.blip.sheet.bound_for == entity]
        known[entity] = inbound, _grappler(ship, foes), [f for f in foes if _has_lock(f, ship)]
    return known[entity]


def rounds_until(here: Motion, there: Motion, radius: float) -> float:
    """Until two things are within a radius, at the rate at which they are closing now."""
    x, y = there.x - here.x, there.y - here.y
    gap = math.hypot(x, y)
    if gap <= radius:
        return 0.0
    closing = ((here.vx - there.vx) * x + (here.vy - there.vy) * y) / gap
    return max(0.1, (gap - radius) / closing) if closing > 0 else math.inf


def _grappler(ship: Actor, foes: Sequence[Actor]) -> tuple[float, str, Actor] | None:
    if any(
        link.target == ship.blip.id and link.look == "cable"
        for f in foes
        for link in f.blip.sheet.links
    ):
        return None
    found = [
        (rounds_until(ship.blip.motion, foe.blip.motion, threat.radius), threat.label, foe)
        for foe in foes
        for threat in foe.blip.sheet.threats
        if threat.seizes
    ]
    soonest = min(found, key=lambda one: one[0], default=None)
    return soonest if soonest and soonest[0] <= WARNING_ROUNDS else None


def _has_lock(foe: Actor, ship: Actor) -> bool:
    gap = math.hypot(foe.blip.motion.x - ship.blip.motion.x, foe.blip.motion.y - ship.blip.motion.y)
    return any(gap <= threat.radius and not threat.seizes for threat in foe.blip.sheet.threats)


def _point(
    labels: Labels, theatre: Theatre, source: Point, at: Point, rim: float, colour: Colour
) -> None:
    if math.dist(source, at) > 1.5 * rim:
        tip = _chevron(labels, source, at, rim, colour, 10)
        line = mix(SPACE, colour, 0.55)
        dashes(labels.surface, line, source, tip, 3 * labels.scale, 2 * theatre.seconds)


def _chevron(
    labels: Labels, source: Point, at: Point, rim: float, colour: Colour, size: float
) -> Point:
    heading = math.atan2(at[1] - source[1], at[0] - source[0])
    tip = at[0] - rim * math.cos(heading), at[1] - rim * math.sin(heading)
    if labels.surface.get_rect().collidepoint(tip):
        arrowhead(labels.surface, colour, tip, heading, size * labels.scale)
    return tip
