"""What any port offers: ships, hands and the shipyard."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from components.design import Design
from components.voyage import CASUALTIES, Choice, Consort, Voyage
from systems.rulebook import Rulebook
from systems.voyage.passage import Passage, kind_at, plural


def port_choices(book: Rulebook, voyage: Voyage) -> Iterator[Choice]:
    charter, rule = book.voyage.charter, f"{book.id}.port"
    if not kind_at(charter, voyage).port:
        return
    if lost := sum(consort.carried.get(CASUALTIES, 0) for consort in voyage.fleet):
        yield Choice(
            action="sign on",
            rule=rule,
            label=f"Sign on {plural(lost, 'hand')}",
            icon="crew",
            cost=lost * charter.hand_price,
            note="Fill the berths of those who were lost",
            worth=8,
        )
    short = len(voyage.fleet) < len(charter.fleet)
    for berth in charter.for_sale:
        design = berth.design
        yield Choice(
            action="buy",
            variant=design.hull,
            rule=rule,
            label=f"Buy: {design.hull}",
            icon="plus",
            design=design,
            cost=berth.price or book.build(design).cost or 0,
            note=f"With its crew, who are {design.crew}",
            refusal="The fleet is full" * (len(voyage.fleet) >= charter.most_ships),
            worth=6 + strength(book, design) / 100 if short or not charter.thrifty else -1,
        )


def refit_choice(book: Rulebook, voyage: Voyage, ship: int, design: Design) -> Choice:
    """Whatever is added is paid for and installed in turn. Nothing is paid for what comes out."""
    charter, consort = book.voyage.charter, voyage.fleet[ship]
    design = Design(hull=design.hull, crew=design.crew, parts=design.parts, stats=design.stats)
    choice = Choice(
        action="refit",
        rule=f"{book.id}.port",
        label=f"Refit {consort.name}",
        icon="edit",
        ship=ship,
        design=design,
    )
    old, new = book.build(consort.design), book.build(design)
    if refusal := _refit_refusal(book, voyage, consort, design) or "".join(new.problems[:1]):
        return replace(choice, refusal=refusal)
    cost = minutes = 0
    for before, after in zip(old.lines, new.lines, strict=True):
        added = max(0, after.count - before.count)
        cost += max(0, after.cost - before.cost) + added * charter.prices.get(after.ware.id, 0)
        minutes += added * after.ware.minutes
    cost = max(cost, (new.cost or 0) - (old.cost or 0))
    return replace(choice, cost=cost, hours=-(-minutes // 60) or charter.refit_hours)


def sign_on(passage: Passage, choice: Choice) -> None:
    for ship in range(len(passage.voyage.fleet)):
        passage.carry(ship, {CASUALTIES: 0})
    passage.tell("port", "Every berth is filled again.", "good")


def buy(passage: Passage, choice: Choice) -> None:
    assert choice.design is not None
    fleet, names = passage.voyage.fleet, passage.charter.names
    bought = passage.voyage.count("ships bought")
    fresh = (f"{names[n % len(names)]}{' II' * (n >= len(names))}" for n in count(bought))
    name = next(name for name in fresh if all(name != consort.name for consort in fleet))
    experience = passage.rules.grades[choice.design.crew]
    passage.change(fleet=(*fleet, Consort(name, choice.design, experience=experience)))
    passage.add("ships bought", 1)
    passage.tell("port", f"{name} joins the fleet.", "good")


def refit(passage: Passage, choice: Choice) -> None:
    assert choice.ship is not None
    passage.alter(choice.ship, design=choice.design)
    passage.wait(choice.hours)
    passage.tell("port", f"{passage.voyage.fleet[choice.ship].name} leaves the shipyard.", "good")


def strength(book: Rulebook, design: Design) -> float:
    """A rough fighting value: the hull's, and a fifth more for each grade above the usual."""
    catalogue = book.catalogue
    hull = next(hull for hull in catalogue.hulls if hull.name == design.hull)
    usual = catalogue.crews.index(catalogue.default_crew)
    grade = catalogue.crews.index(design.crew) if design.crew else usual
    return hull.strength * (1 + (grade - usual) / 5)


def _refit_refusal(book: Rulebook, voyage: Voyage, consort: Consort, design: Design) -> str:
    old = consort.design
    if voyage.meeting or voyage.ending or not kind_at(book.voyage.charter, voyage).port:
        return "Only a port has a shipyard"
    if design.hull != old.hull:
        return f"{consort.name} keeps its hull: {old.hull}"
    if design.crew != old.crew:
        return f"Its crew is {old.crew} until experience makes it more"
    for stat in sorted({*old.stats, *design.stats} - {ware.id for ware in book.catalogue.wares}):
        allowed = (old.stats.get(stat), (book.build(old).explicit or old).stats.get(stat))
        if design.stats.get(stat) not in allowed:
            return f"No port can change its {stat}"
    for line in book.build(design).lines:
        if line.automatic and line.shown and line.ware.id in old.stats:
            return f"Its {line.ware.name.lower()} cannot go back to the dice"
    return "Nothing is changed yet" * (design == old)
