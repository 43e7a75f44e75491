"""The galleries from which the game master picks a ship or a hazard."""

from collections.abc import Callable

from components.design import Design
from components.scenario import Level
from game.app import App
from game.scenes.gallery import Gallery
from game.shipyard.hulls import design_cards, hull_cards
from game.skirmish.bench import livery_of
from game.skirmish.pickers import fixture_cards
from levels.skirmish import hulls_for
from systems.books import book_named
from systems.edits import design_in


def pick_hull(
    app: App, level: Level, side: int, title: str, then: Callable[[Design], object]
) -> None:
    """A stock hull comes with no crew named, and a saved design with its own."""

    def choose(design: Design) -> None:
        then(design_in(design))

    offer = book_named(level.book), hulls_for(level), livery_of(side), choose
    own = [card for card, _ in design_cards(*offer).values()]
    app.push(Gallery(app, title, [*own, *hull_cards(*offer)]))


def pick_hazard(app: App, level: Level, then: Callable[[str], object]) -> None:
    app.push(Gallery(app, "Place a hazard", fixture_cards(level, then)))
