"""One baked piece of a body, and the shapes that several kinds of body share."""

from dataclasses import dataclass

import numpy as np

from game.art.noise import Field, bell, blur, ease, square


@dataclass
class Piece:
    """Heights are in the units of the square, which runs from -1 to 1."""

    colour: Field
    height: Field
    solid: Field
    glow: Field

    @classmethod
    def of_light(cls, glow: Field) -> "Piece":
        nothing = np.zeros(glow.shape[:2])
        return cls(glow * 0, nothing, nothing, glow)

    def panels(self) -> Field:
        """The row of panels that `game.art.relief` reads."""
        size = len(self.height)
        down, across = np.gradient(self.height, 2 / size)
        length = np.sqrt(1 + across**2 + down**2)
        hollow = np.clip((blur(self.height, size / 70) - self.height) * 14, 0, 0.55)
        near = blur(self.solid, 2) > 0.02  # the rest is left flat, to compress
        greys = (0.5 - across / length / 2 * near, 0.5 - down / length / 2 * near, self.solid)
        colour = self.colour * ((1 - hollow) * near)[..., None]
        return np.hstack([colour, *(np.dstack([grey * 255] * 3) for grey in greys), self.glow])


def craters(size: int, seed: int, count: int, largest: float) -> Field:
    x, y = square(size)
    generator = np.random.default_rng(seed)
    height = np.zeros(x.shape)
    for number in range(count):
        radius = largest / (1 + number * 0.5) ** 0.62
        cx, cy = generator.uniform(-0.85, 0.85, 2)
        out = np.hypot(x - cx, y - cy) / radius
        height += radius * (0.08 * bell(out - 1, 0.2) - 0.3 * ease(1, 0.3, out))
    return height
