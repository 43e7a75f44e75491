"""Plays a demonstration on the real battle, and notes whatever did not go as written."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from components.demo import Demo, Step, Take
from components.events import Event, Rolled
from components.orders import Orders
from components.pursuit import Intent
from components.snapshot import DiceState
from systems.battle import Battle
from systems.books import book_named
from systems.data import TABLE, rules_of
from systems.demos_orders import command_from, faces_from, offer_from
from systems.demos_state import DemoError, set_state, unmet
from systems.dice import Roller
from systems.frames import Projector, seen
from systems.match import Match
from systems.orders import act_of

PATIENCE = 25
"""The rounds that a step waits for what it expects."""


class Departure(NamedTuple):
    """How a viewer has left the script. Steps then last as long as they did in it."""

    lengths: tuple[int, ...]
    step: int
    seed: int | None = None
    """Fresh dice, for that step."""
    variant: str = ""
    """For that step's first offer."""
    rigged: bool = True
    """Whether the script's chosen dice and state still apply."""


def cited_by(value: object) -> set[str]:
    """Every rule that an event, roll, offer or sheet names, however deep."""
    if isinstance(value, Struct):
        own = getattr(value, "rule", None)
        return cited_by(astuple(value)) | ({own} if own else set())
    return set().union(*map(cited_by, value)) if isinstance(value, tuple | list) else set()


def play(demo: Demo, departure: Departure | None = None) -> list[Take]:
    """A take for each step, or for each up to the one departed from."""
    return list(Performance(demo, departure).takes())


