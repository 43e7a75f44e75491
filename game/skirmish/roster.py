"""One side's panel: who plays it, and its ships."""

from functools import partial

from game import routes
from game.hud.cards import portrait
from game.scenes.setup import MODES
from game.shipyard.hulls import design_tip
from game.skirmish.bench import Bench, livery_of
from game.skirmish.pickers import HullPicker, strength
from game.theme import ACCENT, BAD, FAINT, LIVERIES, MUTED, TEXT
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, note, pager, plate, segments
from levels.skirmish import Pick
from systems.books import book_named
from systems.bots import OPPONENTS
from systems.match import HUMAN

ROW = 50
SEAT_TIP = "A person, or one of the computer's players. Two people share the screen."
MODE_TIP = "Sealed: each plans in secret. Open: no secrets, and one key switches sides."


class Roster:
    def __init__(self, bench: Bench, side: int) -> None:
        self.bench, self.side, self.first = bench, side, 0
        self._followed: Pick | None = None
        self._shown = 1

    def draw(self, ui: Interface, box: Box) -> None:
        picked, plan = self.bench.picked, self.bench.draft.plan
        if picked != self._followed and picked and picked.group == self.side:
            self.first = min(picked.at, max(self.first, picked.at - self._shown + 1))
        self._followed = picked
        side = plan.level.sides[self.side]
        # Not the whole plan, so that dragging a ship repaints nothing.
        ships = [(s.name, s.hull, s.crew, s.parts, self.bench.faults(s)) for s in side.ships]
        key = (plan.level.book, side.name, ships, plan.table, picked, self.first)
        ui.panel(f"roster:{self.side}", box, key, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        bench, draft, index = self.bench, self.bench.draft, self.side
        side, table, room = draft.level.sides[index], draft.plan.table, canvas.width - 2 * PAD
        canvas.backing()
        colour, power = LIVERIES[livery_of(index)], f"strength {strength(draft.level, index):g}"
        used = canvas.text(power, canvas.width - PAD, 25, 12, MUTED, align="right")
        canvas.text(side.name, PAD, 23, 19, colour, bold=True, room=room - used - 8)
        players = [(player, player.title()) for player in (HUMAN, *OPPONENTS)]
        seat, top = partial(draft.seat, index), 84
        box: Box = (PAD, 44, room, 30)
        segments(canvas, f"player:{index}", box, players, table.players[index], seat, 12, SEAT_TIP)
        if table.mode != "solo" and index:
            share, box = lambda mode: draft.change_table(mode=mode), (PAD, 78, room, 30)
            segments(canvas, "mode", box, MODES, table.mode, share, 12, MODE_TIP)
            top += 34
        self._shown = int((canvas.height - top - 50) // ROW)
        self.first = max(0, min(self.first, len(side.ships) - self._shown))
        area, scroll = (PAD, top, room + 9, self._shown * ROW - 4), partial(setattr, self, "first")
        pager(canvas, f"ships:{index}", area, self.first, self._shown, len(side.ships), scroll)
        for row in range(min(self._shown, len(side.ships))):
            self._paint_ship(
                canvas, Pick(index, self.first + row), (PAD, top + row * ROW, room, ROW - 4)
            )
        if not side.ships:
            canvas.text("No ships yet", canvas.width / 2, top + 40, 14, FAINT, align="centre")
        rolls, foot = book_named(draft.level.book).encounter is not None, canvas.height - 46
        button(
            canvas,
            f"add:{index}",
            (PAD, foot, room - 90 * rolls, 34),
            "Add ships",
            lambda: bench.show(HullPicker(bench, index)),
            icon="plus",
        )
        if rolls:
            tip = "Replace this fleet with one rolled on the book's encounter table."
            box = (PAD + room - 84, foot, 84, 34)
            button(canvas, f"roll:{index}", box, "Roll", self._roll, icon="dice", tip=tip)

    def _paint_ship(self, canvas: Canvas, pick: Pick, box: Box) -> None:
        bench, (x, y, width, height) = self.bench, box
        ship = bench.draft.level.sides[pick.group].ships[pick.at]
        hull = next(hull for hull in bench.draft.catalogue.hulls if hull.name == ship.hull)
        faults, id = bench.faults(ship), f"ship:{pick.group}:{pick.at}"
        spot = plate(canvas, id, box, chosen=pick == bench.picked)
        spot.press = partial(bench.pick, pick)
        block = design_tip(book_named(bench.draft.level.book), ship, ship.name)
        spot.tip = note("\n".join(faults), ship.name) if faults else block
        picture = portrait(canvas, hull.look, livery_of(pick.group), (58, 36))
        canvas.image(picture, x + 35, y + height / 2)
        canvas.text(
            ship.name, x + 72, y + 15, 13.5, BAD if faults else TEXT, bold=True, room=width - 100
        )
        line = f"{ship.hull} · {ship.crew}" + f" · +{len(ship.parts)}" * bool(ship.parts)
        canvas.label(line, x + 72, y + 33, width - 78, 11.5, MUTED)
        if faults or pick.at == 0:
            icon, colour = ("warning", BAD) if faults else ("flag", ACCENT)
            canvas.icon(icon, x + width - 15, y + 15, 14, colour)

    def _roll(self) -> None:
        rolled = self.bench.draft.roll_fleet(self.side, routes.fresh_seed())
        self.bench.app.notify(f"Rolled: {rolled}", 2.5)
