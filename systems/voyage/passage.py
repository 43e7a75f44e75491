"""One step of a voyage while it is being worked, and what a book supplies to work it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from components.rolls import Check, Contest, Outcome, Roll
from components.sheet import Gauge, Sheet, Tone
from components.ship import People
from components.voyage import (
    CASUALTIES,
    DAMAGE,
    Aftermath,
    Charter,
    Choice,
    Consort,
    Ending,
    Entry,
    Kind,
    Meeting,
    Voyage,
)
from systems.dice import Roller
from systems.refit import money
from systems.view import View
from systems.world import World

Carried = dict[str, int]


class Passage:
    """Holds the latest value of a voyage, with its dice, as `World` does for a battle."""

    def __init__(self, rules: "VoyageRules", voyage: Voyage, dice: Roller | None = None) -> None:
        self.rules, self.charter = rules, rules.charter
        self.voyage = replace(voyage, news=len(voyage.log))
        self.dice = dice or Roller(voyage.dice)

    def done(self) -> Voyage:
        return replace(self.voyage, dice=self.dice.state)

    def change(self, **fields: Any) -> None:
        self.voyage = replace(self.voyage, **fields)

    def set(self, name: str, value: int) -> None:
        self.change(tally=self.voyage.tally | {name: value})

    def add(self, name: str, more: int) -> None:
        self.set(name, max(0, self.voyage.count(name) + more))

    def tell(self, rule: str, text: str, tone: Tone = "plain") -> None:
        """`rule` leaves out the book."""
        self._log(Entry(self.voyage.hours, f"{self.voyage.book}.{rule}", text, tone))

    def roll(self, roll: Roll, who: str = "", *, hostile: bool = False) -> Outcome:
        """Throw the dice in the open. A `hostile` roll is bad news when it succeeds."""
        outcome = self.dice.roll(roll)
        tone: Tone = "good" if outcome.success != hostile else "bad"
        tone = "plain" if outcome.success is None else tone
        self._log(Entry(self.voyage.hours, roll.rule, who, tone, roll, outcome))
        return outcome

    def wait(self, hours: int) -> None:
        self.change(hours=self.voyage.hours + hours)

    def earn(self, rule: str, amount: int, source: str) -> None:
        if amount:
            self.change(purse=self.voyage.purse + amount)
            self.tell(rule, f"{source}: {money(amount, self.charter.currency)}.", "good")

    def alter(self, ship: int, **fields: Any) -> None:
        fleet = list(self.voyage.fleet)
        fleet[ship] = replace(fleet[ship], **fields)
        self.change(fleet=tuple(fleet))

    def carry(self, ship: int, changes: Carried) -> None:
        carried = self.voyage.fleet[ship].carried | changes
        self.alter(ship, carried={name: value for name, value in carried.items() if value > 0})

    def harm(self, rule: str, damage: Mapping[int, int]) -> None:
        """Damage ships by their places in the fleet. Those left with nothing are lost."""
        for ship, points in sorted(damage.items(), reverse=True):
            consort, fleet = self.voyage.fleet[ship], self.voyage.fleet
            if points >= self.rules.sheet(consort).gauges[0].value:
                self.change(fleet=fleet[:ship] + fleet[ship + 1 :])
                self.tell(rule, f"{consort.name} is lost.", "bad")
            elif points:
                self.carry(ship, {DAMAGE: consort.damage + points})
                self.tell(rule, f"{consort.name} takes {points} damage.", "bad")

    def season(self, rule: str, experience: int) -> None:
        """Give every crew experience, and any grade that it has now earned."""
        for ship, consort in enumerate(self.voyage.fleet):
            total, grades = consort.experience + experience, self.rules.grades
            grade = max((name for name in grades if grades[name] <= total), key=grades.__getitem__)
            self.alter(ship, experience=total)
            if grades[grade] > grades[consort.design.crew]:
                self.alter(ship, design=replace(consort.design, crew=grade))
                self.tell(rule, f"The crew of {consort.name} is now {grade}.", "good")

    def arrive(self, rule: str, place: int) -> None:
        self.change(trail=(*self.voyage.trail, place))
        self.tell(rule, f"The fleet reaches {self.voyage.place.name}.")

    def meet(self, rule: str, meeting: Meeting) -> None:
        if self.voyage.fleet:
            self.change(meeting=meeting)
            self.tell(rule, f"Contact: {meeting.label}.", "warn")

    def end(self, won: bool, text: str) -> None:
        if self.voyage.ending is None:
            self.change(ending=Ending(won, text), meeting=None, battle=None)
            self.tell(
                "voyage", f"The voyage is {'won' if won else 'lost'}.", "good" if won else "bad"
            )

    def _log(self, entry: Entry) -> None:
        self.change(log=(*self.voyage.log, entry))


@dataclass(frozen=True, slots=True)
class Deed:
    """Something to do between battles. The loop takes its cost; time is the deed's to spend."""

    choices: Callable[[Voyage], Iterable[Choice]]
    carry_out: Callable[[Passage, Choice], None]


@dataclass(frozen=True, slots=True, kw_only=True)
class VoyageRules:
    """Besides its own rules, a book words three that the loop cites: voyage, port and slipping."""

    charter: Charter
    grades: Mapping[str, int]
    """The experience that earns each grade of crew."""
    deeds: Mapping[str, Deed]
    """In the order of their buttons."""
    begin: Callable[[Passage], None] = lambda passage: None
    upkeep: Callable[[Passage], None] = lambda passage: None
    """Runs after every step."""
    errand: Callable[[Voyage], tuple[str, int]]
    """What to do next, in a line, and where."""
    gauges: Callable[[Voyage], tuple[Gauge, ...]]
    remark: Callable[[Voyage, int], str] = lambda voyage, place: ""
    """A word or two for the chart about how a place stands now."""
    sheet: Callable[[Consort], Sheet]
    """Its first gauge is what `DAMAGE` takes from."""
    slip: Callable[[Voyage, Meeting], Check | Contest]
    settle: Callable[[Passage, Meeting, Aftermath], None]

    carries: tuple[str, ...]
    """What its ships can bring into a battle, besides damage and casualties."""
    muster: Callable[[Voyage], Carried] = lambda voyage: {}
    """What every ship brings, for being of this fleet."""
    embark: Callable[[World, int, Carried], None]
    """Must leave a ship fit to fight whatever the numbers, as a level file may give any."""
    disembark: Callable[[View, int, Consort], Carried]


def embark(world: World, rules: VoyageRules, ship: int, carried: Carried) -> None:
    aboard = world.get(ship, People).count
    world.put(ship, People(max(min(aboard, 1), aboard - carried.get(CASUALTIES, 0))))
    rules.embark(world, ship, carried)


def kind_at(charter: Charter, voyage: Voyage, place: int | None = None) -> Kind:
    return charter.kinds[voyage.chart.places[voyage.at if place is None else place].kind]


def hull_gauge(label: str, full: int, consort: Consort) -> Gauge:
    left = max(1, full - consort.damage)
    tone: Tone = "bad" if 3 * left <= full else "warn" if 3 * left <= 2 * full else "plain"
    return Gauge(label, "hull", left, full, tone)


def soundness(rules: VoyageRules, voyage: Voyage) -> float:
    """The share of the fleet's hit points that is left."""
    gauges = [rules.sheet(consort).gauges[0] for consort in voyage.fleet]
    return sum(gauge.value for gauge in gauges) / sum(gauge.maximum for gauge in gauges)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
