"""The pages laid over the shipyard: hulls, saved designs, a clash of names and the stat card."""

from functools import partial

import pygame

from components.design import Design, NamedDesign
from game.app import App
from game.scenes.dialog import Dialog, Question, ask_to_delete
from game.scenes.gallery import PICTURE, Card, Gallery
from game.scenes.menu import MARGIN
from game.shipyard.card import export_card, stat_card
from game.shipyard.hulls import hull_cards
from game.shipyard.outfit import HULL_LIVERY, fittings_of, outfitted
from game.shipyard.wares import figure
from game.ui.canvas import Canvas
from game.ui.widgets import button, note
from levels.designs import design_path, filed, save_design, under_free_name
from levels.folders import user_folder
from levels.loader import LevelError
from levels.shipyard import Slipway, hull_of
from systems.books import book_named


def hull_gallery(app: App, slipway: Slipway) -> Gallery:
    book, cards = slipway.book, []
    hulls, currency = book.catalogue.hulls, book.catalogue.currency
    for card in hull_cards(book, hulls, HULL_LIVERY, lambda one: slipway.choose_hull(one.hull)):
        cost = book.build(Design(hull=card.id)).cost
        price = "Not for sale" if cost is None else f"{figure(cost)} {currency}"
        line, chosen = price if currency else card.line, card.id == slipway.design.hull
        cards.append(card._replace(line=line, chosen=chosen))
    return Gallery(app, "Choose a hull", cards, "What you have fitted comes with you")


def design_gallery(app: App, slipway: Slipway) -> Gallery:
    def picture(design: NamedDesign, canvas: Canvas) -> pygame.Surface:
        book, size = book_named(design.book), canvas.rect((0, 0, *PICTURE)).size
        return outfitted(hull_of(book, design).look, fittings_of(book.build(design)), size).picture

    def reopen() -> None:
        gallery.back()
        app.push(design_gallery(app, slipway))

    cards = []
    for index, (path, design, problem) in enumerate(filed()):
        if design is None:
            cause = problem.replace(f"{path}: ", "")
            tell, tip = partial(app.notify, f"{path.name}: {cause}"), note(cause, path.name)
            card = Card(str(index), path.name, "Cannot be used: see why", None, tell, tip)
        else:
            tip = note(f"{book_named(design.book).title}\n{path.name}", design.name)
            drawn, choose = partial(picture, design), partial(slipway.change, design)
            chosen = design == slipway.design
            card = Card(str(index), design.name, design.hull, drawn, choose, tip, chosen)
        cards.append(card._replace(delete=partial(ask_to_delete, app, path, card.title, reopen)))
    empty = f"Your designs, and any that you are sent, go in\n{user_folder('designs')}"
    gallery = Gallery(app, "Your designs", cards, empty=empty)
    return gallery


def save(app: App, slipway: Slipway, *, overwrite: bool = False) -> None:
    try:
        path = save_design(slipway.design, overwrite=overwrite)
    except LevelError as error:
        app.notify(f"Not saved: {error}")
    except OSError as error:
        if isinstance(error, FileExistsError) and design_path(slipway.design).exists():
            app.push(_clash(app, slipway))
        else:
            app.notify(f"Not saved: {error.strerror}.")
    else:
        app.notify(f"Saved, and offered in Skirmish:\n{path}")


def _clash(app: App, slipway: Slipway) -> Question:
    def keep_both() -> None:
        slipway.change(under_free_name(slipway.design))
        save(app, slipway)

    words = f"{design_path(slipway.design).name} already holds another design of this name."
    overwrite = partial(save, app, slipway, overwrite=True)
    return Question(app, "Replace it?", words, {"Keep both": keep_both, "Replace it": overwrite})


class CardPreview(Dialog):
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
