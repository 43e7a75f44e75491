"""Pictures of rolls: their terms, odds and faces."""

from collections.abc import Sequence

from components.events import Rolled
from components.rolls import Amount, Check, Contest, Face, Lookup, Modifier, Outcome, Roll, Strike
from game.art.dice import die
from game.hud.chart import THROWS, Tally, paint_chart
from game.narrate import (
    Cast,
    dice_of,
    effect_of,
    number,
    parties,
    scaling,
    telling,
    term_of,
    verdict,
)
from game.theme import ACCENT, BAD, FAINT, GOOD, MUTED, RAISED, TEXT, Colour
from game.ui.canvas import Box, Canvas, Tip
from game.ui.widgets import PAD
from systems import odds
from systems.data import rule
from systems.notation import NotationError
from systems.verdict import row_of

LINE = 17
CHART = 72
MOST_ROWS = 14


def paint_roll(canvas: Canvas, roll: Roll, top: float, outcome: Outcome | None = None) -> float:
    """Every term of a roll and its odds, with the table row lit if it has been thrown."""
    right, canvas.cites = canvas.width - PAD, canvas.cites or roll.rule
    chance = odds.percent(odds.chance(roll)) if isinstance(roll, Check | Contest) else ""
    used = canvas.text(chance, right, top + 9, 13, ACCENT, bold=True, align="right")
    canvas.text(rule(roll.rule).title, PAD, top + 9, 12.5, bold=True, room=right - PAD - used - 8)
    top += LINE + 2
    if isinstance(roll, Contest):
        top = _terms(canvas, dice_of(roll.ours), roll.ours.modifiers, top)
        return _terms(canvas, f"against {dice_of(roll.theirs)}", roll.theirs.modifiers, top) + 4
    dice = dice_of(roll) + (scaling(roll) if isinstance(roll, Amount) else "")
    top = _terms(canvas, dice, roll.modifiers, top)
    if isinstance(roll, Check):
        base = (Modifier(roll.rule, roll.target),) if roll.difficulty else ()
        needs = f"against {rule(roll.rule).against} {number(roll.needed)}"
        top = _terms(
            canvas,
            needs,
            roll.difficulty,
            top,
            f"{roll.target} base" if base and roll.target else "",
        )
    elif isinstance(roll, Lookup):
        tall = min(min(MOST_ROWS, len(roll.rows)) * LINE, int(canvas.height - top))
        top = paint_table(canvas, (PAD, top, right - PAD, tall), roll, outcome)
    return top + 4


def paint_strike(canvas: Canvas, strike: Strike, top: float) -> float:
    damage = strike.damage
    title = f"Damage before {strike.before}" if strike.before else "Damage"
    canvas.text(title, PAD, top + 9, 12.5, bold=True, room=canvas.width - 2 * PAD - 112)
    average = f"{odds.expected_damage(strike):.1f} on average"
    canvas.text(average, canvas.width - PAD, top + 9, 12.5, ACCENT, bold=True, align="right")
    dice = f"{strike.shots} × " * (strike.shots > 1) + dice_of(damage) + scaling(damage)
    top = _terms(canvas, dice, damage.modifiers, top + LINE + 2)
    try:
        spread = odds.damage(strike)
    except NotationError:
        return top + 4
    if spread.high <= 0:
        return canvas.paragraph("It cannot do any damage.", PAD, top + 4, canvas.width, 12, BAD) + 4
    box = (PAD, top, canvas.width - 2 * PAD, CHART)
    paint_chart(canvas, "damage", box, spread, lambda total: ACCENT if total else MUTED)
    return top + CHART + 2


