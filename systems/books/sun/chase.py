"""Dwolman's window: surfacing, matching and docking, vanishing, and the star."""

from components.events import GaugeChanged, Removed, StatusChanged
from components.motion import Helm, Motion
from components.sheet import Mark
from components.ship import Fate, Hidden, People, Ship
from components.sun import Drone, Haven, Lock, Matching, Pod, Salvo, Window
from systems.books.sun.condition import discard, leave_play, release
from systems.books.sun.missiles import go_inert
from systems.books.sun.navigation import is_matched, safe_harbour
from systems.books.sun.profile import profile
from systems.books.sun.tables import BOARDING, HOUSE
from systems.orbit import Flight, doomed
from systems.view import BATTLE, View
from systems.world import World


def marks(view: View) -> tuple[Mark, ...]:
    window = view.find(BATTLE, Window)
    if window is None:
        return ()
    return Mark(window.surfaces - 1, "Dwolman surfaces"), Mark(window.vanishes, "vanishes")


def surface(world: World) -> None:
    """Until now only those with the navigational key have known where Dwolman is."""
    for entity, haven in world.each(Haven):
        if world.round >= haven.surfaces and world.has(entity, Hidden):
            world.drop(entity, Hidden)
            world.emit(StatusChanged("sun.key", "surfaces", entity))


def presume(world: World, side: str) -> None:
    """A side that has to imagine Dwolman still knows when it vanishes."""
    if window := world.find(BATTLE, Window):
        for entity, _ in world.each(Haven)[:1]:
            world.change(entity, Haven, surfaces=window.surfaces, vanishes=window.vanishes)


def has_lost_beacon(view: View, ship: int) -> bool:
    """Whether jamming has left a ship with no lock, so that this round's match does not count."""
    lock = view.get(ship, Lock)
    return lock.jammed and lock.band == BOARDING


def count_matches(world: World) -> None:
    """A ship docks by ending enough rounds in a row matched with the surfaced Dwolman."""
    for haven, _ in world.each(Haven):
        for ship in () if world.has(haven, Hidden) else world.ships(world.side_of(haven)):
            crew, count = profile(world, ship), world.find(ship, Matching)
            rounds = count.rounds + 1 if count else 1
            if crew.grappled or crew.evacuating or not is_matched(world, ship, haven):
                if count:
                    world.drop(ship, Matching)
                    world.emit(StatusChanged("sun.matching", "broken", ship))
            elif has_lost_beacon(world, ship):
                world.emit(StatusChanged("sun.matching", "jammed", ship))
            elif rounds < HOUSE.match_rounds:
                world.put(ship, Matching(rounds))
                world.emit(GaugeChanged("sun.matching", "counts", ship, None, 1, str(rounds)))
            else:
                people = world.get(ship, People).count
                leave_play(world, "docked", Removed("sun.docking", "docks", ship, haven, people))


def close_window(world: World) -> None:
    """Dwolman vanishes, and whoever missed it falls into the star or is flung past it."""
    for entity, haven in world.each(Haven):
        if world.round < haven.vanishes:
            continue
        side = world.side_of(entity)
        _vanish(world, entity)
        ships = world.ships(side)
        lost = ships + [pod for pod, _ in world.each(Pod) if world.side_of(pod) == side]
        for thing in lost:
            release(world, thing)
            world.drop(thing, Helm)
        falling = _bound_for_the_star(world, lost)
        for thing in lost:
            falls = thing in falling
            event = Removed("sun.falling" if falls else "sun.slingshot", "ship", thing)
            if thing not in ships:
                event = Removed("sun.instant_death", "pod", thing)
            leave_play(world, "burned up" if falls else "slingshotted", event, drifts=True)


def burn_up(world: World) -> None:
    """The corona destroys anything."""
    for thing in doomed(world):
        if world.has(thing, Ship):
            leave_play(world, "burned up", Removed("sun.falling", "burns", thing))
        elif world.has(thing, Pod):
            leave_play(world, "burned up", Removed("sun.corona", "burns", thing))
        else:
            world.emit(Removed("sun.corona", "burns", thing))
            if world.has(thing, Fate):
                world.drop(thing, Motion)
            else:
                discard(world, thing)


def stage_ending(world: World) -> None:
    """Once the battle is decided, survivors stand down and climb away, and the lost burn."""
    if world.moment == world.ticks_per_round:
        for haven, _ in world.each(Haven):
            _vanish(world, haven)
        for salvo, _ in world.each(Salvo):
            go_inert(world, salvo, "the battle is over")
        for ship in world.ships():
            release(world, ship)
            if harbour := safe_harbour(world, ship):
                world.put(ship, Helm(harbour))
    burn_up(world)


def _vanish(world: World, haven: int) -> None:
    world.emit(Removed("sun.instant_death", "vanishes", haven))
    discard(world, haven)
    for entity, drone in world.each(Drone):
        if drone.haven == haven:
            world.change(entity, Drone, target=None)


def _bound_for_the_star(view: View, things: list[int]) -> list[int]:
    """Those whose drift takes them into the corona while the ending plays."""
    flight, drifting = Flight(view, things), list(things)
    for _ in range(HOUSE.fall_rounds * view.ticks_per_round):
        if not drifting:
            break
        flight.step()
        drifting = [thing for thing in drifting if not flight.is_doomed(thing)]
    return [thing for thing in things if thing not in drifting]
