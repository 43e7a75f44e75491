"""One ship on the slipway, with its hull and crew settled: for a skirmish, a table or a port."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec import structs

from components.design import Design, NamedDesign
from game.app import App, Scene
from game.shipyard import readouts
from game.shipyard.berth import Berth
from game.shipyard.numbers import ROW, paint_numbers
from game.shipyard.outfit import fittings_of
from game.shipyard.wares import Wares
from game.theme import MUTED
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, heading
from levels.shipyard import Slipway
from systems.edits import design_in

GAP, TOP, LEFT, RIGHT = 10, 56, 400, 290
REMARK = 150


class Refit(Scene):
    """A subclass fills the corner under the stat block, which is `corner` high."""

    corner: float

    def __init__(self, app: App, book: str, name: str, design: Design, subtitle: str) -> None:
        super().__init__(app)
        fields = structs.asdict(design_in(design))
        self.slipway = Slipway(NamedDesign(format=1, name=name, book=book, **fields))
        self.subtitle, self.berth, self.wares = subtitle, Berth(app), Wares(app, self.slipway)

    def update(self, dt: float) -> None:
        self.berth.seconds += dt
        self.wares.update()

    def handle(self, event: pygame.Event) -> bool:
        return self.wares.handle(event)

    def draw(self, ui: Interface) -> None:
        slipway, (ware, preview) = self.slipway, self.wares.hand
        design, high, right = slipway.design, ui.height - TOP - GAP, ui.width - RIGHT - GAP
        x, wide = LEFT + 2 * GAP, right - LEFT - 3 * GAP
        self.berth.draw_sky(ui)
        dock, lit = (x, TOP, wide, high - REMARK - GAP), ware.id if ware else ""
        self.berth.draw(ui, dock, slipway.hull.look, fittings_of(slipway.build), lit)
        ui.panel("wares", (GAP, TOP, LEFT, high), (design, self.wares.tab), self.wares.paint)
        place: Box = (x, ui.height - GAP - REMARK, wide, REMARK)
        ui.panel("remark", place, (design, ware), self.paint_remark)
        place = (right, TOP, RIGHT, high - self.corner - GAP)
        ui.panel("block", place, (design, preview), partial(readouts.paint_block, slipway, preview))
        place = (right, ui.height - GAP - self.corner, RIGHT, self.corner)
        ui.panel("corner", place, design, self.paint_corner)
        history = bool(slipway.past), bool(slipway.future)
        ui.panel("bar", (0, 0, ui.width, TOP), (design, history), self._paint_bar)

    def paint_remark(self, canvas: Canvas) -> None:
        canvas.backing()
        slipway = self.slipway
        readouts.paint_remark(canvas, slipway.design.book, slipway.build, self.wares.hand[0], 4)

    def paint_corner(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def _paint_bar(self, canvas: Canvas) -> None:
        slipway, right = self.slipway, canvas.width - GAP
        used = canvas.text(f"Refit {slipway.design.name}", GAP + 6, TOP / 2, 24, bold=True)
        canvas.text(self.subtitle, used + 28, TOP / 2 + 3, 14, MUTED)
        undo, redo = (
            slipway.undo if slipway.past else None,
            slipway.redo if slipway.future else None,
        )
        button(canvas, "undo", (right - 304, 12, 96, 32), "Undo", undo, icon="undo", size=13)
        button(canvas, "redo", (right - 200, 12, 96, 32), "Redo", redo, icon="repeat", size=13)
        button(canvas, "back", (right - 96, 12, 96, 32), "Back", self.back, key="Esc", size=13)


class FreeRefit(Refit):
    """Nothing has to be paid for, and numbers that no yard sells can be set too.

    `then` gets the design as the screen closes.
    """

    def __init__(
        self, app: App, book: str, name: str, design: Design, then: Callable[[Design], object]
    ) -> None:
        super().__init__(app, book, name, design, f"{design.hull} · {design.crew} crew")
        catalogue, self._then, self._opener = self.slipway.book.catalogue, then, app.ui.focus
        sold = {ware.id for ware in catalogue.wares}
        self.limits = {stat: span for stat, span in catalogue.stats.items() if stat not in sold}
        self.corner = 100 + ROW * len(self.limits)

    def back(self) -> None:
        self.app.pop()
        self.app.ui.focus = self._opener
        self._then(design_in(self.slipway.design))

    def paint_corner(self, canvas: Canvas) -> None:
        canvas.backing()
        slipway, room = self.slipway, canvas.width - 2 * PAD
        heading(canvas, "For this battle", PAD, 18)
        printed = {k.lower(): v for k, v in slipway.hull.stats.items() if isinstance(v, int)}
        change = partial(self._restate, slipway.design)
        paint_numbers(canvas, (PAD, 32, room), self.limits, slipway.design.stats, change, printed)
        box = (PAD, canvas.height - 56, room, 44)
        button(canvas, "done", box, "Done", self.back, primary=True, size=15)

    def _restate(self, design: Design, stats: dict[str, int]) -> None:
        self.slipway.change(structs.replace(design, stats=stats))
