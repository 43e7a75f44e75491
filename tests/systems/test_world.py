from random import Random

import pytest

from components.events import StatusChanged
from components.motion import Coast, Helm
from components.ship import Hidden, Identity, People
from systems.frames import seen
from systems.view import ONLOOKER
from systems.world import World


@pytest.mark.parametrize("seed", range(5))
def test_a_restored_world_has_the_same_ids_in_the_same_order(seed):
    # esper's own order drifts only after hundreds of deletions.
    world, whim = World(10), Random(seed)
    alive = [world.spawn(People(count)) for count in range(30)]
    for count in range(300):
        world.remove(alive.pop(whim.randrange(len(alive))))
        alive.append(world.spawn(People(count)))
    world.remove(alive.pop())

    copy = World.restored(10, world.snapshot())

    assert [entity for entity, _ in world.each(People)] == alive
    assert copy.each(People) == world.each(People)
    assert copy.snapshot() == world.snapshot()
    assert copy.spawn(People(1)) == world.spawn(People(1)) == 331


def test_two_worlds_share_nothing():
    first, second = World(10), World(10)
    ours, theirs = first.spawn(People(1)), second.spawn(People(2))

    first.change(ours, People, count=5)
    second.drop(theirs, People)

    assert first.each(People) == [(ours, People(5))]
    assert second.each(People) == []


def test_a_side_reads_only_its_own_private_components():
    world = World(10)
    ship = world.spawn(Identity("A", "ship", side="red"), Helm(Coast()))

    assert world.view("red").each(Helm) == [(ship, Helm(Coast()))]
    for other in ("blue", ONLOOKER):
        assert world.view(other).each(Helm) == []
        assert world.view(other).find(ship, Helm) is None
        assert world.view(other).has(ship, Identity)


def test_a_hidden_entity_and_its_events_are_kept_from_that_side_and_onlookers():
    world = World(10)
    ship = world.spawn(Identity("A", "ship", side="red"), Hidden(("blue",)))
    world.emit(StatusChanged("x", target=ship))

    assert seen(world.events, "red") == seen(world.events, None) == world.events != []
    for other in ("blue", ONLOOKER):
        assert seen(world.events, other) == []
        assert world.view(other).each(Identity) == []
        with pytest.raises(KeyError):
            world.view(other).get(ship, Identity)
