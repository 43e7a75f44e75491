"""Throws a strike's dice, shot by shot, and reports them as one blow."""

from typing import NamedTuple

from components.events import GaugeChanged, Rolled, StatusChanged, Struck
from components.gate import Hull, Ionised
from components.rolls import Amount, Outcome, Roll, Strike
from systems.books.gate import shields
from systems.books.gate.cloak import note_attack, reveal
from systems.books.gate.condition import shield_strength
from systems.books.gate.destruction import harm
from systems.world import World


class Tally(NamedTuple):
    fired: int
    hits: int


def fire(world: World, ship: int, target: int, rule: str, strike: Strike) -> Tally:
    """Fire until the shots run out or the target falls to 0 hit points.

    The shield gives way only afterwards, so every shot has the odds that the strike showed.
    Only the first shot and the first hit are thrown in the open.
    """
    assert strike.check and strike.critical
    reveal(world, ship)
    points, roll = world.get(target, Hull).points, world.dice.roll
    shown: list[tuple[Roll, Outcome]] = []
    wounds: list[int] = []
    blows: list[int] = []
    fired = dealt = criticals = 0
    while fired < strike.shots and not 0 < points <= dealt:
        attack = roll(strike.check)
        if not fired or (attack.success and not blows):
            shown.append((strike.check, attack))
        fired += 1
        if attack.success:
            amount = strike.critical if attack.critical else strike.damage
            damage = roll(amount)
            if not blows:
                shown.append((amount, damage))
            blows.append(damage.natural + _bonus_before_shield(amount))
            wounds.append(damage.total)
            dealt += damage.total
            criticals += attack.critical
    for thrown, outcome in shown:
        world.emit(Rolled(thrown.rule, "", ship, target, roll=thrown, outcome=outcome))
    cue = "hit" if dealt else "soaked" if blows else "miss"
    world.emit(
        Struck(rule, cue, ship, target, dealt, str(len(blows)), hit=bool(blows), shots=fired)
    )
    if criticals:
        world.emit(StatusChanged("gate.critical", "hit", target, value=criticals))
    if shield_strength(world, target):
        shields.wear(world, target, blows)
    # Only the last hit can overflow a hull that was sound, and only the worst a hulk.
    for wound in (sum(wounds[:-1]), *wounds[-1:]) if points else (max(wounds, default=0),):
        harm(world, target, wound, ship)
    note_attack(world, target, hit=bool(blows))
    return Tally(fired, len(blows))


def ionise(world: World, ship: int, hits: int) -> None:
    ionised = world.find(ship, Ionised)
    world.put(ship, Ionised(hits + (ionised.hits if ionised else 0)))
    world.emit(GaugeChanged("gate.ion-charge", "slowed", ship, value=hits))


def _bonus_before_shield(amount: Amount) -> int:
    return sum([term.value for term in amount.modifiers if term.kind == "bonus" and term.value > 0])
