"""The raids, the heat that they raise, and the run home."""

from collections.abc import Iterator

from msgspec import convert

from components.rolls import Amount, Check
from components.voyage import DAY, Aftermath, Charter, Choice, Meeting, Voyage
from systems import odds
from systems.books.sun.profile import terms
from systems.books.sun.tables import QUALITIES, TABLES, Table
from systems.data import read_tables
from systems.voyage.chart import by_lane, detour, distance, neighbours
from systems.voyage.passage import Passage, kind_at, plural


class Raiding(Table, frozen=True):
    goal: int
    hold: int
    dc: int
    dc_a_heat: int
    haul: str
    hours: int
    heat_a_step: int
    most_heat: int


class Base(Table, frozen=True):
    hp_a_day: int
    hp_a_share: int
    replacement: int
    replacement_days: int


class Numbers(Table, frozen=True):
    raiding: Raiding
    base: Base
    grades: dict[str, int]


NUMBERS = convert(TABLES.voyage, Numbers)
CHARTER = read_tables("sun", Charter, "voyage.toml")
RAIDING = NUMBERS.raiding
HOME, CARGO, HEAT, RUNS, SAILED = 0, "cargo", "heat", "runs", "sailed"
PICKETS = [foe for foe in CHARTER.foes if not foe.level]
PATROLS = [*(foe for foe in CHARTER.foes if foe.level), CHARTER.guard]


def hold(voyage: Voyage) -> int:
    return RAIDING.hold * len(voyage.fleet)


def riches(voyage: Voyage, place: int) -> int:
    """A place that has been raided has nothing more until the next run."""
    stripped = voyage.count(f"raided {place}") > voyage.count(RUNS)
    return 0 if stripped else kind_at(CHARTER, voyage, place).riches


def patrol_step(voyage: Voyage, more_heat: int = 0) -> int:
    heat = (voyage.count(HEAT) + more_heat) // RAIDING.heat_a_step
    return min(len(PATROLS) - 1, voyage.count(RUNS) + heat)


def crew_check(voyage: Voyage, rule: str) -> Check:
    """The flagship's crew, against a watch that every raid sharpens."""
    quality = next(one for one in QUALITIES if one.name == voyage.fleet[0].design.crew)
    ours = terms(skill=quality.skill, attribute=quality.attribute)
    return Check(rule, "d20", ours, RAIDING.dc, terms(heat=RAIDING.dc_a_heat * voyage.count(HEAT)))


def errand(voyage: Voyage) -> tuple[str, int]:
    far, home = (by_lane(voyage.chart, CHARTER, end) for end in (voyage.at, HOME))
    cargo, days = voyage.count(CARGO), CHARTER.days - voyage.hours / DAY
    marks = [p for p in range(len(far)) if riches(voyage, p) and far[p] + home[p] + 1 <= days]
    enough = cargo >= 0.8 * hold(voyage) or cargo + voyage.purse >= RAIDING.goal
    if voyage.at != HOME and (enough or not marks or voyage.count(HEAT) >= 4):
        return "Run for Dwolman with the plunder", HOME
    best = max(marks, key=lambda p: riches(voyage, p) / (2 + far[p] + home[p] / 3), default=1)
    return f"Raid the lanes, and bank {RAIDING.goal} shares at Dwolman", best


def course_choices(voyage: Voyage) -> Iterator[Choice]:
    chart, (_, bound) = voyage.chart, errand(voyage)
    for place in neighbours(chart, voyage.at):
        patrol = PATROLS[patrol_step(voyage)].label
        yield Choice(
            action="course",
            rule="sun.runs",
            label="Dive for Dwolman" if place == HOME else "Set course",
            icon="dock" if place == HOME else "fly-to",
            place=place,
            hours=distance(chart, CHARTER, voyage.at, place) * DAY,
            note=f"Waiting for you: {patrol.lower()}" if place == HOME else "Running dark",
            worth=1 - detour(chart, CHARTER, voyage.at, place, bound) / 100,
        )


def follow_course(passage: Passage, choice: Choice) -> None:
    assert choice.place is not None
    passage.wait(choice.hours)
    passage.arrive("runs", choice.place)
    if choice.place == HOME:
        _meet(passage, "runs", PATROLS[patrol_step(passage.voyage)])


def raid_choices(voyage: Voyage) -> Iterator[Choice]:
    if not kind_at(CHARTER, voyage).riches:
        return
    haul, full = _haul(voyage), voyage.count(CARGO) >= hold(voyage)
    grows = "; the patrol grows" * (patrol_step(voyage, 1) > patrol_step(voyage))
    yield Choice(
        action="raid",
        rule="sun.raid",
        label="Raid",
        icon="grapple",
        hours=RAIDING.hours,
        rolls=(crew_check(voyage, "sun.raid"), haul),
        note=f"About {odds.mean(haul):.0f} shares{grows}",
        refusal="Picked clean" if not haul.times else "The holds are full" * full,
        worth=3 if errand(voyage)[1] == voyage.at or (haul.times > 1 and not grows) else -1,
    )


def raid(passage: Passage, choice: Choice) -> None:
    """Taken unawares, the prize gives up at once. Otherwise its picket must be beaten first."""
    passage.wait(choice.hours)
    unseen = passage.roll(choice.rolls[0]).success
    passage.set(HEAT, min(RAIDING.most_heat, passage.voyage.count(HEAT) + 1))
    if unseen:
        _plunder(passage)
    else:
        _meet(passage, "raid", PICKETS[min(passage.voyage.count(RUNS), len(PICKETS) - 1)])


def settle(passage: Passage, meeting: Meeting, aftermath: Aftermath) -> None:
    """Each ship carries an even part of the plunder, and takes it with her if she is lost."""
    voyage = passage.voyage
    sailed = max(voyage.count(SAILED), len(voyage.fleet))
    kept = voyage.count(CARGO) * len(voyage.fleet) // sailed
    passage.set(CARGO, kept)
    passage.season("voyage", aftermath.fought)
    if voyage.at == HOME:
        passage.earn("runs", kept, "Banked at Dwolman")
        passage.change(tally=passage.voyage.tally | {CARGO: 0, HEAT: 0})
        passage.add(RUNS, 1)
    elif aftermath.won:
        _plunder(passage)
    else:
        passage.set(f"raided {voyage.at}", voyage.count(RUNS) + 1)
        passage.tell("raid", "The prize gets away.", "warn")
    if passage.voyage.purse >= RAIDING.goal:
        passage.end(True, CHARTER.victory)


def _haul(voyage: Voyage) -> Amount:
    return Amount("sun.raid", RAIDING.haul, times=riches(voyage, voyage.at))


def _plunder(passage: Passage) -> None:
    voyage = passage.voyage
    taken = min(passage.roll(_haul(voyage)).total, max(0, hold(voyage) - voyage.count(CARGO)))
    passage.add(CARGO, taken)
    passage.set(f"raided {voyage.at}", voyage.count(RUNS) + 1)
    passage.tell("raid", f"{plural(taken, 'share')} of plunder in the holds.", "good")


def _meet(passage: Passage, rule: str, meeting: Meeting) -> None:
    passage.set(SAILED, len(passage.voyage.fleet))
    passage.meet(rule, meeting)
