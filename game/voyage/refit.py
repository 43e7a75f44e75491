"""A port's shipyard: one ship of the fleet on the slipway, and the price of what is changed."""

from collections.abc import Callable
from functools import partial

from components.voyage import DAY, Choice, Voyage
from game.app import App
from game.shipyard.refit import Refit
from game.theme import ACCENT, MUTED, WARN
from game.ui.canvas import Canvas
from game.ui.widgets import PAD, button, heading
from systems.data import rule
from systems.refit import duration, money
from systems.voyage import loop


class PortRefit(Refit):
    corner = 200

    def __init__(self, app: App, voyage: Voyage, ship: int, take: Callable[[Choice], None]) -> None:
        consort = voyage.fleet[ship]
        super().__init__(app, voyage.book, consort.name, consort.design, f"at {voyage.place.name}")
        self.voyage, self.ship, self._take = voyage, ship, take

    def paint_remark(self, canvas: Canvas) -> None:
        if self.wares.hand[0] or self.slipway.build.faults:
            super().paint_remark(canvas)
            return
        canvas.backing()
        entry = rule(f"{self.voyage.book}.port")
        heading(canvas, entry.title, PAD, 18)
        canvas.paragraph(entry.text, PAD, 32, canvas.width - 2 * PAD, 13, MUTED)

    def paint_corner(self, canvas: Canvas) -> None:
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
                ("In the purse", money(voyage.purse, currency)),
            )
        ):
            canvas.text(what, PAD, 72 + 18 * row, 12, MUTED)
            canvas.text(had, PAD + room, 72 + 18 * row, 12, align="right")
        canvas.paragraph(choice.refusal or choice.warning, PAD, 104, room, 12, WARN, most=2)
        press = None if choice.refusal else partial(self._order, choice)
        box = (PAD, canvas.height - 56, room, 44)
        button(canvas, "order", box, "Order the work", press, icon="repair", primary=True, size=15)

    def _order(self, choice: Choice) -> None:
        self.app.pop()
        self._take(choice)
