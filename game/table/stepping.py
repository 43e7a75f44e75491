"""Takes a tick's rolls one at a time. None has happened until the last has been seen."""

from components.edits import Fix
from components.rolls import Contest, Face
from systems.foresight import Thrown, coming
from systems.match import Match


class Stepping:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.rolls: list[Thrown] = []
        self.index = 0
        self.cursor = 0
        """The place in the stream of the first die that has not been shown."""

    @property
    def roll(self) -> Thrown | None:
        return self.rolls[self.index] if self.rolls else None

    @property
    def waiting(self) -> Face | None:
        """The die that is about to fall, unless the whole roll has."""
        roll = self.roll
        return roll.faces[self.cursor - roll.place] if roll and self.cursor < roll.end else None

    def dice(self) -> list[Face]:
        """The roll's dice, less those that only an explosion as yet unseen would add."""
        roll = self.rolls[self.index]
        kind, faces, fallen = roll.event.roll, roll.faces, self.cursor - roll.place
        explodes = "!" in (kind.ours if isinstance(kind, Contest) else kind).dice
        return [
            face
            for index, face in enumerate(faces)
            if index <= fallen
            or not (explodes and faces[index - 1].value == faces[index - 1].sides)
        ]

    def look_ahead(self) -> bool:
        """Whether the next tick rolls. Rolls already shown stand if they would still be made."""
        before, self.rolls = self.rolls, coming(self.match)
        pairs = zip(before[: self.index + 1], self.rolls, strict=False)
        same = next(
            (i for i, (old, new) in enumerate(pairs) if old != new),
            min(len(before), len(self.rolls)),
        )
        if not before or same <= self.index:
            start = before[same].place if before else self.match.battle.world.dice.drawn
            self._unfix(start if before else None)
            self.index = min(same, max(0, len(self.rolls) - 1))
            self.cursor = start
        return bool(self.rolls)

    def enter(self, face: int) -> None:
        """A real die's face, for the die that is waiting."""
        if waiting := self.waiting:
            self.match.submit("", Fix(self.cursor, waiting.sides, face))
            self.rolls, self.cursor = coming(self.match), self.cursor + 1

    def throw(self) -> None:
        """Leave the rest of this roll to the game's dice."""
        self.cursor = self.rolls[self.index].end

    def take_back(self) -> None:
        if self.roll and self.cursor > self.roll.place:
            self.cursor -= 1
            self._unfix(self.cursor)

    def advance(self) -> bool:
        """Move on to the tick's next roll, if it has another."""
        self.index += 1
        if self.index >= len(self.rolls):
            self.close()
        return bool(self.rolls)

    def close(self) -> None:
        self.rolls, self.index = [], 0

    def forget(self) -> None:
        """Leave every die that was typed, and has not fallen, to chance again."""
        self._unfix(0)
        self.close()

    def _unfix(self, start: int | None) -> None:
        fixed = self.match.battle.world.dice.state.fixed
        for place, sides, _ in fixed:
            if start is not None and place >= start:
                self.match.submit("", Fix(place, sides, None))
        if fixed:
            self.rolls = coming(self.match)
