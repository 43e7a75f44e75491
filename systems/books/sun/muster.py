"""Turns a level's designs into crewed ships, and sets them on their first courses."""

from collections.abc import Callable

from components.events import Rolled, StatusChanged
from components.motion import Coast, Course, Engine, Helm, MatchWith, Motion
from components.orders import Orders, Points, Turn
from components.rolls import Amount
from components.scenario import Body, Level, Side
from components.ship import Hidden, Identity, People, Ship
from components.sun import (
    Blueprint,
    Breaches,
    Capacity,
    Condition,
    Doctrine,
    Haven,
    Heading,
    Roster,
    Tactics,
    Vessel,
    Window,
)
from systems.books.sun.condition import set_thrust
from systems.books.sun.directions import roll_directions
from systems.books.sun.helm import ENGAGE, course_to
from systems.books.sun.moves import pool_roll
from systems.books.sun.obstructions import cluster_around
from systems.books.sun.profile import profile
from systems.books.sun.sensors import roll_sensors
from systems.books.sun.shipyard import AUTO_SYSTEM, CATALOGUE, armament, crew_size, furnish, stores
from systems.books.sun.tables import CLOSE_RANGE, HOUSE, PRINTED, SIZES, TABLES
from systems.deployment import named
from systems.geometry import unit
from systems.view import BATTLE
from systems.world import World


def deploy(world: World, level: Level) -> None:
    first, second = level.sides
    for side, enemy in ((first, second), (second, first)):
        doctrine = _doctrine(side, enemy, patrol=side is second)
        for ship in world.ships(side.id):
            _commission(world, ship, doctrine)
    for index, (haven, _) in enumerate(world.each(Haven)):
        owner, enemy = (second, first) if world.side_of(haven) == second.id else (first, second)
        world.change(haven, Identity, side=owner.id)
        world.put(haven, Hidden((enemy.id,)))
        if index == 0:
            roll_directions(world, haven)
    if kind := TABLES.fifth_bodies.get(world.option("fifth_body")):
        _place_fifth_body(world, level, kind)
    for ship in world.ships():
        if cluster_around(world, ship) is not None:
            world.put(ship, Hidden((world.get(ship, Doctrine).enemy,)))
    names = named(world)
    for side in level.sides:
        for ship, placement in zip(world.ships(side.id), side.ships, strict=True):
            _set_out(world, ship, names.get(placement.target))


def settle(world: World, level: Level) -> None:
    """After an edit: crew any newcomer and roll its round, and renew thrust and the window."""
    first, second = level.sides
    for ship, _ in world.each(Blueprint):
        side, enemy = (first, second) if world.side_of(ship) == first.id else (second, first)
        _commission(world, ship, _doctrine(side, enemy, patrol=side is second))
        _set_out(world, ship, None)
        pool = world.roll(pool_roll(profile(world, ship).attribute, False), ship).total
        pool = max(pool, HOUSE.least_pool)
        world.put(ship, Tactics(0), Points(pool, pool), Turn(world.moment + 1, len(world.ships())))
        roll_sensors(world, ship)
    for ship in world.ships():
        set_thrust(world, ship)
    havens = world.each(Haven)
    for entity, _ in havens:
        world.change(entity, Identity, side=world.side_of(entity) or first.id)
    if havens:
        world.put(BATTLE, Window(havens[0][1].surfaces, havens[0][1].vanishes))
    else:
        world.drop(BATTLE, Window)


def _doctrine(side: Side, enemy: Side, *, patrol: bool) -> Doctrine:
    """A side grapples if prisoners score for it, and spares its prizes if kills do not."""

    def scores(one: Side, other: Side, fate: str) -> bool:
        return one.goal.whose == other.id and fate in one.goal.fates

    boards = scores(side, enemy, "captured")
    return Doctrine(
        enemy=enemy.id,
        patrol=side.id == "patrol" or (patrol and enemy.id != "patrol"),
        boards=boards,
        boardable=scores(enemy, side, "captured"),
        spares=boards and not scores(side, enemy, "destroyed"),
    )


