"""Rail shots, aimed shots and point-defense bursts."""

from collections.abc import Iterator, Sequence

from components.orders import Offer
from components.ship import Ship
from systems.books.sun import worth
from systems.books.sun.attacks import Solution, fire, gun_refusal, no_target, shot, solutions
from systems.books.sun.condition import reveal
from systems.books.sun.criticals import damage_system
from systems.books.sun.profile import Profile, profile
from systems.books.sun.tables import LONG, QUALITIES, Weapon, guns_of, mounted
from systems.view import View
from systems.world import World

AT_ENGINES = " at engines"

_BUTTONS = {
    "rail": ("sun.rail", "Rail", "One shot at the hull"),
    "second_shot": ("sun.second_shot", "Second shot", "An Ace's second rail shot, less accurate"),
    "burst": ("sun.burst", "Burst", "Rake it with point defense; interception suffers this round"),
}
_AIMED = ("sun.aimed", "Rail", "Harder, for half damage, but a hit also damages its engines")


def rail_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    ours = profile(view, ship)
    rails = mounted(ours.weapons, "rail")
    if not targets:
        yield no_target("rail", *_BUTTONS["rail"])
    for solution in solutions(view, ship, targets):
        for rail in rails:
            yield _offer("rail", ours, rail, solution)
            if view.has(solution.target, Ship):
                yield _offer("rail", ours, rail, solution, aimed=True)


def second_shot_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    ours = profile(view, ship)
    if len(QUALITIES[ours.quality].gunner) > 1:
        if not targets:
            yield no_target("second_shot", *_BUTTONS["second_shot"])
        for solution in solutions(view, ship, targets):
            for rail in mounted(ours.weapons, "rail"):
                yield _offer("second_shot", ours, rail, solution)


def burst_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    ours = profile(view, ship)
    if not targets:
        yield no_target("burst", *_BUTTONS["burst"])
    for solution in solutions(view, ship, targets):
        yield _offer("burst", ours, guns_of(ours.size), solution)


def fire_rail(world: World, ship: int, offer: Offer) -> None:
    assert offer.target is not None and offer.strike is not None
    name = offer.variant.removesuffix(AT_ENGINES)
    rail = next(one for one in mounted(profile(world, ship).weapons, "rail") if one.short == name)
    reveal(world, ship)
    if fire(world, ship, offer.target, rail, offer.strike) and name != offer.variant:
        damage_system(world, offer.target, "engines")


def fire_burst(world: World, ship: int, offer: Offer) -> None:
    assert offer.target is not None and offer.strike is not None
    reveal(world, ship)
    fire(world, ship, offer.target, guns_of(profile(world, ship).size), offer.strike)


def _offer(
    action: str, ours: Profile, weapon: Weapon, solution: Solution, aimed: bool = False
) -> Offer:
    target, band, lock, exposure, refusal, appetite = solution
    rule, label, note = _AIMED if aimed else _BUTTONS[action]
    refusal = gun_refusal(ours, weapon, band) or refusal
    one = shot(ours, weapon, exposure, min(band, LONG), lock, aimed, int(action == "second_shot"))
    return Offer(
        action=action,
        rule=rule,
        label=label,
        variant="" if action == "burst" else weapon.short + AT_ENGINES * aimed,
        target=target,
        cost=weapon.cost,
        rolls=one.rolls,
        strike=one.strike,
        note=note,
        refusal=refusal,
        warning=appetite.warning,
        worth=0.0 if refusal else worth.gunfire(appetite, one.chance, one.expected, aimed),
    )