class Performance:
    def __init__(self, demo: Demo, departure: Departure | None = None) -> None:
        self.demo, self.departure = demo, departure
        self._rigged = departure is None or departure.rigged
        script, level = demo.script, demo.level
        forced = self._chosen(script.dice)
        opened = Battle(book_named(level.book), level, DiceState(script.seed, 0, forced))
        self.match = Match(level, ("idle", "idle"), script.seed, opened.snapshot())
        self.battle, self.world = self.match.battle, self.match.battle.world
        self.battle.editable = True
        self._projector = Projector(self.battle, script.viewer)
        self._problems: list[str] = []
        if not script.standing:
            for ship, _ in self.world.each(Orders):
                self.world.change(ship, Orders, standing=())
            for ship, _ in self.world.each(Intent):
                self.world.change(ship, Intent, stance="hold")
        with self._noting():
            set_state(self.battle, script.set if self._rigged else {})
        self._last = Take(self._projector.frame())
        self._take_in(self._last, opened.take_events())
        self._last.cited |= self._used(forced)

    def takes(self) -> Iterator[Take]:
        last = self.departure.step + 1 if self.departure else None
        for index, step in enumerate(self.demo.script.step[:last]):
            take = self._last = self._perform(index, step)
            if not self.departure:
                with self._noting():
                    self._problems += self._faults(step, take)
            take.problems, self._problems = self._problems, []
            yield take

    def _perform(self, index: int, step: Step) -> Take:
        if step.lingers:
            last = self._last
            return Take(last.closing, [], last.events, last.offers, last.cited)
        departure = self.departure if self.departure and self.departure.step == index else None
        with self._noting():
            set_state(self.battle, step.set if self._rigged else {})
        take, forced = Take(self._projector.frame()), self._chosen(step.dice)
        if departure and departure.seed is not None:
            self.world.dice, forced = Roller(DiceState(departure.seed)), {}
        for rule, faces in forced.items():
            self.world.dice.force(rule, *faces)
        self._give_orders(step, take, departure.variant if departure else "")
        take.cited |= cited_by([shown.offer for shown in take.offers])
        self._take_in(take, [])
        while step.runs and self._goes_on(index, step, take):
            self.match.tick()
            events = self.battle.take_events()
            frame = self._projector.frame(bool(events))
            take.ticks.append((frame, seen(events, self.demo.script.viewer)))
            self._take_in(take, events)
        take.cited |= self._used(forced)
        return take

    def _give_orders(self, step: Step, take: Take, variant: str) -> None:
        for text in (*step.do, *step.show, *step.refused):
            with self._noting():
                if given := command_from(self.battle, text):
                    ship, order = given
                else:
                    shown = offer_from(self.battle, text, "" if take.offers else variant)
                    take.offers.append(shown)
                    ship, order = shown.ship, act_of(shown.ship, shown.offer)
                    if text in step.refused and not (shown.offer.refusal or self.departure):
                        raise DemoError(f"{text!r} is not refused")
                if text in step.do and (why := self.match.submit(self.world.side_of(ship), order)):
                    raise DemoError(f"{text!r} is refused: {why}")

    def _goes_on(self, index: int, step: Step, take: Take) -> bool:
        world, done = self.world, len(take.ticks)
        waiting = any(orders.waiting for _, orders in world.each(Orders))
        waiting &= not self.battle.result
        if self.departure:
            return done < self.departure.lengths[index] + waiting * world.ticks_per_round
        rounds = world.tick // world.ticks_per_round - take.opening.tick // world.ticks_per_round
        if self._problems or rounds >= (step.rounds or PATIENCE):
            return False
        if step.rounds:
            return True
        if waiting or not done or world.dice.state.forced:
            return True
        if step.until:
            return not self._happened(step.until, take)
        wanted = step.rule and not step.definition and step.rule not in step.dice
        return bool(wanted) and self.demo.rule_id(step.rule) not in take.cited

    def _take_in(self, take: Take, events: list[Event]) -> None:
        take.events += events
        take.cited |= cited_by(events)
        take.cited |= {s.rule for blip in take.closing.blips for s in blip.sheet.statuses}

    def _chosen(self, dice: Mapping[str, str]) -> dict[str, tuple[int, ...]]:
        if not self._rigged:
            return {}
        return {self.demo.rule_id(rule): tuple(faces_from(text)) for rule, text in dice.items()}

    def _used(self, forced: Mapping[str, tuple[int, ...]]) -> set[str]:
        """The rules whose chosen dice were thrown. Any left over must not reach a later step."""
        state = self.world.dice.state
        if state.forced:
            self.world.dice = Roller(DiceState(state.seed, state.drawn))
            if not self.departure:
                self._problems.append(f"dice were chosen but not thrown: {state.forced}")
        return {rule for rule, faces in forced.items() if state.forced.get(rule) != faces}

    def _happened(self, mark: str, take: Take) -> bool:
        """A mark is a rule, or a rule and a cue, "success", "failure" or "critical"."""
        name, _, cue = mark.partition(".")
        rule = self.demo.rule_id(name)
        if not cue:
            return rule in cited_by(take.events)
        return any(event.rule == rule and cue in _cues(event) for event in take.events)

    def _faults(self, step: Step, take: Take) -> list[str]:
        rules, faults = rules_of(self.demo.level.book), list(unmet(self.battle, step.expect))
        if step.rule and self.demo.rule_id(step.rule) not in rules | rules_of(TABLE):
            faults.append(f"there is no rule {step.rule!r}")
        for mark in filter(None, (step.until, *step.sees, *step.never)):
            name, _, cue = mark.partition(".")
            entry = rules.get(self.demo.rule_id(name))
            if entry is None:
                faults.append(f"there is no rule {name!r}")
            elif cue not in ("", "success", "failure", "critical", *entry.cues):
                faults.append(f"{name} has no cue {cue!r}; it has: {', '.join(entry.cues)}")
        for mark in filter(None, (step.until, *step.sees)):
            faults += [f"{mark} did not happen"] * (not self._happened(mark, take))
        faults += [f"{mark} happened" for mark in step.never if self._happened(mark, take)]
        thrown = {event.rule for event in take.events if isinstance(event, Rolled)}
        if step.features and self.demo.rule_id(step.features) not in thrown:
            faults.append(f"no {step.features} roll was made")
        if step.definition:
            faults += ["a definition needs an `expect`"] * (not step.expect)
        elif step.rule and self.demo.rule_id(step.rule) not in take.cited:
            faults.append(f"nothing cited {step.rule}")
        return faults

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except DemoError as error:
            self._problems.append(str(error))


def _cues(event: Event) -> tuple[str, ...]:
    if not isinstance(event, Rolled):
        return (event.cue,)
    verdict = {True: "success", False: "failure", None: ""}[event.outcome.success]
    return (verdict, "critical") if event.outcome.critical else (verdict,)
