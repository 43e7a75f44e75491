"""What the skirmish screen's panels share: the draft, the selection and the estimate."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from components.scenario import Body, Level, Placement
from game.app import App
from game.battle.theatre import SIDE_LIVERIES
from game.estimates import Estimator
from game.scenes.dialog import Dialog
from levels.drafts import last_plan, own_copy
from levels.skirmish import BODIES, Draft, Pick, Refused, picks

T = TypeVar("T")


class Bench:
    def __init__(self, app: App) -> None:
        self.app, self.draft, self.estimator = app, Draft(last_plan()), Estimator()
        self._picked: Pick | None = Pick(0, 0)

    @property
    def picked(self) -> Pick | None:
        """If an edit has taken it away, whatever came before it in the lists."""
        there = picks(self.draft.level)
        earlier = (pick for pick in there if self._picked and pick <= self._picked)
        return max(earlier, default=min(there, default=None))

    def pick(self, pick: Pick | None) -> None:
        self._picked = pick
        self.draft.end_gesture()

    def attempt(self, edit: Callable[[], object]) -> None:
        """Make an edit and select whatever it gives, or else say why it cannot be made."""
        try:
            if isinstance(result := edit(), Pick):
                self.pick(result)
        except Refused as refusal:
            self.app.notify(str(refusal))

    def show(self, dialog: Dialog) -> None:
        """The estimate carries on beneath it."""
        dialog.meanwhile = self.estimate
        self.app.push(dialog)

    def open(self, level: Level) -> None:
        if level != self.draft.level:
            self.draft.open(own_copy(level))

    def estimate(self, dt: float) -> None:
        draft = self.draft
        self.estimator.poll(None if draft.problems() else draft.level, draft.plan.table.players, dt)

    def look(self, piece: Placement | Body) -> str:
        catalogue = self.draft.catalogue
        if isinstance(piece, Body):
            return next(one.look for one in catalogue.fixtures if one.name == piece.kind)
        return next(one.look for one in catalogue.hulls if one.name == piece.hull)

    def faults(self, piece: Placement | Body) -> list[str]:
        """The causes of the mistakes that the checks place at this ship or body."""
        parted = (line.partition(repr(piece.name)) for line in self.draft.problems())
        return [rest.partition(": ")[2] for place, _, rest in parted if rest and ": " not in place]


@cache
def bench_of(app: App) -> Bench:
    """It outlasts the screen, so that a draft and its history are still there after a fight."""
    return Bench(app)


def livery_of(group: int) -> str:
    return "" if group == BODIES else SIDE_LIVERIES[group]


def beside(choices: Sequence[T], current: T, way: int) -> T:
    """The next or previous choice, going round."""
    return choices[(choices.index(current) + way) % len(choices) if current in choices else 0]
