"""Picks one die of a recorded game, and the face that it might have shown."""

from functools import partial

import pygame
from msgspec.structs import replace

from components.edits import Fix
from components.events import Rolled
from components.rolls import Amount
from components.snapshot import DiceState
from game.app import App, Scene
from game.art.dice import die
from game.hud.rolls import faces_of, paint_roll, tone_of
from game.keys import key_name
from game.narrate import parties
from game.scenes.menu import MARGIN, page
from game.table.faces import FacePad, die_name, paint_dice, paint_result, result_of
from game.theme import ACCENT, BAD, FAINT, MUTED, SPACE, TEXT, TONES
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, heading, keycap, pager, plate, segments
from game.whatif.comparison import Comparison
from game.whatif.working import Working
from systems import whatif
from systems.data import rule
from systems.dice import Roller
from systems.foresight import Thrown
from systems.replay import Replay

SIZE = (1180, 670)
LIST = 640
ROW = 44
SHOWN = 12
LEFT = MARGIN + LIST + 32
ROOM = SIZE[0] - LEFT - MARGIN
MOST_DICE = 4
FILTERS = [(True, "Attacks and checks"), (False, "Every roll")]
_MOVES = {"up": -1, "down": 1, "page up": -SHOWN, "page down": SHOWN}


def _is_check(roll: Thrown) -> bool:
    """In a book of dice pools an attack passes no check, but counts successes against a target."""
    event = roll.event
    pool = isinstance(event.roll, Amount) and ">=" in event.roll.dice
    return event.outcome.success is not None or (pool and event.target is not None)


