"""Spawns a level's sky, bodies and ships."""

from components.component import Component
from components.motion import Deadly, Fixed, Gravity, Motion
from components.orders import Orders, Spent
from components.scenario import Body, Level, Placement
from components.ship import Identity, Options, Ship
from systems.data import skies
from systems.orbit import Flight
from systems.rulebook import Rulebook
from systems.view import View
from systems.voyage.passage import embark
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
    for body in level.bodies:
        world.spawn(*body_parts(book, body))
    for side in level.sides:
        for ship in side.ships:
            world.spawn(*ship_parts(book, side.id, ship))
    book.deploy(world, level)
    for side in level.sides:
        for entity, ship in zip(world.ships(side.id), side.ships, strict=False):
            if ship.carried:
                embark(world, book.voyage, entity, ship.carried)
    for entity, motion in Flight(world).half_kicked().items():
        world.put(entity, motion)


def body_parts(book: Rulebook, body: Body) -> tuple[Component, ...]:
    fixture = next(fixture for fixture in book.catalogue.fixtures if fixture.name == body.kind)
    return (
        Identity(body.name, "body", fixture.look, body.side, body.radius or fixture.radius),
        Motion(*map(float, (*body.position, *body.velocity))),
        *book.furnish(body),
    )


def ship_parts(book: Rulebook, side: str, ship: Placement) -> tuple[Component, ...]:
    look = next(hull.look for hull in book.catalogue.hulls if hull.name == ship.hull)
    return (
        Identity(ship.name, "ship", look, side),
        Ship(side),
        Motion(*map(float, (*ship.position, *ship.velocity))),
        Orders(),
        Spent(),
        *book.build(ship).components,
    )


def named(view: View) -> dict[str, int]:
    """Entities by the names that the level gave them."""
    return {identity.name: entity for entity, identity in view.each(Identity)}
