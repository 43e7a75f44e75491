"""One line at a time: what to press, what just happened for the first time, and crew calls."""

from collections.abc import Sequence

from components.events import Event
from game.app import App
from game.battle.screen import Screen
from game.battle.session import Session
from game.keys import label_for
from game.narrate import filled, name_of
from systems.data import remarks_of, rule
from systems.debrief import is_big

HINT_SECONDS = 9.0
CALL_SECONDS = 4.0
QUIET_SECONDS = 3.0
LONGEST_HINT = 180


class Coach:
    """Each hint gives way once the player has done the thing, or the moment has passed."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.hinted = list(app.settings.hinted)
        self._orders = 0
        self._news, self._news_left = "", 0.0
        self._call, self._call_left = ("", "", ""), -QUIET_SECONDS

    @property
    def call(self) -> tuple[str, str, str] | None:
        """The side, ship and words of the crew that is speaking."""
        return self._call if self._call_left > 0 else None

    def ordered(self) -> None:
        self._orders += 1

    def update(self, dt: float) -> None:
        self._news_left -= dt
        self._call_left -= dt

    def hear(self, screen: Screen, events: Sequence[Event]) -> None:
        settings, cast = self.app.settings, screen.theatre.cast
        for event in events:
            key = f"{event.rule}.{event.cue}"
            remark = remarks_of(screen.book.id).get(key)
            hint = remark.hint if remark else ""
            if not hint and is_big(event) and len(rule(event.rule).text) <= LONGEST_HINT:
                hint = f"{rule(event.rule).title}: {rule(event.rule).text}"
            if hint and settings.hints and self._news_left <= 0 and key not in self.hinted:
                self._news, self._news_left = hint, HINT_SECONDS
                self.hinted.append(key)
            for speaker, lines in (
                ((event.subject, remark.subject), (event.target, remark.target)) if remark else ()
            ):
                who = cast.get(speaker or 0)
                if (
                    lines
                    and who
                    and screen.side in ("", who.side)
                    and self._call_left <= -QUIET_SECONDS
                ):
                    words = filled(lines[event.tick % len(lines)], event, cast)
                    self._call, self._call_left = (
                        (who.side, name_of(speaker, cast), words),
                        CALL_SECONDS,
                    )

    @staticmethod
    def _is_idle(screen: Screen) -> bool:
        orders = screen.bridge.orders(screen.ship) if screen.bridge else None
        return orders is not None and not (orders.delegated or orders.standing)

    def hush(self) -> None:
        """Drop what one viewer was being told, as another takes the screen."""
        self._news_left, self._call_left = 0.0, -QUIET_SECONDS

    def hint(self, screen: Screen, session: Session, paused: bool) -> str:
        frame, pause, steered = screen.frame, label_for("pause"), screen.book.free_flight
        if screen.bridge is None and len(session.table.running_on) == 2:
            return f"Running on until something happens. {pause} stops it."
        if screen.bridge and session.table.mode == "sealed":
            name = session.name_of(screen.side)
            return f"{name}: give your orders, then press {label_for('seal')} to seal them."
        if screen.bridge and paused and not frame.tick:
            return (
                f"Your fleet is on course. Press {pause} to run or pause: any order can be given "
                "while paused."
            )
        if not self.app.settings.hints or self._news_left > 0 or screen.bridge is None:
            return self._news * (self._news_left > 0)
        if doomed := screen.doomed():
            return f"{doomed}'s course ends in a star. Choose another course, or draw a burn."
        if not self._orders and steered and self._is_idle(screen):
            return (
                "This ship holds its fire until you say. Click an action to spend its points, or "
                "hover to see the odds."
            )
        if not self._orders and frame.round < 2:
            return (
                "Ships follow their standing orders (green arrows). Close, Hold and Open decide "
                "the range."
            )
        crew = f"press {label_for('crew')} to hand a ship to its crew"
        flying = ", or a friend or body to match it. Right-drag draws a burn" * steered
        by_round = {
            2: f"Right-click an action to repeat it every round, or {crew}.",
            3: f"Right-click an enemy to target it{flying}.",
        }
        return by_round.get(frame.round, "")
