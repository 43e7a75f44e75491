"""The voyage's screen. Each step is saved before its dice are shown, so none can be taken back."""

from functools import partial

import pygame

from components.voyage import DAY, Choice, Voyage
from game import routes
from game.app import App, Scene
from game.keys import key_name
from game.theme import ACCENT, BAD, GOOD, MUTED
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, bar, button, heading
from game.voyage import battles, logbook, readouts
from game.voyage.chart import StarChart
from game.voyage.orders import Orders, choice_id
from game.voyage.prospects import Prospects
from game.voyage.refit import PortRefit
from systems.books import book_named
from systems.refit import money
from systems.voyage import loop

GAP = 10
BAR = 54
RIGHT = 340
FOOT = 196
FLEET = 440
FLIGHT_SECONDS = 0.9


class VoyageScreen(Scene):
    def __init__(self, app: App, voyage: Voyage) -> None:
        super().__init__(app)
        self.book, self.voyage = book_named(voyage.book), voyage
        self.chart = StarChart(app, self.book, self._select)
        self.crews: battles.Crews | None = None
        self.told = len(voyage.log)
        """How many of the log's entries have been shown."""
        self.bound: int | None = None
        self._age = self._flown = 0.0
        self._back = 0
        self._catch_up()

    @property
    def telling(self) -> bool:
        """Whether the latest step is still being shown. Until then, the panels show the last."""
        return self.orders.voyage is not self.voyage

    def take(self, choice: Choice) -> None:
        try:
            self._go_on(loop.take(self.book, self.voyage, choice))
        except loop.Refused as refusal:
            self.app.speaker.play("refuse")
            self.app.notify(str(refusal), seconds=2)

    def update(self, dt: float) -> None:
        self.chart.seconds += dt
        self.tension = 0.6 * bool(self.orders.voyage.meeting)
        if self.crews and (record := self.crews.fight_on()):
            self.crews = None
            self._go_on(battles.counted(self.voyage, record))
            self.app.archive.keep_replay(record, None)
        if self.telling:
            self._tell(dt)
        else:
            self.prospects.update(dt)
            self.orders.tallies = self.prospects.tallies()

    def leave(self) -> None:
        self.prospects.close()

    def handle(self, event: pygame.Event) -> bool:
        name, ui = key_name(event) if event.type == pygame.KEYDOWN else "", self.app.ui
        pressed = name in ("return", "space")
        if self.telling and (pressed or event.type == pygame.MOUSEBUTTONDOWN):
            self._catch_up()
        elif pressed and not ui.find(ui.focus) and (advice := self.orders.advice):
            # A stray Enter must not spend days, so the first only points at something.
            self.bound = self.bound if advice.place is None else advice.place
            ui.focus = choice_id(advice)
        else:
            return False
        return True

    def back(self) -> None:
        if self.crews:
            self.crews = None
        else:
            routes.title(self.app)
            routes.voyages(self.app)

    def draw(self, ui: Interface) -> None:
        book, shown, wide = self.book, self.orders.voyage, ui.width - RIGHT - 3 * GAP
        top, foot, key = BAR + 2 * GAP, ui.height - FOOT - GAP, self.orders
        moving = self.telling and self.voyage.at != shown.at and self._flown > 0
        bound = self.voyage.at if moving else self.bound
        self.chart.draw(ui, (GAP, top, wide, foot - top), shown, bound, self._flown)
        round = self.crews.session.battle.world.round if self.crews else 0
        box: Box = (ui.width - RIGHT - GAP, top, RIGHT, ui.height - top - GAP)
        ui.panel(
            "orders", box, (key, self.bound, round, key.tallies), partial(self._paint_orders, round)
        )
        paint = partial(readouts.paint_fleet, book=book, voyage=shown, refit=self._refit)
        ui.panel("fleet", (GAP, foot, FLEET, FOOT), key, paint)
        box = (FLEET + 2 * GAP, foot, wide - FLEET - GAP, FOOT)
        ui.panel("log", box, (key, self.told, self._back), self._paint_log)
        paint = partial(readouts.paint_bar, book=book, voyage=shown, back=self.back)
        ui.panel("bar", (GAP, GAP, ui.width - 2 * GAP, BAR), key, paint)
        if self.telling:
            # Nothing can be pressed meanwhile, and any click skips to the end.
            ui.shown = []
            for entry in self.voyage.log[self.told :][:1]:
                logbook.draw_throw(ui, entry, self._age, GAP + wide / 2, foot - GAP)

    def _go_on(self, voyage: Voyage) -> None:
        battles.keep(self.app, voyage)
        self.prospects.close()
        self.voyage, self._age, self._back = voyage, 0.0, 0

    def _tell(self, dt: float) -> None:
        """Rolls come first, and the fleet flies once nothing is left to decide where it lands."""
        log, voyage = self.voyage.log, self.voyage
        entry = log[self.told] if self.told < len(log) else None
        if voyage.at != self.orders.voyage.at and self._flown < 1 and not (entry and entry.roll):
            self.app.speaker.play("warp") if not self._flown else None
            self._flown = min(1.0, self._flown + max(dt, 1e-6) / FLIGHT_SECONDS)
        elif entry is None:
            self._catch_up()
        else:
            self.app.speaker.play("dice") if entry.roll and not self._age else None
            self._age += dt
            if self._age >= logbook.seconds_for(entry):
                self.told, self._age = self.told + 1, 0.0

    def _catch_up(self) -> None:
        app, voyage = self.app, self.voyage
        self.told, self._flown, app.ui.focus = len(voyage.log), 0.0, ""
        self.orders = Orders(self.book, voyage, self.take, advised=app.settings.hints)
        self.prospects = Prospects(voyage)
        self._refits: dict[int, PortRefit] = {}
        """Kept, so that backing out of the shipyard loses no plans."""
        self._saved = battles.saved_battle(app, voyage) if voyage.battle else None
        best = loop.advice([one for one in self.orders.choices if one.place is not None])
        self.bound = best.place if best else None
        if voyage.ending:
            app.speaker.play("victory" if voyage.ending.won else "defeat")
        elif voyage.meeting and not voyage.battle:
            app.speaker.play("alarm")

    def _select(self, place: int) -> None:
        if self.orders.places and place != self.voyage.at:
            self.bound = place

    def _turn(self, way: int) -> None:
        places = self.orders.places
        at = places.index(self.bound) + way if self.bound in places else 0
        self.bound = places[at % len(places)]

    def _refit(self, ship: int) -> None:
        if ship not in self._refits:
            self._refits[ship] = PortRefit(self.app, self.voyage, ship, self.take)
        self.app.push(self._refits[ship])

    def _leave_to_the_crews(self) -> None:
        self.crews = battles.Crews(self.app, self.voyage)

    def _paint_log(self, canvas: Canvas) -> None:
        log, scroll = self.voyage.log[: self.told], partial(setattr, self, "_back")
        logbook.paint_log(canvas, log, self.voyage.news, self._back, scroll)

    def _paint_orders(self, round: int, canvas: Canvas) -> None:
        canvas.backing()
        shown = self.orders.voyage
        if shown.ending:
            self._paint_ending(canvas, shown)
        elif shown.meeting is None:
            self.orders.paint_at_rest(canvas, self.bound, self._turn)
        else:
            top = self.orders.paint_enemy(canvas, shown.meeting)
            self._paint_stations(canvas, top, round) if shown.battle else None

    def _paint_stations(self, canvas: Canvas, top: float, round: int) -> None:
        room, saved = canvas.width - 2 * PAD, self._saved and self._saved.record
        if self.crews:
            canvas.text(f"The crews fight on: round {round}", PAD, top + 20, 15, ACCENT, bold=True)
            bar(canvas, (PAD, top + 40, room, 8), round / self.crews.session.level.rounds, ACCENT)
            return
        label = f"Resume round {saved.round}" if saved else "Take the bridge"
        bridge = partial(battles.take_the_bridge, self.app, self.voyage)
        button(
            canvas,
            "bridge",
            (PAD, top, room, 52),
            label,
            bridge,
            icon="play",
            primary=True,
            size=17,
        )
        button(
            canvas,
            "crews",
            (PAD, top + 60, room, 44),
            "Leave it to the crews",
            self._leave_to_the_crews,
            icon="computer",
            tip="The same battle with the same rules, fought at once. It is kept under Replays.",
        )

    def _paint_ending(self, canvas: Canvas, voyage: Voyage) -> None:
        assert voyage.ending
        room, won, charter = canvas.width - 2 * PAD, voyage.ending.won, self.book.voyage.charter
        middle, ink = canvas.width / 2, GOOD if won else BAD
        canvas.icon("flag" if won else "skull", middle, 70, 64, ink)
        title = "The voyage is won" if won else "The voyage is lost"
        canvas.text(title, middle, 136, 26, ink, bold=True, align="centre")
        top = canvas.paragraph(voyage.ending.text, middle, 166, room - 16, 15, align="centre") + 30
        heading(canvas, "The reckoning", PAD, top)
        for label, value in (
            ("Days", f"{round(voyage.hours / DAY, 1):g} of {charter.days}"),
            ("Battles won", f"{voyage.victories} of {voyage.battles}"),
            ("Rounds fought", str(voyage.rounds)),
            ("Ships left", str(len(voyage.fleet))),
            ("The purse", money(voyage.purse, charter.currency)),
            ("Seed", str(voyage.dice.seed)),
        ):
            top += 26
            canvas.text(label, PAD, top, 13.5, MUTED)
            canvas.text(value, PAD + room, top, 13.5, bold=True, align="right")
        box = (PAD, canvas.height - 62, room, 50)
        button(canvas, "again", box, "Another voyage", self.back, primary=True, size=16)
