"""Through the Gate: d20 gunnery through shields, at ranges that piloting rolls decide."""

from components import gate
from systems.books import pursuit
from systems.books.gate import cloak, hazards, helm, missions, prices, refit, sheet, turns
from systems.books.gate.destruction import leave, strike_colours
from systems.books.gate.encounters import encounter, example
from systems.books.gate.planetary import charge_planetary_lasers
from systems.books.gate.seizure import restart_systems
from systems.books.gate.shields import recharge_shields
from systems.books.gate.tables import BANDS
from systems.books.gate.voyage import RULES as VOYAGE
from systems.books.gate.voyage_crew import work_award
from systems.books.gate.warp import spool_and_jump
from systems.codec import components_in
from systems.rulebook import Rulebook

BOOK = Rulebook(
    id="gate",
    title="Through the Gate",
    summary="Short, lethal d20 battles: wear down shields, win the range, then ram, board or warp.",
    catalogue=refit.CATALOGUE,
    components=components_in(gate),
    bands=BANDS,
    ticks_per_round=pursuit.TICKS_PER_ROUND,
    seconds_per_round=15.0,
    free_flight=False,
    build=prices.build,
    examples={"award": work_award, "encounter": example},
    voyage=VOYAGE,
    furnish=refit.furnish,
    deploy=missions.deploy,
    settle=missions.settle,
    presume=pursuit.presume,
    dismiss=leave,
    opening=(pursuit.renew_marks, turns.forget_lost_targets, hazards.wake_mines, turns.order_turns),
    during=(turns.take_turns, cloak.veil, helm.helm_phase),
    closing=(
        helm.clear_ions,
        hazards.brave_hazards,
        spool_and_jump,
        recharge_shields,
        charge_planetary_lasers,
        restart_systems,
        strike_colours,
    ),
    actions=turns.ACTIONS,
    sheet=sheet.sheet,
    marks=sheet.marks,
    encounter=encounter,
)
