"""The design on the slipway: its edits, its history, its trial, and where it waits between runs."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from components.design import MOST_PARTS, Build, Design, Hull, NamedDesign
from components.scenario import Level, Placement
from levels import formation
from levels.designs import checked_design
from levels.folders import user_folder, write_atomically
from levels.loader import LevelError, checked
from levels.missions import presets, with_mission
from levels.skirmish import FIRST_MISSION, Refused, fresh
from systems.books import BOOK_IDS, book_named
from systems.refit import refitted, rehulled
from systems.rulebook import Rulebook

UNNAMED = "New design"


class Slipway:
    """Edits that share a `gesture`, as those of one drag do, are undone together."""

    def __init__(self, design: NamedDesign | None = None) -> None:
        """Given no design, it takes up those of the last run."""
        kept = [design] if design else _kept()
        self._by_book = {design.book: design for design in kept}
        self.past: list[NamedDesign] = []
        self.future: list[NamedDesign] = []
        self.gesture: object = None
        self._lay(kept[-1] if kept else blank(BOOK_IDS[0]))

    @property
    def book(self) -> Rulebook:
        return book_named(self.design.book)

    @property
    def hull(self) -> Hull:
        return hull_of(self.book, self.design)

    def change(self, design: Design, gesture: object = None) -> None:
        """Takes a design that was made from the present one, or a whole named one."""
        design = replace(self.design, **msgspec.structs.asdict(design))
        if design == self.design:
            return
        if gesture is None or gesture != self.gesture:
            self.past.append(self.design)
        self.future, self.gesture = [], gesture
        self._lay(design)

    def fit(self, ware: str, count: int | None, gesture: object = None) -> None:
        design = refitted(self.design, self.build, ware, count)
        if len(design.parts) > MOST_PARTS:
            raise Refused(f"A design has at most {MOST_PARTS} parts.")
        self.change(design, gesture)

    def choose_hull(self, hull: str) -> None:
        if hull != self.design.hull:
            self.change(rehulled(self.design, self.book.catalogue.wares, hull))

    def choose_book(self, book: str) -> None:
        """Each book keeps its own design."""
        self.change(self._by_book.get(book) or blank(book))

    def strip(self) -> None:
        self.change(Design(hull=self.design.hull, crew=self.book.catalogue.default_crew))

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def keep(self) -> None:
        write_atomically(_kept_path(), msgspec.json.encode(list(self._by_book.values())))

    def _travel(self, source: list[NamedDesign], sink: list[NamedDesign]) -> None:
        if source:
            sink.append(self.design)
            self.gesture = None
            self._lay(source.pop())

    def _lay(self, design: NamedDesign) -> None:
        self.design = design
        self.build: Build = self.book.build(design)
        # The book in use goes last, which is how it is found again.
        self._by_book.pop(design.book, None)
        self._by_book[design.book] = design


def blank(book: str) -> NamedDesign:
    ship = fresh(book).sides[0].ships[0]
    return NamedDesign(format=1, name=UNNAMED, book=book, hull=ship.hull, crew=ship.crew)


def hull_of(book: Rulebook, design: Design) -> Hull:
    return next(hull for hull in book.catalogue.hulls if hull.name == design.hull)


def rivals(design: NamedDesign) -> dict[str, str]:
    """The stock hulls that a design can meet, each with a sky that suits both."""
    book = book_named(design.book)
    usual, ours = fresh(design.book).sky, hull_of(book, design).skies
    found = {}
    for hull in book.catalogue.hulls:
        shared = (s for s in (usual, *ours, *hull.skies) if s in (ours or [s]))
        if sky := next((s for s in shared if s in (hull.skies or [s])), None):
            found[hull.name] = sky
    return found


def trial(design: NamedDesign, rival: str) -> Level:
    """A duel with a stock ship and its usual crew. Raises `LevelError` if the design is illegal."""
    level = fresh(design.book)
    ours = Placement(
        name=f"{design.hull[:34]} trial",
        hull=design.hull,
        crew=design.crew,
        parts=design.parts,
        stats=design.stats,
        position=(0, 0),
    )
    theirs = Placement(name=f"Stock {rival}"[:40], hull=rival, position=(100, 0))
    sides = [replace(s, ships=(one,)) for s, one in zip(level.sides, (ours, theirs), strict=True)]
    level = replace(level, title="Shipyard trial", sky=rivals(design)[rival], sides=tuple(sides))
    mission = presets().missions[FIRST_MISSION]
    return checked(with_mission(formation.lined_up(level), mission, 0), "")


def _kept() -> list[NamedDesign]:
    try:
        designs = msgspec.json.decode(_kept_path().read_bytes(), type=list[NamedDesign])
        return [checked_design(design, "", legal=False) for design in designs]
    except (OSError, UnicodeError, msgspec.MsgspecError, LevelError):
        return []


def _kept_path() -> Path:
    return user_folder("") / "shipyard.json"
