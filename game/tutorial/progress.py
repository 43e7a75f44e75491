"""Watches a lesson's battle, and says when the task in hand is done."""

from components.motion import Motion
from components.orders import Act, Aim, Order, Steer
from components.record import Table
from components.snapshot import DiceState
from game.battle.session import Session
from levels.tutorial import Lesson, Task
from systems.battle import Battle
from systems.books import book_named
from systems.deployment import named
from systems.geometry import distance, relative_speed
from systems.match import HUMAN, Match
from systems.orders import act_of
from systems.recorder import Recorder

ALONGSIDE = (110.0, 25.0)
"""The distance and relative speed that count as having matched."""
PATIENCE = 14
"""Rounds after which a task is taken to have gone wrong."""
_REPEATS = 200


class Progress:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.index = lesson, 0
        players = ("idle", HUMAN) if lesson.side else (HUMAN, "idle")
        forced = {rule: faces * _REPEATS for rule, faces in lesson.dice.items()}
        level, dice = lesson.level, DiceState(lesson.stage.seed, forced=forced)
        match = Match(
            level, players, dice.seed, Battle(book_named(level.book), level, dice).snapshot()
        )
        self.session = Session(Recorder(match), Table(players=players))
        self.battle, self.side = match.battle, self.session.humans[0]
        self.names = named(self.battle.world)
        self._ship = self.battle.world.ships(self.side)[0]
        if not lesson.targeted:
            self.battle.submit(self.side, Aim(self._ship, None))
        self._begin()

    @property
    def task(self) -> Task | None:
        """None once the lesson is passed."""
        return self.lesson.task[self.index] if self.index < len(self.lesson.task) else None

    @property
    def is_lost(self) -> bool:
        late = self._rounds() > PATIENCE
        return self.task is not None and bool(self.battle.result or late)

    def advance(self) -> bool:
        """Go on to the next task if this one is done, and say whether it was."""
        if self.task is None or not self._is_done(self.task):
            return False
        self.index += 1
        self._begin()
        return True

    def _begin(self) -> None:
        world, match = self.battle.world, self.session.match
        self._since = world.tick
        for action, variant in self.task.enemy if self.task else ():
            foe = world.enemies(self._ship)[0]
            for offer in self.battle.offers(foe):
                if (offer.action, offer.variant) == (action, variant):
                    match.submit(world.side_of(foe), act_of(foe, offer))

    def _rounds(self) -> float:
        return (self.battle.world.tick - self._since) / self.battle.world.ticks_per_round

    def _is_done(self, task: Task) -> bool:
        world, session = self.battle.world, self.session
        # An order or event that came early counts too, so that an eager player is never stuck.
        given = [g.order for g in session.match.orders if g.side == self.side]
        cues = {f"{event.rule}.{event.cue}" for event in session.recorder.events}
        if cues & {*task.sees, *self.lesson.task[-1].sees}:
            return True
        if self._ship not in world.ships():
            return False
        here = world.get(self._ship, Motion)
        there = world.find(self.names.get(task.alongside, self._ship), Motion) or here
        offers = self.battle.offers(self._ship) if task.offered else ()
        return (
            task.order in ("", *map(_kind, given))
            and not task.sees
            and (
                not task.offered or any(o.action == task.offered and not o.refusal for o in offers)
            )
            and self._rounds() >= task.rounds
            and distance(here, there) < ALONGSIDE[0]
            and relative_speed(here, there) < ALONGSIDE[1]
        )


def _kind(order: Order) -> str:
    if isinstance(order, Act):
        return order.action
    return type(order.course if isinstance(order, Steer) else order).__name__
