"""The Odds lab: two questions side by side, on the same scales."""

from functools import partial

import numpy as np

from components.orders import Offer
from game.app import App
from game.hud.actions import offer_tip
from game.hud.chart import at_least, inking_of, likely_span, paint_chart
from game.learn import trial
from game.learn.question import EXAMPLES, Question, paint_controls
from game.learn.rehearsal import main_roll
from game.learn.trial import Attack
from game.learn.trim import type_button
from game.narrate import number
from game.scenes.menu import MARGIN, Menu, page
from game.theme import BAD, EDGE, FAINT, LIVERIES, MUTED, PANEL, RAISED, TEXT, Colour, mix
from game.ui.canvas import Box, Canvas
from game.ui.field import Field
from game.ui.interface import Interface
from game.ui.widgets import button, heading
from levels.demos import proving_ground
from systems import odds
from systems.books import BOOK_IDS
from systems.distribution import Distribution

COLOURS = (LIVERIES["rust"], LIVERIES["ivory"])


class Lab(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        first = trial.settled(Attack(BOOK_IDS[0]))
        attacks = (first, trial.stepped(first, "crew", 1))
        self.questions = [Question(a, Field(e)) for a, e in zip(attacks, EXAMPLES, strict=False)]

    def draw(self, ui: Interface) -> None:
        self.draw_behind(ui)
        ui.enlarge()
        key = [(one.attack, one.dice.text, one.mode) for one in self.questions]
        ui.panel("lab", ui.centred(min(1320, ui.width - 20), ui.height - 20), key, self._paint)

    def _copy(self) -> None:
        left = self.questions[0]
        self.questions[1] = Question(left.attack, Field(left.dice.text), left.mode)

    def _paint(self, canvas: Canvas) -> None:
        page(canvas, "Odds lab", self.back)
        half, answers = (canvas.width - 3 * MARGIN) / 2, [q.answer() for q in self.questions]
        spreads = [answer for answer in answers if not isinstance(answer, str)]
        # One scale helps only while it leaves both charts readable.
        if any(6 * _width(spread) < _width(*spreads) for spread in spreads):
            spreads = []
        for index, (question, answer) in enumerate(zip(self.questions, answers, strict=True)):
            x, colour = MARGIN + index * (half + MARGIN), COLOURS[index]
            canvas.box((x, 64, half, 3), colour, radius=1.5)
            paint_controls(canvas, f"{index}", question, x, half)
            room = canvas.height - 204 - 16
            box: Box = (x, 204, half, room * 0.6)
            _paint_answer(canvas, index, box, question, answer, spreads)
            box = (x, 212 + room * 0.6, half, room * 0.4 - 8)
            if question.mode == "attack":
                self._paint_bands(canvas, index, box)
            elif not isinstance(answer, str):
                _paint_targets(canvas, box, answer, likely_span(answer, *spreads), colour)
        right = canvas.width - MARGIN - 112
        button(
            canvas, "copy", (right - 212, 22, 160, 32), "Copy left to right", self._copy, size=13
        )
        type_button(canvas, self.app, (right - 44, 22, 44, 32))

    def _paint_bands(self, canvas: Canvas, index: int, box: Box) -> None:
        (x, y, width, height), question = box, self.questions[index]
        offers = question.offers
        damages = any(offer and offer.strike for offer in offers.values())
        every = [offer for one in self.questions for offer in one.offers.values()]
        peak = max(_worth(o) for o in every if o and o.strike) or 1 if damages else 1
        heading(canvas, f"{'Average damage' if damages else 'Chance'} at each range", x, y + 6)
        pitch, foot = width / len(offers), y + height - 20
        for at, (band, offer) in enumerate(offers.items()):
            id, left, chosen = f"{index}:band:{band}", x + at * pitch, band == question.attack.range
            middle, place = left + pitch / 2, (left + 2, y + 16, pitch - 4, height - 16)
            if chosen or id in canvas.lit:
                canvas.box(place, RAISED, EDGE if chosen else TEXT)
            spot = canvas.spot(id, place)
            spot.press = partial(setattr, question, "attack", question.attack._replace(range=band))
            colour = TEXT if chosen else MUTED
            canvas.text(band, middle, foot + 10, 12, colour, align="centre", room=pitch - 8)
            if offer is None or offer.refusal:
                reason = offer.refusal if offer else "Not possible"
                top = max(y + 20, foot - 48)
                canvas.paragraph(reason, middle, top, pitch - 14, 11, FAINT, align="centre", most=3)
                continue
            spot.tip = offer_tip(None, offer)
            rise = max(1, (height - 60) * _worth(offer) / peak)
            fill = mix(PANEL, COLOURS[index], 1 if chosen else 0.55)
            canvas.box((left + pitch * 0.25, foot - rise, pitch / 2, rise), fill, radius=2)
            figure = f"{_worth(offer):,.1f}" if offer.strike else odds.percent(_worth(offer))
            canvas.text(figure, middle, foot - rise - 10, 13, bold=True, align="centre")


def _width(*spreads: Distribution) -> int:
    low, high = likely_span(*spreads)
    return high - low + 1


def _worth(offer: Offer) -> float:
    return odds.expected_damage(offer.strike) if offer.strike else odds.offer_chance(offer) or 0.0


def _paint_answer(
    canvas: Canvas,
    index: int,
    box: Box,
    question: Question,
    answer: Distribution | str,
    beside: list[Distribution],
) -> None:
    (x, y, width, height), colour = box, COLOURS[index]
    if isinstance(answer, str):
        canvas.paragraph(answer[0].upper() + answer[1:], x, y + 8, width, 15, BAD, most=4)
        return
    offer = question.offers.get(question.attack.range)
    roll = main_roll(offer) if offer and not offer.strike else None
    figures = [(f"{answer.mean:,.2f}", "average damage" if offer else "average")] * (not roll)
    if offer and offer.strike:
        figures.append((odds.percent(at_least(answer, 1), 1), "does some harm"))
    elif offer:
        figures.append((odds.percent(_worth(offer), 1), "succeeds"))
    else:
        spread = float(np.sqrt((answer.totals - answer.mean) ** 2 @ answer.shares))
        figures.append((f"{spread:,.2f}", "standard deviation"))
    left = x
    for figure, label in figures:
        left += canvas.text(figure, left, y + 16, 24, colour, bold=True) + 6
        left += canvas.text(label, left, y + 20, 12, MUTED) + 18
    if offer:
        ground = offer.refusal or proving_ground(question.attack.book).step[0].say
        canvas.text(ground, x, y + 40, 11.5, BAD if offer.refusal else FAINT, room=width)
    ink = inking_of(roll) if roll else lambda total: colour
    paint_chart(canvas, f"{index}:bar", (x, y + 48, width, height - 48), answer, ink, beside=beside)


def _paint_targets(
    canvas: Canvas, box: Box, spread: Distribution, span: tuple[int, int], colour: Colour
) -> None:
    """The chance of reaching each of a few totals."""
    x, y, width, height = box
    heading(canvas, "Chance of at least", x, y + 6)
    totals = range(span[0], span[1] + 1, 1 + (span[1] - span[0]) // int(width // 44))
    pitch, foot = width / len(totals), y + height - 20
    for at, total in enumerate(totals):
        share, middle = at_least(spread, total), x + (at + 0.5) * pitch
        rise = max(1, (height - 56) * share)
        canvas.box((middle - 14, foot - rise, 28, rise), mix(PANEL, colour, 0.55), radius=2)
        canvas.text(odds.percent(share), middle, foot - rise - 9, 11.5, bold=True, align="centre")
        canvas.text(number(total), middle, foot + 10, 12, MUTED, align="centre", room=pitch - 4)
