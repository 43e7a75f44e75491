"""What a design comes to: its stat block, its bill, and a word on the ware in hand."""

from collections.abc import Callable

from components.design import Allowance, Build, Design, Ware
from game.shipyard.wares import figure, sentence
from game.theme import ACCENT, BAD, FAINT, GOOD, MUTED, RAISED, TEXT, mix
from game.ui.canvas import Canvas
from game.ui.widgets import PAD, bar, heading, stepper
from levels.shipyard import Slipway
from systems.data import rule
from systems.refit import duration, money

LONGEST_FIGURE = 12
TILE = 46
_BUDGET_STEPS = (1, 1.5, 2, 3, 5, 7.5)


def split(build: Build) -> tuple[dict[str, str], dict[str, str]]:
    """The stat block's figures, which fit on tiles, and its longer entries."""
    block = {
        label: str(value).replace("-", "−", str(value)[:1] == "-")
        for label, value in build.block.items()
    }
    words = {k: v for k, v in block.items() if len(v) > LONGEST_FIGURE or _is_phrase(v)}
    return {k: v for k, v in block.items() if k not in words}, words


def _is_phrase(value: str) -> bool:
    return " " in value and not value.endswith((" m", " km"))


def paint_block(slipway: Slipway, preview: Design | None, canvas: Canvas) -> None:
    """Figures that differ from the stock ship's are lit, and `preview` shows what comes next."""
    canvas.backing()
    heading(canvas, "Stat block", PAD, 18)
    book, stock = slipway.book, Design(hull=slipway.design.hull)
    (tiles, words), (was, _) = split(slipway.build), split(book.build(stock))
    next_tiles = split(book.build(preview))[0] if preview else tiles
    wide, room = (canvas.width - 2 * PAD + 4) / 2, canvas.width - 2 * PAD
    for index, (label, value) in enumerate(tiles.items()):
        x, y = PAD + index % 2 * wide, 32 + index // 2 * (TILE + 4)
        changed, coming = was.get(label, value) != value, next_tiles.get(label, value)
        canvas.box((x, y, wide - 4, TILE), mix(RAISED, ACCENT, 0.1 * changed), radius=6)
        used = canvas.text(label, x + 9, y + 12, 11, MUTED)
        if changed:
            stocked, space = f"stock {was[label]}", wide - 26 - used
            canvas.text(stocked, x + wide - 11, y + 12, 10, FAINT, align="right", room=space)
        shown = value if coming == value else f"{value} → {coming}"
        ink = GOOD if coming != value else ACCENT if changed else TEXT
        canvas.text(
            shown, x + 9, y + 31, 18 if len(shown) < 14 else 11, ink, bold=True, room=wide - 20
        )
    top = 36.0 + (len(tiles) + 1) // 2 * (TILE + 4)
    for index, (label, value) in enumerate(words.items()):
        heading(canvas, label, PAD, top + 8)
        spare = int((canvas.height - top - 22 - 38 * (len(words) - 1 - index)) / 17)
        crowded = len(canvas.lines(value, room, 12.5)) > spare
        value = value.replace("\n", ", ") if crowded else value
        top = canvas.paragraph(value, PAD, top + 17, room, 12.5, most=max(1, spare)) + 4


def next_budget(budget: int, cost: int, way: int) -> int:
    """Round sums from just under the ship's cost upwards. Below those there is no budget."""
    sums = [int(step * 10**power) for power in range(1, 16) for step in _BUDGET_STEPS]
    if way > 0:
        return next((amount for amount in sums if amount > (budget or cost - 1)), budget)
    return next((amount for amount in reversed(sums) if cost / 2 <= amount < budget), 0)


def paint_bill(
    canvas: Canvas, build: Build, currency: str, budget: int, set_budget: Callable[[int], object]
) -> None:
    right, gauges, top = canvas.width - PAD, list(build.allowances), 12.0
    if currency:
        cost, fitted = build.cost, sum(line.cost for line in build.lines if line.price)
        over = bool(budget) and (cost or 0) > budget
        price, room = money(cost, currency), canvas.width - 200
        canvas.text(price, PAD, 24, 21, BAD if over else ACCENT, bold=True, room=room)
        words = [
            f"{money((cost or 0) - budget, currency)} over budget" * over,
            f"Fittings {fitted:,}" * bool(fitted),
            f"{duration(build.minutes)} to install" * bool(build.minutes),
            f"wages {build.wages:,g} a week" * bool(build.wages),
        ]
        line = sentence(" · ".join(filter(None, words)))
        line = line or "The cost of the hull alone" * (cost is not None)
        canvas.label(line, PAD, 50, right - PAD, 12, BAD if over else MUTED)
        if cost is not None:
            label = f"Budget {figure(budget)}" if budget else "No budget"
            stepper(
                canvas,
                "budget",
                (right - 168, 10, 168, 28),
                label,
                lambda way: set_budget(next_budget(budget, cost, way)),
                12,
            )
            gauges += [Allowance("Budget", cost, budget)] * bool(budget)
        top = 62.0
    wide = (right - PAD + 14) / max(1, len(gauges))
    for index, gauge in enumerate(gauges):
        x, ink = PAD + index * wide, BAD if gauge.used > gauge.most else GOOD
        amount = f"{gauge.used:,} of {gauge.most:,}"
        if gauge.most >= 100_000:
            amount = f"{gauge.used / gauge.most:.0%}"
        used = canvas.text(amount, x + wide - 14, top + 8, 12, ink, bold=True, align="right")
        canvas.label(gauge.label, x, top + 7, wide - used - 18, 12, MUTED)
        bar(canvas, (x, top + 20, wide - 14, 7), gauge.used / max(1, gauge.most), ink)


def paint_remark(canvas: Canvas, book: str, build: Build, ware: Ware | None, top: float) -> None:
    """The ware under the pointer with its rule, or else whether the ship is legal."""
    room, lines = canvas.width - 2 * PAD, int((canvas.height - top - 28) / 16.3)
    canvas.rule(PAD, top, room)
    if ware:
        entry = rule(f"{book}.{ware.rule}")
        texts = (f"{ware.text} {entry.text}", entry.text, ware.text)
        text = next((one for one in texts if len(canvas.lines(one, room, 12)) <= lines), ware.text)
        title, ink, hint = ware.name, TEXT, "Right-click or Shift+Enter: Codex"
        canvas.text(hint, canvas.width - PAD, top + 16, 11, FAINT, align="right")
    elif build.faults:
        title, ink, text = "Not legal yet", BAD, "\n".join(map(sentence, build.problems))
    else:
        title, ink = "Fit to launch", GOOD
        text = "Point at a line to read its rule, or at + to see what one more would change."
    if not ware:
        canvas.icon("warning" if build.faults else "check", PAD + 7, top + 16, 15, ink)
    canvas.text(title, PAD + 20 * (not ware), top + 16, 13.5, ink, bold=True, room=room)
    canvas.paragraph(text, PAD, top + 27, room, 12, MUTED, most=lines)
