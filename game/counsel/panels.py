"""The forecast, above the minimap, and the advice, above the action buttons."""

from functools import partial

from components.ship import Identity
from game.battle.screen import Screen
from game.counsel.staff import GAMES, Staff
from game.hud import actions
from game.hud.layout import GAP, LEFT
from game.keys import label_for
from game.theme import ACCENT, EDGE, FAINT, MUTED, RAISED, TEXT, Colour, mix
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface
from game.ui.widgets import button, heading, note
from systems.bots.advice import Advice
from systems.forecast import Forecast
from systems.odds import percent
from systems.simulation import wilson

FATES = 4
ROW = 19
FORECAST_HEIGHT = 78 + FATES * ROW
ADVICE = (760, 84)
FEWEST = 8
"""Fewer games than this say too little to show."""

_METHOD = note(
    f"Up to {GAMES} games are played on from here, using only what your side knows. Your orders "
    "stand for this round, and a burn until it ends; then crews take over. The pale band on each "
    "bar is its 95% interval. A draw counts as half a win.",
    "Forecast for the current plan",
)


def room_for(staff: Staff) -> float:
    """The height that the fleet's cards must leave free."""
    return (FORECAST_HEIGHT + GAP) * bool(staff.forecasts and staff.question)


def draw_staff(ui: Interface, screen: Screen, staff: Staff) -> None:
    foot = ui.height - actions.HEIGHT - 2 * GAP
    if room_for(staff):
        subject, box = _subject(screen), (GAP, foot - FORECAST_HEIGHT, LEFT, FORECAST_HEIGHT)
        paint = partial(_paint_forecast, screen, staff.forecast, subject, staff.stopped)
        ui.panel("forecast", box, (screen, staff.forecast, subject, staff.stopped), paint)
    if staff.asking and screen.ship and not screen.unfolded:
        who, (width, height) = screen.theatre.cast[screen.ship], ADVICE
        place = ((ui.width - width) / 2 - 12, foot - height, width, height)
        key = (screen, who, staff.advice, staff.failed)
        ui.panel("advice", place, key, partial(_paint_advice, screen, staff, who))


def _subject(screen: Screen) -> int | None:
    """The ship whose fate the side is playing for: the selected one, or else its target."""
    goal = next(side.goal for side in screen.level.sides if side.id == screen.side)
    target = screen.theatre.cast.get(screen.target or 0)
    hunting = goal.whose != screen.side and target is not None and target.kind == "ship"
    return screen.target if hunting else screen.ship


def _fates(screen: Screen, forecast: Forecast, ship: int) -> list[tuple[str, int]]:
    """The first fate of each goal that counts the ship, however unlikely, then the likeliest."""
    side, counts = screen.theatre.cast[ship].side, dict(forecast.of(ship))
    goals = [one.goal for one in screen.level.sides if one.goal.whose == side]
    names = dict.fromkeys([*(fate for goal in goals for fate in goal.fates[:1]), *counts])
    return [(name, counts.get(name, 0)) for name in names][:FATES]


def _paint_forecast(
    screen: Screen, forecast: Forecast, subject: int | None, stopped: bool, canvas: Canvas
) -> None:
    canvas.backing()
    canvas.spot("forecast", (0, 0, canvas.width, canvas.height)).tip = _METHOD
    games, right = forecast.games, canvas.width - 10
    heading(canvas, "Forecast", 10, 14)
    progress = "stopped" if stopped else f"{games} game{'s' * (games != 1)}"
    canvas.text(
        progress + "…" * (games < GAMES and not stopped), right, 14, 10.5, FAINT, align="right"
    )
    if games < FEWEST:
        waiting = "No forecast can be made." if stopped else "Playing this plan out…"
        canvas.text(waiting, canvas.width / 2, canvas.height / 2 + 6, 12.5, MUTED, align="centre")
        return
    colour = screen.theatre.colour(screen.side)
    _paint_chance(canvas, "You win", forecast.wins, games, 37, colour, 13)
    canvas.rule(8, 53, canvas.width - 16, RAISED)
    if who := screen.theatre.cast.get(subject or 0):
        canvas.text(
            who.name, 10, 66, 11.5, screen.theatre.colour(who.side), bold=True, room=right - 10
        )
        for row, (fate, count) in enumerate(_fates(screen, forecast, subject or 0)):
            _paint_chance(canvas, fate.capitalize(), count, games, 85 + row * ROW, MUTED, 11.5)


def _paint_chance(
    canvas: Canvas, label: str, count: float, games: int, y: float, colour: Colour, size: float
) -> None:
    (low, high), right = wilson(count, games), canvas.width - 10
    canvas.text(label, 10, y, size, TEXT if size > 12 else MUTED, bold=size > 12, room=76)
    paint_interval(canvas, (88, y - 3, 54, 6), count / games, (low, high), colour)
    # The middle of the interval, since a sample never shows that anything is certain.
    canvas.text(percent((low + high) / 2), right - 22, y, size, bold=True, align="right")
    canvas.text(f"±{50 * (high - low):.0f}", right - 20, y + 1, 10, FAINT)


def paint_interval(
    canvas: Canvas, box: Box, share: float, interval: tuple[float, float], colour: Colour
) -> None:
    (x, y, width, height), (low, high) = box, interval
    canvas.box(box, mix(RAISED, EDGE, 0.5), radius=2)
    if share * width >= 1:
        canvas.box((x, y, width * share, height), colour, radius=2)
    band = (x + width * low, y - 2, max(2, width * (high - low)), height + 4)
    canvas.box(band, (*TEXT, 90), radius=1)


def _paint_advice(screen: Screen, staff: Staff, who: Identity, canvas: Canvas) -> None:
    canvas.backing(ACCENT)
    advice: Advice | None = staff.advice
    left = canvas.width - 150
    heading(canvas, f"The admiral’s orders for {who.name}", 14, 14, ACCENT)
    if advice:
        canvas.text(advice.what, 14, 33, 14.5, bold=True, room=left - 26)
        canvas.paragraph(advice.why, 14, 44, left - 26, 12, MUTED, most=2)
    else:
        words = "The admiral cannot be reached." if staff.failed else "Trying out plans…"
        canvas.text(words, 14, 46, 14, MUTED)
    accept = partial(staff.consult, screen) if advice else None
    key = label_for("advice")
    button(canvas, "accept", (left, 9, 140, 34), "Accept", accept, key=key, primary=True)
    button(canvas, "dismiss", (left, 49, 140, 26), "Dismiss", staff.dismiss, key="Esc", size=12)
    for spot in canvas.spots:
        spot.focusable = False
