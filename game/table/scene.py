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
from game.battle.hints import Coach
from game.battle.screen import Screen
from game.battle.session import Session
from game.hud import actions
from game.hud.layout import GAP, LEFT, TOOLS
from game.keys import key_name
from game.scenes.combat import Combat
from game.table import yard
from game.table.editor import Editor
from game.table.hand import Hand
from game.table.lectern import Lectern
from game.table.stepping import Stepping
from game.table.toolbar import Implement, draw_toolbar
from game.ui.interface import Interface
from systems.edits import is_piece

COLUMN = 300
HURRY = 5.0
"""The least speed at which time runs on to the next roll."""
WELCOME = "Drag any ship to watch its odds change. Next roll stops for your own dice."
CARRYING = "Click or Enter puts it down  ·  the arrows carry it  ·  right-click or Esc cancels"


class Silent(Coach):
    """The table has advice of its own."""

    def hint(self, screen: Screen, session: Session, paused: bool) -> str:
        return ""


class MasterTable(Combat):
    def __init__(self, app: App, session: Session, speed: float = 1.0) -> None:
        super().__init__(app, session, speed)
        self.match, self.world, self.coach = session.match, self.battle.world, Silent()
        self.look(None, (session.humans or [session.level.sides[0].id])[0], commands=True)
        self.hand = Hand(self.match, self.screen, self._touch, self._lift, self.edit)
        self.stepping = Stepping(self.match)
        self.lectern = Lectern(self.stepping, self._next_roll, partial(self.set_paused, True))
        self.until = ""
        """"roll" or "round", while time is running on to the next of those."""
        self._fresh = self.world.tick == 0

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
        refusals = [match.submit("", edit) for edit in edits]
        if any(isinstance(edit, Place | Refit) for edit in edits):
            for side in flown:
                self._hand_over(side, on=True)
        screen.bridge = Bridge(match, screen.side, self._ordered)
        self._ordered(next(filter(None, refusals), ""))
        screen.director.hold()
        if piece and is_piece(self.world, piece) and any(isinstance(e, Refit) for e in edits):
            self._touch(piece)

    def set_paused(self, paused: bool) -> None:
        self.until = ""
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
        top, foot = TOOLS + 2 * GAP, ui.height - actions.HEIGHT - 2 * GAP
        column = (ui.width - COLUMN - GAP, top, COLUMN, foot - top)
        advice = WELCOME * (self._fresh and self.app.settings.hints)
        if carrying := self.hand.carrying:
            carrying.draw(ui, column)
            advice = carrying.refusal or CARRYING
        elif self.until == "roll":
            self.lectern.draw(ui, self.screen, column)
        if not self.screen.unfolded:
            draw_toolbar(ui, self._tools(), (LEFT + GAP + column[0]) / 2, foot, advice)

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
            for tool in (tool for group in self._tools() for tool in group):
                if tool.key == key and tool.press:
                    tool.press()
                    return True
        return super().handle(event)

    def back(self) -> None:
        self.set_paused(True) if self.until == "roll" and not self.ending else super().back()

    def _tools(self) -> list[list[Implement]]:
        app, level, side, piece = self.app, self.session.level, self.screen.side, self.piece
        fleet, index = self.session.side(side).name, [s.id for s in level.sides].index(side)
        name = self.world.get(piece, Identity).name if piece else "the selection"

        def free(press: Callable[[], object], wanted: object = True) -> Callable[[], object] | None:
            return press if wanted and not self.hand.carrying else None

        # Each reads the selection when pressed, as a panel outlives the frame that painted it.
        ship = free(
            partial(yard.pick_hull, app, level, index, f"Place a ship: {fleet}", self.hand.new_ship)
        )
        hazard = free(partial(yard.pick_hazard, app, level, self.hand.new_hazard))
        edit = free(
            lambda: self._open(Editor(self.screen, self.match, self.piece or 0, self.edit)), piece
        )
        move = free(lambda: self.hand.move(self.piece or 0), piece)
        remove = free(lambda: self.edit([Remove(self.piece or 0)]), piece)
        return [
            [
                Implement(
                    "f2", "plus", "Ship", f"Place a ship for {fleet}. K changes sides.", ship
                ),
                Implement("f3", "meteor", "Hazard", "Place a rock, a cloud or the like.", hazard),
            ],
            [
                Implement("f4", "target", "Select", "The next thing on the map.", free(self._cycle)),
                Implement("f6", "edit", "Edit", f"Change anything about {name}.", edit),
                Implement("f7", "fly-to", "Move", f"Pick up {name}. Dragging does too.", move),
                Implement("delete", "trash", "Remove", f"Take {name} off the table.", remove),
            ],
            [
                Implement(
                    "f8",
                    "computer",
                    "Computer",
                    f"Hand {fleet} to the computer, or take them back.",
                    free(self._toggle_computer),
                    self._is_flown(side),
                ),
                Implement(
                    "f9",
                    "step-forward",
                    "Round",
                    "Run to the end of this round.",
                    free(self._next_round),
                    self.until == "round",
                ),
                Implement(
                    "return",
                    "dice",
                    "Next roll",
                    "Stop before each roll, and type in real dice if you wish.",
                    free(self._next_roll),
                    self.until == "roll",
                ),
            ],
        ]

    def _tick(self) -> None:
        round, until, self._fresh = self.world.round, self.until, False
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
        live = bool(screen.bridge and screen.bridge.live)
        screen.side, screen.bridge = side, Bridge(self.match, side, self._ordered)
        screen.bridge.live = live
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
