"""The book's optional rules."""

from functools import partial

from game.scenes.dialog import Dialog
from game.scenes.menu import MARGIN
from game.skirmish.bench import Bench
from game.theme import MUTED
from game.ui.canvas import Canvas
from game.ui.widgets import heading, segments

WIDTH = 620
ROW = 92


class Options(Dialog):
    def __init__(self, bench: Bench) -> None:
        rows = len(bench.draft.catalogue.options)
        super().__init__(bench.app, "Optional rules", (WIDTH, 88 + ROW * rows))
        self.draft = bench.draft

    def state(self) -> object:
        return self.draft.level.options

    def paint(self, canvas: Canvas) -> None:
        room = WIDTH - 2 * MARGIN
        for index, option in enumerate(self.draft.catalogue.options):
            y = 84 + index * ROW
            heading(canvas, option.label, MARGIN, y)
            choices = [(choice, choice.capitalize()) for choice in option.choices]
            chosen = self.draft.level.options.get(option.id, option.choices[0])
            choose = partial(self.draft.set_option, option.id)
            segments(canvas, option.id, (MARGIN, y + 12, room, 34), choices, chosen, choose)
            canvas.text(option.help, MARGIN, y + 60, 12.5, MUTED, room=room)
