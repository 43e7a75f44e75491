"""The search: Starcaster jumps, navigation, extended scans, landings, and the hunters."""

from collections.abc import Iterator

from components.emperor import Crew, DynamicDrive, Ratings, Structure
from components.rolls import Amount, Check
from components.voyage import Choice, Consort, Voyage
from systems import odds
from systems.books.emperor import pools
from systems.books.emperor.construction import build
from systems.books.emperor.pools import POOL, Terms, dice
from systems.books.emperor.voyage_tables import CHARTER, NUMBERS
from systems.voyage.chart import distance
from systems.voyage.passage import Passage, kind_at, plural

TRAVEL, HUNT = NUMBERS.travel, NUMBERS.hunt
FINDS, SUCCESSES, ALARM = "finds", "successes", "alarm"
SITE = "trace"
SOUGHT = tuple(NUMBERS.scans.items())
"""Each thing to find, with the successes that it takes."""


def ratings(consort: Consort) -> Ratings:
    return build(consort.design).component(Ratings)


def crew_dice(consort: Consort) -> Terms:
    return dice("crew", build(consort.design).component(Crew).pool)


def full_structure(consort: Consort) -> int:
    return build(consort.design).component(Structure).maximum


def soundness(voyage: Voyage) -> float:
    fleet = voyage.fleet
    return 1 - sum(one.damage for one in fleet) / sum(map(full_structure, fleet))


def next_site(voyage: Voyage) -> int:
    """The throne, once all is found."""
    sites = [index for index, place in enumerate(voyage.chart.places) if place.kind == SITE]
    return (*sites, voyage.goal)[min(len(sites), voyage.count(FINDS))]


