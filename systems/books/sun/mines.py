"""Mines drift where they were laid until an enemy comes near."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from components.component import Component
from components.events import Launched, Removed, Struck
from components.motion import Motion
from components.orders import Offer
from components.rolls import Amount, Check, Strike
from components.ship import Identity, Ship, Targetable
from components.sun import Bulk, Capacity, Mine, Stores, Vessel
from systems.books.sun import worth
from systems.books.sun.condition import discard, reveal
from systems.books.sun.damage import hit, through_armour
from systems.books.sun.profile import Profile, crew_check, profile
from systems.books.sun.tables import COSTS, HOUSE, RED_HERRINGS, WEAPONS, mounted
from systems.geometry import distance
from systems.odds import chance, mean
from systems.view import View
from systems.world import World

_CASING = RED_HERRINGS["Medium Mine"]


def mine_parts(weapon: str, armed: int) -> tuple[Component, ...]:
    casing = Bulk(_CASING.defense, _CASING.hardness, _CASING.hp, _CASING.hp)
    return Mine(weapon, armed), casing, Targetable()


def mine_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    if not view.get(ship, Capacity).stores.mines:
        return
    stocked = view.get(ship, Stores).mines > 0
    odds = worth.mine_finds_a_victim(view, ship) if stocked else 0.0
    nearest = next((profile(view, one) for one in targets if view.has(one, Ship)), None)
    for weapon in mounted(view.get(ship, Vessel).weapons, "mine"):
        dice = weapon.dice
        strike, note = _prospect(dice, nearest)
        yield Offer(
            action="mine",
            rule="sun.mine",
            label="Mine",
            variant=weapon.short,
            cost=COSTS["mine"],
            strike=strike,
            note=note,
            refusal="" if stocked else "No mines left",
            warning="" if odds or not stocked else "No enemy is heading this way",
            worth=odds * mean(Amount("sun.damage", dice)),
        )


def lay_mine(world: World, ship: int, offer: Offer) -> None:
    mines = mounted(world.get(ship, Vessel).weapons, "mine")
    weapon = next(one.name for one in mines if one.short == offer.variant)
    reveal(world, ship)
    world.change(ship, Stores, mines=world.get(ship, Stores).mines - 1)
    here = world.get(ship, Motion)
    world.spawn(
        Identity(weapon, "object", "mine", world.side_of(ship)),
        Motion(here.x, here.y, here.vx, here.vy),
        *mine_parts(weapon, world.tick + HOUSE.mine_arming_ticks),
    )
    world.emit(Launched("sun.mine", "laid", ship, value=1, detail=weapon))


def trigger_mines(world: World) -> None:
    for entity, mine in world.each(Mine):
        if world.tick < mine.armed:
            continue
        here, side = world.get(entity, Motion), world.side_of(entity)
        for ship, flag in world.each(Ship):
            if flag.side != side and distance(here, world.get(ship, Motion)) <= HOUSE.mine_trigger:
                _explode(world, entity, mine, ship)
                break


def _dodge(victim: Profile) -> Check:
    return crew_check("sun.mine_dodge", victim, HOUSE.mine_dc)


@lru_cache(maxsize=512)
def _prospect(dice: str, victim: Profile | None) -> tuple[Strike, str]:
    """What a mine would do to the nearest enemy, or with none in sight, to a bare hull."""
    note = f"Drifts on; the first enemy within {HOUSE.mine_trigger} u dodges or takes {dice}"
    if victim:
        note += f". The nearest would dodge {chance(_dodge(victim)):.0%} of the time"
    blast = through_armour("sun.damage", dice, victim.exposure.hardness if victim else 0)
    return Strike(None, blast), note


def _explode(world: World, entity: int, mine: Mine, ship: int) -> None:
    reveal(world, ship)
    crew = profile(world, ship)
    world.emit(Removed("sun.mine", "explodes", entity))
    if world.roll(_dodge(crew), ship, entity).success:
        world.emit(Struck("sun.mine", "dodged", entity, ship, hit=False))
    else:
        blast = through_armour("sun.damage", WEAPONS[mine.weapon].dice, crew.exposure.hardness)
        damage = world.roll(blast, entity, ship).total
        world.emit(Struck("sun.mine", "strikes", entity, ship, damage))
        hit(world, ship, damage)
    discard(world, entity)
