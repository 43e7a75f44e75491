from math import cos, dist, sin, sqrt

import pytest
import rebound

from components.motion import (
    Burn,
    Coast,
    Deadly,
    Engine,
    Fixed,
    FlyTo,
    Gravity,
    Helm,
    MatchWith,
    Motion,
    Track,
)
from systems import orbit
from systems.books import book_named
from systems.data import skies
from systems.geometry import relative_speed
from systems.world import World

LIGHTS = skies()["theodcwene"].lights
STARS = [light for light in LIGHTS if light.gm]


@pytest.fixture
def world():
    """The real sky, at the pace of the book in which ships fly freely."""
    world = World(book_named("sun").ticks_per_round)
    for light in LIGHTS:
        world.spawn(
            Motion(*light.position, *light.velocity),
            Gravity(light.gm) if light.gm else Fixed(),
            *([Deadly(light.deadly)] if light.deadly else []),
        )
    return world


def circling(radius, angle=0.0, spin=1):
    speed = spin * sqrt(sum(star.gm for star in STARS) / radius)
    return Motion(radius * cos(angle), radius * sin(angle), -speed * sin(angle), speed * cos(angle))


def launch(world):
    for entity, motion in orbit.Flight(world).half_kicked().items():
        world.put(entity, motion)


def fly(world, entity, rounds):
    path = []
    for _ in range(rounds * world.ticks_per_round):
        orbit.move(world)
        world.tick += 1
        path.append(world.get(entity, Motion))
    return path


@pytest.mark.parametrize(
    ("radius", "angle", "spin"), [(1000, 0.0, 1), (1400, 2.0, -1), (2300, 4.0, 1), (4000, 1.0, 1)]
)
def test_a_coasting_body_stays_with_rebound_for_twenty_rounds(world, radius, angle, spin):
    start = circling(radius, angle, spin)
    body = world.spawn(start)
    launch(world)
    oracle = rebound.Simulation()
    for star in STARS:
        (x, y), (vx, vy) = star.position, star.velocity
        oracle.add(m=star.gm, x=x, y=y, vx=vx, vy=vy)
    oracle.add(x=start.x, y=start.y, vx=start.vx, vy=start.vy)

    errors = []
    for time in range(1, 21):
        ours = fly(world, body, 1)[-1]
        oracle.integrate(time)
        errors.append(dist((ours.x, ours.y), oracle.particles[-1].xyz[:2]))

    assert max(errors) < 0.001 * radius


@pytest.mark.parametrize(
    "course_by",
    [
        pytest.param(lambda lead: Coast(), id="coast"),
        pytest.param(lambda lead: Burn(0.6, 0.8, until=30), id="burn"),
        pytest.param(lambda lead: FlyTo(2500, 900), id="fly to"),
        pytest.param(lambda lead: MatchWith(lead, 30, 0), id="match a ship that is steering too"),
    ],
)
def test_the_predicted_path_is_the_path_flown(world, course_by):
    world.spawn(circling(3000, 3.0))
    rock = world.spawn(circling(2200, 0.5))
    lead = world.spawn(circling(2600, 0.3), Engine(30, 30), Helm(MatchWith(rock)))
    ship = world.spawn(circling(2400), Engine(40, 40), Helm(course_by(lead)))
    launch(world)
    before = world.snapshot()

    predicted = list(orbit.Flight(world, only=[ship]).path(ship, 6 * world.ticks_per_round))

    assert world.snapshot() == before
    assert predicted == fly(world, ship, 6)


def test_a_predicted_path_ends_where_the_ship_is_doomed(world):
    ship = world.spawn(Motion(0, 900))
    launch(world)

    predicted = list(orbit.Flight(world).path(ship, 20 * world.ticks_per_round))
    for _ in predicted:
        assert orbit.doomed(world) == []
        orbit.move(world)

    assert orbit.doomed(world) == [ship]


def test_the_autopilot_comes_alongside_within_its_thrust(world):
    rock = world.spawn(circling(2200, 0.4))
    ship = world.spawn(circling(2600), Engine(40, 40), Helm(MatchWith(rock)))
    launch(world)

    path = fly(world, ship, 20)

    assert world.distance(ship, rock) < 1
    assert relative_speed(path[-1], world.get(rock, Motion)) < 1
    assert max(sqrt(step.ax**2 + step.ay**2) for step in path) == pytest.approx(40)


def test_a_track_passes_through_its_points_and_holds_the_last(world):
    points = ((100.0, 0.0), (110.0, 5.0), (125.0, 20.0))
    anchor = world.spawn(circling(2200))
    ship = world.spawn(circling(2300), Engine(1, 1), Helm(Track(anchor, 0, points)))
    launch(world)
    anchors = list(orbit.Flight(world).path(anchor, 5))

    path = fly(world, ship, 1)

    for tick, point in enumerate((*points, points[-1]), start=1):
        offset = (path[tick].x - anchors[tick].x, path[tick].y - anchors[tick].y)
        assert offset == pytest.approx(point, abs=1e-6)
