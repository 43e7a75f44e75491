"""Rows that set a ship's or an obstacle's plain numbers, or leave them as they come."""

from collections.abc import Callable, Mapping
from functools import partial

from game.theme import ACCENT, TEXT
from game.ui.canvas import Canvas
from game.ui.widgets import button, stepper

ROW = 33
_ROUND_NUMBERS = {
    n * 10**power for n in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80) for power in range(4)
}


def paint_numbers(
    canvas: Canvas,
    place: tuple[float, float, float],
    limits: Mapping[str, tuple[int, int]],
    stats: dict[str, int],
    change: Callable[[dict[str, int]], object],
    printed: Mapping[str, int],
) -> None:
    """`place` is the left, top and width. A number starts from its `printed` value."""

    def step(stat: str, way: int) -> None:
        """By ones while a number is small, and then by round numbers."""
        (low, high), value = limits[stat], stats.get(stat)
        rungs = sorted(n for n in {low, high, *range(-20, 21), *_ROUND_NUMBERS} if low <= n <= high)
        if value is None:
            value = min(high, max(low, printed.get(stat, 0)))
        else:
            value = next((n for n in rungs[::way] if (n - value) * way > 0), value)
        change(stats | {stat: value})

    x, top, width = place
    for row, stat in enumerate(limits):
        y, value, label = top + row * ROW, stats.get(stat), stat.replace("_", " ").capitalize()
        canvas.text(label, x, y + 15, 13, TEXT if value is None else ACCENT, room=width - 150)
        shown, box = "Stock" if value is None else str(value), (x + width - 144, y, 110, 30)
        stepper(canvas, f"stat:{stat}", box, shown, partial(step, stat))
        others = {name: number for name, number in stats.items() if name != stat}
        clear = None if value is None else partial(change, others)
        button(canvas, f"stock:{stat}", (x + width - 30, y, 30, 30), "", clear, icon="undo")
