"""The skirmish screen: two fleets either side of the map, with the goal and the odds below."""

from functools import partial

import pygame

from game import routes
from game.app import App, Scene
from game.estimates import paint_estimate
from game.keys import ARROWS, key_name
from game.skirmish.bench import bench_of, beside
from game.skirmish.chart import Chart
from game.skirmish.inspector import Inspector
from game.skirmish.options import Options
from game.skirmish.pickers import fixture_picker, level_picker
from game.skirmish.roster import Roster
from game.skirmish.saving import Saving
from game.theme import BAD, MUTED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import PAD, Press, button, heading, note, stepper
from levels.drafts import keep_plan
from levels.loader import checked
from levels.missions import missions_for
from levels.skirmish import picks, skies_for
from systems.books import BOOK_IDS, book_named
from systems.data import skies

GAP = 8
HEAD = 54
FOOT = 92
SIDE = 264
TITLE = 220
STRIP = 70
STRIP_WIDTH = 720


class Skirmish(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.bench = bench_of(app)
        self.draft, self.chart = self.bench.draft, Chart(self.bench)
        self.rosters = Roster(self.bench, 0), Roster(self.bench, 1)
        self.inspector = Inspector(self.bench)
        self._keys: dict[str, Press] = {
            "ctrl+z": self.draft.undo,
            "ctrl+y": self.draft.redo,
            "ctrl+shift+z": self.draft.redo,
            "ctrl+s": self._save,
            "ctrl+o": self._open,
            "delete": self.inspector.remove,
            "d": self.inspector.duplicate,
            "n": partial(self._select, 1),
            "shift+n": partial(self._select, -1),
            "v": self.chart.frame_all,
            "page up": partial(self.chart.zoom, 1),
            "page down": partial(self.chart.zoom, -1),
            **{f"shift+{key}": partial(self.chart.nudge, *way) for key, way in ARROWS.items()},
        }

    def update(self, dt: float) -> None:
        self.chart.update(dt)
        self.bench.estimate(dt)

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            self.chart.mouse(event)
            return False
        name, ui = key_name(event), self.app.ui
        if ui.focus == "name" and name in ("return", "escape"):
            ui.focus = "refit"
        elif name in ("return", "space") and ui.focus:
            # Undo and Remove can use themselves up, and one press too many must not start a fight.
            return not any(spot.id == ui.focus and spot.press for spot, _ in ui.spots())
        elif name in self._keys:
            self._keys[name]()
        else:
            return False
        return True

    def leave(self) -> None:
        self.bench.estimator.close()
        try:
            if not self.draft.problems():
                keep_plan(self.draft.plan)
        except OSError as error:
            self.app.notify(f"The skirmish is kept only until you quit: {error.strerror}")

    def draw(self, ui: Interface) -> None:
        draft, level, wide = self.draft, self.draft.level, ui.width - 2 * GAP
        top, foot, left = HEAD + 2 * GAP, ui.height - FOOT - GAP, SIDE + 2 * GAP
        room, strip = ui.width - 2 * left, foot - GAP - STRIP
        stage = (left, top + 36, room, strip - top - 36)
        self.chart.draw(ui, pygame.Rect([round(side * ui.scale) for side in stage]))
        problems, estimate = draft.problems(), self.bench.estimator.estimate
        # First, so that Enter starts the fight.
        goal = (level.book, level.summary, level.rounds, draft.plan.mission, draft.plan.lead)
        key = (goal, [side.name for side in level.sides], problems, estimate)
        ui.panel("goal", (GAP, foot, wide, FOOT), key, self._paint_foot)
        head = (level.book, level.sky, level.title, bool(draft.past), bool(draft.future))
        ui.panel("head", (GAP, GAP, wide, HEAD), (head, problems), self._paint_head)
        for roster, x in zip(self.rosters, (GAP, ui.width - GAP - SIDE), strict=True):
            roster.draw(ui, (x, top, SIDE, foot - GAP - top))
        ui.panel("tools", (left, top, room, 32), level.book, self._paint_tools, solid=False)
        width = min(room, STRIP_WIDTH)
        self.inspector.draw(ui, ((ui.width - width) / 2, strip, width, STRIP))

    def _paint_head(self, canvas: Canvas) -> None:
        draft, level, right = self.draft, self.draft.level, canvas.width - PAD
        book = book_named(level.book)
        canvas.backing()
        canvas.text(level.title, PAD + 4, HEAD / 2, 22, bold=True, room=TITLE - 2 * PAD)

        def turn_book(way: int) -> None:
            draft.choose_book(beside(BOOK_IDS, level.book, way))

        def turn_sky(way: int) -> None:
            draft.choose_sky(beside(skies_for(book.catalogue), level.sky, way))

        x = TITLE
        heading(canvas, "Book", x, HEAD / 2)
        spot = stepper(canvas, "book", (x + 40, 10, 256, 34), book.title, turn_book, 14)
        spot.tip = note(
            f"{book.summary}\nAnother book brings new fleets; Undo brings these back.", book.title
        )
        heading(canvas, "Map", x + 310, HEAD / 2)
        stepper(canvas, "sky", (x + 344, 10, 160, 34), skies()[level.sky].title, turn_sky, 14)
        rules = (lambda: self.bench.show(Options(self.bench))) if book.catalogue.options else None
        button(canvas, "options", (x + 512, 10, 88, 34), "Rules", rules, icon="menu", size=13)
        undo, redo = draft.undo if draft.past else None, draft.redo if draft.future else None
        button(
            canvas, "undo", (right - 396, 10, 40, 34), "", undo, icon="undo", tip="Undo (Ctrl+Z)"
        )
        button(
            canvas,
            "redo",
            (right - 350, 10, 40, 34),
            "",
            redo,
            icon="repeat",
            tip="Redo (Ctrl+Y)",
        )
        tip = "Start from any battle (Ctrl+O)"
        button(
            canvas,
            "open",
            (right - 298, 10, 88, 34),
            "Open",
            self._open,
            icon="folder",
            size=13,
            tip=tip,
        )
        save, tip = None if draft.problems() else self._save, "Save as a level file (Ctrl+S)"
        button(
            canvas, "save", (right - 204, 10, 88, 34), "Save", save, icon="save", size=13, tip=tip
        )
        button(canvas, "back", (right - 104, 10, 104, 34), "Back", self.back, key="Esc", size=13)

    def _paint_tools(self, canvas: Canvas) -> None:
        def add() -> None:
            self.bench.show(fixture_picker(self.bench))

        press = add if self.draft.catalogue.fixtures else None
        button(canvas, "obstacle", (0, 0, 136, 32), "Add obstacle", press, icon="meteor", size=13)
        tip = "Put both fleets back in formation, in orbit and a fair distance apart."
        button(
            canvas,
            "line up",
            (142, 0, 96, 32),
            "Line up",
            self._line_up,
            icon="match",
            size=13,
            tip=tip,
        )
        views: tuple[tuple[str, str, Press, str], ...] = (
            ("zoom out", "minus", partial(self.chart.zoom, -1), "Zoom out (Page Down)"),
            ("zoom in", "plus", partial(self.chart.zoom, 1), "Zoom in (Page Up)"),
            ("frame", "camera", self.chart.frame_all, "Show everything (V)"),
        )
        for index, (id, icon, view, tip) in enumerate(views):
            box = (canvas.width - 108 + 38 * index, 0, 32, 32)
            button(canvas, id, box, "", view, icon=icon, tip=tip)

    def _paint_foot(self, canvas: Canvas) -> None:
        draft, level, plan, mission = (
            self.draft,
            self.draft.level,
            self.draft.plan,
            self.draft.mission,
        )
        problems, right = draft.problems(), canvas.width - PAD
        canvas.backing()
        box, fight = (right - 204, 18, 204, 56), None if problems else self._fight
        key = "" if problems else "Enter"
        button(canvas, "fight", box, "Fight", fight, icon="play", key=key, primary=True, size=19)
        if problems:
            # Otherwise Enter would fall through to the next control, and change the goal.
            canvas.spots[-1].press = partial(self.app.notify, problems[0])

        def turn_goal(way: int) -> None:
            name = beside(list(missions_for(draft.catalogue)), plan.mission, way)
            draft.choose_mission(name, plan.lead)

        def turn_lead(way: int) -> None:
            draft.choose_mission(plan.mission, 1 - plan.lead)

        def turn_rounds(way: int) -> None:
            draft.set_rounds(level.rounds + way)

        heading(canvas, "Goal", PAD, 16)
        title = mission.title if mission else "The level's own"
        stepper(canvas, "goal", (PAD, 26, 220, 34), title, turn_goal, 14)
        heading(canvas, "Rounds", PAD + 228, 16)
        stepper(canvas, "rounds", (PAD + 228, 26, 96, 34), str(level.rounds), turn_rounds, 14)
        if mission and mission.role:
            heading(canvas, mission.role, PAD + 332, 16)
            stepper(
                canvas, "lead", (PAD + 332, 26, 150, 34), level.sides[plan.lead].name, turn_lead, 14
            )
        own = "; ".join(f"{side.name}: {side.goal.label}" for side in level.sides)
        canvas.text(level.summary if mission else own, PAD, 75, 12.5, MUTED, room=490)
        x, room = PAD + 516, right - 204 - 32 - PAD - 516
        if problems:
            canvas.icon("warning", x + 10, FOOT / 2, 20, BAD)
            lines = min(4, len(canvas.lines("\n".join(problems), room - 30)))
            canvas.paragraph(
                "\n".join(problems), x + 30, FOOT / 2 - 9 * lines, room - 30, 13, BAD, most=4
            )
        else:
            names = [side.name for side in level.sides]
            paint_estimate(canvas, (x, 8, room, FOOT - 14), self.bench.estimator.estimate, names)

    def _select(self, way: int) -> None:
        if everything := picks(self.draft.level):
            self.bench.pick(beside([*everything], self.bench.picked, way))

    def _line_up(self) -> None:
        self.draft.line_up()
        self.chart.frame_all()

    def _open(self) -> None:
        self.bench.show(level_picker(self.bench))

    def _save(self) -> None:
        self.bench.show(Saving(self.bench))
        self.app.ui.focus = "title"

    def _fight(self) -> None:
        if not self.draft.problems():
            routes.begin(self.app, checked(self.draft.level, ""), self.draft.plan.table)
