"""Last Emperor: pools of d10s against Durability, at four ranges won by piloting."""

from components import emperor
from components.ship import Ship
from systems import orders
from systems.books import pursuit
from systems.books.emperor import (
    bill,
    boarding,
    gunnery,
    hangars,
    hazards,
    hulks,
    muster,
    piloting,
    repair,
    sensors,
    sheet,
)
from systems.books.emperor.catalogue import CATALOGUE
from systems.books.emperor.tables import BANDS, WEAPONS
from systems.books.emperor.voyage import RULES as VOYAGE
from systems.codec import components_in
from systems.rulebook import Aid, Rulebook
from systems.world import World

ACTIONS = {
    **{weapon: gunnery.battery_action(weapon) for weapon in WEAPONS},
    "aim": gunnery.AIM,
    **piloting.STANCES,
    "trim": piloting.TRIM,
    "scan": sensors.SCAN,
    "board": boarding.BOARD,
    "launch": hangars.LAUNCH,
    "repair": repair.REPAIR,
    "abandon": hulks.ABANDON,
}


def take_turns(world: World) -> None:
    for ship in orders.due(world):
        if world.has(ship, Ship):
            orders.take_turn(world, ship, ACTIONS)
            gunnery.finish_aiming(world, ship)


BOOK = Rulebook(
    id="emperor",
    title="Last Emperor",
    summary="Fistfuls of d10s against thick armour, and a duel of pilots for the range.",
    catalogue=CATALOGUE,
    components=components_in(emperor),
    bands=BANDS,
    ticks_per_round=pursuit.TICKS_PER_ROUND,
    seconds_per_round=8.0,
    free_flight=False,
    build=bill.build,
    aids=(Aid("Fit the hull to it", "hull", "equipment_first", bill.fit_hull),),
    voyage=VOYAGE,
    furnish=hazards.furnish,
    deploy=muster.deploy,
    settle=muster.settle,
    presume=muster.presume,
    dismiss=hulks.leave,
    opening=(
        sensors.plot_contacts,
        piloting.pass_over_hulks,
        pursuit.renew_marks,
        piloting.stop_at_long_range,
        muster.open_turn,
    ),
    during=(take_turns, piloting.take_the_helm, hazards.thread_hazards, hazards.burn_up),
    closing=(piloting.escape, boarding.fight_aboard, repair.finish_repairs, hulks.settle_hulks),
    actions=ACTIONS,
    sheet=sheet.sheet,
    marks=sheet.marks,
)
