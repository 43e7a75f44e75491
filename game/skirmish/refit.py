"""Opens a ship in the shipyard, or an obstacle's numbers."""

from components.design import Design
from components.scenario import Body
from game.scenes.dialog import Dialog
from game.scenes.menu import MARGIN
from game.shipyard.numbers import ROW, paint_numbers
from game.shipyard.refit import FreeRefit
from game.skirmish.bench import Bench
from game.ui.canvas import Canvas
from game.ui.widgets import button
from levels.skirmish import Pick

WIDTH = 480


def limits_of(bench: Bench, body: Body) -> dict[str, tuple[int, int]]:
    return next(one.stats for one in bench.draft.catalogue.fixtures if one.name == body.kind)


def refit(bench: Bench, pick: Pick) -> None:
    def keep(design: Design) -> None:
        bench.draft.change(pick, parts=design.parts, stats=design.stats)

    piece = bench.draft.piece(pick)
    if isinstance(piece, Body):
        bench.show(Numbers(bench, pick, piece))
    else:
        bench.app.push(FreeRefit(bench.app, bench.draft.level.book, piece.name, piece, keep))


class Numbers(Dialog):
    def __init__(self, bench: Bench, pick: Pick, body: Body) -> None:
        self.draft, self.pick, self.limits = bench.draft, pick, limits_of(bench, body)
        super().__init__(bench.app, body.name, (WIDTH, 156 + ROW * len(self.limits)))

    def state(self) -> dict[str, int]:
        return self.draft.piece(self.pick).stats

    def paint(self, canvas: Canvas) -> None:
        # First, so that Enter leaves the page.
        box = (WIDTH - MARGIN - 140, canvas.height - 64, 140, 40)
        button(canvas, "done", box, "Done", self.back, primary=True)
        place = (MARGIN, 78, WIDTH - 2 * MARGIN)
        paint_numbers(canvas, place, self.limits, self.state(), self._restate, {})

    def _restate(self, stats: dict[str, int]) -> None:
        self.draft.change(self.pick, stats=stats)
