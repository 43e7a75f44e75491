"""Turns a recipe into motes and strokes, laid out along +x and ready to be aimed."""

import cmath
import math
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from game.art.effect_recipes import BOOK, SIDE, Effect, Pair, Part, Spray, Volley
from game.art.effect_sprites import SHAPE_NUMBERS, ink_number
from game.art.effect_strokes import Fragments, Hole, Ray, Stroke
from game.art.particles import MOTE, SIDE_INK, Motes

MISS_OVERSHOOT = 0.45
MISS_CLEARANCE = (0.6, 1.1)
GROWTH_PER_DOUBLING = 0.07


@dataclass(frozen=True, slots=True)
class Plan:
    motes: Motes
    strokes: tuple[Stroke, ...]
    shakes: tuple[tuple[float, float], ...]  # When, and how many pixels.
    seconds: float


def _spray(spray: Spray, rng: np.random.Generator) -> Motes:
    n = spray.n
    in_order = np.arange(n) / max(1, n - 1)

    def pick(pair: Pair) -> np.ndarray:
        return pair[0] + (pair[1] - pair[0]) * (in_order if spray.even else rng.random(n))

    vary = 0 if spray.even or n == 1 else spray.vary
    fan = spray.cone / 2 * (1 - 1 / n if spray.even else 1)
    angle = math.tau * (spray.aim + pick((-fan, fan)))
    way, bulk = np.exp(1j * angle), pick((1 - vary, 1 + vary))
    motes = np.zeros(n, MOTE)
    motes["offset"] = spray.ahead + way * pick(spray.ring)
    motes["reach"] = way * pick(spray.reach) + complex(*spray.drift)
    motes["bow"] = way * 1j * spray.curl
    motes["share"] = pick(spray.along)
    motes["born"] = pick(spray.delay)
    motes["life"] = spray.life * pick((1 - vary, 1 + vary))
    motes["ease"] = spray.ease
    motes["size"] = spray.size[0] * bulk
    motes["growth"] = (spray.size[1] - spray.size[0]) * bulk
    motes["heat"] = spray.heat
    motes["rise"] = 0.9 / max(spray.rise, 1e-6)
    motes["fall"] = 1 / max(1 - spray.hold, 1e-6)
    inwards = math.pi * (spray.reach[1] < 0)
    motes["angle"] = math.tau * spray.aim if spray.aligned else angle + inwards
    motes["shape"] = SHAPE_NUMBERS[spray.shape]
    motes["ink"] = SIDE_INK if spray.ink == SIDE else ink_number(BOOK.inks[spray.ink])
    return motes


def _joined(blocks: list[Motes]) -> Motes:
    # Joining as bytes skips numpy's slow field-by-field comparison of record types.
    return np.frombuffer(bytearray().join(block.tobytes() for block in blocks), MOTE)


