"""The 5e voyage: mine the price of the way out, while the wages fall due each week."""

from collections.abc import Iterator

from msgspec.structs import replace

from components.dogfight import Armament, Cells, Compartments, HitPoints
from components.rolls import Amount, Contest, Modifier
from components.sheet import Gauge, Sheet, Status, Tone
from components.voyage import DAMAGE, DAY, Aftermath, Choice, Consort, Meeting, Voyage
from systems.books.dogfight import voyage_charges as charges
from systems.books.dogfight import voyage_engines as engines
from systems.books.dogfight import voyage_mining as mining
from systems.books.dogfight.compartments import DESTROYED, DISABLED, functions_out
from systems.books.dogfight.craft import vehicle
from systems.books.dogfight.dexterity import DEXTERITY, advantage
from systems.books.dogfight.prices import build
from systems.books.dogfight.shipyard import DEFAULT_GRADE
from systems.books.dogfight.tables import GUNS, TABLES, YARD
from systems.books.dogfight.voyage_tables import CHARTER, NUMBERS
from systems.view import View
from systems.voyage.passage import (
    Carried,
    Deed,
    Passage,
    VoyageRules,
    hull_gauge,
    kind_at,
    plural,
    soundness,
)
from systems.world import World

WEEK, WEEKS_PAID = 7 * DAY, "weeks paid"
PARTS = tuple(f"part {row + 1}" for row in range(max(map(len, TABLES.parts.values()))))
OFFLINE = {kind: f"{kind} offline" for kind in GUNS}
FIRED = {kind: f"{kind} fired" for kind, gun in GUNS.items() if gun.missile}


