"""A battle at a game master's table: both sides in view, open to edits, and stepped by hand."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from components.edits import Edit, Place, Refit, Remove
from components.motion import Motion
from components.orders import Delegate, Orders
from components.ship import Identity, Ship
from game.app import App
from game.battle.bridge import Bridge
from game.battle.session import Session
from game.hud import actions, timeline
from game.hud.layout import GAP, LEFT, TOOLS
from game.keys import key_name
from game.scenes.combat import Combat
from game.table import yard
from game.table.editor import Editor
from game.table.hand import Hand
from game.table.history import History
from game.table.lectern import Lectern
from game.table.stepping import Stepping
from game.table.toolbar import HEIGHT, Implement, draw_toolbar, implements
from game.ui.interface import Interface
from systems.edits import is_piece

COLUMN = 300
HURRY = 5.0
"""The least speed at which time runs on to the next roll."""
WELCOME = "Drag any ship to watch its odds change. Next roll stops for your own dice."
CARRYING = "Click or Enter puts it down  ·  the arrows carry it  ·  right-click or Esc cancels"


class MasterTable(Combat):
    def __init__(self, app: App, session: Session, speed: float = 1.0) -> None:
        super().__init__(app, session, speed)
        self.match, self.world, self.coached = session.match, self.battle.world, False
        self.look(None, (session.humans or [session.level.sides[0].id])[0], commands=True)
        self.screen.covered = HEIGHT + GAP
        self._bridges = {s.id: Bridge(self.match, s.id, self._ordered) for s in session.level.sides}
        self.hand = Hand(self.match, self.screen, self._touch, self._lift, self.edit)
        self.stepping = Stepping(self.match)
        self.lectern = Lectern(self.stepping, self._next_roll, partial(self.set_paused, True))
        self.history, self._marked = History(), False
        self.until = ""
        """"roll" or "round", while time is running on to the next of those."""
        self._fresh = self.world.tick == 0
        self._command(self.screen.side)

    @property
    def piece(self) -> int | None:
        """What the tools act on."""
        wanted = (self.screen.inspected, self.screen.ship)
        return next((entity for entity in wanted if entity and is_piece(self.world, entity)), None)

    def edit(self, edits: Sequence[Edit]) -> None:
        """Make edits, and show the real battle again."""
        match, screen, self._fresh = self.match, self.screen, False
        flown, piece = (
            [side.id for side in match.level.sides if self._is_flown(side.id)],
            self.piece,
        )
        if edits:
            self.history.mark(self.session)
        refusals = [match.submit("", edit) for edit in edits]
        if any(isinstance(edit, Place | Refit) for edit in edits):
            for side in flown:
                self._hand_over(side, on=True)
        screen.bridge = self._bridges[screen.side]
        # Buttons painted while something was carried would give their orders to the fork.
        self.app.ui.forget()
        self._ordered(next(filter(None, refusals), ""))
        screen.director.hold()
        if piece and is_piece(self.world, piece) and any(isinstance(e, Refit) for e in edits):
            self._touch(piece)

    def set_paused(self, paused: bool) -> None:
        self.until, self._marked = "", False
        self.stepping.close()
        super().set_paused(paused)

    def update(self, dt: float) -> None:
        if self.hand.carrying:
            self.hand.carrying.update()
        speed, hurried = self.clock.speed, self.until == "roll" and not self.ending
        if hurried:
            self.clock.speed, self.clock.paused = max(speed, HURRY), bool(self.stepping.roll)
            self.clock.paused |= bool(self.hand.carrying)
        super().update(dt)
        if hurried:
            self.clock.speed = speed

    def step(self) -> None:
        if self.until == "roll" and not self.battle.result and self.stepping.look_ahead():
            self.clock.paused, self.clock.alpha = True, 1.0
            self._present()
        else:
            self._tick()

    def draw(self, ui: Interface) -> None:
        super().draw(ui)
        if self.ending:
            return
        foot, advice = ui.height - actions.HEIGHT - 2 * GAP, WELCOME * self._fresh
        advice *= self.app.settings.hints
        width = min(COLUMN, (ui.width - timeline.WIDTH) / 2 - 2 * GAP)
        with ui.enlarged() as growth:
            # In large type it needs the height of the action bar too.
            top = ((timeline.HEIGHT if ui.large else TOOLS) + 2 * GAP) / growth
            end = ui.height - GAP / growth if ui.large else foot
            column = (ui.width - width - GAP / growth, top, width, end - top)
            if carrying := self.hand.carrying:
                carrying.draw(ui, column)
                advice = carrying.refusal or CARRYING
            elif self.until == "roll":
                self.lectern.draw(ui, self.screen, column)
        if not self.screen.unfolded:
            span = (LEFT + 2 * GAP, column[0] * growth - GAP)
            draw_toolbar(ui, self._tools(), span, foot, advice)

    def handle(self, event: pygame.Event) -> bool:
        if self.ending:
            return False
        if event.type == pygame.WINDOWFOCUSLOST and self.until == "roll":
            return True
        if self.hand.handle(event):
            return True
        if event.type == pygame.KEYDOWN and not (self.screen.unfolded or self.screen.trial):
            key = key_name(event)
            if self.until == "roll" and self.lectern.key(key):
                return True
            for tool in self._tools():
                if tool.key == key and tool.press:
                    tool.press()
                    return True
        return super().handle(event)

    def back(self) -> None:
        self.set_paused(True) if self.until == "roll" and not self.ending else super().back()

    def _tools(self) -> list[Implement]:
        """Each reads the selection when pressed, as a panel outlives the frame that painted it."""
        app, level, hand, piece = self.app, self.session.level, self.hand, self.piece
        side = self.session.side(self.screen.side)
        title, index = f"Place a ship: {side.name}", level.sides.index(side)
        presses: dict[str, Callable[[], object]] = {
            "Ship": partial(yard.pick_hull, app, level, index, title, hand.new_ship),
            "Hazard": partial(yard.pick_hazard, app, level, hand.new_hazard),
            "Select": self._cycle,
            "Computer": self._toggle_computer,
            "Round": self._next_round,
            "Next roll": self._next_roll,
        }
        if self.history:
            presses["Undo"] = self._undo
        if piece:
            presses["Edit"] = self._open_editor
            presses["Move"] = lambda: hand.move(self.piece or 0)
            presses["Remove"] = lambda: self.edit([Remove(self.piece or 0)])
        running = {"roll": "Next roll", "round": "Round"}.get(self.until, "")
        lit = (running, "Computer" * self._is_flown(side.id))
        name = self.world.get(piece, Identity).name if piece else "the selection"
        return implements({} if hand.carrying else presses, lit, side=side.name, piece=name)

    def _undo(self) -> None:
        """Orders given in this pause are taken back first, as in any battle."""
        if self.match.undo(self.screen.side):
            self._ordered("")
            return
        earlier = MasterTable(self.app, self.history.step_back(), self.clock.speed)
        earlier.history, earlier.stored, earlier._fresh = self.history, self.stored, False
        earlier._command(self.screen.side)
        earlier.screen.director.adopt(self.screen.director)
        self.stored = False
        self.app.start(earlier, fade=False)

    def _open_editor(self) -> None:
        self._open(Editor(self.screen, self.match, self.piece or 0, self.edit))

    def _tick(self) -> None:
        round, until, self._fresh = self.world.round, self.until, False
        if not self._marked:
            self.history.mark(self.session)
        self._marked = True
        super().step()
        if self.battle.result:
            self.set_paused(False)
        elif until == "roll":
            self.until = until
        elif until and self.world.round != round:
            self.set_paused(True)

    def _next_round(self) -> None:
        self.set_paused(False)
        self.until = "round"

    def _next_roll(self) -> None:
        stepping, self._fresh = self.stepping, False
        self.lectern.pad.clear()
        if self.until != "roll":
            self.set_paused(True)
            self.until = "roll"
        elif stepping.waiting:
            stepping.throw()
            self.app.speaker.play("dice")
        elif stepping.roll:
            if stepping.advance():
                self._present()
            else:
                self._marked = False
                self._tick()
                self.clock.alpha = 0.0

    def _present(self) -> None:
        """Ring whoever is rolling."""
        roll = self.stepping.roll
        if roll and roll.event.subject in self.world.ships():
            self._touch(roll.event.subject)

    def _ordered(self, refusal: str) -> None:
        super()._ordered(refusal)
        if self.stepping.roll:
            self.stepping.look_ahead()

    def _switch(self) -> None:
        if not self.hand.carrying:
            self._command(next(s.id for s in self.session.level.sides if s.id != self.screen.side))

    def _command(self, side: str) -> None:
        screen = self.screen
        screen.side, screen.bridge = side, self._bridges[side]
        screen.bridge.live = not self.clock.paused and self.until != "roll"
        screen.bridge.refresh()
        screen.select(screen.fleet()[:1])

    def _touch(self, entity: int) -> None:
        if ship := self.world.find(entity, Ship):
            self._command(ship.side)
            self.screen.select([entity])
        else:
            self.screen.inspected = entity

    def _cycle(self) -> None:
        pieces = [entity for entity, _ in self.world.each(Motion) if is_piece(self.world, entity)]
        for entity in ([other for other in pieces if other > (self.piece or 0)] or pieces)[:1]:
            self._touch(entity)

    def _lift(self) -> None:
        self.controls.release()
        if self.until != "roll":
            self.set_paused(True)

    def _toggle(self) -> None:
        self.hand.drop(keep=False)
        super()._toggle()

    def _is_flown(self, side: str) -> bool:
        ships = self.world.ships(side)
        return bool(ships) and all(self.world.get(ship, Orders).delegated for ship in ships)

    def _hand_over(self, side: str, *, on: bool) -> None:
        for ship in self.world.ships(side):
            if self.world.get(ship, Orders).delegated != on:
                self.match.submit(side, Delegate(ship, on))

    def _toggle_computer(self) -> None:
        self._hand_over(self.screen.side, on=not self._is_flown(self.screen.side))
        self._ordered("")
