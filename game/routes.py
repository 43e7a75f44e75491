"""The ways from any scene to any other. Scenes are imported late, as they lead to each other."""

from pathlib import Path
from secrets import randbelow
from uuid import uuid4

from msgspec.structs import replace

from components.events import Event
from components.record import Record, Table
from components.scenario import Level
from game import heap
from game.app import App
from game.archive import AUTOSAVE
from game.art import effect_sprites
from game.battle.screen import Screen
from game.battle.session import Session
from levels.records import RecordError, read_record, reading
from systems.recorder import resumed
from systems.replay import Replay


def fresh_seed() -> int:
    return randbelow(1_000_000)


def title(app: App) -> None:
    from game.scenes.title import Title

    # The game that is being left saves itself first, so that Continue finds it.
    app.quit()
    app.push(Title(app), fade=True)


def brief(app: App, session: Session) -> None:
    from game.scenes.briefing import Briefing

    app.start(Briefing(app, session))


def begin(app: App, level: Level, table: Table, seed: int | None = None) -> None:
    brief(app, Session.begin(level, table, fresh_seed() if seed is None else seed))


def fight(app: App, session: Session, speed: float = 1.0) -> None:
    from game.scenes.combat import Combat

    if session.table.master:
        from game.table.scene import MasterTable

        app.start(MasterTable(app, session, speed))
    else:
        app.start(Combat(app, session, speed))
    # Thousands of small sprites, left among larger holes, would keep the heap from shrinking.
    effect_sprites.forget()
    heap.sweep()


def resume(app: App, path: Path) -> None:
    try:
        record = read_record(path)
        if record.name != AUTOSAVE:
            # Going back to an earlier save must not overwrite the later autosave.
            record = replace(record, game=uuid4().hex)
        with reading(path):
            fight(app, Session(resumed(record), record.table))
    except RecordError as error:
        app.notify(str(error))


def watch(app: App, record: Record, tick: int = 0) -> None:
    from game.scenes.playback import Playback

    app.push(Playback(app, Replay(record), tick), fade=True)


def learn(app: App) -> None:
    from game.learn.hub import Hub

    app.push(Hub(app))


def codex(app: App, entry: str = "") -> None:
    """Open the Codex at a rule, or turn to it if the Codex is open."""
    from game.learn.codex import Codex

    scene = app.scenes[-1]
    scene.follow(entry) if isinstance(scene, Codex) else app.push(Codex(app, entry))


def demo(app: App, rule: str) -> None:
    from game.learn.example import WorkedExample
    from game.learn.lesson import Lesson
    from levels.demos import lessons
    from levels.demos.examples import example_lessons, teacher_of

    book = teacher_of(rule)
    if rule not in lessons(book):
        app.push(WorkedExample(app, book, *example_lessons(book)[rule]), fade=True)
        return
    scene, step = lessons(book)[rule]
    app.push(Lesson(app, book, [scene], step), fade=True)


def why(screen: Screen, event: Event) -> None:
    from game.learn.why import Why

    screen.app.push(Why(screen.app, screen, event))


def skirmish(app: App) -> None:
    from game.scenes.skirmish import Skirmish

    app.push(Skirmish(app))


def rearrange(app: App, level: Level) -> None:
    """From a finished battle to the skirmish screen, with that battle on it."""
    from game.skirmish.bench import bench_of

    title(app)
    bench_of(app).open(level)
    skirmish(app)


def table(app: App) -> None:
    from game.table.lobby import Lobby

    app.push(Lobby(app))


def what_if(app: App, replay: Replay, tick: int) -> None:
    from game.whatif.chooser import Chooser

    app.push(Chooser(app, replay, tick))


def shipyard(app: App) -> None:
    from game.shipyard.screen import Shipyard

    app.push(Shipyard(app), fade=True)


def voyages(app: App) -> None:
    from game.voyage.office import Office

    app.push(Office(app))


def count_battle(app: App, record: Record) -> None:
    from game.voyage import battles

    battles.count_battle(app, record)


def leave_battle(app: App, table: Table) -> None:
    """Back to the voyage that it belongs to, or else to the title screen."""
    from game.voyage.office import take_up
    from levels.voyage_files import path_for_token

    if not (table.voyage and take_up(app, path_for_token(table.voyage))):
        title(app)


def tutorial(app: App) -> None:
    from game.tutorial.scene import Tutorial

    app.change_setting("tutored", True)
    app.start(Tutorial(app))


def first_game(app: App) -> None:
    from game.scenes.live_battle import live_battle
    from game.scenes.setup import Setup

    title(app)
    app.push(Setup(app, live_battle(app).level))
