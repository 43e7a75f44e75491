"""The selected ship's points, helm and action buttons, along the foot of the battle screen."""

from collections.abc import Callable, Mapping
from functools import partial

from components.orders import Offer, Orders
from game.battle.bridge import Bridge
from game.battle.screen import Screen
from game.hud.rolls import paint_roll, paint_strike
from game.keys import COMMANDS, label_for
from game.narrate import name_of
from game.theme import ACCENT, BAD, FAINT, GOOD, MUTED, TEXT, WARN
from game.ui.canvas import Box, Canvas, Tip
from game.ui.interface import Interface
from game.ui.widgets import PAD, button, pips, plate
from systems import odds
from systems.data import rule
from systems.orders import act_of, slot_of

HEIGHT = 112
HEAD = 32
BUTTON = 80
NARROWEST = 660
VARIANT = 28
MOST_VARIANTS = 14

Commands = Mapping[str, Callable[[], object]]


def draw_actions(
    ui: Interface, screen: Screen, left: float, right: float, commands: Commands
) -> None:
    bridge, ship = screen.bridge, screen.ship
    orders = bridge.orders(ship) if bridge else None
    if bridge is None or ship is None or orders is None:
        return
    actions, hotkeys = list(bridge.offers(ship)), bridge.hotkeys(ship)
    width = min(right - left, max(NARROWEST, BUTTON * len(actions) + 12))
    width = right - left if right - left - width < BUTTON else width
    x, y = max(left, (ui.width - width) / 2), ui.height - HEIGHT - 8
    pitch = min(BUTTON + 16, (width - 12) / max(1, len(actions)))
    start = x + (width - pitch * len(actions)) / 2
    points = screen.theatre.actors[ship].blip.points
    key = (ship, orders, points, bridge.course_note(ship), screen)
    ui.panel(
        "helm",
        (x, y, width, HEIGHT),
        key,
        partial(_paint_helm, screen, orders, points, key[3], commands),
    )
    for index, action in enumerate(actions):
        offer, box = (
            bridge.shown(ship, action),
            (start + index * pitch + 2, y + HEAD, pitch - 4, HEIGHT - HEAD - 6),
        )
        if offer is not None:
            choices = _choices(bridge, ship, action, orders)
            hotkey = label_for(hotkeys[action]) if action in hotkeys else ""
            paint = partial(_paint_button, screen, bridge, offer, orders, hotkey, len(choices) > 1)
            ui.panel(f"action:{action}", box, (offer, key[:2], hotkey, len(choices), screen), paint)
            if screen.unfolded == action:
                tall = VARIANT * len(choices) + 10
                place = (min(max(8, box[0] - 130), ui.width - 388), y - tall - 4, 380, tall)
                ui.panel(
                    "variants",
                    place,
                    (choices, orders),
                    partial(_paint_variants, screen, bridge, choices),
                )


def offer_tip(screen: Screen | None, offer: Offer, footer: str = "") -> Tip:
    def paint(canvas: Canvas) -> float:
        room, canvas.cites = canvas.width - 2 * PAD, offer.rule
        title = " ".join(filter(None, (offer.label, offer.variant)))
        if screen and offer.target is not None:
            title += f" → {name_of(offer.target, screen.theatre.cast)}"
        cost = f"{offer.cost} point{'s' * (offer.cost != 1)}" if offer.cost else ""
        used = canvas.text(cost, canvas.width - PAD, 18, 12, ACCENT, bold=True, align="right")
        canvas.text(title, PAD, 18, 14, bold=True, room=room - used - 8)
        top = canvas.paragraph(
            offer.note or rule(offer.rule).text, PAD, 30, room, 12, MUTED, most=5
        )
        top = canvas.paragraph(offer.refusal, PAD, top + 2, room, 12, BAD, bold=True)
        top = canvas.paragraph(offer.warning, PAD, top, room, 12, WARN) + 2
        rolls, strike = list(offer.rolls), offer.strike
        if strike and strike.check and strike.check not in rolls:
            rolls.append(strike.check)
        for roll in [roll for roll in rolls if not strike or roll != strike.damage][:4]:
            canvas.rule(PAD, top + 2, room)
            top = paint_roll(canvas, roll, top + 6)
        if strike:
            canvas.rule(PAD, top + 2, room)
            top = paint_strike(canvas, strike, top + 6)
        return canvas.paragraph(footer, PAD, top + 2, room, 11, FAINT) + 8

    return paint


def _choices(bridge: Bridge, ship: int, action: str, orders: Orders) -> list[Offer]:
    """Every variant against the chosen target; for other actions, every offer."""
    offers = bridge.offers(ship)[action]
    aimed = [offer for offer in offers if offer.target == orders.target]
    return (aimed if len(aimed) > 1 else offers)[:MOST_VARIANTS]


def _chance(offer: Offer) -> str:
    chance = odds.offer_chance(offer)
    return "" if chance is None or offer.refusal else odds.percent(chance)


