"""The pages laid over the shipyard: hulls, saved designs, a clash of names and the stat card."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import pygame

from components.design import Design
from game.app import App, Scene
from game.art.hulls import hull_portrait
from game.scenes.menu import MARGIN, page
from game.shipyard.card import export_card, stat_card
from game.shipyard.outfit import HULL_LIVERY, fittings_of, outfitted
from game.shipyard.wares import figure
from game.theme import BAD, MUTED
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, note, plate, stepper
from levels.designs import design_path, filed, save_design, under_free_name
from levels.folders import user_folder
from levels.loader import LevelError
from levels.shipyard import Slipway, hull_of
from systems.books import book_named

TILE = (160, 128)
GAP = 8
MOST = (7, 4)


class Page(Scene):
    overlay = True

    def __init__(self, app: App, title: str, size: tuple[float, float], subtitle: str = "") -> None:
        super().__init__(app)
        self.heading, self.size, self.leaf = (title, subtitle), size, 0
        self._focus = app.ui.focus

    def draw(self, ui: Interface) -> None:
        def paint(canvas: Canvas) -> None:
            page(canvas, self.heading[0], self.back, self.heading[1])
            self.paint(canvas)

        ui.panel("page", ui.centred(*self.size), (self, self.leaf), paint)

    def back(self) -> None:
        super().back()
        self.app.ui.focus = self._focus

    def then(self, action: Callable[[], object]) -> Callable[[], None]:
        """A press that closes the page first."""

        def press() -> None:
            self.back()
            action()

        return press

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError


class Tile(NamedTuple):
    """Without a picture, it stands for a file that cannot be used."""

    title: str
    line: str
    picture: Callable[[tuple[int, int]], pygame.Surface] | None
    choose: Callable[[], object]
    tip: str = ""
    chosen: bool = False


class Gallery(Page):
    def __init__(self, app: App, title: str, tiles: Sequence[Tile], subtitle: str = "") -> None:
        self.tiles, self.columns = tiles, 4 if len(tiles) <= 16 else MOST[0]
        rows = min(MOST[1], max(1, ceil(len(tiles) / self.columns)))
        self.per_leaf = rows * self.columns
        self.leaves = ceil(len(tiles) / self.per_leaf)
        width = 2 * MARGIN + self.columns * (TILE[0] + GAP) - GAP
        height = 92 + rows * (TILE[1] + GAP) + 36 * (self.leaves > 1)
        super().__init__(app, title, (width, height), subtitle)

    def paint(self, canvas: Canvas) -> None:
        if not self.tiles:
            words = f"Your designs, and any that you are sent, go in\n{user_folder('designs')}"
            room = canvas.width - 2 * MARGIN
            canvas.paragraph(words, canvas.width / 2, 110, room, 14, MUTED, align="centre")
        first = self.leaf * self.per_leaf
        for index, tile in enumerate(self.tiles[first : first + self.per_leaf]):
            x = MARGIN + index % self.columns * (TILE[0] + GAP)
            y = 72 + index // self.columns * (TILE[1] + GAP)
            spot = plate(canvas, f"tile:{first + index}", (x, y, *TILE), chosen=tile.chosen)
            spot.press = self.then(tile.choose) if tile.picture else tile.choose
            spot.tip, middle = note(tile.tip, tile.title) if tile.tip else None, x + TILE[0] / 2
            if tile.picture:
                canvas.image(tile.picture(canvas.rect((0, 0, 140, 76)).size), middle, y + 46)
            else:
                canvas.icon("warning", middle, y + 46, 36, BAD)
            room, ink = TILE[0] - 12, MUTED if tile.picture else BAD
            canvas.text(tile.title, middle, y + 97, 13.5, bold=True, align="centre", room=room)
            canvas.label(tile.line, middle, y + 116, room, 11.5, ink, align="centre")
        if self.leaves > 1:
            box = (canvas.width / 2 - 90, canvas.height - 52, 180, 32)
            stepper(canvas, "leaf", box, f"Page {self.leaf + 1} of {self.leaves}", self._turn)

    def _turn(self, way: int) -> None:
        self.leaf = (self.leaf + way) % self.leaves


def hull_gallery(app: App, slipway: Slipway) -> Gallery:
    book, tiles = slipway.book, []
    for hull in book.catalogue.hulls:
        build, currency = book.build(Design(hull=hull.name)), book.catalogue.currency
        figures = [f"{label} {value}".replace("\n", ", ") for label, value in build.block.items()]
        line = "Not for sale" if currency else " · ".join(figures[::2][:2])
        line = line if build.cost is None else f"{figure(build.cost)} {currency}"
        picture, chosen = partial(hull_portrait, hull.look, HULL_LIVERY), hull is slipway.hull
        choose = partial(slipway.choose_hull, hull.name)
        tiles.append(Tile(hull.name, line, picture, choose, "\n".join(figures), chosen))
    return Gallery(app, "Choose a hull", tiles, "What you have fitted comes with you")


def design_gallery(app: App, slipway: Slipway) -> Gallery:
    def picture(book_id: str, design: Design, size: tuple[int, int]) -> pygame.Surface:
        book = book_named(book_id)
        return outfitted(hull_of(book, design).look, fittings_of(book.build(design)), size).picture

    tiles = []
    for path, design, problem in filed():
        if design is None:
            cause = problem.replace(f"{path}: ", "")
            tell = partial(app.notify, f"{path.name}: {cause}")
            tiles.append(Tile(path.name, "Cannot be used: see why", None, tell, cause))
            continue
        tip, drawn = (
            f"{book_named(design.book).title}\n{path.name}",
            partial(picture, design.book, design),
        )
        choose = partial(slipway.change, design)
        tiles.append(Tile(design.name, design.hull, drawn, choose, tip, design == slipway.design))
    return Gallery(app, "Your designs", tiles)


def save(app: App, slipway: Slipway, *, overwrite: bool = False) -> None:
    try:
        path = save_design(slipway.design, overwrite=overwrite)
    except LevelError as error:
        app.notify(f"Not saved: {error}")
    except OSError as error:
        if isinstance(error, FileExistsError) and design_path(slipway.design).exists():
            app.push(Clash(app, slipway))
        else:
            app.notify(f"Not saved: {error.strerror}.")
    else:
        app.notify(f"Saved, and offered in Skirmish:\n{path}")


class Clash(Page):
    def __init__(self, app: App, slipway: Slipway) -> None:
        super().__init__(app, "Replace it?", (520, 200))
        self.slipway, self.file = slipway, design_path(slipway.design).name

    def paint(self, canvas: Canvas) -> None:
        words = f"{self.file} already holds another design of this name."
        canvas.paragraph(words, MARGIN, 78, canvas.width - 2 * MARGIN, 14, MUTED, most=2)
        both, over = (
            self.then(self._keep_both),
            partial(save, self.app, self.slipway, overwrite=True),
        )
        button(canvas, "keep both", (322, 134, 170, 42), "Keep both", both, primary=True)
        button(canvas, "replace", (144, 134, 170, 42), "Replace it", self.then(over))

    def _keep_both(self) -> None:
        self.slipway.change(under_free_name(self.slipway.design))
        save(self.app, self.slipway)


class CardPreview(Page):
    def __init__(self, app: App, slipway: Slipway) -> None:
        self.design, self.card = slipway.design, stat_card(slipway.design).surface
        super().__init__(app, "Stat card", (776, 630), "Six inches wide when printed")

    def paint(self, canvas: Canvas) -> None:
        size = self.card.get_rect().fit(canvas.rect((0, 0, 720, 480))).size
        canvas.image(pygame.transform.smoothscale(self.card, size), canvas.width / 2, 312)
        box, export = (canvas.width - MARGIN - 190, 566, 190, 42), self.then(self._export)
        button(canvas, "export", box, "Save as PNG", export, icon="save", primary=True)

    def _export(self) -> None:
        try:
            self.app.notify(f"The card is in\n{export_card(self.design)}")
        except OSError as error:
            self.app.notify(f"The card was not saved: {error.strerror}.")
