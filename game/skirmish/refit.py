"""Fits parts to one ship and sets its numbers, beside the stat block that results."""

from functools import partial
from math import ceil

from components.design import MOST_PARTS
from components.scenario import Body, Placement
from game.hud.cards import GAUGE, paint_details, paint_gauge, portrait
from game.scenes.menu import MARGIN
from game.skirmish.bench import Bench, livery_of
from game.skirmish.dialog import Dialog
from game.theme import ACCENT, BAD, FAINT, LIVERIES, MUTED, SPACE, TEXT
from game.ui.canvas import Canvas
from game.ui.widgets import button, heading, pager, stepper
from levels.skirmish import Pick
from systems.battle import Battle
from systems.books import book_named
from systems.deployment import named

CARD = 300
COLUMN = 268
ROW = 33
ROWS = 16
FEWEST_ROWS = 12
MOST_COLUMNS = 2
_ROUND_NUMBERS = {
    n * 10**power for n in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80) for power in range(4)
}


def limits_of(bench: Bench, piece: Placement | Body) -> dict[str, tuple[int, int]]:
    catalogue = bench.draft.catalogue
    if isinstance(piece, Body):
        return next(one.stats for one in catalogue.fixtures if one.name == piece.kind)
    return catalogue.stats


class Refit(Dialog):
    def __init__(self, bench: Bench, pick: Pick) -> None:
        piece = bench.draft.piece(pick)
        self.pick, self.limits, self.first = pick, limits_of(bench, piece), 0
        self.parts = () if isinstance(piece, Body) else bench.draft.catalogue.parts
        self.part_columns = min(MOST_COLUMNS, ceil(len(self.parts) / FEWEST_ROWS))
        width = 2 * MARGIN + CARD + (self.part_columns + 1) * (COLUMN + 20)
        self.part_rows = ceil(len(self.parts) / max(1, self.part_columns))
        rows = max(min(ROWS, self.part_rows), len(self.limits), FEWEST_ROWS if self.parts else 0)
        super().__init__(bench, piece.name, (width, max(380, 170 + rows * ROW)))

    def state(self) -> object:
        return self.first

    def subtitle(self) -> str:
        piece = self.draft.piece(self.pick)
        return piece.kind if isinstance(piece, Body) else f"{piece.hull} · {piece.crew} crew"

    def paint(self, canvas: Canvas) -> None:
        piece, left = self.draft.piece(self.pick), MARGIN + CARD + 20
        fitted = () if isinstance(piece, Body) else piece.parts
        foot, right = canvas.height - 64, canvas.width - MARGIN
        # First, so that Enter leaves the page.
        button(canvas, "done", (right - 140, foot, 140, 40), "Done", self.back, primary=True)
        self._paint_card(canvas, piece)
        heading(canvas, "Parts to fit" * bool(self.parts), left, 80)
        area = (left, 94, self.part_columns * (COLUMN + 20) - 8, min(ROWS, self.part_rows) * ROW)
        pager(
            canvas, "parts", area, self.first, ROWS, self.part_rows, partial(setattr, self, "first")
        )
        for index, part in enumerate(self.parts):
            column, row = index // self.part_rows, index % self.part_rows - self.first
            if not 0 <= row < ROWS:
                continue
            x, y, number = left + column * (COLUMN + 20), 94 + row * ROW, fitted.count(part)
            canvas.text(part, x, y + 15, 13, ACCENT if number else TEXT, room=COLUMN - 98)
            box = (x + COLUMN - 90, y, 90, 30)
            stepper(canvas, f"part:{part}", box, str(number or "–"), partial(self._fit, part))
        x = left + self.part_columns * (COLUMN + 20)
        heading(canvas, "Numbers", x, 80)
        for row, stat in enumerate(self.limits):
            y, value = 94 + row * ROW, piece.stats.get(stat)
            label = stat.replace("_", " ").capitalize()
            canvas.text(label, x, y + 15, 13, TEXT if value is None else ACCENT, room=COLUMN - 150)
            shown, box = "Stock" if value is None else str(value), (x + COLUMN - 144, y, 110, 30)
            stepper(canvas, f"stat:{stat}", box, shown, partial(self._step, stat))
            clear = None if value is None else partial(self._set, stat, None)
            button(canvas, f"stock:{stat}", (x + COLUMN - 30, y, 30, 30), "", clear, icon="undo")
        canvas.paragraph(
            "\n".join(self.bench.faults(piece)), left, foot, right - left - 160, 13, BAD, most=3
        )

    def _paint_card(self, canvas: Canvas, piece: Placement | Body) -> None:
        card = Canvas((CARD, canvas.height - 96), canvas.scale)
        card.box((0, 0, CARD, card.height), SPACE, radius=8)
        look, livery = self.bench.look(piece), livery_of(self.pick.group)
        card.image(portrait(card, look, livery, (230, 110)), CARD / 2, 70)
        if self.draft.problems():
            card.paragraph(
                "No stat block until the mistakes are mended.", 12, 140, CARD - 24, 12, MUTED
            )
        else:
            book = book_named(self.draft.level.book)
            world = Battle(book, self.draft.level, 0).world
            sheet, colour = book.sheet(world, named(world)[piece.name]), LIVERIES[livery]
            for row, gauge in enumerate(sheet.gauges):
                paint_gauge(card, gauge, 12, 146 + row * GAUGE, CARD - 24, colour, named=True)
            foot = paint_details(card, sheet, 142 + len(sheet.gauges) * GAUGE)
            card.paragraph(
                "Rolled numbers differ from game to game.", 12, foot + 8, CARD - 24, 11, FAINT
            )
        canvas.image(card.surface, MARGIN + CARD / 2, 72 + card.height / 2)

    def _fit(self, part: str, way: int) -> None:
        piece = self.draft.piece(self.pick)
        parts = [] if isinstance(piece, Body) else list(piece.parts)
        if way > 0 and len(parts) < MOST_PARTS:
            parts.append(part)
        elif way < 0 and part in parts:
            parts.remove(part)
        self.draft.change(self.pick, parts=tuple(parts))

    def _step(self, stat: str, way: int) -> None:
        """By ones while a number is small, and then by round numbers."""
        piece, (low, high) = self.draft.piece(self.pick), self.limits[stat]
        rungs = sorted(n for n in {low, high, *range(-20, 21), *_ROUND_NUMBERS} if low <= n <= high)
        value = piece.stats.get(stat)
        if value is None:
            self._set(stat, min(high, max(low, self._printed(piece, stat))))
        else:
            self._set(stat, next((n for n in rungs[::way] if (n - value) * way > 0), value))

    def _printed(self, piece: Placement | Body, stat: str) -> int:
        hulls = (h for h in self.draft.catalogue.hulls if h.name == getattr(piece, "hull", ""))
        values = (v for hull in hulls for label, v in hull.stats.items() if label.lower() == stat)
        return next((value for value in values if isinstance(value, int)), 0)

    def _set(self, stat: str, value: int | None) -> None:
        stats = self.draft.piece(self.pick).stats | {stat: value}
        self.draft.change(self.pick, stats={k: v for k, v in stats.items() if v is not None})
