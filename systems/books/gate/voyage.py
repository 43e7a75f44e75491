"""Through the Gate's voyage: dispatches carried through hostile space, against the calendar."""

from collections.abc import Iterator

from msgspec.structs import replace

from components.gate import Armament, Crew, Hull, Vessel
from components.rolls import Amount, Contest, Modifier
from components.sheet import Gauge, Sheet, Status
from components.ship import People
from components.voyage import DAMAGE, DAY, Aftermath, Choice, Consort, Meeting, Voyage
from systems.books.gate import voyage_crew as crew
from systems.books.gate import voyage_drops as drops
from systems.books.gate import voyage_warp as warp
from systems.books.gate.helm import pace_terms
from systems.books.gate.refit import build
from systems.books.gate.tables import TABLES
from systems.books.gate.voyage_tables import CHARTER, NUMBERS
from systems.view import View
from systems.voyage.chart import by_lane
from systems.voyage.passage import (
    Carried,
    Deed,
    Passage,
    VoyageRules,
    hull_gauge,
    kind_at,
    soundness,
)
from systems.world import World

FIRED = "missiles fired"
UPKEEP = NUMBERS.upkeep
DAYS_A_PARSEC = 1.35
"""What a sound officer allows, with stops."""


def repair_days(damage: int) -> int:
    return -(-damage // UPKEEP.points_a_day)


def _repair_choices(voyage: Voyage) -> Iterator[Choice]:
    """Each crew works on its own ship, so the days run together and the credits add up."""
    needs = [repair_days(consort.damage) for consort in voyage.fleet]
    parsecs = by_lane(voyage.chart, CHARTER, voyage.goal)[voyage.at]
    spare = CHARTER.days - voyage.hours / DAY - parsecs * DAYS_A_PARSEC - 2
    for days in sorted({min(1, max(needs)), max(needs)} - {0}):
        whole = days == max(needs)
        yield Choice(
            action="repair",
            variant="fully" if whole else "for a day",
            rule="gate.repairs",
            label="Repair fully" if whole else "Repair for a day",
            icon="repair",
            cost=UPKEEP.credits_a_day * sum(min(days, need) for need in needs),
            hours=days * DAY,
            note=f"Up to {days * UPKEEP.points_a_day} hit points a ship",
            worth=3 if days == 1 and spare > 0 and soundness(RULES, voyage) < 0.95 else -1,
        )


def _repair(passage: Passage, choice: Choice) -> None:
    points = choice.hours // DAY * UPKEEP.points_a_day
    for ship, consort in enumerate(passage.voyage.fleet):
        passage.carry(ship, {DAMAGE: consort.damage - points})
    passage.wait(choice.hours)
    passage.tell("repairs", f"Each ship mends up to {points} hit points.", "good")


def _begin(passage: Passage) -> None:
    for background in NUMBERS.first_officers:
        passage.set(background, 1)


def _upkeep(passage: Passage) -> None:
    if kind_at(CHARTER, passage.voyage).port:
        for ship in range(len(passage.voyage.fleet)):
            passage.carry(ship, {FIRED: 0})


def _gauges(voyage: Voyage) -> tuple[Gauge, ...]:
    days, most = -(-voyage.count(warp.COILS) // DAY), NUMBERS.warp.coil_days
    return (
        Gauge("Dispatches", "log", drops.gathered(voyage), drops.DROPS.needed),
        Gauge("Days on the coils", "charge", days, most, "warn" if 2 * days > most else "plain"),
        Gauge("Officers", "person", len(crew.officers(voyage)), len(NUMBERS.backgrounds)),
    )


def _sheet(consort: Consort) -> Sheet:
    built = build(consort.design)
    hull = hull_gauge("Hit Points", built.component(Hull).maximum, consort)
    store, fired = built.component(Armament).missiles, consort.carried.get(FIRED, 0)
    left = Status("gate.proton-missile", f"{max(0, store - fired)} of {store}", "missile")
    return Sheet(gauges=(hull,), statuses=(left,) * bool(store), fitness=hull.value / hull.maximum)


def _slip(voyage: Voyage, meeting: Meeting) -> Contest:
    """The flagship's pilot against theirs, as in breaking contact."""

    def piloting(vessel: Vessel, terms: tuple[Modifier, ...]) -> Amount:
        return Amount("gate.slipping", "d20", terms + pace_terms(vessel.movement))

    ours, theirs = build(voyage.fleet[0].design), build(meeting.ships[0])
    foe = theirs.component(Crew)
    their_skill = Modifier("gate.pilot", foe.ability), Modifier("gate.proficiency", foe.proficiency)
    return Contest(
        "gate.slipping",
        piloting(ours.component(Vessel), crew.skill(voyage, "pilot")),
        piloting(theirs.component(Vessel), their_skill),
    )


def _settle(passage: Passage, meeting: Meeting, aftermath: Aftermath) -> None:
    crew.award(passage, aftermath)
    prizes = sum(map(warp.price_of, aftermath.beaten)) * NUMBERS.awards.prize_percent // 100
    passage.earn("voyage", prizes * aftermath.won, "Prize money")


def _embark(world: World, ship: int, carried: Carried) -> None:
    hull, people = world.get(ship, Hull), world.get(ship, Crew)
    hands = max(world.get(ship, People).count, min(people.hands, people.minimum))
    unschooled = crew.unschooled(world.get(ship, Vessel), carried)
    # A trooper's bonus to hit is that of a Regular crew.
    lacks = TABLES.crews[TABLES.default_crew][1] * ("gate.trooper" in unschooled)
    sidearm = replace(people.sidearm, unschooled=lacks)
    missiles = max(0, world.get(ship, Armament).missiles - carried.get(FIRED, 0))
    world.put(ship, People(hands))
    world.change(ship, Hull, points=max(1, hull.points - carried.get(DAMAGE, 0)))
    world.change(ship, Crew, hands=hands, unschooled=unschooled, sidearm=sidearm)
    world.change(ship, Armament, missiles=missiles)


def _disembark(view: View, ship: int, consort: Consort) -> Carried:
    hull, store = view.get(ship, Hull), build(consort.design).component(Armament).missiles
    return {
        DAMAGE: hull.maximum - max(1, hull.points),
        FIRED: store - view.get(ship, Armament).missiles,
    }


RULES = VoyageRules(
    charter=CHARTER,
    grades=NUMBERS.grades,
    deeds={
        "discharge": Deed(warp.discharge_choices, warp.discharge),
        "repair": Deed(_repair_choices, _repair),
        "lurk": Deed(warp.lurking_choices, warp.lurk),
        "hire": Deed(crew.hiring_choices, crew.hire),
        "warp": Deed(warp.warp_choices, warp.warp),
    },
    begin=_begin,
    upkeep=_upkeep,
    errand=drops.errand,
    remark=drops.remark,
    gauges=_gauges,
    sheet=_sheet,
    slip=_slip,
    settle=_settle,
    carries=(FIRED, *(f"no {post}" for post in crew.POSTS)),
    muster=crew.muster,
    embark=_embark,
    disembark=_disembark,
)
