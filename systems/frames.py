"""Turns a side's view into a frame, which can be drawn or stored without the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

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
MANY = 40
"""With more entities than this, an event renews only the sheets of those that it names."""

_BLANK = Sheet()


class Projector:
    """Makes one viewer's frames, asking the book for new sheets only when they may differ."""

    def __init__(self, battle: Battle, side: str | None) -> None:
        self.battle, self.side = battle, side
        self._sheets: dict[int, Sheet] = {}

    def frame(self, eventful: bool = True) -> Frame:
        quiet = not eventful and self.battle.world.moment % FRESH_SHEETS
        return self._keeping(self._sheets if quiet else {})

    def after(self, events: Sequence[Event]) -> Frame:
        """The frame after a tick in which this viewer saw those events."""
        if len(self._sheets) <= MANY or self.battle.result:
            return self.frame(bool(events))
        named = {party for event in events for party in (event.subject, event.target)}
        tick = self.battle.world.tick
        return self._keeping(
            {
                entity: sheet
                for entity, sheet in self._sheets.items()
                if (entity + tick) % FRESH_SHEETS and entity not in named
            }
        )

    def _keeping(self, sheets: Mapping[int, Sheet]) -> Frame:
        frame = frame_of(self.battle, self.side, sheets)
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
        tuple(_blips(battle, view, sheets or {})),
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


def _blips(battle: Battle, view: View, sheets: Mapping[int, Sheet]) -> Iterator[Blip]:
    identities, engines = dict(view.each(Identity)), dict(view.each(Engine))
    facings = {entity: (facing.x, facing.y) for entity, facing in view.each(Facing)}
    deadly = {entity: zone.radius for entity, zone in view.each(Deadly)}
    points = {entity: (held.left, held.pool) for entity, held in view.each(Points)}
    turns = {entity: turn.moment for entity, turn in view.each(Turn)}
    fates = {entity: fate.kind for entity, fate in view.each(Fate)}
    hidden = {entity: secret.sides for entity, secret in view.each(Hidden)}
    for entity, motion in view.each(Motion):
        identity, engine = identities[entity], engines.get(entity)
        yield Blip(
            entity,
            identity,
            motion,
            _BLANK
            if identity.kind in ("light", "anchor")
            else sheets.get(entity) or battle.book.sheet(view, entity),
            length(motion.ax, motion.ay) / engine.rated if engine and engine.rated else 0.0,
            facings.get(entity),
            deadly.get(entity, 0.0),
            points.get(entity),
            turns.get(entity, 0),
            fates.get(entity, ""),
            hidden.get(entity, ()),
        )
