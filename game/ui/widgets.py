"""Buttons, choices, gauges and the like, painted on a canvas."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from game.theme import ACCENT, EDGE, FAINT, MUTED, PANEL, RAISED, SPACE, TEXT, Colour, mix
from game.ui.canvas import Box, Canvas, Spot, Tip

T = TypeVar("T")
Press = Callable[[], object]

PAD = 12
ROW = 34


def plate(
    canvas: Canvas, id: str, box: Box, *, chosen: bool = False, colour: Colour = ACCENT
) -> Spot:
    """The ground of anything that can be pressed."""
    lit = id in canvas.lit
    fill = mix(RAISED, colour, 0.16) if chosen else RAISED
    edge = TEXT if lit else colour if chosen else EDGE
    canvas.box(box, mix(fill, TEXT, 0.07) if lit else fill, edge, 6, 1.5 if lit or chosen else 0.8)
    return canvas.spot(id, box)


def button(
    canvas: Canvas,
    id: str,
    box: Box,
    label: str,
    press: Press | None,
    *,
    icon: str = "",
    key: str = "",
    primary: bool = False,
    chosen: bool = False,
    size: float = 14,
    tip: str = "",
) -> Spot:
    """With no `press`, the button is shown but unavailable."""
    x, y, width, height = box
    ink = FAINT if press is None else SPACE if primary else ACCENT if chosen else TEXT
    if primary and press:
        lit = id in canvas.lit
        canvas.box(box, mix(ACCENT, TEXT, 0.45 * lit), TEXT if lit else None, 6, 2)
        spot = canvas.spot(id, box)
    else:
        spot = plate(canvas, id, box, chosen=chosen)
    spot.press, spot.tip = press, note(tip) if tip else None
    middle = y + height / 2
    if key:
        width -= 4 + keycap(canvas, key, x + width - 6, middle, SPACE if primary else MUTED)
    lead = size + 2 + 6 * bool(label) if icon else 0
    room = width - lead - 10
    left = x + (width - lead - min(room, canvas.measure(label, size, bold=True)) * bool(label)) / 2
    if icon:
        canvas.icon(icon, left + size / 2 + 1, middle, size + 2, ink)
    if height >= 2.4 * size:
        canvas.label(label, left + lead, middle, room, size, ink, bold=True)
    else:
        canvas.text(label, left + lead, middle, size, ink, bold=True, room=room)
    return spot


def keycap(canvas: Canvas, key: str, right: float, y: float, colour: Colour = MUTED) -> float:
    """A key's name in a small frame that ends at `right`. Returns its width."""
    width = max(16, canvas.measure(key, 10, bold=True) + 8)
    canvas.box((right - width, y - 8, width, 16), (*colour, 26), (*colour, 110), 3, 0.8)
    canvas.text(key, right - width / 2, y, 10, colour, bold=True, align="centre")
    return width


def segments(
    canvas: Canvas,
    id: str,
    box: Box,
    choices: Sequence[tuple[T, str]],
    current: T,
    choose: Callable[[T], object],
    size: float = 13,
    tip: str = "",
) -> None:
    """A row of (value, label) buttons of which one is chosen."""
    x, y, width, height = box
    needs = [canvas.measure(label, size, bold=True) + 22 for _, label in choices]
    stretch = (width - 4 * (len(choices) - 1)) / sum(needs)
    for (value, label), need in zip(choices, needs, strict=True):
        place, chosen = (x, y, need * stretch, height), value == current
        press = partial(choose, value)
        button(canvas, f"{id}:{value}", place, label, press, chosen=chosen, size=size, tip=tip)
        x += need * stretch + 4


def stepper(
    canvas: Canvas, id: str, box: Box, label: str, step: Callable[[int], object], size: float = 13
) -> Spot:
    """A value between two arrows, for lists too long to lay out."""
    x, y, width, height = box
    spot = plate(canvas, id, box)
    spot.step, spot.wheel, spot.press = step, step, partial(step, 1)
    canvas.label(label, x + width / 2, y + height / 2, width - 48, size, bold=True, align="centre")
    for way, name, left in ((-1, "left", x), (1, "right", x + width - 26)):
        arrow = f"{id}:{name}"
        canvas.icon(name, left + 13, y + height / 2, 13, TEXT if arrow in canvas.lit else MUTED)
        canvas.spot(arrow, (left, y, 26, height)).press = partial(step, way)
        canvas.spots[-1].focusable = False
    return spot


def slider(
    canvas: Canvas, id: str, box: Box, share: float, move: Callable[[float], object]
) -> None:
    x, y, width, height = box
    middle = y + height / 2
    bar(canvas, (x, middle - 3, width, 6), share, ACCENT)
    knob = (x + share * (width - 16), middle - 8, 16, 16)
    canvas.box(knob, TEXT if id in canvas.lit else ACCENT, PANEL, 8, 2)
    spot = canvas.spot(id, box)
    spot.drag = lambda across, _: move(round(across, 2))
    spot.step = lambda way: move(min(1.0, max(0.0, round(share + way / 10, 2))))


def bar(
    canvas: Canvas, box: Box, share: float, colour: Colour, marks: Sequence[float] = ()
) -> None:
    x, y, width, height = box
    canvas.box(box, mix(PANEL, colour, 0.2), radius=height / 2)
    if share > 0:
        canvas.box((x, y, max(2, width * min(1, share)), height), colour, radius=height / 2)
    for mark in marks:
        canvas.box((x + width * mark - 0.75, y, 1.5, height), PANEL, radius=0)


def pips(
    canvas: Canvas, x: float, y: float, colours: Sequence[Colour | None], size: float = 8
) -> float:
    """A row of dots, hollow where the colour is None. Returns where it ends."""
    for colour in colours:
        canvas.box((x, y - size / 2, size, size), colour or PANEL, colour or FAINT, size / 2)
        x += size * 1.35
    return x


def heading(canvas: Canvas, text: str, x: float, y: float, colour: Colour = FAINT) -> float:
    return canvas.text(text.upper(), x, y, 10.5, colour, bold=True)


def note(text: str, title: str = "", cites: str = "") -> Tip:
    """A tooltip of plain words."""

    def paint(canvas: Canvas) -> float:
        room, canvas.cites = canvas.width - 2 * PAD, cites
        top = canvas.paragraph(title, PAD, 9, room, 14, bold=True)
        return canvas.paragraph(text, PAD, top, room, 12.5, MUTED if title else TEXT) + 9

    return paint


def pager(
    canvas: Canvas,
    id: str,
    box: Box,
    first: int,
    shown: int,
    total: int,
    move: Callable[[int], object],
) -> None:
    """Make a list scroll by wheel, drag and keys."""
    x, y, width, height = box
    last = max(0, total - shown)

    def step(way: int) -> None:
        move(min(last, max(0, first + way * max(1, shown // 4))))

    canvas.spots.insert(0, Spot(id, canvas.rect(box), wheel=step))
    if last:
        track = f"{id}:bar"
        thumb = max(20, height * shown / total)
        canvas.box((x + width - 5, y, 5, height), RAISED, radius=2.5)
        place = (x + width - 5, y + (height - thumb) * min(first, last) / last, 5, thumb)
        canvas.box(place, TEXT if track in canvas.lit else FAINT, radius=2.5)
        spot = canvas.spot(track, (x + width - 9, y, 12, height))
        spot.drag, spot.step = lambda _, down: move(round(down * last)), step
