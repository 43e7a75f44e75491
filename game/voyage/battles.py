"""The way from a voyage to its battle, and back with the result."""

import time

from msgspec.structs import replace

from components.record import Record, Table
from components.voyage import Voyage
from game import routes
from game.app import App
from game.archive import Stored, opened
from game.battle.session import Session
from levels.records import RecordError
from levels.voyage_battles import level_of
from levels.voyage_files import battle_token, path_for_token, read_voyage, voyage_path, write_voyage
from systems.bots import CREW
from systems.match import HUMAN
from systems.recorder import resumed
from systems.voyage import loop

FRAME_BUDGET = 0.03


def keep(app: App, voyage: Voyage) -> None:
    try:
        write_voyage(voyage_path(voyage.id), voyage)
    except OSError as error:
        app.notify(f"The voyage was not saved: {error.strerror}. Its earlier file is unharmed.")


def saved_battle(app: App, voyage: Voyage) -> Stored | None:
    """The latest save of the battle that the voyage is waiting for."""
    saves, token = map(opened, app.archive.paths("saves")), battle_token(voyage)
    return next((one for one in saves if one.record and _token_of(one.record) == token), None)


def take_the_bridge(app: App, voyage: Voyage) -> None:
    assert voyage.battle
    if saved := saved_battle(app, voyage):
        routes.resume(app, saved.path)
    else:
        table = Table(players=(HUMAN, CREW), voyage=battle_token(voyage))
        routes.begin(app, level_of(voyage), table, voyage.battle.seed)


def counted(voyage: Voyage, record: Record) -> Voyage:
    """Unchanged, unless this is the finished battle that it is waiting for."""
    if not (voyage.battle and record.result and _token_of(record) == battle_token(voyage)):
        return voyage
    battle = resumed(record).match.battle
    return loop.count_battle(battle.book, voyage, record.level, battle.world, record.result)


def count_battle(app: App, record: Record) -> None:
    """Write a finished battle into its voyage's file. Doing so again changes nothing."""
    try:
        voyage = read_voyage(path_for_token(record.table.voyage))
    except RecordError as error:
        app.notify(str(error))
        return
    if (after := counted(voyage, record)) is not voyage:
        keep(app, after)


class Crews:
    """A battle left to the crews, fought a little in each frame from wherever it was left."""

    def __init__(self, app: App, voyage: Voyage) -> None:
        assert voyage.battle
        table = Table(players=(CREW, CREW), voyage=battle_token(voyage))
        if (saved := saved_battle(app, voyage)) and saved.record:
            self.session = Session(resumed(replace(saved.record, table=table)), table)
            self.session.match.seat_players()
        else:
            self.session = Session.begin(level_of(voyage), table, voyage.battle.seed)

    def fight_on(self) -> Record | None:
        """The record, once it is over."""
        until = time.perf_counter() + FRAME_BUDGET
        while not self.session.battle.result:
            self.session.tick()
            if time.perf_counter() > until:
                return None
        return self.session.record()


def _token_of(record: Record) -> str:
    """A battle that a game master has taken over no longer counts."""
    return "" if record.table.master else record.table.voyage
