"""Boarding parties: crossing under fire, the fight aboard, and small arms against a hull."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from components.assault import Party
from components.events import GaugeChanged, Launched, Removed, StatusChanged, Struck
from components.gate import Boarding, Crew, Gripped, ShutDown
from components.orders import Offer
from components.rolls import Amount, Check, Strike
from components.ship import Ship
from systems.books import assault
from systems.books.gate import worth
from systems.books.gate.attack import damage_bonus, gunnery
from systems.books.gate.cloak import reveal
from systems.books.gate.condition import band_between, bridge_fault, incapacity, manned
from systems.books.gate.destruction import harm, leave
from systems.books.gate.tables import ADJACENT, TABLES
from systems.notation import Dice, parse
from systems.rulebook import Action
from systems.view import View
from systems.world import World

RULES = TABLES.boarding
TERMS = assault.Terms(
    "gate.sidearm",
    "gate.wound",
    "gate.trooper",
    RULES.hit_points,
    RULES.to_hit,
    RULES.defence,
    RULES.abreast,
    RULES.exchanges,
    "gate.unbraced",
    "gate.scope",
)
STORM, SHOOT = "storm", "shoot the hull"


def party_size(view: View, ship: int) -> int:
    """Up to half the crew, and never so many that the ship cannot be flown."""
    crew = view.get(ship, Crew)
    return max(0, min(crew.hands // 2, crew.hands - crew.minimum))


def hull_fire(view: View, ship: int) -> Amount:
    """The front rank's every shot for a round, at a hull that it cannot miss, divided by 100."""
    sidearm = view.get(ship, Crew).sidearm
    dice = parse(sidearm.dice)
    assert isinstance(dice, Dice)
    shots = min(RULES.abreast, party_size(view, ship)) * RULES.exchanges * sidearm.shots
    return Amount("gate.small-arms", f"{shots * dice.number}d{dice.sides}", per=RULES.hull_divisor)


def repelling_fire(view: View, ship: int) -> Strike | None:
    """One working laser's shot at a trooper in the open, for ten times its damage."""
    lasers = [one for one in manned(view, ship) if one.mounts and one.weapon.endswith("laser")]
    if not lasers or incapacity(view, ship):
        return None
    gun = lasers[0]
    return Strike(
        Check("gate.repel", "d20", tuple(gunnery(view, ship, gun)), RULES.defence, naturals=True),
        Amount(
            "gate.repel", f"{gun.dice}d6", damage_bonus(view, ship, gun), times=RULES.people_times
        ),
    )


def fight_on(world: World, ship: int) -> None:
    """A round of the fight aboard. Survivors come home when it is over."""
    boarding = world.get(ship, Boarding)
    target, before = boarding.target, boarding.assault
    if not world.has(target, Ship):
        world.drop(ship, Boarding)
        world.emit(
            StatusChanged("gate.boarding", "stranded", ship, value=before.attackers.standing)
        )
        return
    after = assault.fight(world, TERMS, before, ship, target)
    fallen = before.defenders.standing - after.defenders.standing
    _muster(world, target, -fallen)
    count = f"{after.attackers.standing} against {after.defenders.standing}"
    world.emit(Struck("gate.boarding", "fought", ship, target, fallen, count))
    if not after.over:
        world.put(ship, Boarding(target, after))
        return
    world.drop(ship, Boarding)
    _muster(world, ship, after.attackers.standing)
    if after.carried:
        leave(world, "captured", Removed("gate.boarding", "captured", target), drifts=True)
    else:
        world.emit(StatusChanged("gate.boarding", "repelled", target))


def _muster(world: World, ship: int, change: int) -> None:
    world.change(ship, Crew, hands=max(0, world.get(ship, Crew).hands + change))


def _refusal(view: View, ship: int, target: int) -> str:
    if fault := incapacity(view, ship):
        return fault
    if view.has(ship, Boarding):
        return "A party is already away"
    if not party_size(view, ship):
        return "No hands to spare"
    return "Needs Adjacent range" if band_between(view, ship, target) > ADJACENT else ""


def _storm_refusal(view: View, ship: int, target: int) -> str:
    if not view.get(target, Crew).minimum:
        return "It has no crew"
    if any(boarding.target == target for _, boarding in view.each(Boarding)):
        return "Already boarded"
    grips = (view.find(target, Gripped), view.find(ship, Gripped))
    locked = Gripped(ship) == grips[0] or Gripped(target) == grips[1]
    helpless = view.has(target, ShutDown) or bridge_fault(view, target)
    return "" if locked or helpless else "Grapple, tractor or disable it first"


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    crew, party = view.get(ship, Crew), party_size(view, ship)
    if not (party or view.has(ship, Boarding)):
        return
    first_shot = assault.shot(TERMS, crew.sidearm, moving=True).check
    assert first_shot
    for target in targets:
        if not view.has(target, Ship):
            continue
        refusal = _refusal(view, ship, target)
        warning, gain = worth.of_boarding(view, ship, target, party)
        storm = Offer(
            action="board",
            rule="gate.boarding",
            label="Board",
            variant=STORM,
            target=target,
            rolls=(first_shot,),
            note=f"{party} against {view.get(target, Crew).hands}; the chance is each shot's.",
            refusal=refusal or _storm_refusal(view, ship, target),
            warning=warning,
            worth=gain,
        )
        yield storm
        if not refusal:
            damage = hull_fire(view, ship)
            yield replace(
                storm,
                rule="gate.small-arms",
                variant=SHOOT,
                rolls=(damage,),
                strike=Strike(None, damage),
                note="Troopers fire from inside its shield, for a hundredth of their damage.",
                refusal="",
                warning="Risks troopers for a scratch",
                worth=0.0,
            )


def _carry_out(world: World, ship: int, offer: Offer) -> None:
    target, party = offer.target, party_size(world, ship)
    assert target
    reveal(world, ship)
    world.emit(Launched("gate.boarding", "crossed", ship, target, party))
    lost = _cross(world, ship, target)
    if offer.strike:
        damage = world.dice.roll(offer.strike.damage).total
        world.emit(Struck("gate.small-arms", "hit", ship, target, damage))
        harm(world, target, damage, ship)
        _muster(world, ship, -lost)
        return
    ours, theirs = world.get(ship, Crew), world.get(target, Crew)
    parties = Party(party, ours.sidearm, lost), Party(theirs.hands, theirs.sidearm)
    _muster(world, ship, -party)
    world.put(ship, Boarding(target, assault.begin(TERMS, *parties)))
    fight_on(world, ship)


def _cross(world: World, ship: int, target: int) -> int:
    """How many troopers the target's laser kills on the way over: one or none."""
    strike = repelling_fire(world, target)
    if not (strike and strike.check and world.roll(strike.check, target, ship).success):
        return 0
    damage = world.dice.roll(strike.damage).total
    if damage < RULES.hit_points:
        return 0
    world.emit(GaugeChanged("gate.repel", "killed", ship, value=-1, detail=str(damage)))
    return 1


ACTION = Action(_offers, _carry_out, "board", at_once=False)
