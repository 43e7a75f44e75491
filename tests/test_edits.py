"""A game master's edits, dice chosen by their place, and games played again with one changed."""

from random import Random

import pytest
from msgspec.structs import replace

from components.design import Design
from components.edits import Adjust, Fix, Furnish, Move, Place, Refit, Remove, Rename
from components.events import Rolled
from components.motion import Motion
from components.orders import Act, Aim, Orders
from components.record import Table
from components.scenario import Body, Placement
from components.ship import Identity, Ship
from levels.loader import load_level, shelf
from systems import codec, whatif
from systems.books import BOOK_IDS, book_named
from systems.dials import dials_of, readings
from systems.edits import design_of, drift_at, is_piece
from systems.foresight import coming, fork
from systems.frames import frame_of
from systems.match import Match
from systems.notation import Dice
from systems.recorder import Recorder, resumed
from systems.replay import Replay, first_difference

LEVELS = {book: [e.level for e in shelf() if e.level and e.level.book == book] for book in BOOK_IDS}


def small(book):
    return min(LEVELS[book], key=lambda level: sum(len(side.ships) for side in level.sides))


def sit(level, seed=1, players=("captain", "captain"), master=True):
    recorder = Recorder(Match(level, players, seed))
    recorder.match.battle.editable = master
    return recorder, recorder.match, Table(players=players, master=master)


def run(recorder, ticks):
    for _ in range(ticks):
        if not recorder.match.battle.result:
            recorder.match.tick()
            recorder.capture()


def finished(job):
    while True:
        try:
            next(job)
        except StopIteration as done:
            return done.value


def odd_edit(match, whim):
    battle, level = match.battle, match.level
    world, book, catalogue = battle.world, battle.book, battle.book.catalogue
    pieces = [entity for entity, _ in world.each(Motion) if is_piece(world, entity)]
    entity, side = whim.choice(pieces or [1]), whim.choice(level.sides).id
    near = world.get(whim.choice(world.each(Motion))[0], Motion)
    spread = whim.choice((0, 60, 400, 3000))
    at = (near.x + whim.uniform(-spread, spread), near.y + whim.uniform(-spread, spread))
    where = {"name": f"New {whim.random():.6f}", "position": at, "velocity": (near.vx, near.vy)}
    stats = whim.sample(sorted(catalogue.stats), whim.randrange(2))
    design = {
        "hull": whim.choice(catalogue.hulls).name,
        "crew": whim.choice(catalogue.crews),
        "parts": tuple(whim.sample(catalogue.parts, whim.randrange(3))),
        "stats": {stat: whim.randint(*catalogue.stats[stat]) for stat in stats},
    }
    kind, dials = whim.randrange(9), readings(world, book, entity) if pieces else []
    if kind < 2 and dials:
        dial = whim.choice(dials)
        value = whim.choice((dial.least, dial.most, whim.randint(dial.least, dial.most)))
        return Adjust(entity, dial.path, value)
    return [
        Rename(entity, where["name"]),
        Move(entity, at),
        Move(entity, at),
        Remove(entity),
        Refit(entity, side, Design(**design)),
        Place(side, Placement(**where, **design)),
        Place(side, Placement(**where, **design)),
        Furnish(Body(kind=whim.choice(catalogue.fixtures).name, **where)),
        Remove(entity),
    ][kind]


