"""How the voyage stands: the bar across the top, and the fleet."""

from collections.abc import Callable
from functools import partial

from components.sheet import Gauge
from components.voyage import CASUALTIES, DAY, Voyage
from game.battle.theatre import SIDE_LIVERIES
from game.hud.cards import paint_badges, paint_gauge, portrait
from game.theme import ACCENT, MUTED, TEXT, TONES
from game.ui.canvas import Canvas
from game.ui.widgets import PAD, bar, button, heading, note
from game.voyage.chart import OURS
from levels.shipyard import hull_of
from systems.data import rule
from systems.rulebook import Rulebook
from systems.voyage import loop
from systems.voyage.passage import kind_at, plural

TILE = 132


def paint_bar(canvas: Canvas, book: Rulebook, voyage: Voyage, back: Callable[[], object]) -> None:
    canvas.backing()
    rules, charter = book.voyage, book.voyage.charter
    days = max(0, loop.hours_left(book, voyage)) // DAY
    left = Gauge(
        "Days left", "clock", days, charter.days, "bad" if 5 * days < charter.days else "plain"
    )
    gauges = (left, *rules.gauges(voyage))
    x = canvas.width - 110 - TILE * len(gauges) - 100
    canvas.text(charter.title, PAD + 2, 18, 17, bold=True, room=x - 24)
    if not voyage.ending:
        canvas.icon("flag", PAD + 8, 39, 13, ACCENT)
        canvas.text(rules.errand(voyage)[0], PAD + 20, 39, 12.5, ACCENT, room=x - 44)
    entry = f"{book.id}.voyage"
    canvas.spot("errand", (0, 0, x, canvas.height)).tip = note(
        rule(entry).text, charter.title, entry
    )
    canvas.text(charter.currency.capitalize(), x, 16, 11, MUTED)
    canvas.text(f"{voyage.purse:,}", x, 36, 19, ACCENT, bold=True, room=88)
    for index, gauge in enumerate(gauges):
        at, ink = x + 100 + index * TILE, TEXT if gauge.tone == "plain" else TONES[gauge.tone]
        canvas.icon(gauge.icon, at + 6, 16, 12, MUTED)
        canvas.text(gauge.label, at + 16, 16, 11, MUTED, room=TILE - 26)
        used = canvas.text(f"{gauge.value:,}", at, 36, 19, ink, bold=True)
        used += canvas.text(f"/{gauge.maximum:,}", at + used + 1, 38, 11, MUTED) + 8
        bar(canvas, (at + used, 35, TILE - used - 16, 5), gauge.value / max(1, gauge.maximum), ink)
    box = (canvas.width - 104, 11, 94, 32)
    button(canvas, "back", box, "Leave", back, key="Esc", size=13, tip="It is saved at every step")


def paint_fleet(
    canvas: Canvas, book: Rulebook, voyage: Voyage, refit: Callable[[int], object]
) -> None:
    canvas.backing()
    heading(canvas, "The fleet" if voyage.fleet else "No ship is left", PAD, 15)
    pitch = min(56, (canvas.height - 30) / max(1, len(voyage.fleet)))
    docked = kind_at(book.voyage.charter, voyage).port and not (voyage.meeting or voyage.ending)
    for index, consort in enumerate(voyage.fleet):
        sheet, y, design = book.voyage.sheet(consort), 26 + (index + 0.5) * pitch, consort.design
        look, right = hull_of(book, design).look, canvas.width - PAD - 66 * docked
        picture = portrait(canvas, look, SIDE_LIVERIES[0], (68, pitch - 8), 1 - sheet.fitness)
        canvas.image(picture, PAD + 34, y)
        used = canvas.text(consort.name, 88, y - 8, 13, OURS, bold=True, room=130)
        lost = consort.carried.get(CASUALTIES, 0)
        words = [design.hull, design.crew] + [f"{plural(lost, 'hand')} short"] * bool(lost)
        canvas.text(" · ".join(words), 96 + used, y - 8, 11, MUTED, room=right - 100 - used)
        paint_gauge(canvas, sheet.gauges[0], 88, y + 9, 140, OURS)
        goals = [
            f"{grade} at {need:,}"
            for grade, need in book.voyage.grades.items()
            if need > consort.experience
        ]
        lines = [
            f"Experience {consort.experience:,}" + "".join(f"; {goal}" for goal in goals[:1]),
            ", ".join(dict.fromkeys(design.parts)),
            ", ".join(status.label for status in sheet.statuses if status.tone != "plain"),
        ]
        spot = canvas.spot(f"ship:{index}", (0, y - pitch / 2, right, pitch))
        spot.tip = note("\n".join(filter(None, lines)), consort.name)
        shown, room = list(sheet.statuses), right - 240
        # The tooltip lists those that do not fit on the one row.
        while sum(canvas.measure(one.label, 10.5, True) + 29 for one in shown) > room:
            shown.pop(0 if shown[0].tone == "plain" else -1)
        paint_badges(canvas, f"badge:{index}", shown, 236, y + 1, room)
        if docked:
            box = (right + 4, y - 13, 62, 26)
            button(canvas, f"refit:{index}", box, "Refit", partial(refit, index), size=12)
