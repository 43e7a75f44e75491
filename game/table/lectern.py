"""The panel that shows the roll about to be made, and takes real dice for it."""

from collections.abc import Callable
from functools import partial

from game.battle.screen import Screen
from game.hud.rolls import paint_roll, tone_of
from game.narrate import parties
from game.table.faces import FacePad, die_name, paint_dice, paint_result
from game.table.stepping import Stepping
from game.theme import ACCENT, FAINT, MUTED, PANEL
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, heading
from systems.data import rule


class Lectern:
    def __init__(
        self, stepping: Stepping, go_on: Callable[[], object], close: Callable[[], object]
    ) -> None:
        self.stepping, self._go_on, self._close = stepping, go_on, close
        self.pad = FacePad(stepping.enter)

    def key(self, key: str) -> bool:
        waiting = self.stepping.waiting
        if waiting and self.pad.key(key, waiting.sides):
            return True
        if key == "backspace":
            self.stepping.take_back()
        # A digit typed a moment early or late must not select a ship.
        return key == "backspace" or key.isdigit()

    def draw(self, ui: Interface, screen: Screen, box: Box) -> None:
        now, pad = self.stepping, self.pad
        key = (now.roll, now.cursor, pad.digits, pad.problem, screen.side, screen)
        ui.panel("lectern", box, key, partial(self._paint, screen))

    def _paint(self, screen: Screen, canvas: Canvas) -> None:
        now, room, foot = self.stepping, canvas.width - 2 * PAD, canvas.height - 50
        canvas.box((0, 0, canvas.width, canvas.height), PANEL, ACCENT, 8)
        roll, waiting = now.roll, now.waiting
        heading(canvas, "Rolled" if roll and not waiting else "About to be rolled", PAD, 19, ACCENT)
        box: Box = (canvas.width - 66, 7, 58, 24)
        button(canvas, "stop stepping", box, "", self._close, icon="cross", key="Esc", size=10)
        if roll is None:
            canvas.text("Running on to the next roll…", PAD, 50, 13, MUTED)
            return
        event, cast, fallen = roll.event, screen.theatre.cast, now.cursor - roll.place
        top = canvas.paragraph(parties(event, cast), PAD, 36, room, 14, bold=True, most=2)
        # The terms give way to the dice, as a long table would push them off the panel.
        terms = Canvas(
            (canvas.width, max(24, foot - top - (226 if waiting else 150))), canvas.scale
        )
        used = paint_roll(terms, event.roll, 4, None if waiting else event.outcome)
        canvas.image(terms.surface, canvas.width / 2, top + terms.height / 2)
        top += min(used, terms.height) + 4
        canvas.rule(PAD, top, room)
        if waiting:
            top = paint_dice(canvas, PAD, top + 8, room, now.dice(), fallen, fallen=fallen)
            ask = f"Type or click what your {die_name(waiting.sides)} shows"
            canvas.text(ask, PAD, top + 8, 12, MUTED)
            top = self.pad.paint(canvas, PAD, top + 20, room, waiting.sides)
        else:
            tone = tone_of(event, cast, screen.side)
            top = paint_dice(canvas, PAD, top + 8, room, roll.faces, -1, tone=tone)
            top = paint_result(canvas, PAD, top + 4, room, event, tone)
            if now.index + 1 < len(now.rolls):
                more = "More rolls fall at this moment. They take effect together."
                top = canvas.paragraph(more, PAD, top + 8, room, 11.5, MUTED)
        if (lines := int((foot - top - 20) // 16)) > 1:
            canvas.rule(PAD, top + 6, room)
            canvas.paragraph(rule(event.rule).text, PAD, top + 14, room, 11.5, FAINT, most=lines)
        undo = now.take_back if fallen else None
        tip = "Take back the last die (Backspace)"
        button(canvas, "take back", (PAD, foot, 44, 38), "", undo, icon="undo", tip=tip)
        label = "Next roll" if not waiting else "Roll the rest" if fallen else "Roll for me"
        box = (PAD + 50, foot, room - 50, 38)
        button(canvas, "go on", box, label, self._go_on, icon="dice", key="Enter", primary=True)
