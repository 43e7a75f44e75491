"""Works one step of a voyage for a worked example."""

from msgspec.structs import replace

from components.design import Design
from components.example import Figure, Given, Working
from components.rolls import Check, Contest
from components.voyage import Aftermath, Choice, Meeting
from systems import odds
from systems.dice import Roller
from systems.refit import duration, money, refitted
from systems.rulebook import Rulebook
from systems.voyage import loop
from systems.voyage.chart import distance
from systems.voyage.passage import Passage

SEED = 1


def work_step(book: Rulebook, given: Given, dice: Roller) -> Working:
    """docs/voyage.md lists the inputs and the figures."""
    passage = Passage(book.voyage, loop.begin(book, SEED), dice)
    _stage(passage, given)
    before, deed = passage.voyage, str(given["do"])
    figures = dict.fromkeys(("chance", "cost", "distance"), Figure("", ""))
    if deed in ("win", "escape"):
        assert before.meeting is not None
        ships, won = before.meeting.ships, deed == "win"
        loop.part(passage, Aftermath(won, ships * won, ships * (not won)))
    else:
        choice = _chosen(book, passage, deed, given)
        figures |= _choice_figures(passage, choice)
        if not choice.refusal:
            loop.carry_out(passage, choice)
    after, currency = passage.voyage, passage.charter.currency
    news = after.log[len(before.log) :]
    told = " ".join(entry.text for entry in news if entry.roll is None)
    rolled = [entry.outcome for entry in news if entry.outcome]
    faces = " ".join(str(face.value) for outcome in rolled[:1] for face in outcome.faces)
    figures |= {
        "roll": Figure("The roll", str(rolled[0].total) if rolled else "none", faces),
        "time": Figure("Time taken", duration(60 * (after.hours - before.hours))),
        "purse": Figure("The purse", money(after.purse, currency)),
        "place": Figure("The fleet is at", after.place.name, told),
        "met": Figure("In the way", after.meeting.label if after.meeting else "nothing"),
        "ships": Figure("Ships", str(len(after.fleet))),
    }
    flagship = (after.fleet or before.fleet)[0]
    for gauge in (*book.voyage.gauges(after), *book.voyage.sheet(flagship).gauges):
        figures[gauge.label] = Figure(gauge.label, f"{gauge.value:,} of {gauge.maximum:,}")
    note = f"{flagship.experience:,} experience"
    figures["grade"] = Figure("The flagship's crew", flagship.design.crew, note)
    return Working(figures, flagship.design)


def _stage(passage: Passage, given: Given) -> None:
    kinds = [place.kind for place in passage.voyage.chart.places]
    if given.get("at"):
        passage.change(trail=(0, kinds.index(str(given["at"]))))
    if grade := str(given.get("grade", "")):
        for ship, consort in enumerate(passage.voyage.fleet):
            design = replace(consort.design, crew=grade)
            passage.alter(ship, design=design, experience=passage.rules.grades[grade])
    if parts := str(given.get("fitted", "")):
        design = passage.voyage.fleet[0].design
        passage.alter(0, design=replace(design, parts=(*design.parts, *parts.split(", "))))
    if foe := str(given.get("foe", "")):
        passage.change(meeting=Meeting(label=foe, ships=(Design(hull=foe),)))
    for name, value in given.items():
        if name in ("purse", "hours"):
            passage.change(**{name: value})
        elif name in ("damage", "casualties", *passage.rules.carries):
            passage.carry(0, {name: int(value)})
        elif isinstance(value, int):
            passage.set(name, value)


def _chosen(book: Rulebook, passage: Passage, deed: str, given: Given) -> Choice:
    voyage = passage.voyage
    action, _, variant = deed.partition(": ")
    if action == "refit":
        design = voyage.fleet[0].design
        build = book.build(design)
        design = refitted(design, build, variant, build.line(variant).count + 1)
        return loop.refit_choice(book, voyage, 0, design)
    offered = [
        choice
        for choice in loop.choices(book, voyage)
        if choice.action == action
        and variant in ("", choice.variant)
        and (choice.place is None or given.get("to", "") in ("", choice.place))
    ]
    missing = Choice(action=action, rule="", label="", icon="", refusal="Not on offer here")
    return (*offered, missing)[0]


def _choice_figures(passage: Passage, choice: Choice) -> dict[str, Figure]:
    voyage, charter = passage.voyage, passage.charter
    gate = next((roll for roll in choice.rolls if isinstance(roll, Check | Contest)), None)
    chance = "refused" if choice.refusal else odds.percent(odds.chance(gate)) if gate else "no roll"
    end = voyage.at if choice.place is None else choice.place
    far = distance(voyage.chart, charter, voyage.at, end)
    return {
        "chance": Figure("Chance", chance, choice.refusal or choice.warning or choice.note),
        "cost": Figure("Cost", money(choice.cost, charter.currency)),
        "distance": Figure("Distance", f"{far} {charter.unit}"),
    }
