"""The dice tray: the latest rolls that matter, with the faces that they really showed."""

from collections.abc import Sequence
from functools import lru_cache, partial

from components.rolls import Face, Outcome
from game import routes
from game.art.dice import die
from game.battle.chronicle import Throw
from game.battle.screen import Screen
from game.camera import Point
from game.hud.rolls import faces_of, roll_tip, tone_of
from game.narrate import arithmetic, name_of, number, verdict
from game.theme import FAINT, MUTED, RAISED, TEXT, TONES
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import heading
from systems.data import rule

HEAD = 24
ENTRY = 56
DIE = 28
MOST_DICE = 5
TUMBLE_SECONDS = 0.5
SETTLED_SECONDS = 1.0


def draw_tray(ui: Interface, screen: Screen, box: Box) -> None:
    x, y, width, room = box
    throws = screen.chronicle.latest(screen.ship, max(1, min(5, int((room - HEAD) // ENTRY))))
    if not throws:
        return
    height = HEAD + ENTRY * len(throws) + 2
    key = [throw.number for throw in throws], screen.side, screen
    ui.panel("tray", (x, y, width, height), key, partial(_paint, screen, throws))
    # Over the panel, so that a tumbling die does not make it repaint.
    size = round(DIE * ui.scale)
    for row, throw in enumerate(throws):
        age = min(screen.chronicle.seconds - throw.seconds, SETTLED_SECONDS)
        tone = tone_of(throw.event, screen.theatre.cast, screen.side)
        corner = x + 8, y + HEAD + row * ENTRY + 22
        ui.surface.fblits(
            (die(face.sides, face.value, size, look, tumble), place)
            for face, look, tumble, place in _dice(throw.event.outcome, tone, age, corner, ui.scale)
        )


@lru_cache(maxsize=32)
def _dice(
    outcome: Outcome, tone: str, age: float, corner: Point, scale: float
) -> Sequence[tuple[Face, str, float, Point]]:
    faces, dice = faces_of(outcome), []
    for index, face in enumerate(faces[: _most(len(faces))]):
        tumble = min(1.0, max(0.0, 1 - (age - 0.03 * index) / TUMBLE_SECONDS))
        look = "dropped" if not face.counts else "plain" if index >= len(outcome.faces) else tone
        x = corner[0] + index * _pitch(len(faces))
        dice.append((face, look, tumble, (round(x * scale), round(corner[1] * scale))))
    return dice


def _most(faces: int) -> int:
    return faces if faces <= MOST_DICE + 1 else MOST_DICE


def _pitch(faces: int) -> float:
    return DIE + 1 if faces <= 3 else DIE - 4


def _paint(screen: Screen, throws: Sequence[Throw], canvas: Canvas) -> None:
    canvas.backing()
    heading(canvas, "Dice", 10, 13)
    cast, right = screen.theatre.cast, canvas.width - 10
    for row, throw in enumerate(throws):
        event, top, id = throw.event, HEAD + row * ENTRY, f"throw:{row}"
        if id in canvas.lit:
            canvas.box((3, top, canvas.width - 6, ENTRY - 1), RAISED)
        canvas.rule(8, top, canvas.width - 16, RAISED)
        who = cast.get(event.subject or 0)
        colour = screen.theatre.colour(who.side if who else "")
        used = canvas.text(
            name_of(event.subject, cast), right, top + 12, 11, colour, align="right", room=104
        )
        canvas.text(
            rule(event.rule).title, 10, top + 12, 11.5, MUTED, bold=True, room=right - used - 16
        )
        faces = len(faces_of(event.outcome))
        left = 14 + _most(faces) * _pitch(faces)
        if faces > _most(faces):
            left += canvas.text(f"+{faces - _most(faces)}", left, top + 36, 10.5, FAINT) + 4
        tone = tone_of(event, cast, screen.side)
        result = verdict(event.roll, event.outcome) or number(event.outcome.total)
        sums = arithmetic(event.roll, event.outcome, terse=True)
        mark = {True: "✓ ", False: "✗ ", None: ""}[event.outcome.success]
        ink, room = TEXT if tone == "plain" else TONES[tone], right - left
        # The sum gives way to the result, and is in the tooltip anyway.
        widest = max(canvas.measure(sums, 9.5), canvas.measure(mark + result, 11.5, bold=True))
        if sums != result and widest <= room:
            canvas.text(
                mark + result, right, top + 29, 13, ink, bold=True, align="right", room=room
            )
            canvas.text(sums, right, top + 45, 11, MUTED, align="right", room=room)
        else:
            canvas.label(mark + result, right, top + 36, room, 13, ink, bold=True, align="right")
        spot = canvas.spot(id, (0, top, canvas.width, ENTRY))
        spot.tip, spot.press = roll_tip(event, cast), partial(routes.why, screen, event)
        spot.focusable = False
