"""A picture of a simulation: who won, how the figure settled, and how long games took."""

import io
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import pygame

from components.scenario import Level, Result
from game.camera import Point
from game.counsel.panels import paint_interval
from game.theme import EDGE, FAINT, LIVERIES, MUTED, PANEL, SPACE, TEXT, Colour, mix
from game.ui.canvas import Box, Canvas
from game.ui.widgets import heading
from levels.folders import write_atomically
from systems.simulation import wilson

SIZE = (960, 540)
SCALE = 1.5
MARGIN = 36
MOST_POINTS = 200
_COLOURS = (LIVERIES["rust"], LIVERIES["ivory"], FAINT)


def write_chart(
    path: Path, level: Level, players: Sequence[str], results: Sequence[Result]
) -> None:
    png = io.BytesIO()
    pygame.image.save(_chart(level, players, results), png, "png")
    write_atomically(path, png.getvalue())


def paint_band(
    canvas: Canvas, lows: Sequence[Point], highs: Sequence[Point], colour: Colour
) -> None:
    outline = [(canvas.px(x), canvas.px(y)) for x, y in (*lows, *reversed(highs), lows[0])]
    pygame.draw.polygon(canvas.surface, mix(SPACE, colour, 0.2), outline)


def _chart(level: Level, players: Sequence[str], results: Sequence[Result]) -> pygame.Surface:
    canvas, games, room = Canvas(SIZE, SCALE), len(results), SIZE[0] - 2 * MARGIN
    canvas.surface.fill(PANEL)
    canvas.text(level.title, MARGIN, 42, 26, bold=True, room=room - 280)
    about = f"{games:,} game{'s' * (games > 1)} · pale bands are 95% intervals"
    canvas.text(about, SIZE[0] - MARGIN, 46, 13, MUTED, align="right")
    winners = [*(side.id for side in level.sides), None]
    names = [f"{side.name} ({player})" for side, player in zip(level.sides, players, strict=True)]
    for row, (winner, name) in enumerate(zip(winners, [*names, "Draw"], strict=True)):
        count, y = sum(result.winner == winner for result in results), 98 + 36 * row
        low, high = wilson(count, games)
        canvas.text(name, MARGIN, y, 15, _COLOURS[row], bold=True, room=240)
        paint_interval(canvas, (290, y - 8, 440, 16), count / games, (low, high), _COLOURS[row])
        canvas.text(f"{count / games:.1%}", 804, y, 17, bold=True, align="right")
        canvas.text(f"{low:.1%} to {high:.1%}", 816, y + 1, 12.5, MUTED)
    half = (room - 36) / 2
    heading(canvas, f"{level.sides[0].name}: share of wins so far", MARGIN, 224)
    _paint_settling(canvas, (MARGIN, 240, half, 250), [r.winner == winners[0] for r in results])
    heading(canvas, "Games by length in rounds, and by winner", MARGIN + half + 36, 224)
    ends = Counter((result.rounds, winners.index(result.winner)) for result in results)
    _paint_lengths(canvas, (MARGIN + half + 36, 240, half, 250), ends)
    return canvas.surface


def _paint_settling(canvas: Canvas, box: Box, won: Sequence[bool]) -> None:
    (x, y, width, height), wins, games = box, list(accumulate(won)), len(won)
    canvas.box(box, SPACE, EDGE)
    left, wide, top, tall = x + 42, width - 52, y + 12, height - 24
    counts = sorted({1 + (games - 1) * step // MOST_POINTS for step in range(MOST_POINTS + 1)})

    def at(count: int, share: float) -> tuple[float, float]:
        return left + wide * (count - 1) / max(1, games - 1), top + tall * (1 - share)

    lows, highs = ([at(n, wilson(wins[n - 1], n)[end]) for n in counts] for end in (0, 1))
    paint_band(canvas, lows, highs, _COLOURS[0])
    for share in (0.0, 0.25, 0.5, 0.75, 1.0):
        canvas.rule(left, at(1, share)[1], wide, EDGE if share == 0.5 else mix(SPACE, EDGE, 0.4))
        canvas.text(f"{share:.0%}", left - 6, at(1, share)[1], 10.5, FAINT, align="right")
    canvas.line([at(count, wins[count - 1] / count) for count in counts], _COLOURS[0], 1.6)
    canvas.text("game 1", left, y + height + 14, 11, FAINT)
    canvas.text(f"{games:,}", x + width, y + height + 14, 11, FAINT, align="right")


def _paint_lengths(canvas: Canvas, box: Box, ends: Counter[tuple[int, int]]) -> None:
    x, y, width, height = box
    canvas.box(box, SPACE, EDGE)
    lengths = range(min(ends)[0], max(ends)[0] + 1)
    totals = [sum(ends[rounds, winner] for winner in range(3)) for rounds in lengths]
    pitch, unit = (width - 20) / len(lengths), (height - 36) / max(totals)
    wide, every = min(56.0, pitch * 0.8), 1 + len(lengths) // 16
    for place, (rounds, total) in enumerate(zip(lengths, totals, strict=True)):
        middle, top = x + 10 + (place + 0.5) * pitch, y + height - 10
        for winner, colour in enumerate(_COLOURS):
            if tall := ends[rounds, winner] * unit:
                top -= tall
                canvas.box((middle - wide / 2, top, max(1, wide), max(1, tall)), colour, radius=0)
        if place % every == 0:
            canvas.text(str(rounds), middle, y + height + 14, 11, FAINT, align="centre")
        if total and every == 1:
            canvas.text(f"{total:,}", middle, top - 9, 10.5, TEXT, align="centre")