def _commission(world: World, ship: int, doctrine: Doctrine) -> None:
    plan = world.get(ship, Blueprint)
    stats, size = plan.stats, SIZES[plan.size]
    stress = stats.get("hull_stress", 0)

    # A ship in ambush must not be announced by its own dice.
    secret = (doctrine.enemy,)

    def rolled(rule: str, dice: str) -> int:
        amount = Amount(rule, dice)
        outcome = world.dice.roll(amount)
        if outcome.faces:
            world.emit(Rolled(rule, "", ship, unseen_by=secret, roll=amount, outcome=outcome))
        return outcome.total

    def given_or_rolled(stat: str, rule: str, dice: str) -> int:
        return stats[stat] if stat in stats else rolled(rule, dice)

    crew = given_or_rolled("crew", "sun.complement", crew_size(plan.size, stress).crew)
    hardness = given_or_rolled("hardness", "sun.hardness", size.hardness)
    weapons = armament(plan, world.option("weapons") == "simple")
    vacant = tuple(post.name for post in TABLES.posts if stats.get(post.name) == 0)
    hp, thrust = crew * HOUSE.hp_per_person, float(stats.get("thrust", size.thrust))
    stowed = stores(plan, weapons)
    hardness = max(hardness + PRINTED.hull_stress * stress, 0)
    roster = _roster(rolled, crew, vacant)
    manned = zip(TABLES.posts, roster.counts, strict=True)
    told = ", ".join(f"{post.name} ×{count}" for post, count in manned if count)
    world.emit(StatusChanged("sun.posts", "filled", ship, detail=told, unseen_by=secret))
    world.drop(ship, Blueprint)
    world.put(
        ship,
        Vessel(plan.size, plan.quality, hp, hardness, weapons, vacant, AUTO_SYSTEM in plan.parts),
        roster,
        People(crew),
        Condition(hp),
        Breaches(),
        stowed,
        Capacity(stowed),
        Engine(thrust, thrust),
        Heading(),
        doctrine,
    )


def _roster(rolled: Callable[[str, str], int], crew: int, vacant: tuple[str, ...]) -> Roster:
    """One person to each post first, and then each post's rolled share in the printed order."""
    counts = [int(i < crew and post.name not in vacant) for i, post in enumerate(TABLES.posts)]
    for index, post in enumerate(TABLES.posts):
        if counts[index]:
            percent, heads = (rolled("sun.posts", dice) for dice in (post.percent, post.heads))
            counts[index] += max(0, min(crew * percent // 100 + heads - 1, crew - sum(counts)))
    return Roster(tuple(counts))


def _place_fifth_body(world: World, level: Level, kind: str) -> None:
    """Beside the first fleet's line of flight, which is no clue to where Dwolman is."""
    fixture = next(fixture for fixture in CATALOGUE.fixtures if fixture.name == kind)
    ours, theirs = (world.get(world.ships(side.id)[0], Motion) for side in level.sides)
    x, y = ours.x - theirs.x, ours.y - theirs.y
    along = 1.2 if world.has(BATTLE, Window) else -0.5
    aside, (ux, uy) = fixture.radius + CLOSE_RANGE / 4, unit(x, y)
    position = (ours.x + x * along - uy * aside, ours.y + y * along + ux * aside)
    world.spawn(
        Identity(kind, "body", fixture.look, radius=fixture.radius),
        Motion(*position, (ours.vx + theirs.vx) / 2, (ours.vy + theirs.vy) / 2),
        *furnish(Body(name=kind, kind=kind, position=position)),
    )


def _set_out(world: World, ship: int, mark: int | None) -> None:
    """Fly to what the level names, and aim at that or else at the nearest enemy in sight."""
    view = world.view(world.side_of(ship))
    enemies = view.enemies(ship)
    course: Course = Coast()
    if mark is not None and mark != ship and view.has(mark, Motion):
        here, there = view.get(ship, Motion), view.get(mark, Motion)
        if mark == cluster_around(view, ship):
            course = MatchWith(mark, here.x - there.x, here.y - there.y)
        else:
            fights = view.has(mark, Ship) and mark in enemies and not view.has(BATTLE, Window)
            course = course_to(view, ship, mark, ENGAGE if fights else "")
    nearest = min(enemies, key=lambda enemy: view.distance(ship, enemy), default=None)
    world.put(ship, Helm(course), Orders(mark if mark in enemies else nearest))
