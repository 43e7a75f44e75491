"""The one loop of every voyage: travel, a meeting, a battle or an escape, and port."""

from collections.abc import Iterator

from msgspec.structs import replace

from components.design import Design
from components.rolls import Amount
from components.scenario import Level, Result
from components.ship import Fate, People
from components.snapshot import DiceState
from components.voyage import (
    CASUALTIES,
    DAY,
    Aftermath,
    Choice,
    Engagement,
    Meeting,
    Voyage,
)
from systems.deployment import named
from systems.refit import money
from systems.rulebook import Rulebook
from systems.view import View
from systems.voyage import port
from systems.voyage.chart import draw_chart
from systems.voyage.passage import Passage

FLIGHT = "escape"
SOUND_ODDS, DESPERATE_ODDS = 1.3, 0.6

_MISSIONS = {
    "fleet": ("Give battle", "target", "Beat them all, for the spoils and the experience"),
    FLIGHT: ("Run for it under fire", "fast", "From close range, until the flagship gets away"),
    "dock": ("Make the run", "dock", "Any ship that fails to dock is lost"),
}


class Refused(ValueError):
    """A choice that cannot be taken. The message says why."""


def begin(book: Rulebook, seed: int, id: str = "") -> Voyage:
    charter = book.voyage.charter
    voyage = Voyage(
        id=id,
        book=book.id,
        dice=DiceState(seed),
        chart=draw_chart(charter, seed),
        purse=charter.purse,
        fleet=charter.fleet,
    )
    passage = Passage(book.voyage, voyage)
    passage.tell("voyage", f"The fleet lies at {voyage.place.name}, with {charter.days} days.")
    book.voyage.begin(passage)
    return passage.done()


def choices(book: Rulebook, voyage: Voyage) -> list[Choice]:
    """Refused ones too. There are none once it has ended, or while a battle waits to be fought."""
    if voyage.ending or voyage.battle:
        return []
    if voyage.meeting:
        return list(_meeting_choices(book, voyage, voyage.meeting))
    own = [choice for deed in book.voyage.deeds.values() for choice in deed.choices(voyage)]
    return [_checked(book, voyage, one) for one in (*own, *port.port_choices(book, voyage))]


def refit_choice(book: Rulebook, voyage: Voyage, ship: int, design: Design) -> Choice:
    return _checked(book, voyage, port.refit_choice(book, voyage, ship, design))


def advice(offered: list[Choice]) -> Choice | None:
    return max((one for one in offered if not one.refusal), key=lambda c: c.worth, default=None)


def take(book: Rulebook, voyage: Voyage, choice: Choice) -> Voyage:
    """Raises `Refused` unless the choice is on offer as it stands."""
    if choice.action == "refit" and choice.ship is not None and choice.design:
        offered = [refit_choice(book, voyage, choice.ship, choice.design)]
    else:
        offered = choices(book, voyage)
    if choice not in offered or choice.refusal:
        raise Refused(choice.refusal or f"{choice.label} is no longer on offer")
    passage = Passage(book.voyage, voyage)
    carry_out(passage, choice)
    return passage.done()


def carry_out(passage: Passage, choice: Choice) -> None:
    passage.change(purse=passage.voyage.purse - choice.cost)
    shared = {
        "fight": _join_battle,
        "slip": _slip,
        "sign on": port.sign_on,
        "buy": port.buy,
        "refit": port.refit,
    }
    (shared.get(choice.action) or passage.rules.deeds[choice.action].carry_out)(passage, choice)
    _close_step(passage)


