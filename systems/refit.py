"""Changes to a design that mean the same in every book."""

from collections.abc import Iterable

from msgspec.structs import replace

from components.design import MINUTES, Build, Design, Line, Ware


def refitted(design: Design, build: Build, ware: str, count: int | None) -> Design:
    """The design with this many of a ware. None leaves a number to the book or the dice."""
    if build.line(ware).ware.kind == "stat":
        others = {name: value for name, value in design.stats.items() if name != ware}
        return replace(design, stats=others if count is None else design.stats | {ware: count})
    design = build.explicit or design
    kept = tuple(part for part in design.parts if part != ware)
    return replace(design, parts=kept + (ware,) * (count or 0))


def rehulled(design: Design, wares: Iterable[Ware], hull: str) -> Design:
    """The same equipment on another hull, less the numbers that only suited the old one."""
    dropped = {ware.id for ware in wares if ware.by_hull}
    stats = {name: value for name, value in design.stats.items() if name not in dropped}
    return replace(design, hull=hull, stats=stats)


def priced(hull: int | None, lines: Iterable[Line]) -> int | None:
    return None if hull is None else hull + sum(line.cost for line in lines)


def counted(name: str, number: int) -> str:
    return f"{name} ×{number}" if number > 1 else name


def money(amount: int | None, currency: str) -> str:
    if amount is None:
        return "Not for sale"
    return f"{amount:,} {currency.removesuffix('s') if amount == 1 else currency}"


def duration(minutes: int) -> str:
    """In the two largest units that it has, as in "3 weeks 2 days"."""
    words = []
    for unit, length in MINUTES.items():
        number, minutes = divmod(minutes, length)
        if number:
            words.append(f"{number} {unit}{'s' * (number > 1)}")
    return " ".join(words[:2]) or "none"
