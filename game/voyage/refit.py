"""A port's shipyard: one ship of the fleet on the slipway, and the price of what is changed."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from components.design import Design, NamedDesign, Ware
from components.voyage import DAY, Choice, Voyage
from game.app import App, Scene
from game.shipyard import readouts
from game.shipyard.berth import Berth
from game.shipyard.outfit import fittings_of
from game.shipyard.wares import Wares
from game.theme import ACCENT, MUTED, WARN
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, heading
from levels.shipyard import Slipway
from systems.data import rule
from systems.refit import duration, money
from systems.voyage import loop

GAP, TOP, LEFT, RIGHT = 10, 56, 400, 290
QUOTE, REMARK = 200, 150


class Refit(Scene):
    def __init__(self, app: App, voyage: Voyage, ship: int, take: Callable[[Choice], None]) -> None:
        super().__init__(app)
        self.voyage, self.ship, self._take = voyage, ship, take
        consort, self.slipway = voyage.fleet[ship], Slipway()
        fields = structs.asdict(consort.design)
        self.slipway.change(NamedDesign(format=1, name=consort.name, book=voyage.book, **fields))
        self.slipway.past.clear()
        self.stock = self.slipway.book.build(Design(hull=consort.design.hull))
        self.berth, self.wares = Berth(app), Wares(app, self.slipway)

    def update(self, dt: float) -> None:
        self.berth.seconds += dt
        self.wares.update()

    def draw(self, ui: Interface) -> None:
        slipway, ware = self.slipway, self._in_hand(ui)
        design, high, right = slipway.design, ui.height - TOP - GAP, ui.width - RIGHT - GAP
        x, wide = LEFT + 2 * GAP, right - LEFT - 3 * GAP
        self.berth.draw_sky(ui)
        dock = (x, TOP, wide, high - REMARK - GAP)
        self.berth.draw(ui, dock, slipway.hull.look, fittings_of(slipway.build))
        ui.panel("wares", (GAP, TOP, LEFT, high), (design, self.wares.tab), self.wares.paint)
        place = (x, ui.height - GAP - REMARK, wide, REMARK)
        ui.panel("remark", place, (design, ware), partial(self._paint_remark, ware))
        block = partial(readouts.paint_block, build=slipway.build, stock=self.stock, preview=None)
        ui.panel("block", (right, TOP, RIGHT, high - QUOTE - GAP), design, block)
        ui.panel("quote", (right, ui.height - GAP - QUOTE, RIGHT, QUOTE), design, self._paint_quote)
        ui.panel("bar", (0, 0, ui.width, TOP), design, self._paint_bar)

    def _in_hand(self, ui: Interface) -> Ware | None:
        hovered = ui.spot_at(ui.pointer)
        name = [*(hovered.id if hovered else ui.focus).split(":"), ""][1]
        return next((line.ware for line in self.slipway.build.lines if line.ware.id == name), None)

    def _paint_bar(self, canvas: Canvas) -> None:
        slipway, right = self.slipway, canvas.width - GAP
        used = canvas.text(f"Refit {slipway.design.name}", GAP + 6, TOP / 2, 24, bold=True)
        canvas.text(f"at {self.voyage.place.name}", used + 28, TOP / 2 + 3, 14, MUTED)
        undo = slipway.undo if slipway.past else None
        button(canvas, "undo", (right - 200, 12, 96, 32), "Undo", undo, icon="undo", size=13)
        button(canvas, "back", (right - 96, 12, 96, 32), "Back", self.back, key="Esc", size=13)

    def _paint_remark(self, ware: Ware | None, canvas: Canvas) -> None:
        canvas.backing()
        if ware or self.slipway.build.faults:
            readouts.paint_remark(canvas, self.voyage.book, self.slipway.build, ware, 4)
        else:
            entry = rule(f"{self.voyage.book}.port")
            heading(canvas, entry.title, PAD, 18)
            canvas.paragraph(entry.text, PAD, 32, canvas.width - 2 * PAD, 13, MUTED)

    def _paint_quote(self, canvas: Canvas) -> None:
        canvas.backing()
        book, room, voyage = self.slipway.book, canvas.width - 2 * PAD, self.voyage
        choice = loop.refit_choice(book, voyage, self.ship, self.slipway.design)
        currency = book.voyage.charter.currency
        heading(canvas, "The yard's price", PAD, 18)
        canvas.text(money(choice.cost, currency), PAD, 44, 22, ACCENT, bold=True, room=room)
        for row, (what, had) in enumerate(
            (
                (
                    f"Time: {duration(60 * choice.hours)}",
                    f"{loop.hours_left(book, voyage) // DAY} days left",
                ),
                ("In the purse", f"{voyage.purse:,}"),
            )
        ):
            canvas.text(what, PAD, 72 + 18 * row, 12, MUTED)
            canvas.text(had, PAD + room, 72 + 18 * row, 12, align="right")
        canvas.paragraph(choice.refusal or choice.warning, PAD, 104, room, 12, WARN, most=2)
        press = None if choice.refusal else partial(self._order, choice)
        box = (PAD, QUOTE - 56, room, 44)
        button(canvas, "order", box, "Order the work", press, icon="repair", primary=True, size=15)

    def _order(self, choice: Choice) -> None:
        self.app.pop()
        self._take(choice)
