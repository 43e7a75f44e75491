"""The list of what can be fitted: a tab for each group, and a row for each ware."""

from collections.abc import Callable
from functools import partial

import pygame

from components.design import Build, Design, Line, Ware
from game import routes
from game.app import App
from game.art.hulls import hull_portrait
from game.keys import key_name
from game.shipyard.outfit import COATS, FITTING_LIVERY
from game.theme import ACCENT, BAD, EDGE, FAINT, MUTED, PANEL, RAISED, TEXT, mix
from game.ui.canvas import Canvas
from game.ui.widgets import PAD, bar, button
from levels.shipyard import Slipway
from levels.skirmish import Refused
from systems.refit import refitted

TALLEST_ROW = 70
TEXT_LEFT = PAD + 52
DIAL = 104
SLIDES_FROM = 16
"""A range this long gets a slider."""
MOST_DIGITS = 6


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def figure(amount: int) -> str:
    """In full while it is short, and then as the books abbreviate it."""
    for worth, word in ((10**12, "tril"), (10**9, "bil"), (10**6, "mil")):
        if amount >= worth:
            return f"{amount / worth:.4g} {word}"
    return f"{amount:,}"


def stepped(line: Line, way: int) -> int:
    """The next count up or down: by ones while it is small, and then by round numbers."""
    stride = 10 ** max(0, len(str(abs(line.count - (way < 0)))) - 2)
    count = (line.count // stride + 1) * stride if way > 0 else (line.count - 1) // stride * stride
    return max(line.least, min(line.most, count))


class Wares:
    def __init__(self, app: App, slipway: Slipway) -> None:
        self.app, self.slipway, self._tab = app, slipway, ""
        self._typed, self._pointed = "", ((-1, -1), "", True)
        self.hand: tuple[Ware | None, Design | None] = None, None
        """The ware in focus or under the pointer, and the design that its button would give."""

    @property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(line.ware.group for line in self.slipway.build.lines))

    @property
    def tab(self) -> str:
        return self._tab if self._tab in self.groups else self.groups[0]

    def update(self) -> None:
        """A drag ends with its button, and a typed number when the focus moves on."""
        match self.slipway.gesture:
            case "slide", _ if not self.app.ui.dragging:
                self.slipway.gesture = None
            case "type", ware if self.app.ui.focus != f"ware:{ware}":
                self.slipway.gesture = None
        self.hand = self._in_hand()

    def handle(self, event: pygame.Event) -> bool:
        keys: dict[str, Callable[[], object]] = {
            "page down": partial(self.turn, 1),
            "page up": partial(self.turn, -1),
            "ctrl+z": self.slipway.undo,
            "ctrl+y": self.slipway.redo,
        }
        if event.type == pygame.KEYDOWN and (press := keys.get(key_name(event))):
            press()
            return True
        return False

    def _in_hand(self) -> tuple[Ware | None, Design | None]:
        slipway, ui = self.slipway, self.app.ui
        hovered = ui.spot_at(ui.pointer)
        if ui.pointer != self._pointed[0] or ui.focus != self._pointed[1]:
            # Whichever of the two moved last is the one being used.
            self._pointed = ui.pointer, ui.focus, ui.pointer != self._pointed[0]
        ids = (hovered.id if hovered else "", ui.focus)
        for id in ids if self._pointed[2] else ids[::-1]:
            kind, name, control, *_ = [*id.split(":"), "", ""]
            line = next((one for one in slipway.build.lines if one.ware.id == name), None)
            if kind == "ware" and line:
                if way := {"plus": 1, "minus": -1}.get(control):
                    count = stepped(line, way)
                    return line.ware, refitted(slipway.design, slipway.build, name, count)
                return line.ware, None
        return None, None

    def show(self, group: str) -> None:
        self._tab = group

    def turn(self, way: int) -> None:
        groups = self.groups
        self.show(groups[(groups.index(self.tab) + way) % len(groups)])
        self.app.ui.focus = f"tab:{self.tab}"

    def paint(self, canvas: Canvas) -> None:
        canvas.backing()
        build, room = self.slipway.build, canvas.width - 2 * PAD
        wide = (room + 4) / len(self.groups)
        for index, group in enumerate(self.groups):
            box, show = (PAD + index * wide, PAD, wide - 4, 32), partial(self.show, group)
            button(canvas, f"tab:{group}", box, group, show, chosen=group == self.tab, size=13)
            if any(group_of(build, fault.about) == group for fault in build.faults):
                canvas.box((box[0] + wide - 12, PAD - 4, 11, 11), BAD, PANEL, 5.5, 1.5)
        lines = [line for line in build.lines if line.ware.group == self.tab]
        shared = [sentence(fault.text) for fault in build.faults if fault.about == self.tab]
        high = min(TALLEST_ROW, (canvas.height - 60) / len(lines))
        for index, line in enumerate(lines):
            self._paint_row(canvas, line, 52 + index * high, high - 4)
        canvas.paragraph("\n".join(shared), PAD + 8, 58 + len(lines) * high, room - 16, 13, BAD)

    def _paint_row(self, canvas: Canvas, line: Line, y: float, high: float) -> None:
        ware, id, right = line.ware, f"ware:{line.ware.id}", canvas.width - PAD - 8
        faults = [sentence(f.text) for f in self.slipway.build.faults if f.about == ware.id]
        lit = any(spot == id or spot.startswith(id + ":") for spot in canvas.lit)
        box, upper = (PAD, y, canvas.width - 2 * PAD, high), y + min(19, high * 0.34)
        lower = upper + 21
        fill = mix(RAISED, BAD, 0.16) if faults else mix(PANEL, RAISED, 1 if lit else 0.55)
        canvas.box(box, fill, TEXT if id == canvas.lit[1] else BAD if faults else None, 6)
        spot = canvas.spot(id, box)
        # Even a line that cannot change takes the focus, so that its rule can be read.
        spot.step = lambda _: None
        spot.other = partial(routes.codex, self.app, f"{self.slipway.design.book}.{ware.rule}")
        usable = line.most > 0 or line.count > 0 or line.own > 0
        fitted = ware.kind == "part" and line.count > 0
        ink = ACCENT if fitted else TEXT if usable else FAINT
        adjustable = ware.kind != "fixed" and (line.least < line.most or line.count > line.most)
        slides = adjustable and line.most - line.least >= SLIDES_FROM
        left = right - DIAL - 30 * bool(ware.unset)
        cost = figure(line.cost or line.price) if line.cost or line.price else ""
        used = canvas.text(cost, left - 8, upper, 13, ACCENT if line.cost else MUTED, align="right")
        canvas.text(
            ware.name, TEXT_LEFT, upper, 13.5, ink, bold=True, room=left - used - TEXT_LEFT - 14
        )
        _paint_token(canvas, line, y + high / 2, usable)
        room, most = right - TEXT_LEFT - (DIAL + 8) * slides, 1 + (high > 60)
        own = f"{line.own} in the hull" * bool(line.own)
        facts = " · ".join(filter(None, (line.note, ware.takes, own)))
        whole = ". ".join(filter(None, (facts, ware.text)))
        note = whole if len(canvas.lines(whole, room, 11.5)) <= most else facts
        note, ink = (faults[0], BAD) if faults else (note, MUTED)
        canvas.paragraph(note, TEXT_LEFT, upper + 12, room, 11.5, ink, most=most)
        if not adjustable:
            shown = line.shown or (
                f"{line.count:,}" if line.count else "fitted" if line.own else "–"
            )
            canvas.text(shown, right - DIAL / 2, upper, 13, MUTED, bold=True, align="centre")
            return
        spot.step, spot.typed = partial(self._step, line), partial(self._type, line)
        spot.wheel = lambda way: self._step(line, -way)
        self._paint_dial(canvas, line, right - DIAL, upper)
        if ware.unset:
            toggle = partial(self._toggle, line)
            place, chosen = (left, upper - 12, 26, 24), line.automatic
            button(
                canvas,
                f"{id}:auto",
                place,
                "",
                toggle,
                icon="repeat",
                chosen=chosen,
                tip=ware.unset,
            ).focusable = False
        if slides:
            share = (line.count - line.least) / (line.most - line.least)
            bar(
                canvas,
                (right - DIAL, lower - 1, DIAL, 5),
                share,
                MUTED if line.automatic else ACCENT,
            )
            track = canvas.spot(f"{id}:slider", (right - DIAL, lower - 8, DIAL, 18))
            track.drag = lambda across, _: self._slide(line, across)

    def _paint_dial(self, canvas: Canvas, line: Line, x: float, y: float) -> None:
        canvas.box((x, y - 12, DIAL, 24), PANEL, EDGE, 6, 0.8)
        limited = line.ware.kind == "part" and 1 < line.most < 10
        shown = line.shown or f"{line.count:,}" + f" of {line.most}" * limited
        if (line.least, line.most) == (0, 1) and line.count <= 1:
            shown = line.shown or ("yes" if line.count else "no")
        ink = TEXT if line.count and not line.automatic else MUTED
        canvas.text(shown, x + DIAL / 2, y, 12.5, ink, bold=True, align="centre", room=DIAL - 46)
        for way, icon, left in ((-1, "minus", x), (1, "plus", x + DIAL - 24)):
            able = (stepped(line, way) - line.count) * way > 0
            press = partial(self._step, line, way) if able else None
            id = f"ware:{line.ware.id}:{icon}"
            button(
                canvas, id, (left, y - 12, 24, 24), "", press, icon=icon, size=11
            ).focusable = False

    def _step(self, line: Line, way: int) -> None:
        line = self.slipway.build.line(line.ware.id)
        if ((count := stepped(line, way)) - line.count) * way > 0:
            self._fit(line, count)
        else:
            self.app.speaker.play("refuse")

    def _toggle(self, line: Line) -> None:
        self._fit(line, line.count if line.automatic else None)

    def _slide(self, line: Line, share: float) -> None:
        count = line.least + round(share * (line.most - line.least))
        count = round(count, -max(0, len(str(line.most)) - 3)) if 0 < share < 1 else count
        self._fit(line, max(line.least, min(line.most, count)), ("slide", line.ware.id))

    def _type(self, line: Line, event: pygame.Event) -> bool:
        """Digits set the count outright, and Enter leaves it to the book or takes it back."""
        if line.ware.unset and event.type == pygame.KEYDOWN and key_name(event) == "return":
            self._toggle(line)
            return True
        gesture = ("type", line.ware.id)
        if self.slipway.gesture != gesture:
            self._typed = ""
        if event.type == pygame.TEXTINPUT and event.text.isascii() and event.text.isdigit():
            self._typed = (self._typed + event.text)[:MOST_DIGITS]
        elif event.type == pygame.KEYDOWN and key_name(event) == "backspace":
            self._typed = (self._typed or str(abs(line.count)))[:-1]
        else:
            return False
        self._fit(line, max(line.least, min(line.most, int(self._typed or 0))), gesture)
        self.slipway.gesture = gesture
        return True

    def _fit(self, line: Line, count: int | None, gesture: object = None) -> None:
        try:
            self.slipway.fit(line.ware.id, count, gesture)
        except Refused as refusal:
            self.app.notify(str(refusal))
            return
        if line.ware.fitting and gesture is None and (count or 0) > line.count:
            self.app.speaker.play("repair")


def _paint_token(canvas: Canvas, line: Line, y: float, usable: bool) -> None:
    look, x = line.ware.fitting, PAD + 26
    if look and look not in COATS:
        piece = hull_portrait(
            f"outfit.{look}", FITTING_LIVERY, canvas.rect((0, 0, 40, 34)).size
        ).copy()
        piece.set_alpha(255 if usable else 70)
        canvas.image(piece, x, y)
    else:
        canvas.icon(line.ware.icon, x, y, 22, MUTED if usable else EDGE)


def group_of(build: Build, about: str) -> str:
    return next((line.ware.group for line in build.lines if line.ware.id == about), about)
