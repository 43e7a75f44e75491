"""The goal in two sentences over the whole map, while the opening dice are thrown on it."""

from functools import partial

import pygame

from components.events import Rolled
from components.rolls import Lookup
from components.sheet import Blip
from game import routes
from game.app import App, Scene
from game.art.dice import die
from game.battle.captions import draw_captions
from game.battle.screen import Screen
from game.battle.session import Session
from game.battle.strokes import Labels, dashes
from game.hud.cards import card_tip, portrait
from game.hud.rolls import roll_tip
from game.narrate import verdict
from game.theme import ACCENT, MUTED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, heading
from systems.data import rule
from systems.frames import frame_of, seen
from systems.view import ONLOOKER

WIDTH = 400
ROW = 62
FIRST_THROW, NEXT_THROW, TUMBLE = 0.4, 0.6, 0.7


class Briefing(Scene):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session, humans = session, session.humans
        viewer = humans[0] if len(humans) == 1 else ONLOOKER
        self.sides = [session.side(viewer)] if viewer else list(session.level.sides)
        self.screen = Screen(app, session.level, frame_of(session.battle, viewer), viewer)
        self.screen.director.mode = "overview" if self.screen.book.free_flight else "action"
        self.throws = [
            event
            for event in seen(session.recorder.events, viewer)
            if isinstance(event, Rolled)
            and isinstance(event.roll, Lookup)
            and rule(event.rule).shown == "opening"
        ][:4]
        self.age = 0.0
        self._first_row = 0.0

    def update(self, dt: float) -> None:
        before = self._thrown()
        self.age += 60 if self.app.settings.reduced_motion else dt
        if self._thrown() > before:
            self.app.speaker.play("dice")
        self.screen.update(dt, 0.0, 1.0)

    def draw(self, ui: Interface) -> None:
        screen, left = self.screen, round((WIDTH + 32) * ui.scale)
        screen.draw_scenery(ui, pygame.Rect(left, 0, ui.surface.width - left, ui.surface.height))
        labels = Labels(ui.surface, ui.scale)
        for side in screen.level.sides:
            fleet = [
                a
                for a in screen.theatre.actors.values()
                if a.blip.identity.kind == "ship" and a.blip.identity.side == side.id
            ]
            if fleet and screen.book.free_flight:
                x, y = screen.camera.to_screen(fleet[0].x, max(actor.y for actor in fleet))
                places = [(x, y + down * ui.scale) for down in (26, 44)]
                labels.write(side.name, screen.theatre.colour(side.id), *places, size=13)
        draw_captions(labels, screen.theatre, screen.camera)
        labels.flush()
        landed = self._thrown(TUMBLE)
        ui.panel("briefing", (16, 16, WIDTH, ui.height - 32), landed, partial(self._paint, landed))
        for index, throw in enumerate(self.throws[: self._thrown()]):
            tumble = max(0.0, 1 - (self.age - FIRST_THROW - index * NEXT_THROW) / TUMBLE)
            face = throw.outcome.faces[0]
            image = die(face.sides, face.value, round(44 * ui.scale), "plain", tumble)
            ui.surface.blit(
                image,
                image.get_rect(
                    center=(62 * ui.scale, (16 + self._first_row + index * ROW + 26) * ui.scale)
                ),
            )
            if actor := screen.theatre.actors.get(throw.subject or 0):
                x, y = screen.camera.to_screen(actor.x, actor.y)
                high = actor.blip.identity.radius * screen.camera.zoom * 0.75 + 52 * ui.scale
                at = (x - tumble**2 * 160 * ui.scale, y - high)
                dashes(
                    ui.surface,
                    MUTED,
                    (x, y - high + 22 * ui.scale),
                    (x, y - high + 42 * ui.scale),
                    3,
                )
                ui.surface.blit(image, image.get_rect(center=at))

    def back(self) -> None:
        routes.leave_battle(self.app, self.session.table)

    def _thrown(self, since: float = 0.0) -> int:
        return min(
            len(self.throws), max(0, int((self.age - since - FIRST_THROW) // NEXT_THROW) + 1)
        )

    def _paint(self, landed: int, canvas: Canvas) -> None:
        session, room = self.session, WIDTH - 48
        canvas.backing(radius=12)
        begin = partial(routes.fight, self.app, session)
        button(
            canvas,
            "begin",
            (24, canvas.height - 72, room, 48),
            "To the bridge",
            begin,
            key="Enter",
            primary=True,
            size=17,
        )
        heading(canvas, f"Briefing · seed {session.match.seed}", 24, 28)
        canvas.text(session.level.title, 24, 56, 26, bold=True, room=room)
        top, both = 84.0, len(self.sides) > 1
        for side in self.sides:
            name = " · ".join(dict.fromkeys((session.name_of(side.id), side.name)))
            canvas.text(
                name, 24, top + 10, 15, self.screen.theatre.colour(side.id), bold=True, room=room
            )
            top = (
                canvas.paragraph(
                    side.briefing, 24, top + 24, room, 12.5 if both else 15.5, most=5 if both else 9
                )
                + 12
            )
        if not self.throws:
            self._paint_fleets(canvas, top)
        else:
            heading(canvas, "The opening dice", 24, top + 8)
        self._first_row = top = top + 20
        for index, throw in enumerate(self.throws):
            y = top + index * ROW
            canvas.text(rule(throw.rule).title, 82, y + 10, 12, MUTED, room=room - 58)
            if index < landed:
                canvas.paragraph(
                    verdict(throw.roll, throw.outcome),
                    82,
                    y + 19,
                    room - 58,
                    13.5,
                    ACCENT,
                    bold=True,
                    most=2,
                )
                canvas.spot(f"opening:{index}", (20, y, room, ROW - 4)).tip = roll_tip(
                    throw, self.screen.theatre.cast
                )

    def _paint_fleets(self, canvas: Canvas, top: float) -> None:
        """Each kind of ship that can be seen, as far as there is room."""
        theatre = self.screen.theatre
        kinds: dict[tuple[str, str], list[Blip]] = {}
        for blip in theatre.frame.blips:
            if blip.identity.kind == "ship":
                kinds.setdefault((blip.identity.side, blip.identity.look), []).append(blip)
        heading(canvas, "In sight", 24, top + 8)
        pitch = max(42, min(64, (canvas.height - top - 104) / max(1, len(kinds))))
        for index, ((side, look), ships) in enumerate(kinds.items()):
            y = top + 20 + (index + 0.5) * pitch
            if y + pitch / 2 < canvas.height - 76:
                canvas.image(portrait(canvas, look, theatre.livery(side), (84, pitch - 8)), 66, y)
                name = ships[0].identity.name + f" and {len(ships) - 1} more" * (len(ships) > 1)
                canvas.text(name, 122, y - 9, 14, theatre.colour(side), bold=True, room=WIDTH - 140)
                canvas.text(ships[0].sheet.caption, 122, y + 9, 12, MUTED, room=WIDTH - 140)
                spot = canvas.spot(f"kind:{index}", (20, y - pitch / 2, WIDTH - 40, pitch))
                spot.tip = card_tip(self.screen, ships[0])
