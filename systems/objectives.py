"""Keeps the score and decides the battle."""

from components.scenario import Goal, Level, Result
from components.ship import Fate, Identity, People
from systems.view import View


def score(view: View, goal: Goal) -> int:
    total = 0
    for entity, fate in view.each(Fate):
        who = view.get(entity, Identity)
        if fate.kind not in goal.fates or who.side != goal.whose:
            continue
        if goal.ships and who.name not in goal.ships:
            continue
        if goal.count == "ships":
            total += who.kind == "ship"
        elif people := view.find(entity, People):
            total += people.count
    return total


def scores(view: View, level: Level) -> tuple[int, ...]:
    return tuple(score(view, side.goal) for side in level.sides)


def decide(view: View, level: Level) -> Result | None:
    """The result as a round closes, or None while the battle goes on."""
    points = scores(view, level)
    present = {
        view.side_of(entity) for entity, _ in view.each(People) if not view.has(entity, Fate)
    }
    racing = any(side.goal.needed for side in level.sides)
    reached = [
        side.id
        for side, got in zip(level.sides, points, strict=True)
        if side.goal.needed and got >= side.goal.needed
    ]
    # People still have to get somewhere after their last enemy is gone; ships need not.
    awaited = {side.goal.whose for side in level.sides if not side.goal.needed}
    finished = len(present) < len(level.sides) if racing else not present >= awaited
    if not (reached or finished or view.round >= level.rounds):
        return None
    holder = next((side.id for side in level.sides if side.holds), None)
    if len(reached) == 1:
        return Result(reached[0], points, view.round, "goal")
    if racing and not reached:
        if len(present) == 1:
            return Result(present.pop(), points, view.round, "last standing")
        if present and holder:
            return Result(holder, points, view.round, "held")
    elif not racing and points[0] != points[1]:
        return Result(level.sides[points[1] > points[0]].id, points, view.round, "score")
    elif not racing and holder and points[0]:
        return Result(holder, points, view.round, "held")
    return Result(None, points, view.round, "draw")
