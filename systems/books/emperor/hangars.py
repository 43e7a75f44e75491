"""A hangar launches one craft a turn, which then fights as a ship of its own."""

from collections.abc import Iterable, Sequence

from components.design import Design
from components.emperor import Crew, Hangar, Hulk
from components.events import Launched
from components.motion import Engine, Facing, Helm, Motion, Track
from components.orders import Offer, Orders, Spent, Turn
from components.pursuit import Intent
from components.ship import Identity, Ship
from systems.books import pursuit
from systems.books.emperor import worth
from systems.books.emperor.catalogue import HULLS
from systems.books.emperor.construction import build
from systems.books.emperor.muster import ready
from systems.books.emperor.sensors import reveal
from systems.books.emperor.standing import NO_POWER, engagement
from systems.books.emperor.tables import BATTLE
from systems.rulebook import Action
from systems.view import View
from systems.world import World

RULE = "emperor.hangar"


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if hangar := view.find(ship, Hangar):
        left = hangar.craft - hangar.launched
        yield Offer(
            action="launch",
            rule=RULE,
            label=f"Launch {BATTLE.hangar_craft.lower()}",
            note=f"{left} aboard. It flies this turn and fires from the next.",
            refusal=NO_POWER if view.has(ship, Hulk) else "" if left else "The hangar is empty",
            worth=worth.ROUTINE,
        )


def _launch(world: World, carrier: int, offer: Offer) -> None:
    reveal(world, carrier, "fired")
    number = world.change(
        carrier, Hangar, launched=world.get(carrier, Hangar).launched + 1
    ).launched
    who, here = world.get(carrier, Identity), world.get(carrier, Motion)
    facing, (anchor, origin) = world.get(carrier, Facing), engagement(world)
    abeam = pursuit.ELBOW_ROOM if number % 2 else -pursuit.ELBOW_ROOM
    x, y = here.x - facing.y * abeam, here.y + facing.x * abeam
    hull = HULLS[BATTLE.hangar_craft]
    craft = world.spawn(
        Identity(f"{who.name} {number}", "ship", hull.look, who.side),
        Ship(who.side),
        Motion(x, y, origin.vx, origin.vy),
        Helm(Track(anchor, world.tick, ((x - origin.x, y - origin.y),))),
        world.get(carrier, Engine),
        facing,
        Orders(delegated=world.get(carrier, Orders).delegated),
        Spent(),
        # A moment that has passed: the craft has no turn of its own until the next round.
        Turn(1, len(world.ships())),
        *build(Design(hull=hull.name, crew=world.get(carrier, Crew).grade)).components,
    )
    world.put(craft, Intent(pursuit.nearest_enemy(world.view(who.side), craft), "close"))
    world.emit(Launched(RULE, "launched", carrier, craft, 1))
    ready(world, craft)


LAUNCH = Action(_offers, _launch, "takeoff", at_once=False)
