"""One half of the Odds lab: what is asked, and the controls that change it."""

import re
from dataclasses import dataclass, field
from functools import partial

from components.orders import Offer
from game.learn import trial
from game.learn.trial import Attack
from game.learn.trim import paint_knob
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.widgets import button, segments, stepper
from systems.books import book_named
from systems.distribution import Distribution, distribution_of
from systems.notation import NotationError, parse

EXAMPLES = ("2d20kh1", "2d20kl1", "6d12", "6d10!>=8", "4dF", "d20min4", "3d6*5", "d%")
KEYPAD = ("d4", "d6", "d8", "d10", "d12", "d20", "+1", "-1")
STEPPERS = (
    (("attacker", "Attacker", 0.31), ("crew", "Crew", 0.25), ("weapon", "Weapon or action", 0.44)),
    (("target", "Target", 0.31), ("their_crew", "Crew", 0.25), ("range", "Range", 0.44)),
)
MODES = (("attack", "An attack"), ("dice", "Any dice"))


@dataclass(slots=True)
class Question:
    attack: Attack
    dice: Field = field(default_factory=Field)
    mode: str = "attack"

    @property
    def offers(self) -> dict[str, Offer | None]:
        bands = trial.choices(self.attack, "range") if self.mode == "attack" else []
        return {band: trial.offer_at(self.attack, band) for band in bands}

    def answer(self) -> Distribution | str:
        """The distribution, or why there is none."""
        try:
            if self.mode == "dice" and not self.dice.text.strip():
                return "Type some dice, or build them with the keys above."
            if self.mode == "dice":
                return distribution_of(parse(self.dice.text))
            offer = self.offers[self.attack.range]
            return (offer and trial.spread_for(offer)) or "It cannot be done at this range."
        except NotationError as error:
            return str(error)

    def step(self, name: str, way: int) -> None:
        self.attack = trial.stepped(self.attack, name, way)

    def next_example(self, way: int) -> None:
        at = EXAMPLES.index(self.dice.text) + way if self.dice.text in EXAMPLES else 0
        self.dice.text = EXAMPLES[at % len(EXAMPLES)]

    def add(self, key: str) -> None:
        """A key of the keypad. One more of the last term makes that term larger."""
        text = self.dice.text
        if key[0] == "d" and (last := re.search(rf"(?<![^+])(\d*){key}$", text)):
            text = f"{text[: last.start()]}{int(last[1] or 1) + 1}{key}"
        elif key[0] != "d" and (last := re.search(r"[+-]\d+$", text)):
            text = f"{text[: last.start()]}{int(last[0]) + int(key):+}".removesuffix("+0")
        else:
            text = f"{text}+{key}".replace("++", "+").replace("+-", "-").lstrip("+")
        self.dice.text = text[: self.dice.longest]


def paint_controls(canvas: Canvas, id: str, question: Question, x: float, width: float) -> None:
    choose, split = partial(setattr, question, "mode"), width * 0.56
    segments(canvas, f"{id}:mode", (x, 76, split - 5, 28), MODES, question.mode, choose, 12)
    box = (x + split, 76, width - split, 28)
    if question.mode == "dice":
        stepper(canvas, f"{id}:example", box, "Examples", question.next_example, 12)
        question.dice.paint(canvas, f"{id}:dice", (x, 116, width, 36), "Type dice, such as 3d6+2")
        pitch = (width + 4) / (len(KEYPAD) + 1)
        for at, key in enumerate((*KEYPAD, "Clear")):
            clear = partial(setattr, question.dice, "text", "")
            press = partial(question.add, key) if key in KEYPAD else clear
            box = (x + at * pitch, 162, pitch - 4, 30)
            button(canvas, f"{id}:key:{key}", box, key.replace("-", "−"), press, size=12)
        return
    title = book_named(question.attack.book).title
    stepper(canvas, f"{id}:book", box, title, partial(question.step, "book"), 12)
    for row, steppers in enumerate(STEPPERS):
        left, top = x, 108 + row * 44
        for name, label, share in steppers:
            box, turn = (left, top - 2, (width + 5) * share - 5, 45), partial(question.step, name)
            value = getattr(question.attack, name) or "None"
            paint_knob(canvas, f"{id}:{name}", box, label, value, turn, turned=False)
            left += (width + 5) * share
