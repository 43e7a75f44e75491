"""Edits one ship or hazard on a fork of the battle, and hands over the edits as it closes."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from msgspec.structs import replace

from components.design import Design
from components.edits import Adjust, Edit, Move, Refit, Rename
from components.motion import Motion
from components.ship import Identity, Ship
from game.app import Scene
from game.battle.screen import Screen
from game.hud.cards import paint_card
from game.keys import key_name
from game.narrate import number
from game.scenes.menu import MARGIN, page
from game.shipyard.refit import FreeRefit
from game.skirmish.bench import beside
from game.table import yard
from game.theme import ACCENT, BAD, FAINT, MUTED, SPACE, TEXT
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import button, heading, pager, segments, slider, stepper
from systems.dials import Reading, readings
from systems.edits import design_of
from systems.foresight import fork
from systems.frames import frame_of
from systems.match import Match

SIZE = (1120, 660)
CARD = 310
LEFT = MARGIN + CARD + 24
ROOM = SIZE[0] - LEFT - MARGIN
ROW = 38
ROWS = 9
WIDEST_SLIDER = 1_000
TOP_SPEED = 500
SPEEDS = {"vx": "Speed east", "vy": "Speed south"}


class Editor(Scene):
    overlay = True

    def __init__(
        self, screen: Screen, match: Match, entity: int, done: Callable[[Sequence[Edit]], object]
    ) -> None:
        super().__init__(screen.app)
        self.screen, self.match, self.entity, self._done = screen, match, entity, done
        self.book, self.level = match.battle.book, match.level
        self.name, self.digits = Field(), Field(longest=6, allows="-0123456789".__contains__)
        self.first, self._typing = 0, ""
        self._revert()

    def draw(self, ui: Interface) -> None:
        if ui.focus != self._typing:
            self._typing = self.digits.text = ""
        key = (self, self.edits, self.problem, self.first, self.name.text, self.digits.text)
        ui.panel("editor", ui.centred(*SIZE), key, self._paint)

    def back(self) -> None:
        self.app.pop()
        self._done(self.edits)

    def _revert(self) -> None:
        self.edits: list[Edit] = []
        self._unfit: Design | None = None
        """A design that was refused, kept so that it can be mended."""
        self.world, self.problem = self.match.battle.world, ""
        self._battle, self._last = self.match.battle, ""
        self.name.text = self.world.get(self.entity, Identity).name

    def _try(self, control: str, edit: Edit) -> None:
        """A run of changes to one control is recorded as its last."""
        edits, trial = (
            [*self.edits[: -1 if control == self._last else None], edit],
            fork(self.match),
        )
        self.problem = [trial.submit("", one) for one in edits][-1]
        if not self.problem:
            self.edits, self._last = edits, control
            self._battle, self.world = trial.battle, trial.battle.world

    def _dials(self) -> list[Reading]:
        motion = self.world.get(self.entity, Motion)
        speeds = [
            Reading(axis, label, round(getattr(motion, axis)), -TOP_SPEED, TOP_SPEED, False)
            for axis, label in SPEEDS.items()
            if self.book.free_flight
        ]
        return readings(self.world, self.book, self.entity) + speeds

    def _set(self, dial: Reading, value: int) -> None:
        if dial.path in SPEEDS:
            now = replace(self.world.get(self.entity, Motion), **{dial.path: value})
            self._try(dial.path, Move(self.entity, (now.x, now.y), (now.vx, now.vy)))
        else:
            self._try(dial.path, Adjust(self.entity, dial.path, value))

    def _step(self, path: str, way: int) -> None:
        self.digits.text, dial = "", next(dial for dial in self._dials() if dial.path == path)
        self._set(dial, min(dial.most, max(dial.least, dial.value + way)))

    def _slide(self, dial: Reading, share: float) -> None:
        self._set(dial, round(dial.least + share * (dial.most - dial.least)))

    def _type_number(self, dial: Reading, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and key_name(event) in ("left", "right"):
            return False
        before, used, self._typing = self.digits.text, self.digits.typed(event), self.app.ui.focus
        if self.digits.text != before and self.digits.text.removeprefix("-").isdigit():
            self._set(dial, int(self.digits.text))
        return used

    def _type_name(self, event: pygame.Event) -> bool:
        before, used = self.name.text, self.name.typed(event)
        if self.name.text != before:
            self._try("name", Rename(self.entity, self.name.text.strip()))
        return used

    def _refit(self, design: Design, side: str = "") -> None:
        now, self.problem = self.world.side_of(self.entity), ""
        if (design, side or now) != (self._design(), now):
            self._try("refit", Refit(self.entity, side or now, design))
        self._unfit = design if self.problem else None

    def _design(self) -> Design:
        return design_of(self.world, self.book, self.level, self.entity)

    def _paint(self, canvas: Canvas) -> None:
        who, foot = self.world.get(self.entity, Identity), SIZE[1] - 64
        page(canvas, who.name, None, "Game master's edit")
        box = (SIZE[0] - MARGIN - 150, foot, 150, 40)
        button(canvas, "done", box, "Done", self.back, key="Esc", primary=True)
        card = Canvas((CARD, SIZE[1] - 96), canvas.scale)
        card.box((0, 0, CARD, card.height), SPACE, radius=8)
        blip = next(b for b in frame_of(self._battle, None).blips if b.id == self.entity)
        paint_card(card, self.screen, blip, whole=True)
        canvas.image(card.surface, MARGIN + CARD / 2, 72 + card.height / 2)
        heading(canvas, "Name", LEFT, 80)
        self.name.paint(canvas, "name", (LEFT, 92, ROOM / 2 - 8, 34), "Name")
        canvas.spots[-1].typed = self._type_name
        is_ship = self.world.has(self.entity, Ship)
        if is_ship:
            self._paint_design(canvas, who)
        self._paint_dials(canvas, 218 if is_ship else 150)
        revert = self._revert if self.edits else None
        button(canvas, "revert", (box[0] - 128, foot, 120, 40), "Revert", revert, icon="undo")
        advice = "Another side or design rebuilds the ship. It keeps its lost hit points."
        words, ink = (self.problem, BAD) if self.problem else (advice * is_ship, FAINT)
        canvas.paragraph(words, LEFT, foot + 2, ROOM - 300, 12.5, ink, most=2)

    def _paint_design(self, canvas: Canvas, who: Identity) -> None:
        design, level, half, third = self._design(), self.level, ROOM / 2 + 8, (ROOM + 16) / 3
        sides = [(side.id, side.name) for side in level.sides]
        side, crews = [id for id, _ in sides].index(who.side), self.book.catalogue.crews
        heading(canvas, "Side", LEFT + half, 80)
        box = (LEFT + half, 92, ROOM - half, 34)
        segments(canvas, "side", box, sides, who.side, partial(self._refit, design))

        def rehull(chosen: Design) -> None:
            stock = design if chosen.hull == design.hull else replace(chosen, crew=design.crew)
            self._refit(chosen if chosen.crew else stock)

        def train(way: int) -> None:
            self._refit(replace(design, crew=beside(crews, design.crew, way)))

        def outfit() -> None:
            draft = self._unfit or design
            self.app.push(FreeRefit(self.app, level.book, who.name, draft, self._refit))

        hull, crew, parts = ((LEFT + i * third, 158, third - 16, 34) for i in range(3))
        for label, (x, *_) in (("Hull", hull), ("Crew", crew), ("Parts and stats", parts)):
            heading(canvas, label, x, 146)
        pick = partial(yard.pick_hull, self.app, level, side, "Change the hull", rehull)
        button(canvas, "hull", hull, design.hull, pick, icon="hull", size=13)
        stepper(canvas, "crew", crew, design.crew, train)
        changes = len(design.parts) + len(design.stats)
        label = f"{changes} chosen" if changes else "Stock"
        button(canvas, "parts", parts, label, outfit, icon="repair", size=13)

    def _paint_dials(self, canvas: Canvas, top: float) -> None:
        dials, width = self._dials(), ROOM / 2 - 8
        used = heading(canvas, "Numbers", LEFT, top)
        advice = "Drag, step or type" if dials else "This has none to set"
        canvas.text(advice, LEFT + used + 12, top, 11.5, FAINT)
        for index, dial in enumerate(dials[2 * self.first :][: 2 * ROWS]):
            x, y = LEFT + index % 2 * (width + 16), top + 14 + index // 2 * ROW
            id, span = f"dial:{dial.path}", dial.most - dial.least
            slides = span > 0 and (dial.wears or span <= WIDEST_SLIDER)
            edited = any(isinstance(one, Adjust) and one.path == dial.path for one in self.edits)
            ink = ACCENT if edited else TEXT if span else MUTED
            canvas.text(dial.label, x, y + 15, 13, ink, room=136 if slides else width - 116)
            if slides:
                share = min(1.0, max(0.0, (dial.value - dial.least) / span))
                box = (x + 142, y + 3, width - 258, 24)
                slider(canvas, f"slide:{dial.path}", box, share, partial(self._slide, dial))
                canvas.spots[-1].focusable = False
            shown = f"{self.digits.text}_" if self.digits.text and id == self._typing else ""
            box, step = (x + width - 106, y, 106, 30), partial(self._step, dial.path)
            spot = stepper(canvas, id, box, shown or number(dial.value), step)
            spot.press, spot.typed = None, partial(self._type_number, dial)
        area, rows = (LEFT, top + 14, ROOM + 16, ROWS * ROW - 8), -(-len(dials) // 2)
        pager(canvas, "dials", area, self.first, ROWS, rows, partial(setattr, self, "first"))
