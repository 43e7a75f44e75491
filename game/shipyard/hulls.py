"""The cards from which a ship is chosen, wherever one is: stock hulls and saved designs."""

from collections.abc import Callable, Sequence
from functools import partial

from components.design import Design, Hull, NamedDesign
from components.sheet import Sheet
from game.hud.cards import paint_details
from game.scenes.gallery import Card, pictured
from game.ui.canvas import Canvas, Tip
from game.ui.widgets import PAD
from levels.designs import designs_for
from systems.rulebook import Rulebook


def hull_cards(
    book: Rulebook, hulls: Sequence[Hull], livery: str, choose: Callable[[Design], object]
) -> list[Card]:
    """From the weakest to the strongest. Each comes with no crew named."""
    return [
        Card(
            hull.name,
            hull.name,
            f"Strength {hull.strength:g}",
            pictured(hull.look, livery, 0.65 + 0.35 * (rank + 1) / len(hulls)),
            partial(choose, Design(hull=hull.name)),
            design_tip(book, Design(hull=hull.name), hull.name),
        )
        for rank, hull in enumerate(sorted(hulls, key=lambda hull: hull.strength))
    ]


def design_cards(
    book: Rulebook, hulls: Sequence[Hull], livery: str, choose: Callable[[Design], object]
) -> dict[str, tuple[Card, NamedDesign]]:
    """The player's own designs on any of these hulls, by their cards' ids."""
    looks, found = {hull.name: hull.look for hull in hulls}, {}
    for index, one in enumerate(designs_for(book.id)):
        if one.hull in looks:
            id, line = f"design:{index}", f"Your design · {one.hull}"
            picture, tip = pictured(looks[one.hull], livery), design_tip(book, one, one.name)
            found[id] = Card(id, one.name, line, picture, partial(choose, one), tip), one
    return found


def design_tip(book: Rulebook, design: Design, title: str) -> Tip:
    """The stat block, as the shipyard gives it."""

    def paint(canvas: Canvas) -> float:
        rows = [
            (label * (not row), line)
            for label, value in book.build(design).block.items()
            for row, line in enumerate(str(value).splitlines())
        ]
        canvas.text(title, PAD, 19, 15, bold=True, room=canvas.width - 2 * PAD)
        return paint_details(canvas, Sheet(stats=tuple(rows)), 34) + 9

    return paint
