"""Choosing the face of a die by click or by typing, and showing a roll's dice and result."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from components.events import Rolled
from components.rolls import Amount, Face
from game.art.dice import die
from game.narrate import arithmetic, number, verdict
from game.theme import ACCENT, BAD, EDGE, FAINT, MUTED, SPACE, TEXT, TONES
from game.ui.canvas import Canvas
from game.ui.widgets import button
from systems.notation import Dice

MOST_BUTTONS = 20
KEY = 30
LAYOUTS = ((3, 56, 1), (10, 40, 2), (inf, 28, 3))
"""Up to so many dice are drawn at this size, in at most so many rows."""
FUDGE = {"-": -1, "0": 0, "+": 1}


def die_name(sides: int) -> str:
    return f"d{sides or 'F'}"


class FacePad:
    """A button for each face, or for a large die a number pad."""

    def __init__(self, choose: Callable[[int], object]) -> None:
        self._choose = choose
        self.digits = ""
        self.problem = ""

    def clear(self) -> None:
        self.digits = self.problem = ""

    def key(self, key: str, sides: int) -> bool:
        """A number counts as soon as no further digit could follow it, or else on Enter."""
        if not sides and key in FUDGE:
            self._take(FUDGE[key], sides)
        elif key.isdigit():
            self.digits, self.problem = self.digits + key, ""
            if not 0 < int(self.digits) * 10 <= sides:
                # The ten of a real d10 is printed as a nought.
                self._take(int(self.digits) or 10 * (sides == 10), sides)
        elif key == "return" and self.digits:
            self._take(int(self.digits), sides)
        elif key == "backspace" and self.digits:
            self.digits = self.digits[:-1]
        else:
            return False
        return True

    def paint(
        self,
        canvas: Canvas,
        x: float,
        top: float,
        width: float,
        sides: int,
        lit: int | None = None,
        tone: Callable[[int], str] = lambda face: "plain",
    ) -> float:
        """`tone` says how each face would turn out, which is marked under its button."""
        keys: list[tuple[str, str, Callable[[], object]]]
        if sides > MOST_BUTTONS:
            named = {"backspace": "←", "return": "OK"}
            keys = [
                (key, named.get(key, key), partial(self.key, key, sides))
                for key in (*"1234567890", *named)
            ]
        else:
            signs = {face: sign.replace("-", "−") for sign, face in FUDGE.items() if not sides}
            keys = [
                (str(face), signs.get(face, str(face)), partial(self._take, face, sides))
                for face in Dice(1, sides).faces
            ]
        rows = -(-len(keys) // int(width // (KEY + 4)))
        columns = -(-len(keys) // rows)
        pitch = (width + 4) / columns
        for index, (id, label, press) in enumerate(keys):
            box = (x + index % columns * pitch, top + index // columns * (KEY + 4), pitch - 4, KEY)
            chosen = sides <= MOST_BUTTONS and id == str(lit)
            button(canvas, f"face:{id}", box, label, press, chosen=chosen, size=13)
            if sides <= MOST_BUTTONS and (look := tone(int(id))) != "plain":
                canvas.box((box[0] + 6, box[1] + KEY - 5, box[2] - 12, 2), TONES[look], radius=1)
        top += rows * (KEY + 4)
        typed = f"{self.digits}_  then Enter" if self.digits else ""
        canvas.text(self.problem or typed, x, top + 8, 12, BAD if self.problem else ACCENT)
        return top + 18

    def _take(self, face: int, sides: int) -> None:
        self.clear()
        if face in Dice(1, sides).faces:
            self._choose(face)
        else:
            self.problem = f"A {die_name(sides)} cannot show {face}"


def paint_dice(
    canvas: Canvas,
    x: float,
    top: float,
    width: float,
    faces: Sequence[Face],
    at: int,
    *,
    fallen: int | None = None,
    tone: str = "plain",
    pick: Callable[[int], object] | None = None,
) -> float:
    """A few rows of dice round the one at index `at`. Those past `fallen` are blanks."""
    size, rows = next((size, rows) for most, size, rows in LAYOUTS if len(faces) <= most)
    each = int(width // (size + 4))
    first = max(0, min(at, len(faces) - 1) // each - rows + 1) * each
    shown = list(enumerate(faces))[first : first + rows * each]
    for index, face in shown:
        row, column = divmod(index - first, each)
        box = (x + column * (size + 4), top + row * (size + 4), size, size)
        middle = (box[0] + size / 2, box[1] + size / 2)
        blank, lit = fallen is not None and index >= fallen, f"die:{index}" in canvas.lit
        if blank or index == at or lit:
            canvas.box(box, SPACE, ACCENT if index == at else TEXT if lit else EDGE, 7, 1.5)
        if blank:
            ink = ACCENT if index == at else FAINT
            canvas.text(
                die_name(face.sides), *middle, 12, ink, bold=True, align="centre", room=size - 5
            )
        else:
            # Whether a die counts depends on others, which may not have fallen yet.
            look = tone if face.counts or fallen is not None else "dropped"
            canvas.image(die(face.sides, face.value, canvas.px(size - 4), look), *middle)
        if pick:
            canvas.spot(f"die:{index}", box).press = partial(pick, index)
    top += -(-len(shown) // each) * (size + 4)
    if len(shown) == len(faces):
        return top
    span = f"Dice {first + 1}–{first + len(shown)} of {len(faces)}"
    canvas.text(span, x, top + 8, 11, MUTED)
    for way, label in enumerate(("left", "right") if pick else ()):
        to = min(len(faces) - 1, max(0, at + (2 * way - 1) * each))
        box = (x + width - 60 + 32 * way, top - 2, 28, 20)
        button(canvas, f"dice:{label}", box, "", partial(pick or int, to), icon=label, size=10)
    return top + 20


def result_of(event: Rolled) -> str:
    mark = {True: "✓ ", False: "✗ ", None: ""}[event.outcome.success]
    return mark + (verdict(event.roll, event.outcome) or number(event.outcome.total))


def paint_result(
    canvas: Canvas, x: float, top: float, width: float, event: Rolled, tone: str
) -> float:
    colour = TEXT if tone == "plain" else TONES[tone]
    lead = "Total " * isinstance(event.roll, Amount)
    top = canvas.paragraph(lead + result_of(event), x, top, width, 20, colour, bold=True, most=2)
    sums = arithmetic(event.roll, event.outcome, terse=True)
    return canvas.paragraph(sums * (sums != result_of(event)), x, top, width, 13, MUTED, most=2)
