"""Writes the named textures, or all of them."""

import sys

import numpy as np
import pygame

from game.art.bake.arenas import LAYERS
from game.art.bake.plasma import PLATES
from game.art.bake.rocks import ROCKS
from game.art.bake.works import WORKS
from game.art.bake.worlds import WORLDS
from game.art.relief import BODIES
from game.art.sky import EXPOSURE
from game.art.texels import SKY, pack, surface_of


def main(names: list[str]) -> None:
    reliefs = ROCKS | WORKS | WORLDS
    known = [*LAYERS, *PLATES, *reliefs]
    if unknown := set(names) - set(known):
        sys.exit(f"no texture called {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    for name in names or known:
        if name in LAYERS:
            folder, colours = SKY, LAYERS[name]() * EXPOSURE
        elif name in PLATES:
            folder, colours = SKY, np.dstack([PLATES[name]() * 255] * 3)
        else:
            folder, colours = BODIES, np.vstack([piece.panels() for piece in reliefs[name]()])
        pygame.image.save(surface_of(pack(colours)), folder / f"{name}.jpg")


if __name__ == "__main__":
    main(sys.argv[1:])
