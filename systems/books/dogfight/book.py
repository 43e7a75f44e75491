"""Homebrew 5e Space Combat, by Carlo Gemmani: dogfights of tails, locks and damage thresholds."""

from components import dogfight
from systems.books import pursuit
from systems.books.dogfight.control import spin
from systems.books.dogfight.damage import leave
from systems.books.dogfight.helm import renew_marks, steer
from systems.books.dogfight.maneuvers import DIVES
from systems.books.dogfight.muster import deploy, settle
from systems.books.dogfight.prices import build, exchange
from systems.books.dogfight.sheet import sheet
from systems.books.dogfight.shipyard import CATALOGUE, furnish
from systems.books.dogfight.stances import STANCES
from systems.books.dogfight.stealth import conceal_all
from systems.books.dogfight.tables import BANDS
from systems.books.dogfight.turns import (
    ATTACKS,
    MANEUVERS,
    recover_from_surprise,
    schedule,
    take_turns,
)
from systems.books.dogfight.vacuum import expose
from systems.books.dogfight.voyage import RULES as VOYAGE
from systems.codec import components_in
from systems.rulebook import Rulebook

_DOGFIGHTING = {name: MANEUVERS[name] for name in ("pursue", "defend", "ready")}
_MISSILES, _GUNS, _CONTACT = ATTACKS

BOOK = Rulebook(
    id="dogfight",
    title="Homebrew 5e Space Combat",
    summary="Win the tail, earn the lock, and hit hard enough to beat the threshold.",
    catalogue=CATALOGUE,
    components=components_in(dogfight),
    bands=BANDS,
    ticks_per_round=pursuit.TICKS_PER_ROUND,
    seconds_per_round=8.0,
    free_flight=False,
    build=build,
    examples={"exchange": exchange},
    voyage=VOYAGE,
    furnish=furnish,
    deploy=deploy,
    settle=settle,
    presume=pursuit.presume,
    dismiss=leave,
    opening=(conceal_all, renew_marks, schedule),
    during=(take_turns, steer, spin),
    closing=(expose, recover_from_surprise),
    actions=_DOGFIGHTING | _GUNS | _MISSILES | _CONTACT | MANEUVERS | STANCES | {"dives": DIVES},
    sheet=sheet,
)