def wages(voyage: Voyage) -> int:
    """A week's, rounded up to whole credits."""
    units = sum(round(build(one.design).wages * YARD.units_per_credit) for one in voyage.fleet)
    return -(-units // YARD.units_per_credit)


def _pay_wages(passage: Passage) -> None:
    """Unpaid crews lose a grade. With none left to lose, they mutiny."""
    while passage.voyage.count(WEEKS_PAID) < passage.voyage.hours // WEEK:
        passage.add(WEEKS_PAID, 1)
        due, grades = wages(passage.voyage), list(NUMBERS.grades)
        if due <= passage.voyage.purse:
            passage.change(purse=passage.voyage.purse - due)
            passage.tell("payday", f"A week's wages: {due:,} credits.", "warn")
            continue
        passage.tell("payday", f"Wages of {due:,} go unpaid. Every crew loses a grade.", "bad")
        for ship, consort in enumerate(passage.voyage.fleet):
            if not (rank := grades.index(consort.design.crew)):
                passage.end(False, "Unpaid once too often, the crews take the ships.")
                return
            design = replace(consort.design, crew=grades[rank - 1])
            passage.alter(ship, design=design, experience=NUMBERS.grades[design.crew])


def _rest_choices(voyage: Voyage) -> Iterator[Choice]:
    hits = [one.carried.get(part, 0) for one in voyage.fleet for part in PARTS]
    if not any(hits) and not any(one.damage for one in voyage.fleet):
        return
    exposed = "" if kind_at(CHARTER, voyage).port else "; raiders may come"
    sound = soundness(RULES, voyage)
    for variant, hours, note, wanted in (
        ("Short", NUMBERS.rests.short, "Half HP, and disabled parts", sound < 0.85 or any(hits)),
        ("Long", NUMBERS.rests.long, "All HP, and every part", sound < 0.5 or DESTROYED in hits),
    ):
        yield Choice(
            action="rest",
            variant=variant,
            rule="dogfight.rests",
            label=f"{variant} rest",
            icon="repair",
            hours=hours,
            note=note + exposed,
            worth=4 + hours / 100 if wanted else -1,
        )


def _rest(passage: Passage, choice: Choice) -> None:
    long = choice.variant == "Long"
    for ship, consort in enumerate(passage.voyage.fleet):
        healed = consort.damage if long else TABLES.vehicles[consort.design.hull].hit_points // 2
        mended = [part for part in PARTS if long or consort.carried.get(part) == DISABLED]
        passage.carry(ship, dict.fromkeys((*mended, *OFFLINE.values()), 0))
        passage.carry(ship, {DAMAGE: consort.damage - healed})
    passage.wait(choice.hours)
    passage.tell("rests", f"The mechanics finish a {choice.variant.lower()} rest.", "good")
    mining.watch_for_raiders(passage)


def _rearming_choices(voyage: Voyage) -> Iterator[Choice]:
    for kind, name in FIRED.items():
        fired = sum(consort.carried.get(name, 0) for consort in voyage.fleet)
        if fired and kind_at(CHARTER, voyage).port:
            ware = engines.WARES[GUNS[kind].name]
            yield Choice(
                action="rearm",
                variant=kind,
                rule="dogfight.port",
                label=f"Buy: {ware.id}",
                icon=GUNS[kind].icon,
                cost=ware.price,
                hours=-(-ware.minutes // 60),
                note=f"{plural(fired, 'rack')} empty",
                worth=-1,
            )


def _rearm(passage: Passage, choice: Choice) -> None:
    fired = [consort.carried.get(FIRED[choice.variant], 0) for consort in passage.voyage.fleet]
    passage.carry(fired.index(max(fired)), {FIRED[choice.variant]: max(fired) - 1})
    passage.wait(choice.hours)
    passage.tell("port", f"{GUNS[choice.variant].name} loaded.", "good")


def _gauges(voyage: Voyage) -> tuple[Gauge, ...]:
    plasma, due = engines.plasma_days(voyage), wages(voyage)
    tone: Tone = "warn" if due > voyage.purse else "plain"
    return (
        Gauge("Tons of ore", "meteor", voyage.count(mining.ORE), mining.hold(voyage)),
        Gauge("Plasma days", "plasma", plasma, max(plasma, 3 * engines.LEAST_DAYS)),
        Gauge(f"Payday: {due:,}", "crew", voyage.hours % WEEK // DAY, WEEK // DAY, tone),
    )


def _remark(voyage: Voyage, place: int) -> str:
    kind = kind_at(CHARTER, voyage, place)
    if kind.port or not kind.riches:
        return f"{kind.riches} a ton" * kind.port
    left = mining.shifts_left(voyage, place)
    return f"×{kind.riches}, {plural(left, 'shift')}" if left else "worked out"


def _sheet(consort: Consort) -> Sheet:
    craft, carried = TABLES.vehicles[consort.design.hull], consort.carried
    hull = hull_gauge("HP", craft.hit_points, consort)
    statuses = [
        Status("dogfight.part", name, "breach", "bad" if hits == DESTROYED else "warn")
        for name, part in zip(craft.parts, PARTS, strict=False)
        if (hits := carried.get(part))
    ]
    for weapon in build(consort.design).component(Armament).weapons:
        if weapon.kind in FIRED:
            left = f"{max(0, weapon.ammo - carried.get(FIRED[weapon.kind], 0))} of {weapon.ammo}"
            statuses.append(Status(f"dogfight.{weapon.kind}", left, GUNS[weapon.kind].icon))
    statuses += charges.statuses(consort)
    return Sheet(gauges=(hull,), statuses=tuple(statuses), fitness=hull.value / hull.maximum)


def _slip(voyage: Voyage, meeting: Meeting) -> Contest:
    """Our slowest craft against their fastest, as in a contest for the range."""
    ours = min((one.design for one in voyage.fleet), key=lambda d: TABLES.vehicles[d.hull].speed)
    theirs = max(meeting.ships, key=lambda design: TABLES.vehicles[design.hull].speed)
    first, second = (
        Amount(
            "dogfight.slipping",
            "d20",
            (DEXTERITY, Modifier("dogfight.proficiency", TABLES.grades[one.crew or DEFAULT_GRADE]))
            + (advantage("dogfight.speed"),)
            * (TABLES.vehicles[one.hull].speed > TABLES.vehicles[other.hull].speed),
        )
        for one, other in ((ours, theirs), (theirs, ours))
    )
    return Contest("dogfight.slipping", first, second)


def _settle(passage: Passage, meeting: Meeting, aftermath: Aftermath) -> None:
    passage.set(mining.ORE, min(passage.voyage.count(mining.ORE), mining.hold(passage.voyage)))
    passage.earn("raiders", NUMBERS.mining.bounty * len(aftermath.beaten), "Bounty")
    passage.season("voyage", aftermath.fought + len(aftermath.beaten))


def _upkeep(passage: Passage) -> None:
    _pay_wages(passage)
    if not mining.hold(passage.voyage) and not engines.can_leave(passage.voyage):
        passage.end(False, "With the last hold gone, nothing can pay for the way out.")


def _embark(world: World, ship: int, carried: Carried) -> None:
    craft = vehicle(world, ship)
    hull = max(1, craft.hit_points - carried.get(DAMAGE, 0))
    hits = tuple(min(DESTROYED, carried.get(part, 0)) for part in PARTS[: len(craft.parts)])
    parts = Compartments(hits, functions_out(craft.parts, hits))
    shield = world.get(ship, HitPoints).shield * ("shields" not in parts.out)
    weapons = tuple(
        replace(
            weapon,
            offline=min(weapon.mounts, carried.get(OFFLINE[weapon.kind], 0)),
            ammo=max(0, weapon.ammo - carried.get(FIRED.get(weapon.kind, ""), 0)),
        )
        for weapon in world.get(ship, Armament).weapons
    )
    world.change(ship, HitPoints, hull=hull, shield=shield, halved=2 * hull <= craft.hit_points)
    world.put(ship, parts, Armament(weapons), charges.cells_of(weapons, carried))


def _disembark(view: View, ship: int, consort: Consort) -> Carried:
    carried = dict(zip(PARTS, view.get(ship, Compartments).hits, strict=False))
    carried[DAMAGE] = vehicle(view, ship).hit_points - max(1, view.get(ship, HitPoints).hull)
    stowed = {one.kind: one.ammo for one in build(consort.design).component(Armament).weapons}
    for weapon in view.get(ship, Armament).weapons:
        carried[OFFLINE[weapon.kind]] = weapon.offline
        if weapon.kind in FIRED:
            carried[FIRED[weapon.kind]] = stowed[weapon.kind] - weapon.ammo
    return carried | charges.drawn_from(view.find(ship, Cells) or Cells({}))


RULES = VoyageRules(
    charter=CHARTER,
    grades=NUMBERS.grades,
    deeds={
        "mine": Deed(mining.mining_choices, mining.mine),
        "sell": Deed(mining.market_choices, mining.sell),
        "rest": Deed(_rest_choices, _rest),
        "cell": Deed(engines.cell_choices, engines.buy_cell),
        "load": Deed(charges.loading_choices, charges.load),
        "rearm": Deed(_rearming_choices, _rearm),
        "fly": Deed(engines.flight_choices, engines.fly),
    },
    upkeep=_upkeep,
    errand=engines.errand,
    gauges=_gauges,
    remark=_remark,
    sheet=_sheet,
    slip=_slip,
    settle=_settle,
    carries=(*PARTS, *OFFLINE.values(), *FIRED.values(), *engines.DRAWN.values(), charges.ON_CELLS),
    muster=lambda voyage: {charges.ON_CELLS: 1},
    embark=_embark,
    disembark=_disembark,
)
