from random import Random

import pytest
from msgspec.structs import replace

from components.motion import Coast, Helm, Motion
from components.orders import Orders
from components.rolls import Amount
from components.ship import Hidden
from components.snapshot import DiceState
from components.sun import Haven
from levels.loader import level_ids, load_level
from systems import codec
from systems.bots import admiral
from systems.deployment import named
from systems.dice import Roller
from systems.forecast import Question, foresee
from systems.forks import Fork, imagined, known
from systems.geometry import distance
from systems.match import Match

CAPTAINS = ("captain", "captain")


def played(name, rounds, seed=2, ticks=0):
    match = Match(load_level(name), CAPTAINS, seed)
    for _ in range(rounds * match.battle.book.ticks_per_round + ticks):
        match.tick()
    return match


def seen_by(match, side):
    return known(match.battle.view(side), match.battle.book)


def with_other_secrets(match, side):
    """Other dice to come, other enemy orders, and everything hidden somewhere else."""
    other = Match(match.level, CAPTAINS, match.seed, match.battle.snapshot())
    world = other.battle.world
    world.dice = Roller(DiceState(999, 17))
    for entity, hidden in world.each(Hidden):
        if side in hidden.sides:
            world.change(entity, Motion, x=world.get(entity, Motion).x + 700)
    for ship in world.enemies(world.ships(side)[0]):
        world.put(ship, Orders(standing=(("jam", ""),)), Helm(Coast()))
    return other


@pytest.mark.parametrize(
    ("name", "side", "rounds"),
    [("into-the-sun", "patrol", 7), ("into-the-sun", "pirates", 7), ("debris-ambush", None, 0)],
)
def test_secrets_and_future_dice_change_nothing_that_the_admiral_does(name, side, rounds):
    match = played(name, rounds)
    side = side or match.battle.world.each(Hidden)[0][1].sides[0]
    other = with_other_secrets(match, side)
    assert codec.digest(match.battle.snapshot()) != codec.digest(other.battle.snapshot())

    def thoughts(one):
        view, book = one.battle.view(side), one.battle.book
        ship = view.ships(side)[0]
        return (
            admiral.deliberate(view, book, one.level, ship, 5, admiral.BUDGET),
            admiral.decide(view, book, one.level, ship, Random(1)),
            foresee(Question(one.level, CAPTAINS, side, seen_by(one, side)), range(2)),
        )

    ours = thoughts(match)
    assert ours == thoughts(other)
    assert ours[0].ticks > 0 or ours[0].rival is None


def test_what_a_side_knows_holds_no_secret():
    match = played("into-the-sun", 3)
    names, seen = named(match.battle.world), seen_by(match, "patrol")
    entities = dict(seen.entities)

    assert names["Dwolman"] not in entities
    assert not any(part.private for part in entities[names["Bad Penny"]])
    assert any(part.private for part in entities[names["Vigil"]])
    assert seen.dice == DiceState(0)


@pytest.mark.parametrize("seed", range(4))
def test_an_unseen_base_is_imagined_where_its_ships_are_heading(seed):
    match = played("into-the-sun", 4, seed)
    rock = named(match.battle.world)["Dwolman"]
    fork = Fork(match.level, imagined(seen_by(match, "patrol"), match.level, "patrol"), 0)

    assert distance(fork.world.get(rock, Motion), match.battle.world.get(rock, Motion)) < 150
    assert fork.world.get(rock, Haven) == match.battle.world.get(rock, Haven)


@pytest.mark.parametrize("name", [name for name in level_ids() if name != "fleet-action"])
def test_either_side_can_imagine_any_level_to_its_end_and_leave_it_untouched(name):
    match = played(name, 1, ticks=7)
    before = codec.digest(match.battle.snapshot())
    for side in match.players:
        forecast = foresee(Question(match.level, CAPTAINS, side, seen_by(match, side)), [0])
        assert forecast.games == 1
        assert {ship for ship, _ in forecast.fates} >= set(match.battle.world.ships())
    assert codec.digest(match.battle.snapshot()) == before


def test_an_extra_roll_leaves_the_luck_of_other_rules_alone():
    match = played("duel", 0)
    shot = Amount("sun.damage", "20d20")
    one, two, three = (Fork(match.level, match.battle.snapshot(), s).world.dice for s in (4, 4, 5))
    two.roll(replace(shot, rule="sun.flight"))

    first = one.roll(shot)
    assert first == two.roll(shot)
    assert first != one.roll(shot)
    assert first != three.roll(shot)
