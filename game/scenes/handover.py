"""The blackout between two players who plan in secret."""

from collections.abc import Callable
from functools import partial

import pygame

from game.app import App, Scene
from game.art.logo import emblem
from game.battle.session import Session
from game.battle.theatre import SIDE_LIVERIES
from game.keys import key_name
from game.theme import LIVERIES, MUTED, SPACE
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button


class Handover(Scene):
    def __init__(
        self,
        app: App,
        session: Session,
        plan: Callable[[], None],
        seal: Callable[..., None],
        menu: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self.session, self._menu = session, menu
        self._choices: dict[str, Callable[[], None]] = {
            "return": plan,
            "space": seal,
            "r": partial(seal, run_on=True),
        }
        app.speaker.play("handover")

    def draw(self, ui: Interface) -> None:
        ui.surface.fill(SPACE)
        ui.panel(
            "handover",
            ui.centred(760, 400),
            (self.session.planner, self.session.battle.world.round),
            self._paint,
        )

    def handle(self, event: pygame.Event) -> bool:
        if (
            event.type != pygame.KEYDOWN
            or self.app.ui.focus
            or key_name(event) not in self._choices
        ):
            return False
        self._choose(key_name(event))
        return True

    def back(self) -> None:
        self._menu()

    def _choose(self, key: str) -> None:
        self.app.pop()
        self._choices[key]()

    def _paint(self, canvas: Canvas) -> None:
        session, middle = self.session, canvas.width / 2
        side = session.side(session.planner or session.humans[0])
        other = next(one.id for one in session.level.sides if one is not side)
        colour = LIVERIES[SIDE_LIVERIES[session.level.sides.index(side)]]
        canvas.image(emblem(canvas.px(96)), middle, 52)
        canvas.text(
            f"ROUND {session.battle.world.round} · {side.name.upper()}",
            middle,
            132,
            14,
            MUTED,
            bold=True,
            align="centre",
            room=740,
        )
        canvas.text(
            f"{session.name_of(side.id)}, your orders",
            middle,
            180,
            40,
            colour,
            bold=True,
            align="centre",
            room=740,
        )
        canvas.text(
            f"{session.name_of(other)} should look away now.",
            middle,
            228,
            16,
            MUTED,
            align="centre",
            room=740,
        )
        button(
            canvas,
            "plan",
            (20, 280, 232, 48),
            "Plan",
            partial(self._choose, "return"),
            key="Enter",
            primary=True,
            size=16,
        )
        button(
            canvas,
            "same",
            (264, 280, 232, 48),
            "Same orders",
            partial(self._choose, "space"),
            key="Space",
            size=16,
            tip="Courses, targets and standing orders carry over.",
        )
        button(
            canvas,
            "run on",
            (508, 280, 232, 48),
            "Run on",
            partial(self._choose, "r"),
            key="R",
            size=16,
            tip="Keep your orders, and skip planning until something happens, if both agree.",
        )
        button(canvas, "menu", (middle - 60, 350, 120, 34), "Menu", self._menu, key="Esc", size=13)
