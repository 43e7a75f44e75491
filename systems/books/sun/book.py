"""Into the Sun: a pursuit of raiders into a radiation storm."""

from components import sun
from components.ship import Ship
from systems.books.sun import (
    boarding,
    chase,
    choices,
    collisions,
    condition,
    damage,
    drones,
    evacuation,
    grappling,
    guns,
    hazards,
    helm,
    mines,
    missiles,
    moves,
    muster,
    obstructions,
    repair,
    sensors,
    sheet,
    shipyard,
)
from systems.books.sun.tables import BANDS
from systems.books.sun.voyage import RULES as VOYAGE
from systems.codec import components_in
from systems.orders import due, take_turn
from systems.rulebook import Action, Aid, Rulebook
from systems.world import World

# A plan is carried out in this order, so a ship takes in pods before it ties itself to a prize.
ACTIONS = {
    "match": Action(helm.match_offers, helm.match, "match", setting=True),
    "missiles": Action(missiles.salvo_offers, missiles.launch, "missile"),
    "rail": Action(guns.rail_offers, guns.fire_rail, "rail"),
    "second_shot": Action(guns.second_shot_offers, guns.fire_rail, "aim"),
    "burst": Action(guns.burst_offers, guns.fire_burst, "burst"),
    "burn": Action(helm.burn_offers, helm.burn, "burn"),
    "jam": Action(sensors.jam_offers, sensors.jam, "jam"),
    "jink": Action(missiles.jink_offers, missiles.jink, "jink"),
    "mine": Action(mines.mine_offers, mines.lay_mine, "mine"),
    "repair": Action(repair.repair_offers, repair.repair, "repair"),
    "rescue": Action(evacuation.rescue_offers, evacuation.rescue, "rescue"),
    "grapple": Action(grappling.grapple_offers, grappling.grapple, "grapple"),
    "break_free": Action(grappling.break_free_offers, grappling.break_free, "break-free"),
    "ram": Action(collisions.ram_offers, collisions.ram, "ram"),
    "evacuate": Action(evacuation.evacuate_offers, evacuation.evacuate, "evacuate"),
}

_WATCHES = (
    (drones.fly_drones, obstructions.flush_out),
    (mines.trigger_mines,),
    (grappling.haul_cables,),
    (chase.burn_up,),
)
"""Nothing moves far in a tick, so these take turns, a group each tick."""


def _take_turns(world: World) -> None:
    for ship in due(world):
        if world.has(ship, Ship):
            take_turn(world, ship, ACTIONS)


def _keep_watch(world: World) -> None:
    for system in _WATCHES[world.tick % len(_WATCHES)]:
        system(world)


BOOK = Rulebook(
    id="sun",
    title="Into the Sun",
    summary="Pirates race for a vanishing asteroid while a patrol tries to take them alive.",
    catalogue=shipyard.CATALOGUE,
    components=components_in(sun),
    bands=BANDS,
    ticks_per_round=20,
    seconds_per_round=10.0,
    free_flight=True,
    build=choices.build,
    aids=(Aid("Roll hardness and crew", "dice", "complement", choices.roll_ship),),
    examples={"patrol": shipyard.work_patrol},
    voyage=VOYAGE,
    furnish=shipyard.furnish,
    deploy=muster.deploy,
    settle=muster.settle,
    presume=chase.presume,
    dismiss=condition.leave_play,
    opening=(chase.surface, moves.count_down, moves.roll_pools, sensors.roll_sensors),
    during=(helm.end_burns, _take_turns, missiles.fly_salvos, _keep_watch),
    closing=(
        evacuation.dock_pods,
        evacuation.launch_pods,
        boarding.fight_boardings,
        obstructions.fly_through,
        hazards.irradiate,
        damage.vent,
        hazards.roll_meteor,
        drones.launch_drones,
        chase.count_matches,
        chase.close_window,
        obstructions.hide,
        evacuation.steer_pods,
    ),
    aftermath=(chase.stage_ending,),
    actions=ACTIONS,
    sheet=sheet.sheet,
    marks=chase.marks,
    encounter=shipyard.encounter,
)
