"""The panel beside a lesson's map: a roll, an offer, or the state of the ships."""

from operator import attrgetter
from typing import TYPE_CHECKING

from components.sheet import Blip
from components.wording import Rule
from game.hud.cards import paint_card
from game.learn.anatomy import Anatomy, paint_anatomy
from game.narrate import name_of
from game.theme import BAD, EDGE, MUTED
from game.ui.canvas import LEADING, Box, Canvas
from game.ui.widgets import button, heading, note, stepper
from systems.data import rule

if TYPE_CHECKING:
    from game.learn.lesson import Lesson

PAD = 16
RULE_SIZES = (14, 12.5)


def cards_of(lesson: "Lesson") -> tuple[list[Blip], list[Blip]]:
    """The two ships that the step is most about, and the others."""
    screen, rehearsal = lesson.screen, lesson.rehearsal
    named = (*rehearsal.step.expect, *rehearsal.step.set)
    blips = [blip for blip in screen.frame.blips if blip.identity.kind == "ship"]
    leads = [side.ships[0].name for side in screen.level.sides]
    blips.sort(
        key=lambda blip: (
            blip.id not in rehearsal.exhibit.parties,
            blip.identity.name not in named,
            not any(status.rule == rehearsal.rule for status in blip.sheet.statuses),
            blip.identity.name not in leads,
        )
    )
    by_id = attrgetter("id")
    return sorted(blips[:2], key=by_id), sorted(blips[2:], key=by_id)


def paint_exhibit(lesson: "Lesson", canvas: Canvas) -> None:
    canvas.backing()
    rehearsal, room = lesson.rehearsal, canvas.width - 2 * PAD
    exhibit, foot = rehearsal.exhibit, canvas.height - 10
    roll, offer = exhibit.roll, exhibit.offered and exhibit.offered.offer
    title = f"{offer.label} {offer.variant}" if offer else rule(roll.rule).title if roll else ""
    box: Box
    browsing = len(rehearsal.exhibits) > 1 and not lesson.bare
    canvas.label(title or "The ships", PAD, 22, room - 116 * browsing, 17, bold=True)
    if browsing:
        at = next(i for i, one in enumerate(rehearsal.exhibits) if one is exhibit)
        box, label = (canvas.width - 126, 11, 116, 26), f"{at + 1} of {len(rehearsal.exhibits)}"
        stepper(canvas, "exhibit", box, label, lesson.browse, 12).tip = note(
            "The other rolls and orders of this step, and the state of the ships"
        )
    cast = lesson.screen.theatre.cast
    who = " → ".join(filter(None, (name_of(party, cast) for party in exhibit.parties)))
    top = canvas.paragraph(who, PAD, 40, room, 13, MUTED, most=1) + 4
    top = canvas.paragraph(_obstacle(lesson), PAD, top, room, 15, BAD, bold=True, most=3)
    if offer:
        top = canvas.paragraph(offer.note, PAD, top + 2, room, 13, MUTED, most=3) + 4
    if roll and not lesson.bare:
        foot -= 42
        commands, split = lesson.commands(), (room - 6) * 0.38
        box = (PAD, foot + 6, split, 34)
        tip = "Play this step with fresh dice"
        button(canvas, "roll", box, "Roll it", commands["r"], icon="dice", key="R", tip=tip)
        box = (PAD + split + 6, foot + 6, room - 6 - split, 34)
        button(canvas, "roll many", box, "Roll it 1,000 times", commands["t"], key="T")
    if roll:
        outcome = exhibit.event.outcome if exhibit.event and lesson.landed else None
        shown = Anatomy(roll, outcome, rehearsal.rule, lesson.tumble * lesson.landed, lesson.tally)
        top = paint_anatomy(canvas, lesson.app, (PAD, top, room, foot - top), shown)
    else:
        top = _paint_ships(lesson, canvas, top)
    if rehearsal.rule:
        _paint_rule(canvas, rule(rehearsal.rule), top, foot)


def _paint_rule(canvas: Canvas, entry: Rule, top: float, foot: float) -> None:
    """What there is no room for is a press away, in the Codex."""
    room = canvas.width - 2 * PAD
    for title, text in (("The rule", entry.text), ("How we read the book", entry.ruling)):
        heights = {
            size: len(canvas.lines(text, room, size)) * size * LEADING for size in RULE_SIZES
        }
        size = next((size for size, height in heights.items() if top + 32 + height < foot), 0)
        if not (text and size):
            return
        heading(canvas, title, PAD, top + 18)
        top = canvas.paragraph(text, PAD, top + 28, room, size, MUTED)


def _obstacle(lesson: "Lesson") -> str:
    """Why the order cannot be given, in the script or with the knobs as they are."""
    rehearsal = lesson.rehearsal
    offered = [rehearsal.exhibit.offered] if rehearsal.exhibit.offered else []
    if refusal := next((one.offer.refusal for one in offered if one.offer.refusal), ""):
        return refusal
    if len(rehearsal.take.offers) < len(rehearsal.scripted.offers):
        return "With the knobs set like this, the ship has no such order to give."
    return "This time it does not come to that roll." * rehearsal.strayed


def _paint_ships(lesson: "Lesson", canvas: Canvas, top: float) -> float:
    blips, _ = cards_of(lesson)
    for index, blip in enumerate(blips):
        room = canvas.height - top - 8
        for whole in (True, False):
            card = Canvas((canvas.width - 8, max(1, room)), canvas.scale)
            height = paint_card(card, lesson.screen, blip, whole=whole)
            if height <= room - 90 * (len(blips) - 1 - index):
                break
        if height <= room:
            canvas.rule(PAD, top, canvas.width - 2 * PAD, EDGE)
            canvas.surface.blit(card.surface, (canvas.px(4), canvas.px(top + 2)))
            top += height + 6
    return top
