"""The mapping between map units and pixels. On both, y grows downwards."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(slots=True)
class Camera:
    """Puts map point (x, y) at the pixel `centre`, at `zoom` pixels per unit."""

    x: float = 0.0
    y: float = 0.0
    zoom: float = 0.3
    centre: Point = (640.0, 360.0)

    def to_screen(self, x: float, y: float) -> Point:
        cx, cy = self.centre
        return cx + (x - self.x) * self.zoom, cy + (y - self.y) * self.zoom

    def to_map(self, px: float, py: float) -> Point:
        cx, cy = self.centre
        return self.x + (px - cx) / self.zoom, self.y + (py - cy) / self.zoom
