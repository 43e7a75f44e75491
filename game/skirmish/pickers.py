"""The pages of cards from which hulls, obstacles and levels are chosen."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from components.design import Design, Hull
from components.scenario import Level
from components.sheet import Sheet
from game.hud.cards import paint_details, portrait
from game.keys import key_name
from game.scenes.menu import MARGIN
from game.skirmish.bench import Bench, livery_of
from game.skirmish.dialog import Dialog
from game.theme import ACCENT, MUTED, SPACE
from game.ui.canvas import Canvas, Tip
from game.ui.widgets import PAD, note, pager, plate
from levels.designs import designs_for
from levels.loader import shelf
from levels.skirmish import hulls_for
from systems.books import book_named

CARD = (176, 132)
GAP = 8
MOST_ROWS = 4


class Card(NamedTuple):
    id: str
    title: str
    line: str
    look: str
    livery: str
    choose: Callable[[], object]
    tip: Tip | None = None
    size: float = 1.0
    design: Design | None = None


class Picker(Dialog):
    def __init__(self, bench: Bench, title: str, cards: Sequence[Card]) -> None:
        self.cards, self.first = cards, 0
        self.columns = 4 if len(cards) <= 16 else 6
        self.rows = ceil(len(cards) / self.columns)
        self.shown = min(MOST_ROWS, self.rows)
        width = self.columns * (CARD[0] + GAP) - GAP + 2 * MARGIN
        super().__init__(bench, title, (width, 92 + self.shown * (CARD[1] + GAP)))

    def state(self) -> object:
        return self.first

    def tally(self, card: Card) -> int:
        """How many of these the draft has."""
        return 0

    def handle(self, event: pygame.Event) -> bool:
        """The up and down keys scroll when the focus is about to leave the page."""
        ids = [f"card:{card.id}" for card in self.cards]
        if event.type != pygame.KEYDOWN or self.app.ui.focus not in ids:
            return False
        way = {"up": -1, "down": 1}.get(key_name(event), 0)
        if way:
            at = min(len(ids) - 1, max(0, ids.index(self.app.ui.focus) + way * self.columns))
            self.app.ui.focus, row = ids[at], at // self.columns
            self.first = min(row, max(self.first, row - self.shown + 1))
        return bool(way)

    def paint(self, canvas: Canvas) -> None:
        area = (MARGIN, 72, canvas.width - 2 * MARGIN + 14, self.shown * (CARD[1] + GAP) - GAP)
        scroll = partial(setattr, self, "first")
        pager(canvas, "cards", area, self.first, self.shown, self.rows, scroll)
        canvas.spots[-1].focusable = False
        cards = self.cards[self.first * self.columns :][: self.shown * self.columns]
        for index, card in enumerate(cards):
            row, column = divmod(index, self.columns)
            x, y = MARGIN + column * (CARD[0] + GAP), 72 + row * (CARD[1] + GAP)
            middle, room, tally = x + CARD[0] / 2, CARD[0] - 14, self.tally(card)
            spot = plate(canvas, f"card:{card.id}", (x, y, *CARD), chosen=bool(tally))
            spot.press, spot.tip = partial(self.choose, card), card.tip
            size = (150 * card.size, 76 * card.size)
            canvas.image(portrait(canvas, card.look, card.livery, size), middle, y + 46)
            canvas.text(card.title, middle, y + 99, 14, bold=True, align="centre", room=room)
            canvas.label(card.line, middle, y + 118, room, 11.5, MUTED, align="centre")
            if tally:
                canvas.box((x + CARD[0] - 36, y + 6, 30, 18), ACCENT, radius=9)
                canvas.text(
                    f"×{tally}", x + CARD[0] - 21, y + 15, 11, SPACE, bold=True, align="centre"
                )

    def choose(self, card: Card) -> None:
        self.back()
        self.bench.attempt(card.choose)


class HullPicker(Picker):
    """It stays open, as a fleet is seldom one ship."""

    def __init__(self, bench: Bench, side: int) -> None:
        self.side = side
        hulls = sorted(hulls_for(bench.draft.level), key=lambda hull: hull.strength)
        cards = [
            Card(
                hull.name,
                hull.name,
                f"Strength {hull.strength:g}",
                hull.look,
                livery_of(side),
                partial(bench.draft.add_ship, side, Design(hull=hull.name)),
                hull_tip(hull),
                0.65 + 0.35 * (rank + 1) / len(hulls),
                Design(hull=hull.name),
            )
            for rank, hull in enumerate(hulls)
        ]
        cards[:0] = _design_cards(bench, side, {hull.name: hull for hull in hulls})
        super().__init__(bench, "Add ships", cards)

    def subtitle(self) -> str:
        ours, theirs = (strength(self.draft.level, side) for side in (self.side, 1 - self.side))
        return f"{self.draft.level.sides[self.side].name}: strength {ours:g} against {theirs:g}"

    def tally(self, card: Card) -> int:
        ships, one = self.draft.level.sides[self.side].ships, card.design
        if one is None or card.id == one.hull:
            return sum(ship.hull == card.id for ship in ships)
        return sum((s.hull, s.parts, s.stats) == (one.hull, one.parts, one.stats) for s in ships)

    def choose(self, card: Card) -> None:
        self.bench.attempt(card.choose)


def _design_cards(bench: Bench, side: int, hulls: dict[str, Hull]) -> list[Card]:
    """The player's own designs, on whichever hulls suit the sky."""
    book, cards = book_named(bench.draft.level.book), []
    for index, one in enumerate(designs_for(book.id)):
        if hull := hulls.get(one.hull):
            design = Design(hull=one.hull, crew=one.crew, parts=one.parts, stats=one.stats)
            add = partial(bench.draft.add_ship, side, design)
            tip = hull_tip(replace(hull, name=one.name, stats=book.build(design).block))
            line, look = f"Your design · {one.hull}", (hull.look, livery_of(side))
            cards.append(Card(f"design:{index}", one.name, line, *look, add, tip, design=design))
    return cards


