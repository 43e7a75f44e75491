"""Keeps what is on the map between ticks: smooth positions, headings, effects and captions.

It is fed frames and events and knows no rule, so a game, a replay and a lesson all use it.
"""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from components.events import Event, Removed, Rolled, Struck
from components.scenario import Level
from components.sheet import Blip, Frame, Tone
from components.ship import Identity
from game.art.effects import Effects
from game.art.hulls import HULL_LOOKS, LIGHTS, hull_length
from game.battle.poses import Pose
from game.camera import Point
from game.narrate import cue_of, filled
from game.theme import LIVERIES, Colour

SIDE_LIVERIES = ("rust", "ivory")
CROWD = 16
"""With more ships than this, only those singled out get names, small news and banners."""
FLOAT_SECONDS = 2.2
BANNER_SECONDS = 2.6
RELIGHT = math.cos(0.4)
"""A large body takes several frames' time to light, so its shadow lags by up to this angle."""
TURN_RATE = 3.2
BEAM = 0.6
"""How near, as a share of their summed lengths, two hulls are drawn."""
UNDER_WAY = 60.0
"""The speed relative to the engagement above which a ship points the way that it moves."""


@dataclass(slots=True)
class Actor:
    """An entity on screen. One that has left the map drifts on, so that its explosion does."""

    blip: Blip
    start: Point
    x: float
    y: float
    heading: float
    aim: float
    throttle: float = 0.0
    presence: float = 1.0
    gone_for: float = 0.0
    light: float = 0.0
    """The angle towards the stars, which circle the origin."""
    size: float = 0.0
    colour: Colour = LIVERIES[""]
    is_craft: bool = False
    state: object = None
    """All that its hull's picture takes from the blip."""
    pose: Pose | None = None
    nudge: complex = 0j
    """How far it is drawn from its true place, so that hulls in contact lie side by side."""


@dataclass(slots=True)
class Floater:
    text: str
    tone: Tone
    actor: Actor
    age: float
    event: Event
    lift: float = 0.0


@dataclass(slots=True)
class Banner:
    title: str
    line: str
    tone: Tone
    side: str
    """Whose tone it is."""
    age: float = 0.0