def _paint_helm(
    screen: Screen,
    orders: Orders,
    points: tuple[int, int] | None,
    course: str,
    commands: Commands,
    canvas: Canvas,
) -> None:
    canvas.backing()
    x, right = 12.0, canvas.width - 8
    if points:
        left, pool = points
        free = left - sum(one.cost for one in orders.waiting)
        colours = [ACCENT if i < free else GOOD if i < left else None for i in range(min(pool, 24))]
        x += canvas.text(f"{free} point{'s' * (free != 1)}", x, 17, 13, ACCENT, bold=True) + 8
        x = pips(canvas, x, 17, colours, 8 if pool < 16 else 6) + 8
    steer = "Burn" if screen.book.free_flight else "Bearing"
    buttons = [
        ("crew", "Crew", "computer"),
        ("next target", "Target", "target"),
        ("burn", steer, "fly-to"),
    ]
    for command, label, icon in buttons + [("coast", "Coast", "coast")] * screen.book.free_flight:
        width = canvas.measure(label + label_for(command), 11, bold=True) + 48
        right -= width + 4
        chosen = command == "crew" and orders.delegated
        spot = button(
            canvas,
            command,
            (right + 4, 5, width, 23),
            label,
            commands[command],
            icon=icon,
            key=label_for(command),
            chosen=chosen,
            size=11,
            tip=COMMANDS[command].help,
        )
        spot.focusable = False
    canvas.text(
        f"Crew in command · {course}" if orders.delegated else course,
        x,
        17,
        12,
        MUTED,
        room=right - x - 4,
    )


def _paint_button(
    screen: Screen,
    bridge: Bridge,
    offer: Offer,
    orders: Orders,
    hotkey: str,
    folds: bool,
    canvas: Canvas,
) -> None:
    action, width, height = bridge.book.actions[offer.action], canvas.width, canvas.height
    waiting = any(one.act.action == offer.action for one in orders.waiting)
    in_force = offer.active and all(one.slot != slot_of(offer) for one in orders.waiting)
    standing = [name for name, _ in orders.standing]
    box: Box = (0, 0, width, height)
    spot = plate(canvas, f"action:{offer.action}", box, chosen=waiting or in_force, colour=GOOD)
    spot.press, spot.focusable = lambda: bridge.press(screen.selected, offer.action), False
    hints = ["Ordered: click again to withdraw it."] * waiting
    if not action.setting:
        spot.other = lambda: bridge.stand(screen.selected, offer.action)
        verb = "stop doing" if offer.action in standing else "do"
        hints.append(f"Right-click or Shift+{hotkey}: {verb} this every round.")
    spot.tip = offer_tip(
        screen, offer, "\n".join(hints + [f"The arrow or Alt+{hotkey}: other choices."] * folds)
    )
    ink = FAINT if offer.refusal and not waiting else TEXT
    canvas.text(hotkey, 6, 10, 10, MUTED, bold=True)
    canvas.text(
        str(offer.cost or ""),
        width - 6,
        10,
        11,
        FAINT if offer.refusal else ACCENT,
        bold=True,
        align="right",
    )
    canvas.icon(
        action.icon,
        width / 2,
        16.5,
        22,
        GOOD if waiting else WARN if offer.warning and not offer.refusal else ink,
    )
    if offer.action in standing:
        canvas.icon("repeat", 10, 23, 11, GOOD)
    canvas.label(offer.label, width / 2, 39.5, width - 6, 11, ink, bold=True, align="centre")
    aside = offer.variant or (
        name_of(offer.target, screen.theatre.cast) if offer.target != orders.target else ""
    )
    aside = aside or "if resisted" * (action.setting and bool(offer.rolls))
    while " " in aside and canvas.measure(aside, 8.5) > width - 6:
        aside = aside.partition(" ")[2]
    chance = _chance(offer)
    canvas.text(
        aside,
        width / 2,
        54.5 if chance else 58,
        9.5,
        MUTED if ink is TEXT else FAINT,
        align="centre",
        room=width - 6,
    )
    canvas.text(
        chance,
        width / 2,
        66 if aside else 59,
        11 if aside else 13,
        ACCENT,
        bold=True,
        align="centre",
    )
    if folds:
        id = f"unfold:{offer.action}"
        canvas.icon("up", width - 10, 23, 12, ACCENT if id in canvas.lit else MUTED)
        fold = canvas.spot(id, (width - 22, 14, 22, 22))
        fold.press, fold.focusable = partial(_unfold, screen, offer.action), False


def _unfold(screen: Screen, action: str) -> None:
    screen.unfolded = "" if screen.unfolded == action else action


def _paint_variants(screen: Screen, bridge: Bridge, choices: list[Offer], canvas: Canvas) -> None:
    canvas.backing()
    orders = bridge.orders(screen.ship)
    waiting = [one.act for one in orders.waiting] if orders else []

    def choose(offer: Offer) -> None:
        screen.unfolded = screen.app.ui.focus = ""
        bridge.choose(screen.selected, offer)

    for index, offer in enumerate(choices):
        top, right = 6 + index * VARIANT, canvas.width - 14
        middle, chosen = top + 12.5, offer.active or act_of(screen.ship or 0, offer) in waiting
        spot = plate(
            canvas,
            f"variant:{index}",
            (6, top, canvas.width - 12, VARIANT - 3),
            chosen=chosen,
            colour=GOOD,
        )
        spot.press, spot.tip = partial(choose, offer), offer_tip(screen, offer)
        spot.other = partial(bridge.stand, screen.selected, offer.action, offer.variant)
        ink = FAINT if offer.refusal else TEXT
        name = " → ".join(
            filter(None, (offer.variant or offer.label, name_of(offer.target, screen.theatre.cast)))
        )
        canvas.text(name, 14, middle, 12, ink, bold=True, room=190)
        if offer.refusal:
            canvas.text(offer.refusal, right, middle, 10.5, FAINT, align="right", room=156)
            continue
        canvas.text(
            f"{offer.cost} pt" * bool(offer.cost), right - 116, middle, 11.5, ACCENT, align="right"
        )
        canvas.text(_chance(offer), right - 68, middle, 11.5, bold=True, align="right")
        if offer.strike:
            canvas.text(
                f"{odds.expected_damage(offer.strike):.1f} dmg",
                right,
                middle,
                11,
                MUTED,
                align="right",
                room=62,
            )
