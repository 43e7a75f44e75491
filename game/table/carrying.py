"""Something in the game master's hand, tried out on a fork of the battle until it is put down."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from components.edits import Edit, Move
from components.motion import Motion
from components.orders import Offer
from components.ship import Ship
from game.battle import overlays
from game.battle.bridge import Bridge
from game.battle.screen import Screen
from game.camera import Point
from game.theme import ACCENT, BAD, FAINT, MUTED, PANEL, TEXT, WARN, Colour
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, bar, heading
from systems import odds
from systems.battle import Battle
from systems.foresight import fork
from systems.frames import frame_of
from systems.match import Match

MOST_FOES = 2
MOST_SHOTS = 3
ROOMY = 480
"""The height that so many foes and shots need."""


class Shot(NamedTuple):
    label: str
    chance: float
    damage: float
    refusal: str


class Exchange(NamedTuple):
    foe: int
    distance: float
    ours: list[Shot]
    theirs: list[Shot]


class Carrying:
    """`edit_at` gives the edit that putting it down at a point would make."""

    def __init__(
        self, match: Match, screen: Screen, edit_at: Callable[[Point], Edit], point: Point
    ) -> None:
        self.match, self.screen, self.edit_at, self.point = match, screen, edit_at, point
        self.entity: int | None = None
        self.exchanges: list[Exchange] = []
        self.refusal = ""
        self._tried: Point | None = None

    def update(self) -> None:
        self.screen.director.hold()
        if self._tried == self.point:
            return
        self._tried, trial, edit = self.point, fork(self.match), self.edit_at(self.point)
        battle, screen = trial.battle, self.screen
        self.refusal = trial.submit("", edit)
        if self.refusal:
            return
        world = battle.world
        self.entity = entity = edit.entity if isinstance(edit, Move) else world.each(Motion)[-1][0]
        screen.bridge = Bridge(trial, screen.side, lambda refusal: None)
        screen.show(frame_of(battle, None), ())
        screen.inspected = entity
        if world.has(entity, Ship):
            screen.select([entity])
            foes = sorted(world.enemies(entity), key=partial(world.distance, entity))
            self.exchanges = [
                Exchange(
                    foe,
                    world.distance(entity, foe),
                    best_shots(battle, entity, foe),
                    best_shots(battle, foe, entity),
                )
                for foe in foes[:MOST_FOES]
            ]

    def draw(self, ui: Interface, box: Box) -> None:
        if self.exchanges:
            ui.panel("exchanges", box, self.exchanges, self._paint)

    def _paint(self, canvas: Canvas) -> None:
        theatre, right, top = self.screen.theatre, canvas.width - PAD, 30.0
        canvas.box((0, 0, canvas.width, canvas.height), PANEL, ACCENT, 8)
        heading(canvas, "From here", PAD, 19, ACCENT)
        canvas.text("chance · damage", right, 19, 10.5, FAINT, align="right")
        most = MOST_SHOTS - (canvas.height < ROOMY)
        for one in self.exchanges:
            ship, foe = theatre.actors[self.entity or 0], theatre.actors[one.foe]
            who = foe.blip.identity
            canvas.rule(PAD, top + 2, right - PAD)
            canvas.text(
                who.name, PAD, top + 18, 15, theatre.colour(who.side), bold=True, room=right - 84
            )
            canvas.text(f"{one.distance:.0f} away", right, top + 18, 12, MUTED, align="right")
            band = overlays.range_note(ship, foe, self.screen.book.bands)
            top = canvas.paragraph(band, PAD, top + 30, right - PAD, 12.5, bold=True, most=2)
            top = _paint_shots(canvas, "Firing at it", one.ours[:most], ACCENT, top)
            top = _paint_shots(canvas, "Its fire", one.theirs[:most], BAD, top) + 8


def _paint_shots(canvas: Canvas, title: str, shots: list[Shot], ink: Colour, top: float) -> float:
    """Shots that cannot be taken come last, dimmed. If none can be, it says why."""
    right = canvas.width - PAD
    room = right - PAD - heading(canvas, title, PAD, top + 12) - 8
    reason = shots[0].refusal if shots else "Not possible"
    canvas.text(reason, right, top + 12, 10.5, WARN, align="right", room=room)
    for row, shot in enumerate(shots):
        y, colour = top + 30 + 20 * row, FAINT if shot.refusal else ink
        canvas.text(shot.label, PAD, y, 12, FAINT if shot.refusal else TEXT, room=92)
        bar(canvas, (PAD + 96, y - 3, right - PAD - 176, 6), shot.chance, colour)
        canvas.text(
            odds.percent(shot.chance), right - 38, y, 12.5, colour, bold=True, align="right"
        )
        canvas.text(f"{shot.damage:.1f}", right, y, 12, MUTED, align="right", room=34)
    return top + 20 + 20 * len(shots)


def best_shots(battle: Battle, ship: int, target: int) -> list[Shot]:
    """Each weapon's best attack on a target, whatever the ship has already done this round."""
    view = battle.view(battle.world.side_of(ship))
    if not view.has(target, Ship):
        return []

    def shots(offers: Iterable[Offer]) -> Iterator[Shot]:
        for offer in offers:
            if offer.strike and offer.target == target:
                chance = odds.offer_chance(offer)
                damage = odds.expected_damage(offer.strike)
                yield Shot(offer.label, 1.0 if chance is None else chance, damage, offer.refusal)

    found = [
        max(some, key=lambda shot: (not shot.refusal, shot.damage))
        for action in battle.book.actions.values()
        if (some := list(shots(action.offers(view, ship, [target]))))
    ]
    return sorted(found, key=lambda shot: bool(shot.refusal))[:MOST_SHOTS]
