"""Events and rolls in words."""

from collections.abc import Mapping

from components.events import Event, Rolled, Struck
from components.rolls import Amount, Check, Contest, Lookup, Modifier, Outcome, Roll
from components.ship import Identity
from components.wording import Cue
from systems.data import rule
from systems.notation import thrown, written

Cast = Mapping[int, Identity]

_SILENT = Cue()


def cue_of(event: Event) -> Cue:
    return rule(event.rule).cues.get(event.cue, _SILENT)


def name_of(entity: int | None, cast: Cast) -> str:
    return "" if entity is None else cast[entity].name if entity in cast else "something"


def filled(template: str, event: Event, cast: Cast) -> str:
    return template.format(
        subject=name_of(event.subject, cast),
        target=name_of(event.target, cast),
        value=event.value,
        detail=event.detail,
        shots=event.shots if isinstance(event, Struck) else 1,
    )


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def number(value: int) -> str:
    return signed(value).lstrip("+")


def term_of(modifier: Modifier) -> str:
    entry = rule(modifier.rule)
    return entry.term or entry.title.lower()


def effect_of(modifier: Modifier) -> str:
    """What a modifier does: "+4", "−2 dice" or "advantage"."""
    if modifier.kind == "dice":
        return f"{signed(modifier.value)} {'die' if abs(modifier.value) == 1 else 'dice'}"
    return signed(modifier.value) if modifier.kind == "bonus" else modifier.kind


def telling(modifiers: tuple[Modifier, ...]) -> list[Modifier]:
    """The modifiers that make a difference."""
    return [m for m in modifiers if m.value or m.kind in ("advantage", "disadvantage")]


def dice_of(roll: Amount | Check | Lookup) -> str:
    return written(thrown(roll.dice, roll.modifiers)[0]).replace("*", "×").replace(">=", "≥")


def scaling(amount: Amount) -> str:
    return f" × {amount.times}" * (amount.times != 1) + f" ÷ {amount.per}" * (amount.per != 1)


def arithmetic(roll: Roll, outcome: Outcome, *, terse: bool = False) -> str:
    """Such as "d20 14 + 4 gunner + 2 range = 20 against Defense 18". Terse sums the bonuses."""
    if isinstance(roll, Contest):
        assert outcome.theirs is not None
        ours = arithmetic(roll.ours, outcome, terse=terse)
        theirs = number(outcome.theirs.total) if terse else arithmetic(roll.theirs, outcome.theirs)
        return f"{ours} against {theirs}"
    modifiers = telling(roll.modifiers)
    bonuses = [(m.value, f" {term_of(m)}") for m in modifiers if m.kind == "bonus"]
    if terse:
        bonus = sum(value for value, _ in bonuses)
        bonuses, text = [(bonus, "")] * bool(bonus), number(outcome.natural)
    else:
        others = ", ".join(f"{effect_of(m)} {term_of(m)}" for m in modifiers if m.kind != "bonus")
        text = f"{dice_of(roll)}{f' ({others})' * bool(others)} {number(outcome.natural)}"
        text = text if outcome.faces else number(outcome.natural)
    text += "".join(f" {'−' if value < 0 else '+'} {abs(value)}{term}" for value, term in bonuses)
    plain = outcome.natural + sum(value for value, _ in bonuses)
    if isinstance(roll, Amount):
        if bonuses and scaling(roll):
            text = f"({text})"
        text += scaling(roll)
        plain = plain * roll.times // roll.per
    if bonuses or plain != outcome.natural:
        text += f" = {number(plain)}"
    if plain != outcome.total:
        text += f"{' →' if terse else ', counts as'} {number(outcome.total)}"
    if isinstance(roll, Check):
        text += f" {'vs' if terse else f'against {rule(roll.rule).against}'} {number(roll.needed)}"
    return text


def verdict(roll: Roll, outcome: Outcome) -> str:
    if isinstance(roll, Amount):
        return ""
    if isinstance(roll, Lookup):
        return roll.rows[outcome.row].label
    if isinstance(roll, Contest) and outcome.margin == 0:
        return "tie"
    entry = rule(roll.rule)
    return "critical" if outcome.critical else entry.success if outcome.success else entry.failure


def parties(event: Event, cast: Cast) -> str:
    return " → ".join(filter(None, (name_of(event.subject, cast), name_of(event.target, cast))))


def line_of(event: Event, cast: Cast) -> str:
    """The event's line in the log, or nothing if it has none."""
    if not isinstance(event, Rolled):
        return filled(cue_of(event).log, event, cast)
    head = ", ".join(filter(None, (parties(event, cast), rule(event.rule).title)))
    parts = (head, arithmetic(event.roll, event.outcome), verdict(event.roll, event.outcome))
    return ": ".join(filter(None, parts))
