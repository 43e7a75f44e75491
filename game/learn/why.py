"""Why?: any event, with the dice that led to it and the rule that it follows."""

from functools import partial

from components.events import Event, Rolled
from game import routes
from game.app import App, Scene
from game.battle.screen import Screen
from game.learn.anatomy import Anatomy, paint_anatomy
from game.learn.causes import chain_of
from game.learn.trim import badge
from game.narrate import arithmetic, cue_of, filled, line_of, parties, verdict
from game.scenes.menu import MARGIN, page
from game.theme import ACCENT, FAINT, MUTED, TEXT
from game.ui.canvas import LEADING, Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, heading, pager, plate
from levels.demos.examples import teacher_of
from systems.data import rule

SIZE = (1000, 640)
ROW = 28


class Why(Scene):
    overlay = True

    def __init__(self, app: App, screen: Screen, event: Event) -> None:
        super().__init__(app)
        self.cast, self.round = screen.theatre.cast, event.round
        chain = chain_of(event, screen.chronicle.events)
        self.chain = [one for one in chain if one is event or line_of(one, self.cast)]
        self.chosen = next(index for index, one in enumerate(self.chain) if one is event)
        self.first = max(0, self.chosen - 3)

    @property
    def thrown(self) -> Rolled | None:
        """The chosen roll, or the last one before the chosen result."""
        earlier = reversed(self.chain[: self.chosen + 1])
        return next((event for event in earlier if isinstance(event, Rolled)), None)

    def draw(self, ui: Interface) -> None:
        ui.enlarge()
        box = ui.centred(min(SIZE[0], ui.width - 20), min(SIZE[1], ui.height - 20))
        ui.panel("why", box, (self.chosen, self.first), self._paint)

    def _brief(self, event: Event) -> str:
        if not isinstance(event, Rolled):
            floats = filled(cue_of(event).floats, event, self.cast)
            return line_of(event, self.cast) or floats or rule(event.rule).title
        sums = arithmetic(event.roll, event.outcome, terse=True)
        parts = (rule(event.rule).title, sums, verdict(event.roll, event.outcome))
        return ": ".join(filter(None, parts))

    def _paint(self, canvas: Canvas) -> None:
        page(
            canvas, "Why?", self.back, f"Round {self.round}: {self._brief(self.chain[self.chosen])}"
        )
        half = (canvas.width - 3 * MARGIN) / 2
        top = self._paint_chain(canvas, half)
        self._paint_rule(canvas, (MARGIN, top, half, canvas.height - top - 20))
        x, thrown = 2 * MARGIN + half, self.thrown
        if thrown is None:
            middle = canvas.height / 2
            canvas.icon("dice", x + half / 2, middle - 40, 44, FAINT)
            text = "No dice were thrown at that instant. It follows from the rule."
            canvas.paragraph(text, x + half / 2, middle, half - 80, 15, MUTED, align="centre")
            return
        used = canvas.text(rule(thrown.rule).title, x, 84, 17, bold=True, room=half / 2)
        who, room = parties(thrown, self.cast), half - used - 12
        canvas.text(who, x + half, 85, 13, MUTED, align="right", room=room)
        box = (x, 102, half, canvas.height - 122)
        paint_anatomy(canvas, self.app, box, Anatomy(thrown.roll, thrown.outcome))

    def _paint_chain(self, canvas: Canvas, width: float) -> float:
        heading(canvas, "What happened, in order", MARGIN, 82)
        rows = min(len(self.chain), int((canvas.height - 350) // ROW))
        self.first = max(0, min(self.first, len(self.chain) - rows))
        box, move = (MARGIN, 96, width + 12, rows * ROW), partial(setattr, self, "first")
        pager(canvas, "chain", box, self.first, rows, len(self.chain), move)
        for row, event in enumerate(self.chain[self.first : self.first + rows]):
            index, top = self.first + row, 96 + row * ROW
            box, chosen = (MARGIN, top, width, ROW - 3), index == self.chosen
            spot = plate(canvas, f"link:{index}", box, chosen=chosen)
            spot.press = partial(setattr, self, "chosen", index)
            icon = "dice" if isinstance(event, Rolled) else "right"
            colour = TEXT if chosen else MUTED
            canvas.icon(
                icon, MARGIN + 14, top + 12.5, 13, ACCENT if event is self.thrown else FAINT
            )
            canvas.text(self._brief(event), MARGIN + 28, top + 12.5, 13, colour, room=width - 36)
        return 96 + rows * ROW + 14

    def _paint_rule(self, canvas: Canvas, box: Box) -> None:
        (x, top, width, height), id = box, self.chain[self.chosen].rule
        entry, foot = rule(id), top + height - 36
        used = canvas.text(entry.title, x, top + 10, 17, bold=True, room=width - 110)
        badge(canvas, entry.basis, x + used + 10, top + 10)
        top += 28
        for text, size, colour in (
            (entry.text, 14.5 if len(entry.text) < 260 else 12.5, TEXT),
            (entry.ruling, 12.5, MUTED),
        ):
            # What there is no room for is a press away, in the Codex.
            if top + len(canvas.lines(text, width, size)) * size * LEADING < foot - 6:
                top = canvas.paragraph(text, x, top, width, size, colour) + 8
        each, taught = (width - 8) / 2, teacher_of(id)
        read, show = partial(routes.codex, self.app, id), partial(routes.demo, self.app, id)
        button(canvas, "codex", (x, foot, each, 36), "In the Codex", read, icon="log")
        box = (x + each + 8, foot, each, 36)
        button(canvas, "show me", box, "Show me", show if taught else None, icon="play")