class Theatre:
    def __init__(
        self,
        level: Level,
        ticks_per_round: int,
        frame: Frame,
        sound: Callable[[str, Point], None] = lambda name, at: None,
    ) -> None:
        self.level, self.ticks_per_round, self.frame = level, ticks_per_round, frame
        self.liveries = dict(zip((side.id for side in level.sides), SIDE_LIVERIES, strict=True))
        self.actors: dict[int, Actor] = {}
        self.craft: list[Actor] = []
        self.fixtures: list[Actor] = []
        """The actors that are not craft: lights, bodies and anchors."""
        self.sizes: set[float] = set()
        """Those of the craft."""
        self.ships: list[tuple[int, str]] = []
        """Those still in play, each with its side."""
        self.bounds: tuple[float, float, float, float] | None = None
        """The left, top, right and bottom of everything, at the last tick."""
        self.departed: dict[int, Actor] = {}
        self.cast: dict[int, Identity] = {}
        self.effects = Effects()
        self.floaters: list[Floater] = []
        self.blasts: deque[tuple[Event, Actor, float]] = deque(maxlen=64)
        """The latest effects, with where and when each landed."""
        self.banners: deque[Banner] = deque(maxlen=3)
        self.seconds = 0.0
        self.shown = 0
        """How many frames it has been given."""
        self.time = frame.tick / ticks_per_round
        """Rounds since the start, between ticks too."""
        self.crowded = sum(len(side.ships) for side in level.sides) > CROWD
        self.singled: tuple[int | None, ...] = ()
        """What the player has selected, targeted or pointed at."""
        self._sound = sound
        self.show(frame, ())
        for actor in self.actors.values():
            actor.heading, actor.presence = actor.aim, self._presence(actor.blip)
        self.update(0.0, 1.0)

    def livery(self, side: str) -> str:
        return self.liveries.get(side, "")

    def colour(self, side: str) -> Colour:
        return LIVERIES[self.livery(side)]

    def size_of(self, identity: Identity) -> float:
        """Length or diameter, in map units."""
        if identity.look in HULL_LOOKS:
            return hull_length(identity.look)
        return 2 * identity.radius or 30.0

    def show(self, frame: Frame, events: Sequence[Event]) -> None:
        """Take the next frame, or the same tick again after an order, with what led to it."""
        stepped, self.frame = frame.tick != self.frame.tick, frame
        before, self.actors, self.shown = self.actors, {}, self.shown + 1
        anchor = next((blip.motion for blip in frame.blips if blip.identity.kind == "anchor"), None)
        for blip in frame.blips:
            motion, actor = blip.motion, before.pop(blip.id, None)
            if actor is None:
                dt = 1 / self.ticks_per_round
                start = (motion.x - motion.vx * dt, motion.y - motion.vy * dt)
                heading = math.atan2(motion.vy, motion.vx)
                actor = Actor(blip, start, *start, heading, heading, presence=0.0)
            elif stepped:
                actor.start = (actor.blip.motion.x, actor.blip.motion.y)
            identity = blip.identity
            if not actor.size or identity is not actor.blip.identity:
                actor.size, actor.colour = self.size_of(identity), self.colour(identity.side)
                actor.is_craft = identity.kind in ("ship", "object") or identity.look in HULL_LOOKS
            actor.blip, self.actors[blip.id], self.cast[blip.id] = blip, actor, identity
            light = math.atan2(-motion.y, -motion.x)
            if actor.is_craft or not actor.light or math.cos(light - actor.light) < RELIGHT:
                actor.light = light
            sheet, lit = blip.sheet, round(actor.light * LIGHTS / math.pi)
            actor.state = (identity, sheet.fitness, sheet.count, blip.hidden, blip.fate, lit)
            vx, vy = (motion.vx - anchor.vx, motion.vy - anchor.vy) if anchor else (0.0, 0.0)
            if not blip.fate and math.hypot(vx, vy) > UNDER_WAY:
                actor.aim = math.atan2(vy, vx)
            elif blip.facing:
                actor.aim = math.atan2(blip.facing[1], blip.facing[0])
            elif blip.throttle > 0.12:
                actor.aim = math.atan2(motion.ay, motion.ax)
        for actor in self.actors.values():
            if (quarry := self.actors.get(actor.blip.sheet.bound_for or 0)) is not None:
                actor.aim = actor.heading = math.atan2(quarry.y - actor.y, quarry.x - actor.x)
        self.craft = [actor for actor in self.actors.values() if actor.is_craft]
        self.fixtures = [actor for actor in self.actors.values() if not actor.is_craft]
        self.sizes = {actor.size for actor in self.craft}
        self.ships = [
            (blip.id, blip.identity.side)
            for blip in frame.blips
            if blip.identity.kind == "ship" and not blip.fate
        ]
        self._nudges = (
            {} if self.crowded else _nudges([self.actors[ship] for ship, _ in self.ships])
        )
        self.bounds = _bounds(frame)
        self.departed |= before
        self.cast |= {loss.id: loss.identity for loss in frame.losses}
        for event in events:
            self._stage(event)

    def update(self, dt: float, alpha: float, rounds: float = 0.0) -> None:
        """Let `dt` seconds, worth `rounds`, pass; `alpha` is how far the last tick is shown."""
        self.seconds += dt
        self.time = max(0.0, self.frame.tick - 1 + alpha) / self.ticks_per_round
        ease = min(1.0, TURN_RATE * dt)
        brisk, spool = min(1.0, 2.5 * ease), min(1.0, 2 * ease)
        for actor in self.actors.values():
            blip, (x, y) = actor.blip, actor.start
            motion, throttle = blip.motion, blip.throttle
            actor.x = x + (motion.x - x) * alpha
            actor.y = y + (motion.y - y) * alpha
            if actor.nudge or blip.id in self._nudges:
                actor.nudge += (self._nudges.get(blip.id, 0j) - actor.nudge) * ease
                actor.x, actor.y = actor.x + actor.nudge.real, actor.y + actor.nudge.imag
            if blip.fate:
                actor.heading += dt * 0.35
            elif actor.aim != actor.heading:
                turn = math.remainder(actor.aim - actor.heading, math.tau)
                actor.heading += turn * (brisk if blip.facing else ease)
            actor.throttle += ((throttle if throttle < 1.5 else 1.5) - actor.throttle) * spool
        for actor in self.fixtures:
            actor.presence += (self._presence(actor.blip) - actor.presence) * ease
        for entity, actor in list(self.departed.items()):
            actor.x += actor.blip.motion.vx * rounds
            actor.y += actor.blip.motion.vy * rounds
            actor.gone_for += dt
            if actor.gone_for > 4 or entity in self.actors:
                del self.departed[entity]
        self.effects.update(dt)
        for floater in self.floaters:
            floater.age += dt
        self.floaters = [floater for floater in self.floaters if floater.age < FLOAT_SECONDS]

    def age_banners(self, dt: float) -> None:
        """Banners keep the wall clock's time, so that they can be read at any speed."""
        if self.banners:
            self.banners[0].age += dt * len(self.banners) ** 0.5
            if self.banners[0].age > BANNER_SECONDS:
                self.banners.popleft()

    def actor(self, entity: int | None) -> Actor | None:
        return self.actors.get(entity or 0) or self.departed.get(entity or 0)

    @staticmethod
    def _presence(blip: Blip) -> float:
        return 0.5 if blip.hidden else 1.0

    def _stage(self, event: Event) -> None:
        if isinstance(event, Rolled):
            return
        cue = cue_of(event)
        source, target = self.actor(event.subject), self.actor(event.target)
        source, target = source or target, target or source
        minded = not self.crowded or any(
            e and e in self.singled for e in (event.subject, event.target)
        )
        if cue.banner and (minded or isinstance(event, Removed)):
            title, line = (filled(text, event, self.cast) for text in (cue.banner, cue.log))
            self.banners.append(
                Banner(title, line, cue.tone, target.blip.identity.side if target else "")
            )
        if source is None or target is None:
            return
        if cue.effect:
            self.blasts.append((event, target, self.seconds))
            self.effects.play(
                cue.effect,
                partial(_place, source),
                partial(_place, target),
                colour=self.colour(source.blip.identity.side),
                count=event.shots if isinstance(event, Struck) else 1,
                hit=event.hit if isinstance(event, Struck) else True,
                size=self.size_of(target.blip.identity),
            )
        if cue.sound or cue.effect:
            self._sound(cue.sound or cue.effect, _place(target))
        if cue.floats and (minded or (isinstance(event, Struck) and event.value)):
            # Several results on one ship rise one after another, and a flood is left to the log.
            youngest = min((f.age for f in self.floaters if f.actor is target), default=1.0)
            if youngest > -1.5:
                text = filled(cue.floats, event, self.cast)
                age = min(0.0, youngest - 0.55)
                self.floaters.append(Floater(text, cue.tone, target, age, event))


def _nudges(ships: Sequence[Actor]) -> dict[int, complex]:
    """Hulls are drawn far larger than the map's scale, so near ones would lie on each other."""
    places = {a.blip.id: complex(a.blip.motion.x, a.blip.motion.y) for a in ships}
    nudges: dict[int, complex] = {}
    for a, b in combinations(ships, 2):
        apart = places[a.blip.id] - places[b.blip.id] or 1e-3j
        if (overlap := BEAM * (a.size + b.size) - abs(apart)) > 0:
            push = apart / abs(apart) * overlap / (a.size + b.size)
            nudges[a.blip.id] = nudges.get(a.blip.id, 0j) + push * b.size
            nudges[b.blip.id] = nudges.get(b.blip.id, 0j) - push * a.size
    return nudges


def _bounds(frame: Frame) -> tuple[float, float, float, float] | None:
    boxes = [
        (blip.motion.x - r, blip.motion.y - r, blip.motion.x + r, blip.motion.y + r)
        for blip in frame.blips
        if blip.identity.kind != "anchor"
        for r in (blip.identity.radius,)
    ]
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _place(actor: Actor) -> Point:
    return actor.x, actor.y
