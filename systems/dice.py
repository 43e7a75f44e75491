"""Throws dice, from a seed or as scripted."""

from random import Random

from components.rolls import Amount, Check, Contest, Face, Outcome, Roll
from components.snapshot import DiceState
from systems.notation import EXPLOSIONS, Dice, Expression, thrown
from systems.verdict import amount_of, is_critical, passes, row_of


def contested(ours: Outcome, theirs: Outcome) -> Outcome:
    margin = ours.total - theirs.total
    return Outcome(ours.faces, ours.natural, ours.total, margin > 0, margin=margin, theirs=theirs)


class Roller:
    def __init__(self, state: DiceState) -> None:
        self._seed = state.seed
        self._drawn = state.drawn
        self._forced = {rule: list(faces) for rule, faces in state.forced.items()}
        self._fixed = {place: (sides, face) for place, sides, face in state.fixed}
        # Only random() is promised to give the same sequence on every Python.
        self._random = Random(state.seed).random
        for _ in range(state.drawn):
            self._random()

    @property
    def state(self) -> DiceState:
        forced = {rule: tuple(faces) for rule, faces in self._forced.items() if faces}
        fixed = tuple((place, *die) for place, die in sorted(self._fixed.items()))
        return DiceState(self._seed, self._drawn, forced, fixed)

    @property
    def drawn(self) -> int:
        """The place in the stream of the next die."""
        return self._drawn

    def fix(self, place: int, sides: int, face: int | None) -> None:
        """Choose the face of a die that is yet to fall, or with None leave it to chance again."""
        self._fixed.pop(place, None)
        if face is not None and place >= self._drawn:
            self._fixed[place] = (sides, face)

    def force(self, rule: str, *faces: int) -> None:
        """Choose the next faces thrown for a rule. In a contest, ours are thrown first."""
        self._forced.setdefault(rule, []).extend(faces)

    def roll(self, roll: Roll) -> Outcome:
        if isinstance(roll, Contest):
            ours, theirs = (self._amount(side, roll.rule) for side in (roll.ours, roll.theirs))
            return contested(ours, theirs)
        if isinstance(roll, Amount):
            return self._amount(roll, roll.rule)
        expression, bonus = thrown(roll.dice, roll.modifiers)
        faces: list[Face] = []
        natural = self._throw(expression, roll.rule, faces)
        total = natural + bonus
        if isinstance(roll, Check):
            needed = roll.needed
            success = passes(natural, needed - bonus, roll.naturals)
            critical = success and is_critical(roll, natural)
            return Outcome(tuple(faces), natural, total, success, critical, total - needed)
        return Outcome(tuple(faces), natural, total, row=row_of(roll, total))

    def _amount(self, amount: Amount, rule: str) -> Outcome:
        expression, bonus = thrown(amount.dice, amount.modifiers)
        faces: list[Face] = []
        natural = self._throw(expression, rule, faces)
        return Outcome(tuple(faces), natural, amount_of(amount, natural + bonus))

    def _throw(self, expression: Expression, rule: str, faces: list[Face]) -> int:
        if isinstance(expression, int):
            return expression
        if isinstance(expression, Dice):
            return self._throw_dice(expression, rule, faces)
        left = self._throw(expression.left, rule, faces)
        right = self._throw(expression.right, rule, faces)
        if expression.sign == "*":
            return left * right
        return left + right if expression.sign == "+" else left - right

    def _throw_dice(self, dice: Dice, rule: str, faces: list[Face]) -> int:
        possible, forced = dice.faces, self._forced.get(rule)
        fallen = []
        for _ in range(dice.number):
            for _ in range(1 + EXPLOSIONS * dice.explodes):
                # A forced die still draws, so that forcing one leaves later dice as they were.
                self._drawn += 1
                face = possible[int(self._random() * len(possible))]
                if forced:
                    face = forced.pop(0)
                    if face not in possible:
                        raise ValueError(f"{rule}: a d{dice.sides or 'F'} cannot show {face}")
                if self._fixed and (fixed := self._fixed.pop(self._drawn - 1, None)):
                    face = fixed[1] if fixed[0] == dice.sides else face
                fallen.append(face)
                if face != dice.sides:
                    break
        dropped: list[int] = []
        if dice.keep:
            best_first = sorted(range(len(fallen)), key=fallen.__getitem__, reverse=dice.keep > 0)
            dropped = best_first[abs(dice.keep) :]
        total = 0
        for index, face in enumerate(fallen):
            value = dice.value(face)
            counts = index not in dropped and (dice.success is None or value > 0)
            faces.append(Face(dice.sides, face, counts))
            total += value * counts
        return total
