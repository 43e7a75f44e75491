"""How far each engine reaches, and the cells that it burns. One serves the whole fleet."""

from collections.abc import Iterator

from msgspec.structs import replace

from components.rolls import Amount
from components.voyage import DAY, Choice, Voyage
from systems.books.dogfight.tables import YARD
from systems.books.dogfight.voyage_mining import ORE, hold, shifts_left, watch_for_raiders
from systems.books.dogfight.voyage_tables import CHARTER, NUMBERS
from systems.refit import duration
from systems.voyage.chart import by_lane, detour, distance, neighbours
from systems.voyage.passage import Passage, kind_at, plural

ENGINES = NUMBERS.engines
PULSE, GAUSS, ANTIMATTER, WARP = YARD.engines
PLASMA, CROSSINGS = "plasma", "crossings"
"""What is left of the cells that have been opened, in days and in crossings."""
WARES = {ware.id: ware for ware in YARD.wares}
WAY_OUT = YARD.engines[ANTIMATTER].cell
BALANCE = WARES[WAY_OUT].price - ENGINES.deposit
CELL_DAYS = Amount("dogfight.cells", ENGINES.plasma_days)
LEAST_DAYS = 30
DRAWN = {kind: f"{kind} drawn" for kind in NUMBERS.charges}
"""What a craft carries for the charges that each kind of weapon has used."""


def fitted(voyage: Voyage, part: str) -> int:
    return sum(consort.design.parts.count(part) for consort in voyage.fleet)


def cells(voyage: Voyage, engine: str) -> int:
    return fitted(voyage, YARD.engines[engine].cell)


def is_supplied(voyage: Voyage, engine: str) -> bool:
    return bool(fitted(voyage, YARD.engines[engine].supply))


def plasma_days(voyage: Voyage) -> int:
    """A sealed cell counts for the least that it can hold."""
    return voyage.count(PLASMA) + LEAST_DAYS * cells(voyage, PULSE)


def crossings(voyage: Voyage) -> int:
    return voyage.count(CROSSINGS) + ENGINES.crossings_a_cell * cells(voyage, GAUSS)


def can_leave(voyage: Voyage) -> bool:
    return any(
        fitted(voyage, engine) and (cells(voyage, engine) or is_supplied(voyage, engine))
        for engine in (ANTIMATTER, WARP)
    )


def errand(voyage: Voyage) -> tuple[str, int]:
    if can_leave(voyage):
        return f"Leave the system from {voyage.chart.places[voyage.goal].name}", voyage.goal
    far, places = by_lane(voyage.chart, CHARTER, voyage.at), range(voyage.goal)
    ports = [place for place in places if kind_at(CHARTER, voyage, place).port]
    fields = [place for place in places if shifts_left(voyage, place)]
    ore, lacking = voyage.count(ORE), BALANCE - voyage.purse
    port = min(ports, key=lambda place: far[place] - voyage.chart.places[place].x)
    if (
        not fields
        or ore >= 0.85 * hold(voyage)
        or ore * kind_at(CHARTER, voyage, port).riches > lacking
    ):
        return f"Sell the ore, and pay {BALANCE:,} for an {WAY_OUT}", port
    field = min(fields, key=lambda place: far[place] - 2 * voyage.chart.places[place].x)
    return f"Mine ore to raise {BALANCE:,} for an {WAY_OUT}", field


def flight_choices(voyage: Voyage) -> Iterator[Choice]:
    chart, (_, bound) = voyage.chart, errand(voyage)
    near, to_go = neighbours(chart, voyage.at), by_lane(chart, CHARTER, bound)[voyage.at]
    for place in range(len(chart.places)):
        if place == voyage.at:
            continue
        barred = "Nothing aboard reaches the stars" * (
            place == voyage.goal and not can_leave(voyage)
        )
        flight = Choice(action="fly", rule="dogfight.reach", label="", icon="engine", place=place)
        if place in near:
            worth = 1 - detour(chart, CHARTER, voyage.at, place, bound) / 100
            yield from _hops(voyage, replace(flight, refusal=barred, worth=worth))
        fuelled = crossings(voyage) or is_supplied(voyage, GAUSS)
        yield replace(
            flight,
            variant="gauss",
            label=GAUSS,
            icon="warp",
            hours=ENGINES.crossing_hours,
            note=f"Anywhere in the system, on 1/{ENGINES.crossings_a_cell} of a cell",
            refusal=barred or _lack(voyage, GAUSS, bool(fuelled)),
            worth=2 if place == bound and to_go > 6 else -1,
        )
        if fitted(voyage, WARP):
            yield _jump(voyage, replace(flight, worth=3 if place == bound else -1))