def count_battle(
    book: Rulebook, voyage: Voyage, level: Level, view: View, result: Result
) -> Voyage:
    """Fold the battle that the voyage was waiting for into its fleet. Ours is the first side."""
    assert voyage.battle and voyage.meeting
    passage, charter, ships = Passage(book.voyage, voyage), book.voyage.charter, named(view)

    def fate(name: str) -> str:
        return ended.kind if (ended := view.find(ships[name], Fate)) else ""

    down = [fate(ship.name) in book.catalogue.defeats for ship in level.sides[1].ships]
    prevailed = result.winner == level.sides[0].id
    won = prevailed and (voyage.battle.mission != FLIGHT or all(down))
    verdict = "won" if won else "escaped" if prevailed else "lost" if result.winner else "drawn"
    text = f"{voyage.meeting.label}: {verdict} in round {result.rounds}."
    passage.tell("voyage", text, "good" if prevailed else "bad")

    fleet = []
    for consort in voyage.fleet:
        ship, its_fate = ships[consort.name], fate(consort.name)
        if its_fate not in ("", *charter.safe, *charter.salvable * won):
            passage.tell("voyage", f"{consort.name} is lost: {its_fate}.", "bad")
            continue
        if its_fate in charter.salvable:
            passage.tell("voyage", f"{consort.name} is {its_fate}, but is taken in tow.", "warn")
        berths = book.build(consort.design).component(People).count
        carried = book.voyage.disembark(view, ship, consort)
        carried[CASUALTIES] = berths - view.get(ship, People).count
        fleet.append(replace(consort, carried={k: n for k, n in carried.items() if n > 0}))
    passage.change(
        fleet=tuple(fleet),
        battles=voyage.battles + 1,
        victories=voyage.victories + won,
        rounds=voyage.rounds + result.rounds,
    )
    beaten, standing = (
        tuple(one for one, fell in zip(voyage.meeting.ships, down, strict=True) if fell == wanted)
        for wanted in (True, False)
    )
    part(passage, Aftermath(won, beaten, standing))
    _close_step(passage)
    return passage.done()


def part(passage: Passage, aftermath: Aftermath) -> None:
    """End the meeting. A fleet that fails to beat the last guard falls back the way it came."""
    meeting, trail = passage.voyage.meeting, passage.voyage.trail
    assert meeting is not None
    passage.change(meeting=None, battle=None)
    if not passage.voyage.fleet:
        return
    passage.rules.settle(passage, meeting, aftermath)
    if meeting.final and aftermath.won:
        passage.end(True, passage.charter.victory)
    elif meeting.final:
        passage.wait(DAY)
        passage.arrive("voyage", trail[-2:][0])


def strengths(book: Rulebook, voyage: Voyage, meeting: Meeting) -> tuple[float, float]:
    """Ours and theirs, roughly."""
    ours = sum(
        port.strength(book, consort.design) * book.voyage.sheet(consort).fitness ** 0.5
        for consort in voyage.fleet
    )
    return ours, sum(port.strength(book, design) for design in meeting.ships)


def hours_left(book: Rulebook, voyage: Voyage) -> int:
    return book.voyage.charter.days * DAY - voyage.hours


def _checked(book: Rulebook, voyage: Voyage, choice: Choice) -> Choice:
    if not choice.refusal and choice.cost > voyage.purse:
        lacking = money(choice.cost - voyage.purse, book.voyage.charter.currency)
        return replace(choice, refusal=f"{lacking} short")
    if choice.hours > hours_left(book, voyage):
        return replace(choice, warning="Time will run out", worth=choice.worth - 100)
    return choice


def _meeting_choices(book: Rulebook, voyage: Voyage, meeting: Meeting) -> Iterator[Choice]:
    ours, theirs = strengths(book, voyage, meeting)
    for mission in meeting.missions:
        label, icon, note = _MISSIONS[mission]
        yield Choice(
            action="fight",
            variant=mission,
            rule=f"{book.id}.voyage",
            label=label,
            icon=icon,
            note=note,
            worth=DESPERATE_ODDS if mission == FLIGHT else ours / theirs,
        )
    yield Choice(
        action="slip",
        rule=f"{book.id}.slipping",
        label="Slip away",
        icon="evade",
        rolls=(book.voyage.slip(voyage, meeting),),
        note="One try at parting without a shot",
        refusal="They cannot be shaken off" * meeting.cornered,
        worth=SOUND_ODDS,
    )


def _join_battle(passage: Passage, choice: Choice) -> None:
    seed = passage.dice.roll(Amount(choice.rule, "d1000*1000+d1000")).total
    passage.change(battle=Engagement(choice.variant, seed))


def _slip(passage: Passage, choice: Choice) -> None:
    meeting = passage.voyage.meeting
    assert meeting is not None
    if passage.roll(choice.rolls[0]).success:
        part(passage, Aftermath(False, (), meeting.ships, fought=False))
    else:
        options = meeting.options | passage.charter.caught
        passage.change(meeting=replace(meeting, cornered=True, options=options))


def _close_step(passage: Passage) -> None:
    charter = passage.charter
    if not passage.voyage.fleet:
        passage.end(False, charter.lost)
    elif passage.voyage.hours > charter.days * DAY:
        passage.end(False, charter.late)
    elif not passage.voyage.ending:
        passage.rules.upkeep(passage)
