"""The strip that edits the selected ship or body."""

from functools import partial

from components.scenario import Body
from game.skirmish.bench import Bench, beside
from game.skirmish.refit import limits_of, refit
from game.theme import BAD, MUTED
from game.ui.canvas import Box, Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, note, stepper
from levels.skirmish import Pick, Refused

HINT = "Drag to place, or Shift and the arrow keys  ·  N selects the next  ·  the wheel zooms"
SQUARE = 34
_PLACES = ((0, SQUARE), (40, 78), (124, 78), (208, SQUARE), (248, 156), (410, SQUARE))
"""Each control's distance from the right, and its width."""


class Inspector:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.name, self._problem = bench, Field(), ""
        self._editing: Pick | None = None

    def draw(self, ui: Interface, box: Box) -> None:
        self._follow_name(ui.focus == "name")
        pick, draft = self.bench.picked, self.bench.draft
        piece = draft.piece(pick) if pick else None
        shown = piece and (piece.kind if isinstance(piece, Body) else piece.crew)
        key = (draft.level.book, pick, shown, self.name.text, self._problem)
        ui.panel("inspector", box, key, self._paint)

    def _follow_name(self, typing: bool) -> None:
        """A name counts as soon as it is legal. One that is not gives way to the last that was."""
        pick, draft, self._problem = self.bench.picked, self.bench.draft, ""
        if pick and pick == self._editing:
            try:
                draft.rename(pick, self.name.text)
            except Refused as refusal:
                self._problem = str(refusal)
        if pick and not (typing and pick == self._editing):
            self.name.text = draft.piece(pick).name
        self._editing = pick if typing else None

    def _paint(self, canvas: Canvas) -> None:
        bench, draft, pick, middle = (
            self.bench,
            self.bench.draft,
            self.bench.picked,
            canvas.width / 2,
        )
        canvas.backing()
        words, colour = (self._problem, BAD) if self._problem else (HINT, MUTED)
        canvas.text(words, middle, 57, 11.5, colour, align="centre", room=canvas.width - 2 * PAD)
        if pick is None:
            canvas.text("Add ships to both fleets", middle, 27, 14, bold=True, align="centre")
            return
        piece, right = draft.piece(pick), canvas.width - PAD
        places = [(right - width - x, 10, width, SQUARE) for x, width in _PLACES]
        remove, copy, yard, flag, crew, rename = places
        end = yard[0] if isinstance(piece, Body) else rename[0]
        self.name.paint(canvas, "name", (PAD, 10, end - PAD - 6, SQUARE), "Name")
        if not isinstance(piece, Body):
            renamed = partial(bench.attempt, lambda: draft.rename(pick, draft.next_name(pick)))
            button(canvas, "rename", rename, "", renamed, icon="dice", tip="Another name")

            def train(way: int) -> None:
                draft.change(pick, crew=beside(draft.catalogue.crews, piece.crew, way))

            stepper(canvas, "crew", crew, f"{piece.crew} crew", train).tip = note("Crew quality")
            promote = partial(bench.attempt, partial(draft.promote, pick))
            tip = "Make this the flagship" if pick.at else "This is the flagship"
            button(canvas, "flagship", flag, "", promote, icon="flag", chosen=not pick.at, tip=tip)
        fits = not isinstance(piece, Body) or limits_of(bench, piece)
        fit = partial(refit, bench, pick) if fits else None
        button(canvas, "refit", yard, "Refit", fit, icon="repair", size=13)
        button(
            canvas,
            "duplicate",
            copy,
            "Copy",
            self.duplicate,
            icon="plus",
            size=13,
            tip="Duplicate (D)",
        )
        button(canvas, "remove", remove, "", self.remove, icon="trash", tip="Remove (Delete)")

    def duplicate(self) -> None:
        if pick := self.bench.picked:
            self.bench.attempt(partial(self.bench.draft.duplicate, pick))

    def remove(self) -> None:
        if pick := self.bench.picked:
            self.bench.attempt(partial(self.bench.draft.remove, pick))
