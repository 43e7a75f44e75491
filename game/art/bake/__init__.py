"""Generates the scenery textures in assets/media: `python -m game.art.bake [name ...]`."""
