"""The whole map in small, which moves the camera when pressed."""

import math
from functools import partial

import pygame

from game.art.markers import marker
from game.battle.screen import Screen
from game.theme import EDGE, MUTED, PANEL, TEXT, mix
from game.ui.canvas import Box, Canvas
from game.ui.interface import Interface

_LIGHTS = {"aura": (120, 80, 190), "corona": (255, 110, 120), "cereasca": (150, 150, 255)}


def draw_minimap(ui: Interface, screen: Screen, box: Box) -> None:
    if not screen.theatre.bounds:
        return
    west, north, east, south = screen.theatre.bounds
    zoom = min((box[2] - 22) / (east - west + 200), (box[3] - 22) / (south - north + 200))
    origin = (east + west - box[2] / zoom) / 2, (south + north - box[3] / zoom) / 2
    ui.panel(
        "minimap", box, (screen.frame.tick // 4, screen), partial(_paint, screen, origin, zoom)
    )
    panel, pixels = ui.shown[-1].rect, zoom * ui.scale
    (left, top), span = screen.camera.to_map(0, 0), pixels / screen.camera.zoom
    corner = panel.x + (left - origin[0]) * pixels, panel.y + (top - origin[1]) * pixels
    view = pygame.FRect(corner, (ui.surface.width * span, ui.surface.height * span))
    pygame.draw.rect(
        ui.surface,
        EDGE if screen.director.mode != "free" else TEXT,
        view.clip(panel.inflate(-6, -6)),
        1,
    )


def _paint(screen: Screen, origin: tuple[float, float], zoom: float, canvas: Canvas) -> None:
    canvas.backing()
    for blip in screen.frame.blips:
        identity = blip.identity
        x, y = (blip.motion.x - origin[0]) * zoom, (blip.motion.y - origin[1]) * zoom
        if identity.kind in ("light", "body"):
            colour = (
                _LIGHTS.get(identity.look, TEXT)
                if identity.kind == "light"
                else screen.theatre.colour(identity.side)
            )
            faint = identity.radius * zoom > 9
            radius = max(2.0, identity.radius * zoom) * canvas.scale
            pygame.draw.aacircle(
                canvas.surface,
                mix(PANEL, colour, 0.25 if faint else 0.9),
                (canvas.px(x), canvas.px(y)),
                radius,
            )
        elif identity.kind == "ship" and not blip.fate:
            heading = screen.theatre.actors[blip.id].heading % math.tau
            canvas.image(
                marker(identity.look, screen.theatre.livery(identity.side), canvas.px(9), heading),
                x,
                y,
            )
        elif identity.kind == "object":
            canvas.box((x - 1, y - 1, 2, 2), MUTED, radius=0)
    canvas.spot("minimap", (0, 0, canvas.width, canvas.height)).drag = lambda across, down: (
        screen.director.look_at(
            origin[0] + across * canvas.width / zoom, origin[1] + down * canvas.height / zoom
        )
    )
