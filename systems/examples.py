"""Works an example's steps with the game's own rules."""

from collections.abc import Callable
from functools import partial

from components.design import Design, Line
from components.example import Example, Figure, Given, Working
from components.snapshot import DiceState
from systems.dice import Roller
from systems.refit import duration, money, refitted
from systems.rulebook import Rulebook
from systems.voyage.examples import work_step


def given_at(example: Example, index: int) -> Given:
    return {name: v for step in example.step[: index + 1] for name, v in step.given.items()}


def worked(
    book: Rulebook, example: Example, index: int, turned: Given | None = None, seed: int = 0
) -> Working:
    """`turned` overrides the step's inputs. That, or any seed but 0, sets its chosen dice aside."""
    chosen = {} if seed or turned else example.step[index].dice
    dice = Roller(DiceState(seed, forced={f"{book.id}.{r}": faces for r, faces in chosen.items()}))
    workers: dict[str, Callable[[Given, Roller], Working]] = {
        "design": partial(_design, book),
        "voyage": partial(work_step, book),
        **book.examples,
    }
    return workers[example.worker](given_at(example, index) | (turned or {}), dice)


def _design(book: Rulebook, given: Given, dice: Roller) -> Working:
    """Takes a `hull`, a `grade` of crew, a count or "auto" for any ware, and an `aid`'s label."""
    design = Design(hull=str(given["hull"]), crew=str(given.get("grade", "")))
    for ware in book.catalogue.wares:
        if (count := given.get(ware.id)) is not None:
            number = None if count == "auto" else int(count)
            design = refitted(design, book.build(design), ware.id, number)
    figures = {}
    for aid in book.aids:
        if aid.label == given.get("aid"):
            design, told = aid.apply(design, lambda amount: dice.roll(amount).total)
            figures["aid"] = Figure(aid.label, design.hull, told)
    build, currency = book.build(design), book.catalogue.currency
    figures |= {label: Figure(label, str(value)) for label, value in build.block.items()}
    figures |= {line.ware.id: _figure(line, currency) for line in build.lines}
    for one in build.allowances:
        figures[f"{one.label} used"] = Figure(one.label, f"{one.used:,} of {one.most:,}")
    figures["price"] = Figure("The whole ship", money(build.cost, currency))
    figures["time"] = Figure("Time to install", duration(build.minutes))
    figures["legal"] = Figure("Legal", "no" if build.faults else "yes", "; ".join(build.problems))
    return Working(figures, design)


def _figure(line: Line, currency: str) -> Figure:
    if line.cost:
        label = f"{line.ware.name} ×{line.count:,}"
        return Figure(label, money(line.cost, currency), line.note or line.ware.takes)
    return Figure(line.ware.name, line.shown or f"{line.count:,}", line.note)
