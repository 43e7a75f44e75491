"""Stages the end of a battle on the map, before the debrief."""

from collections.abc import Callable
from functools import partial

from components.scenario import Result
from game.battle.captions import draw_captions, draw_floaters
from game.battle.clock import Clock
from game.battle.screen import Screen
from game.battle.session import Session
from game.battle.strokes import Labels
from game.hud.timeline import draw_banner
from game.theme import MUTED, SPACE
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button
from systems.debrief import reason_for

PAUSE_SECONDS = 3.5
AFTERMATH_SECONDS = 8.0
AFTERMATH_ROUNDS = 11
BAR = 96


class Ending:
    """A held breath, and then, if the book lets wrecks fall, time runs fast while they do."""

    def __init__(self, screen: Screen, clock: Clock, result: Result, session: Session) -> None:
        self.screen, self.clock, self.result, self.session = screen, clock, result, session
        self.age = 0.0
        wrecks = any(blip.fate and blip.identity.kind == "ship" for blip in screen.frame.blips)
        self._falls = wrecks and bool(screen.book.aftermath)
        self._hurry = max(1.0, clock.speed / 4)
        clock.paused, screen.director.mode = False, "ending"
        lost = len(session.humans) == 1 and result.winner not in session.humans
        screen.app.speaker.play("defeat" if lost else "victory")

    def is_over(self, dt: float) -> bool:
        self.age += dt * self._hurry
        late = self.age - PAUSE_SECONDS
        fast = AFTERMATH_ROUNDS * self.screen.book.seconds_per_round / (AFTERMATH_SECONDS - 1)
        self.clock.speed = self._hurry * (
            1 + (fast - 1) * min(1.0, max(0.0, late / 2)) * self._falls
        )
        return late > AFTERMATH_SECONDS * self._falls + 3

    def draw(self, ui: Interface, skip: Callable[[], object]) -> None:
        screen, drop = self.screen, BAR * (1 - min(1.0, self.age * 2)) ** 2
        screen.draw_scenery(ui, ui.surface.get_rect().inflate(0, -2 * BAR * ui.scale))
        labels = Labels(ui.surface, ui.scale)
        draw_floaters(labels, screen.theatre, screen.camera)
        draw_captions(labels, screen.theatre, screen.camera)
        labels.flush()
        ui.panel("verdict", (0, -drop, ui.width, BAR), self.result, self._paint_verdict)
        ui.panel(
            "epilogue",
            (0, ui.height - BAR + drop, ui.width, BAR),
            self.result,
            partial(self._paint_epilogue, skip),
        )
        draw_banner(ui, screen, BAR + 14)

    def _paint_verdict(self, canvas: Canvas) -> None:
        winner, middle = self.result.winner, canvas.width / 2
        canvas.surface.fill((*SPACE, 235))
        title = f"Victory for {self.session.name_of(winner)}" if winner else "A draw"
        colour = self.screen.theatre.colour(winner or "")
        canvas.text(
            title.upper(), middle, 38, 32, colour, bold=True, align="centre", room=canvas.width - 40
        )
        canvas.text(
            reason_for(self.session.level, self.result),
            middle,
            72,
            15,
            MUTED,
            align="centre",
            room=canvas.width - 40,
        )

    def _paint_epilogue(self, skip: Callable[[], object], canvas: Canvas) -> None:
        canvas.surface.fill((*SPACE, 235))
        humans, winner = self.session.humans, self.result.winner
        side = self.session.side(
            humans[0] if len(humans) == 1 else winner or self.session.level.sides[0].id
        )
        text = side.victory if side.id == winner else side.defeat
        room = min(860, canvas.width - 400)
        top = (BAR - 20 * min(4, len(canvas.lines(text, room, 15)))) / 2
        canvas.paragraph(text, canvas.width / 2, top, room, 15, align="centre", most=4)
        button(
            canvas,
            "debrief",
            (canvas.width - 176, 28, 156, 40),
            "Debrief",
            skip,
            key="Enter",
            primary=True,
        )
