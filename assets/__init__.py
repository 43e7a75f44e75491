"""Locates the data files that ship with the game."""

from pathlib import Path

ASSETS = Path(__file__).parent
BOOKS = ASSETS / "books"
STUDIES = ASSETS / "studies"
MEDIA = ASSETS / "media"
