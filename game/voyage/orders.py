"""The panel of choices: what can be done here, where to go next, or how to meet an enemy."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from components.rolls import Check, Contest
from components.voyage import DAY, Choice, Meeting, Voyage
from game.battle.theatre import SIDE_LIVERIES
from game.hud.cards import portrait
from game.hud.rolls import paint_roll
from game.theme import ACCENT, BAD, FAINT, LIVERIES, MUTED, TEXT, WARN
from game.ui.canvas import Box, Canvas, Tip
from game.ui.widgets import PAD, bar, heading, plate, stepper
from game.voyage import art
from levels.shipyard import hull_of
from systems import odds
from systems.data import rule
from systems.refit import counted, money
from systems.rulebook import Rulebook
from systems.voyage import loop
from systems.voyage.chart import distance
from systems.voyage.passage import kind_at

ROW = 50
COURSE = 100
LONGEST_FIGURE = 8
PICTURE = (110, 230)
"""The least room that is worth a picture of the place, and the largest that it is drawn."""


def choice_id(choice: Choice) -> str:
    return f"choice:{choice.action}:{choice.variant}"


def time_of(hours: int) -> str:
    days, rest = divmod(hours, DAY)
    return " ".join([f"{days} d"] * bool(days) + [f"{rest} h"] * bool(rest))


class Orders:
    def __init__(
        self,
        book: Rulebook,
        voyage: Voyage,
        take: Callable[[Choice], object],
        *,
        advised: bool,
    ) -> None:
        self.book, self.charter, self.voyage, self._take = book, book.voyage.charter, voyage, take
        self.choices = loop.choices(book, voyage)
        self.advice = loop.advice(self.choices)
        self._starred = self.advice if advised else None
        self.tallies: dict[str, tuple[int, int]] = {}
        """The wins and games of each mission's trials."""
        self.places = sorted({one.place for one in self.choices if one.place is not None})

    def paint_at_rest(self, canvas: Canvas, bound: int | None, turn: Callable[[int], None]) -> None:
        voyage, room = self.voyage, canvas.width - 2 * PAD
        kind = kind_at(self.charter, voyage)
        heading(canvas, f"Here · {kind.label}", PAD, 18)
        canvas.text(voyage.place.name, PAD, 40, 20, bold=True, room=room)
        here = [choice for choice in self.choices if choice.place is None]
        ways = [choice for choice in self.choices if choice.place == bound and bound is not None]
        foot = canvas.height - COURSE - ROW * max(1, len(ways)) - 6
        top = 58.0
        if len(here) * ROW < foot - top - 54:
            top = canvas.paragraph(kind.note, PAD, top - 2, room, 12, MUTED, most=3) + 8
        self._paint_rows(canvas, here, top, min(ROW, (foot - top - 4) / max(1, len(here))))
        if (spare := foot - top - ROW * len(here)) > PICTURE[0]:
            size, middle = canvas.px(min(spare - 30, PICTURE[1])), foot - spare / 2
            canvas.image(art.world(kind.look, size, voyage.place.name), canvas.width / 2, middle)
        if bound is None:
            return
        far, there = (
            distance(voyage.chart, self.charter, voyage.at, bound),
            voyage.chart.places[bound],
        )
        canvas.rule(PAD, foot, room)
        heading(canvas, "Course", PAD, foot + 14)
        away = f"{far} {self.charter.unit.replace('days', 'day', far == 1)}"
        canvas.text(away, PAD + room, foot + 14, 11.5, MUTED, align="right")
        stepper(canvas, "course", (PAD, foot + 27, room, 32), there.name, turn, 15)
        words = self.charter.kinds[there.kind].note
        canvas.paragraph(words, PAD, foot + 63, room, 11.5, MUTED, most=2)
        self._paint_rows(canvas, ways, foot + COURSE, ROW)
        if not ways:
            canvas.text("No lane leads there from here.", PAD, foot + COURSE + 20, 13, WARN)

    def paint_enemy(self, canvas: Canvas, meeting: Meeting) -> float:
        """Who is in the way, and how the two fleets compare. Returns where it ends."""
        room, kinds = canvas.width - 2 * PAD, Counter((s.hull, s.crew) for s in meeting.ships)
        heading(canvas, f"Contact · {self.voyage.place.name}", PAD, 18, BAD)
        canvas.text(meeting.label, PAD, 40, 20, bold=True, room=room)
        top, pitch = 60.0, min(210, (canvas.height - 340) / len(kinds))
        for (name, crew), number in kinds.items():
            design = next(one for one in meeting.ships if (one.hull, one.crew) == (name, crew))
            hull, block, wide = (
                hull_of(self.book, design),
                self.book.build(design).block,
                room * 0.42,
            )
            picture = portrait(canvas, hull.look, SIDE_LIVERIES[1], (wide, pitch - 12))
            canvas.image(picture, PAD + wide / 2, top + pitch / 2)
            x, left = PAD + wide + 12, room - wide - 12
            facts = [(k, str(v)) for k, v in block.items() if len(str(v)) <= LONGEST_FIGURE]
            facts = facts[: max(0, int((pitch - 52) / 16))]
            y = top + (pitch - 16 * len(facts)) / 2 - 10
            canvas.text(counted(name, number), x, y, 14, bold=True, room=left)
            grade = crew or self.book.catalogue.default_crew
            canvas.text(f"{grade} crew", x, y + 18, 12, LIVERIES[SIDE_LIVERIES[1]])
            for row, (label, figure) in enumerate(facts):
                canvas.text(label, x, y + 38 + 16 * row, 11.5, MUTED)
                canvas.text(figure, x + left, y + 38 + 16 * row, 11.5, align="right")
            top += pitch
        strengths = loop.strengths(self.book, self.voyage, meeting)
        heading(canvas, "Rough strength", PAD, top + 12)
        for name, value, livery in zip(("Ours", "Theirs"), strengths, SIDE_LIVERIES, strict=True):
            top += 20
            canvas.text(name, PAD, top + 12, 12, MUTED)
            bar(canvas, (PAD + 50, top + 8, room - 92, 8), value / max(strengths), LIVERIES[livery])
            canvas.text(f"{value:.1f}", PAD + room, top + 12, 12, bold=True, align="right")
        self._paint_rows(canvas, self.choices, top + 36, ROW + 6)
        return top + 36

    def _paint_rows(self, canvas: Canvas, rows: Sequence[Choice], top: float, pitch: float) -> None:
        for index, choice in enumerate(rows):
            self._paint_row(
                canvas, choice, (PAD, top + index * pitch, canvas.width - 2 * PAD, pitch - 4)
            )

    def _paint_row(self, canvas: Canvas, choice: Choice, box: Box) -> None:
        x, y, width, height = box
        starred, barred = choice == self._starred, bool(choice.refusal)
        spot = plate(canvas, choice_id(choice), box, chosen=starred)
        spot.press, spot.tip = partial(self._take, choice), self._tip(choice, starred)
        upper, lower, right = y + height * 0.31, y + height * 0.72, x + width - 9
        canvas.icon(choice.icon, x + 19, y + height / 2, 19, FAINT if barred else ACCENT)
        gate = next((roll for roll in choice.rolls if isinstance(roll, Check | Contest)), None)
        if gate and not barred:
            chance = odds.percent(odds.chance(gate))
            right -= 8 + canvas.text(chance, right, upper, 14, ACCENT, bold=True, align="right")
        elif tally := self._tally(choice):
            tried = "{} in {}".format(*tally)
            right -= 8 + canvas.text(tried, right, upper, 14, ACCENT, bold=True, align="right")
        cost = money(choice.cost, self.charter.currency) * bool(choice.cost)
        price = " · ".join(filter(None, (cost, time_of(choice.hours))))
        right -= canvas.text(price, right, upper, 12, FAINT if barred else TEXT, align="right")
        ink = FAINT if barred else TEXT
        canvas.text(choice.label, x + 38, upper, 13.5, ink, bold=True, room=right - x - 44)
        ink = FAINT if barred else WARN if choice.warning else MUTED
        words = choice.refusal or choice.warning or choice.note
        canvas.text(words, x + 38, lower, 11, ink, room=width - 46)

    def _tally(self, choice: Choice) -> tuple[int, int] | None:
        return self.tallies.get(choice.variant) if choice.action == "fight" else None

    def _tip(self, choice: Choice, starred: bool) -> Tip:
        def paint(canvas: Canvas) -> float:
            room, canvas.cites = canvas.width - 2 * PAD, choice.rule
            top = canvas.paragraph(choice.label, PAD, 9, room, 14, bold=True)
            cost = f"Costs {money(choice.cost, self.charter.currency)}" * bool(choice.cost)
            tally = self._tally(choice)
            tried = (
                "Left to the crews, it succeeded in {} of {} trials".format(*tally) if tally else ""
            )
            for words, ink in (
                (choice.refusal, BAD),
                (choice.warning, WARN),
                (choice.note, TEXT),
                (cost, TEXT),
                (tried, TEXT),
                ("Your first officer would do this" * starred, ACCENT),
            ):
                top = canvas.paragraph(words, PAD, top, room, 12, ink)
            for roll in choice.rolls:
                top = paint_roll(canvas, roll, top + 4)
            return canvas.paragraph(rule(choice.rule).text, PAD, top + 4, room, 11.5, FAINT) + 9

        return paint
