"""Mining, the ore market, and the raiders whom a full hold draws."""

from collections.abc import Iterator

from components.rolls import Amount, Check, Modifier
from components.voyage import DAY, Choice, Voyage
from systems import odds
from systems.books.dogfight.tables import TABLES
from systems.books.dogfight.voyage_tables import CHARTER, NUMBERS
from systems.voyage.passage import Passage, kind_at, plural

MINING, ORE = NUMBERS.mining, "ore"


def hold(voyage: Voyage) -> int:
    return sum(TABLES.vehicles[consort.design.hull].cargo for consort in voyage.fleet)


def shifts_left(voyage: Voyage, place: int) -> int:
    kind = kind_at(CHARTER, voyage, place)
    return (MINING.shifts - voyage.count(f"shifts {place}")) * bool(kind.riches and not kind.port)


def raid_check(voyage: Voyage) -> Check:
    laden = Modifier("dogfight.mining", voyage.count(ORE) // MINING.tons_a_point)
    return Check("dogfight.raiders", "d20", (laden,), MINING.raid_dc)


def watch_for_raiders(passage: Passage) -> None:
    """They come in greater strength as the weeks go by."""
    voyage = passage.voyage
    if not kind_at(CHARTER, voyage).port and passage.roll(raid_check(voyage), hostile=True).success:
        stage = voyage.hours * len(CHARTER.foes) // (CHARTER.days * DAY)
        passage.meet("raiders", CHARTER.foes[min(stage, len(CHARTER.foes) - 1)])


def mining_choices(voyage: Voyage) -> Iterator[Choice]:
    kind = kind_at(CHARTER, voyage)
    if kind.port or not kind.riches:
        return
    roll, room = Amount("dogfight.mining", MINING.tons, times=kind.riches), hold(voyage)
    refusals = {
        "No craft has a Mining Beam": all(
            "Mining Beam" not in c.design.parts for c in voyage.fleet
        ),
        "Worked out": not shifts_left(voyage, voyage.at),
        "The holds are full": voyage.count(ORE) >= room,
    }
    risk = odds.percent(odds.chance(raid_check(voyage)))
    yield Choice(
        action="mine",
        rule="dogfight.mining",
        label="Work a shift",
        icon="beam",
        hours=MINING.shift_hours,
        rolls=(roll,),
        note=f"About {odds.mean(roll):.0f} tons; raiders {risk} or more",
        refusal=next((reason for reason, holds in refusals.items() if holds), ""),
        worth=3 if voyage.count(ORE) < 0.85 * room else -1,
    )


def mine(passage: Passage, choice: Choice) -> None:
    passage.wait(choice.hours)
    room = hold(passage.voyage) - passage.voyage.count(ORE)
    tons = min(room, passage.roll(choice.rolls[0]).total)
    passage.add(ORE, tons)
    passage.add(f"shifts {passage.voyage.at}", 1)
    passage.tell("mining", f"{plural(tons, 'ton')} of ore stowed.", "good")
    watch_for_raiders(passage)


def market_choices(voyage: Voyage) -> Iterator[Choice]:
    kind, tons = kind_at(CHARTER, voyage), voyage.count(ORE)
    if kind.port and tons:
        yield Choice(
            action="sell",
            rule="dogfight.mining",
            label=f"Sell {plural(tons, 'ton')} of ore",
            icon="dock",
            note=f"For {tons * kind.riches:,} credits, at {kind.riches} a ton",
            worth=10,
        )


def sell(passage: Passage, choice: Choice) -> None:
    takings = passage.voyage.count(ORE) * kind_at(CHARTER, passage.voyage).riches
    passage.set(ORE, 0)
    passage.earn("mining", takings, "The ore is sold")
