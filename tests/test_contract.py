"""What every book promises the engine and the client, held against every level in random play."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from components.events import Rolled, Struck
from components.orders import Orders
from components.rolls import Amount, Check, Contest
from components.ship import Hidden
from game.art.attachments import HALOS, LINKS
from game.art.bodies import BODY_LOOKS
from game.art.effect_recipes import BOOK as RECIPES
from game.art.effects import EFFECTS
from game.art.hulls import HULL_LOOKS
from game.art.icons import ICONS
from game.narrate import filled
from game.sound.speaker import SOUNDS
from levels.loader import level_ids, load_level
from systems import codec, odds
from systems.books import BOOK_IDS, book_named
from systems.data import rules_of
from systems.frames import frame_of, seen
from systems.match import Match
from systems.notation import Dice, thrown
from systems.orders import act_of
from systems.verdict import amount_of

PLAYERS, SEED = ("random", "random"), 11
MOMENTS = 6
"""How many moments of a game are examined closely."""
LOOKS = {*HULL_LOOKS, *BODY_LOOKS, "contact"}

FINISH = """
import sys
from levels.loader import load_level
from systems import codec
from systems.books import book_named
from systems.match import Match

name, seed, *players = sys.argv[1:]
level = load_level(name)
snapshot = codec.decode(sys.stdin.buffer.read(), book_named(level.book))
match = Match(level, players, int(seed), snapshot)
match.play_out()
print(codec.digest(match.battle.snapshot()))
"""


class Played(NamedTuple):
    name: str
    match: Match
    snapshots: list
    """Spread over the game, at differing moments of the round."""
    ticks: list
    """Each tick's events, and the (entity, side) pairs that stayed hidden throughout it."""

    def resumed(self, snapshot):
        return Match(self.match.level, PLAYERS, SEED, snapshot)

    def battles(self):
        return (self.resumed(snapshot).battle for snapshot in self.snapshots)

    def events(self):
        return [event for events, _ in self.ticks for event in events]


def secrets(world):
    return {(entity, side) for entity, hidden in world.each(Hidden) for side in hidden.sides}