def fixture_picker(bench: Bench) -> Picker:
    fixtures = bench.draft.catalogue.fixtures
    largest = max(one.radius for one in fixtures)
    cards = [
        Card(
            one.name,
            one.name.replace("-", " ").title(),
            f"{2 * one.radius:g} across",
            one.look,
            "",
            partial(bench.draft.add_body, one.name),
            size=0.55 + 0.5 * one.radius / largest,
        )
        for one in fixtures
    ]
    return Picker(bench, "Add an obstacle", cards)


def level_picker(bench: Bench) -> Picker:
    cards = []
    for entry in shelf():
        if level := entry.level:
            book, ship = book_named(level.book), level.sides[0].ships[0]
            look = next(hull.look for hull in book.catalogue.hulls if hull.name == ship.hull)
            line = "{} v {} · {}".format(*(len(side.ships) for side in level.sides), book.title)
            start = partial(bench.open, level)
            tip = note(level.summary, level.title)
            cards.append(Card(entry.id, level.title, line, look, livery_of(0), start, tip))
    return Picker(bench, "Start from a battle", cards)


def strength(level: Level, side: int) -> float:
    """That of the stock hulls, whatever their crews and parts."""
    hulls = {hull.name: hull.strength for hull in book_named(level.book).catalogue.hulls}
    return round(sum(hulls[ship.hull] for ship in level.sides[side].ships), 1)


def hull_tip(hull: Hull, fitted: Sequence[str] = ()) -> Tip:
    rows = [*hull.stats.items(), ("Fitted", ", ".join(fitted))]
    worded = ((label, v if isinstance(v, str) else f"{v:,}") for label, v in rows if v != "")
    sheet = Sheet(stats=tuple(worded))

    def paint(canvas: Canvas) -> float:
        canvas.text(hull.name, PAD, 19, 15, bold=True)
        return paint_details(canvas, sheet, 34) + 9

    return paint
