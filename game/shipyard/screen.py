"""The shipyard: one screen for every book, laid out from what its builds say."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace

from components.design import Ware
from components.snapshot import DiceState
from game import routes
from game.app import App, Scene
from game.keys import key_name
from game.shipyard import dialogs, readouts, trial
from game.shipyard.berth import Berth
from game.shipyard.outfit import fittings_of
from game.shipyard.wares import Wares
from game.ui.canvas import Box, Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, segments, stepper
from levels.designs import LONGEST_NAME
from levels.shipyard import UNNAMED, Slipway
from systems.books import BOOK_IDS, book_named
from systems.data import rule
from systems.dice import Roller
from systems.rulebook import Aid

GAP = 10
TOP = 56
LEFT = 400
RIGHT = 290
IDENTITY = 92
REMARK = 98


class Shipyard(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.slipway, self.berth = Slipway(), Berth(app)
        self.wares, self.trial = Wares(app, self.slipway), trial.Trial(app, self.slipway)
        self.name = Field("", LONGEST_NAME)
        self._named = ""
        self._dice = Roller(DiceState(routes.fresh_seed()))

    def update(self, dt: float) -> None:
        slipway = self.slipway
        self.berth.seconds += dt
        if slipway.design.name != self._named:
            self.name.text = "" if slipway.design.name == UNNAMED else slipway.design.name
        slipway.change(replace(slipway.design, name=self.name.text.strip() or UNNAMED), "name")
        self._named = slipway.design.name
        self.wares.update()
        self.trial.update(dt)

    def leave(self) -> None:
        self.trial.estimator.close()
        try:
            self.slipway.keep()
        except OSError as error:
            self.app.notify(f"The design on the slipway could not be kept: {error.strerror}.")

    def handle(self, event: pygame.Event) -> bool:
        keys = {key: press for _, _, key, press in self._tools()}
        if event.type == pygame.KEYDOWN and (press := keys.get(key_name(event))):
            press()
            return True
        return self.wares.handle(event)

    def draw(self, ui: Interface) -> None:
        slipway, (ware, preview) = self.slipway, self.wares.hand
        design, build = slipway.design, slipway.build
        high, x = ui.height - TOP - GAP, LEFT + 2 * GAP
        wide, right = ui.width - LEFT - RIGHT - 4 * GAP, ui.width - RIGHT - GAP
        bill = REMARK + (100 if slipway.book.catalogue.currency else 50)
        dock = (x, TOP + IDENTITY + GAP, wide, high - IDENTITY - bill - 2 * GAP)
        self.berth.draw_sky(ui)
        self.berth.draw(ui, dock, slipway.hull.look, fittings_of(build), ware.id if ware else "")
        history = bool(slipway.past), bool(slipway.future)
        ui.panel("bar", (0, 0, ui.width, TOP), (design, history), self._paint_bar)
        ui.panel("wares", (GAP, TOP, LEFT, high), (design, self.wares.tab), self.wares.paint)
        box: Box = (x, TOP, wide, IDENTITY)
        ui.panel("identity", box, (design, self.name.text), self._paint_identity)
        box = (x, dock[1] + dock[3] - 58, wide, 30)
        ui.panel("aids", box, design.book, self._paint_aids, solid=False)
        box = (x, ui.height - GAP - bill, wide, bill)
        ui.panel("bill", box, (design, ware), partial(self._paint_bill, ware))
        box = (right, TOP, RIGHT, high - trial.HEIGHT - GAP)
        ui.panel("block", box, (design, preview), partial(readouts.paint_block, slipway, preview))
        box = (right, ui.height - GAP - trial.HEIGHT, RIGHT, trial.HEIGHT)
        ui.panel("trial", box, self.trial.key, self.trial.paint)

    def _tools(self) -> list[tuple[str, str, str, Callable[[], object] | None]]:
        """Each with its icon and key."""
        app, slipway, card = self.app, self.slipway, partial(self._push, dialogs.CardPreview)
        return [
            ("Undo", "undo", "ctrl+z", slipway.undo if slipway.past else None),
            ("Redo", "repeat", "ctrl+y", slipway.redo if slipway.future else None),
            ("Open", "folder", "ctrl+o", partial(self._push, dialogs.design_gallery)),
            ("Card", "log", "ctrl+p", None if slipway.build.faults else card),
            ("Save", "save", "ctrl+s", partial(dialogs.save, app, slipway)),
        ]

    def _paint_bar(self, canvas: Canvas) -> None:
        canvas.text("Shipyard", GAP + 6, TOP / 2, 24, bold=True)
        books = [(book, book_named(book).title) for book in BOOK_IDS]
        slipway, x = self.slipway, canvas.width - GAP - 104 - 5 * 84
        box: Box = (140, 12, min(680, x - 156), 32)
        segments(canvas, "book", box, books, slipway.design.book, slipway.choose_book, 12.5)
        for index, (label, icon, key, press) in enumerate(self._tools()):
            box, main = (x + index * 84, 12, 80, 32), label == "Save" and not slipway.build.faults
            button(
                canvas,
                label.lower(),
                box,
                label,
                press,
                icon=icon,
                primary=main,
                size=13,
                tip=key.title(),
            )
        box = (canvas.width - GAP - 96, 12, 96, 32)
        button(canvas, "back", box, "Back", self.back, key="Esc", size=13).focusable = False

    def _paint_identity(self, canvas: Canvas) -> None:
        canvas.backing()
        slipway, room = self.slipway, canvas.width - 2 * PAD
        design, half = slipway.design, (room - 104) / 2
        self.name.paint(canvas, "name", (PAD, PAD, half, 32), "Name your ship")
        stepper(canvas, "hull", (PAD + half + 6, PAD, half, 32), design.hull, self._step_hull)
        browse = partial(self._push, dialogs.hull_gallery)
        button(canvas, "hulls", (PAD + room - 92, PAD, 92, 32), "All hulls", browse, size=13)
        crews = [(crew, crew) for crew in slipway.book.catalogue.crews]
        canvas.icon("crew", PAD + 12, 66, 18)
        box = (PAD + 30, 52, room - 30, 28)
        segments(canvas, "crew", box, crews, design.crew, self._choose_crew, 12.5, "Crew quality")

    def _paint_aids(self, canvas: Canvas) -> None:
        book, box = self.slipway.book, (canvas.width - PAD - 84, 0, 84, 30)
        tip = "Strip it back to the stock ship"
        for index, aid in enumerate(book.aids):
            place, words = (PAD + index * 206, 0, 200, 30), rule(f"{book.id}.{aid.rule}").text
            press = partial(self._apply, aid)
            button(
                canvas, f"aid:{index}", place, aid.label, press, icon=aid.icon, size=12.5, tip=words
            )
        button(canvas, "strip", box, "Strip", self.slipway.strip, icon="undo", size=12.5, tip=tip)

    def _paint_bill(self, ware: Ware | None, canvas: Canvas) -> None:
        canvas.backing()
        slipway, design = self.slipway, self.slipway.design
        readouts.paint_bill(
            canvas,
            slipway.build,
            slipway.book.catalogue.currency,
            design.budget,
            lambda budget: slipway.change(replace(slipway.design, budget=budget)),
        )
        readouts.paint_remark(canvas, design.book, slipway.build, ware, canvas.height - REMARK)

    def _push(self, page: Callable[[App, Slipway], Scene]) -> None:
        self.app.push(page(self.app, self.slipway))

    def _step_hull(self, way: int) -> None:
        hulls = self.slipway.book.catalogue.hulls
        self.slipway.choose_hull(hulls[(hulls.index(self.slipway.hull) + way) % len(hulls)].name)

    def _choose_crew(self, crew: str) -> None:
        self.slipway.change(replace(self.slipway.design, crew=crew))

    def _apply(self, aid: Aid) -> None:
        design, told = aid.apply(self.slipway.design, lambda amount: self._dice.roll(amount).total)
        self.slipway.change(design)
        self.app.speaker.play("dice" if aid.icon == "dice" else "repair")
        self.app.notify(told)
