"""One step of a demonstration as a viewer has it: scripted, with knobs turned, or rolled afresh."""

from typing import NamedTuple

from msgspec.structs import replace

from components.demo import Demo, Offered, Take
from components.events import Rolled
from components.orders import Offer
from components.rolls import Amount, Contest, Roll
from game.learn.knobs import VARIANT, Knob, knobs_of, turned
from systems.demos import Departure, cited_by, play
from systems.dice import contested
from systems.frames import seen


class Exhibit(NamedTuple):
    """What the panel shows: a roll that was thrown, an offer, or with neither, the ships."""

    event: Rolled | None = None
    offered: Offered | None = None

    @property
    def roll(self) -> Roll | None:
        if self.offered:
            return main_roll(self.offered.offer)
        return self.event.roll if self.event else None

    @property
    def parties(self) -> tuple[int | None, int | None]:
        if self.event:
            return self.event.subject, self.event.target
        return (self.offered.ship, self.offered.offer.target) if self.offered else (None, None)

    @property
    def likeness(self) -> object:
        """What it has in common with itself in another rehearsal."""
        if self.event:
            return self.event.rule, self.event.subject, type(self.event.roll)
        return self.offered and self.offered.offer.action


def main_roll(offer: Offer) -> Roll | None:
    if offer.rolls or offer.strike is None:
        return next(iter(offer.rolls), None)
    return offer.strike.check or offer.strike.damage


def _contest(offered: Offered, thrown: list[Rolled]) -> Rolled | None:
    """An offer's contest put back together, where each side threw its half on its own."""
    roll, ship, target = main_roll(offered.offer), offered.ship, offered.offer.target
    if not isinstance(roll, Contest):
        return None
    halves = {event.subject: event for event in reversed(thrown) if event.rule == roll.rule}
    ours, theirs = halves.get(ship), halves.get(target)
    if not (ours and theirs and isinstance(ours.roll, Amount) and isinstance(theirs.roll, Amount)):
        return None
    whole = Contest(roll.rule, ours.roll, theirs.roll)
    return replace(ours, target=target, roll=whole, outcome=contested(ours.outcome, theirs.outcome))


class Rehearsal:
    def __init__(self, demo: Demo, takes: list[Take], index: int) -> None:
        self.demo, self.index, self.step = demo, index, demo.script.step[index]
        self.rule = demo.rule_id(self.step.rule) if self.step.rule else ""
        steps = demo.script.step
        self.source = max(i for i in range(index + 1) if not i or not steps[i].lingers)
        """The step in which what this one talks about happens."""
        self._lengths = tuple(len(take.ticks) for take in takes)
        self.take = self.scripted = takes[self.source]
        self.level = demo.level
        first = next(iter(self.take.offers), None)
        self.knobs = (
            knobs_of(demo, first.variants, first.offer.variant) if first else knobs_of(demo)
        )
        self.settings: dict[str, str] = {}
        self.exhibits = self._exhibits()
        self.exhibit = self._wanted = self._featured()

    @property
    def departed(self) -> bool:
        return self.take is not self.scripted

    @property
    def strayed(self) -> bool:
        """Whether knobs or fresh dice have done away with the roll that was on show."""
        return self.exhibit.likeness != self._wanted.likeness

    def turn(self, knob: Knob, way: int) -> None:
        now = knob.choices.index(self.settings.get(knob.label, knob.scripted))
        self.settings[knob.label] = knob.choices[(now + way) % len(knob.choices)]
        if self.settings[knob.label] == knob.scripted:
            del self.settings[knob.label]
        self.rehearse()

    def browse(self, way: int) -> None:
        at = next(i for i, exhibit in enumerate(self.exhibits) if exhibit is self.exhibit)
        self.exhibit = self._wanted = self.exhibits[(at + way) % len(self.exhibits)]

    def rehearse(self, seed: int | None = None) -> None:
        """Play up to here again with the knobs as they are, and with fresh dice if seeded."""
        demo = turned(self.demo, self.knobs, self.settings)
        self.level, self.take, script = demo.level, self.scripted, demo.script
        if seed is not None and script.step[self.source].lingers:
            script = replace(script, seed=seed, dice={})
        if seed is not None or self.settings:
            departure = Departure(self._lengths, self.source, seed, self.settings.get(VARIANT, ""))
            try:
                self.take = play(replace(demo, script=script), departure)[-1]
            except (ValueError, LookupError):
                # Faces and state that were chosen for one hull may not fit another.
                departure = departure._replace(rigged=False)
                self.take = play(replace(demo, script=script), departure)[-1]
        self.exhibits = self._exhibits()
        like = (one for one in self.exhibits if one.likeness == self._wanted.likeness)
        self.exhibit = next(like, None) or self._featured()

    def _exhibits(self) -> list[Exhibit]:
        events = seen(self.take.events, self.demo.script.viewer)
        thrown = [event for event in events if isinstance(event, Rolled)]
        if self.demo.script.step[self.source].lingers:
            # Setting up throws dozens of dice that the scene has nothing to say about.
            script = self.demo.script
            topics = set(map(self.demo.rule_id, (*script.dice, *(s.rule for s in script.step))))
            thrown = [event for event in thrown if topics & cited_by(event)] or thrown
        contests = filter(None, (_contest(offered, thrown) for offered in self.take.offers))
        rolls = [Exhibit(event) for event in (*contests, *thrown)]
        return [*rolls, *(Exhibit(None, offered) for offered in self.take.offers), Exhibit()]

    def _featured(self) -> Exhibit:
        source, offers = self.demo.script.step[self.source], self.take.offers
        chosen = {self.demo.rule_id(name) for name in source.dice}
        actors = {offered.ship for offered in offers}
        promised = cited_by([offered.offer for offered in offers])
        asked = self.demo.rule_id(self.step.features)

        def bearing(exhibit: Exhibit) -> tuple[int, bool]:
            event, offered = exhibit
            if event:
                claims = (
                    (8, event.rule == asked),
                    (7, event.rule == self.rule),
                    (6, self.rule in cited_by(event)),
                    (4, event.rule in chosen),
                    (3, event.subject in actors and event.rule in promised),
                )
                return max(rank * holds for rank, holds in claims), event.subject in actors
            if offered and (exhibit.roll or not source.do):
                return (5 if self.rule in cited_by(offered.offer) and not chosen else 2), True
            return int(not offered), False

        return max(self.exhibits, key=bearing)
