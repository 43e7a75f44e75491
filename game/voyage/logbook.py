"""The log, and the dice of its newest entries as they land."""

from collections.abc import Callable, Sequence
from functools import partial

from components.events import Rolled
from components.voyage import DAY, Entry
from game.art.dice import die
from game.hud.rolls import faces_of, roll_tip
from game.narrate import arithmetic, number, verdict
from game.theme import FAINT, MUTED, PANEL, TEXT, TONES, mix
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, heading, note, pager
from systems.data import rule

ROW = 23
TUMBLE_SECONDS, ROLL_SECONDS, LINE_SECONDS = 0.5, 1.25, 0.3
THROW = (480, 132)
MOST_SMALL, MOST_LARGE = 6, 20


def seconds_for(entry: Entry) -> float:
    return ROLL_SECONDS if entry.roll else LINE_SECONDS


def paint_log(
    canvas: Canvas, log: Sequence[Entry], news: int, back: int, scroll: Callable[[int], object]
) -> None:
    """`back` is how many entries it has been scrolled from the end."""
    canvas.backing()
    heading(canvas, "Log", PAD, 15)
    shown = int((canvas.height - 30) // ROW)
    last = max(0, len(log) - shown)
    first = max(0, last - back)
    box = (0, 26, canvas.width - 4, shown * ROW)
    pager(canvas, "log", box, first, shown, len(log), lambda to: scroll(last - to))
    for row, entry in enumerate(log[first : first + shown]):
        y, right, id = 26 + (row + 0.5) * ROW, canvas.width - 18, f"entry:{row}"
        ink = TEXT if entry.tone == "plain" else TONES[entry.tone]
        ink = ink if first + row >= news or id in canvas.lit else mix(PANEL, ink, 0.8)
        canvas.text(f"Day {entry.hours // DAY + 1}", PAD, y, 10.5, FAINT)
        spot = canvas.spot(id, (0, y - ROW / 2, right, ROW))
        if not (entry.roll and entry.outcome):
            canvas.text(entry.text, 58, y, 12, ink, room=right - 58)
            spot.tip = note(rule(entry.rule).text, rule(entry.rule).title, entry.rule)
            continue
        faces, x = faces_of(entry.outcome), 58.0
        for face in faces[:MOST_SMALL]:
            look = entry.tone if face.counts else "dropped"
            canvas.image(die(face.sides, face.value, canvas.px(21), look), x + 10, y)
            x += 21
        if len(faces) > MOST_SMALL:
            x += canvas.text(f"+{len(faces) - MOST_SMALL}", x + 2, y, 10, FAINT) + 2
        sums, result = arithmetic(entry.roll, entry.outcome, terse=True), _result(entry)
        words = f"{_title(entry)}: {sums}" + f", {result}" * (result not in sums)
        canvas.text(words, x + 6, y, 12, ink, room=right - x - 6)
        spot.tip = roll_tip(Rolled(entry.rule, roll=entry.roll, outcome=entry.outcome), {})


def draw_throw(ui: Interface, entry: Entry, age: float, middle: float, foot: float) -> None:
    if not (entry.roll and entry.outcome):
        return
    landed, box = age >= TUMBLE_SECONDS, (middle - THROW[0] / 2, foot - THROW[1], *THROW)
    ui.panel("throw", box, (entry, landed), partial(_paint_throw, entry, landed), solid=False)
    faces = faces_of(entry.outcome)[:MOST_LARGE]
    pitch, tumble = (
        min(52, (THROW[0] - 30) / max(1, len(faces))),
        max(0.0, 1 - age / TUMBLE_SECONDS),
    )
    for index, face in enumerate(faces):
        look = "plain" if tumble else entry.tone if face.counts else "dropped"
        image = die(face.sides, face.value, round((pitch - 2) * ui.scale), look, tumble)
        x = middle + (index - (len(faces) - 1) / 2) * pitch - 70 * tumble**2
        ui.surface.blit(image, image.get_rect(center=(x * ui.scale, (box[1] + 56) * ui.scale)))


def _paint_throw(entry: Entry, landed: bool, canvas: Canvas) -> None:
    assert entry.roll and entry.outcome
    middle, room = canvas.width / 2, canvas.width - 2 * PAD
    canvas.backing(TONES[entry.tone] if landed else FAINT, 10)
    canvas.text(_title(entry), middle, 17, 13, MUTED, bold=True, align="centre", room=room)
    if landed:
        ink, result = TEXT if entry.tone == "plain" else TONES[entry.tone], _result(entry)
        canvas.text(result[:1].upper() + result[1:], middle, 96, 17, ink, bold=True, align="centre")
        sums = arithmetic(entry.roll, entry.outcome)
        canvas.text(sums, middle, 117, 11.5, MUTED, align="centre", room=room)


def _title(entry: Entry) -> str:
    return ", ".join(filter(None, (entry.text, rule(entry.rule).title)))


def _result(entry: Entry) -> str:
    assert entry.roll and entry.outcome
    return verdict(entry.roll, entry.outcome) or number(entry.outcome.total)
