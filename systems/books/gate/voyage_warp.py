"""Warp travel: speed checks, mishaps, the coils, and whatever waits at the far end."""

from collections.abc import Iterator

from msgspec.structs import replace

from components.design import Design
from components.rolls import Amount, Check, Lookup, Row
from components.voyage import DAY, Choice, Meeting, Voyage
from systems import odds
from systems.books.gate import encounters
from systems.books.gate.tables import TABLES, YARD
from systems.books.gate.voyage_crew import skill
from systems.books.gate.voyage_drops import errand, lacking
from systems.books.gate.voyage_tables import CHARTER, NUMBERS
from systems.voyage.chart import detour, distance, neighbours
from systems.voyage.passage import Passage, kind_at, plural

WARP, COILS = NUMBERS.warp, "coils"
COIL_HOURS = WARP.coil_days * DAY
MISHAP = Lookup("gate.mishap", "d2", (), (Row(1, "drive failure"), Row(2, "misjump")))
_HAZARDS = ("a shuttle", "asteroid field", "ion storm", "derelict")
HAZARD = Lookup("gate.deep-hazards", "d4", (), tuple(map(Row, range(1, 5), _HAZARDS)))


def hours_in_warp(parsecs: int, speed: int) -> int:
    return -(-parsecs * WARP.days * DAY // speed)


def speed_check(voyage: Voyage, speed: int) -> Check:
    return Check("gate.warp-speed", "d20", skill(voyage, "engineer"), speed)


def mishap_chance(check: Check) -> float:
    return 1 - odds.chance(replace(check, target=check.target - WARP.mishap_margin + 1))


def warp_choices(voyage: Voyage) -> Iterator[Choice]:
    chart, left = voyage.chart, CHARTER.days * DAY - voyage.hours
    to_go = distance(chart, CHARTER, voyage.at, voyage.goal)
    pace = WARP.speeds[2 * (hours_in_warp(to_go, WARP.sustained) > left)]
    _, bound = errand(voyage)
    for place in neighbours(chart, voyage.at):
        early = place == voyage.goal and lacking(voyage) > 0
        parsecs = distance(chart, CHARTER, voyage.at, place)
        astray = detour(chart, CHARTER, voyage.at, place, bound)
        for speed in WARP.speeds:
            hours, check = hours_in_warp(parsecs, speed), speed_check(voyage, speed)
            risky, over = speed > WARP.sustained, _days_over(voyage.count(COILS) + hours)
            risk = f"{odds.percent(mishap_chance(check))} risk of a mishap"
            yield Choice(
                action="warp",
                variant=str(speed),
                rule="gate.warp-speed",
                label=f"Standard by {speed}",
                icon="warp",
                place=place,
                hours=hours,
                rolls=(check,) * risky,
                note=risk if risky else "Sure and steady",
                refusal="Gather the dispatches first" * early,
                warning=f"The coils overrun by {plural(over, 'day')}" * bool(over),
                worth=1
                + (speed == pace)
                - (astray + over - kind_at(CHARTER, voyage, place).port) / 9,
            )


def warp(passage: Passage, choice: Choice) -> None:
    assert choice.place is not None
    place, speed = choice.place, int(choice.variant)
    parsecs = distance(passage.voyage.chart, CHARTER, passage.voyage.at, place)
    if choice.rolls and not (outcome := passage.roll(choice.rolls[0])).success:
        if outcome.margin > -WARP.mishap_margin:
            speed = outcome.total
            passage.tell("warp-speed", f"The drive makes only Standard by {speed}.", "warn")
        elif passage.roll(MISHAP).row:
            place = _misjump(passage, place)
        else:
            days = passage.roll(Amount("gate.mishap", WARP.breakdown_days)).total
            passage.wait(days * DAY)
            passage.tell("mishap", f"The drive takes {plural(days, 'day')} to restart.", "bad")
            return
    hours, before = hours_in_warp(parsecs, speed), passage.voyage.count(COILS)
    passage.wait(hours)
    passage.add(COILS, hours)
    if over := _days_over(before + hours) - _days_over(before):
        dose = passage.roll(Amount("gate.coils", WARP.radiation, times=over)).total
        passage.harm("coils", dict.fromkeys(range(len(passage.voyage.fleet)), dose))
    passage.arrive("warp-speed", place)
    if place == passage.voyage.goal and not lacking(passage.voyage):
        passage.meet("voyage", CHARTER.guard)
    elif passage.voyage.fleet and not kind_at(CHARTER, passage.voyage).port:
        roll_encounter(passage)


def discharge_choices(voyage: Voyage) -> Iterator[Choice]:
    if charge := voyage.count(COILS):
        yield Choice(
            action="discharge",
            rule="gate.coils",
            label="Discharge the coils",
            icon="charge",
            hours=WARP.discharge_hours,
            note=f"Good for {WARP.coil_days} more days in warp",
            refusal="No gravity well here" * (not kind_at(CHARTER, voyage).well),
            worth=4 if charge > COIL_HOURS * 0.4 else -1,
        )


def discharge(passage: Passage, choice: Choice) -> None:
    passage.wait(choice.hours)
    passage.set(COILS, 0)
    passage.tell("coils", "The coils are clean.", "good")


def lurking_choices(voyage: Voyage) -> Iterator[Choice]:
    if not kind_at(CHARTER, voyage).port:
        yield Choice(
            action="lurk",
            rule="gate.encounter",
            label="Lie in wait",
            icon="hidden",
            hours=NUMBERS.upkeep.lurking_days * DAY,
            rolls=(encounters.TABLE,),
            note="For a prize, or for something worse",
        )


def lurk(passage: Passage, choice: Choice) -> None:
    passage.wait(choice.hours)
    roll_encounter(passage)


def roll_encounter(passage: Passage) -> None:
    total = passage.roll(encounters.TABLE).total
    hazard = passage.roll(HAZARD).row if total == NUMBERS.upkeep.hazard_total else 0
    if hazard:
        (_cross_asteroids, _ride_out_storm, _strip_derelict)[hazard - 1](passage)
    else:
        label, ships = encounters.met(total, passage.roll)
        passage.meet("encounter", Meeting(label=label, ships=ships))


def price_of(design: Design) -> int:
    return YARD.prices.get(design.hull, 0)


def _cross_asteroids(passage: Passage) -> None:
    voyage, damage = passage.voyage, {}
    for ship, consort in enumerate(voyage.fleet):
        dodge = Check(
            "gate.asteroids", "d20", skill(voyage, "pilot", ship), TABLES.hazards.piloting
        )
        if not passage.roll(dodge, consort.name).success:
            damage[ship] = passage.roll(Amount("gate.asteroids", TABLES.hazards.collision)).total
    passage.harm("deep-hazards", damage)


def _ride_out_storm(passage: Passage) -> None:
    days = NUMBERS.upkeep.storm_days
    passage.wait(days * DAY)
    passage.tell("deep-hazards", f"The storm holds the fleet for {plural(days, 'day')}.", "warn")


def _strip_derelict(passage: Passage) -> None:
    hull = TABLES.encounters[passage.roll(encounters.TABLE).total].hull
    worth = price_of(Design(hull=hull)) * NUMBERS.awards.derelict_percent // 100
    passage.earn("deep-hazards", worth, f"Salvage from a dead {hull}")


def _misjump(passage: Passage, meant: int) -> int:
    """Anywhere near where it was bound, except the Gate itself."""
    chart = passage.voyage.chart
    near = [
        place
        for place in range(passage.voyage.goal)
        if place != meant and distance(chart, CHARTER, place, meant) <= WARP.misjump_parsecs
    ]
    rows = tuple(Row(face, chart.places[place].name) for face, place in enumerate(near, 1))
    return near[passage.roll(Lookup("gate.mishap", f"d{len(near)}", (), rows)).row]


def _days_over(hours: int) -> int:
    return max(0, -(-(hours - COIL_HOURS) // DAY))
