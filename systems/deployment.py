"""Spawns a level's sky, bodies and ships."""

from components.motion import Deadly, Fixed, Gravity, Motion
from components.orders import Orders, Spent
from components.scenario import Level
from components.ship import Identity, Options, Ship
from systems.data import skies
from systems.orbit import Flight
from systems.rulebook import Rulebook
from systems.view import View
from systems.world import World


def deploy(world: World, book: Rulebook, level: Level) -> None:
    """The level must have passed the loader, which spells every name as the catalogue does."""
    catalogue = book.catalogue
    world.spawn(
        Options({option.id: option.choices[0] for option in catalogue.options} | level.options)
    )
    for light in skies()[level.sky].lights:
        world.spawn(
            Identity(light.name, "light", light.look, radius=light.radius),
            Motion(*light.position, *light.velocity),
            Gravity(light.gm) if light.gm else Fixed(),
            *([Deadly(light.deadly)] if light.deadly else []),
        )
    fixtures = {fixture.name: fixture for fixture in catalogue.fixtures}
    for body in level.bodies:
        fixture = fixtures[body.kind]
        world.spawn(
            Identity(body.name, "body", fixture.look, body.side, body.radius or fixture.radius),
            Motion(*body.position, *body.velocity),
            *book.furnish(body),
        )
    looks = {hull.name: hull.look for hull in catalogue.hulls}
    for side in level.sides:
        for ship in side.ships:
            world.spawn(
                Identity(ship.name, "ship", looks[ship.hull], side.id),
                Ship(side.id),
                Motion(*ship.position, *ship.velocity),
                Orders(),
                Spent(),
                *book.build(ship).components,
            )
    book.deploy(world, level)
    for entity, motion in Flight(world).half_kicked().items():
        world.put(entity, motion)


def named(view: View) -> dict[str, int]:
    """Entities by the names that the level gave them."""
    return {identity.name: entity for entity, identity in view.each(Identity)}