def fly(passage: Passage, choice: Choice) -> None:
    assert choice.place is not None
    if choice.variant == "pulse" and not is_supplied(passage.voyage, PULSE):
        burnt = choice.hours // DAY * len(passage.voyage.fleet)
        while passage.voyage.count(PLASMA) < burnt:
            open_cell(passage, YARD.engines[PULSE].cell)
            passage.add(PLASMA, passage.roll(CELL_DAYS).total)
        passage.add(PLASMA, -burnt)
    elif choice.variant == "gauss" and not is_supplied(passage.voyage, GAUSS):
        if not passage.voyage.count(CROSSINGS):
            open_cell(passage, YARD.engines[GAUSS].cell)
            passage.add(CROSSINGS, ENGINES.crossings_a_cell)
        passage.add(CROSSINGS, -1)
    elif choice.variant == "warp":
        cell = min(_warp_cells(passage.voyage), key=passage.voyage.count)
        passage.set(cell, passage.voyage.hours + ENGINES.warp_recharge_hours)
    passage.wait(choice.hours)
    passage.arrive("reach", choice.place)
    if choice.place == passage.voyage.goal:
        passage.meet("voyage", CHARTER.guard)
    else:
        watch_for_raiders(passage)


def cell_choices(voyage: Voyage) -> Iterator[Choice]:
    if not kind_at(CHARTER, voyage).port:
        return
    wanted = {
        feed.cell
        for kind, feed in NUMBERS.charges.items()
        if any(DRAWN[kind] in consort.carried for consort in voyage.fleet)
    }
    for engine, cost, note, worth in (
        (PULSE, 0, "30 to 90 days for one craft", 5 if plasma_days(voyage) < 50 else -1),
        (GAUSS, 0, plural(ENGINES.crossings_a_cell, "crossing"), -1),
        (ANTIMATTER, BALANCE, "The way out: the deposit is paid", 9),
    ):
        ware, aboard = WARES[YARD.engines[engine].cell], voyage.fleet[0].design.parts
        # Coils feed an engine, but no weapon.
        if not (cost and can_leave(voyage)) and (
            ware.id in wanted or not is_supplied(voyage, engine)
        ):
            yield Choice(
                action="cell",
                variant=ware.id,
                rule="dogfight.cells",
                label=f"Buy: {ware.id}",
                icon="charge",
                cost=cost or ware.price,
                hours=-(-ware.minutes // 60),
                note=note,
                refusal="No room for more" * (aboard.count(ware.id) >= YARD.most_cells),
                worth=worth,
            )


def buy_cell(passage: Passage, choice: Choice) -> None:
    design = passage.voyage.fleet[0].design
    passage.alter(0, design=replace(design, parts=(*design.parts, choice.variant)))
    passage.wait(choice.hours)
    passage.tell("cells", f"{choice.variant} installed.", "good")


def _hops(voyage: Voyage, flight: Choice) -> Iterator[Choice]:
    assert flight.place is not None
    days = distance(voyage.chart, CHARTER, voyage.at, flight.place)
    burnt, supplied = days * len(voyage.fleet), is_supplied(voyage, PULSE)
    lack = _lack(voyage, PULSE, supplied or plasma_days(voyage) >= burnt)
    yield replace(
        flight,
        variant="pulse",
        label=PULSE,
        hours=days * DAY,
        note="Fed by the Plasma Coils" if supplied else f"Burns {burnt} days of plasma",
        refusal=flight.refusal or lack,
    )
    sails = fitted(voyage, "Solar Sails")
    yield replace(
        flight,
        variant="coast",
        label="Solar Sails" if sails else "Coast",
        icon="coast",
        hours=days * DAY * (ENGINES.sailing_times if sails else ENGINES.coasting_times),
        note="Slow, and burns nothing",
        worth=flight.worth - 0.5,
    )


def _warp_cells(voyage: Voyage) -> list[str]:
    """The counts that hold the hour at which each is ready."""
    return [f"warp cell {number + 1}" for number in range(cells(voyage, WARP))]


def _jump(voyage: Voyage, flight: Choice) -> Choice:
    wait = min(map(voyage.count, _warp_cells(voyage)), default=0) - voyage.hours
    recharging = f"Ready again in {duration(60 * wait)}" if wait > 0 else ""
    return replace(
        flight,
        variant="warp",
        rule="dogfight.warp-recharge",
        label=WARP,
        icon="warp",
        hours=ENGINES.warp_hours,
        note=f"Anywhere; then {duration(60 * ENGINES.warp_recharge_hours)} to recharge",
        refusal=_lack(voyage, WARP, bool(cells(voyage, WARP))) or recharging,
    )


def _lack(voyage: Voyage, engine: str, fuelled: bool) -> str:
    if not fitted(voyage, engine):
        return f"No craft has a {engine}"
    return "" if fuelled else f"Needs a {YARD.engines[engine].cell}"


def open_cell(passage: Passage, cell: str) -> None:
    fleet = passage.voyage.fleet
    ship = next(ship for ship, consort in enumerate(fleet) if cell in consort.design.parts)
    parts = list(fleet[ship].design.parts)
    parts.remove(cell)
    passage.alter(ship, design=replace(fleet[ship].design, parts=tuple(parts)))
