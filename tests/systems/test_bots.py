from functools import partial
from itertools import product

import msgspec
import pytest

from components.orders import Act, Cancel, Offer
from levels.loader import SIGNATURES, load_level
from systems import depth, training
from systems.bots import admiral
from systems.bots.advice import advise
from systems.bots.plans import Menu, total
from systems.bots.signs import Reading
from systems.bots.study import Study, judged, study_of, written
from systems.forks import Fork, known, share_of
from systems.match import Match
from systems.replay import first_difference
from systems.simulation import play_game

CHASE = load_level("into-the-sun")


def offer(action, cost, worth):
    return Offer(action=action, rule="", label=action, cost=cost, worth=worth)


MENU = Menu(
    1,
    [offer("a", 6, 7), offer("a", 3, 4), offer("b", 4, 5), offer("c", 3, 3), offer("d", 0, 0)],
    10,
)


def test_the_best_plan_is_the_best_of_every_legal_combination():
    plans = [
        tuple(index for index in picks if index is not None)
        for picks in product((None, 0, 1), (None, 2), (None, 3))
    ]
    legal = [plan for plan in plans if sum(MENU.offers[i].cost for i in plan) <= MENU.budget]

    assert total(MENU.worths, MENU.best(MENU.worths)) == max(total(MENU.worths, p) for p in legal)


def test_a_plan_can_be_made_to_drop_an_action_or_take_an_offer():
    assert MENU.without(MENU.worths, "b") == (0, 3)
    assert MENU.including(MENU.worths, 0) == (0, 2)
    assert 4 in MENU.including(MENU.worths, 4)


@pytest.mark.parametrize("weaker", ["cadet", "spendthrift"])
def test_the_captain_beats_weaker_players(weaker):
    wins = sum(
        share_of(Match(CHASE, players, seed).play_out(), side)
        for seed in range(8)
        for players, side in ((("captain", weaker), "pirates"), ((weaker, "captain"), "patrol"))
    )
    assert wins > 8


def test_an_admirals_game_repeats_and_its_replay_verifies():
    level, players = load_level("under-the-guns"), ("admiral", "cadet")
    game = play_game(level, players, 3, recorded=True)

    assert play_game(level, players, 3).digest == game.digest
    assert first_difference(game.record) is None


@pytest.mark.parametrize("name", ["into-the-sun", "fleet-action"])
def test_the_admiral_simulates_no_more_than_its_budget(name, monkeypatch):
    match, work, step = Match(load_level(name), ("captain", "captain"), 1), [], Fork.step
    world = match.battle.world
    while world.round < 3:
        match.tick()
    monkeypatch.setattr(
        Fork,
        "step",
        lambda fork, pilot: (work.append(len(fork.world.ships())), step(fork, pilot)),
    )
    match.bots["pirates"] = admiral.decide
    while world.round < 4:
        match.tick()

    assert sum(work) <= admiral.BUDGET
    assert bool(work) == (name == "into-the-sun")


@pytest.mark.parametrize("name", SIGNATURES)
def test_each_study_still_tells_winning_from_losing(name):
    level, errors = load_level(name), []
    for seed in range(12):
        match = Match(level, ("captain", "captain"), seed)
        battle, last = match.battle, None
        while battle.result is None:
            if not battle.world.moment:
                last = judged(Reading(battle.world, battle.book, level), study_of(level))
            match.tick()
        errors.append(abs(last - share_of(battle.result, level.sides[0].id)))
    assert study_of(level)
    assert sum(errors) / len(errors) < 0.45, "a coin is out by 0.5"


def test_advice_is_legal_and_replaces_waiting_orders():
    match = Match(CHASE, ("human", "captain"), 1)
    battle, ship = match.battle, match.battle.world.ships("pirates")[0]
    assert not match.submit("pirates", Act(ship, "burn"))

    advice = advise(CHASE, known(battle.view("pirates"), battle.book), ship)

    assert advice.orders[0] == Cancel(ship, "burn")
    assert not any(match.submit("pirates", order) for order in advice.orders)
    assert advice.what
    assert advice.why.count(". ") == 0


def test_depth_agrees_with_whole_games_played_without_the_action():
    seeds = range(6)
    found = {one.side: one for one in depth.depth(CHASE, seeds, only=["grapple"])}

    def share(seed, action, forced=False):
        fork = Fork(CHASE, Match(CHASE, ("captain", "captain"), seed).battle.snapshot(), seed)
        return share_of(fork.finish(partial(depth.stubborn, ("patrol", action), forced)), "patrol")

    def never(seed):
        return share(seed, "grapple") - share(seed, "")

    def always(seed):
        return share(seed, "grapple", True) - share(seed, "")

    assert list(found) == ["patrol"]
    assert found["patrol"].never.mean == pytest.approx(sum(map(never, seeds)) / 6)
    assert found["patrol"].always.mean == pytest.approx(sum(map(always, seeds)) / 6)


def test_the_regression_recovers_an_effect():
    regression = training.Regression()
    regression.add([({("jam", "always"): sign}, 0.1 * sign) for sign in (1, -1) * 5000])

    assert regression.weights()["jam"]["always"] == pytest.approx(0.1, abs=0.005)


def test_a_student_writes_a_study_that_reads_back(monkeypatch):
    monkeypatch.setattr(training, "UNBRANCHED", 0)
    student = training.Student(load_level("under-the-guns"))
    student.learn(4)

    assert msgspec.json.decode(written(student.study), type=Study) == student.study
    assert all(len(lessons.offers) > 1 and lessons.hidden for lessons in student.study.values())
