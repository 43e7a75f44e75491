"""Ramming: an attack roll, after which each craft is hurt by the other's bulk."""

from collections.abc import Iterable, Sequence

from components.dogfight import Edge, HitPoints, Pilot
from components.events import Struck
from components.orders import Offer
from components.rolls import Amount, Strike
from components.ship import Ship
from systems.books.dogfight import worth
from systems.books.dogfight.attack import attack_rolls, won_against
from systems.books.dogfight.boarding import board, prospect, why_not_board
from systems.books.dogfight.craft import band, fitted, is_adrift, quarry_of, vehicle, why_not_flying
from systems.books.dogfight.damage import absorb, suffer, threshold_of
from systems.books.dogfight.paths import flourish
from systems.books.dogfight.tables import DOGFIGHT, HOUSE
from systems.books.dogfight.weapons import make_attack, why_spare
from systems.odds import chance, expected_damage, mean
from systems.rulebook import Action
from systems.view import View
from systems.world import World

RAM, RAID = "", "And board"
OPENINGS = ("pure", "scissors", "j-turn")


def impact(view: View, victim: int, by: int, *, critical: bool = False, per: int = 1) -> Amount:
    """1d10 for every 20 of the other craft's full hit points."""
    dice = max(1, vehicle(view, by).hit_points // HOUSE.ram_hit_points_per_die)
    threshold = threshold_of(view, victim)
    return Amount("dogfight.impact", f"{dice * (1 + critical)}d10", per=per, threshold=threshold)


def recoil(view: View, ship: int, target: int) -> Amount:
    """What the rammer takes, which a Ram halves."""
    return impact(view, ship, target, per=2 if fitted(view, ship, "Ram") else 1)


def ram_offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    for target in targets:
        if not view.has(target, Ship):
            continue
        rolls = attack_rolls(view, ship, target)
        strike = Strike(
            rolls[-1], impact(view, target, ship), impact(view, target, ship, critical=True)
        )
        refusal, proviso = _opening(view, ship, target)
        points, cost = view.get(ship, HitPoints), mean(recoil(view, ship, target))
        fatal = cost >= points.hull + points.shield
        note = f"{proviso} take about {cost:.0f} yourself."
        warning = "Likely to wreck you" if fatal else why_spare(view, ship, target)
        for variant in (RAM, RAID) if fitted(view, ship, "Ram") else (RAM,):
            barred = refusal or (why_not_board(view, ship, target) if variant == RAID else "")
            raids = variant == RAID and not fatal
            yield Offer(
                action="ram",
                rule="dogfight.ram",
                label="Ram",
                variant=variant,
                target=target,
                rolls=rolls,
                strike=strike,
                note=note,
                refusal=barred,
                warning=warning,
                worth=0.0 if barred else _worth(view, ship, target, strike, cost, raids),
            )


def ram(world: World, ship: int, offer: Offer) -> None:
    target = offer.target
    assert target is not None
    hit, critical = make_attack(world, ship, target, None)
    flourish(world, ship, "ram", target)
    if not hit:
        world.emit(Struck(offer.rule, "missed", ship, target, hit=False))
        return
    dealt = world.roll(impact(world, target, ship, critical=critical), ship, target).total
    taken = world.roll(recoil(world, ship, target), target, ship).total
    theirs, ours = absorb(world, target, dealt, critical), absorb(world, ship, taken)
    world.emit(Struck(offer.rule, "hit", ship, target, theirs.shield + theirs.hull))
    world.emit(Struck(offer.rule, "recoil", target, ship, ours.shield + ours.hull))
    suffer(world, target, [theirs])
    suffer(world, ship, [ours])
    afloat = world.has(ship, Ship) and world.has(target, Ship)
    if offer.variant == RAID and afloat and not why_not_board(world, ship, target):
        board(world, ship, target)


def _opening(view: View, ship: int, target: int) -> tuple[str, str]:
    """Why a ram is impossible, and how the note on it begins."""
    ours, theirs = vehicle(view, ship), vehicle(view, target)
    if barred := why_not_flying(view, ship):
        return barred, "You"
    if ours.section == "land" and theirs.section != "land":
        return "Not on wheels", "You"
    if band(view, ship, target) > DOGFIGHT:
        return "Needs Dogfight range", "You"
    lumbering = theirs.size > ours.size and theirs.speed < ours.speed
    helpless = view.get(target, Pilot).surprised or is_adrift(view, target)
    if lumbering or helpless or won_against(view, ship, target) in OPENINGS:
        return "", "You"
    if not view.has(ship, Edge):
        if quarry_of(view, ship) == target:
            return "", "Only after Pure Pursuit. You"
        if quarry_of(view, target) == ship:
            return "", "Only after Scissors or a J-Turn. You"
    return "Needs Pure Pursuit, Scissors or a J-Turn", "You"


def _worth(view: View, ship: int, target: int, strike: Strike, cost: float, raids: bool) -> float:
    assert strike.check
    if view.has(target, Ship) and why_spare(view, ship, target) and not raids:
        return 0.0
    hits = chance(strike.check)
    gain = worth.of_damage(view, ship, target, expected_damage(strike))
    if raids:
        gain += hits * (prospect(view, ship, target) * worth.value(view, ship, target) * 2 - 1)
    return gain - hits * 1.2 * worth.of_damage(view, target, ship, cost)


RAMMING = Action(ram_offers, ram, "ram", at_once=False)
