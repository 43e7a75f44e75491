"""Pictures of rolls: their terms, odds and faces."""

from collections.abc import Sequence

import numpy as np

from components.events import Rolled
from components.rolls import Amount, Check, Contest, Face, Lookup, Modifier, Outcome, Roll, Strike
from game.art.dice import die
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
from game.ui.canvas import Canvas, Tip
from game.ui.widgets import PAD
from systems import odds
from systems.data import rule
from systems.distribution import Distribution
from systems.notation import NotationError

LINE = 17
BARS = 48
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
        top = _table(canvas, roll, top, outcome.row if outcome else -1)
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
    return histogram(canvas, spread, top + 4, 40)


def histogram(canvas: Canvas, spread: Distribution, top: float, height: float) -> float:
    """The chance of nothing is written out, since as a bar it would dwarf the rest."""
    nothing = float(spread.shares[0]) if spread.low == 0 else 0.0
    shares, low = (spread.shares[1:], 1) if spread.low == 0 else (spread.shares, spread.low)
    if not shares.any():
        return canvas.paragraph("It cannot do any damage.", PAD, top, canvas.width, 12, BAD) + 4
    likely = np.flatnonzero(shares > shares.max() / 400)
    shares, low = shares[likely[0] : likely[-1] + 1], low + int(likely[0])
    each = -(-len(shares) // BARS)
    bars = np.add.reduceat(shares, np.arange(0, len(shares), each))
    width = (canvas.width - 2 * PAD) / max(len(bars), 12)
    for index, share in enumerate(bars / bars.max()):
        tall = max(1.0, height * float(share))
        canvas.box((PAD + index * width, top + height - tall, width - 1, tall), ACCENT, radius=0)
    top += height + 9
    canvas.text(str(low), PAD, top, 10.5, FAINT)
    canvas.text(
        str(low + len(shares) - 1), PAD + width * len(bars), top, 10.5, FAINT, align="right"
    )
    if nothing and len(bars) >= 12:
        canvas.text(
            f"no damage {odds.percent(nothing)}", canvas.width / 2, top, 10.5, MUTED, align="centre"
        )
    return top + 11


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
        faces = faces_of(outcome)[:40]
        for index, face in enumerate(faces):
            image = die(
                face.sides, face.value, canvas.px(28), "plain" if face.counts else "dropped"
            )
            canvas.image(image, PAD + 14 + index % 10 * 30, top + 16 + index // 10 * 30)
        top += -(-len(faces) // 10) * 30 + 4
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
    if not index:
        return f"≤{number(high)}"
    low = lookup.rows[index - 1].upto + 1
    if index == len(lookup.rows) - 1:
        return f"{number(low)}+"
    return number(low) if low == high else f"{number(low)}–{number(high)}"


def _table(canvas: Canvas, lookup: Lookup, top: float, lit: int) -> float:
    first = max(0, min(lit - MOST_ROWS // 2, len(lookup.rows) - MOST_ROWS))
    rows = list(enumerate(zip(lookup.rows, odds.row_chances(lookup), strict=True)))
    for index, (row, share) in rows[first : first + MOST_ROWS]:
        colour = ACCENT if index == lit else MUTED
        if index == lit:
            canvas.box((PAD - 4, top, canvas.width - 2 * PAD + 8, LINE), RAISED, radius=3)
        canvas.text(span_of(lookup, index), PAD, top + 8, 11, colour, room=48)
        canvas.text(row.label, PAD + 52, top + 8, 11, colour, room=canvas.width - 2 * PAD - 92)
        canvas.text(
            odds.percent(round(share, 12)), canvas.width - PAD, top + 8, 11, colour, align="right"
        )
        top += LINE
    return top