def meddle(level, seed, rounds):
    whim = Random(seed)
    recorder, match, table = sit(level, seed, (whim.choice(("captain", "random")), "captain"))
    battle, made = match.battle, 0
    run(recorder, whim.choice((0, 0, 2, 5)) * battle.book.ticks_per_round)
    for _ in range(rounds * 4):
        for _ in range(whim.randrange(3)):
            made += not match.submit("", odd_edit(match, whim))
            recorder.capture()
        match.seat_players()
        for side in level.sides:
            frame_of(battle, side.id)
        for ship in battle.world.ships():
            battle.offers(ship)
        run(recorder, whim.randrange(battle.book.ticks_per_round // 2))
    return recorder.record(table), made


@pytest.mark.parametrize("book", BOOK_IDS)
def test_odd_edits_crash_no_book_and_are_reproduced_from_the_record(book):
    made = 0
    for seed in range(3):
        record, count = meddle(LEVELS[book][seed % len(LEVELS[book])], seed, 3)
        made += count
        assert first_difference(record) is None
    assert made > 8


def sever(level, seed, most):
    """Edit both ends of each kind of tie as it first appears: cables, beams, tails and salvos."""
    match, met = sit(level, seed)[1], set()
    battle = match.battle
    while not battle.result and len(met) < most:
        match.tick()
        for blip in frame_of(battle, None).blips if battle.take_events() else ():
            ties = [(link.look, link.target) for link in blip.sheet.links]
            ties += [(blip.identity.look, blip.sheet.bound_for)] * bool(blip.sheet.bound_for)
            for look, other in ties:
                if look not in met and not battle.result:
                    met.add(look)
                    for end in (blip.id, other):
                        edit_every_way(match, end)
    return met


def edit_every_way(match, entity):
    world, level = match.battle.world, match.level
    edits = [Remove(entity), Move(entity, (9000, 9000))]
    if world.has(entity, Ship):
        design = design_of(world, match.battle.book, level, entity)
        edits += [Refit(entity, side.id, design) for side in level.sides]
    for edit in edits:
        trial = fork(match)
        assert trial.submit("", edit) == "" or not is_piece(world, entity)
        trial.seat_players()
        run(Recorder(trial), world.ticks_per_round + 10)


@pytest.mark.parametrize(
    ("level", "ties"), [("into-the-sun", {"cable", "missile"}), ("last-flight-out", {"tail"})]
)
def test_either_end_of_a_tie_can_be_removed_moved_or_refitted(level, ties):
    assert any(ties <= sever(load_level(level), seed, 4) for seed in range(4))


@pytest.mark.parametrize("book", BOOK_IDS)
def test_removing_every_ship_ends_the_battle_with_no_score(book):
    recorder, match, _ = sit(small(book))
    run(recorder, 5)
    for ship in match.battle.world.ships():
        assert match.submit("", Remove(ship)) == ""
    assert match.play_out().scores == (0, 0)


@pytest.mark.parametrize("book", BOOK_IDS)
def test_a_ship_placed_in_mid_round_fights(book):
    recorder, match, _ = sit(level := small(book))
    run(recorder, 7)
    world, side = match.battle.world, level.sides[0]
    foe = world.get(world.ships(level.sides[1].id)[0], Motion)
    at = {"position": (foe.x + 90, foe.y), "velocity": drift_at(world, (foe.x, foe.y))}
    assert match.submit("", Place(side.id, replace(side.ships[0], name="Late", **at))) == ""
    late, told = world.ships(side.id)[-1], len(recorder.capture()) + len(recorder.events)
    match.seat_players()
    run(recorder, 3 * match.battle.book.ticks_per_round)
    assert world.get(late, Identity).name == "Late"
    assert any(event.subject == late for event in recorder.events[told:])


@pytest.mark.parametrize("book", BOOK_IDS)
def test_a_ship_that_changes_sides_keeps_its_place_and_its_damage(book):
    _, match, _ = sit(level := small(book))
    world, rules = match.battle.world, match.battle.book
    ship = world.ships()[0]
    health, here = readings(world, rules, ship)[0], world.get(ship, Motion)
    assert match.submit("", Adjust(ship, health.path, health.most - 2)) == ""
    design = design_of(world, rules, level, ship)
    assert match.submit("", Refit(ship, level.sides[1].id, design)) == ""
    after = readings(world, rules, ship)[0]
    assert world.get(ship, Ship).side == level.sides[1].id
    assert (after.most - after.value, world.get(ship, Motion).x) == (2, here.x)
    assert all(world.get(s, Orders).target != ship for s in world.ships(level.sides[1].id))


@pytest.mark.parametrize("book", BOOK_IDS)
def test_every_dial_names_a_component_of_its_book(book):
    kinds = {kind.__name__: kind for kind in codec.SHARED + book_named(book).components}
    for dial in dials_of(book):
        name, field, *_ = dial.path.split(".")
        assert field in kinds[name].__struct_fields__


def test_an_ordinary_game_refuses_edits_even_from_its_record():
    recorder, match, table = sit(load_level("duel"), master=False)
    ship = match.battle.world.ships()[0]
    for edit in (Remove(ship), Fix(match.battle.world.dice.drawn, 20, 20)):
        assert match.submit("", edit) == "Only a game master may do that"
    match.battle.editable = True
    assert match.submit("", Move(ship, (4000, 0))) == ""
    run(recorder, 3)
    assert first_difference(recorder.record(table)) == 1
    assert not resumed(recorder.record(table)).match.battle.editable


def test_bad_edits_are_refused_with_a_reason_and_change_nothing():
    _, match, _ = sit(level := load_level("duel"))
    ship, side = match.battle.world.ships()[0], level.sides[0]
    new, before = replace(side.ships[0], name="New"), codec.encode(match.battle.snapshot())
    for edit, reason in (
        (Remove(1), "not on the table"),
        (Remove(9999), "not on the table"),
        (Move(ship, (float("nan"), 0.0)), "out of bounds"),
        (Rename(ship, " "), "A name needs"),
        (Place(side.id, side.ships[0]), "is taken"),
        (Place("nobody", new), "no side called"),
        (Place(side.id, replace(new, hull="Teapot")), "no hull called"),
        (Place(side.id, replace(new, stats={"crew": 0})), "crew must be from 1"),
        (Furnish(Body(name="X", kind="Teapot", position=(0, 0))), "no hazard called"),
        (Adjust(ship, "Vessel.size", 1), "no such number"),
        (Adjust(ship, "Condition.hp", 0), "Hit points must be from 1"),
        (Fix(500, 6, 7), "A d6 cannot show 7"),
    ):
        assert reason in match.submit("", edit)
    assert codec.encode(match.battle.snapshot()) == before


@pytest.mark.parametrize("book", BOOK_IDS)
def test_foreseen_rolls_happen_and_a_fixed_face_survives_a_save(book):
    recorder, match, table = sit(small(book))
    while not (rolls := coming(match)):
        run(recorder, 1)
    first = rolls[0].faces[0]
    face = next(face for face in Dice(1, first.sides).faces if face != first.value)
    assert match.submit("", Fix(rolls[0].place, first.sides, face)) == ""
    foreseen = [roll.event.outcome for roll in coming(match)]
    again = resumed(recorder.record(table))
    again.match.tick()
    thrown = [event.outcome for event in again.capture() if isinstance(event, Rolled)]
    assert foreseen[0].faces[0].value == face
    assert thrown and all(outcome in foreseen for outcome in thrown)
    assert first_difference(again.record(table)) is None


@pytest.fixture(scope="module")
def past():
    recorder, match, table = sit(load_level("duel"), 3, ("human", "captain"), master=False)
    world, side = match.battle.world, match.level.sides[0].id
    ship, foe = world.ships()
    while not match.battle.result:
        if world.moment == 0:
            match.submit(side, Aim(ship, foe))
            match.submit(side, Act(ship, "rail", "", foe))
        run(recorder, 1)
    return finished(whatif.survey(recorder.record(table)))


def test_a_survey_tells_a_persons_orders_from_the_computers(past):
    human, computer = (side.id for side in past.record.level.sides)
    assert {given.side for orders in past.computer.values() for given in orders} == {computer}
    acts = [g for orders in past.people.values() for g in orders if isinstance(g.order, Act | Aim)]
    assert {given.side for given in acts} == {human}


@pytest.mark.parametrize("index", [0, 30])
def test_a_die_changed_to_its_own_face_gives_the_same_game(past, index):
    roll = past.rolls[index]
    same = finished(whatif.branch(past, Fix(roll.place, roll.faces[0].sides, roll.faces[0].value)))
    assert same.replay.events == Replay(past.record).events
    assert same.replay.record.state == past.record.state


def test_a_changed_die_leaves_the_past_alone_and_changes_what_follows(past):
    hit = next(r for r in past.rolls if r.event.outcome.success and r.event.target)
    other = finished(whatif.branch(past, Fix(hit.place, 20, 1)))
    was, now = Replay(past.record).events, other.replay.events
    at = was.index(hit.event)
    assert was[:at] == now[:at] and now[at] == other.changed.event
    assert other.changed.event.outcome.success is False
    old, new = whatif.consequence(was, now)
    assert old != new and min(old.tick, new.tick) >= hit.event.tick


def test_a_record_that_the_rules_do_not_reproduce_is_refused(past):
    with pytest.raises(whatif.Unrepeatable):
        finished(whatif.survey(replace(past.record, seed=4)))
