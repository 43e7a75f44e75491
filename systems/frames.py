"""Turns a side's view into a frame, which can be drawn or stored without the rules."""

from collections.abc import Iterable, Mapping

from components.events import Event
from components.motion import Deadly, Engine, Facing, Motion
from components.orders import Points, Turn
from components.sheet import Blip, Frame, Loss, Sheet
from components.ship import Fate, Hidden, Identity, People
from systems.battle import Battle
from systems.geometry import length
from systems.objectives import scores
from systems.view import View, unseen

FRESH_SHEETS = 4
"""Countdowns change with no event, so sheets are renewed at least every so many ticks."""

_BLANK = Sheet()


class Projector:
    """Makes one viewer's frames, asking the book for new sheets only when they may differ."""

    def __init__(self, battle: Battle, side: str | None) -> None:
        self.battle, self.side = battle, side
        self._sheets: dict[int, Sheet] = {}

    def frame(self, eventful: bool = True) -> Frame:
        quiet = not eventful and self.battle.world.moment % FRESH_SHEETS
        frame = frame_of(self.battle, self.side, self._sheets if quiet else None)
        self._sheets = {blip.id: blip.sheet for blip in frame.blips}
        return frame


def frame_of(battle: Battle, side: str | None, sheets: Mapping[int, Sheet] | None = None) -> Frame:
    view = battle.view(side)
    losses = tuple(
        Loss(entity, view.get(entity, Identity), fate.kind, fate.round, _people(view, entity))
        for entity, fate in view.each(Fate)
    )
    return Frame(
        view.tick,
        view.round,
        tuple(
            _blip(battle, view, entity, motion, sheets or {})
            for entity, motion in view.each(Motion)
        ),
        losses,
        scores(battle.world, battle.level),
        battle.book.marks(view),
        battle.result,
    )


def seen(events: Iterable[Event], side: str | None) -> list[Event]:
    return [event for event in events if side is None or not unseen(event.unseen_by, side)]


def _people(view: View, entity: int) -> int:
    people = view.find(entity, People)
    return people.count if people else 0


def _blip(
    battle: Battle, view: View, entity: int, motion: Motion, sheets: Mapping[int, Sheet]
) -> Blip:
    identity = view.get(entity, Identity)
    engine, facing = view.find(entity, Engine), view.find(entity, Facing)
    deadly, points = view.find(entity, Deadly), view.find(entity, Points)
    turn, fate = view.find(entity, Turn), view.find(entity, Fate)
    hidden = view.find(entity, Hidden)
    return Blip(
        entity,
        identity,
        motion,
        _BLANK
        if identity.kind in ("light", "anchor")
        else sheets.get(entity) or battle.book.sheet(view, entity),
        throttle=length(motion.ax, motion.ay) / engine.rated if engine and engine.rated else 0.0,
        facing=(facing.x, facing.y) if facing else None,
        deadly=deadly.radius if deadly else 0.0,
        points=(points.left, points.pool) if points else None,
        turn=turn.moment if turn else 0,
        fate=fate.kind if fate else "",
        hidden=hidden.sides if hidden else (),
    )
