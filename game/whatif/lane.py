"""One of two timelines: its map, its changed roll, its score and how it ends."""

import pygame

from components.events import Event, Rolled
from game.app import App
from game.art.dice import die
from game.battle.screen import Screen
from game.hud.rolls import tone_of
from game.narrate import arithmetic, line_of, parties
from game.table.faces import result_of
from game.theme import ACCENT, EDGE, FAINT, MUTED, SPACE, TEXT, TONES
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, bar, heading
from systems.data import rule
from systems.debrief import cast_of, reason_for, strength
from systems.foresight import Thrown
from systems.replay import Replay

HEAD = 68
FOOT = 96
NEWS = 3


class Lane:
    def __init__(
        self, app: App, replay: Replay, title: str, roll: Thrown, die: int, *, changed: bool
    ) -> None:
        self.app, self.replay, self.title, self.changed = app, replay, title, changed
        self.roll, self.die, self.level = roll, die, replay.record.level
        self.cast = cast_of(replay)
        self._view = Interface(app.speaker.play)
        self.seek(0)

    def seek(self, tick: int) -> None:
        self.position = min(self.replay.decided, self.replay.position_at(tick))
        frame, past = (
            self.replay.frame(self.position),
            self.replay.events_between(-1, self.position),
        )
        self.screen = Screen(self.app, self.level, frame, "", past)
        self.screen.theatre.cast = self.cast | self.screen.theatre.cast
        self.screen.muted = not self.changed
        self.screen.select(
            [ship for ship in self.screen.fleet() if ship == self.roll.event.subject]
        )

    def show(self, tick: int) -> None:
        """Go on to a tick. A timeline that has ended waits there."""
        target = min(self.replay.decided, self.replay.position_at(tick))
        if target > self.position:
            events = self.replay.events_between(self.position, target)
            self.position, selected = target, self.screen.selected
            self.screen.show(self.replay.frame(target), events)
            self.screen.selected = [ship for ship in self.screen.selected if ship in selected]

    def update(self, dt: float, tick: int, rate: float, alpha: float) -> None:
        over = tick > self.screen.frame.tick
        self.screen.update(dt, 0.0 if over else rate, 1.0 if over else alpha)

    def draw(self, ui: Interface, box: Box) -> None:
        x, y, width, height = box
        map_box = (x, y + HEAD + 4, width, height - HEAD - FOOT - 8)
        rect = pygame.Rect([round(length * ui.scale) for length in map_box])
        view = self._view
        view.surface, view.scale = ui.surface.subsurface(rect), ui.scale
        self.screen.draw_map(view, view.surface.get_rect())
        pygame.draw.rect(ui.surface, ACCENT if self.changed else EDGE, rect, 1)
        ui.panel(f"head:{self.title}", (x, y, width, HEAD), self, self._paint_head)
        news = (x, map_box[1] + map_box[3] - 20 * NEWS - 4, width, 20 * NEWS)
        ui.panel(f"news:{self.title}", news, (self, self._news()), self._paint_news, solid=False)
        foot = (x, y + height - FOOT, width, FOOT)
        ui.panel(f"foot:{self.title}", foot, (self, self.position), self._paint_foot)

    def tell(self, event: Event | None) -> str:
        return line_of(event, self.cast) if event else ""

    def _news(self) -> list[str]:
        events = (e for e in self.screen.chronicle.events[-80:] if not isinstance(e, Rolled))
        return list(filter(None, map(self.tell, events)))[-NEWS:]

    def _paint_news(self, canvas: Canvas) -> None:
        room = canvas.width - 28
        for age, line in enumerate(reversed(self._news())):
            y, width = canvas.height - 20 * (age + 1), min(room, canvas.measure(line, 12)) + 14
            canvas.box((6, y + 1, width, 18), (*SPACE, 200), radius=4)
            canvas.text(line, 13, y + 10, 12, MUTED if age else TEXT, room=room)

    def _paint_head(self, canvas: Canvas) -> None:
        canvas.backing(ACCENT if self.changed else EDGE)
        event, face, right = self.roll.event, self.roll.faces[self.die], canvas.width - PAD
        tone = tone_of(event, self.cast, "")
        canvas.image(die(face.sides, face.value, canvas.px(52), tone), 38, HEAD / 2)
        title = canvas.text(self.title, 74, 22, 18, ACCENT if self.changed else TEXT, bold=True)
        ink = TEXT if tone == "plain" else TONES[tone]
        used = canvas.text(result_of(event), right, 22, 17, ink, bold=True, align="right", room=170)
        what = ", ".join(filter(None, (rule(event.rule).title, parties(event, self.cast))))
        canvas.text(what, 86 + title, 24, 12.5, room=right - used - title - 98)
        canvas.text(arithmetic(event.roll, event.outcome), 74, 47, 12.5, MUTED, room=right - 74)

    def _paint_foot(self, canvas: Canvas) -> None:
        canvas.backing()
        frame, record, room = self.screen.frame, self.replay.record, canvas.width - 2 * PAD
        theatre, half = self.screen.theatre, room / 2 - 10
        for index, (side, score) in enumerate(zip(self.level.sides, frame.scores, strict=True)):
            x, colour = PAD + index * (half + 20), theatre.colour(side.id)
            needed = f"/{side.goal.needed}" if side.goal.needed else ""
            tally = f"{score}{needed}  {side.goal.label}"
            used = canvas.text(tally, x + half, 16, 12, align="right", room=half / 2)
            canvas.text(side.name, x, 16, 12, colour, bold=True, room=half - used - 8)
            ships = sum(w.kind == "ship" and w.side == side.id for w in self.cast.values())
            bar(canvas, (x, 28, half, 5), strength(frame, side.id, max(1, ships)), colour)
        result = record.result
        winner = next((s for s in self.level.sides if result and s.id == result.winner), None)
        title = f"Victory for {winner.name}" if winner else "A draw" if result else "Undecided"
        why = reason_for(self.level, result) if result else f"Stopped in round {record.round}."
        used = heading(canvas, "Outcome", PAD, 56, FAINT) + 10
        ink = theatre.colour(winner.id) if winner else TEXT
        canvas.text(title, PAD + used, 55, 17, ink, bold=True, room=room - used)
        canvas.text(why, PAD, 79, 12.5, MUTED, room=room)
