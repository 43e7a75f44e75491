import pytest

from components.motion import Burn, Motion
from components.orders import Steer
from components.record import Table
from levels.loader import load_level
from systems.forecast import Question, foresee
from systems.forecast_calibration import Claim, by_tenth, claims
from systems.forecast_swings import Course, rounds_of, sample
from systems.forks import known
from systems.geometry import unit
from systems.match import Match
from systems.recorder import Recorder
from systems.replay import Replay

CHASE = load_level("into-the-sun")
PLAYERS = ("human", "captain")


def asked(match):
    return Question(
        CHASE, PLAYERS, "pirates", known(match.battle.view("pirates"), match.battle.book)
    )


def dive(match, ship):
    here = match.battle.world.get(ship, Motion)
    match.submit("pirates", Steer(ship, Burn(*unit(-here.x, -here.y), 400)))


def test_a_forecast_is_the_same_in_any_batches_and_gives_each_ship_one_fate_a_game():
    match = Match(CHASE, PLAYERS, 1)
    whole = foresee(asked(match), range(4))

    assert whole == foresee(asked(match), range(1)).plus(foresee(asked(match), range(1, 4)))
    assert all(sum(n for _, n in whole.of(ship)) == 4 for ship in match.battle.world.ships())


def test_the_forecast_follows_the_plan():
    match = Match(CHASE, PLAYERS, 1)
    ship = match.battle.world.ships("pirates")[0]
    assert "docked" in dict(foresee(asked(match), range(8)).of(ship))

    dive(match, ship)

    assert "docked" not in dict(foresee(asked(match), range(8)).of(ship))


def course_of(recorder, games):
    match = recorder.match
    while match.battle.result is None:
        match.tick()
        recorder.capture()
    replay = Replay(recorder.record(Table(players=tuple(match.players.values()))))
    course = Course(replay.record)
    for index, round in enumerate(rounds_of(replay)):
        count = games if index < 2 else 1
        course.add(index, count, sample(round, range(count)))
    return course


def test_a_blunder_is_laid_to_orders_and_the_swings_add_up():
    recorder = Recorder(Match(CHASE, PLAYERS, 1))
    for ship in recorder.match.battle.world.ships("pirates"):
        dive(recorder.match, ship)
    course = course_of(recorder, 12)
    swings, chances = course.swings(), course.chances

    assert swings[0].cause == "orders"
    assert swings[0].change < -0.15
    assert sum(swing.change for swing in swings) == pytest.approx(chances[-1] - chances[0])


def test_between_captains_every_swing_is_the_dice():
    match = Match(load_level("under-the-guns"), ("captain", "captain"), 1)
    swings = course_of(Recorder(match), 6).swings()

    assert not any(swing.change for swing in swings if swing.cause == "orders")
    assert any(swing.change for swing in swings)


def test_claims_are_binned_to_the_nearest_tenth():
    made = [Claim(0.66, 1), Claim(0.74, 0), Claim(0.76, 1)]
    assert by_tenth(made) == {7: made[:2], 8: made[2:]}


def test_a_ships_claimed_fates_are_exclusive():
    _, *fates = claims(CHASE, 4, 3)
    assert sum(claim.chance for claim in fates) == round(sum(claim.chance for claim in fates)) > 0
