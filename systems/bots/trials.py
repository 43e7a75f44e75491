"""Tries one ship's plan in a fork, for a few rounds."""

from components.orders import Order
from systems.battle import Battle
from systems.bots.plans import Menu, Plan, menu_of
from systems.bots.signs import Reading
from systems.bots.study import Study, judged
from systems.forks import Fork, share_of
from systems.orders import due


def trial(fork: Fork, menu: Menu, plan: Plan, study: Study | None, rounds: int) -> float:
    """The side's chance of winning once so many rounds have closed, with captains flying on."""
    world, level = fork.world, fork.level
    side, now, turns = world.side_of(menu.ship), world.round, due(world)
    fork.hand_over(world.ships())
    for order in menu.orders(plan):
        fork.submit(side, order)
    earlier = turns[: turns.index(menu.ship)] if menu.ship in turns else []
    decided = [menu.ship, *(ship for ship in earlier if world.side_of(ship) == side)]

    def pilot(battle: Battle, ship: int) -> list[Order]:
        if world.round == now and ship in decided:
            return []
        theirs = menu_of(battle.view(world.side_of(ship)), battle.book, ship)
        return theirs.orders(theirs.best(theirs.worths))

    while fork.result is None and world.round < now + rounds:
        fork.step(pilot)
    if fork.result:
        return share_of(fork.result, side)
    chance = judged(Reading(world, fork.book, level), study)
    return chance if side == level.sides[0].id else 1 - chance
