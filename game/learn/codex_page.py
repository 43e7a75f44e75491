"""One entry of the Codex, painted from a given height downwards."""

import re
from functools import partial

from components.design import Hull
from components.wording import Rule
from game import routes
from game.app import App
from game.hud.cards import portrait
from game.learn.entries import Entry, neighbours, tables_for
from game.learn.tables import Grid
from game.learn.trim import badge, rule_chips
from game.theme import ACCENT, FAINT, MUTED, PANEL, RAISED, TEXT, mix
from game.ui.canvas import LEADING, Canvas
from game.ui.widgets import button, heading
from levels.demos.examples import teacher_of
from systems.books import book_named

MEASURE = 720
"""The longest line of prose."""
CELL_GAP = 14


def paint_entry(canvas: Canvas, app: App, entry: Entry, top: float) -> float:
    """Returns where it ends."""
    room, content = canvas.width - 16, entry.content
    canvas.text(entry.title, 0, top + 18, 25, bold=True, room=room - 150)
    x = badge(canvas, entry.basis, 0, top + 50) + 10
    source = f" · {content.source}" if isinstance(content, Rule) and content.source else ""
    canvas.text(book_named(entry.book).title + source, x, top + 50, 12.5, MUTED, room=room - x)
    if entry.kind == "rule" and teacher_of(entry.id):
        press, box = partial(routes.demo, app, entry.id), (room - 138, top + 2, 138, 36)
        button(canvas, "show me", box, "Show me", press, icon="play", primary=True)
    top += 74
    if isinstance(content, Hull):
        return _paint_hull(canvas, content, top, room)
    if isinstance(content, Grid):
        top = _paint_grid(canvas, content, top, room)
    else:
        top = canvas.paragraph(content.text, 0, top, min(room, MEASURE), 17) + 16
        if content.ruling:
            heading(canvas, "How we read the book", 14, top + 7, ACCENT)
            width = min(room, MEASURE) - 14
            foot = canvas.paragraph(content.ruling, 14, top + 18, width, 14, MUTED)
            canvas.box((0, top, 3, foot - top), ACCENT, radius=1.5)
            top = foot + 18
    if rules := neighbours(entry):
        heading(canvas, "See also", 0, top + 7)
        top = rule_chips(canvas, app, rules, 0, top + 20, room) + 14
    for grid in tables_for(entry):
        used = canvas.text(grid.title, 0, top + 12, 15, bold=True, room=room - 120)
        badge(canvas, grid.basis, used + 12, top + 12)
        top = _paint_grid(canvas, grid, top + 30, room)
    return top


def _paint_hull(canvas: Canvas, hull: Hull, top: float, room: float) -> float:
    width = min(340, room * 0.4)
    canvas.image(portrait(canvas, hull.look, "rust", (width, 210)), room - width / 2, top + 110)
    rows = tuple(
        (label, re.sub(r"-(?=\d)", "−", str(value))) for label, value in hull.stats.items()
    )
    top = _paint_rows(canvas, rows, top, room - width - 20, 14, headed=False)
    return canvas.paragraph(hull.note, 8, top + 6, room - width - 20, 12, FAINT)


def _paint_grid(canvas: Canvas, grid: Grid, top: float, room: float) -> float:
    size = 13.5 if len(grid.headings) < 7 and room > 600 else 11.5
    top = _paint_rows(canvas, (grid.headings, *grid.rows), top, room, size, headed=True)
    return canvas.paragraph(grid.note, 8, top + 6, min(room, MEASURE), 12, FAINT) + 18


def _paint_rows(
    canvas: Canvas,
    rows: tuple[tuple[str, ...], ...],
    top: float,
    room: float,
    size: float,
    *,
    headed: bool,
) -> float:
    widths = _widths(canvas, rows, room - 8, size, headed)
    for index, row in enumerate(rows):
        head, cells = headed and not index, list(zip(row, widths, strict=True))
        lines = max(len(canvas.lines(text, width - CELL_GAP, size)) for text, width in cells)
        height = max(1, lines) * size * LEADING + 7
        if -height < top < canvas.height:
            if head or index % 2 == 0:
                fill = RAISED if head else mix(PANEL, RAISED, 0.5)
                canvas.box((0, top, sum(widths) + 8, height), fill, radius=4)
            x = 8.0
            for column, (text, width) in enumerate(cells):
                colour = MUTED if head or not (headed or column) else TEXT
                canvas.paragraph(text, x, top + 3.5, width - CELL_GAP, size, colour)
                x += width
        top += height
    return top


def _widths(
    canvas: Canvas, rows: tuple[tuple[str, ...], ...], room: float, size: float, headed: bool
) -> list[float]:
    """Each column as wide as its text. If that is too much, headings wrap, and then the widest."""

    def needs(texts: list[str]) -> float:
        return max(canvas.measure(text, size) for text in [*texts, ""]) + CELL_GAP + 2

    columns = [list(column) for column in zip(*rows, strict=True)]
    widths = [needs(column) for column in columns]
    if sum(widths) <= room:
        return [width + min(36, (room - sum(widths)) / len(widths)) for width in widths]
    if headed:
        widths = [needs(column[0].split() + column[1:]) for column in columns]
    cap = max(widths)
    while sum(min(cap, width) for width in widths) > room:
        cap -= 2
    return [min(cap, width) for width in widths]
