"""Last Emperor's voyage: four searches for the lost heir, with hunters closing in."""

from collections.abc import Iterator

from components.design import Design
from components.emperor import Ratings, Structure
from components.rolls import Amount, Contest
from components.sheet import Gauge, Sheet
from components.voyage import DAMAGE, DAY, Aftermath, Choice, Consort, Meeting, Voyage
from systems.books.emperor import voyage_search as search
from systems.books.emperor.construction import build
from systems.books.emperor.pools import POOL, dice, successes
from systems.books.emperor.voyage_search import ALARM, FINDS, SOUGHT, SUCCESSES
from systems.books.emperor.voyage_tables import CHARTER, NUMBERS
from systems.view import View
from systems.voyage.passage import Carried, Deed, Passage, VoyageRules, hull_gauge, kind_at
from systems.world import World

YARD = NUMBERS.yard


def _repair_choices(voyage: Voyage) -> Iterator[Choice]:
    if points := sum(min(one.damage, YARD.structure_a_day) for one in voyage.fleet):
        yield Choice(
            action="repair",
            rule="emperor.port",
            label="A day in dock",
            icon="repair",
            cost=points * YARD.spaces_a_point,
            hours=DAY,
            note=f"Up to {YARD.structure_a_day} Structure a ship",
            refusal="Needs a port" * (not kind_at(CHARTER, voyage).port),
            worth=7 if search.soundness(voyage) < 0.9 else -1,
        )


def _repair(passage: Passage, choice: Choice) -> None:
    for ship, consort in enumerate(passage.voyage.fleet):
        passage.carry(ship, {DAMAGE: consort.damage - YARD.structure_a_day})
    passage.wait(choice.hours)
    passage.tell("port", "The dockyard does a day's work.", "good")


def _errand(voyage: Voyage) -> tuple[str, int]:
    site = search.next_site(voyage)
    name = voyage.chart.places[site].name
    if site == voyage.goal:
        return f"Bring the heir to {name}", site
    return f"Find the {SOUGHT[voyage.count(FINDS)][0].lower()} at {name}, and land", site


def _gauges(voyage: Voyage) -> tuple[Gauge, ...]:
    finds, alarm, most = voyage.count(FINDS), voyage.count(ALARM), NUMBERS.hunt.most_alarm
    needed = SOUGHT[min(finds, len(SOUGHT) - 1)][1]
    return (
        Gauge("Finds", "flag", finds, len(SOUGHT)),
        Gauge("Scan", "scan", min(needed, voyage.count(SUCCESSES)), needed),
        Gauge("Alarm", "warning", alarm, most, "bad" if 2 * alarm >= most else "plain"),
    )


def _remark(voyage: Voyage, place: int) -> str:
    on_the_trail = voyage.chart.places[place].kind == search.SITE
    return "Searched" * (on_the_trail and place < search.next_site(voyage))


def _sheet(consort: Consort) -> Sheet:
    hull = hull_gauge("Structure", search.full_structure(consort), consort)
    return Sheet(gauges=(hull,), fitness=hull.value / hull.maximum)


def _slip(voyage: Voyage, meeting: Meeting) -> Contest:
    """Our slowest ship against their fastest."""

    def piloting(design: Design) -> Amount:
        ratings = build(design).component(Ratings)
        terms = (
            *search.crew_dice(Consort("pilot", design)),
            *dice("handling", ratings.handling),
            *successes("acceleration", ratings.acceleration),
        )
        return Amount("emperor.slipping", POOL, terms)

    def pace(design: Design) -> tuple[int, int]:
        ratings = build(design).component(Ratings)
        return ratings.acceleration, ratings.handling

    slowest = min((consort.design for consort in voyage.fleet), key=pace)
    return Contest("emperor.slipping", piloting(slowest), piloting(max(meeting.ships, key=pace)))


def _settle(passage: Passage, meeting: Meeting, aftermath: Aftermath) -> None:
    if aftermath.won:
        spaces = sum(build(design).component(Ratings).spaces for design in aftermath.beaten)
        passage.earn("port", spaces * YARD.salvage_percent // 100, "Salvage")
        passage.set(ALARM, 0)
    passage.season("voyage", aftermath.fought + len(aftermath.beaten))


def _embark(world: World, ship: int, carried: Carried) -> None:
    left = world.get(ship, Structure).left - carried.get(DAMAGE, 0)
    world.change(ship, Structure, left=max(1, left))


def _disembark(view: View, ship: int, consort: Consort) -> Carried:
    structure = view.get(ship, Structure)
    return {DAMAGE: structure.maximum - max(1, structure.left)}


RULES = VoyageRules(
    charter=CHARTER,
    grades=NUMBERS.grades,
    deeds={
        "scan": Deed(search.scan_choices, search.scan),
        "land": Deed(search.landing_choices, search.land),
        "hide": Deed(search.hiding_choices, search.hide),
        "repair": Deed(_repair_choices, _repair),
        "jump": Deed(search.jump_choices, search.jump),
    },
    errand=_errand,
    gauges=_gauges,
    remark=_remark,
    sheet=_sheet,
    slip=_slip,
    settle=_settle,
    carries=(),
    embark=_embark,
    disembark=_disembark,
)
