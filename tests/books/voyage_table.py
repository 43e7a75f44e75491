"""Sets a voyage up part-way, with chosen dice."""

from msgspec.structs import replace

from components.design import Design
from components.snapshot import DiceState
from components.voyage import Meeting
from systems.books import book_named
from systems.voyage import loop


def staged(book, at=None, carried=None, foes=(), **fields):
    voyage = loop.begin(book_named(book), 1, "test")
    if at:
        kinds = [place.kind for place in voyage.chart.places]
        voyage = replace(voyage, trail=(0, kinds.index(at)))
    if carried:
        flagship, *others = voyage.fleet
        voyage = replace(voyage, fleet=(replace(flagship, carried=carried), *others))
    if foes:
        ships = tuple(Design(hull=hull) for hull in foes)
        voyage = replace(voyage, meeting=Meeting(label="Foes", ships=ships))
    return replace(voyage, **fields | {"tally": voyage.tally | fields.get("tally", {})})


def offered(voyage, action, variant="", place=None):
    return next(
        choice
        for choice in loop.choices(book_named(voyage.book), voyage)
        if choice.action == action
        and variant in ("", choice.variant)
        and place in (None, choice.place)
    )


def did(voyage, action, variant="", place=None, dice=None):
    forced = {f"{voyage.book}.{rule}": tuple(faces) for rule, faces in (dice or {}).items()}
    voyage = replace(voyage, dice=DiceState(1, forced=forced))
    return loop.take(book_named(voyage.book), voyage, offered(voyage, action, variant, place))
