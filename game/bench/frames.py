"""The cost of frames: in whole battles, with the camera in the player's hands, and elsewhere."""

from contextlib import closing, suppress
from statistics import median

import pygame

from game import routes
from game.app import FRAME_RATE
from game.bench.figures import Figure, slow_frames
from game.bench.peer import Peer
from game.bench.seat import SIZE, Seat
from game.scenes.combat import Combat

TURNS = (240, 40)
"""Our frames and then the peer's, in turn, so that both meet the same load on the machine."""
HOVER_FRAMES = 20
MOST_HOVERS = 8


def battle(level: str) -> list[Figure]:
    peer, counts, boundaries = None, [], []
    with closing(Seat()) as seat:
        with suppress(ImportError):
            peer = Peer(SIZE)
        combat, round = seat.fight(level), 1
        for number in seat.play_out(combat):
            if combat.battle.world.round != round:
                round = combat.battle.world.round
                boundaries.append(seat.costs[-1])
            if number % TURNS[0] == 0:
                counts.append(_in_view(combat))
                if peer:
                    peer.play(TURNS[1])
    ours, theirs = median(seat.costs), median(peer.costs) if peer else None
    return [
        Figure("median frame", ours, "ms"),
        Figure("PySpaceWar's median frame", theirs, "ms"),
        Figure("ours as a share of PySpaceWar's", theirs and ours / theirs, most=0.5),
        *slow_frames("all frames", seat.costs),
        Figure("frame that opens a round and saves: median", median(boundaries), "ms", most=8),
        Figure("objects in view: median", median(counts)),
        Figure("frames", len(seat.costs)),
    ]


def camera() -> list[Figure]:
    """A battle in which the player never stops zooming or panning, and saves every ten seconds."""
    with closing(Seat()) as seat:
        combat, held = seat.fight("into-the-sun"), "left"
        seat.point((SIZE[0] // 2, SIZE[1] // 2))
        for number in seat.play_out(combat):
            second, frame = divmod(number % (10 * FRAME_RATE), FRAME_RATE)
            if second < 4 and frame % 6 == 0:
                notch = -1 if second < 2 else 1
                seat.post(pygame.MOUSEWHEEL, x=0, y=notch, precise_x=0, precise_y=notch)
            elif second >= 4 and frame == 0:
                seat.key(pygame.KEYUP, held)
                held = ("left", "up", "right", "down", "v", "f5")[second - 4]
                seat.key(pygame.KEYDOWN, held)
    return [Figure("median frame", median(seat.costs), "ms"), *slow_frames("frames", seat.costs)]


def screens() -> list[Figure]:
    """Whatever the title leads to, then a battle's overlays, ending, debrief and replay."""
    with closing(Seat()) as seat:
        app, openings = seat.app, []

        def look_round() -> None:
            openings.append(seat.costs.pop())
            seat.wait(FRAME_RATE)
            for _, rect in app.ui.spots()[:MOST_HOVERS]:
                seat.point(rect.center)
                seat.wait(HOVER_FRAMES)

        routes.title(app)
        seat.wait()
        seat.costs.clear()
        seat.wait(5 * FRAME_RATE)
        for id in [spot.id for spot, _ in app.ui.spots() if spot.id != "quit"]:
            seat.click(next(rect.center for spot, rect in app.ui.spots() if spot.id == id))
            look_round()
            routes.title(app)
            seat.wait()
            openings.append(seat.costs.pop())
        costs, seat.costs = seat.costs, []
        combat = seat.fight("into-the-sun")
        while not combat.battle.result and combat.battle.world.round < 8:
            seat.wait(1, 0.25)
        seat.costs.clear()
        for key in ("escape", "l", "h"):
            seat.press(key)
            look_round()
            seat.press("escape")
        costs += seat.costs
        for _ in seat.play_out(combat, 0.25):
            seat.costs.clear()
        while app.scenes[-1] is combat:
            seat.wait()
        look_round()
        routes.watch(app, combat.session.record())
        seat.wait()
        look_round()
        costs += seat.costs
    return [
        Figure("median frame", median(costs), "ms"),
        *slow_frames("frames", costs),
        Figure("frame that opens a screen: median", median(openings), "ms", most=33),
        Figure("frame that opens a screen: slowest", max(openings), "ms", most=33),
    ]


def _in_view(combat: Combat) -> int:
    window, screen = pygame.Rect((0, 0), SIZE), combat.screen
    return sum(
        window.collidepoint(screen.camera.to_screen(actor.x, actor.y))
        for actor in screen.theatre.actors.values()
        if actor.blip.identity.kind in ("ship", "object", "body")
    )
