"""The galleries from which a skirmish's ships, obstacles and starting level are chosen."""

from collections.abc import Callable
from functools import partial

from components.design import Design
from components.scenario import Level
from game.scenes.gallery import Card, Gallery, pictured
from game.shipyard.hulls import design_cards, hull_cards
from game.skirmish.bench import Bench, livery_of
from game.ui.widgets import note
from levels.loader import shelf
from levels.shipyard import hull_of
from levels.skirmish import hulls_for
from systems.books import book_named


class HullPicker(Gallery):
    """It stays open, as a fleet is seldom one ship, and counts those that the fleet has."""

    def __init__(self, bench: Bench, side: int) -> None:
        self.bench, self.side, level = bench, side, bench.draft.level
        offer = book_named(level.book), hulls_for(level), livery_of(side), self._add
        own = design_cards(*offer)
        self._designs = {id: design for id, (_, design) in own.items()}
        cards = [*(card for card, _ in own.values()), *hull_cards(*offer)]
        super().__init__(bench.app, "Add ships", cards, stays=True)
        self._count()

    def _add(self, design: Design) -> None:
        self.bench.attempt(partial(self.bench.draft.add_ship, self.side, design))
        self._count()

    def _count(self) -> None:
        level = self.bench.draft.level
        ours, theirs = strength(level, self.side), strength(level, 1 - self.side)
        self.subtitle = f"{level.sides[self.side].name}: strength {ours:g} against {theirs:g}"
        self.cards = [card._replace(tally=self._tally(card.id)) for card in self.cards]

    def _tally(self, id: str) -> int:
        ships, one = self.bench.draft.level.sides[self.side].ships, self._designs.get(id)
        if one is None:
            return sum(ship.hull == id for ship in ships)
        return sum((s.hull, s.parts, s.stats) == (one.hull, one.parts, one.stats) for s in ships)


def fixture_cards(level: Level, choose: Callable[[str], object]) -> list[Card]:
    fixtures = book_named(level.book).catalogue.fixtures
    largest = max(one.radius for one in fixtures)
    return [
        Card(
            one.name,
            one.name.replace("-", " ").title(),
            f"{2 * one.radius:g} across",
            pictured(one.look, "", 0.55 + 0.5 * one.radius / largest),
            partial(choose, one.name),
        )
        for one in fixtures
    ]


def fixture_picker(bench: Bench) -> Gallery:
    def add(kind: str) -> None:
        bench.attempt(partial(bench.draft.add_body, kind))

    return Gallery(bench.app, "Add an obstacle", fixture_cards(bench.draft.level, add))


def level_picker(bench: Bench) -> Gallery:
    cards = []
    for entry in shelf():
        if level := entry.level:
            book = book_named(level.book)
            picture = pictured(hull_of(book, level.sides[0].ships[0]).look, livery_of(0))
            line = "{} v {} · {}".format(*(len(side.ships) for side in level.sides), book.title)
            start, tip = partial(bench.open, level), note(level.summary, level.title)
            cards.append(Card(entry.id, level.title, line, picture, start, tip))
    return Gallery(bench.app, "Start from a battle", cards)


def strength(level: Level, side: int) -> float:
    """That of the stock hulls, whatever their crews and parts."""
    book = book_named(level.book)
    return round(sum(hull_of(book, ship).strength for ship in level.sides[side].ships), 1)
