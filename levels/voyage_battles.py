"""Stages a voyage's battle as a level, and plays whole voyages by script."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import structs
from msgspec.structs import replace

from components.scenario import Body, Level, Placement, Side
from components.voyage import Consort, Meeting, Voyage
from levels import formation
from levels.loader import checked, load_level
from levels.missions import presets, terms_for, with_mission
from levels.skirmish import fresh
from systems.books import book_named
from systems.bots import CREW
from systems.match import Match
from systems.voyage import loop
from systems.voyage.passage import kind_at

_ASTERN, _ABEAM = 30.0, 90.0
_CLEARANCE = 260.0


def level_of(voyage: Voyage) -> Level:
    """The battle that the voyage is waiting for. The fleet is the first side."""
    assert voyage.battle and voyage.meeting
    rules, meeting = book_named(voyage.book).voyage, voyage.meeting
    charter, mustered = rules.charter, rules.muster(voyage)
    fleets = (
        [replace(consort, carried=consort.carried | mustered) for consort in voyage.fleet],
        list(map(Consort, _names(charter.enemy_names), meeting.ships)),
    )
    level = load_level(meeting.level) if meeting.level else fresh(voyage.book)
    sides = [
        replace(side, name=name, ships=_placed(side, fleet))
        for side, name, fleet in zip(
            level.sides, (charter.side, charter.enemy), fleets, strict=True
        )
    ]
    level = replace(level, title=_title(voyage, meeting), sides=tuple(sides))
    if meeting.level:
        quarry = [ship.name for ship in sides[0].ships]
        hunters = (replace(s, target=quarry[i % len(quarry)]) for i, s in enumerate(sides[1].ships))
        ours = replace(sides[0], victory="", defeat="")
        level = replace(level, sides=(ours, replace(sides[1], ships=tuple(hunters))))
    else:
        band = terms_for(voyage.book, voyage.battle.mission).band
        level = formation.lined_up(replace(level, sky=charter.sky), band)
        level = replace(level, bodies=_scenery(voyage, level))
        level = with_mission(level, presets().missions[voyage.battle.mission], 0)
    return checked(replace(level, options=level.options | meeting.options), "")


def left_to_the_crews(voyage: Voyage) -> Voyage:
    assert voyage.battle
    match = Match(level_of(voyage), (CREW, CREW), voyage.battle.seed)
    result = match.play_out()
    return loop.count_battle(match.battle.book, voyage, match.level, match.battle.world, result)


def scripted(voyage: Voyage) -> Iterator[Voyage]:
    """Every later step of a voyage in which the advice is always taken."""
    book = book_named(voyage.book)
    while not voyage.ending:
        choice = loop.advice(loop.choices(book, voyage))
        voyage = loop.take(book, voyage, choice) if choice else left_to_the_crews(voyage)
        yield voyage


def _title(voyage: Voyage, meeting: Meeting) -> str:
    return f"{'The run for' if meeting.level else 'Battle at'} {voyage.place.name}"[:40]


def _scenery(voyage: Voyage, level: Level) -> tuple[Body, ...]:
    """The place itself, beside the line of battle, where the book has such a fixture."""
    book, (x, y) = book_named(voyage.book), formation.middle(level)
    look = kind_at(book.voyage.charter, voyage).look
    fixtures = [fixture for fixture in book.catalogue.fixtures if fixture.look == look]
    return tuple(
        formation.in_orbit(Body(name=voyage.place.name, kind=one.name, position=at), level.sky, at)
        for one in fixtures[:1]
        for at in [(x, y - one.radius - _CLEARANCE)]
    )


def _names(names: Sequence[str]) -> Iterator[str]:
    return (f"{name} {round}" if round > 1 else name for round in count(1) for name in names)


def _placed(side: Side, fleet: Sequence[Consort]) -> tuple[Placement, ...]:
    """In a wedge on the place, and with the course, of the side's first ship."""
    lead = side.ships[0]
    return tuple(
        replace(
            lead,
            **structs.asdict(consort.design),
            name=consort.name,
            carried=consort.carried,
            position=(
                lead.position[0] + _ASTERN * wing,
                lead.position[1] - _ABEAM * wing * (-1) ** index,
            ),
        )
        for index, consort in enumerate(fleet)
        for wing in [(index + 1) // 2]
    )
