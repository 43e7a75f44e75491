"""One line at a time that tells a new player what to press."""

from game.battle.screen import Screen
from game.battle.session import Session
from game.keys import label_for


class Coach:
    """Each hint gives way once the player has done the thing, or the moment has passed."""

    def __init__(self) -> None:
        self._orders = 0

    def ordered(self) -> None:
        self._orders += 1

    def hint(self, screen: Screen, session: Session, paused: bool) -> str:
        frame, pause = screen.frame, label_for("pause")
        if screen.bridge is None or frame.result:
            running_on = len(session.table.running_on) == 2
            return f"Running on until something happens. {pause} stops it." * running_on
        if session.table.mode == "sealed":
            return (
                f"{session.name_of(screen.side)}: give your orders, then press "
                f"{label_for('seal')} to seal them."
            )
        if paused and not frame.tick:
            return (
                f"Your fleet is on course. Press {pause} to run, and again to pause: any order "
                "can be given while paused."
            )
        if paused:
            return f"Paused. {pause} runs on." if frame.round < 5 else ""
        if not self._orders and frame.round < 4:
            if screen.book.free_flight:
                return (
                    "Click an action below to spend this round's points. Hover over one to see "
                    "its odds."
                )
            return (
                "Your ships follow their standing orders (green arrows). Close, Hold and Open "
                "decide the range."
            )
        by_round = {
            2: (
                f"Right-click an action to repeat it every round, or press {label_for('crew')} to "
                "hand a ship to its crew."
            ),
            3: "Right-click an enemy to target it"
            + (
                ", or a friend or body to match it. Right-drag draws a burn."
                if screen.book.free_flight
                else "."
            ),
        }
        return by_round.get(frame.round, "")
