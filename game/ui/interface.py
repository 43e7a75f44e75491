"""Lays panels over the window, repaints them only when they change, and routes input to them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import pygame

from game.keys import ARROWS, key_name
from game.theme import EDGE, FAINT, PANEL
from game.ui.canvas import Box, Canvas, Spot
from game.ui.paint import rounded_box

BASE = (1280, 720)
"""Every layout fits in this many units. Larger windows get somewhat more."""
LARGE = (896, 504)
"""In large type, the window holds only this many."""
SNUG = 0.86
TIP_WIDTH = 330
TIP_DELAY = 0.25
TIP_REST = 30.0


@dataclass(slots=True)
class Panel:
    key: tuple[object, ...]
    canvas: Canvas
    rect: pygame.Rect
    solid: bool
    ids: frozenset[str]


class Interface:
    def __init__(self, sound: Callable[[str], None]) -> None:
        self.surface = pygame.Surface((1, 1))
        self.scale, self.width, self.height = 1.0, 1.0, 1.0
        self.density = 1.0
        """Pixels to one of the window's points, which is more than 1 on a dense display."""
        self.large = False
        """Whether the player wants large type."""
        self.pointer = (-1, -1)
        self.focus = ""
        self.shown: list[Panel] = []
        """The panels that take input, back to front."""
        self._sound = sound
        self._panels: dict[str, Panel] = {}
        self._used: dict[str, Panel] = {}
        self._groups: dict[str, tuple[object, list[tuple[str, Panel]]]] = {}
        self._hover, self._hovered_for = "", 0.0
        self._held = ""
        self._holding = self._hold_next = False
        self._tip: tuple[object, pygame.Surface, str] | None = None
        self.cited = ""
        """The Codex entry of the tooltip that is showing."""

    def begin(self, surface: pygame.Surface, zoom: float, dt: float) -> None:
        """Start a frame. `zoom` is the player's scale, or 0 for one that suits the window."""
        self.surface = surface
        fit = min(surface.width / BASE[0], surface.height / BASE[1])
        wanted = max(0.75, zoom) * self.density if zoom else max(1.0, fit * SNUG)
        self._rescale(fit if self.large else min(fit, wanted))
        spot = self.spot_at(self.pointer)
        hover = spot.id if spot else ""
        self._hovered_for = self._hovered_for + dt if hover == self._hover else 0.0
        self._hover = hover
        self._panels, self._used, self.shown = self._used, {}, []
        self._holding, self._hold_next = self._hold_next, False

    def enlarge(self) -> None:
        """Lay out the rest of this frame in large type, if that is wanted."""
        if self.large:
            self._rescale(min(self.surface.width / LARGE[0], self.surface.height / LARGE[1]))

    @contextmanager
    def enlarged(self) -> Iterator[float]:
        """For one part of a screen too full to be enlarged whole. Gives how much units grow by."""
        usual = self.scale
        self.enlarge()
        yield self.scale / usual
        self._rescale(usual)

    def _rescale(self, scale: float) -> None:
        self.scale = scale
        self.width, self.height = self.surface.width / scale, self.surface.height / scale

    def panel(
        self,
        name: str,
        box: Box,
        key: object,
        paint: Callable[[Canvas], object],
        *,
        solid: bool = True,
        alpha: float = 1.0,
    ) -> float:
        """Show a panel and return its height. `key` must hold everything that `paint` reads.

        A solid panel keeps clicks from reaching the map behind it.
        """
        x, y, width, height = box
        old = self._panels.get(name)
        lit = tuple(id for id in (self._hover, self.focus) if old is None or id in old.ids)
        whole_key = (key, width, height, self.scale, lit)
        if old and self._holding and old.key[1:] == whole_key[1:]:
            pass
        elif old is None or old.key != whole_key:
            canvas = Canvas((width, height), self.scale, (self._hover, self.focus))
            paint(canvas)
            ids = frozenset(spot.id for spot in canvas.spots)
            lit = tuple(id for id in canvas.lit if id in ids)
            old = Panel((*whole_key[:-1], lit), canvas, canvas.surface.get_rect(), solid, ids)
        else:
            # Next time the keys are likely to be the same objects, which compare at once.
            old.key = whole_key
        old.rect.topleft = round(x * self.scale), round(y * self.scale)
        old.canvas.surface.set_alpha(round(255 * alpha))
        self._show(name, old)
        return old.canvas.height

    def group(self, name: str, key: object, lay: Callable[[], object]) -> None:
        """Show the panels that `lay` shows, calling it again only when `key` has changed."""
        whole_key: object = (key, self._hover, self.focus, self.width, self.height, self.scale)
        old_key, panels = self._groups.get(name, (None, []))
        intact = all(self._panels.get(id) is one for id, one in panels)
        if intact and (old_key == whole_key or (self._holding and panels)):
            whole_key = old_key
            for id, panel in panels:
                self._show(id, panel)
        else:
            before = len(self._used)
            lay()
            panels = list(self._used.items())[before:]
        self._groups[name] = (whole_key, panels)

    def _show(self, name: str, panel: Panel) -> None:
        self.surface.blit(panel.canvas.surface, panel.rect)
        self._used[name] = panel
        self.shown.append(panel)

    @property
    def dragging(self) -> bool:
        return bool(self._held)

    def hold(self) -> None:
        """This frame has had other work to do, so leave repainting to the next."""
        self._hold_next = not self._holding

    def repaint(self) -> None:
        self._used, self._tip = {}, None

    def forget(self) -> None:
        """Drop every panel, as those on screen belong to a scene that has gone."""
        self.focus, self._held, self.shown, self._used = "", "", [], {}
        self.cited, self._groups = "", {}

    def centred(self, width: float, height: float) -> Box:
        return (self.width - width) / 2, (self.height - height) / 2, width, height

    def veil(self) -> None:
        """Dim all that is drawn so far, and put it out of reach."""
        self.surface.fill((96, 100, 116), special_flags=pygame.BLEND_RGB_MULT)
        self.shown = []

    def finish(self) -> None:
        """Draw the tooltip, over everything."""
        wanted = self._hover if self._hovered_for >= TIP_DELAY else ""
        found, self.cited = self.find(wanted or self.focus), ""
        if not found or not (tip := found[0].tip) or self._held:
            return
        self.enlarge()
        if self._tip is None or self._tip[0] != (tip, self.scale):
            canvas = Canvas((TIP_WIDTH, BASE[1]), self.scale)
            height = tip(canvas)
            if height + 18 > self.height:
                canvas = Canvas((TIP_WIDTH, BASE[1]), self.surface.height / BASE[1])
                height = tip(canvas)
            if canvas.cites:
                canvas.text("F1 or middle-click: open in the Codex", 12, height + 4, 10.5, FAINT)
            size = (canvas.surface.width, canvas.px(min(height + 18 * bool(canvas.cites), BASE[1])))
            image = rounded_box(size, PANEL, EDGE, canvas.px(7), max(1, canvas.px(1)))
            image.blit(canvas.surface)
            self._tip = ((tip, self.scale), image, canvas.cites)
        self.cited = self._tip[2]
        image, owner, gap = self._tip[1], found[1], round(8 * self.scale)
        window = self.surface.get_rect()
        places = (
            image.get_rect(midbottom=(owner.centerx, owner.top - gap)),
            image.get_rect(midtop=(owner.centerx, owner.bottom + gap)),
            image.get_rect(topleft=(owner.right + gap, owner.top)),
            image.get_rect(topright=(owner.left - gap, owner.top)),
        )
        at_side = not 0.14 < owner.centerx / window.width < 0.86 and owner.width > 150 * self.scale
        clamped = [place.clamp(window) for place in (places[::-1] if at_side else places)]
        self.surface.blit(image, next((r for r in clamped if not r.colliderect(owner)), clamped[0]))

    def spots(self) -> list[tuple[Spot, pygame.Rect]]:
        """Every spot in reach, with its place in the window."""
        return [
            (spot, spot.rect.move(panel.rect.topleft))
            for panel in self.shown
            for spot in panel.canvas.spots
        ]

    def find(self, id: str) -> tuple[Spot, pygame.Rect] | None:
        for panel in self.shown:
            if id in panel.ids:
                spot = next(spot for spot in panel.canvas.spots if spot.id == id)
                return spot, spot.rect.move(panel.rect.topleft)
        return None

    def spot_at(self, point: tuple[int, int], wheeled: bool = False) -> Spot | None:
        for panel in reversed(self.shown):
            if panel.rect.collidepoint(point):
                x, y = point[0] - panel.rect.x, point[1] - panel.rect.y
                for spot in reversed(panel.canvas.spots):
                    if spot.rect.collidepoint(x, y) and (spot.wheel or not wheeled):
                        return spot
                if panel.solid:
                    break
        return None

    def covers(self, point: tuple[int, int]) -> bool:
        solid = any(panel.solid and panel.rect.collidepoint(point) for panel in self.shown)
        return solid or self.spot_at(point) is not None

    def mouse(self, event: pygame.Event) -> bool:
        """Give a mouse event to the panels, and say whether they took it."""
        if event.type == pygame.MOUSEWHEEL:
            if (spot := self.spot_at(self.pointer, wheeled=True)) and spot.wheel and event.y:
                spot.wheel(-1 if event.y > 0 else 1)
            return self.covers(self.pointer)
        self.pointer = event.pos
        if event.type == pygame.MOUSEBUTTONUP:
            held, self._held = self._held, ""
            return bool(held)
        if event.type == pygame.MOUSEMOTION:
            return self._drag()
        covered, spot = self.covers(event.pos), self.spot_at(event.pos)
        # Once pressed, a button's tooltip would only hide the result.
        self._hover, self._hovered_for = spot.id if spot else "", -TIP_REST
        self.focus = spot.id if spot and spot.typed else ""
        if spot and event.button == pygame.BUTTON_LEFT:
            self._held = spot.id if spot.drag else ""
            if not self._drag():
                self._press(spot.press)
        elif spot and event.button == pygame.BUTTON_RIGHT:
            self._press(spot.other)
        return covered

    @property
    def in_field(self) -> bool:
        found = self.find(self.focus)
        return bool(found and found[0].typed)

    def typing(self, event: pygame.Event) -> bool:
        """Give a key or text event to the field in focus, and say whether it took it."""
        found = self.find(self.focus)
        return bool(found and found[0].typed and found[0].typed(event))

    def navigate(self, event: pygame.Event) -> None:
        """Tab and the arrow keys move the focus; Enter and Space press what has it."""
        name = key_name(event)
        spots = [
            (s, rect) for s, rect in self.spots() if s.focusable and (s.press or s.step or s.typed)
        ]
        at = next((i for i, (spot, _) in enumerate(spots) if spot.id == self.focus), None)
        if not spots:
            return
        if name in ("return", "space"):
            self._press(spots[at or 0][0].press)
        elif name == "shift+return" and at is not None:
            self._press(spots[at][0].other)
        elif at is None and name in ("tab", "shift+tab", *ARROWS):
            self.focus = spots[0][0].id
        elif at is not None and name in ("tab", "shift+tab"):
            self.focus = spots[(at + (1 if name == "tab" else -1)) % len(spots)][0].id
        elif at is not None and name in ARROWS:
            (spot, here), (dx, dy) = spots[at], ARROWS[name]
            if dx and spot.step:
                spot.step(dx)
                return
            ahead = [
                (along + 3 * abs(x * dy - y * dx), other.id)
                for other, there in spots
                for x, y in [(there.centerx - here.centerx, there.centery - here.centery)]
                if (along := x * dx + y * dy) > min(here.size) / 2
            ]
            self.focus = min(ahead, default=(0, self.focus))[1]

    def _press(self, action: Callable[[], object] | None) -> None:
        if action:
            self._sound("click")
            action()

    def _drag(self) -> bool:
        found = self.find(self._held)
        if not found or not found[0].drag:
            return False
        (x, y), rect = self.pointer, found[1]
        across, down = (x - rect.x) / rect.width, (y - rect.y) / rect.height
        found[0].drag(min(1.0, max(0.0, across)), min(1.0, max(0.0, down)))
        return True
