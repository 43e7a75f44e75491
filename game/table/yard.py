"""Lends the skirmish editor's pickers and refit page to the table, on a draft of one ship."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from components.design import Design
from components.scenario import Level, Placement
from game.app import App
from game.skirmish.bench import Bench
from game.skirmish.pickers import HullPicker, Picker, fixture_picker
from game.skirmish.refit import Refit
from levels.skirmish import Draft, Pick, Plan
from systems.edits import design_in


class Yard(Bench):
    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        self.draft = Draft(Plan(level, mission=""))

    def estimate(self, dt: float) -> None:
        """Nobody will fight this draft."""


def pick_hull(
    app: App, level: Level, side: int, title: str, then: Callable[[Design], object]
) -> None:
    """A stock hull comes with no crew named, and a saved design with its own."""
    yard = Yard(app, level)
    picker = HullPicker(yard, side)
    designs = {card.id: card.design for card in picker.cards if card.design}
    _offer(yard, picker, title, lambda id: then(designs[id]))


def pick_hazard(app: App, level: Level, then: Callable[[str], object]) -> None:
    yard = Yard(app, level)
    _offer(yard, fixture_picker(yard), "Place a hazard", then)


def _offer(yard: Yard, picker: Picker, title: str, then: Callable[[str], object]) -> None:
    cards = [card._replace(choose=partial(then, card.id)) for card in picker.cards]
    yard.app.push(Picker(yard, title, cards))


class Outfitting(Refit):
    """`then` gets the design as the page closes."""

    def __init__(
        self,
        app: App,
        level: Level,
        side: int,
        name: str,
        design: Design,
        then: Callable[[Design], object],
    ) -> None:
        sides = []
        for index, one in enumerate(level.sides):
            ship = replace(one.ships[0], name="Rival" + "s" * (name.lower() == "rival"), target="")
            if index == side:
                ship = Placement(name=name, position=ship.position, **asdict(design))
            sides.append(replace(one, ships=(ship,), goal=replace(one.goal, ships=())))
        super().__init__(Yard(app, replace(level, sides=tuple(sides), bodies=())), Pick(side, 0))
        self._then = then

    def back(self) -> None:
        super().back()
        ship = self.draft.level.sides[self.pick.group].ships[0]
        self._then(design_in(ship))