def paint_faces(
    canvas: Canvas, box: Box, faces: Sequence[Face], tone: str = "plain", tumbling: float = 0.0
) -> None:
    """As large as will fit."""
    x, y, width, height = box
    size = min(56, int(height), max(28, int(width // len(faces))))
    while size > 12 and (width // size) * (height // size) < len(faces):
        size -= 1
    across = int(width // size)
    y += (height - size * min(height // size, -(-len(faces) // across))) / 2
    for index, face in enumerate(faces[: across * int(height // size)]):
        tumble = tumbling and min(1.0, tumbling + index % 4 / 16)
        image = die(
            face.sides, face.value, canvas.px(size - 1), tone if face.counts else "dropped", tumble
        )
        canvas.image(image, x + (index % across + 0.5) * size, y + (index // across + 0.5) * size)


def tone_of(event: Rolled, cast: Cast, side: str) -> str:
    """Whether a roll went well for a side."""
    outcome, who = event.outcome, cast.get(event.subject or 0)
    if outcome.critical:
        return "warn"
    if outcome.success is None:
        return "plain"
    return (
        "good" if outcome.success == (not side or (who is not None and who.side == side)) else "bad"
    )


def faces_of(outcome: Outcome) -> Sequence[Face]:
    return outcome.faces + (outcome.theirs.faces if outcome.theirs else ())


def roll_tip(event: Rolled, cast: Cast) -> Tip:
    def paint(canvas: Canvas) -> float:
        room, outcome = canvas.width - 2 * PAD, event.outcome
        top = canvas.paragraph(parties(event, cast), PAD, 8, room, 12, MUTED)
        top = paint_roll(canvas, event.roll, top, outcome)
        if faces := faces_of(outcome):
            tall = 30 * min(4, -(-len(faces) // 10))
            paint_faces(canvas, (PAD, top + 1, room, tall), faces)
            top += tall + 4
        result = ": ".join(
            filter(None, (f"Total {number(outcome.total)}", verdict(event.roll, outcome)))
        )
        top = canvas.paragraph(result, PAD, top, room, 13, bold=True)
        return canvas.paragraph(rule(event.rule).text, PAD, top + 4, room, 11.5, FAINT, most=6) + 9

    return paint


def _terms(
    canvas: Canvas, lead: str, modifiers: tuple[Modifier, ...], top: float, base: str = ""
) -> float:
    """The lead and then each modifier, flowing over as many lines as they need."""
    words: list[tuple[str, Colour]] = [(lead, TEXT), (base, MUTED)]
    for modifier in telling(modifiers):
        helps = modifier.value > 0 or modifier.kind == "advantage"
        colour = MUTED if lead.startswith("against") else GOOD if helps else BAD
        words.append((f"{effect_of(modifier)} {term_of(modifier)}", colour))
    x = float(PAD)
    for text, colour in words:
        if x > PAD and x + canvas.measure(text, 12) > canvas.width - PAD:
            x, top = PAD + 12, top + LINE
        if text:
            x += canvas.text(text, x, top + 8, 12, colour, room=canvas.width - PAD - x) + 9
    return top + LINE


def span_of(lookup: Lookup, index: int) -> str:
    """The totals that fall in one row."""
    high = lookup.rows[index].upto
    reached = [total for total, _ in odds.totals(lookup).items() if row_of(lookup, total) == index]
    if len(reached) == 1 and index in (0, len(lookup.rows) - 1):
        return number(reached[0])
    if not index:
        return f"≤{number(high)}"
    low = lookup.rows[index - 1].upto + 1
    if index == len(lookup.rows) - 1:
        return f"{number(low)}+"
    return number(low) if low == high else f"{number(low)}–{number(high)}"


def paint_table(
    canvas: Canvas, box: Box, lookup: Lookup, outcome: Outcome | None, tally: Tally | None = None
) -> float:
    """The rows that fit, round the one that was thrown. Returns where it ends."""
    x, top, width, height = box
    shares, lit = odds.row_chances(lookup), outcome.row if outcome else -1
    pitch = min(24, max(14, height / len(shares)))
    fit, size = max(1, int(height // pitch + 0.01)), min(13, pitch * 0.74)
    first, peak = max(0, min(lit - fit // 2, len(shares) - fit)), max(shares) * 1.1
    indent = 4.2 * size
    counts = tally.counts.items() if tally else ()
    for index in range(first, min(len(shares), first + fit)):
        colour, middle = ACCENT if index == lit else TEXT, top + pitch / 2
        if shares[index]:
            canvas.box((x, top + 1, width * shares[index] / peak, pitch - 2), RAISED, radius=3)
        if count := sum(count for total, count in counts if row_of(lookup, total) == index):
            grown = width * min(1, count / THROWS / peak)
            canvas.box((x, top + pitch - 4, grown, 3), ACCENT, radius=0)
        if index == lit:
            canvas.box((x - 5, top, width + 10, pitch), (*ACCENT, 36), ACCENT, 4)
        canvas.text(span_of(lookup, index), x + 3, middle, size, colour, room=indent)
        chance = odds.percent(round(shares[index], odds.DIGITS))
        used = canvas.text(chance, x + width - 2, middle, size, colour, align="right")
        room = width - indent - used - 10
        canvas.text(lookup.rows[index].label, x + indent + 4, middle, size, colour, room=room)
        top += pitch
    return top
