"""A boarding fight with personal weapons, shared by the d20 books.

A few a side fight at once, each against the one opposite, and both sides' shots land together.
A side yields at half losses. Defenders wait braced and aimed. Attackers move in the first
exchange, forfeiting extra shots, and spend the second bracing or aiming if their weapons ask it.
"""

from typing import NamedTuple

from msgspec.structs import replace

from components.assault import Assault, Party, Sidearm
from components.events import Rolled
from components.rolls import Amount, Check, Modifier, Strike
from systems.world import World


class Terms(NamedTuple):
    """A book's rule ids and numbers. Only weapons that are braced or scoped cite the last two."""

    shot_rule: str
    wound_rule: str
    trooper_rule: str
    hit_points: int
    to_hit: int
    defence: int
    abreast: int
    exchanges: int
    """How many are fought in one of the book's rounds."""
    unbraced_rule: str = ""
    scope_rule: str = ""


def shot(terms: Terms, sidearm: Sidearm, *, moving: bool = False, aimed: bool = False) -> Strike:
    """One trooper's fire in one exchange."""
    modifiers = [Modifier(terms.trooper_rule, terms.to_hit - sidearm.unschooled)]
    if moving and sidearm.needs_bracing:
        modifiers.append(Modifier(terms.unbraced_rule, kind="disadvantage"))
    if aimed:
        modifiers.append(Modifier(terms.scope_rule, kind="advantage"))
    return Strike(
        Check(terms.shot_rule, "d20", tuple(modifiers), terms.defence, naturals=True, critical=20),
        Amount(terms.wound_rule, sidearm.dice),
        Amount(terms.wound_rule, f"{sidearm.dice}+{sidearm.dice}"),
        shots=1 if moving else sidearm.shots,
    )


def begin(terms: Terms, attackers: Party, defenders: Party) -> Assault:
    return Assault(attackers, _aimed(terms, defenders))


def fight(world: World, terms: Terms, assault: Assault, boarder: int, boarded: int) -> Assault:
    """Fight one round's exchanges, or until a side yields. The first shots are thrown openly."""
    for exchange in range(terms.exchanges):
        if assault.over:
            break
        ours, theirs = assault.attackers, assault.defenders
        settling = assault.exchanges == 1 and (ours.sidearm.needs_bracing or ours.sidearm.scoped)
        attack = shot(terms, ours.sidearm, moving=not assault.exchanges, aimed=ours.sighted > 0)
        defence = shot(terms, theirs.sidearm, aimed=theirs.sighted > 0)
        ships = () if exchange else (boarder, boarded)
        shooters = 0 if settling else ours.standing
        hurt_theirs = _under_fire(world, terms, theirs, attack, shooters, ships)
        hurt_ours = _under_fire(world, terms, ours, defence, theirs.standing, ships[::-1])
        hurt_ours = replace(hurt_ours, sighted=_still_sighted(ours, theirs, hurt_theirs))
        assault = Assault(
            _aimed(terms, hurt_ours) if settling else hurt_ours,
            replace(hurt_theirs, sighted=_still_sighted(theirs, ours, hurt_ours)),
            assault.exchanges + 1,
        )
    return assault


def _aimed(terms: Terms, party: Party) -> Party:
    return replace(party, sighted=terms.abreast) if party.sidearm.scoped else party


def _still_sighted(party: Party, foes_before: Party, foes_after: Party) -> int:
    return max(0, party.sighted - (foes_after.lost - foes_before.lost))


def _under_fire(
    world: World, terms: Terms, party: Party, strike: Strike, shooters: int, ships: tuple[int, ...]
) -> Party:
    """A party after one exchange. If `ships` are named, the first shot is reported as theirs."""
    assert strike.check and strike.critical
    rank = min(terms.abreast, party.standing)
    wounds = [*party.wounds, *[0] * rank][:rank]
    for shooter in range(min(terms.abreast, shooters)):
        for _ in range(strike.shots):
            outcome = world.dice.roll(strike.check)
            if ships:
                world.emit(
                    Rolled(
                        terms.shot_rule, "", ships[0], ships[1], roll=strike.check, outcome=outcome
                    )
                )
                ships = ()
            if outcome.success:
                damage = strike.critical if outcome.critical else strike.damage
                wounds[shooter % rank] += world.dice.roll(damage).total
    left = tuple(wound for wound in wounds if wound < terms.hit_points)
    return replace(party, lost=party.lost + rank - len(left), wounds=left)
