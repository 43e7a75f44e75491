"""Checks a game master's edit and makes it, then lets the book bring the rest into line."""

from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from components.design import Design
from components.edits import Adjust, Edit, Fix, Furnish, Move, Place, Placed, Refit, Remove, Rename
from components.events import Removed, StatusChanged
from components.motion import Helm, Motion, Point, Track
from components.orders import Orders, Spent, Turn
from components.pursuit import Engagement, Intent
from components.scenario import MOST_SHIPS, Body, Level, Placement
from components.ship import Fate, Identity, Ship, Targetable
from systems.codec import SHARED
from systems.deployment import body_parts, ship_parts
from systems.dials import readings, turn_dial
from systems.notation import Dice
from systems.rulebook import Rulebook
from systems.view import View
from systems.world import World

RULE = "table.edit"
REMOVED = "removed"
"""A fate that no goal counts."""

Cue = Literal["placed", "moved", "renamed", "refitted", "adjusted"]


def amend(world: World, book: Rulebook, level: Level, edit: Edit) -> str:
    """Make an edit and return nothing, or change nothing and return why not."""
    if refusal := objection(world, book, level, edit):
        return refusal
    match edit:
        case Fix():
            world.dice.fix(edit.place, edit.sides, edit.face)
            return ""
        case Place(side=side, placement=placement):
            parts = (*ship_parts(book, side, placement), Placed(design_in(placement)))
            _tell(world, "placed", world.spawn(*parts))
        case Furnish(body=body):
            _tell(world, "placed", world.spawn(*body_parts(book, body)))
        case Move():
            _move(world, edit)
        case Rename(entity=entity, name=name):
            _tell(world, "renamed", entity, detail=world.get(entity, Identity).name)
            world.change(entity, Identity, name=name)
        case Refit():
            _refit(world, book, level, edit)
        case Adjust(entity=entity, path=path, value=value):
            label = next(one.label for one in readings(world, book, entity) if one.path == path)
            turn_dial(world, book, entity, path, value)
            _tell(world, "adjusted", entity, value, label.lower())
        case Remove(entity=entity):
            _remove(world, book, entity)
    book.settle(world, level)
    return ""


def is_piece(view: View, entity: int) -> bool:
    """Whether something is on the map for a game master to pick up. The sky is not."""
    return any(entity == other for other, _ in view.each(Motion)) and view.get(
        entity, Identity
    ).kind not in ("light", "anchor")


def design_in(ship: Design) -> Design:
    return Design(hull=ship.hull, crew=ship.crew, parts=ship.parts, stats=ship.stats)


def design_of(view: View, book: Rulebook, level: Level, ship: int) -> Design:
    """What a ship was built from. One that another launched is taken to be its stock hull."""
    if placed := view.find(ship, Placed):
        return placed.design
    # The level's ships were the first to be spawned, in its order.
    ships = [entity for entity, who in view.each(Identity) if who.kind == "ship"]
    listed = [placement for side in level.sides for placement in side.ships]
    if found := dict(zip(ships, listed, strict=False)).get(ship):
        return design_in(found)
    look, catalogue = view.get(ship, Identity).look, book.catalogue
    hull = next((hull for hull in catalogue.hulls if hull.look == look), catalogue.hulls[0])
    return Design(hull=hull.name, crew=catalogue.default_crew)


def drift_at(view: View, point: Point) -> Point:
    """The velocity with which something set down here keeps pace with the battle."""
    pacers = [entity for entity, _ in view.each(Engagement)] or view.ships()
    motions = [view.get(entity, Motion) for entity in pacers]
    near = min(motions, key=lambda m: (m.x - point[0]) ** 2 + (m.y - point[1]) ** 2, default=None)
    return (near.vx, near.vy) if near else (0.0, 0.0)


def objection(view: View, book: Rulebook, level: Level, edit: Edit) -> str:
    """Why an edit cannot be made, if it cannot."""
    if isinstance(edit, Fix):
        possible = edit.face is None or edit.face in Dice(1, edit.sides).faces
        return "" if possible else f"A d{edit.sides or 'F'} cannot show {edit.face}"
    if isinstance(edit, Place):
        ship = edit.placement
        if len(view.ships(edit.side)) >= MOST_SHIPS:
            return f"A side may have at most {MOST_SHIPS} ships"
        return (
            _misnamed(view, ship.name) or _misshapen(ship) or _unfit(book, level, edit.side, ship)
        )
    if isinstance(edit, Furnish):
        body = edit.body
        return _misnamed(view, body.name) or _misshapen(body) or _unknown(book, level, body)
    if not is_piece(view, edit.entity):
        return "That is not on the table"
    name = view.get(edit.entity, Identity).name
    if isinstance(edit, Move):
        velocity = edit.velocity or (0.0, 0.0)
        return _misshapen(Body(name="?", kind="?", position=edit.position, velocity=velocity))
    if isinstance(edit, Rename):
        if any(name in side.goal.ships for side in level.sides):
            return f"A goal names {name}, so it must keep its name"
        return "" if edit.name == name else _misnamed(view, edit.name)
    if isinstance(edit, Refit):
        if not view.has(edit.entity, Ship):
            return "Only a ship in play can be refitted"
        return _misshapen(edit.design) or _unfit(book, level, edit.side, edit.design)
    if isinstance(edit, Adjust):
        dial = next((r for r in readings(view, book, edit.entity) if r.path == edit.path), None)
        if dial is None:
            return f"{name} has no such number"
        if not dial.least <= edit.value <= dial.most:
            return f"{dial.label} must be from {dial.least} to {dial.most}"
    return ""


