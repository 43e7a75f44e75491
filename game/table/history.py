"""The moments that a game master can go back to. Each is a record, as a save would be."""

from collections import deque

from components.record import Record
from game.battle.session import Session
from game.table.stepping import Stepping
from systems.recorder import resumed

DEPTH = 100


class History:
    def __init__(self) -> None:
        self._records: deque[Record] = deque(maxlen=DEPTH)

    def __bool__(self) -> bool:
        return bool(self._records)

    def mark(self, session: Session) -> None:
        self._records.append(session.record())

    def step_back(self) -> Session:
        """The game as it was at the last mark, with nothing of what followed in its record."""
        record = self._records.pop()
        session = Session(resumed(record), record.table)
        Stepping(session.match).forget()
        return session