@pytest.fixture(scope="module", params=level_ids())
def played(request):
    match = Match(load_level(request.param), PLAYERS, SEED)
    battle, per_round = match.battle, match.battle.book.ticks_per_round
    snapshots, ticks = [], [(battle.take_events(), set())]
    for tick in range(match.level.rounds * per_round):
        if battle.result:
            break
        if tick % (per_round // 2 + 1) == 0:
            snapshots.append(battle.snapshot())
        before = secrets(battle.world)
        match.tick()
        ticks.append((battle.take_events(), before & secrets(battle.world)))
    return Played(request.param, match, snapshots[:: 1 + len(snapshots) // MOMENTS], ticks)


def offers_of(battle, side=None):
    """The first few ships of each side stand for a fleet."""
    sides = [side] if side else [side.id for side in battle.level.sides]
    ships = [ship for side in sides for ship in battle.world.ships(side)[:4]]
    return [(ship, offer) for ship in ships for offer in battle.offers(ship)]


def frames_of(battle):
    return [frame_of(battle, side) for side in (None, "", *(one.id for one in battle.level.sides))]


def parts_of(roll):
    return (roll.ours, roll.theirs) if isinstance(roll, Contest) else (roll,)


def terms_of(part):
    return part.modifiers + (part.difficulty if isinstance(part, Check) else ())


def rolls_of(offer):
    strike = offer.strike
    extra = (strike.check, strike.damage, strike.critical) if strike else ()
    return [roll for roll in (*offer.rolls, *extra) if roll]


def test_every_battle_ends(played):
    assert played.match.battle.result is not None


def test_every_unrefused_offer_is_accepted(played):
    accepted = 0
    for battle in played.battles():
        world = battle.world
        for ship, offer in offers_of(battle):
            # An accepted order holds points, which the next must not be charged for.
            orders = world.get(ship, Orders)
            refusal = battle.submit(world.side_of(ship), act_of(ship, offer))
            world.put(ship, orders)
            assert bool(refusal) == bool(offer.refusal), (offer, refusal)
            accepted += not refusal
    assert accepted


def test_asking_for_offers_odds_and_frames_changes_nothing(played):
    for battle in played.battles():
        before = codec.encode(battle.snapshot())

        chances = [odds.offer_chance(offer) or 0 for _, offer in offers_of(battle)]
        frames_of(battle)

        assert all(0 <= chance <= 1 for chance in chances)
        assert codec.encode(battle.snapshot()) == before
        assert battle.take_events() == []


def test_a_battle_restored_mid_round_in_a_new_process_ends_identically(played):
    per_round = played.match.battle.book.ticks_per_round
    mid_round = [snapshot for snapshot in played.snapshots if snapshot.tick % per_round]

    finished = subprocess.run(
        [sys.executable, "-c", FINISH, played.name, str(SEED), *PLAYERS],
        input=codec.encode(mid_round[len(mid_round) // 2]),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[1],
        check=True,
    )

    assert finished.stdout.decode().strip() == codec.digest(played.match.battle.snapshot())


def test_running_a_fork_leaves_the_original_untouched(played):
    original = played.resumed(played.snapshots[1])
    before = codec.encode(original.battle.snapshot())
    fork = played.resumed(original.battle.snapshot())

    for _ in range(fork.battle.book.ticks_per_round):
        fork.tick()

    assert codec.encode(original.battle.snapshot()) == before
    assert codec.encode(fork.battle.snapshot()) != before


def test_hidden_ships_are_in_no_enemy_frame_offer_or_event(played):
    for events, hidden in played.ticks:
        for entity, side in hidden:
            assert [e for e in seen(events, side) if entity in (e.subject, e.target)] == []
    for battle in played.battles():
        for side in (side.id for side in battle.level.sides):
            frame = frame_of(battle, side)
            known = {offer.target for _, offer in offers_of(battle, side)}
            known |= {thing.id for thing in (*frame.blips, *frame.losses)}
            for sheet in (blip.sheet for blip in frame.blips):
                known |= {link.target for link in sheet.links}
                known |= {sheet.bound_for, sheet.approach and sheet.approach.target}
            assert not {(entity, side) for entity in known} & secrets(battle.world)


def test_the_terms_add_up_to_each_logged_total_and_none_repeats(played):
    rolled = [event for event in played.events() if isinstance(event, Rolled)]
    assert rolled
    for event in rolled:
        outcomes = (event.outcome, event.outcome.theirs)
        for part, outcome in zip(parts_of(event.roll), outcomes, strict=False):
            dice, _ = thrown(part.dice, part.modifiers)
            if isinstance(dice, Dice):
                counted = [dice.value(face.value) for face in outcome.faces if face.counts]
                assert sum(counted) == outcome.natural, event
            total = outcome.natural + sum(m.value for m in part.modifiers if m.kind == "bonus")
            assert outcome.total == (amount_of(part, total) if isinstance(part, Amount) else total)
            # One rule may count once for the roller and once for the target, as size does.
            for terms in (part.modifiers, part.difficulty if isinstance(part, Check) else ()):
                assert len(terms) == len({term.rule for term in terms}), part


def test_every_rule_cue_and_picture_named_in_play_exists(played):
    book, events = played.match.battle.book, played.events()
    rules, battles = rules_of(book.id), [*played.battles(), played.match.battle]
    offers = [offer for battle in battles for _, offer in offers_of(battle)]
    frames = [frame for battle in battles for frame in frames_of(battle)]
    blips = [blip for frame in frames for blip in frame.blips]
    statuses = [status for blip in blips for status in blip.sheet.statuses]
    gauges = [gauge for blip in blips for gauge in blip.sheet.gauges]
    rolls = [roll for offer in offers for roll in rolls_of(offer)]
    rolls += [event.roll for event in events if isinstance(event, Rolled)]
    parts = [part for roll in rolls for part in parts_of(roll)]
    terms = [term for part in parts for term in terms_of(part)]
    drawn = [blip.identity for blip in blips if blip.identity.kind not in ("light", "anchor")]

    cited = {one.rule for one in (*events, *offers, *statuses, *rolls, *parts, *terms)}
    assert cited - set(rules) == set()
    cues = {(event.rule, event.cue) for event in events if event.cue}
    assert {(rule, cue) for rule, cue in cues if cue not in rules[rule].cues} == set()
    assert {one.icon for one in (*statuses, *gauges)} - set(ICONS) == set()
    assert {status.halo for status in statuses} - {"", *HALOS} == set()
    assert {status.trail for status in statuses} - {"", *RECIPES.trails} == set()
    assert {link.look for blip in blips for link in blip.sheet.links} - LINKS == set()
    assert {identity.look for identity in drawn} - LOOKS == set()
    fates = {loss.fate for frame in frames for loss in frame.losses}
    assert fates - set(book.catalogue.fates) == set()


@pytest.mark.parametrize("book", BOOK_IDS)
def test_every_picture_in_a_catalogue_exists(book):
    book = book_named(book)

    assert {hull.look for hull in book.catalogue.hulls} - set(HULL_LOOKS) == set()
    assert {fixture.look for fixture in book.catalogue.fixtures} - LOOKS == set()
    assert {action.icon for action in book.actions.values()} - set(ICONS) == set()


@pytest.mark.parametrize("book", BOOK_IDS)
def test_every_cue_formats_and_its_effect_and_sound_exist(book):
    cues = [cue for rule in rules_of(book).values() for cue in rule.cues.values()]
    event = Struck("any", subject=1, target=2, detail="words")

    assert cues
    for text in (text for cue in cues for text in (cue.log, cue.floats, cue.banner)):
        assert not set("{}") & set(filled(text, event, {}))
    assert {cue.effect for cue in cues} - {"", *EFFECTS} == set()
    assert {cue.sound for cue in cues} - {"", *SOUNDS} == set()
