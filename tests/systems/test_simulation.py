import multiprocessing

import pytest

from levels.loader import load_level
from systems import codec
from systems.match import Match
from systems.simulation import Rounds, SimulationError, Summary, simulate

PLAYERS = ("captain", "random")


@pytest.fixture(scope="module")
def level():
    return load_level("wolves-at-the-customs-line")


def test_the_summary_adds_up_the_games_whatever_the_jobs(level):
    games, spread = [], []
    summary = simulate(level, PLAYERS, 4, 5, 1, games.append)

    assert simulate(level, PLAYERS, 4, 5, 2, spread.append).digest == summary.digest
    assert spread == games
    assert multiprocessing.active_children() == []
    winners = [game.result.winner for game in games]
    assert summary.wins == {side.id: winners.count(side.id) for side in level.sides}
    assert summary.draws == winners.count(None)
    assert summary.rounds.max == max(game.result.rounds for game in games)
    assert summary.rules["emperor.gunnery"] == 4


def test_a_game_can_be_played_again_from_its_seed_and_no_other_run_shares_it(level):
    games = []
    simulate(level, PLAYERS, 2, 0, 1, games.append)
    simulate(level, PLAYERS, 1, 1, 1, games.append)
    match = Match(level, PLAYERS, games[1].seed)

    assert match.play_out() == games[1].result
    assert codec.digest(match.battle.snapshot()) == games[1].digest
    assert len({game.seed for game in games}) == 3


def test_an_interrupt_leaves_no_process_behind(level):
    def interrupt(game):
        assert len(multiprocessing.active_children()) == 2
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(level, PLAYERS, 100_000, 0, 2, interrupt)

    assert multiprocessing.active_children() == []


def test_a_dead_worker_is_reported_and_leaves_no_process_behind(level):
    def kill_one(game):
        if game.seed == 0:
            multiprocessing.active_children()[0].kill()

    with pytest.raises(SimulationError, match="a worker process died"):
        simulate(level, PLAYERS, 100_000, 0, 2, kill_one)

    assert multiprocessing.active_children() == []


@pytest.mark.parametrize(
    ("count", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))],
)
def test_wilson_intervals(count, games, interval):
    summary = Summary(games, {}, 0, Rounds(1, 1, 1), {}, "", 0)

    assert summary.interval(count) == pytest.approx(interval, abs=1e-4)
