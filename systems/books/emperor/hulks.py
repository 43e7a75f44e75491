"""Structure lost, hulks, escape pods and every way of leaving the battle."""

from collections.abc import Iterable, Sequence

from components.emperor import Boarded, DamageControl, Docked, Hulk, Pods, Stakes, Structure
from components.events import Launched, Removed, StatusChanged
from components.motion import Motion
from components.orders import Offer
from components.ship import Fate, Identity, People, Ship
from systems.books.emperor import worth
from systems.books.emperor.catalogue import CAPTURED, DESTROYED, DISABLED, SURVIVED
from systems.books.emperor.construction import divided_up
from systems.books.emperor.sensors import reveal
from systems.books.emperor.standing import boarders_of, engagement, working
from systems.books.emperor.tables import BATTLE, TABLES
from systems.geometry import unit
from systems.rulebook import Action
from systems.view import View
from systems.world import World

POD_SPEED = 45.0


def take_damage(world: World, ship: int, points: int) -> None:
    """Zero Structure makes a hulk. Further damage equal to its full Structure breaks it up."""
    structure, hulk = world.get(ship, Structure), world.find(ship, Hulk)
    world.change(ship, Structure, left=max(0, structure.left - points))
    if points < structure.left:
        return
    if hulk is None:
        hulk = Hulk(world.round)
        undock(world, ship)
        reveal(world, ship, "lost")
        world.emit(StatusChanged("emperor.hulk", "disabled", ship))
    hulk = Hulk(hulk.since, hulk.battered + points - structure.left)
    world.put(ship, hulk)
    if hulk.battered >= structure.maximum:
        leave(world, DESTROYED, Removed("emperor.hulk", "destroyed", ship))


def last_round(hulk: Hulk) -> int:
    """The round at whose end a hulk breaks up."""
    return hulk.since + BATTLE.hulk_turns


def can_be_revived(view: View, ship: int) -> bool:
    """Whether a repair roll could still come before the hulk breaks up."""
    control = view.find(ship, DamageControl)
    if control is None or not control.reserve:
        return False
    due = control.due or view.round + BATTLE.repair_turns - 1
    return due <= last_round(view.get(ship, Hulk))


def settle_hulks(world: World) -> None:
    """Hulks break up when their time is out. Those with no hope, or no cover, are given up.

    A prize is never given up for its crew: the enemy has to come and take it.
    """
    for ship, hulk in world.each(Hulk):
        in_play, overdue = world.has(ship, Ship), world.round >= last_round(hulk)
        if in_play and not world.get(ship, Stakes).prize:
            covered = working(world, world.ships(world.side_of(ship)))
            if not (covered and can_be_revived(world, ship)):
                abandon(world, ship)
        elif in_play and overdue:
            _launch_pods(world, ship)
            leave(world, DESTROYED, Removed("emperor.hulk", "broke_up", ship))
        if overdue and world.has(ship, Fate) and world.has(ship, Motion):
            world.emit(Removed("emperor.hulk", "wreck", ship))
            world.drop(ship, Motion)


def abandon(world: World, ship: int) -> None:
    """The crew takes to the pods. A ship left to boarders, or wanted by them, is captured."""
    taken = world.has(ship, Boarded) or world.get(ship, Stakes).prize
    _launch_pods(world, ship)
    event = Removed("emperor.pods", "surrendered" if taken else "abandoned", ship)
    leave(world, CAPTURED if taken else DISABLED, event, drifts=True)


def leave(world: World, fate: str, event: Removed, *, drifts: bool = False) -> None:
    """Take a ship out of the battle, and free whatever is clamped to it."""
    ship = event.subject
    assert ship is not None
    reveal(world, ship, "lost")
    for docked in (ship, *boarders_of(world, ship)):
        undock(world, docked)
    _, drift = engagement(world)
    world.change(ship, Motion, vx=drift.vx, vy=drift.vy, ax=0.0, ay=0.0)
    world.retire(fate, event, drifts=drifts)


def undock(world: World, ship: int) -> None:
    """When the last boarders leave, their lead is lost."""
    if docked := world.find(ship, Docked):
        world.drop(ship, Docked)
        if not boarders_of(world, docked.target):
            world.drop(docked.target, Boarded)


def _seats(view: View, ship: int) -> int:
    places = view.get(ship, Pods).count * TABLES.construction.people_per_pod
    return min(places, view.get(ship, People).count)


def _launch_pods(world: World, ship: int) -> None:
    saved = _seats(world, ship)
    if not saved:
        return
    who, here, (_, drift) = world.get(ship, Identity), world.get(ship, Motion), engagement(world)
    x, y = unit(here.x - drift.x, here.y - drift.y)
    count = divided_up(saved, TABLES.construction.people_per_pod)
    world.spawn(
        Identity(f"{who.name} pods", "object", "pod", who.side),
        Motion(here.x, here.y, drift.vx + x * POD_SPEED, drift.vy + y * POD_SPEED),
        Pods(count),
        People(saved),
        Fate(SURVIVED, world.round),
    )
    world.put(ship, People(world.get(ship, People).count - saved), Pods(0))
    world.emit(Launched("emperor.pods", "launched", ship, value=count, detail=str(saved)))


def _offers(view: View, ship: int, targets: Sequence[int]) -> Iterable[Offer]:
    if not view.get(ship, Pods).count:
        return
    hulk, prize = view.has(ship, Hulk), view.get(ship, Stakes).prize
    warning = "The enemy would take the ship" if prize else ""
    if hulk and can_be_revived(view, ship):
        warning = "Repairs may still revive the ship"
    yield Offer(
        action="abandon",
        rule="emperor.pods",
        label="Abandon ship",
        note=f"The pods save {_seats(view, ship)} of {view.get(ship, People).count} aboard.",
        refusal="" if hulk else "The ship still has power",
        warning=warning,
        worth=0.0 if warning else worth.ROUTINE,
    )


ABANDON = Action(_offers, lambda world, ship, offer: abandon(world, ship), "pod", at_once=False)