@dataclass(slots=True)
class _Composer:
    rng: np.random.Generator
    count: int
    hit: bool
    blocks: list[Motes] = field(default_factory=list)
    strokes: list[Stroke] = field(default_factory=list)
    shakes: list[tuple[float, float]] = field(default_factory=list)
    _sprayed: dict[tuple[int, int], Motes] = field(default_factory=dict)

    def _seed(self) -> int:
        return int(self.rng.integers(1000))

    def _near(self, radius: float) -> complex:
        return cmath.rect(radius * math.sqrt(self.rng.random()), self.rng.random() * math.tau)

    def _motes(self, sprays: tuple[Spray, ...]) -> Motes:
        """A long volley reuses three throws of each spray, which no eye can tell."""
        key = id(sprays), self._seed() % 3
        if key not in self._sprayed:
            self._sprayed[key] = _joined([_spray(spray, self.rng) for spray in sprays])
        motes = _joined([self._sprayed[key]])
        self.blocks.append(motes)
        return motes

    def effect(self, effect: Effect, when: float, at: complex, scale: float, along: float) -> None:
        motes = self._motes(effect.sprays)
        for length in ("offset", "reach", "bow", "size", "growth"):
            motes[length] *= scale
        motes["offset"] += at
        motes["born"] += when
        motes["share"] *= along
        for debris in effect.debris:
            born = when + debris.delay
            self.strokes.append(Fragments(born, debris.life, debris, at, scale, self._seed()))
        self.strokes += [Hole(when + v.delay, v.life, v, at, scale) for v in effect.voids]
        for part in effect.parts:
            self._part(part, when, at, scale, along)
        if effect.volley:
            self._volley(effect.volley, scale)
        if effect.shake:
            self.shakes.append((when, effect.shake * scale))

    def _part(self, part: Part, when: float, at: complex, scale: float, along: float) -> None:
        effect = BOOK.pieces.get(part.use) or BOOK.effects[part.use]
        for i in range(part.n):
            start = when + part.delay + part.over * i / part.n
            place = at + self._near(part.scatter * scale)
            self.effect(effect, start, place, scale * part.scale, along * part.along)

    def _volley(self, volley: Volley, mass: float) -> None:
        rounds = min(volley.rounds[0] * self.count, volley.rounds[1])
        missed = not self.hit and volley.path[0] != volley.path[1]
        gap = volley.over * mass / math.sqrt(rounds * volley.rounds[1])
        side = self.rng.choice((-1, 1))
        for i in range(rounds):
            when = volley.delay + gap * (i + 0.4 * self.rng.random() * (i > 0))
            aim = volley.ahead[1] + self._near(volley.scatter * mass)
            if missed:
                aim += 1j * side * self.rng.uniform(*MISS_CLEARANCE)
            overshoot = MISS_OVERSHOOT * missed
            self._round(volley, when, aim, overshoot, (-1) ** i)
            for beam in volley.beams:
                ray = Ray(when + beam.delay, beam.life, beam, aim, overshoot, self._seed())
                self.strokes.append(ray)
            if volley.muzzle:
                self._part(volley.muzzle, when, volley.ahead[0], 1, volley.path[0])
            if volley.strike and not missed and (self.hit or i % 3 == 0):
                self._part(volley.strike, when + volley.flight, aim, mass, volley.path[1])

    def _round(
        self, volley: Volley, when: float, aim: complex, overshoot: float, side: int
    ) -> None:
        stretch = 1 + overshoot
        start, travel = volley.path[0], (volley.path[1] - volley.path[0]) * stretch
        reach, flight = (aim - volley.ahead[0]) * stretch, volley.flight * stretch
        bow = 1j * side * volley.bow * self.rng.uniform(0.3, 1)
        if volley.head:
            head = self._motes(volley.head)
            head["born"] += when
            head["life"], head["ease"] = flight, 1
            head["fall"] = 1 + 1 / overshoot if overshoot else 1e6
            head["share"], head["travel"] = start, travel
            head["offset"] += volley.ahead[0]
            head["reach"], head["bow"] = reach, bow
            head["angle"] = cmath.phase(reach)
        if volley.tail:
            tail = self._motes(volley.tail)
            gone = np.concatenate([np.arange(1, spray.n + 1) / spray.n for spray in volley.tail])
            tail["born"] += when + flight * gone
            tail["share"] = start + travel * gone
            tail["offset"] += volley.ahead[0] + (reach + bow * (1 - gone)) * gone


@lru_cache(maxsize=192)
def plan(name: str, count: int, hit: bool, variant: int) -> Plan:
    composer = _Composer(np.random.default_rng([variant, *name.encode()]), count, hit)
    mass = 1 + GROWTH_PER_DOUBLING * math.log2(count)
    composer.effect(BOOK.effects[name], 0, 0, mass, 1)
    motes = _joined(composer.blocks)
    ends = [stroke.born + stroke.life for stroke in composer.strokes]
    seconds = max([float((motes["born"] + motes["life"]).max(initial=0)), *ends])
    return Plan(motes, tuple(composer.strokes), tuple(composer.shakes), seconds)


def trail_stock() -> tuple[Motes, dict[str, range]]:
    """Ready-made motes for every trail, and the rows that belong to each."""
    rng = np.random.default_rng(0)
    blocks: list[Motes] = []
    rows, first = {}, 0
    for name, trail in BOOK.trails.items():
        blocks += [_spray(spray, rng) for spray in trail.sprays]
        rows[name] = range(first, first + sum(spray.n for spray in trail.sprays))
        first = rows[name].stop
    return _joined(blocks), rows
