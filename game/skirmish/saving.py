"""Saves the draft as a level file, and asks before replacing one."""

from functools import partial

import pygame
from msgspec.structs import replace

from game.keys import key_name
from game.scenes.dialog import Dialog
from game.scenes.menu import MARGIN
from game.skirmish.bench import Bench
from game.theme import BAD, MUTED, WARN
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.widgets import button
from levels.drafts import LONGEST_TITLE, free_title, level_path, save_level
from levels.loader import LevelError

SIZE = (580, 270)
ROOM = SIZE[0] - 2 * MARGIN


class Saving(Dialog):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.app, "Save as a level", SIZE)
        self.draft = bench.draft
        self.name = Field(self.draft.level.title, LONGEST_TITLE)
        self.taken: str | None = None
        """The title that turned out to have a file already."""
        self.problem = ""

    def state(self) -> object:
        return self.name.text, self.taken, self.problem

    def handle(self, event: pygame.Event) -> bool:
        entered = event.type == pygame.KEYDOWN and key_name(event) == "return"
        if entered := entered and self.app.ui.focus == "title" and bool(self.name.text.strip()):
            self._save(self.name.text.strip())
        return entered

    def paint(self, canvas: Canvas) -> None:
        title, foot = self.name.text.strip(), SIZE[1] - 66
        save, clash = partial(self._save, title), title == self.taken
        last = (SIZE[0] - MARGIN - 170, foot, 170, 42)
        words, colour = f"It will be listed under Battles, and kept as {level_path(title)}", MUTED
        if clash:
            words, colour = f"There is already a level in {level_path(title).name}.", WARN
            both = partial(self._save, free_title(title))
            button(canvas, "keep both", last, "Keep both", both, primary=True)
            overwrite = partial(save, overwrite=True)
            button(canvas, "replace", (last[0] - 178, *last[1:]), "Replace it", overwrite)
        else:
            button(
                canvas, "store", last, "Save", save if title else None, icon="save", primary=True
            )
        self.name.paint(canvas, "title", (MARGIN, 78, ROOM, 40), "A title for this battle")
        if self.problem:
            words, colour = self.problem, BAD
        canvas.paragraph(words, MARGIN, 130, ROOM, 13, colour, most=3)

    def _save(self, title: str, *, overwrite: bool = False) -> None:
        self.problem = ""
        try:
            save_level(replace(self.draft.level, title=title), overwrite=overwrite)
        except LevelError as error:
            self.problem = str(error)
        except OSError as error:
            if isinstance(error, FileExistsError) and level_path(title).exists():
                self.taken, self.app.ui.focus = title, "keep both"
            else:
                self.problem = f"The level was not saved: {error.strerror}."
        else:
            self.draft.set_title(title)
            self.back()
            self.app.notify(f"Saved: {title}. It is listed under Battles.")
