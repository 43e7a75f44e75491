"""The scores and the timeline, along the top of the battle screen, and banners under them."""

from functools import partial

from game.art.markers import marker
from game.battle.screen import Screen
from game.battle.theatre import BANNER_SECONDS, Banner
from game.theme import ACCENT, EDGE, FAINT, MUTED, PANEL, SPACE, TEXT, TONES, mix
from game.ui.canvas import Canvas
from game.ui.interface import Interface
from game.ui.widgets import bar, note

WIDTH = 760
HEIGHT = 62
SCORE = 150
BANNER = 34
MOST_TURNS = 24


def draw_timeline(ui: Interface, screen: Screen) -> None:
    frame = screen.frame
    key = (frame.tick, frame.scores, frame.marks, screen)
    ui.panel("timeline", ((ui.width - WIDTH) / 2, 8, WIDTH, HEIGHT), key, partial(_paint, screen))


def draw_banner(ui: Interface, screen: Screen, top: float, middle: float = 0) -> None:
    if screen.theatre.banners:
        banner = screen.theatre.banners[0]
        shown = min(1.0, banner.age * 6, (BANNER_SECONDS - banner.age) * 4)
        box = ((middle or ui.width / 2) - 370, top - 4 - 10 * (1 - shown) ** 2, 740, BANNER)
        key = (banner.title, banner.line)
        ui.panel(
            "banner",
            box,
            key,
            partial(_paint_banner, banner, screen.side),
            solid=False,
            alpha=max(0, shown),
        )


def _paint_banner(banner: Banner, viewer: str, canvas: Canvas) -> None:
    theirs = viewer and banner.side not in ("", viewer)
    tone = {"good": "bad", "bad": "good"}.get(banner.tone, banner.tone) if theirs else banner.tone
    colour, title = ACCENT if tone == "plain" else TONES[tone], banner.title.upper()
    repeats = banner.line.upper().startswith(title)
    line = banner.line[len(title) * repeats :].lstrip(": ")
    news = set(line.lower().rstrip(".").split()) - set(banner.title.lower().split())
    line = line if len(news) > 1 else ""
    head, tail = canvas.measure(title, 16, bold=True), canvas.measure(line, 13)
    width = min(canvas.width, head + tail + 14 * bool(line) + 32)
    x = (canvas.width - width) / 2
    canvas.box((x, 0, width, BANNER), (*mix(SPACE, colour, 0.1), 232), colour, 4)
    x += canvas.text(title, x + 16, BANNER / 2, 16, colour, bold=True, room=width - 30) + 30
    canvas.label(line, x, BANNER / 2, max(40, width - head - 44), 13)


def _paint(screen: Screen, canvas: Canvas) -> None:
    canvas.backing()
    frame, level = screen.frame, screen.level
    for index, (side, score) in enumerate(zip(level.sides, frame.scores, strict=True)):
        x, colour = (canvas.width - SCORE) * index + SCORE / 2, screen.theatre.colour(side.id)
        canvas.text(
            side.name.upper(), x, 16, 10.5, colour, bold=True, align="centre", room=SCORE - 16
        )
        tally = f"{score}/{side.goal.needed}" if side.goal.needed else str(score)
        label = min(SCORE - 56, canvas.measure(side.goal.label, 12))
        left = x - (canvas.measure(tally, 22, bold=True) + 6 + label) / 2
        left += canvas.text(tally, left, 39, 22, bold=True) + 6
        canvas.label(side.goal.label, left, 41, label + 1, 12, MUTED)
        canvas.spot(f"goal:{index}", (x - SCORE / 2, 0, SCORE, HEIGHT)).tip = note(
            side.briefing, side.name
        )
    left, width = SCORE + 4, canvas.width - 2 * SCORE - 8
    _paint_battle(canvas, screen, left, width)
    _paint_round(canvas, screen, left, width)


def _paint_battle(canvas: Canvas, screen: Screen, left: float, width: float) -> None:
    frame = screen.frame
    marks = sorted((mark.time, mark.label) for mark in frame.marks)
    marks = marks or [(screen.level.rounds, f"Ends after round {screen.level.rounds}")]
    span = max(1.0, marks[-1][0])
    now = min(1.0, frame.tick / screen.book.ticks_per_round / span)
    bar(
        canvas,
        (left, 25, width, 6),
        now,
        FAINT,
        [i / span for i in range(1, int(span))] if span <= 40 else (),
    )
    right = left + width
    for time, label in reversed(marks):
        x = left + width * time / span
        canvas.box((x - 1, 20, 2, 14), ACCENT, radius=0)
        canvas.spot(f"mark:{time}:{label}", (x - 6, 18, 12, 18)).tip = note(
            f"{label}: {time:g} rounds from the start"
        )
        wide = canvas.measure(label, 10.5)
        if right > x - wide / 3 and min(x + 2, right) - wide > left:
            right = min(x + 2, right)
            right -= (
                canvas.text(
                    label, right, 12, 10.5, MUTED if time / span <= now else ACCENT, align="right"
                )
                + 10
            )
    canvas.box((left + width * now - 5, 23, 10, 10), TEXT, PANEL, 5)


def _paint_round(canvas: Canvas, screen: Screen, left: float, width: float) -> None:
    """The round's progress, with each ship where its turn falls."""
    frame, ticks = screen.frame, screen.book.ticks_per_round
    canvas.text(f"Round {frame.round}", left, 47, 13, bold=True)
    left, width = left + 78, width - 78
    moment = min(ticks, frame.tick - (frame.round - 1) * ticks)
    bar(canvas, (left, 46, width, 3), moment / ticks, EDGE if frame.result else MUTED)
    placed: dict[int, int] = {}
    for blip in [blip for blip in frame.blips if blip.turn][:MOST_TURNS]:
        placed[blip.turn] = placed.get(blip.turn, -1) + 1
        livery = screen.theatre.livery(blip.identity.side) if blip.turn >= moment else ""
        x = left + width * blip.turn / ticks + 6 * placed[blip.turn]
        canvas.image(marker(blip.identity.look, livery, canvas.px(14), 0.0), x, 47.5)
    tip = note(
        "Each ship carries out its standing orders when the line reaches it.", "Order of turns"
    )
    canvas.spot("turns", (left, 38, width, 20)).tip = tip
