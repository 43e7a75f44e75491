"""A design as a stat card, in dark ink on white, for printing."""

import io
from itertools import count
from math import ceil
from pathlib import Path

import pygame
from PIL import Image

from components.design import NamedDesign
from game.shipyard.outfit import fittings_of, outfitted
from game.shipyard.readouts import split
from game.ui.canvas import Canvas
from levels.designs import file_stem
from levels.folders import user_folder, write_atomically
from levels.shipyard import hull_of
from systems.books import book_named
from systems.refit import counted, duration, money

DOTS_PER_INCH = 300
SIZE = (600, 400)
"""In hundredths of an inch. A long list of fittings makes the card taller."""
MARGIN = 22
PAPER, INK, GREY, TINT, GOLD = (
    (255,) * 3,
    (16, 22, 38),
    (92, 102, 122),
    (236, 239, 245),
    (176, 112, 16),
)


def stat_card(design: NamedDesign) -> Canvas:
    book = book_named(design.book)
    build, currency = book.build(design), book.catalogue.currency
    canvas = Canvas((SIZE[0], 2 * SIZE[1]), DOTS_PER_INCH / 100)
    canvas.surface.fill(PAPER)
    right, (tiles, words) = SIZE[0] - MARGIN, split(build)
    price = money(build.cost, currency) if currency else ""
    used = canvas.text(price, right, 38, 14, GOLD, bold=True, align="right")
    canvas.text(design.name, MARGIN, 36, 25, INK, bold=True, room=right - MARGIN - used - 14)
    canvas.text(f"{design.hull} · {design.crew} crew", MARGIN, 62, 12, GREY)
    canvas.text(book.title, right, 62, 12, GREY, align="right")
    canvas.box((MARGIN, 76, right - MARGIN, 2), INK, radius=0)
    size = canvas.rect((0, 0, 300, 200)).size
    canvas.image(outfitted(hull_of(book, design).look, fittings_of(build), size).picture, 166, 184)
    high = 196 / ceil(len(tiles) / 2)
    for index, (label, value) in enumerate(tiles.items()):
        x, y = 326 + index % 2 * 128, 88 + index // 2 * high
        canvas.box((x, y, 124, high - 4), TINT, radius=5)
        used = canvas.text(value, x + 116, y + high / 2 - 2, 14, INK, bold=True, align="right")
        canvas.text(label, x + 8, y + high / 2 - 2, 10, GREY, room=104 - used)
    # A stat shows only if it was changed, and a part only if the block has not named it.
    fitted = [
        f"{line.ware.name} {line.count:,}"
        if line.ware.kind == "stat"
        else counted(line.ware.name, line.count + line.own)
        for line in build.lines
        if line.ware.kind != "fixed" and line.ware.name not in " ".join([*tiles, *words.values()])
        if (line.ware.id in design.stats if line.ware.kind == "stat" else line.count + line.own)
    ]
    words |= {
        "Fitted": ", ".join(fitted),
        "To install": duration(build.minutes) * bool(build.minutes),
    }
    top = 292.0
    for label, value in words.items():
        if value:
            canvas.text(label.upper(), MARGIN, top + 8, 9, GREY, bold=True, room=84)
            text = value.replace("\n", ", ")
            top = canvas.paragraph(text, MARGIN + 90, top, right - MARGIN - 90, 11.5, INK) + 5
    height = max(SIZE[1], top + MARGIN - 5)
    canvas.box((5, 5, SIZE[0] - 10, height - 10), (*PAPER, 0), INK, 12, 1.5)
    canvas.surface = canvas.surface.subsurface(canvas.rect((0, 0, SIZE[0], height)))
    return canvas


def export_card(design: NamedDesign) -> Path:
    """It never replaces an earlier card."""
    surface, png, stem = stat_card(design).surface, io.BytesIO(), file_stem(design)
    image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    image.save(png, "PNG", dpi=(DOTS_PER_INCH, DOTS_PER_INCH))
    paths = (user_folder("cards") / f"{stem}{f'-{n}' * (n > 1)}.png" for n in count(1))
    path = next(path for path in paths if not path.exists())
    write_atomically(path, png.getvalue())
    return path