def _misnamed(view: View, name: str) -> str:
    if not name.strip() or len(name) > 40:
        return "A name needs from 1 to 40 characters"
    taken = any(view.get(entity, Identity).name == name for entity, _ in view.each(Motion))
    return f"The name {name} is taken" if taken else ""


def _misshapen(value: Design | Body) -> str:
    """A value made in memory has met none of the limits that reading a save enforces."""
    try:
        msgspec.convert(msgspec.to_builtins(value), type(value))
    except msgspec.ValidationError as error:
        return f"That is out of bounds: {error}"
    return ""


def _unfit(book: Rulebook, level: Level, side: str, design: Design) -> str:
    catalogue = book.catalogue
    hulls = {hull.name: hull for hull in catalogue.hulls}
    for what, names, known in (
        ("side", [side], [one.id for one in level.sides]),
        ("hull", [design.hull], list(hulls)),
        ("crew", [design.crew], list(catalogue.crews)),
        ("part", list(design.parts), list(catalogue.parts)),
    ):
        if strangers := [name for name in names if name not in known]:
            return f"There is no {what} called {strangers[0]!r}"
    if level.sky not in (hulls[design.hull].skies or (level.sky,)):
        return f"{design.hull} cannot fight under this sky"
    return _out_of_range(design.stats, catalogue.stats) or next(
        iter(book.build(design).problems), ""
    )


def _unknown(book: Rulebook, level: Level, body: Body) -> str:
    limits = {fixture.name: fixture.stats for fixture in book.catalogue.fixtures}
    if body.kind not in limits:
        return f"There is no hazard called {body.kind!r}"
    if body.side not in ("", *(side.id for side in level.sides)):
        return f"There is no side called {body.side!r}"
    return _out_of_range(body.stats, limits[body.kind])


def _out_of_range(stats: dict[str, int], limits: dict[str, tuple[int, int]]) -> str:
    for name, value in stats.items():
        if name not in limits:
            return f"There is no stat called {name!r}"
        if not limits[name][0] <= value <= limits[name][1]:
            return "{} must be from {} to {}".format(name, *limits[name])
    return ""


def _tell(world: World, cue: Cue, entity: int, value: int = 0, detail: str = "") -> None:
    world.emit(StatusChanged(RULE, cue, entity, None, value, detail))


def _move(world: World, edit: Move) -> None:
    # Floats, or a snapshot would not encode as it does after being read back.
    entity, (x, y) = edit.entity, map(float, edit.position)
    now, helm = world.get(entity, Motion), world.find(entity, Helm)
    vx, vy = map(float, edit.velocity or (now.vx, now.vy))
    if helm and isinstance(helm.course, Track):
        anchor = world.get(helm.course.anchor, Motion)
        vx, vy = anchor.vx, anchor.vy
        world.put(entity, Helm(Track(helm.course.anchor, 0, ((x - anchor.x, y - anchor.y),))))
    world.put(entity, Motion(x, y, vx, vy))
    _tell(world, "moved", entity)


def _remove(world: World, book: Rulebook, entity: int) -> None:
    event = Removed(RULE, REMOVED, entity)
    if world.has(entity, Ship):
        book.dismiss(world, REMOVED, event)
        return
    world.emit(event)
    if world.has(entity, Fate):
        world.drop(entity, Motion, Targetable)
    else:
        # It keeps its name, which events already told still need.
        world.drop(entity, *(kind for kind in SHARED + book.components if kind is not Identity))


def _refit(world: World, book: Rulebook, level: Level, edit: Refit) -> None:
    """The entity stays the same one, so that whatever aims at it or flies by it still does."""
    ship, told = edit.entity, len(world.events)
    who, here, orders = world.get(ship, Identity), world.get(ship, Motion), world.get(ship, Orders)
    kept = [part for kind in (Turn, Spent) if (part := world.find(ship, kind))]
    lost = {one.path: one.most - one.value for one in readings(world, book, ship) if one.wears}
    hunters = [other for other, theirs in world.each(Orders) if theirs.target == ship]
    book.dismiss(world, REMOVED, Removed(RULE, REMOVED, ship))
    del world.events[told:]
    world.drop(ship, *SHARED, *book.components)
    placement = Placement(
        name=who.name, position=(here.x, here.y), velocity=(here.vx, here.vy), **asdict(edit.design)
    )
    world.put(ship, *ship_parts(book, edit.side, placement), Placed(edit.design))
    _tell(world, "refitted", ship)
    for other in hunters:
        world.change(other, Orders, target=ship if edit.side == who.side else None)
    for other, intent in world.each(Intent):
        if intent.mark == ship and edit.side != who.side:
            world.put(other, replace(intent, mark=None))
    book.settle(world, level)
    world.put(ship, *kept)
    world.change(ship, Orders, delegated=orders.delegated and edit.side == who.side)
    for one in readings(world, book, ship):
        if lost.get(one.path, 0) > 0:
            turn_dial(world, book, ship, one.path, max(one.least, one.most - lost[one.path]))