class Chooser(Scene):
    overlay = True

    def __init__(self, app: App, replay: Replay, tick: int) -> None:
        super().__init__(app)
        self.replay, self._tick = replay, tick
        self.surveying: Working[whatif.Survey] | None = Working(
            whatif.survey(replay.record), "Gathering the dice…"
        )
        self.branching: Working[whatif.Branch] | None = None
        self.past: whatif.Survey | None = None
        self.rolls: list[Thrown] = []
        self.checks, self.problem = True, ""
        self.chosen = self.first = self.die = 0
        self.face: int | None = None
        self.pad = FacePad(partial(setattr, self, "face"))

    @property
    def roll(self) -> Thrown:
        return self.rolls[self.chosen]

    def update(self, dt: float) -> None:
        try:
            if self.surveying and (past := self.surveying.work()):
                self.past, self.surveying = past, None
                self._filter(any(map(_is_check, past.rolls)))
        except whatif.Unrepeatable as error:
            self.problem, self.surveying = str(error), None
        if self.branching and (other := self.branching.work()):
            self.branching = None
            self.app.push(Comparison(self.app, self.replay, self.roll, other, self.die), fade=True)

    def draw(self, ui: Interface) -> None:
        busy, pad = self.surveying or self.branching, self.pad
        state = (self.checks, self.chosen, self.first, self.die, self.face, pad.digits, pad.problem)
        key = (self, busy and busy.share, self.problem, state)
        ui.panel("what if", ui.centred(*SIZE), key, self._paint)

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or not self.rolls or self.branching:
            return False
        key, faces = key_name(event), self.roll.faces
        if key in _MOVES:
            self._choose(self.chosen + _MOVES[key])
        elif key in ("left", "right"):
            self._pick((self.die + (1 if key == "right" else -1)) % len(faces))
        elif key == "tab":
            self._filter(not self.checks)
        elif not self.pad.key(key, faces[self.die].sides) and key == "return":
            self._compare()
        return key not in ("escape", "f11")

    def back(self) -> None:
        if self.branching:
            self.branching = None
        else:
            super().back()

    def _filter(self, checks: bool) -> None:
        every = self.past.rolls if self.past else []
        rolls = [one for one in every if not checks or _is_check(one)]
        if rolls:
            tick = self.roll.event.tick if self.rolls else self._tick
            self.checks, self.rolls = checks, rolls
            self._choose(sum(one.event.tick < tick for one in rolls))
            self.first = max(0, min(self.chosen - SHOWN // 2, len(rolls) - SHOWN))

    def _choose(self, index: int) -> None:
        self.chosen = max(0, min(index, len(self.rolls) - 1))
        self.first = min(self.chosen, max(self.first, self.chosen - SHOWN + 1))
        self._pick(0)

    def _pick(self, index: int) -> None:
        self.die, self.face = index, None
        self.pad.clear()

    def _changed(self) -> Rolled | None:
        """The chosen roll with its new face, if it has one."""
        same = self.face == self.roll.faces[self.die].value
        return None if self.face is None or same else self._showing(self.face)

    def _showing(self, value: int) -> Rolled:
        roll = self.roll
        dice = Roller(DiceState(self.replay.record.seed, roll.place))
        for index, face in enumerate(roll.faces):
            dice.fix(roll.place + index, face.sides, value if index == self.die else face.value)
        return replace(roll.event, outcome=dice.roll(roll.event.roll))

    def _compare(self) -> None:
        if self.past and self._changed():
            change = Fix(self.roll.place + self.die, self.roll.faces[self.die].sides, self.face)
            self.branching = Working(whatif.branch(self.past, change), "Playing it out again…")
        else:
            self.pad.problem = "Choose another face first"

    def _paint(self, canvas: Canvas) -> None:
        page(canvas, "What if?", self.back, "Change one die, and watch both games side by side")
        if busy := self.surveying or self.branching:
            busy.paint(canvas)
        elif self.past and self.rolls:
            self._paint_list(canvas, self.past)
            self._paint_chosen(canvas, self.past)
        else:
            words, ink = (self.problem, BAD) if self.problem else ("No die has fallen yet", MUTED)
            canvas.text(words, SIZE[0] / 2, SIZE[1] / 2, 16, ink, align="centre")

    def _paint_list(self, canvas: Canvas, past: whatif.Survey) -> None:
        segments(canvas, "rolls", (MARGIN, 70, 320, 32), FILTERS, self.checks, self._filter)
        keycap(canvas, "Tab", MARGIN + 358, 86)
        count = f"↑ ↓  roll {self.chosen + 1} of {len(self.rolls)}"
        canvas.text(count, MARGIN + LIST, 86, 12, MUTED, align="right")
        area, scroll = (MARGIN, 112, LIST + 14, ROW * SHOWN - 4), partial(setattr, self, "first")
        pager(canvas, "list", area, self.first, SHOWN, len(self.rolls), scroll)
        for index in range(self.first, min(len(self.rolls), self.first + SHOWN)):
            one, y = self.rolls[index], 112 + (index - self.first) * ROW
            event, middle, tone = one.event, y + 20, tone_of(one.event, past.cast, "")
            box = (MARGIN, y, LIST, ROW - 4)
            spot = plate(canvas, f"roll:{index}", box, chosen=index == self.chosen)
            spot.press = partial(self._choose, index)
            round = event.round
            canvas.text(f"R{round}", MARGIN + 10, middle, 12, FAINT, bold=True)
            who = parties(event, past.cast)
            title = rule(event.rule).title
            canvas.text(title, MARGIN + 48, middle - 8 * bool(who), 13, bold=True, room=270)
            canvas.text(who, MARGIN + 48, middle + 9, 11.5, MUTED, room=270)
            for at, face in enumerate(one.faces[:MOST_DICE]):
                image = die(
                    face.sides, face.value, canvas.px(30), tone if face.counts else "dropped"
                )
                canvas.image(image, MARGIN + 344 + 31 * at, middle)
            if len(one.faces) > MOST_DICE:
                canvas.text(f"+{len(one.faces) - MOST_DICE}", MARGIN + 456, middle, 11, FAINT)
            ink, right = TEXT if tone == "plain" else TONES[tone], MARGIN + LIST - 12
            canvas.text(
                result_of(event), right, middle, 13, ink, bold=True, align="right", room=140
            )

    def _paint_chosen(self, canvas: Canvas, past: whatif.Survey) -> None:
        roll, changed, foot = self.roll, self._changed(), SIZE[1] - 72
        card = Canvas((ROOM, 180), canvas.scale)
        card.box((0, 0, ROOM, card.height), SPACE, radius=8)
        top = card.paragraph(parties(roll.event, past.cast), PAD, 8, ROOM - 2 * PAD, 14, bold=True)
        top = paint_roll(card, roll.event.roll, top + 2, (changed or roll.event).outcome)
        if (lines := int((card.height - top - 10) // 16)) > 0:
            text = rule(roll.event.rule).text
            card.paragraph(text, PAD, top + 4, ROOM - 2 * PAD, 11.5, FAINT, most=lines)
        canvas.image(card.surface, LEFT + ROOM / 2, 70 + card.height / 2)
        face, faces = roll.faces[self.die], faces_of((changed or roll.event).outcome)
        heading(canvas, "Which die?  ← →" if len(faces) > 1 else "The die", LEFT, 268)
        pick = partial(self._pick_among, len(roll.faces))
        top = paint_dice(canvas, LEFT, 280, ROOM, faces, self.die, pick=pick)
        heading(canvas, "What if it had shown", LEFT, top + 12)
        canvas.text(
            f"The {die_name(face.sides)} showed {face.value}",
            LEFT + ROOM,
            top + 12,
            11.5,
            MUTED,
            align="right",
        )

        def tone(value: int) -> str:
            return tone_of(self._showing(value), past.cast, "")

        top = self.pad.paint(canvas, LEFT, top + 24, ROOM, face.sides, self.face, tone)
        for column, (title, event) in enumerate((("It was", roll.event), ("It would be", changed))):
            x = LEFT + column * ROOM / 2
            if event:
                heading(canvas, title, x, top + 6, ACCENT if column else FAINT)
                paint_result(
                    canvas, x, top + 14, ROOM / 2 - 10, event, tone_of(event, past.cast, "")
                )
        press, box = self._compare if changed else None, (LEFT + ROOM - 220, foot + 4, 220, 44)
        button(
            canvas,
            "compare",
            box,
            "Compare",
            press,
            icon="play",
            key="Enter",
            primary=bool(changed),
            size=16,
        )

    def _pick_among(self, thrown: int, index: int) -> None:
        """A die that only the new face's explosion adds cannot itself be changed."""
        self._pick(min(index, thrown - 1))