def starcast(voyage: Voyage, light_years: int) -> Check:
    far = dice("starcaster", -(light_years // TRAVEL.light_years_a_die))
    return Check("emperor.starcaster", POOL, (*crew_dice(voyage.fleet[0]), *far), 1)


def navigation(voyage: Voyage) -> Check:
    return Check("emperor.navigation", POOL, crew_dice(voyage.fleet[0]), 1)


def jump_choices(voyage: Voyage) -> Iterator[Choice]:
    chart, site = voyage.chart, next_site(voyage)
    battered = soundness(voyage) < (0.9 if site == voyage.goal else 0.65)
    for place in range(len(chart.places)):
        if place == voyage.at:
            continue
        far = distance(chart, CHARTER, voyage.at, place)
        check, shaken = starcast(voyage, far), min(_shaken(far), voyage.count(ALARM))
        haven = battered and kind_at(CHARTER, voyage, place).port
        wanted = 2 - far / 1000 if haven and not kind_at(CHARTER, voyage).port else place == site
        yield Choice(
            action="jump",
            rule="emperor.starcaster",
            label="Starcast",
            icon="warp",
            place=place,
            hours=TRAVEL.jump_hours + TRAVEL.approach_hours,
            rolls=(check, navigation(voyage)),
            note=f"Lowers the alarm by {shaken}" if shaken else "Then navigate in from the edge",
            refusal="Not without the heir" * (place == voyage.goal != site),
            worth=float(wanted),
        )


def jump(passage: Passage, choice: Choice) -> None:
    assert choice.place is not None
    far = distance(passage.voyage.chart, CHARTER, passage.voyage.at, choice.place)
    passage.wait(TRAVEL.jump_hours)
    passage.add(ALARM, -_shaken(far))
    if not passage.roll(choice.rolls[0]).success:
        passage.wait(TRAVEL.astray_hours)
        passage.tell("starcaster", "The fleet comes out a day off its mark.", "bad")
    passage.wait(TRAVEL.approach_hours)
    while not passage.roll(choice.rolls[1]).success:
        passage.wait(TRAVEL.approach_hours)
    passage.arrive("navigation", choice.place)
    if choice.place == passage.voyage.goal:
        passage.meet("voyage", CHARTER.guard)
    elif not kind_at(CHARTER, passage.voyage).port:
        _hunt(passage)


def scan_choices(voyage: Voyage) -> Iterator[Choice]:
    if not (wanted := _successes_wanted(voyage)):
        return
    best = max(voyage.fleet, key=lambda one: pools.size(_sensors(one)))
    for label, extra, alarm in (
        ("Listen quietly", 0, HUNT.quiet_alarm),
        ("Sweep at full power", HUNT.sweep_dice, HUNT.sweep_alarm),
    ):
        roll = Amount("emperor.extended_scan", POOL, (*_sensors(best), *dice("hunters", extra)))
        expected = odds.mean(roll) * HUNT.watch_hours
        yield Choice(
            action="scan",
            variant="sweep" if extra else "quiet",
            rule="emperor.extended_scan",
            label=label,
            icon="scan" if extra else "sensors",
            hours=HUNT.watch_hours,
            rolls=(roll,),
            note=f"About {expected:.0f} of the {wanted} successes; alarm +{alarm}",
            worth=3 + min(expected, wanted) / wanted - alarm / 5,
        )


def scan(passage: Passage, choice: Choice) -> None:
    """A roll an hour, until the watch ends or the thing is found."""
    for _ in range(HUNT.watch_hours):
        passage.wait(1)
        passage.add(SUCCESSES, passage.roll(choice.rolls[0]).total)
        if not _successes_wanted(passage.voyage):
            thing = SOUGHT[passage.voyage.count(FINDS)][0].lower()
            passage.tell("extended_scan", f"The {thing} is found, under a storm.", "good")
            break
    raised = HUNT.sweep_alarm if choice.variant == "sweep" else HUNT.quiet_alarm
    passage.set(ALARM, min(HUNT.most_alarm, passage.voyage.count(ALARM) + raised))
    _hunt(passage)


def landing_choices(voyage: Voyage) -> Iterator[Choice]:
    if not _at_site(voyage) or _successes_wanted(voyage):
        return
    for ship, consort in enumerate(voyage.fleet):
        parts = build(consort.design).components
        dynamic = sum(part.most for part in parts if isinstance(part, DynamicDrive))
        handling = dice("handling", ratings(consort).handling + dynamic)
        check = Check("emperor.landing", POOL, (*crew_dice(consort), *handling), 1)
        yield Choice(
            action="land",
            variant=consort.name,
            rule="emperor.landing",
            label=f"Land {consort.name}",
            icon="land",
            ship=ship,
            hours=TRAVEL.approach_hours,
            rolls=(check,),
            note="Through the storm: failure does damage",
            worth=3 + odds.chance(check),
        )
    yield Choice(
        action="land",
        variant="later",
        rule="emperor.landing",
        label="Wait out the storm",
        icon="clock",
        hours=TRAVEL.storm_hours,
        note="A calm landing needs no roll",
        worth=3.25,
    )


def land(passage: Passage, choice: Choice) -> None:
    passage.wait(choice.hours)
    if choice.ship is not None and not passage.roll(choice.rolls[0], choice.variant).success:
        passage.harm("landing", {choice.ship: passage.roll(pools.mishap(), choice.variant).total})
        return
    passage.earn("voyage", kind_at(CHARTER, passage.voyage).riches, "A loyalist cache")
    passage.add(FINDS, 1)
    passage.set(SUCCESSES, 0)
    name = passage.voyage.chart.places[next_site(passage.voyage)].name
    lead = (
        "The trail leads on"
        if passage.voyage.count(FINDS) < len(SOUGHT)
        else "The heir is aboard. On"
    )
    passage.tell("voyage", f"{lead} to {name}.", "good")


def hiding_choices(voyage: Voyage) -> Iterator[Choice]:
    if alarm := voyage.count(ALARM):
        yield Choice(
            action="hide",
            rule="emperor.hunters",
            label="Lie low",
            icon="hidden",
            hours=HUNT.hiding_hours,
            note=f"Alarm −{min(alarm, HUNT.hiding_alarm)}",
            worth=4.5 if alarm >= 7 and next_site(voyage) != voyage.goal else -1,
        )


def hide(passage: Passage, choice: Choice) -> None:
    passage.wait(choice.hours)
    passage.add(ALARM, -HUNT.hiding_alarm)
    passage.tell("hunters", f"The fleet lies dark for {plural(choice.hours, 'hour')}.")


def _hunt(passage: Passage) -> None:
    """The least stealthy ship gives the fleet away."""
    voyage = passage.voyage
    if not voyage.count(ALARM):
        return
    stealth = min(ratings(consort).stealth for consort in voyage.fleet)
    terms = (*dice("hunters", voyage.count(ALARM)), *dice("stealth", -stealth))
    check = Check("emperor.hunters", POOL, terms, HUNT.hunters_need)
    if passage.roll(check, hostile=True).success:
        passage.meet("hunters", CHARTER.foes[min(voyage.count(FINDS), len(CHARTER.foes) - 1)])


def _sensors(consort: Consort) -> Terms:
    return *crew_dice(consort), *dice("sensor", ratings(consort).sensor)


def _shaken(light_years: int) -> int:
    return light_years // (2 * TRAVEL.light_years_a_die)


def _at_site(voyage: Voyage) -> bool:
    return voyage.at == next_site(voyage) != voyage.goal


def _successes_wanted(voyage: Voyage) -> int:
    if not _at_site(voyage):
        return 0
    return max(0, SOUGHT[voyage.count(FINDS)][1] - voyage.count(SUCCESSES))
